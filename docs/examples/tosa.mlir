func.func @stem(%x: tensor<1x?x?x3xf32> {shapecalc.shape = #shapecalc.shape<1, H, W, 3>},
                %w: tensor<16x3x3x3xf32>, %b: tensor<16xf32>) -> tensor<*xf32> {
  %zero = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %conv = tosa.conv2d %x, %w, %b, %zero, %zero
      {pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 2, 2>, dilation = array<i64: 1, 1>, acc_type = f32}
      : (tensor<1x?x?x3xf32>, tensor<16x3x3x3xf32>, tensor<16xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  %pool = tosa.max_pool2d %conv
      {kernel = array<i64: 3, 3>, stride = array<i64: 2, 2>, pad = array<i64: 1, 1, 1, 1>}
      : (tensor<*xf32>) -> tensor<*xf32>
  return %pool : tensor<*xf32>
}
