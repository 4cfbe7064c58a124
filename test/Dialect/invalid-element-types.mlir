// Each place where an op asks for an element type.
//
// RUN: shapecalc-opt %s --split-input-file --verify-diagnostics

func.func @filter(%x: tensor<1x1x4xf32>, %w: tensor<1x1x3xf16>) {
  // expected-error @+1 {{each operand must have f32 elements, but has f16 [element-type]}}
  %y = shapecalc.conv %x, %w : (tensor<1x1x4xf32>, tensor<1x1x3xf16>) -> tensor<*xf32>
  return
}

// -----

func.func @bias(%x: tensor<1x1x4xi8>, %w: tensor<1x1x3xi8>, %b: tensor<1xi8>) {
  // expected-error @+1 {{the bias must have i32 elements, but has i8 [element-type]}}
  %y = shapecalc.conv %x, %w, %b out_dtype i32
      : (tensor<1x1x4xi8>, tensor<1x1x3xi8>, tensor<1xi8>) -> tensor<*xi32>
  return
}

// -----

func.func @result(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{result 0 must have f32 elements, but has f16 [element-type]}}
  %y = shapecalc.transpose %x permutation [1, 0] : (tensor<2x3xf32>) -> tensor<*xf16>
  return
}

// -----

func.func @out_dtype(%x: tensor<2x2xi8>) {
  // expected-error @+1 {{result 0 must have i32 elements, but has i8 [element-type]}}
  %y = shapecalc.matmul %x, %x out_dtype i32 : (tensor<2x2xi8>, tensor<2x2xi8>) -> tensor<*xi8>
  return
}

// -----

func.func @concat(%a: tensor<2xf32>, %b: tensor<2xi32>) {
  // expected-error @+1 {{each operand must have f32 elements, but has i32 [element-type]}}
  %y = shapecalc.concat %a, %b axis 0 : (tensor<2xf32>, tensor<2xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @select(%mask: tensor<2xi1>, %a: tensor<2xf32>, %b: tensor<2xf16>) {
  // expected-error @+1 {{each operand must have f32 elements, but has f16 [element-type]}}
  %y = shapecalc.elementwise select %mask, %a, %b
      : (tensor<2xi1>, tensor<2xf32>, tensor<2xf16>) -> tensor<*xf32>
  return
}

// -----

func.func @indices(%x: tensor<4xf32>) {
  // expected-error @+1 {{the indices must have integer elements, but has f32 [element-type]}}
  %y = shapecalc.gather %x, %x axis 0 : (tensor<4xf32>, tensor<4xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @pool_indices(%x: tensor<1x1x4xf32>) {
  // expected-error @+1 {{result 1 must have i64 elements, but has i32 [element-type]}}
  %y:2 = shapecalc.pool max %x window [2] with_indices
      : (tensor<1x1x4xf32>) -> (tensor<*xf32>, tensor<*xi32>)
  return
}
