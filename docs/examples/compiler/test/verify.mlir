// RUN: demo-opt %s --split-input-file --verify-diagnostics

func.func @odd_width(%x: tensor<1x3x8x7xf32>) {
  // expected-error @+1 {{the image on axis W is 7, which 2 does not divide [divisible]}}
  %y = demo.wavelet %x : tensor<1x3x8x7xf32> -> tensor<*xf32>
  return
}

// -----

func.func @wrong_result(%x: tensor<1x3x8x8xf32>) {
  // expected-error @+1 {{result 0 is declared with 3 on axis 1, but has 12 [declared-type]}}
  %y = demo.wavelet %x : tensor<1x3x8x8xf32> -> tensor<1x3x4x4xf32>
  return
}
