//===- Convolution.cpp - Rules of convolutions ----------------------------===//

#include "shapecalc/Rules/Convolution.h"
#include "Windows.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::rules;

/// Conditions that also follow from matching the filter, but can be checked
/// even if the filter's channels are unknown.
static void requireUsableChannels(Checks &checks, Dim channels,
                                  const WindowOptions &options) {
  if (!options.allowsEmpty)
    checks.require(channels >= 1, Label::ExtentPositive, "the input", "C",
                   channels);
  divideIntoGroups(checks, channels, options.groups, "input");
}

/// The whole filter is applied once at each of `places`.
static void countMultiplyAdds(Checks &checks, Dim batch, ArrayRef<Dim> places,
                              const Shape &filter) {
  if (Resolution *resolution = checks.getResolution()) {
    SmallVector<Dim, 8> factors = {batch, product(filter)};
    llvm::append_range(factors, places);
    resolution->multiplyAdds = product(factors);
  }
}

/// Without a rank, only the bias can be checked.
static Shape convolveUnranked(Checks &checks, const std::optional<Shape> &bias,
                              int64_t groups) {
  divideIntoGroups(checks, matchBias(checks, Dim::unknown(), bias), groups,
                   "output");
  return Shape::unranked();
}

Shape rules::conv(Checks &checks, const Shape &input, const Shape &filter,
                  const std::optional<Shape> &bias,
                  const WindowOptions &options) {
  Windows windows(checks, options, &input, &filter);
  if (!windows)
    return convolveUnranked(checks, bias, options.groups);
  Shape x = windows.readImage(input), w = windows.readFilter(filter);
  Dim taken = checks.same(
      x[1], checks.fitting(w[1] * options.groups, "the channel count"),
      Label::ChannelsMatch);
  if (x[1].isConstant())
    requireUsableChannels(checks, x[1], options);
  Dim channels = matchBias(checks, w[0], bias);
  divideIntoGroups(checks, channels, options.groups, "output");
  windows.requireWholeBlocks(taken, floorDiv(taken, options.groups), channels);

  Shape counts = windows.slide(getSpatial(x), getSpatial(w));
  countMultiplyAdds(checks, x[0], counts, w);
  return windows.layOut(x[0], channels, counts);
}

Shape rules::convTranspose(Checks &checks, const Shape &input,
                           const Shape &filter,
                           const std::optional<Shape> &bias,
                           const WindowOptions &options) {
  Windows windows(checks, options, &input, &filter,
                  Layout::getTransposedKernel());
  if (!windows)
    return convolveUnranked(checks, bias, options.groups);
  Shape x = windows.readImage(input), w = windows.readFilter(filter);
  Dim taken = checks.same(x[1], w[1], Label::ChannelsMatch);
  requireUsableChannels(checks, taken, options);
  Dim channels = matchBias(checks, w[0] * options.groups, bias);
  if (channels.isConstant())
    divideIntoGroups(checks, channels, options.groups, "output");
  windows.requireWholeBlocks(taken, taken, floorDiv(channels, options.groups));

  countMultiplyAdds(checks, x[0], getSpatial(x), w);
  return windows.layOut(x[0], channels,
                        windows.unslide(getSpatial(x), getSpatial(w)));
}

Shape rules::exchangeFilterGroups(Shape filter, int64_t groups) {
  filter[0] *= groups;
  filter[1] = floorDiv(filter[1], groups);
  return filter;
}

Dim rules::getCoveredExtent(const WindowAxis &axis) {
  return (axis.output - 1) * axis.stride + axis.getSpan();
}

static Dim getUpsampledExtent(Dim output, Dim span) {
  return output + (span - 1);
}

UpsampledAxis::UpsampledAxis(const WindowAxis &axis)
    : first(axis.getSpan() - 1 - axis.low),
      last(first + (axis.input - 1) * axis.stride),
      extent(getUpsampledExtent(axis.output, axis.getSpan())) {}

Shape rules::deconvUpsample(Checks &checks, const Shape &input,
                            const WindowOptions &options) {
  Windows windows(checks, options, &input);
  if (!windows || !windows.requirePositive(options.window, "window"))
    return Shape::unranked();
  Shape x = windows.readImage(input);
  Shape spatial = windows.unslide(getSpatial(x), options.window);
  for (auto [axis, extent] : llvm::enumerate(spatial))
    extent =
        getUpsampledExtent(extent, windows.getSpan(axis, options.window[axis]));
  return windows.layOut(x[0], x[1], spatial);
}
