// What only the op's types required is required by the types of its parts.
//
// RUN: shapecalc-opt %s --shapecalc-decompose=using=im2col --shapecalc-decompose=using=upsample \
// RUN:   --canonicalize | FileCheck %s

// CHECK-LABEL: @declared_extent(
// CHECK: %[[Y:.*]] = shapecalc.reshape {{.*}} -> tensor<1x8x6xf32>
// CHECK-NEXT: return %[[Y]]
func.func @declared_extent(%x: tensor<1x3x?xf32>, %w: tensor<8x3x3xf32>) -> tensor<1x8x6xf32> {
  %y = shapecalc.conv %x, %w : (tensor<1x3x?xf32>, tensor<8x3x3xf32>) -> tensor<1x8x6xf32>
  return %y : tensor<1x8x6xf32>
}

// CHECK-LABEL: @block_extent(
// CHECK: shapecalc.transpose %arg0 {{.*}} -> tensor<?x2x3x2xf32>
func.func @block_extent(%x: tensor<?x2x3x?xf32>, %w: tensor<2x2x3xf32>) -> tensor<*xf32> {
  %y = shapecalc.conv_transpose %x, %w data_layout "NCW2w"
      : (tensor<?x2x3x?xf32>, tensor<2x2x3xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}
