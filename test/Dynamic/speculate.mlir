// A loop may run no times, so only an op that is valid for all sizes may move out of it.
//
// RUN: shapecalc-opt %s --loop-invariant-code-motion | FileCheck %s

// Every condition is proved.
// CHECK-LABEL: @static(
// CHECK: shapecalc.conv
// CHECK: shapecalc.conv_transpose
// CHECK: shapecalc.deconv_upsample
// CHECK: shapecalc.im2col
// CHECK: shapecalc.winograd_transform
// CHECK: scf.for
func.func @static(%x: tensor<1x3x10xf32>, %w: tensor<8x3x3xf32>, %v: tensor<3x8x3xf32>,
    %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %0 = shapecalc.conv %x, %w strides [2] padding [1]
        : (tensor<1x3x10xf32>, tensor<8x3x3xf32>) -> tensor<*xf32>
    %1 = shapecalc.conv_transpose %x, %v strides [2] output_padding [1]
        : (tensor<1x3x10xf32>, tensor<3x8x3xf32>) -> tensor<*xf32>
    %2 = shapecalc.deconv_upsample %x window [3] strides [2] : (tensor<1x3x10xf32>) -> tensor<*xf32>
    %3 = shapecalc.im2col %x window [3] dilations [2] : (tensor<1x3x10xf32>) -> tensor<*xf32>
    %4 = shapecalc.winograd_transform input %x tile [4] window [3]
        : (tensor<1x3x10xf32>) -> tensor<*xf32>
  }
  return
}

// No condition is on the batch.
// CHECK-LABEL: @dynamic_batch(
// CHECK: shapecalc.conv
// CHECK: shapecalc.conv_transpose
// CHECK: shapecalc.deconv_upsample
// CHECK: shapecalc.im2col
// CHECK: shapecalc.winograd_transform
// CHECK: scf.for
func.func @dynamic_batch(%x: tensor<?x3x10xf32>, %w: tensor<8x3x3xf32>, %v: tensor<3x8x3xf32>,
    %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %0 = shapecalc.conv %x, %w strides [2] padding [1]
        : (tensor<?x3x10xf32>, tensor<8x3x3xf32>) -> tensor<*xf32>
    %1 = shapecalc.conv_transpose %x, %v strides [2] output_padding [1]
        : (tensor<?x3x10xf32>, tensor<3x8x3xf32>) -> tensor<*xf32>
    %2 = shapecalc.deconv_upsample %x window [3] strides [2] : (tensor<?x3x10xf32>) -> tensor<*xf32>
    %3 = shapecalc.im2col %x window [3] dilations [2] : (tensor<?x3x10xf32>) -> tensor<*xf32>
    %4 = shapecalc.winograd_transform input %x tile [4] window [3]
        : (tensor<?x3x10xf32>) -> tensor<*xf32>
  }
  return
}

// The width may be too small.
// CHECK-LABEL: @dynamic_width(
// CHECK: scf.for
// CHECK: shapecalc.conv
// CHECK: shapecalc.conv_transpose
// CHECK: shapecalc.deconv_upsample
// CHECK: shapecalc.im2col
// CHECK: shapecalc.winograd_transform
func.func @dynamic_width(%x: tensor<?x3x?xf32>, %w: tensor<8x3x3xf32>, %v: tensor<3x8x3xf32>,
    %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %0 = shapecalc.conv %x, %w strides [2] padding [1]
        : (tensor<?x3x?xf32>, tensor<8x3x3xf32>) -> tensor<*xf32>
    %1 = shapecalc.conv_transpose %x, %v strides [2] output_padding [1]
        : (tensor<?x3x?xf32>, tensor<3x8x3xf32>) -> tensor<*xf32>
    %2 = shapecalc.deconv_upsample %x window [3] strides [2] : (tensor<?x3x?xf32>) -> tensor<*xf32>
    %3 = shapecalc.im2col %x window [3] dilations [2] : (tensor<?x3x?xf32>) -> tensor<*xf32>
    %4 = shapecalc.winograd_transform input %x tile [4] window [3]
        : (tensor<?x3x?xf32>) -> tensor<*xf32>
  }
  return
}

// A stride may be 0, and the other two have conditions that cannot be stated.
// CHECK-LABEL: @unknown_conditions(
// CHECK: scf.for
// CHECK: shapecalc.im2col
// CHECK: shapecalc.elementwise
// CHECK: shapecalc.custom
func.func @unknown_conditions(%x: tensor<1x3x10xf32>, %s: index, %a: tensor<*xf32>,
    %b: tensor<*xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %0 = shapecalc.im2col %x window [3] strides [%s] : (tensor<1x3x10xf32>) -> tensor<*xf32>
    %1 = shapecalc.elementwise add %a, %b : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
    %2 = shapecalc.custom %x name "opaque" : (tensor<1x3x10xf32>) -> tensor<*xf32>
  }
  return
}

// Some ops fail on their elements, whatever the sizes are.
// CHECK-LABEL: @elements(
// CHECK: shapecalc.elementwise div %arg1
// CHECK: shapecalc.elementwise mul
// CHECK: scf.for
// CHECK-COUNT-4: shapecalc.elementwise
// CHECK: shapecalc.gather
// CHECK: shapecalc.gather_elements
// CHECK: shapecalc.custom
func.func @elements(%i: tensor<2xi64>, %x: tensor<2xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %trip = %c0 to %n step %c1 {
    %0 = shapecalc.elementwise div %i, %i : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
    %1 = shapecalc.elementwise mod %i, %i : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
    %2 = shapecalc.elementwise rem %i, %i : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
    %3 = shapecalc.elementwise pow %i, %i : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
    %4 = shapecalc.gather %x, %i axis 0 : (tensor<2xf32>, tensor<2xi64>) -> tensor<2xf32>
    %5 = shapecalc.gather_elements %x, %i axis 0 : (tensor<2xf32>, tensor<2xi64>) -> tensor<2xf32>
    %6 = shapecalc.custom %x name "f" signature "(N) -> (N)" : (tensor<2xf32>) -> tensor<2xf32>
    %7 = shapecalc.elementwise div %x, %x : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    %8 = shapecalc.elementwise mul %i, %i : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
  }
  return
}
