// `--canonicalize` folds constants into clauses and casts into ops, and refines the result. It
// does so only if the op still verifies, and leaves the error to inference.
//
// RUN: shapecalc-opt %s --canonicalize="test-convergence" | FileCheck %s

// Users keep the type that they had, through a cast.
// CHECK-LABEL: @conv(
// CHECK-NEXT: %[[Y:.*]] = shapecalc.conv %arg0, %arg1 strides [2] padding {{\[}}[2, 0]] :
// CHECK-SAME: -> tensor<1x8x5xf32>
// CHECK-NEXT: tensor.cast %[[Y]] : tensor<1x8x5xf32> to tensor<*xf32>
func.func @conv(%x: tensor<1x3x10xf32>, %w: tensor<8x3x3xf32>) -> tensor<*xf32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.cast %x : tensor<1x3x10xf32> to tensor<?x?x?xf32>
  %1 = shapecalc.conv %0, %w strides [%c2] padding [[%c2, 0]]
      : (tensor<?x?x?xf32>, tensor<8x3x3xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: @conv_transpose(
// CHECK-NEXT: conv_transpose %arg0, %arg1 strides [2] padding [%arg2] dilations [2] :
// CHECK-SAME: -> tensor<?x8x?xf32>
func.func @conv_transpose(%x: tensor<?x3x10xf32>, %w: tensor<3x8x3xf32>, %p: index) -> tensor<*xf32> {
  %c2 = arith.constant 2 : index
  %0 = shapecalc.conv_transpose %x, %w strides [%c2] padding [%p] dilations [%c2]
      : (tensor<?x3x10xf32>, tensor<3x8x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @deconv_upsample(
// CHECK-NEXT: deconv_upsample %arg0 window [3] : (tensor<?x3x10xf32>) -> tensor<?x3x14xf32>
func.func @deconv_upsample(%x: tensor<?x3x10xf32>) -> tensor<*xf32> {
  %c3 = arith.constant 3 : index
  %0 = tensor.cast %x : tensor<?x3x10xf32> to tensor<*xf32>
  %1 = shapecalc.deconv_upsample %0 window [%c3] : (tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// A cast of the result that says more becomes its type.
// CHECK-LABEL: @im2col(
// CHECK-NEXT: %[[Y:.*]] = shapecalc.im2col {{.*}} -> tensor<1x9x8xf32>
// CHECK-NEXT: return %[[Y]]
func.func @im2col(%x: tensor<?x3x?xf32>) -> tensor<1x9x8xf32> {
  %0 = shapecalc.im2col %x window [3] : (tensor<?x3x?xf32>) -> tensor<*xf32>
  %1 = tensor.cast %0 : tensor<*xf32> to tensor<1x9x8xf32>
  return %1 : tensor<1x9x8xf32>
}

// CHECK-LABEL: @winograd_transform(
// CHECK-NEXT: %[[Y:.*]] = shapecalc.winograd_transform input %arg0 tile [4] window [3] padding [1]
// CHECK-NEXT: return %[[Y]]
func.func @winograd_transform(%x: tensor<1x3x10xf32>) -> tensor<1x6x3x3xf32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.cast %x : tensor<1x3x10xf32> to tensor<*xf32>
  %1 = shapecalc.winograd_transform input %0 tile [4] window [3] padding [%c1]
      : (tensor<*xf32>) -> tensor<*xf32>
  %2 = tensor.cast %1 : tensor<*xf32> to tensor<1x6x3x3xf32>
  return %2 : tensor<1x6x3x3xf32>
}

// CHECK-LABEL: @invalid_constant(
// CHECK: strides [%c0]
func.func @invalid_constant(%x: tensor<?x3x?xf32>) -> tensor<*xf32> {
  %c0 = arith.constant 0 : index
  %0 = shapecalc.im2col %x window [3] strides [%c0] : (tensor<?x3x?xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// Only a literal -1 is solved for.
// CHECK-LABEL: @minus_one_as_a_value(
// CHECK: to [%c-1]
func.func @minus_one_as_a_value(%x: tensor<2x3xf32>) -> tensor<*xf32> {
  %c_1 = arith.constant -1 : index
  %0 = shapecalc.reshape %x to [%c_1] : (tensor<2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @invalid_operand_cast(
// CHECK: %[[X:.*]] = tensor.cast %arg0
// CHECK: shapecalc.im2col %[[X]]
func.func @invalid_operand_cast(%x: tensor<1x3x2xf32>) -> tensor<1x9x?xf32> {
  %0 = tensor.cast %x : tensor<1x3x2xf32> to tensor<1x3x?xf32>
  %1 = shapecalc.im2col %0 window [3] : (tensor<1x3x?xf32>) -> tensor<1x9x?xf32>
  return %1 : tensor<1x9x?xf32>
}

// CHECK-LABEL: @invalid_result_cast(
// CHECK: %[[Y:.*]] = shapecalc.im2col {{.*}} -> tensor<1x9x8xf32>
// CHECK: tensor.cast %[[Y]]
func.func @invalid_result_cast(%x: tensor<1x3x10xf32>) -> tensor<1x9x7xf32> {
  %0 = shapecalc.im2col %x window [3] : (tensor<1x3x10xf32>) -> tensor<1x9x?xf32>
  %1 = tensor.cast %0 : tensor<1x9x?xf32> to tensor<1x9x7xf32>
  return %1 : tensor<1x9x7xf32>
}

// CHECK-LABEL: @operand_cast_that_says_more(
// CHECK: %[[X:.*]] = tensor.cast %arg0
// CHECK: shapecalc.im2col %[[X]]
func.func @operand_cast_that_says_more(%x: tensor<1x3x?xf32>) -> tensor<1x9x8xf32> {
  %0 = tensor.cast %x : tensor<1x3x?xf32> to tensor<1x3x10xf32>
  %1 = shapecalc.im2col %0 window [3] : (tensor<1x3x10xf32>) -> tensor<1x9x8xf32>
  return %1 : tensor<1x9x8xf32>
}

// A cast that may not run says nothing of the result.
// CHECK-LABEL: @conditional_cast(
// CHECK: shapecalc.im2col {{.*}} -> tensor<1x9x?xf32>
func.func @conditional_cast(%x: tensor<1x3x?xf32>, %isTen: i1) {
  %y = shapecalc.im2col %x window [3] : (tensor<1x3x?xf32>) -> tensor<1x9x?xf32>
  scf.if %isTen {
    %static = tensor.cast %y : tensor<1x9x?xf32> to tensor<1x9x8xf32>
    func.call @use(%static) : (tensor<1x9x8xf32>) -> ()
  }
  return
}
func.func private @use(tensor<1x9x8xf32>)
