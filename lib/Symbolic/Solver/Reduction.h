//===- Reduction.h - Conditions as definitions, value sets and ties -------===//

#ifndef SHAPECALC_LIB_SYMBOLIC_SOLVER_REDUCTION_H
#define SHAPECALC_LIB_SYMBOLIC_SOLVER_REDUCTION_H

#include "Region.h"

namespace mlir::shapecalc::detail {
/// A condition, perhaps rewritten, and the index of the one that it came from.
struct Fact {
  bool operator==(const Fact &other) const {
    return predicate.is(other.predicate) && origin == other.origin;
  }

  Predicate predicate;
  size_t origin;
};

/// The values of one symbol that meet the facts about it alone.
struct SolvedSymbol {
  SolvedSymbol() = default;
  SolvedSymbol(Dim symbol, ValueSet start, ArrayRef<Fact> facts);

  SmallVector<Fact> facts;
  /// The facts that give the tightest plain bounds.
  std::optional<Fact> lower, upper;
  /// The values that meet all facts but the `unsolved`. Its rejections index
  /// `facts`.
  Solution solution;
  SmallVector<Fact> unsolved;
};

/// Restates facts in three parts that together are equivalent to them:
/// definitions (`W == 2 * H`), a set of values for each other symbol, and ties
/// (`T >= P + S`).
struct Reduction {
  explicit Reduction(ArrayRef<Fact> facts);

  /// Whether the facts are proved to conflict. If so, no other member is valid.
  bool isEmpty = false;
  Definitions definitions;
  SmallVector<std::pair<Dim, Fact>> defined;
  llvm::MapVector<Dim, SolvedSymbol> solved;
  SmallVector<Fact> ties;
  Region region;
  /// The result of the search for a solution of each group of the region.
  SmallVector<Example> examples;

private:
  SmallVector<Fact> eliminateSymbols(ArrayRef<Fact> facts);
  void solveSymbols(ArrayRef<Fact> facts);
  bool simplifyTies();
  bool pruneTies();
  void tieRegion();

  /// The ties that `expandCases` has seen.
  llvm::DenseSet<Predicate> expanded;
};

/// A small unsatisfiable core of `facts`, which must conflict. Earlier facts
/// are preferred.
SmallVector<Fact> findConflict(ArrayRef<Fact> facts);
} // namespace mlir::shapecalc::detail

#endif // SHAPECALC_LIB_SYMBOLIC_SOLVER_REDUCTION_H
