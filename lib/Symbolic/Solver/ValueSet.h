//===- ValueSet.h - Sets of values of one symbol --------------------------===//

#ifndef SHAPECALC_LIB_SYMBOLIC_SOLVER_VALUESET_H
#define SHAPECALC_LIB_SYMBOLIC_SOLVER_VALUESET_H

#include "../Node.h"
#include "shapecalc/Symbolic/Solver.h"
#include "llvm/ADT/SmallVectorExtras.h"

#include <vector>

namespace mlir::shapecalc::detail {
/// `first, first + step, .., last`. It is never empty, and a single value has
/// step 1.
struct Progression {
  /// The values from `lower` to `upper` that are `member` modulo `step`, if
  /// there are any.
  static std::optional<Progression> get(Wide lower, Wide upper, Wide member,
                                        int64_t step);
  std::optional<Progression> clip(Wide lower, Wide upper) const;

  bool isSingle() const { return first == last; }
  Wide size() const { return (Wide(last) - first) / step + 1; }
  int64_t getResidue() const { return llvm::mod(first, step); }
  /// The range of `t` for which `getResidue() + step * t` is a member.
  Interval getIndices() const {
    return {llvm::divideFloorSigned(first, step),
            llvm::divideFloorSigned(last, step)};
  }

  int64_t first, last, step = 1;
};

/// Disjoint progressions, sorted by their first values.
using ValueSet = SmallVector<Progression, 1>;

inline Interval getDeclaredBounds(Dim symbol) {
  return llvm::cast<SymbolNode>(Access::node(symbol))->declared;
}

ValueSet clip(const ValueSet &set, Interval bounds);
/// Joins progressions that continue each other, and sorts them.
void coalesce(ValueSet &set);
/// The smallest progression that contains `set`, which must not be empty.
Progression getHull(const ValueSet &set);

/// Readable conditions that hold if and only if `symbol` is in `set`, which
/// must not be empty. Returns nothing if the set is too irregular.
std::optional<SmallVector<Predicate>> describe(Dim symbol, const ValueSet &set);
/// The same set as ranges with a pattern of remainders each.
std::optional<std::vector<SizeRange>> getRanges(Dim symbol,
                                                const ValueSet &set);
} // namespace mlir::shapecalc::detail

#endif // SHAPECALC_LIB_SYMBOLIC_SOLVER_VALUESET_H
