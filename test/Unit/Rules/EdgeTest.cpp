//===- EdgeTest.cpp - Hostile options and extents -------------------------===//

#include "Support.h"

namespace mlir::shapecalc::test {
static const Extents image = {1, 4, 8, 8}, filter = {6, 4, 3, 3};

TEST(Edge, EntriesOutOfRange) {
  EXPECT_RULE("[entry-positive]", conv, image, filter, noBias,
              With().strides({1, 0}));
  EXPECT_RULE("[entry-positive]", conv, image, filter, noBias,
              With().dilations({-1, 1}));
  EXPECT_RULE("[count-positive]", conv, image, filter, noBias,
              With().groups(0));
  EXPECT_RULE("[entry-non-negative]", conv, image, filter, noBias,
              With().padding({{1, -1}, 0}));
  EXPECT_RULE("[entry-positive]", deconvUpsample, image, With().window({3, 0}));
  EXPECT_RULE("[entry-positive]", pool, image, With().window({-2, 2}));
  EXPECT_RULE("[entry-positive]", winogradFilter, filter, With().tile({2, 0}));
  EXPECT_RULE("[entry-positive]", winogradInput, {1, 3, any, any},
              With().tile({-2, 2}).window({3, 3}));
  EXPECT_RULE("[entry-positive]", col2im, {1, 9, 4},
              With().window({3, 3}).outputSize({0, 4}).padding({2, 0}));
  EXPECT_RULE("[entry-positive]", gemmPackLhs, {4, 4}, {{0, 1}});
  EXPECT_RULE("[count-positive]", splitEvenly, {4}, 0, 0);
  EXPECT_RULE("[clause-missing]", priorBox, image, {-1, 0, 1, {}});
  EXPECT_RULE("[scale-positive]", resize, image,
              scaledBy({std::numeric_limits<double>::quiet_NaN()}));
  EXPECT_RULE("[axis-repeated]", reduce, {2, 3, 4}, over({1, -2}));
}

TEST(Edge, ListsOfTheWrongLength) {
  EXPECT_RULE("[list-length]", conv, image, filter, noBias,
              With().strides({2}));
  EXPECT_RULE("[list-length]", pool, image, With().window({2, 2, 2}));
  EXPECT_RULE("[list-length]", winogradFilter, filter, With().tile({2, 2, 2}));
  EXPECT_RULE("[list-length]", slice, image, between({0, 0}, {1}));
}

TEST(Edge, ClausesThatExcludeEachOther) {
  EXPECT_RULE("[clause-conflict]", convTranspose, {1, 4, 5}, {4, 3, 3}, noBias,
              With().strides({2}).outputPadding({1}).outputSize({12}));
  EXPECT_RULE("[clause-conflict]", pool, image,
              With().window({2, 2}).padding({1, 1}).same());
  EXPECT_RULE("[clause-conflict]", spaceToBatch, image,
              With().block({2, 2}).same());
}

TEST(Edge, WindowTooLongByLessThanAStride) {
  EXPECT_RULE("[window-fits]", conv, {1, 1, 9, 5}, {1, 1, 3, 7}, noBias,
              With().strides({3, 3}));
  EXPECT_RULE("[window-fits]", im2col, {1, 2, 5},
              With().window({4}).strides({4}).dilations({2}));
  EXPECT_RULE("[window-fits]", pool, {1, 2, 3, any},
              With().window({4, 2}).strides({3, 1}));
  EXPECT_RULE("[window-fits]", winogradInput, {1, 3, 2, 8},
              With().tile({4, 4}).window({3, 3}));
}

TEST(Edge, OutputPadding) {
  EXPECT_RULE("1x3x17x13", convTranspose, {1, 4, 5, 5}, {4, 3, 3, 3}, noBias,
              With().strides({3, 1}).dilations({1, 3}).outputPadding({2, 2}));
  EXPECT_RULE("[output-padding]", convTranspose, {1, 4, 5}, {4, 3, 3}, noBias,
              With().strides({2}).outputPadding({-1}));
  EXPECT_RULE("[output-size]", convTranspose, {1, 4, 5}, {4, 3, 3}, noBias,
              With().strides({2}).outputSize({13}));
  EXPECT_RULE("[extent-positive]", convTranspose, {1, 4, 5}, {4, 3, 3}, noBias,
              With().padding({{3, 4}}));
}

TEST(Edge, Zeros) {
  EXPECT_RULE("0x6x6x6", conv, {0, 4, 8, 8}, filter, noBias, With());
  EXPECT_RULE("0x13x6", im2col, {0, 3, 4, 6},
              With().window({2, 2}).strides({2, 2}).appendOnes());
  EXPECT_RULE("[extent-positive]", conv, {1, 4, 0, 8}, filter, noBias,
              With().padding({2, 2}));
  EXPECT_RULE("[extent-positive]", conv, image, {0, 4, 3, 3}, noBias, With());
  EXPECT_RULE("[extent-positive]", pool, {1, 2, 4, 0},
              With().window({3, 3}).same());
}

TEST(Edge, ResultsThatFitAreGiven) {
  std::string largest = std::to_string(most);
  EXPECT_RULE("1x1x" + largest, convTranspose, {1, 1, twoTo(62)}, {1, 1, 1},
              noBias, With().strides({2}));
  EXPECT_RULE(largest, concat, {{twoTo(62)}, {twoTo(62) - 1}}, 0);
  EXPECT_RULE(largest, pad, {most}, {{most, -most}}, PadMode::Constant);
  EXPECT_RULE("1x1x4611686018427387904", pool, {1, 1, most},
              With().window({2}).strides({2}).rounding(Rounding::Ceil));
  EXPECT_RULE("1x4x2305843009213693951x1", winogradInput, {1, 1, most - 3},
              With().tile({4}).window({1}));
  EXPECT_RULE(largest + "x0x2", reshape, {35, 0}, {most, -1, 2});
  EXPECT_RULE("0", flatten, {most, most, most, 0}, 0, -1);
  EXPECT_RULE("1x3", slice, {5, 3}, between({most}, {-most - 1}, {-most - 1}));
}

TEST(Edge, NothingWraps) {
  EXPECT_RULE("[overflow]", conv, {1, 1, most}, {1, 1, 1}, noBias,
              With().padding({{0, 1}}));
  EXPECT_RULE("[window-fits]", conv, {1, 1, 8}, {1, 1, 5}, noBias,
              With().dilations({twoTo(62)}));
  EXPECT_RULE("[overflow]", convTranspose, {1, 1, twoTo(62) + 1}, {1, 1, 3},
              noBias, With().strides({4}));
  EXPECT_RULE("[overflow]", deconvUpsample, {1, 1, most - 1},
              With().window({2}));
  EXPECT_RULE("[overflow]", im2col, {1, 1, 1, 1},
              With().window({1, 1}).padding({twoTo(31), twoTo(31)}));
  EXPECT_RULE("[overflow]", im2col, {1, most, 1},
              With().window({1}).appendOnes());
  EXPECT_RULE("[overflow]", col2im, {1, 1, 4},
              With().window({1, 1}).outputSize({twoTo(62) + 1, 4}));
  EXPECT_RULE("[overflow]", reshape, {twoTo(62) + 1, 4}, {4});
  EXPECT_RULE("[overflow]", reshape, {4}, {twoTo(62) + 1, -1, 4});
  EXPECT_RULE("[overflow]", flatten, {twoTo(32), twoTo(31)}, 0, -1);
  EXPECT_RULE("[overflow]", flatten, {most, most, most, most}, 0, -1);
  EXPECT_RULE("[overflow]", split, {6}, 0, {most, most, 8});
  EXPECT_RULE("[overflow]", concat, {{most}, {1}}, 0);
  EXPECT_RULE("[overflow]", tile, {twoTo(62)}, {2});
  EXPECT_RULE("[overflow]", dilate, {3}, {twoTo(62)});
  EXPECT_RULE("[overflow]", gemmPackLhs, {1, 1}, {{most, most}, most});
  EXPECT_RULE("[overflow]", resize, {2}, scaledBy({1e300}));
}

TEST(Edge, HugeCountsAreRefused) {
  Extents ones(maxRank + 1, 1);
  EXPECT_RULE("[rank-limit]", flip, ones, {});
  EXPECT_RULE("[rank-limit]", reshape, {1}, ones);
  EXPECT_RULE("[rank-limit]", broadcast, {1}, ones);
  EXPECT_RULE("[rank-limit]", tile, Shape::unranked(), ones);
  EXPECT_RULE("[rank-limit]", pool, Shape::unranked(), With().window(ones));
  EXPECT_RULE("[rank-limit]", dropout, Shape::unranked(), {0.5, most});
  EXPECT_RULE("[result-limit]", splitEvenly, {0}, 0, most);
  EXPECT_RULE("[result-limit]", unstack, {most}, 0, std::nullopt);
  EXPECT_EQ(show(unsqueezeToRank({1}, most)), "[rank-limit]");
}

} // namespace mlir::shapecalc::test
