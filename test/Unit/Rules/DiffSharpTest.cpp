//===- DiffSharpTest.cpp - The functions of its Shape module --------------===//
//
// A test for each function of the module at commit 8b737610.
//
//===----------------------------------------------------------------------===//

#include "Support.h"

namespace mlir::shapecalc::test {
TEST(DiffSharp, scalar) {
  EXPECT_RULE("scalar", reshape, {1, 1}, {});
  EXPECT_RULE("scalar", reduce, {2, 3}, {});
}

TEST(DiffSharp, broadcast2) {
  EXPECT_RULE("3x4", elementwise, {{3, 1}, {1, 4}});
  EXPECT_RULE("0", elementwise, {{0}, {1}});
  EXPECT_RULE("[broadcast]", elementwise, {{3}, {4}});
}

TEST(DiffSharp, broadcastShapes) {
  EXPECT_RULE("2x3x4", elementwise, {{4}, {3, 1}, {2, 1, 1}});
}

TEST(DiffSharp, canExpand) {
  EXPECT_TRUE(canBroadcastTo({3, 1}, {2, 3, 4}));
  EXPECT_FALSE(canBroadcastTo({3, 4}, {3, 1}));
}

TEST(DiffSharp, checkCanExpand) {
  EXPECT_RULE("2x3x4", broadcast, {3, 1}, {2, 3, 4});
  EXPECT_RULE("[max-rank]", broadcast, {1, 3}, {3});
}

TEST(DiffSharp, contains) {
  EXPECT_TRUE(containsShape({3, 4}, {3, 2}));
  EXPECT_FALSE(containsShape({3, 4}, {2, 5}));
  EXPECT_FALSE(containsShape({3, 4}, {2}));
}

TEST(DiffSharp, checkCanAddSlice) {
  EXPECT_RULE("4x5", insertSlice, {2, 2}, {4, 5}, {2, 3});
  EXPECT_RULE("[lies-inside]", insertSlice, {2, 2}, {4, 5}, {2, 4});
}

TEST(DiffSharp, checkCanGetSlice) {
  // The inclusive bounds 1..1 and 2..4, with the first axis flagged.
  EXPECT_RULE("3", squeeze,
              valueOf(calculate(slice, {4, 6}, between({1, 2}, {2, 5}))), {0});
}

TEST(DiffSharp, locationToBounds) {
  EXPECT_RULE("2x3", slice, {5, 6}, getSliceAt({1, 2}, {2, 3}));
  EXPECT_RULE("1x3", slice, {5, 6}, getSliceAt({4, 2}, {most, 3}));
}

TEST(DiffSharp, checkCanCat) {
  EXPECT_RULE("2x7", concat, {{2, 3}, {2, 4}}, 1);
  EXPECT_RULE("[extents-match]", concat, {{2, 3}, {2, 4}}, 0);
}

TEST(DiffSharp, checkCanStack) {
  EXPECT_RULE("2x3x4x2", stack, {{2, 3, 4}, {2, 3, 4}}, 3);
}

TEST(DiffSharp, checkCanSplit) {
  EXPECT_RULE("2x1 2x4", split, {2, 5}, 1, {1, 4});
  EXPECT_RULE("[sizes-sum]", split, {2, 5}, 1, {1, 3});
}

TEST(DiffSharp, checkCanUnstack) {
  EXPECT_RULE("5 5", unstack, {2, 5}, 0, 2);
  EXPECT_RULE("[axis-range]", unstack, {}, 0, 1);
}

TEST(DiffSharp, checkCanConv1d) {
  EXPECT_RULE("1x4x4", conv, {1, 2, 9}, {4, 2, 3}, noBias,
              With().strides({2}).padding({1}).dilations({2}));
}

TEST(DiffSharp, checkCanConv2d) {
  EXPECT_RULE("2x5x6x4", conv, {2, 3, 8, 9}, {5, 3, 3, 3}, noBias,
              With().strides({1, 2}));
  EXPECT_RULE("[channels-match]", conv, {2, 3, 8, 9}, {5, 4, 3, 3}, noBias,
              With());
}

TEST(DiffSharp, checkCanConv3d) {
  EXPECT_RULE("1x3x5x4x4", conv, {1, 2, 4, 6, 7}, {3, 2, 2, 3, 4}, noBias,
              With().padding({1, 0, 0}));
}

TEST(DiffSharp, checkCanMaxpool1d) {
  EXPECT_RULE("2x3x8", pool, {2, 3, 10}, With().window({3}));
}

TEST(DiffSharp, checkCanMaxpool2d) {
  EXPECT_RULE("2x3x4x3", pool, {2, 3, 8, 7},
              With().window({2, 2}).strides({2, 2}));
}

TEST(DiffSharp, checkCanMaxpool3d) {
  EXPECT_RULE("1x1x4x2x2", pool, {1, 1, 4, 4, 4},
              With().window({2, 2, 2}).strides({2, 2, 2}).padding({2, 0, 0}));
}

TEST(DiffSharp, checkCanMaxunpool1d) {
  EXPECT_RULE("2x3x10", unpool, {2, 3, 5}, {2, 3, 5}, With().outputSize({10}));
}

TEST(DiffSharp, checkCanMaxunpool2d) {
  EXPECT_RULE("2x3x8x9", unpool, {2, 3, 4, 4}, {2, 3, 4, 4},
              With().outputSize({8, 9}));
  EXPECT_RULE("[extents-match]", unpool, {2, 3, 4, 4}, {2, 3, 4, 5},
              With().outputSize({8, 9}));
}

TEST(DiffSharp, checkCanMaxunpool3d) {
  EXPECT_RULE("1x2x4x4x5", unpool, {1, 2, 2, 2, 2}, {1, 2, 2, 2, 2},
              With().outputSize({4, 4, 5}));
}

TEST(DiffSharp, checkCanDilate) {
  EXPECT_RULE("[list-length]", dilate, {3, 4}, {2});
  EXPECT_RULE("[entry-positive]", dilate, {3, 4}, {2, 0});
}

TEST(DiffSharp, dilated) {
  EXPECT_RULE("5x10x0", dilate, {3, 4, 0}, {2, 3, 5});
}

TEST(DiffSharp, dilated2) {
  EXPECT_RULE("6x12", pad, valueOf(calculate(dilate, {3, 4}, {2, 3})),
              {{0, 1}, {0, 2}}, PadMode::Constant);
  EXPECT_RULE("6x12", tile, {3, 4}, {2, 3});
}

TEST(DiffSharp, undilatedShape) {
  EXPECT_EQ(show(undilate({5, 11, 0, any}, {2, 3, 4, 2})), "3x4x0x?");
  EXPECT_EQ(show(undilate({5}, {0})), "[entry-positive]");
}

TEST(DiffSharp, checkCanMatmul) {
  EXPECT_RULE("2x5", matmul, {2, 3}, {3, 5});
  EXPECT_RULE("7x2", matmul, {7, 2, 3}, {3});
}

TEST(DiffSharp, checkCanDot) {
  EXPECT_RULE("scalar", matmul, {3}, {3});
  EXPECT_RULE("[contraction]", matmul, {3}, {4});
}

TEST(DiffSharp, checkCanDropout) {
  EXPECT_RULE("2x3", dropout, {2, 3}, {1, std::nullopt});
  EXPECT_RULE("[rate-range]", dropout, {2, 3}, {1.5, std::nullopt});
}

TEST(DiffSharp, checkCanDropout2d) {
  EXPECT_RULE("2x3x4x5", dropout, {2, 3, 4, 5}, {0.5, 2});
  EXPECT_RULE("[rank]", dropout, {2, 3, 4}, {0.5, 2});
}

TEST(DiffSharp, checkCanDropout3d) {
  EXPECT_RULE("2x3x4x5x6", dropout, {2, 3, 4, 5, 6}, {0.5, 3});
  EXPECT_RULE("[rank]", dropout, {2, 3, 4, 5}, {0.5, 3});
}

TEST(DiffSharp, checkCanFlatten) {
  EXPECT_RULE("2x3x4", flatten, {2, 3, 4}, 1, 1);
  EXPECT_RULE("[axis-order]", flatten, {2, 3, 4}, 2, 1);
}

TEST(DiffSharp, flatten) { EXPECT_RULE("0x12", flatten, {0, 3, 4}, 1, 2); }

TEST(DiffSharp, checkCanView) {
  EXPECT_RULE("3x2", reshape, {2, 3}, {3, 2});
  EXPECT_RULE("[element-count]", reshape, {2, 3}, {4, 2});
}

TEST(DiffSharp, complete) {
  EXPECT_RULE("6x2", reshape, {3, 4}, {-1, 2});
  EXPECT_RULE("[inferred-extent]", reshape, {0, 4}, {-1, 0});
  EXPECT_RULE("[entry-non-negative]", reshape, {3, 4}, {-1, -1});
}

TEST(DiffSharp, completeDim) {
  EXPECT_EQ(show(normalizeAxis(-1, 3)), "2");
  EXPECT_EQ(show(normalizeAxis(3, 3)), "[axis-range]");
  EXPECT_EQ(show(normalizeAxis(-4, 3)), "[axis-range]");
}

TEST(DiffSharp, squeeze) {
  EXPECT_RULE("3x1", squeeze, {1, 3, 1}, {0});
  EXPECT_RULE("3", squeezeAll, {1, 3, 1});
  EXPECT_RULE("[extent-expected]", squeeze, {1, 3, 1}, {1});
}

TEST(DiffSharp, checkCanUnsqueeze) {
  EXPECT_RULE("2x3x1", unsqueeze, {2, 3}, {2});
  EXPECT_RULE("[axis-range]", unsqueeze, {2, 3}, {3});
}

TEST(DiffSharp, unsqueezeAs) {
  EXPECT_EQ(show(unsqueezeToRank({2, 3}, 4)), "1x1x2x3");
  EXPECT_EQ(show(unsqueezeToRank({2, 3}, 2)), "2x3");
  EXPECT_EQ(show(unsqueezeToRank({2, 3}, 1)), "[max-rank]");
}

TEST(DiffSharp, checkCanTranspose) {
  EXPECT_RULE("4x3x2", transpose, {2, 3, 4}, {2, 1, 0});
}

TEST(DiffSharp, checkCanTranspose2d) {
  EXPECT_RULE("[list-length]", transpose, {2}, {1, 0});
}

TEST(DiffSharp, computeTranspose2d) {
  EXPECT_RULE("3x2", transpose, {2, 3}, {1, 0});
  EXPECT_RULE("[list-length]", transpose, {2, 3, 4}, {1, 0});
}

TEST(DiffSharp, checkCanFlip) {
  EXPECT_RULE("2x3", flip, {2, 3}, {0, -1});
  EXPECT_RULE("[axis-repeated]", flip, {2, 3}, {1, -1});
}

TEST(DiffSharp, checkCanGather) {
  EXPECT_RULE("2x9", gatherElements, {3, 4}, {2, 9}, 1);
  EXPECT_RULE("[lies-inside]", gatherElements, {3, 4}, {5, 2}, 1);
}

TEST(DiffSharp, checkCanPad) {
  EXPECT_RULE("5x2", pad, {3, 4}, {1, -1}, PadMode::Constant);
  EXPECT_RULE("[extent-non-negative]", pad, {3}, {-2}, PadMode::Constant);
}

TEST(DiffSharp, checkCanRepeat) {
  EXPECT_RULE("2x5", broadcast, {2, 1}, {2, 5});
  EXPECT_RULE("[broadcast-to]", broadcast, {2, 3}, {2, 5});
}

} // namespace mlir::shapecalc::test
