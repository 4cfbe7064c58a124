// `--generate-runtime-verification` asserts what the types leave open, before the op, with the
// label and the words of the compile-time error. There are no assertions but those checked here.
//
// RUN: shapecalc-opt %s --generate-runtime-verification=verbose-level=0 --cse \
// RUN:   | FileCheck %s --implicit-check-not=cf.assert

// What is proved costs nothing.
// CHECK-LABEL: @conv_static(
// CHECK-NEXT: shapecalc.conv
func.func @conv_static(%x: tensor<1x3x10xf32>, %w: tensor<8x3x3xf32>) -> tensor<*xf32> {
  %y = shapecalc.conv %x, %w strides [2] padding [1]
      : (tensor<1x3x10xf32>, tensor<8x3x3xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK-LABEL: @conv_dynamic_batch(
// CHECK-NEXT: shapecalc.conv
func.func @conv_dynamic_batch(%x: tensor<?x3x10xf32>, %w: tensor<8x3x3xf32>) -> tensor<*xf32> {
  %y = shapecalc.conv %x, %w strides [2] padding [1]
      : (tensor<?x3x10xf32>, tensor<8x3x3xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK-LABEL: @conv_dynamic(
// CHECK: %[[W:.*]] = tensor.dim %arg0, %c2
// CHECK: %[[OK:.*]] = arith.cmpi sge, %[[W]], %c1
// CHECK-NEXT: cf.assert %[[OK]], "{{.*}}[extent-positive]
// CHECK: %[[C:.*]] = tensor.dim %arg0, %c1
// CHECK: %[[OK:.*]] = arith.cmpi eq, %[[C]], %c3
// CHECK-NEXT: cf.assert %[[OK]], "{{.*}}channels do not match: the input has arg0_1, but the filter takes 3 [channels-match]
// CHECK: %[[OK:.*]] = arith.cmpi sge, %[[W]], %c3
// CHECK-NEXT: cf.assert %[[OK]], "{{.*}}window does not fit on axis W: it spans 3, but the padded input is arg0_2 [window-fits]
// CHECK-NEXT: shapecalc.conv
func.func @conv_dynamic(%x: tensor<?x?x?xf32>, %w: tensor<8x3x3xf32>) -> tensor<*xf32> {
  %y = shapecalc.conv %x, %w : (tensor<?x?x?xf32>, tensor<8x3x3xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK-LABEL: @conv_transpose_static(
// CHECK-NEXT: shapecalc.conv_transpose
func.func @conv_transpose_static(%x: tensor<1x3x10xf32>, %w: tensor<3x8x3xf32>) -> tensor<*xf32> {
  %y = shapecalc.conv_transpose %x, %w strides [2] output_padding [1]
      : (tensor<1x3x10xf32>, tensor<3x8x3xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK-LABEL: @conv_transpose_dynamic(
// CHECK: %[[LOW:.*]] = arith.cmpi sge, %arg2, %c0
// CHECK: %[[HIGH:.*]] = arith.cmpi sle, %arg2, %c1
// CHECK: %[[OK:.*]] = arith.andi %[[LOW]], %[[HIGH]]
// CHECK: cf.assert %[[OK]], "{{.*}}output padding on axis W must be from 0 to 1, but is arg2 [output-padding]
func.func @conv_transpose_dynamic(%x: tensor<1x3x10xf32>, %w: tensor<3x8x3xf32>, %extra: index) -> tensor<*xf32> {
  %y = shapecalc.conv_transpose %x, %w strides [2] output_padding [%extra]
      : (tensor<1x3x10xf32>, tensor<3x8x3xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK-LABEL: @deconv_upsample_static(
// CHECK-NEXT: shapecalc.deconv_upsample
func.func @deconv_upsample_static(%x: tensor<1x3x10xf32>) -> tensor<*xf32> {
  %y = shapecalc.deconv_upsample %x window [3] strides [2] : (tensor<1x3x10xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// The padding crops, and something must be left.
// CHECK-LABEL: @deconv_upsample_dynamic(
// CHECK: %[[W:.*]] = tensor.dim %arg0, %c2
// CHECK: %[[OK:.*]] = arith.cmpi sge, %[[W]], %c1
// CHECK-NEXT: cf.assert %[[OK]], "{{.*}}[extent-positive]
// CHECK: %[[OK:.*]] = arith.cmpi sge, %[[W]], %c4
// CHECK-NEXT: cf.assert %[[OK]], "{{.*}}the result must have an extent of at least 1 on axis W, but has 2 * arg0_2 - 7
// CHECK: cf.assert {{.*}}it is 2 * arg0_2 - 5, {{.*}}[overflow]
func.func @deconv_upsample_dynamic(%x: tensor<?x3x?xf32>) -> tensor<*xf32> {
  %y = shapecalc.deconv_upsample %x window [3] strides [2] padding [4]
      : (tensor<?x3x?xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK-LABEL: @im2col_static(
// CHECK-NEXT: shapecalc.im2col
func.func @im2col_static(%x: tensor<1x3x10xf32>) -> tensor<*xf32> {
  %y = shapecalc.im2col %x window [3] dilations [2] : (tensor<1x3x10xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK-LABEL: @im2col_dynamic(
// CHECK: %[[W:.*]] = tensor.dim %arg0, %c2
// CHECK: %[[OK:.*]] = arith.cmpi sge, %[[W]], %c1
// CHECK-NEXT: cf.assert %[[OK]], "{{.*}}[extent-positive]
// CHECK: %[[OK:.*]] = arith.cmpi sge, %[[W]], %c5
// CHECK-NEXT: cf.assert %[[OK]], "{{.*}}[window-fits]
func.func @im2col_dynamic(%x: tensor<?x3x?xf32>) -> tensor<*xf32> {
  %y = shapecalc.im2col %x window [3] dilations [2] : (tensor<?x3x?xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK-LABEL: @winograd_transform_static(
// CHECK-NEXT: shapecalc.winograd_transform
func.func @winograd_transform_static(%x: tensor<1x3x10xf32>) -> tensor<*xf32> {
  %y = shapecalc.winograd_transform input %x tile [4] window [3]
      : (tensor<1x3x10xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK-LABEL: @winograd_transform_dynamic(
// CHECK: %[[P:.*]] = tensor.dim %arg0, %c2
// CHECK: %[[OK:.*]] = arith.cmpi eq, %[[P]], %c3
// CHECK-NEXT: cf.assert %[[OK]], "{{.*}}[extent-expected]
func.func @winograd_transform_dynamic(%x: tensor<?x6x?x8xf32>) -> tensor<*xf32> {
  %y = shapecalc.winograd_transform output %x tile [4] window [3] output_size [9]
      : (tensor<?x6x?x8xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// A divisor is shown not to be 0 before anything divides by it.
// CHECK-LABEL: @before_a_division(
// CHECK: %[[OK:.*]] = arith.cmpi sge, %arg1, %c0
// CHECK-NEXT: cf.assert %[[OK]], "{{.*}}[entry-non-negative]
// CHECK-NOT: arith.{{.*(div|rem)}}
// CHECK: %[[OK:.*]] = arith.cmpi sge, %arg1, %c1
// CHECK-NEXT: cf.assert %[[OK]], "{{.*}}[inferred-extent]
// CHECK: arith.{{divsi|remsi}} %c12, %arg1
// CHECK: cf.assert {{.*}}[inferred-extent]
func.func @before_a_division(%x: tensor<12xf32>, %rows: index) -> tensor<*xf32> {
  %y = shapecalc.reshape %x to [%rows, -1] : (tensor<12xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// The rank is asserted before any extent is read.
// CHECK-LABEL: @unranked(
// CHECK: %[[RANK:.*]] = tensor.rank %arg0
// CHECK-NOT: tensor.dim
// CHECK: %[[OK:.*]] = arith.cmpi eq, %[[RANK]], %c3
// CHECK-NEXT: cf.assert %[[OK]], "{{.*}}the input must have rank 3, but has rank rank(arg0) [rank]
// CHECK: %[[W:.*]] = tensor.dim %arg0, %c2
// CHECK: %[[OK:.*]] = arith.cmpi sge, %[[W]], %c1
// CHECK-NEXT: cf.assert %[[OK]], "{{.*}}[extent-positive]
func.func @unranked(%x: tensor<*xf32>) -> tensor<*xf32> {
  %y = shapecalc.im2col %x window [1] : (tensor<*xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// Both sides of this residual connection are known to have one shape, and the second convolution
// needs no more than the first.
// CHECK-LABEL: @equal_sizes(
// CHECK: cf.assert {{.*}}[extent-positive]
// CHECK: cf.assert {{.*}}[overflow]
// CHECK-NEXT: shapecalc.conv
// CHECK-NEXT: shapecalc.conv
// CHECK-NEXT: shapecalc.elementwise
func.func @equal_sizes(%x: tensor<?x3x?xf32>, %w: tensor<3x3x3xf32>) -> tensor<?x3x?xf32> {
  %0 = shapecalc.conv %x, %w padding [1] : (tensor<?x3x?xf32>, tensor<3x3x3xf32>) -> tensor<?x3x?xf32>
  %1 = shapecalc.conv %0, %w padding [1] : (tensor<?x3x?xf32>, tensor<3x3x3xf32>) -> tensor<?x3x?xf32>
  %2 = shapecalc.elementwise add %1, %x : (tensor<?x3x?xf32>, tensor<?x3x?xf32>) -> tensor<?x3x?xf32>
  return %2 : tensor<?x3x?xf32>
}

// This op verifies, because the verifier reads only types. It can never run.
// CHECK-LABEL: @known_to_fail(
// CHECK: cf.assert %false, "{{.*}}'strides' must be at least 1 on axis W, but is 0 [entry-positive]
func.func @known_to_fail(%x: tensor<1x3x10xf32>) -> tensor<*xf32> {
  %c0 = arith.constant 0 : index
  %y = shapecalc.im2col %x window [3] strides [%c0] : (tensor<1x3x10xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// A declared type that says more than the rule is a condition too.
// CHECK-LABEL: @declared_extent(
// CHECK: %[[W:.*]] = tensor.dim %arg0, %c2
// CHECK: %[[OK:.*]] = arith.cmpi sge, %[[W]], %c1
// CHECK-NEXT: cf.assert %[[OK]], "{{.*}}[extent-positive]
// CHECK: %[[OK:.*]] = arith.cmpi sge, %[[W]], %c5
// CHECK-NEXT: cf.assert %[[OK]], "{{.*}}[window-fits]
// CHECK: %[[OK:.*]] = arith.cmpi eq, %[[W]], %c10
// CHECK-NEXT: cf.assert %[[OK]], "{{.*}}[declared-type]
func.func @declared_extent(%x: tensor<?x3x?xf32>) -> tensor<?x9x6xf32> {
  %y = shapecalc.im2col %x window [3] dilations [2] : (tensor<?x3x?xf32>) -> tensor<?x9x6xf32>
  return %y : tensor<?x9x6xf32>
}
