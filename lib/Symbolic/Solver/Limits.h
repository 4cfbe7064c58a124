//===- Limits.h - How much work the solver does ---------------------------===//
//
// Work is counted in subexpressions rebuilt, never in time, so that answers are
// the same on every machine. docs/solver.md says what happens past each limit.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_LIB_SYMBOLIC_SOLVER_LIMITS_H
#define SHAPECALC_LIB_SYMBOLIC_SOLVER_LIMITS_H

#include <cstddef>

namespace mlir::shapecalc::detail {
struct SolverLimits {
  /// For solving the conditions on one symbol: a base, and an amount for each.
  static constexpr size_t symbolWork = 1 << 16;
  static constexpr size_t conditionWork = 1 << 10;
  /// One proof about one symbol, or one search for an example.
  static constexpr size_t proofWork = 1 << 13;
  /// One proof about several symbols, or about one that is in a tie.
  static constexpr size_t tiedWork = 1 << 9;
  /// Finding the nearest accepted value, for the note of an error.
  static constexpr size_t neighbourWork = 1 << 16;
  /// Once this many proofs about one symbol have run out of work, further ones
  /// get only `tiedWork`.
  static constexpr size_t fruitlessProofs = 16;
  /// For all proofs of one simplifier together: a base, and an amount for each
  /// claim. This keeps the work linear in the size of a function.
  static constexpr size_t totalProofWork = 1 << 17;
  static constexpr size_t claimWork = 1 << 3;
  /// The most ties that one proof uses, or that are simplified together.
  static constexpr size_t tiesInProof = 32;
  /// The most variables in a linear search, and in its fallback to
  /// `findIntegerSample`.
  static constexpr size_t linearVariables = 128;
  static constexpr size_t integerVariables = 12;
  /// How often simplified ties are solved again.
  static constexpr unsigned rounds = 8;
  /// The causes that are named for one condition of the answer.
  static constexpr size_t causes = 8;
};
} // namespace mlir::shapecalc::detail

#endif // SHAPECALC_LIB_SYMBOLIC_SOLVER_LIMITS_H
