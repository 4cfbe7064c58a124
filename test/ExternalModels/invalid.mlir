// RUN: shapecalc-opt %s --split-input-file --verify-diagnostics --shapecalc-infer-shapes

func.func @steep_downscale(%x: tensor<1x37x1x1xf32>) -> tensor<1x?x?x1xf32> {
  %scale = tosa.const_shape {values = dense<[1, 18, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %zero = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{the scale's denominator must be from 1 to 15, but is 18 [in-range]}}
  %y = tosa.resize %x, %scale, %zero, %zero {mode = BILINEAR} : (tensor<1x37x1x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x?x?x1xf32>
  return %y : tensor<1x?x?x1xf32>
}

// -----

func.func @fourier(%x: tensor<1x8x12xf32>) -> tensor<1x8x?xf32> {
  %hidden = tensor.cast %x : tensor<1x8x12xf32> to tensor<1x8x?xf32>
  // expected-error @+1 {{the input on axis 2 must be a power of two, but is 12 [power-of-two]}}
  %real, %imaginary = tosa.rfft2d %hidden : (tensor<1x8x?xf32>) -> (tensor<1x8x?xf32>, tensor<1x8x?xf32>)
  return %real : tensor<1x8x?xf32>
}

// -----

func.func @past_the_end(%x: tensor<4xf32>) -> f32 {
  %c2 = arith.constant 2 : index
  %c4 = arith.addi %c2, %c2 : index
  // expected-error @+1 {{an index is out of range on axis 0: it reaches 4, but the extent is 4 [index-range]}}
  %element = tensor.extract %x[%c4] : tensor<4xf32>
  return %element : f32
}
