//===- ToomCookTest.cpp - The matrices of Winograd's convolution ----------===//

#include "shapecalc/Dialect/Transforms/ToomCook.h"
#include "gtest/gtest.h"

#include <cmath>

using namespace mlir;
using namespace mlir::shapecalc;
using llvm::DynamicAPInt;
using presburger::Fraction;

/// The scheme is bilinear, so it is right for all operands if it is for each
/// pair of one tap and one input.
static bool correlatesExactly(unsigned tile, unsigned window) {
  WinogradMatrices matrices(tile, window);
  unsigned points = tile + window - 1;
  for (unsigned place = 0; place < tile; ++place)
    for (unsigned tap = 0; tap < window; ++tap)
      for (unsigned input = 0; input < points; ++input) {
        Fraction sum = 0;
        for (unsigned point = 0; point < points; ++point)
          sum += matrices.output(place, point) * matrices.filter(point, tap) *
                 matrices.input(point, input);
        if (sum != Fraction(input == place + tap))
          return false;
      }
  return true;
}

TEST(ToomCook, IsExactAtEverySmallSize) {
  for (unsigned tile = 1; tile <= 6; ++tile)
    for (unsigned window = 1; window <= 7; ++window)
      EXPECT_TRUE(correlatesExactly(tile, window)) << tile << ", " << window;
}

TEST(ToomCook, IsExactAtTheLimitAndPastIt) {
  EXPECT_TRUE(correlatesExactly(maxWinogradPoints, 1));
  EXPECT_TRUE(correlatesExactly(1, maxWinogradPoints));
  EXPECT_TRUE(correlatesExactly(8, 9));
  EXPECT_TRUE(correlatesExactly(22, 3));
}

TEST(ToomCook, KnowsHowErrorsGrow) {
  EXPECT_DOUBLE_EQ(WinogradMatrices(1, 1).getErrorGrowth(), 1);
  // Three products, of filter rows with norms 1, 3/2 and 3/2 and input rows
  // with norm 2, in place of three with norm 1.
  EXPECT_DOUBLE_EQ(WinogradMatrices(2, 3).getErrorGrowth(), 8.0 / 3);
}

TEST(ToomCook, ConvertsTermsPast64Bits) {
  DynamicAPInt large(int64_t(1) << 50);
  EXPECT_EQ(toDouble(Fraction(-large * large * 3, DynamicAPInt(4))),
            std::ldexp(-3, 98));
}

TEST(ToomCook, AllowsTheTilesThatTheManualLists) {
  auto findLargestTile = [](unsigned bits, unsigned rank, unsigned window) {
    unsigned tile = 0;
    while (tile + window <= maxWinogradPoints &&
           std::pow(WinogradMatrices(tile + 1, window).getErrorGrowth(),
                    2 * rank) <= std::ldexp(1, bits))
      ++tile;
    return tile;
  };
  constexpr unsigned bits[] = {8, 11, 24, 53};
  constexpr unsigned tiles[][5] = {
      {4, 2, 0, 0, 1}, {6, 2, 0, 0, 2}, {14, 6, 4, 4, 4}, {14, 14, 12, 10, 10}};
  constexpr std::pair<unsigned, unsigned> windows[] = {
      {1, 3}, {2, 3}, {2, 5}, {2, 7}, {3, 3}};
  for (auto [precision, row] : llvm::zip_equal(bits, tiles))
    for (auto [window, tile] : llvm::zip_equal(windows, row))
      EXPECT_EQ(findLargestTile(precision, window.first, window.second), tile);
}
