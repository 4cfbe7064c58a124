//===- Reshaping.h - Rules that rearrange axes ----------------------------===//
//
// A negative axis counts from the end.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_RULES_RESHAPING_H
#define SHAPECALC_RULES_RESHAPING_H

#include "shapecalc/Rules/Checks.h"

namespace mlir::shapecalc::rules {
/// The same elements in shape `target`, where one -1 is solved for.
Shape reshape(Checks &checks, const Shape &input, ArrayRef<Dim> target);

/// Merges the axes from `first` to `last`, both included.
Shape flatten(Checks &checks, const Shape &input, int64_t first, int64_t last);

/// Drops `axes`, which must have extent 1.
Shape squeeze(Checks &checks, const Shape &input, ArrayRef<int64_t> axes);
/// Drops every axis of extent 1.
Shape squeezeAll(Checks &checks, const Shape &input);
/// `squeezeAll` for a result of known rank. This gives formulas for the extents
/// even if it is not known which axes have extent 1.
Shape squeezeToRank(Checks &checks, const Shape &input, size_t rank);
/// Inserts axes of extent 1, at these positions of the result.
Shape unsqueeze(Checks &checks, const Shape &input, ArrayRef<int64_t> axes);

/// Axis `i` of the result is axis `permutation[i]` of the input.
Shape transpose(Checks &checks, const Shape &input,
                ArrayRef<int64_t> permutation);
Shape flip(Checks &checks, const Shape &input, ArrayRef<int64_t> axes);
} // namespace mlir::shapecalc::rules

#endif // SHAPECALC_RULES_RESHAPING_H
