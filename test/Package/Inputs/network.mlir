// CHECK: func.func @stem({{.*}}) -> tensor<?x64x56x56xf32>
func.func @stem(%x: tensor<?x3x224x224xf32>, %w: tensor<64x3x7x7xf32>) -> tensor<*xf32> {
  %0 = shapecalc.conv %x, %w strides [2, 2] padding [3, 3]
      : (tensor<?x3x224x224xf32>, tensor<64x3x7x7xf32>) -> tensor<*xf32>
  %1 = shapecalc.pool max %0 window [3, 3] strides [2, 2] padding [1, 1]
      : (tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}
