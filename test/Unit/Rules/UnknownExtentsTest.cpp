//===- UnknownExtentsTest.cpp - All that follows, and no more -------------===//

#include "Support.h"

namespace mlir::shapecalc::test {
static const Shape unranked = Shape::unranked();

TEST(UnknownExtents, RankComesFromElsewhere) {
  EXPECT_RULE("?x8x?x?", conv, unranked, {8, 3, 3, 3}, noBias, With());
  EXPECT_RULE("2x8x4x5", conv, {2, 3, 7, 10}, unranked, {8},
              With().strides({2, 2}).same());
  EXPECT_RULE("?x12x?", convTranspose, unranked, {8, 3, 2}, noBias,
              With().groups(4));
  EXPECT_RULE("?x4x?x?", im2col, unranked, With().window({3, 3}).groups(4));
  EXPECT_RULE("?x36x?x?", winogradInput, unranked,
              With().tile({4, 2}).window({3, 5}));
  EXPECT_RULE("2x?", concat, {unranked, {2, 3}}, -1);
  EXPECT_RULE("?x?", flatten, unranked, 1, -1);
  EXPECT_RULE("?x?x?", flatten, unranked, -1, 2);
  EXPECT_RULE("scalar", reduce, unranked, {});
}

TEST(UnknownExtents, ZeroAbsorbs) {
  EXPECT_RULE("0x6", tile, {any, 3}, {0, 2});
  EXPECT_RULE("0x?", elementwise, {{any, 1}, {0, any}});
  EXPECT_RULE("0", flatten, {any, 0}, 0, 1);
  EXPECT_RULE("0", dilate, {0}, {any});
  EXPECT_RULE("0x2", gatherElements, {0, 4}, {any, 2}, 1);
}

TEST(UnknownExtents, OnlyOneValueFits) {
  EXPECT_RULE("1x2x1x?", conv, {1, 1, 5, 5}, {2, 1, any, any}, noBias,
              With().strides({5, 4}));
  EXPECT_RULE("3x2", reshape, {6}, {any, 2});
  EXPECT_RULE("?x?", reshape, {6}, {any, any});
  EXPECT_RULE("?x0", reshape, {0}, {any, 0});
  EXPECT_RULE("2 4", split, {6}, 0, {2, any});
  EXPECT_RULE("2x?x6x7", col2im, {2, any, any},
              With().window({3, 3}).outputSize({6, 7}));
}

TEST(UnknownExtents, CertainErrors) {
  EXPECT_RULE("[contraction]", matmul, {any, 2, 3}, {any, 4, any});
  EXPECT_RULE("[element-count]", reshape, {any, 4}, {5, 2});
  EXPECT_RULE("[element-count]", reshape, {5, 2}, {any, 4});
  EXPECT_RULE("[sizes-sum]", split, {6}, 0, {7, any});
  EXPECT_RULE("[lies-inside]", insertSlice, {any}, {4}, {5});
  EXPECT_RULE("[extent-expected]", col2im, {1, any, 13},
              With().window({2, 2}).outputSize({4, 5}));
  EXPECT_RULE("[groups-divide]", conv, unranked, unranked, {7},
              With().groups(2));
  EXPECT_RULE("[output-size]", convTranspose, {1, 1, any}, {1, 1, 5}, noBias,
              With().outputSize({4}));
  EXPECT_RULE("[output-size]", convTranspose, {1, 1, 5}, {1, 1, any}, noBias,
              With().strides({2}).outputSize({8}));
}

TEST(UnknownExtents, ChannelsFillWholeBlocks) {
  EXPECT_RULE("[divisible]", conv, {1, any, 8, 16}, {4, 20, 3}, noBias,
              With().data("NCW16c"));
  EXPECT_RULE("[divisible]", conv, {1, 6, 8}, {4, any, 3, 2}, noBias,
              With().groups(2).kernel("OIW2i"));
  EXPECT_RULE("[divisible]", convTranspose, {1, 4, 8}, {4, any, 3, 8}, {20},
              With().kernel("IOW8o"));
  EXPECT_RULE("[divisible]", filterToMatrix, {any, 4, 3, 8}, {20},
              With().kernel("OIW8o"));
  EXPECT_RULE("1x24x10", convTranspose, {1, 4, 8}, {4, any, 3, 8}, {24},
              With().kernel("IOW8o"));
}

TEST(UnknownExtents, CertainOverflow) {
  EXPECT_RULE("[overflow]", concat, {{any}, {most}, {1}}, 0);
  EXPECT_RULE("[overflow]", pad, {any}, {most}, PadMode::Constant);
  EXPECT_RULE("[overflow]", conv, {1, 1, any}, {1, 1, 5}, noBias,
              With().dilations({twoTo(62)}));
  EXPECT_RULE("[overflow]", convTranspose, {1, 1, twoTo(62) + 1}, {1, 1, any},
              noBias, With().strides({4}));
}

TEST(UnknownExtents, SliceIsEmptyJustWhenItIsAtEveryExtent) {
  for (int64_t start = -4; start <= 4; ++start) {
    for (int64_t end = -4; end <= 4; ++end) {
      for (int64_t step : {-2, -1, 1, 2}) {
        SliceOptions options = between({start}, {end}, {step});
        bool isEmpty = true;
        for (int64_t extent = 0; extent < 12; ++extent)
          isEmpty &= show(calculate(slice, {extent}, options)) == "0";
        EXPECT_RULE(isEmpty ? "0" : "?", slice, {any}, options)
            << start << ':' << end << ':' << step;
      }
    }
  }
}

} // namespace mlir::shapecalc::test
