//===- MaxTest.cpp - MAX's shape of a transposed convolution --------------===//

#include "Support.h"

namespace mlir::shapecalc::test {
static With channelsLast() { return With().data("NHWC").kernel("HWOI"); }

TEST(Max, conv_transpose_shape) {
  EXPECT_RULE("2x9x10x4", convTranspose, {2, 7, 9, 6}, {3, 2, 4, 6}, noBias,
              channelsLast());
  // MAX writes these pads as [1, 2, 0, 3].
  EXPECT_RULE("2x15x23x4", convTranspose, {2, 7, 9, 6}, {3, 2, 4, 6}, noBias,
              channelsLast()
                  .strides({2, 3})
                  .dilations({2, 1})
                  .padding({{1, 2}, {0, 3}})
                  .outputPadding({1, 0}));
  EXPECT_RULE("1x4x6x8x5", convTranspose, {1, 3, 4, 5, 2}, {2, 3, 4, 5, 2},
              noBias, With().data("NDHWC").kernel("DHWOI"));
}

TEST(Max, conv_transpose_shape_refuses) {
  EXPECT_RULE("[rank]", convTranspose, {2, 7, 9, 6}, {3, 4, 6}, noBias,
              channelsLast());
  EXPECT_RULE("[channels-match]", convTranspose, {2, 7, 9, 6}, {3, 2, 6, 4},
              noBias, channelsLast());
  EXPECT_RULE("[list-length]", convTranspose, {2, 7, 9, 6}, {3, 2, 4, 6},
              noBias, channelsLast().outputPadding({0}));
  EXPECT_RULE("[entry-non-negative]", convTranspose, {2, 7, 9, 6}, {3, 2, 4, 6},
              noBias, channelsLast().padding({-1, 0}));
}

} // namespace mlir::shapecalc::test
