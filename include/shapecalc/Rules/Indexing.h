//===- Indexing.h - Rules that pick or place elements ---------------------===//
//
// A negative axis counts from the end.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_RULES_INDEXING_H
#define SHAPECALC_RULES_INDEXING_H

#include "shapecalc/Rules/Checks.h"

namespace mlir::shapecalc::rules {
struct SliceOptions {
  SmallVector<Dim, 4> starts, ends;
  /// 1 by default.
  std::optional<SmallVector<Dim, 4>> steps;
  /// The leading ones by default.
  std::optional<SmallVector<int64_t>> axes;
};
/// As ONNX's `Slice`: negative bounds count from the end, and bounds clamp.
Shape slice(Checks &checks, const Shape &input, const SliceOptions &options);

/// Returns `whole`, and requires `part` at `offsets` to lie inside it.
Shape insertSlice(Checks &checks, const Shape &part, const Shape &whole,
                  ArrayRef<Dim> offsets);

/// As `numpy.take`: the axis is replaced by the shape of the indices.
Shape gather(Checks &checks, const Shape &input, const Shape &indices,
             int64_t axis);

/// As `torch.gather`: the shape of the indices.
Shape gatherElements(Checks &checks, const Shape &input, const Shape &indices,
                     int64_t axis);
} // namespace mlir::shapecalc::rules

#endif // SHAPECALC_RULES_INDEXING_H
