//===- Winograd.cpp - Rules of the Winograd transforms --------------------===//

#include "Windows.h"
#include "shapecalc/Rules/Convolution.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::rules;

Dim rules::countWinogradPoints(Dim tile, Dim window) {
  return tile + window - 1;
}

Dim rules::countWinogradTiles(Dim tile, Dim output) {
  return ceilDiv(output, tile);
}

WindowAxis rules::getWinogradWindow(Dim tile, WindowAxis axis) {
  axis.high += mod(-axis.output, tile);
  axis.output = countWinogradTiles(tile, axis.output);
  axis.window = countWinogradPoints(tile, axis.window);
  axis.stride = tile;
  return axis;
}

/// The elements of one transformed tile.
static Dim countPoints(ArrayRef<Dim> tile, ArrayRef<Dim> window) {
  Dim points = 1;
  for (auto [outputs, taps] : llvm::zip_equal(tile, window))
    points *= countWinogradPoints(outputs, taps);
  return points;
}

/// The tiles that cover an output.
static Dim countTiles(ArrayRef<Dim> tile, ArrayRef<Dim> output) {
  Dim tiles = 1;
  for (auto [outputs, extent] : llvm::zip_equal(tile, output))
    tiles *= countWinogradTiles(outputs, extent);
  return tiles;
}

Shape rules::winogradFilter(Checks &checks, const Shape &filter,
                            const WindowOptions &options) {
  Windows windows(checks, options, nullptr, &filter);
  if (!windows || !windows.requirePositive(options.tile, "tile"))
    return Shape::unranked();
  Shape w = windows.readFilter(filter);
  return {countPoints(options.tile, getSpatial(w)), w[1], w[0]};
}

Shape rules::winogradInput(Checks &checks, const Shape &input,
                           const WindowOptions &options) {
  Windows windows(checks, options, &input);
  if (!windows || !windows.requirePositive(options.tile, "tile") ||
      !windows.requirePositive(options.window, "window"))
    return Shape::unranked();
  Shape x = windows.readImage(input);
  Shape output = windows.slide(getSpatial(x), options.window);
  return {x[0], countPoints(options.tile, options.window),
          countTiles(options.tile, output), x[1]};
}

Shape rules::winogradOutput(Checks &checks, const Shape &products,
                            const WindowOptions &options) {
  Windows windows(checks, options, nullptr);
  if (!windows || !windows.requirePositive(options.tile, "tile") ||
      !windows.requirePositive(options.window, "window") ||
      !windows.requirePositive(options.outputSize, "output_size"))
    return Shape::unranked();
  Shape m = checks.withRank(products, 4, "the input");
  Dim points = countPoints(options.tile, options.window);
  Dim tiles = countTiles(options.tile, options.outputSize);
  checks.same(m[1], checks.fitting(points, "the size of a tile"),
              Label::ExtentExpected, "the input", "T");
  checks.same(m[2], checks.fitting(tiles, "the count of tiles"),
              Label::ExtentExpected, "the input", "P");
  return windows.layOut(m[0], m[3], options.outputSize);
}
