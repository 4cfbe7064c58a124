//===- Explanations.h - Why sizes are refused, in words -------------------===//

#ifndef SHAPECALC_ANALYSIS_EXPLANATIONS_H
#define SHAPECALC_ANALYSIS_EXPLANATIONS_H

#include "shapecalc/Analysis/ShapeAnalysis.h"

namespace mlir::shapecalc {
/// A value's name from its op's dialect, or else from its `NameLoc`, or empty.
/// An op's results share its `NameLoc`, unless it has a `FusedLoc` with one for
/// each.
StringRef getValueName(Value value);

/// The op's location, with the name of its first result if it has one.
Location getNamedLocation(Operation *op);

/// The conditions of the accepted sizes, joined by commas.
std::string describeAcceptedSizes(ShapeAnalysis &analysis);

/// Options for analysing the same function with its sizes free. Scalar inputs
/// keep their bound values, since they are no sizes and no condition names
/// them.
AnalysisOptions getOptionsForFreeSizes(const ShapeAnalysis &bound);

/// Emits an error and fails if the function is proved to accept no sizes. If
/// `argumentTypes` bound some sizes, notes on the error give the conditions
/// without them, and the nearest accepted sizes.
LogicalResult verifyAccepts(ShapeAnalysis &analysis,
                            ArrayRef<Type> argumentTypes = {},
                            SymbolTableCollection *symbols = nullptr);

/// Emits `failure` as an error, in the form of its op's verifier.
InFlightDiagnostic emitFailure(const Requirement &failure);

/// A broadcast of two sizes that were meant to be equal, but at some accepted
/// sizes differ because one is 1.
struct AccidentalBroadcast {
  Operation *op;
  std::string message;
};
std::vector<AccidentalBroadcast>
findAccidentalBroadcasts(ShapeAnalysis &analysis);
} // namespace mlir::shapecalc

#endif // SHAPECALC_ANALYSIS_EXPLANATIONS_H
