//===- Wording.h - One symbol's conditions, with their causes -------------===//

#ifndef SHAPECALC_LIB_SYMBOLIC_SOLVER_WORDING_H
#define SHAPECALC_LIB_SYMBOLIC_SOLVER_WORDING_H

#include "Reduction.h"
#include "shapecalc/Symbolic/Solver.h"

namespace mlir::shapecalc::detail {
/// Writes the answer for one symbol: conditions, with their causes, that are
/// equivalent to the facts of `solved` among the values that it started from.
/// They are all printable if the facts are.
SmallVector<Solver::Condition> writeConditions(Dim symbol,
                                               const SolvedSymbol &solved);

/// The distinct origins of `facts`, in order.
SmallVector<size_t, 2> getOrigins(ArrayRef<Fact> facts);

/// Solves each alternative of `tie` that is on one symbol, if that is shorter:
/// `(H + 1) floordiv 2 == H floordiv 2 or W == 0` is `H mod 2 == 0 or W == 0`.
Predicate rewordAlternatives(Predicate tie);
} // namespace mlir::shapecalc::detail

#endif // SHAPECALC_LIB_SYMBOLIC_SOLVER_WORDING_H
