//===- Divisors.h - Formulas that never divide by 0 -----------------------===//
//
// The solver lets `K floordiv 0` be any number, so it may shorten
// `select(N >= 1, K mod N, K)` to `K mod N`, which is `K - N * (K floordiv N)`.
// A user's script that evaluates this at `N = 0` fails. So a formula that
// leaves the solver is checked first.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_LIB_SYMBOLIC_SOLVER_DIVISORS_H
#define SHAPECALC_LIB_SYMBOLIC_SOLVER_DIVISORS_H

#include "shapecalc/Symbolic/Dim.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::shapecalc::detail {
/// Tells at which sizes a formula can be evaluated without dividing by 0. It is
/// evaluated from left to right, and `and`, `or` and `select` skip what they
/// don't need.
class WhereDefined {
public:
  Predicate operator()(Dim dim);
  Predicate operator()(Predicate predicate);

private:
  llvm::DenseMap<Dim, Predicate> dims;
  llvm::DenseMap<Predicate, Predicate> predicates;
};
} // namespace mlir::shapecalc::detail

#endif // SHAPECALC_LIB_SYMBOLIC_SOLVER_DIVISORS_H
