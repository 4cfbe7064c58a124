// Inference and canonicalization change nothing of a type but its shape.
//
// RUN: shapecalc-opt %s --shapecalc-infer-shapes --mlir-print-local-scope | FileCheck %s
// RUN: shapecalc-opt %s --canonicalize --mlir-print-local-scope | FileCheck %s

// CHECK-LABEL: @more_precise_is_kept(
func.func @more_precise_is_kept(%x: tensor<?x8x?xf32>) -> tensor<?x?x5xf32> {
  // CHECK: shapecalc.pool {{.*}} -> tensor<?x8x5xf32>
  %y = shapecalc.pool max %x window [2] : (tensor<?x8x?xf32>) -> tensor<?x?x5xf32>
  return %y : tensor<?x?x5xf32>
}

// CHECK-LABEL: @encoding(
func.func @encoding(%x: tensor<2x3xf32, "rows">) -> tensor<?x?xf32, "columns"> {
  // CHECK: shapecalc.transpose {{.*}} -> tensor<3x2xf32, "columns">
  %y = shapecalc.transpose %x permutation [1, 0]
      : (tensor<2x3xf32, "rows">) -> tensor<?x?xf32, "columns">
  return %y : tensor<?x?xf32, "columns">
}

#csr = #sparse_tensor.encoding<{map = (i, j) -> (i : dense, j : compressed)}>

// CHECK-LABEL: @sparse(
func.func @sparse(%x: tensor<2x3xf32, #csr>) -> tensor<?x?xf32, #csr> {
  // CHECK: shapecalc.concat {{.*}} -> tensor<4x3xf32, #sparse_tensor.encoding
  %y = shapecalc.concat %x, %x axis 0
      : (tensor<2x3xf32, #csr>, tensor<2x3xf32, #csr>) -> tensor<?x?xf32, #csr>
  return %y : tensor<?x?xf32, #csr>
}

// An op that changes only the encoding does something.
// CHECK-LABEL: @sparse_to_dense(
func.func @sparse_to_dense(%x: tensor<2x3xf32, #csr>) -> tensor<2x3xf32> {
  // CHECK: shapecalc.reshape
  %y = shapecalc.reshape %x to [2, 3] : (tensor<2x3xf32, #csr>) -> tensor<2x3xf32>
  return %y : tensor<2x3xf32>
}

!narrow = !quant.uniform<i8:f32, 0.5:3>
!wide = !quant.uniform<i32:f32, 0.25>

// CHECK-LABEL: @quantized(
func.func @quantized(%x: tensor<1x2x8x!narrow>, %w: tensor<4x2x3x!narrow>, %b: tensor<4x!wide>)
    -> tensor<*x!wide> {
  // CHECK: shapecalc.pool {{.*}} -> tensor<1x2x7x!quant.uniform<i8:f32, 5.000000e-01:3>>
  %0 = shapecalc.pool max %x window [2] : (tensor<1x2x8x!narrow>) -> tensor<*x!narrow>
  // CHECK: shapecalc.conv {{.*}} -> tensor<1x4x5x!quant.uniform<i32:f32, 2.500000e-01>>
  %1 = shapecalc.conv %0, %w, %b out_dtype !wide
      : (tensor<*x!narrow>, tensor<4x2x3x!narrow>, tensor<4x!wide>) -> tensor<*x!wide>
  return %1 : tensor<*x!wide>
}

// CHECK-LABEL: @complex(
func.func @complex(%x: tensor<2x2xcomplex<f32>>) -> tensor<*xcomplex<f32>> {
  // CHECK: shapecalc.matmul {{.*}} -> tensor<2x2xcomplex<f32>>
  %y = shapecalc.matmul %x, %x
      : (tensor<2x2xcomplex<f32>>, tensor<2x2xcomplex<f32>>) -> tensor<*xcomplex<f32>>
  return %y : tensor<*xcomplex<f32>>
}
