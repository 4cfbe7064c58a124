//===- Sliding.h - What convolutions and pools share ----------------------===//

#ifndef SHAPECALC_ONNX_RULES_SLIDING_H
#define SHAPECALC_ONNX_RULES_SLIDING_H

#include "shapecalc/ONNX/Rules/Node.h"
#include "shapecalc/Rules/WindowOptions.h"

namespace mlir::shapecalc::onnx {
/// The attribute `name`, which has an entry for each of `rank` axes, or else
/// `fallback` for each. The result has that length even after a failure.
SmallVector<Dim, 3> readPerAxis(Node &node, StringRef name, size_t rank,
                                int64_t fallback);

/// Pairs up a list that has the low pads of all axes before the high ones.
SmallVector<Padding, 3> pairPads(ArrayRef<Dim> pads);

/// `strides`, `dilations`, `pads` and `auto_pad`, for `rank` spatial axes.
/// `padding` is empty if and only if the mode is `SAME_UPPER` or `SAME_LOWER`.
WindowOptions readSliding(Node &node, size_t rank);

bool isDilated(const WindowOptions &options);

/// Requires the spatial extents of `[N, C, spatial..]` to be at least 1.
void requirePixels(Node &node, const Shape &image, const char *role);

/// `[N, spatial.., C]` as `[N, C, spatial..]`, and back.
Shape moveChannelsFirst(Shape shape);
Shape moveChannelsLast(Shape shape);
} // namespace mlir::shapecalc::onnx

#endif // SHAPECALC_ONNX_RULES_SLIDING_H
