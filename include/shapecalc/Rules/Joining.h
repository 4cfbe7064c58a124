//===- Joining.h - Rules that join and split ------------------------------===//
//
// A negative axis counts from the end.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_RULES_JOINING_H
#define SHAPECALC_RULES_JOINING_H

#include "shapecalc/Rules/Checks.h"

namespace mlir::shapecalc::rules {
/// Joins along an existing axis.
Shape concat(Checks &checks, ArrayRef<Shape> operands, int64_t axis);
/// Joins along a new axis.
Shape stack(Checks &checks, ArrayRef<Shape> operands, int64_t axis);

/// Pieces of these sizes, which add up to the extent.
std::vector<Shape> split(Checks &checks, const Shape &input, int64_t axis,
                         ArrayRef<Dim> sizes);
/// `parts` pieces of one size.
std::vector<Shape> splitEvenly(Checks &checks, const Shape &input, int64_t axis,
                               int64_t parts);
/// One piece for each index on the axis, without that axis. `count` may be
/// left out if the extent is constant.
std::vector<Shape> unstack(Checks &checks, const Shape &input, int64_t axis,
                           std::optional<int64_t> count);
} // namespace mlir::shapecalc::rules

#endif // SHAPECALC_RULES_JOINING_H
