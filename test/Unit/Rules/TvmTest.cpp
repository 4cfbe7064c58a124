//===- TvmTest.cpp - The attributes of Relax's conv3d_transpose -----------===//
//
// A test for each field of Conv3DTransposeAttrs at commit 5d4dc872.
//
//===----------------------------------------------------------------------===//

#include "Support.h"

namespace mlir::shapecalc::test {
static const Extents input = {2, 6, 5, 7, 9}, filter = {6, 4, 2, 3, 4};

TEST(Tvm, strides) {
  EXPECT_RULE("2x4x6x9x12", convTranspose, input, filter, noBias, With());
  EXPECT_RULE("2x4x10x21x12", convTranspose, input, filter, noBias,
              With().strides({2, 3, 1}));
  EXPECT_RULE("[entry-positive]", convTranspose, input, filter, noBias,
              With().strides({2, 0, 1}));
}

TEST(Tvm, padding) {
  // TVM writes this as (0, 1, 2, 1, 2, 3).
  EXPECT_RULE("2x4x5x6x7", convTranspose, input, filter, noBias,
              With().padding({{0, 1}, {1, 2}, {2, 3}}));
  EXPECT_RULE("[extent-positive]", convTranspose, input, filter, noBias,
              With().padding({3, 0, 0}));
}

TEST(Tvm, output_padding) {
  EXPECT_RULE("2x4x11x9x12", convTranspose, input, filter, noBias,
              With().strides({2, 1, 1}).outputPadding({1, 0, 0}));
  EXPECT_RULE("2x4x8x9x12", convTranspose, input, filter, noBias,
              With().dilations({2, 1, 1}).outputPadding({1, 0, 0}));
  EXPECT_RULE("[output-padding]", convTranspose, input, filter, noBias,
              With().outputPadding({1, 0, 0}));
}

TEST(Tvm, dilation) {
  EXPECT_RULE("2x4x7x13x15", convTranspose, input, filter, noBias,
              With().dilations({2, 3, 2}));
}

TEST(Tvm, groups) {
  EXPECT_RULE("2x12x6x9x12", convTranspose, input, filter, noBias,
              With().groups(3));
  EXPECT_RULE("[groups-divide]", convTranspose, input, filter, noBias,
              With().groups(4));
}

TEST(Tvm, data_layout) {
  EXPECT_RULE("2x6x9x12x4", convTranspose, {2, 5, 7, 9, 6}, filter, noBias,
              With().data("NDHWC"));
  EXPECT_RULE("2x2x6x9x12x3", convTranspose, {2, 2, 5, 7, 9, 3}, filter, noBias,
              With().data("NCDHW3c"));
}

TEST(Tvm, kernel_layout) {
  EXPECT_RULE("2x4x6x9x12", convTranspose, input, {2, 3, 4, 4, 6}, noBias,
              With().kernel("DHWOI"));
}

TEST(Tvm, out_layout) {
  EXPECT_RULE("2x1x6x9x12x16", convTranspose, input, filter, noBias,
              With().out("NCDHW16c"));
}

TEST(Tvm, out_dtype) {
  // The rules know no element types. What `out_dtype` is for, a bias of the
  // wider type, still has the result's channels.
  EXPECT_RULE("2x4x6x9x12", convTranspose, input, filter, {4}, With());
  EXPECT_RULE("[bias-size]", convTranspose, input, filter, {6}, With());
}

} // namespace mlir::shapecalc::test
