// What `rewrite` makes of each function.

// CHECK-LABEL: @windows(
// CHECK-NEXT: shapecalc.conv %arg0, %arg1 dilations [1, 2] :
// CHECK-NEXT: shapecalc.pool max %0 window [1, 1] strides [2, 2] :
func.func @windows(%x: tensor<1x3x8x8xf32>, %w: tensor<4x3x1x3xf32>) -> tensor<1x4x4x2xf32> {
  %0 = shapecalc.conv %x, %w dilations [2, 2]
      : (tensor<1x3x8x8xf32>, tensor<4x3x1x3xf32>) -> tensor<1x4x8x4xf32>
  %1 = shapecalc.pool max %0 window [1, 1] strides [2, 2] dilations [3, 3]
      : (tensor<1x4x8x4xf32>) -> tensor<1x4x4x2xf32>
  return %1 : tensor<1x4x4x2xf32>
}

// CHECK-LABEL: @transposes(
// CHECK-NEXT: shapecalc.matmul %arg1, %arg0 : {{.*}} -> tensor<4x?xf32>
// CHECK-NEXT: shapecalc.transpose %0 permutation [1, 0] : {{.*}} -> tensor<?x4xf32>
// CHECK-NEXT: return
func.func @transposes(%a: tensor<3x?xf32>, %b: tensor<4x3xf32>) -> tensor<?x4xf32> {
  %0 = shapecalc.transpose %a permutation [1, 0] : (tensor<3x?xf32>) -> tensor<?x3xf32>
  %1 = shapecalc.transpose %b permutation [1, 0] : (tensor<4x3xf32>) -> tensor<3x4xf32>
  %2 = shapecalc.matmul %0, %1 : (tensor<?x3xf32>, tensor<3x4xf32>) -> tensor<?x4xf32>
  return %2 : tensor<?x4xf32>
}

// CHECK-LABEL: @reductions(
// CHECK-NEXT: shapecalc.reduce mean %arg0 axes [2, 3] : {{.*}} -> tensor<?x8xf32>
// CHECK-NEXT: return
func.func @reductions(%x: tensor<?x8x7x7xf32>) -> tensor<?x8xf32> {
  %0 = shapecalc.reduce mean %x axes [2, 3] keep_dims
      : (tensor<?x8x7x7xf32>) -> tensor<?x8x1x1xf32>
  %1 = shapecalc.squeeze %0 axes [2, 3] : (tensor<?x8x1x1xf32>) -> tensor<?x8xf32>
  return %1 : tensor<?x8xf32>
}
