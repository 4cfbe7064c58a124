//===- PublicMistakesTest.cpp - Shapes that others got wrong --------------===//
//
// Each of these was once reported against a framework or a compiler.
//
//===----------------------------------------------------------------------===//

#include "Support.h"

namespace mlir::shapecalc::test {
TEST(PublicMistakes, RoundingUp) {
  EXPECT_RULE(
      "1x2x2x3x2", pool, {1, 2, 3, 6, 5},
      With().window({3, 3, 3}).strides({3, 3, 3}).padding({1, 1, 1}).rounding(
          Rounding::Ceil));
  EXPECT_RULE("1x3x9x9", pool, {1, 3, 17, 17},
              With().window({2, 2}).strides({2, 2}).padding({1, 1}).rounding(
                  Rounding::Ceil));
  EXPECT_RULE("1x3x16x16", pool, {1, 3, 32, 32},
              With().window({1, 1}).strides({2, 2}).rounding(Rounding::Ceil));
  EXPECT_RULE(
      "1x8x11x11", pool, {1, 8, 22, 22},
      With().window({3, 3}).strides({2, 2}).rounding(Rounding::CeilAll));
  EXPECT_RULE("1x4x6x4", pool, {1, 4, 12, 9},
              With().window({3, 3}).strides({2, 2}).rounding(Rounding::Ceil));
}

TEST(PublicMistakes, OversizedWindow) {
  EXPECT_RULE("[window-fits]", pool, {any, 5, 5, 3},
              With().window({20, 20}).strides({20, 20}).data("NHWC"));
  EXPECT_RULE("[window-fits]", conv, {any, 3, 4, 4}, {4, 3, 6, 6}, noBias,
              With());
}

TEST(PublicMistakes, SamePadding) {
  EXPECT_RULE("1x16x16x16", conv, {1, 16, 16, 16}, {16, 16, 3, 3}, noBias,
              With().same().dilations({2, 2}));
  EXPECT_RULE("1x16x28x28", conv, {1, 8, 56, 56}, {16, 8, 1, 1}, noBias,
              With().same().strides({2, 2}));
  EXPECT_RULE("1x1x10x10", convTranspose, {1, 1, 5, 5}, {1, 1, 3, 3}, noBias,
              With().same().strides({2, 2}));
}

TEST(PublicMistakes, Groups) {
  EXPECT_RULE("[groups-divide]", conv, {1, 6, 8, 8}, {4, 2, 3, 3}, noBias,
              With().groups(3));
  EXPECT_RULE("[groups-divide]", convTranspose, {any, 32, 14, 14},
              {32, 64, 3, 3}, noBias, With().groups(3));
  EXPECT_RULE("1x2x1x1", convTranspose, {1, 2, 1, 1}, {2, 1, 1, 1}, noBias,
              With().groups(2));
  EXPECT_RULE("1x512x14x14", conv, {1, 512, 14, 14}, {32, 1, 3, 3, 16}, noBias,
              With().padding({1, 1}).groups(512).kernel("OIHW16o"));
}

TEST(PublicMistakes, UnknownExtents) {
  EXPECT_RULE("1x64x?x112", conv, {1, 3, any, 224}, {64, 3, 7, 7}, noBias,
              With().strides({2, 2}).padding({3, 3}));
  EXPECT_RULE("?x64x256x64", convTranspose, {any, 64, 128, 32}, {64, 64, 2, 2},
              noBias, With().strides({2, 2}).outputPadding({0, 0}));
  EXPECT_RULE("4x?x?", elementwise, {{any, 1, any}, {4, any, 1}});
  Checks checks;
  EXPECT_FALSE(squeezeAll(checks, {5, Dim::unknown()}).hasRank());
}

TEST(PublicMistakes, Transposed) {
  EXPECT_RULE("1x3x97x50", convTranspose, {1, 1, 50, 50}, {1, 3, 3, 5}, noBias,
              With().strides({2, 1}).padding({4, 2}).dilations({3, 1}));
  EXPECT_RULE(
      "1x3x14x13", convTranspose, {1, 2, 6, 6}, {2, 3, 3, 3}, noBias,
      With().strides({2, 2}).padding({1, 1}).dilations({2, 2}).outputSize(
          {14, 13}));
  EXPECT_RULE("2x3x6x5", convTranspose, {2, 1, 1, 3}, {5, 3, 6, 3}, {5},
              With().data("NHWC").kernel("OHWI"));
  EXPECT_RULE("1x1x8x5", deconvUpsample, {1, 1, 4, 7},
              With().window({3, 3}).padding({0, 3}));
}

TEST(PublicMistakes, OddSizeAfterAStride) {
  With clauses = With().strides({2, 2}).same().data("NHWC");
  Extents half = valueOf(calculate(conv, {any, 23, 23, 1}, {3, 3, 1, 16},
                                   noBias, clauses.kernel("HWIO")));
  EXPECT_RULE("?x23x23x1", convTranspose, half, {3, 3, 1, 16}, noBias,
              clauses.kernel("HWOI").outputSize({23, 23}));
}

TEST(PublicMistakes, Winograd) {
  With clauses = With().tile({4, 4}).window({3, 3});
  Extents products = valueOf(calculate(
      matmul, valueOf(calculate(winogradInput, {1, 80, 73, 73}, clauses)),
      valueOf(calculate(winogradFilter, {192, 80, 3, 3}, clauses))));
  EXPECT_RULE("1x192x71x71", winogradOutput, products,
              clauses.outputSize({71, 71}));
  EXPECT_RULE("1x36x324x8", winogradInput, {1, 8, 35, 35},
              With().tile({2, 2}).window({5, 5}).padding({2, 2}));
}

TEST(PublicMistakes, DroppedRemainders) {
  EXPECT_RULE("[divisible]", col2im, {1, 7, 5},
              With().window({1, 5}).outputSize({5, 5}));
  EXPECT_RULE("[divisible]", spaceToDepth, {1, 1, 7, 8}, With().block({2, 2}));
}

TEST(PublicMistakes, TensorOps) {
  EXPECT_RULE("0", slice, {4}, between({-1}, {most}, {-1}));
  EXPECT_RULE("1x1x16777217", resize, {1, 1, 16777217}, scaledBy({1.0}));
  EXPECT_RULE("1x1x28x28", reshape, {1, 784}, {-1, 1, 28, 28});
}

} // namespace mlir::shapecalc::test
