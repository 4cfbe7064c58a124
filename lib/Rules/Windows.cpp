//===- Windows.cpp - What the window rules share --------------------------===//

#include "Windows.h"
#include "Axes.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::rules;

Windows::Windows(Checks &checks, const WindowOptions &options,
                 const Shape *image, const Shape *filter,
                 Layout defaultKernelLayout)
    : checks(checks), options(options),
      kernelLayout(options.kernelLayout.value_or(defaultKernelLayout)) {
  const Layout &data = options.dataLayout;
  const Layout &out = options.outLayout ? *options.outLayout : data;
  if (!data.verify(checks, Layout::Family::Data, "data_layout") ||
      !out.verify(checks, Layout::Family::Data, "out_layout") ||
      !kernelLayout.verify(checks, Layout::Family::Kernel, "kernel_layout") ||
      !checks.require(options.groups >= 1, Label::CountPositive, "groups",
                      options.groups))
    return;

  // Take the rank from operands before lists, so that on a mismatch the error
  // blames the list.
  size_t found = data.getSpatialRank();
  auto takeRankOf = [&](const Shape *shape, const Layout &layout,
                        const char *role) {
    if (found || !shape)
      return true;
    found = layout.getSpatialRank();
    if (found || !shape->hasRank())
      return true;
    found = shape->size() - 2;
    return checks.require(shape->size() >= 3, Label::MinRank, role, 3,
                          shape->size());
  };
  if (!takeRankOf(image, data, "the input") ||
      !takeRankOf(filter, kernelLayout, "the filter"))
    return;

  auto agrees = [&](size_t length, const char *clause) {
    found = found ? found : length;
    return checks.require(length == 0 || length == found, Label::ListLength,
                          clause, found, length);
  };
  if (agrees(kernelLayout.getSpatialRank(), "kernel_layout") &&
      agrees(out.getSpatialRank(), "out_layout") &&
      agrees(options.window.size(), "window") &&
      agrees(options.tile.size(), "tile") &&
      agrees(options.block.size(), "block") &&
      agrees(options.outputSize.size(), "output_size") &&
      agrees(options.strides.size(), "strides") &&
      agrees(options.padding.size(), "padding") &&
      agrees(options.dilations.size(), "dilations") &&
      agrees(options.outputPadding.size(), "output_padding") &&
      requireRankLimit(checks, found + 2))
    rank = found;
  if (!rank)
    checks.giveUp();
}

bool Windows::requirePositive(ArrayRef<Dim> list, const char *clause) const {
  bool valid = checks.require(list.size() == rank, Label::ListLength, clause,
                              rank, list.size());
  for (size_t axis = 0; valid && axis < rank; ++axis)
    valid = checks.require(list[axis] >= 1, Label::EntryPositive, clause,
                           getName(axis), list[axis]);
  return valid;
}

Shape Windows::readImage(const Shape &image) const {
  Shape logical =
      options.dataLayout.toLogical(checks, image, rank, "the input");
  for (size_t axis = 0; axis < rank && !options.allowsEmpty; ++axis)
    checks.require(logical[axis + 2] >= 1, Label::ExtentPositive, "the input",
                   getName(axis), logical[axis + 2]);
  return logical;
}

Shape Windows::readFilter(const Shape &filter) const {
  Shape logical = kernelLayout.toLogical(checks, filter, rank, "the filter");
  for (size_t axis = options.allowsEmpty ? 2 : 0; axis < rank + 2; ++axis)
    checks.require(logical[axis] >= 1, Label::ExtentPositive, "the filter",
                   axis < 2 ? AxisName(axis, "OI"[axis]) : getName(axis - 2),
                   logical[axis]);
  return logical;
}

void Windows::requireWholeBlocks(Dim imageChannels, Dim filterInputs,
                                 Dim filterOutputs) const {
  auto require = [&](Dim channels, int64_t block, const char *letter) {
    if (block && channels.isConstant())
      checks.require(mod(channels, block) == 0, Label::Divisible,
                     "the blocked extent", letter, channels, block);
  };
  require(imageChannels, options.dataLayout.getBlock(1), "C");
  require(filterInputs, kernelLayout.getBlock(1), "I");
  require(filterOutputs, kernelLayout.getBlock(0), "O");
}

Shape Windows::layOut(Dim batch, Dim channels, ArrayRef<Dim> spatial) const {
  Shape logical = {batch, channels};
  llvm::append_range(logical, spatial);
  return (options.outLayout ? *options.outLayout : options.dataLayout)
      .toResult(checks, logical);
}

Padding Windows::readPadding(size_t axis) const {
  if (options.padding.empty())
    return {};
  checks.require(options.paddingMode == PaddingMode::Explicit,
                 Label::ClauseConflict, "padding", "a padding mode");
  Padding padding = options.padding[axis];
  for (Dim end : {padding.low, padding.high})
    checks.require(end >= 0, Label::EntryNonNegative, "padding", getName(axis),
                   end);
  return padding;
}

Dim Windows::getSpan(size_t axis, Dim window) const {
  WindowAxis partial;
  partial.window = window;
  partial.dilation = options.dilations.empty() ? 1 : options.dilations[axis];
  return partial.getSpan();
}

WindowAxis Windows::readAxis(size_t axis, Dim input, Dim window) const {
  auto readStep = [&](ArrayRef<Dim> list, const char *clause) -> Dim {
    if (list.empty())
      return 1;
    checks.require(list[axis] >= 1, Label::EntryPositive, clause, getName(axis),
                   list[axis]);
    return list[axis];
  };
  Dim stride = readStep(options.strides, "strides");
  Dim dilation = readStep(options.dilations, "dilations");
  Padding padding = readPadding(axis);
  return {input, Dim(), window, stride, dilation, padding.low, padding.high};
}

