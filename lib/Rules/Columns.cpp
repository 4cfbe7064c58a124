//===- Columns.cpp - Rules of convolution as a matrix product -------------===//

#include "Windows.h"
#include "shapecalc/Rules/Convolution.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::rules;

namespace {
/// Where a matrix of columns keeps its axes. The batch is first, then the
/// group if there is one.
struct ColumnAxes {
  ColumnAxes(Checks &checks, const WindowOptions &options) {
    ColumnLayout layout = options.getColumnLayout();
    hasGroup = layout == ColumnLayout::NGKL || layout == ColumnLayout::NGLK;
    checks.require(hasGroup || options.groups == 1, Label::ColumnLayout,
                   options.groups);
    rank = 3 + hasGroup;
    element = rank - 2;
    location = rank - 1;
    if (layout == ColumnLayout::NLK || layout == ColumnLayout::NGLK)
      std::swap(element, location);
  }

  bool hasGroup;
  size_t rank, element, location;
};
} // namespace

Shape rules::im2col(Checks &checks, const Shape &input,
                    const WindowOptions &options) {
  Windows windows(checks, options, &input);
  if (!windows || !windows.requirePositive(options.window, "window"))
    return Shape::unranked();
  ColumnAxes axes(checks, options);
  Shape x = windows.readImage(input);
  Dim channels = divideIntoGroups(checks, x[1], options.groups, "input");

  Shape result = Shape::filled(axes.rank, options.groups);
  result[0] = x[0];
  result[axes.element] =
      channels * product(options.window) + options.appendOnes;
  result[axes.location] = product(windows.slide(getSpatial(x), options.window));
  return result;
}

Shape rules::col2im(Checks &checks, const Shape &columns,
                    const WindowOptions &options) {
  Windows windows(checks, options, nullptr);
  if (!windows || !windows.requirePositive(options.window, "window") ||
      !windows.requirePositive(options.outputSize, "output_size"))
    return Shape::unranked();
  ColumnAxes axes(checks, options);
  Shape x = checks.withRank(columns, axes.rank, "the input");
  if (axes.hasGroup)
    checks.same(x[1], options.groups, Label::ExtentExpected, "the input", "G");

  Dim elements = x[axes.element], volume = product(options.window);
  checks.require(mod(elements, volume) == 0, Label::Divisible, "the extent",
                 "K", elements, volume);
  Dim places = product(windows.slide(options.outputSize, options.window));
  checks.same(x[axes.location], checks.fitting(places, "the count of columns"),
              Label::ExtentExpected, "the input", "L");
  return windows.layOut(x[0], floorDiv(elements, volume) * options.groups,
                        options.outputSize);
}

Shape rules::filterToMatrix(Checks &checks, const Shape &filter,
                            const std::optional<Shape> &bias,
                            const WindowOptions &options) {
  Windows windows(checks, options, nullptr, &filter);
  if (checks.getFailure())
    return Shape::unranked();
  Shape w =
      windows ? windows.readFilter(filter) : Shape::filled(2, Dim::unknown());
  Dim rows = product(ArrayRef<Dim>(w).drop_front()) + bias.has_value();
  Dim channels = matchBias(checks, w[0], bias);
  Dim columns = divideIntoGroups(checks, channels, options.groups, "output");
  windows.requireWholeBlocks(Dim::unknown(), w[1], channels);
  if (options.groups == 1)
    return {rows, columns};
  return {options.groups, rows, columns};
}
