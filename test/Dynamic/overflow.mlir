// Runtime checks refuse extents and clauses that make a size wrap.
//
// RUN: shapecalc-opt %s --generate-runtime-verification=verbose-level=0 \
// RUN:   --resolve-shaped-type-result-dims -o %t
// RUN: FileCheck %s --input-file=%t --check-prefix=CHECKS
// RUN: mlir-opt %t --inline --canonicalize | FileCheck %s

// CHECKS-LABEL: @transposed(
// CHECKS: a size overflows: it is 4 * arg1 - 2 * arg2 + 5, but the limit is 2^63 - 1 [overflow]
func.func private @transposed(%x: tensor<1x1x5xf32>, %stride: index, %padding: index) -> index {
  %y = shapecalc.conv_transpose %x, %x strides [%stride] padding [%padding]
      : (tensor<1x1x5xf32>, tensor<1x1x5xf32>) -> tensor<1x1x?xf32>
  %c2 = arith.constant 2 : index
  %width = tensor.dim %y, %c2 : tensor<1x1x?xf32>
  return %width : index
}

// CHECKS-LABEL: @columns(
func.func private @columns(%x: tensor<1x1x4x4xf32>, %padding: index) -> index {
  %y = shapecalc.im2col %x window [1, 1] padding [%padding, %padding]
      : (tensor<1x1x4x4xf32>) -> tensor<1x1x?xf32>
  %c2 = arith.constant 2 : index
  %count = tensor.dim %y, %c2 : tensor<1x1x?xf32>
  return %count : index
}

// Dividing by a value can't wrap, and neither can bounds that are clamped.
// CHECKS-LABEL: @no_check_is_needed(
// CHECKS-NOT: [overflow]
// CHECKS: return
func.func @no_check_is_needed(%x: tensor<?x?x?xf32>, %a: index, %b: index) {
  %0 = shapecalc.pool max %x window [3] strides [%a] : (tensor<?x?x?xf32>) -> tensor<*xf32>
  %1 = shapecalc.slice %x starts [%a] ends [%b] steps [2] : (tensor<?x?x?xf32>) -> tensor<*xf32>
  %2 = shapecalc.slice %x starts [%a] ends [%b] steps [%a] : (tensor<?x?x?xf32>) -> tensor<*xf32>
  return
}

// 4 * 2 + 5 - 2.
// CHECK-LABEL: @ordinary(
// CHECK-NOT: cf.assert
// CHECK: return %c11 :
func.func @ordinary(%x: tensor<1x1x5xf32>) -> index {
  %stride = arith.constant 2 : index
  %padding = arith.constant 1 : index
  %size = call @transposed(%x, %stride, %padding) : (tensor<1x1x5xf32>, index, index) -> index
  return %size : index
}

// 4 * 2^62 + 5 would be 5.
// CHECK-LABEL: @wraps_to_a_likely_size(
// CHECK: cf.assert %false, "{{.*}}[overflow]
func.func @wraps_to_a_likely_size(%x: tensor<1x1x5xf32>) -> index {
  %stride = arith.constant 4611686018427387904 : index
  %padding = arith.constant 0 : index
  %size = call @transposed(%x, %stride, %padding) : (tensor<1x1x5xf32>, index, index) -> index
  return %size : index
}

// 4 * 2^61 + 5 - 2 * 2^62 is 5 indeed, and a result that fits is given.
// CHECK-LABEL: @only_a_step_wraps(
// CHECK-NOT: cf.assert
// CHECK: return %c5 :
func.func @only_a_step_wraps(%x: tensor<1x1x5xf32>) -> index {
  %stride = arith.constant 2305843009213693952 : index
  %padding = arith.constant 4611686018427387904 : index
  %size = call @transposed(%x, %stride, %padding) : (tensor<1x1x5xf32>, index, index) -> index
  return %size : index
}

// Each axis has 2^32 + 4 windows.
// CHECK-LABEL: @product_wraps(
// CHECK: cf.assert %false, "{{.*}}[overflow]
func.func @product_wraps(%x: tensor<1x1x4x4xf32>) -> index {
  %padding = arith.constant 2147483648 : index
  %size = call @columns(%x, %padding) : (tensor<1x1x4x4xf32>, index) -> index
  return %size : index
}