void Windows::splitPadding(WindowAxis &axis, Dim total) const {
  total = max(total, 0);
  axis.low = floorDiv(total, 2);
  axis.high = total - axis.low;
  if (options.paddingMode == PaddingMode::SameLower)
    std::swap(axis.low, axis.high);
}

void Windows::slideAxis(WindowAxis &axis, AxisName name) const {
  Dim span = axis.getSpan();
  if (options.paddingMode != PaddingMode::Explicit) {
    axis.output = ceilDiv(axis.input, axis.stride);
    if (checks.getResolution())
      splitPadding(axis, (axis.output - 1) * axis.stride + span - axis.input);
    return;
  }

  // How far the last window may extend past the padded input. With `ceil` it
  // must also start before the high padding, so by `span - 1 - high` at most.
  Dim mostOverhang = options.rounding == Rounding::Floor ? 0 : axis.stride - 1;
  Dim overhang = mostOverhang;
  if (options.rounding == Rounding::Ceil)
    overhang = min(overhang, max(span - 1 - axis.high, 0));

  Dim padded =
      checks.fitting(axis.input + axis.low + axis.high, "the padded input");
  Dim room = padded + overhang - span;
  if (!options.allowsOverhang)
    checks.require(room >= 0, Label::WindowFits, name, span, padded);
  axis.output = floorDiv(room, axis.stride) + 1;
  if (LLVM_LIKELY(!axis.output.isUnknown()))
    return;

  if (axis.input.isUnknown()) {
    checks.fitting(max(axis.low + axis.high + 1, span - overhang),
                   "the least padded input");
  } else if (axis.window.isUnknown()) {
    // The count is monotonic in the window's size. So it is known if the
    // smallest window and the largest that fits give the same count.
    WindowAxis shortest = axis, longest = axis;
    shortest.window = 1;
    slideAxis(shortest, name);
    longest.window = ceilDiv(padded + mostOverhang, axis.dilation);
    longest.output = 1;
    if (longest.window.isConstant())
      slideAxis(longest, name);
    if (shortest.output.is(longest.output))
      axis.output = shortest.output;
  }
}

Shape Windows::slide(ArrayRef<Dim> image, ArrayRef<Dim> window) const {
  Shape counts;
  for (size_t index = 0; index < rank; ++index) {
    WindowAxis axis = readAxis(index, image[index], window[index]);
    slideAxis(axis, getName(index));
    counts.push_back(axis.output);
    if (Resolution *resolution = checks.getResolution())
      resolution->windows.push_back(axis);
  }
  return counts;
}

void Windows::unslideAxis(WindowAxis &axis, size_t index) const {
  AxisName name = getName(index);
  bool isExplicit = options.paddingMode == PaddingMode::Explicit;
  Dim covered = (axis.input - 1) * axis.stride + axis.getSpan();
  Dim cropped = covered - axis.low - axis.high;
  Dim mostExtra = max(axis.stride, axis.dilation) - 1;
  Dim leastCropped = cropped;
  if (cropped.isUnknown())
    leastCropped = (orLeast(axis.input, 1) - 1) * orLeast(axis.stride, 1) +
                   (orLeast(axis.window, 1) - 1) * orLeast(axis.dilation, 1) +
                   1 - axis.low - axis.high;

  if (options.outputSize.empty()) {
    Dim extra =
        options.outputPadding.empty() ? 0 : options.outputPadding[index];
    checks.require(extra.is(0) || (extra >= 0 && extra <= mostExtra),
                   Label::OutputPadding, name, mostExtra, extra);
    Dim natural = isExplicit ? cropped : axis.input * axis.stride;
    axis.output = natural + extra;
    if (!options.allowsEmpty)
      checks.require(axis.output >= 1, Label::ExtentPositive, "the result",
                     name, axis.output);
    if (isExplicit && axis.output.isUnknown())
      checks.fitting(max(leastCropped + extra, 1), "the least result");
    if (!isExplicit && checks.getResolution())
      splitPadding(axis, covered - natural);
    return;
  }

  axis.output = options.outputSize[index];
  checks.require(axis.output >= 1, Label::EntryPositive, "output_size", name,
                 axis.output);
  Dim least = isExplicit ? leastCropped : 1, most = cropped + mostExtra;
  checks.require(axis.output >= least && axis.output <= most, Label::OutputSize,
                 name, least, most, axis.output);
  if (!isExplicit && checks.getResolution())
    splitPadding(axis, covered - axis.output);
}

Shape Windows::unslide(ArrayRef<Dim> counts, ArrayRef<Dim> window) const {
  checks.require(options.outputSize.empty() || options.outputPadding.empty(),
                 Label::ClauseConflict, "output_size", "output_padding");
  Shape image;
  for (size_t index = 0; index < rank; ++index) {
    WindowAxis axis = readAxis(index, counts[index], window[index]);
    unslideAxis(axis, index);
    image.push_back(axis.output);
    if (Resolution *resolution = checks.getResolution())
      resolution->windows.push_back(axis);
  }
  return image;
}

Dim rules::divideIntoGroups(Checks &checks, Dim channels, int64_t groups,
                            const char *side) {
  checks.require(mod(channels, groups) == 0, Label::GroupsDivide, groups,
                 channels, side);
  return floorDiv(channels, groups);
}

Dim rules::matchBias(Checks &checks, Dim channels,
                     const std::optional<Shape> &bias) {
  if (!bias)
    return channels;
  channels = checks.same(channels, checks.withRank(*bias, 1, "the bias")[0],
                         Label::BiasSize);
  checks.require(channels >= 1, Label::ExtentPositive, "the bias", 0, channels);
  return channels;
}
