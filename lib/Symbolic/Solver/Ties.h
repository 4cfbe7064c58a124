//===- Ties.h - Shortening conditions on several symbols ------------------===//

#ifndef SHAPECALC_LIB_SYMBOLIC_SOLVER_TIES_H
#define SHAPECALC_LIB_SYMBOLIC_SOLVER_TIES_H

#include "Region.h"

#include <map>

namespace mlir::shapecalc::detail {
/// A stable sort. Clang warns of a deprecated call in libstdc++ 12's own.
template <typename Range, typename KeyFunction>
void sortByKey(Range &items, KeyFunction getKey) {
  std::multimap<decltype(getKey(items.front())), typename Range::value_type>
      sorted;
  for (auto &item : items)
    sorted.emplace(getKey(item), item);
  llvm::copy(llvm::make_second_range(sorted), items.begin());
}

/// Whether `premises` are proved to imply `claim`, for values in the sets of
/// `region`. Premises that divide by a symbol are ignored. Otherwise `H mod W
/// == 0` would seem to imply `W != 0`, the condition that guards it.
bool implies(const Region &region, ArrayRef<Predicate> premises,
             Predicate claim);

/// Drops each alternative of a disjunction that the others cover, given the
/// sets of `region` and `premises`.
Predicate dropAlternatives(const Region &region, ArrayRef<Predicate> premises,
                           Predicate condition);

/// Expands a `select` into its cases, and also a `min` or `max` if that does
/// not lengthen the condition. `N == select(N == 0, L, N)` becomes `N >= 1 or L
/// == 0`, and `min(T, S) == S` becomes `T >= S`.
Predicate expandCases(const Region &region, Predicate condition);

/// Restates a comparison of products as comparisons of their factors, if the
/// sets of `region` allow it. `N * H <= N * W` becomes `N == 0 or H <= W`. And
/// `a * b == c * d` becomes `a == c and b == d` if `0 < a <= c` and `0 < b <=
/// d`, as when an image must be made of whole windows.
Predicate compareFactors(const Region &region, Predicate comparison);
} // namespace mlir::shapecalc::detail

#endif // SHAPECALC_LIB_SYMBOLIC_SOLVER_TIES_H
