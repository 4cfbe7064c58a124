// The verifier reads no constants, so it is inference that finds an index out of range.
//
// RUN: shapecalc-opt %s -o /dev/null
// RUN: shapecalc-opt %s --shapecalc-infer-shapes --verify-diagnostics

func.func @past_the_end(%x: tensor<4xf32>) -> tensor<2xf32> {
  %indices = arith.constant dense<[-4, 4]> : tensor<2xi64>
  // expected-error @+1 {{it reaches 4, but the extent is 4 [index-range]}}
  %y = shapecalc.gather %x, %indices axis 0 : (tensor<4xf32>, tensor<2xi64>) -> tensor<2xf32>
  return %y : tensor<2xf32>
}
