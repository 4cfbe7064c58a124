// RUN: shapecalc-opt %s --convert-shapecalc-to-linalg --split-input-file --verify-diagnostics

func.func @unranked(%a: tensor<2xf32>, %b: tensor<*xf32>) {
  // expected-error @+1 {{can't be lowered: operand 1 is unranked; run --shapecalc-infer-shapes first}}
  %0 = shapecalc.elementwise add %a, %b : (tensor<2xf32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @rank_known_only_at_run_time(%x: tensor<?x2xf32>) {
  // expected-error @+1 {{the result's shape is no formula of the operands' sizes}}
  %0 = shapecalc.squeeze %x : (tensor<?x2xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @found_invalid_later(%x: tensor<1x1x4xf32>) {
  %five = arith.constant 5 : index
  // expected-error @+1 {{[window-fits]}}
  %0 = shapecalc.pool max %x window [%five] : (tensor<1x1x4xf32>) -> tensor<1x1x?xf32>
  return
}

// -----

func.func @complex(%x: tensor<2xcomplex<f32>>) {
  // expected-error @+1 {{elements must be integers or floats, but are complex<f32>}}
  %0 = shapecalc.elementwise neg %x : (tensor<2xcomplex<f32>>) -> tensor<2xcomplex<f32>>
  return
}

// -----

func.func @winograd(%w: tensor<1x1x3xf32>, %i: tensor<1x1x3xi32>, %m: tensor<1x?x1x1xf32>) {
  %0 = shapecalc.winograd_transform filter %w tile [14] : (tensor<1x1x3xf32>) -> tensor<16x1x1xf32>
  // expected-error @+1 {{a tile and a window may take at most 16 points on an axis}}
  %1 = shapecalc.winograd_transform filter %w tile [15] : (tensor<1x1x3xf32>) -> tensor<17x1x1xf32>
  // expected-error @+1 {{at most 16 points}}
  %2 = shapecalc.winograd_transform output %m tile [1000000000000] window [3] output_size [5]
      : (tensor<1x?x1x1xf32>) -> tensor<1x1x5xf32>
  // expected-error @+1 {{the elements must be floats}}
  %3 = shapecalc.winograd_transform filter %i tile [2] : (tensor<1x1x3xi32>) -> tensor<4x1x1xi32>
  return
}

// -----

func.func @overhang_past_the_limit(%x: tensor<1x1x9223372036854775807xf32>) {
  // expected-error @+1 {{it would take a size past 2^63 - 1}}
  %0 = shapecalc.pool max %x window [2] strides [2] rounding ceil
      : (tensor<1x1x9223372036854775807xf32>) -> tensor<*xf32>
  return
}
