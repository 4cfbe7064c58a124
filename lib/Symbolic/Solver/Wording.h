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
} // namespace mlir::shapecalc::detail

#endif // SHAPECALC_LIB_SYMBOLIC_SOLVER_WORDING_H
