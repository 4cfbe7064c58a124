//===- Costs.h - Multiply-adds and memory, as formulas --------------------===//

#ifndef SHAPECALC_LIB_REPORT_COSTS_H
#define SHAPECALC_LIB_REPORT_COSTS_H

#include "shapecalc/Report/FunctionReport.h"
#include "llvm/ADT/SetVector.h"

namespace mlir::shapecalc {
/// Elements narrower than a byte are packed, except that a boolean takes one.
Dim getBytes(const Shape &shape, Type elementType);

/// A function's costs, before what they leave out has names.
struct Tally {
  Cost cost;
  /// The work of each op in all its runs, without that of its regions.
  DenseMap<Operation *, Dim> multiplyAdds;
  /// Those whose multiply-adds, and those whose bytes, are not known.
  llvm::SetVector<Operation *> uncountedOps;
  llvm::SetVector<Value> uncountedValues;
};

Tally tallyCosts(ShapeAnalysis &analysis, SymbolTableCollection &symbols);
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_REPORT_COSTS_H
