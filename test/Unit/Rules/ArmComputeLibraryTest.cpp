//===- ArmComputeLibraryTest.cpp - Its shape functions --------------------===//
//
// A test for each name in ShapeCalculator.h of release 19.11.1. Shapes are
// row-major, which is the reverse of the library's order.
//
//===----------------------------------------------------------------------===//

#include "Support.h"

namespace mlir::shapecalc::test {
TEST(ArmComputeLibrary, calculate_reduce_mean_shape) {
  EXPECT_RULE("8x1280", reduce, {8, 7, 7, 1280}, over({1, 2}));
  EXPECT_RULE("1x512x1x1", reduce, {1, 512, 14, 14}, over({-1, -2}, true));
  EXPECT_RULE("[axis-repeated]", reduce, {2, 3}, over({1, 1}));
}

TEST(ArmComputeLibrary, compute_vector_to_tensor_output_shape) {
  EXPECT_RULE("512x7x7", reshape, {25088}, {-1, 7, 7});
  EXPECT_RULE("[inferred-extent]", reshape, {50}, {-1, 7, 7});
}

TEST(ArmComputeLibrary, compute_permutation_output_shape) {
  EXPECT_RULE("2x224x200x3", transpose, {2, 3, 224, 200}, {0, 2, 3, 1});
  EXPECT_RULE("[list-length]", transpose, {2, 3, 4}, {1, 0});
}

TEST(ArmComputeLibrary, compute_reorg_output_shape) {
  EXPECT_RULE("1x13x13x256", spaceToDepth, {1, 26, 26, 64},
              With().block({2, 2}).data("NHWC"));
}

TEST(ArmComputeLibrary, compute_weights_reshaped_shape) {
  EXPECT_RULE("147x64", filterToMatrix, {64, 3, 7, 7}, noBias, With());
  EXPECT_RULE("2x28x4", filterToMatrix, {8, 3, 3, 3}, {8}, With().groups(2));
}

TEST(ArmComputeLibrary, compute_lhs_reshaped_shape) {
  EXPECT_RULE("392x4608", gemmPackLhs, {3136, 576}, {{4, 4}, 2});
}

TEST(ArmComputeLibrary, compute_rhs_reshaped_shape) {
  EXPECT_RULE("10x96", gemmPackRhs, {23, 37}, {{4, 4}});
}

TEST(ArmComputeLibrary, compute_interleaved_shape) {
  EXPECT_RULE("784x2304", gemmPackLhs, {3136, 576}, {{4, 1}});
}

TEST(ArmComputeLibrary, compute_reshaped_depthwise_weights_shape) {
  EXPECT_RULE("8x36", gemmPackRhs,
              valueOf(calculate(flatten, {3, 3, 32}, 0, 1)), {{1, 4}});
}

TEST(ArmComputeLibrary, compute_transpose1xW_shape) {
  EXPECT_RULE("4x9216", gemmPackRhs, {576, 64}, {{1, 16}});
}

TEST(ArmComputeLibrary, compute_transpose1xW_with_element_size_shape) {
  EXPECT_RULE("8x4608", gemmPackRhs, {576, 64}, {{1, 16 / 4}, 2});
}

TEST(ArmComputeLibrary, compute_reductionA_shape) {
  EXPECT_RULE("37", reduce, {23, 37}, over({-2}));
}

TEST(ArmComputeLibrary, compute_reductionB_shape) {
  EXPECT_RULE("3136", reduce, {3136, 576}, over({-1}));
}

TEST(ArmComputeLibrary, compute_col2im_shape) {
  EXPECT_RULE(
      "1x64x56x56", col2im, {1, 3136, 64},
      With().window({1, 1}).outputSize({56, 56}).columns(ColumnLayout::NLK));
  EXPECT_RULE("1x10x3x4", col2im, {1, 2, 12, 5},
              With().window({1, 1}).outputSize({3, 4}).groups(2).columns(
                  ColumnLayout::NGLK));
}

TEST(ArmComputeLibrary, compute_transposed_shape) {
  EXPECT_RULE("5x3", transpose, {3, 5}, {1, 0});
}

TEST(ArmComputeLibrary, compute_depthwise_convolution_shape) {
  EXPECT_RULE("1x64x112x112", conv, {1, 32, 112, 112},
              valueOf(calculate(unsqueeze, {64, 3, 3}, {1})), noBias,
              With().padding({1, 1}).groups(32));
}

TEST(ArmComputeLibrary, compute_deconvolution_upsampled_shape) {
  EXPECT_RULE("1x512x11x11", deconvUpsample, {1, 512, 4, 4},
              With().window({4, 4}).strides({2, 2}).padding({1, 1}));
}

TEST(ArmComputeLibrary, compute_deconvolution_output_shape) {
  EXPECT_RULE("1x256x8x8", convTranspose, {1, 512, 4, 4}, {256, 512, 4, 4},
              noBias, With().strides({2, 2}).padding({1, 1}).kernel("OIHW"));
}

TEST(ArmComputeLibrary, compute_im2col_conv_shape) {
  EXPECT_RULE("1x12544x148", im2col, {1, 3, 224, 224},
              With()
                  .window({7, 7})
                  .strides({2, 2})
                  .padding({3, 3})
                  .columns(ColumnLayout::NLK)
                  .appendOnes());
  EXPECT_RULE("[column-layout]", im2col, {1, 4, 5, 5},
              With().window({1, 1}).groups(2).columns(ColumnLayout::NLK));
}

TEST(ArmComputeLibrary, compute_flatten_shape) {
  EXPECT_RULE("1x9216", flatten, {1, 256, 6, 6}, -3, -1);
}

TEST(ArmComputeLibrary, compute_softmax_shape) {
  EXPECT_RULE("6x20", flatten, valueOf(calculate(flatten, {2, 3, 4, 5}, 0, 1)),
              1, -1);
}

TEST(ArmComputeLibrary, compute_winograd_filter_transform_shape) {
  EXPECT_RULE("16x32x64", winogradFilter, {64, 32, 3, 3}, With().tile({2, 2}));
  EXPECT_RULE("6x32x64", winogradFilter, {64, 32, 1, 3}, With().tile({1, 4}));
}

TEST(ArmComputeLibrary, compute_winograd_input_transform_shape) {
  EXPECT_RULE("2x16x784x64", winogradInput, {2, 56, 56, 64},
              With().tile({2, 2}).window({3, 3}).padding({1, 1}).data("NHWC"));
}

TEST(ArmComputeLibrary, compute_winograd_output_transform_shape) {
  With clauses = With().tile({4, 4}).window({3, 3}).outputSize({56, 56});
  EXPECT_RULE("1x64x56x56", winogradOutput, {1, 36, 196, 64}, clauses);
  EXPECT_RULE("[extent-expected]", winogradOutput, {1, 36, 195, 64}, clauses);
}

TEST(ArmComputeLibrary, compute_deep_convolution_shape) {
  EXPECT_RULE("1x64x112x112", conv, {1, 3, 224, 224}, {64, 3, 7, 7}, noBias,
              With().strides({2, 2}).padding({3, 3}));
  // Past 2^24, which a float can't count to.
  EXPECT_RULE("1x2x16777217", conv, {1, 1, 16777219}, {2, 1, 3}, noBias,
              With());
}

TEST(ArmComputeLibrary, compute_min_max_shape) {
  Extents extreme =
      valueOf(calculate(reduce, {5, 64, 7, 7}, over({-3, -2, -1})));
  EXPECT_RULE("5x2", stack, {extreme, extreme}, -1);
}

TEST(ArmComputeLibrary, compute_pool_shape) {
  EXPECT_RULE("1x64x56x56", pool, {1, 64, 112, 112},
              With().window({3, 3}).strides({2, 2}).padding({1, 1}));
}

TEST(ArmComputeLibrary, compute_roi_align_shape) {
  EXPECT_RULE("1000x256x7x7", roiAlign, {1, 256, 200, 304}, {1000, 5},
              With().outputSize({7, 7}));
  EXPECT_RULE("[extent-expected]", roiAlign, {1, 256, 200, 304}, {1000, 4},
              With().outputSize({7, 7}));
}

TEST(ArmComputeLibrary, compute_rnn_shape) {
  EXPECT_RULE("4x128", matmul, {4, 128}, {128, 128});
  EXPECT_RULE("4x128", broadcast, {128}, {4, 128});
}

TEST(ArmComputeLibrary, compute_mm_shape) {
  EXPECT_RULE("2x5x3x6", matmul, {2, 1, 3, 4}, {5, 4, 6});
  EXPECT_RULE("[contraction]", matmul, {3, 4}, {5, 6});
}

TEST(ArmComputeLibrary, compute_output_stage_shape) {
  EXPECT_RULE("5x7x16", reshape, {35, 16}, {5, -1, 16});
}

TEST(ArmComputeLibrary, compute_strided_slice_shape) {
  EXPECT_RULE("3", slice, {10}, between({1}, {8}, {3}));
  EXPECT_RULE("4", slice, {10}, between({-1}, {-most}, {-3}));
  EXPECT_RULE("[step-non-zero]", slice, {10}, between({1}, {8}, {0}));
}

TEST(ArmComputeLibrary, compute_slice_shape) {
  EXPECT_RULE("5", slice, {10}, between({2}, {7}));
  EXPECT_RULE("0", slice, {10}, between({12}, {20}));
}

TEST(ArmComputeLibrary, compute_batch_to_space_shape) {
  EXPECT_RULE("1x66x66x256", batchToSpace, {4, 33, 33, 256},
              With().block({2, 2}).data("NHWC"));
  EXPECT_RULE("[divisible]", batchToSpace, {6, 1, 3, 3}, With().block({2, 2}));
}

TEST(ArmComputeLibrary, compute_depth_to_space_shape) {
  EXPECT_RULE("1x3x10x14", depthToSpace, {1, 12, 5, 7}, With().block({2, 2}));
}

TEST(ArmComputeLibrary, compute_split_shape) {
  EXPECT_RULE("1x58x28 1x58x28", splitEvenly, {1, 116, 28}, 1, 2);
  EXPECT_RULE("[divisible]", splitEvenly, {1, 116, 28}, 1, 3);
}

TEST(ArmComputeLibrary, compute_space_to_batch_shape) {
  EXPECT_RULE("12x3x3x3", spaceToBatch, {2, 3, 5, 7},
              With().block({2, 3}).padding({{0, 1}, 1}));
}

TEST(ArmComputeLibrary, compute_space_to_depth_shape) {
  EXPECT_RULE("2x12x3x4", spaceToDepth, {2, 3, 6, 8}, With().block({2, 2}));
}

TEST(ArmComputeLibrary, compute_prior_box_shape) {
  EXPECT_RULE("2x8664", priorBox, {1, 1024, 19, 19}, {1, 1, 5, {}});
}

TEST(ArmComputeLibrary, compute_padded_shape) {
  EXPECT_RULE("1x3x230x230", pad, {1, 3, 224, 224}, {0, 0, 3, 3},
              PadMode::Constant);
  EXPECT_RULE("[pad-source]", pad, {3, 4}, {0, {4, 0}}, PadMode::Reflect);
}

TEST(ArmComputeLibrary, compute_tiled_shape) {
  EXPECT_RULE("15x4", tile, {5, 2}, {3, 2});
}

TEST(ArmComputeLibrary, compute_reduced_shape) {
  EXPECT_RULE("32x1", reduce, {32, 1000}, over({-1}, true));
}

TEST(ArmComputeLibrary, compute_upsample_shape) {
  EXPECT_RULE("1x256x26x39", resize, {1, 256, 13, 13}, scaledBy({2, 3}));
}

TEST(ArmComputeLibrary, extract_shape) {
  EXPECT_EQ(Shape({2, Dim::unknown(), 0}).getExtents(), Extents({2, any, 0}));
}

TEST(ArmComputeLibrary, calculate_unstack_shape) {
  EXPECT_RULE("32x24 32x24 32x24", unstack, {3, 32, 24}, 0, std::nullopt);
}

TEST(ArmComputeLibrary, calculate_concatenate_shape) {
  EXPECT_RULE("1x224x28", concat, {{1, 64, 28}, {1, 128, 28}, {1, 32, 28}}, 1);
  EXPECT_RULE("[rank]", concat, {{1, 64, 28}, {64, 28}}, 1);
}

TEST(ArmComputeLibrary, compute_stack_shape) {
  EXPECT_RULE("3x2x32", stack, {{3, 32}, {3, 32}}, 1);
}

TEST(ArmComputeLibrary, compute_gather_shape) {
  EXPECT_RULE("2x5x6x4", gather, {2, 3, 4}, {5, 6}, 1);
}

} // namespace mlir::shapecalc::test
