//===- Explanations.h - Why sizes are refused, in words -------------------===//

#ifndef SHAPECALC_ANALYSIS_EXPLANATIONS_H
#define SHAPECALC_ANALYSIS_EXPLANATIONS_H

#include "shapecalc/Analysis/ShapeAnalysis.h"

namespace mlir::shapecalc {
/// The name in a value's location, or else empty. The results of one op share
/// its name, unless it fuses a name for each.
StringRef getValueName(Value value);

/// The conditions of the accepted sizes, joined by commas.
std::string describeAcceptedSizes(ShapeAnalysis &analysis);

/// Fails with an error if the function is proved to accept nothing. If it was
/// analysed with `argumentTypes`, the notes say what it accepts without them,
/// and which of those sizes are nearest.
LogicalResult verifyAccepts(ShapeAnalysis &analysis,
                            ArrayRef<Type> argumentTypes = {},
                            SymbolTableCollection *symbols = nullptr);

/// `failure` as its op's verifier would say it.
InFlightDiagnostic emitFailure(const Requirement &failure);

/// A broadcast of two sizes that are meant to be equal, and sometimes are not.
struct AccidentalBroadcast {
  Operation *op;
  std::string message;
};
std::vector<AccidentalBroadcast>
findAccidentalBroadcasts(ShapeAnalysis &analysis);
} // namespace mlir::shapecalc

#endif // SHAPECALC_ANALYSIS_EXPLANATIONS_H
