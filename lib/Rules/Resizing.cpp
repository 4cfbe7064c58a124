//===- Resizing.cpp - Rules that stretch axes -----------------------------===//

#include "shapecalc/Rules/Resizing.h"
#include "Axes.h"
#include "llvm/ADT/Sequence.h"

#include <cmath>

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::rules;

Shape rules::pad(Checks &checks, const Shape &input, ArrayRef<Padding> padding,
                 PadMode mode) {
  Shape result = withAxisPerEntry(checks, input, padding.size(), "padding");
  for (auto [axis, extent, ends] : llvm::enumerate(result, padding)) {
    if (mode != PadMode::Constant) {
      bool reflects = mode == PadMode::Reflect;
      for (Dim amount : {ends.low, ends.high}) {
        Dim needed = reflects ? amount + 1 : 1;
        checks.require(amount <= 0 || extent >= needed, Label::PadSource,
                       reflects ? "reflect" : "edge", axis, amount, needed,
                       extent);
      }
    }
    if (extent.isUnknown() && (ends.low + ends.high >= 0).isTrue())
      checks.fitting(ends.low + ends.high, "the padding");
    extent += ends.low + ends.high;
    checks.require(extent >= 0, Label::ExtentNonNegative, "the result", axis,
                   extent);
  }
  return result;
}

Shape rules::tile(Checks &checks, const Shape &input, ArrayRef<Dim> repeats) {
  Shape result = withAxisPerEntry(checks, input, repeats.size(), "repeats");
  for (auto [axis, extent, count] : llvm::enumerate(result, repeats)) {
    checks.require(count >= 0, Label::EntryNonNegative, "repeats", axis, count);
    extent *= count;
  }
  return result;
}

Shape rules::dilate(Checks &checks, const Shape &input,
                    ArrayRef<Dim> dilations) {
  Shape result = withAxisPerEntry(checks, input, dilations.size(), "dilations");
  for (auto [axis, extent, step] : llvm::enumerate(result, dilations)) {
    checks.require(step >= 1, Label::EntryPositive, "dilations", axis, step);
    if (!extent.is(0))
      extent = max((extent - 1) * step + 1, 0);
  }
  return result;
}

Shape rules::resize(Checks &checks, const Shape &input,
                    const ResizeOptions &options) {
  if (!checks.require(options.sizes || options.scales, Label::ClauseMissing,
                      "'sizes' or 'scales'") ||
      !checks.require(!options.sizes || !options.scales, Label::ClauseConflict,
                      "sizes", "scales"))
    return Shape::unranked();
  auto sizes = options.sizes.value_or(SmallVector<Dim, 4>());
  auto scales = options.scales.value_or(SmallVector<double, 4>());
  auto count = int64_t(sizes.size() + scales.size());
  auto axes =
      options.axes.value_or(llvm::to_vector(llvm::seq<int64_t>(-count, 0)));
  if (!checks.require(int64_t(axes.size()) == count, Label::ListLength, "axes",
                      count, axes.size()))
    return Shape::unranked();
  for (auto [size, axis] : llvm::zip_first(sizes, axes))
    checks.require(size >= 1, Label::EntryPositive, "sizes", axis, size);
  for (double scale : scales)
    checks.require(std::isfinite(scale) && scale > 0, Label::ScalePositive,
                   scale);

  auto resized = resolveAxes(checks, axes, input.getRank());
  if (!resized || checks.getFailure())
    return Shape::unranked();
  Shape result = input;
  for (auto [entry, axis] : llvm::enumerate(*resized)) {
    Dim &extent = result[axis];
    checks.require(extent >= 1, Label::ExtentPositive, "the input", axis,
                   extent);
    extent = scales.empty() ? sizes[entry] : floorScale(extent, scales[entry]);
    checks.require(extent >= 1, Label::ExtentPositive, "the result", axis,
                   extent);
  }
  return result;
}
