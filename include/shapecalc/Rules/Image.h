//===- Image.h - Rules of the other ops on images -------------------------===//
//
// Shapes in these comments are in the default layouts.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_RULES_IMAGE_H
#define SHAPECALC_RULES_IMAGE_H

#include "shapecalc/Rules/WindowOptions.h"

namespace mlir::shapecalc::rules {
/// `[N, C, in..]` gives `[N, C, out..]`.
Shape pool(Checks &checks, const Shape &input, const WindowOptions &options);

/// `[N, C, in..]` and indices of that shape give `[N, C, outputSize..]`.
Shape unpool(Checks &checks, const Shape &input, const Shape &indices,
             const WindowOptions &options);

/// `[N, C, in..]` gives `[N, C * prod(block), in / block..]`, and back.
Shape spaceToDepth(Checks &checks, const Shape &input,
                   const WindowOptions &options);
Shape depthToSpace(Checks &checks, const Shape &input,
                   const WindowOptions &options);

/// `[N, C, in..]` gives `[N * prod(block), C, padded / block..]`, and back.
Shape spaceToBatch(Checks &checks, const Shape &input,
                   const WindowOptions &options);
Shape batchToSpace(Checks &checks, const Shape &input,
                   const WindowOptions &options);

/// `[N, C, in..]` and `[R, 5]` give `[R, C, outputSize..]`.
Shape roiAlign(Checks &checks, const Shape &input, const Shape &boxes,
               const WindowOptions &options);

/// The lengths of the three lists that describe prior boxes.
struct PriorBoxOptions {
  int64_t minSizes = 1, maxSizes = 0, aspectRatios = 1;
  Layout dataLayout;
};

/// `[N, C, H, W]` gives `[2, H * W * 4 * boxes per position]`.
Shape priorBox(Checks &checks, const Shape &input,
               const PriorBoxOptions &options);
} // namespace mlir::shapecalc::rules

#endif // SHAPECALC_RULES_IMAGE_H
