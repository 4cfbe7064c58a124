//===- Reduction.h - From conditions to a region --------------------------===//

#ifndef SHAPECALC_LIB_SYMBOLIC_SOLVER_REDUCTION_H
#define SHAPECALC_LIB_SYMBOLIC_SOLVER_REDUCTION_H

#include "Region.h"

namespace mlir::shapecalc::detail {
/// A condition, perhaps rewritten, and the position at which it was given.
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
  /// The values that meet all facts but the unsolved. Rejections name facts by
  /// their position.
  Solution solution;
  SmallVector<Fact> unsolved;
};

/// Restates facts as definitions, a set of values for each symbol, and ties,
/// which together are equivalent to them.
struct Reduction {
  explicit Reduction(ArrayRef<Fact> facts);

  /// Once set, the rest means nothing.
  bool isEmpty = false;
  Definitions definitions;
  SmallVector<std::pair<Dim, Fact>> defined;
  llvm::MapVector<Dim, SolvedSymbol> solved;
  SmallVector<Fact> ties;
  Region region;
  /// One for each group of the region.
  SmallVector<Example> examples;

private:
  SmallVector<Fact> eliminateSymbols(ArrayRef<Fact> facts);
  void solveSymbols(ArrayRef<Fact> facts);
  bool simplifyTies();
  void dropImpliedTies();
  void tieRegion();
};

/// Few of `facts`, whose reduction is empty, that conflict as well. Early facts
/// are preferred.
SmallVector<Fact> findConflict(ArrayRef<Fact> facts);
} // namespace mlir::shapecalc::detail

#endif // SHAPECALC_LIB_SYMBOLIC_SOLVER_REDUCTION_H
