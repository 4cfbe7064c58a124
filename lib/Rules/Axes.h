//===- Axes.h - What the tensor rules share -------------------------------===//

#ifndef SHAPECALC_LIB_RULES_AXES_H
#define SHAPECALC_LIB_RULES_AXES_H

#include "shapecalc/Rules/Checks.h"

namespace mlir::shapecalc::rules {
/// Requires `shape` to have a rank of at least `least`. Returns false if it
/// has not, or if its rank is unknown.
bool hasRankAtLeast(Checks &checks, const Shape &shape, size_t least,
                    const char *role);

/// Counts `axis` from the front of a shape of `rank`. Returns nothing if it is
/// out of range, or if the rank is not constant.
std::optional<size_t> resolveAxis(Checks &checks, int64_t axis, Dim rank);

/// The same for axes that must be distinct.
std::optional<SmallVector<size_t>>
resolveAxes(Checks &checks, ArrayRef<int64_t> axes, Dim rank);

/// Requires `shape` to have one axis for each entry of a list, and returns a
/// shape of that rank.
Shape withAxisPerEntry(Checks &checks, const Shape &shape, size_t entries,
                       const char *clause);

/// Requires equal extents on all axes but `except`, and keeps the more precise
/// of each pair in `merged`.
void mergeExtents(Checks &checks, Shape &merged, const Shape &other,
                  std::optional<size_t> except = std::nullopt);

Dim divideExactly(Checks &checks, Dim size, Dim divisor, const char *what,
                  AxisName axis);

/// Requires `rank <= maxRank`. Call it before looping over a user's list that
/// has an entry for each axis.
inline bool requireRankLimit(Checks &checks, size_t rank) {
  return checks.require(rank <= maxRank, Label::RankLimit, rank, maxRank);
}

/// `size` or, if it is unknown, its lower bound `least`. An upper limit that
/// fails for the lower bound fails for any value.
inline Dim orLeast(Dim size, int64_t least) {
  return size.isUnknown() ? least : size;
}

/// Returns the sum of non-negative `sizes`, and requires it to fit `int64_t`.
Dim addUp(Checks &checks, ArrayRef<Dim> sizes, const char *what);

/// Requires a count of results that an op can have.
bool requireResultCount(Checks &checks, int64_t count);
} // namespace mlir::shapecalc::rules

#endif // SHAPECALC_LIB_RULES_AXES_H
