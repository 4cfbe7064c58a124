//===- FunctionReport.h - What every format of the report shows -----------===//

#ifndef SHAPECALC_LIB_TRANSFORMS_FUNCTIONREPORT_H
#define SHAPECALC_LIB_TRANSFORMS_FUNCTIONREPORT_H

#include "shapecalc/Analysis/Explanations.h"
#include "shapecalc/Support/Terminal.h"

namespace mlir::shapecalc {
class FunctionReport {
public:
  /// A tensor that an op gives.
  struct Layer {
    OpResult value;
    const Shape *shape;
    /// From 1, among those that are no weights. 0 for a weight.
    size_t number;
  };

  FunctionReport(FunctionOpInterface function, ArrayRef<Type> argumentTypes,
                 SymbolTableCollection &symbols);

  /// The value's own name, or else `#` and its number.
  static std::string getName(const Layer &layer);
  static std::string getName(BlockArgument argument);
  /// The name of the op's first result, or where else it is.
  std::string getName(Operation *op);

  /// The analysis of the function as it is written.
  ShapeAnalysis &getUnbound() { return unbound ? *unbound : analysis; }

  FunctionOpInterface function;
  /// With the sizes that options bind.
  ShapeAnalysis analysis;
  std::vector<Layer> layers;
  std::vector<AccidentalBroadcast> accidents;

private:
  std::optional<ShapeAnalysis> unbound;
  /// Built when first asked for.
  DenseMap<Operation *, const Layer *> layersByOp;
};

void writeText(ArrayRef<FunctionReport *> reports, bool colours,
               raw_ostream &os);
void writeFileCheck(ArrayRef<FunctionReport *> reports, raw_ostream &os);
void writeJSON(ArrayRef<FunctionReport *> reports, raw_ostream &os);
void writeGraphviz(ArrayRef<FunctionReport *> reports, raw_ostream &os);
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_TRANSFORMS_FUNCTIONREPORT_H
