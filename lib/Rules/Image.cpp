//===- Image.cpp - Rules of the other ops on images -----------------------===//

#include "shapecalc/Rules/Image.h"
#include "Axes.h"
#include "Windows.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::rules;

Shape rules::pool(Checks &checks, const Shape &input,
                  const WindowOptions &options) {
  Windows windows(checks, options, &input);
  if (!windows || !windows.requirePositive(options.window, "window"))
    return Shape::unranked();
  Shape x = windows.readImage(input);
  return windows.layOut(x[0], x[1],
                        windows.slide(getSpatial(x), options.window));
}

Shape rules::unpool(Checks &checks, const Shape &input, const Shape &indices,
                    const WindowOptions &options) {
  Windows windows(checks, options, &input);
  if (!windows || !windows.requirePositive(options.outputSize, "output_size"))
    return Shape::unranked();
  size_t rank = options.dataLayout.getRank(windows.getRank() + 2);
  Shape merged = checks.withRank(input, rank, "the input");
  mergeExtents(checks, merged, checks.withRank(indices, rank, "the indices"));
  Shape x = windows.readImage(merged);
  return windows.layOut(x[0], x[1], options.outputSize);
}

namespace {
/// The logical axis that blocks of space are moved to or from.
enum Store : uint8_t { Batch, Depth };
} // namespace

static bool requireBlocks(Checks &checks, const Windows &windows,
                          const WindowOptions &options) {
  return windows && windows.requirePositive(options.block, "block") &&
         checks.require(options.paddingMode == PaddingMode::Explicit,
                        Label::ClauseConflict, "block", "a padding mode");
}

static Shape gatherBlocks(Checks &checks, const Shape &input,
                          const WindowOptions &options, Store store) {
  Windows windows(checks, options, &input);
  if (!requireBlocks(checks, windows, options))
    return Shape::unranked();
  Shape x = windows.readImage(input);
  for (auto [axis, block] : llvm::enumerate(options.block)) {
    Padding padding = windows.readPadding(axis);
    Dim padded = checks.fitting(x[axis + 2] + padding.low + padding.high,
                                "the padded input");
    x[axis + 2] =
        divideExactly(checks, padded, block,
                      store == Batch ? "the padded extent" : "the extent",
                      windows.getName(axis));
  }
  x[store] *= product(options.block);
  return windows.layOut(x[0], x[1], getSpatial(x));
}

static Shape spreadBlocks(Checks &checks, const Shape &input,
                          const WindowOptions &options, Store store) {
  Windows windows(checks, options, &input);
  if (!requireBlocks(checks, windows, options))
    return Shape::unranked();
  Shape x = windows.readImage(input);
  x[store] = divideExactly(checks, x[store], product(options.block),
                           "the extent", AxisName(store, "NC"[store]));
  for (auto [axis, block] : llvm::enumerate(options.block)) {
    Padding padding = windows.readPadding(axis);
    Dim &extent = x[axis + 2];
    extent = extent * block - padding.low - padding.high;
    if (!options.allowsEmpty)
      checks.require(extent >= 1, Label::ExtentPositive, "the result",
                     windows.getName(axis), extent);
  }
  return windows.layOut(x[0], x[1], getSpatial(x));
}

Shape rules::spaceToDepth(Checks &checks, const Shape &input,
                          const WindowOptions &options) {
  return gatherBlocks(checks, input, options, Depth);
}

Shape rules::depthToSpace(Checks &checks, const Shape &input,
                          const WindowOptions &options) {
  return spreadBlocks(checks, input, options, Depth);
}

Shape rules::spaceToBatch(Checks &checks, const Shape &input,
                          const WindowOptions &options) {
  return gatherBlocks(checks, input, options, Batch);
}

Shape rules::batchToSpace(Checks &checks, const Shape &input,
                          const WindowOptions &options) {
  return spreadBlocks(checks, input, options, Batch);
}

Shape rules::roiAlign(Checks &checks, const Shape &input, const Shape &boxes,
                      const WindowOptions &options) {
  Windows windows(checks, options, &input);
  if (!windows || !windows.requirePositive(options.outputSize, "output_size"))
    return Shape::unranked();
  Shape x = windows.readImage(input);
  Shape rois = checks.withRank(boxes, 2, "the list of boxes");
  checks.same(rois[1], 5, Label::ExtentExpected, "the list of boxes", 1);
  return windows.layOut(rois[0], x[1], options.outputSize);
}

Shape rules::priorBox(Checks &checks, const Shape &input,
                      const PriorBoxOptions &options) {
  WindowOptions plane;
  plane.dataLayout = options.dataLayout;
  if (!plane.dataLayout.getSpatialRank())
    plane.dataLayout = "NCHW";
  Windows windows(checks, plane, &input);
  if (!windows || !checks.require(windows.getRank() == 2, Label::ListLength,
                                  "data_layout", 2, windows.getRank()))
    return Shape::unranked();
  Shape x = windows.readImage(input);
  checks.require(
      std::min({options.minSizes, options.maxSizes, options.aspectRatios}) >= 0,
      Label::ClauseMissing, "lengths of at least 0");
  Dim boxes = Dim(options.aspectRatios) * options.minSizes + options.maxSizes;
  return {2, x[2] * x[3] * 4 * boxes};
}
