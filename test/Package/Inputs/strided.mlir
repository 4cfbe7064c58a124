// CHECK-LABEL: @strided(
// CHECK: shapecalc.im2col %arg0 window [3, 3] strides [2, 2]
// CHECK-NOT: shapecalc.conv
func.func @strided(%x: tensor<1x3x9x9xf32>, %w: tensor<4x3x3x3xf32>) -> tensor<1x4x4x4xf32> {
  %y = shapecalc.conv %x, %w strides [2, 2] groups 1
      : (tensor<1x3x9x9xf32>, tensor<4x3x3x3xf32>) -> tensor<1x4x4x4xf32>
  return %y : tensor<1x4x4x4xf32>
}

// CHECK-LABEL: @plain(
// CHECK-NEXT: shapecalc.conv
func.func @plain(%x: tensor<1x3x9x9xf32>, %w: tensor<4x3x3x3xf32>) -> tensor<1x4x7x7xf32> {
  %y = shapecalc.conv %x, %w : (tensor<1x3x9x9xf32>, tensor<4x3x3x3xf32>) -> tensor<1x4x7x7xf32>
  return %y : tensor<1x4x7x7xf32>
}
