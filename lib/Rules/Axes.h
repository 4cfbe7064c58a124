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
/// shape that has.
Shape withAxisPerEntry(Checks &checks, const Shape &shape, size_t entries,
                       const char *clause);

/// Requires equal extents on all axes but `except`, and keeps in `merged` the
/// better known of each.
void mergeExtents(Checks &checks, Shape &merged, const Shape &other,
                  std::optional<size_t> except = std::nullopt);

Dim divideExactly(Checks &checks, Dim size, Dim divisor, const char *what,
                  AxisName axis);

/// Requires a rank that a tensor can have. Rules ask before they work through a
/// list with an entry for each axis.
inline bool requireRankLimit(Checks &checks, size_t rank) {
  return checks.require(rank <= maxRank, Label::RankLimit, rank, maxRank);
}

/// `size`, or the least that it can be if it is unknown. A condition that only
/// gets harder as a size grows is certain to fail if it fails there.
inline Dim orLeast(Dim size, int64_t least) {
  return size.isUnknown() ? least : size;
}

/// Requires sizes of at least 0 to have a sum within `int64_t`, and returns it.
Dim addUp(Checks &checks, ArrayRef<Dim> sizes, const char *what);

/// Requires a count of results that an op can have.
bool requireResultCount(Checks &checks, int64_t count);
} // namespace mlir::shapecalc::rules

#endif // SHAPECALC_LIB_RULES_AXES_H
