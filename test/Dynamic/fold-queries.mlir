// `--canonicalize` answers a query of a result's shape where that takes no arithmetic: with a
// constant, or with a size that an operand has. The result's type need not be refined.
//
// RUN: shapecalc-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @conv_static(
// CHECK: return %c1, %c8, %c5 :
func.func @conv_static(%x: tensor<1x3x10xf32>, %w: tensor<8x3x3xf32>) -> (index, index, index) {
  %y = shapecalc.conv %x, %w strides [2] padding [1]
      : (tensor<1x3x10xf32>, tensor<8x3x3xf32>) -> tensor<*xf32>
  %c0 = arith.constant 0 : index
  %d0 = tensor.dim %y, %c0 : tensor<*xf32>
  %c1 = arith.constant 1 : index
  %d1 = tensor.dim %y, %c1 : tensor<*xf32>
  %c2 = arith.constant 2 : index
  %d2 = tensor.dim %y, %c2 : tensor<*xf32>
  return %d0, %d1, %d2 : index, index, index
}

// The batch is the input's. The width takes arithmetic, so its query stays.
// CHECK-LABEL: @conv_dynamic(
// CHECK: %[[Y:.*]] = shapecalc.conv
// CHECK: %[[N:.*]] = tensor.dim %arg0, %c0
// CHECK: %[[W:.*]] = tensor.dim %[[Y]], %c2
// CHECK: return %[[N]], %c8, %[[W]] :
func.func @conv_dynamic(%x: tensor<?x3x?xf32>, %w: tensor<8x3x3xf32>) -> (index, index, index) {
  %y = shapecalc.conv %x, %w strides [2] padding [1]
      : (tensor<?x3x?xf32>, tensor<8x3x3xf32>) -> tensor<*xf32>
  %c0 = arith.constant 0 : index
  %d0 = tensor.dim %y, %c0 : tensor<*xf32>
  %c1 = arith.constant 1 : index
  %d1 = tensor.dim %y, %c1 : tensor<*xf32>
  %c2 = arith.constant 2 : index
  %d2 = tensor.dim %y, %c2 : tensor<*xf32>
  return %d0, %d1, %d2 : index, index, index
}

// CHECK-LABEL: @conv_transpose_static(
// CHECK: return %c8, %c22 :
func.func @conv_transpose_static(%x: tensor<1x3x10xf32>, %w: tensor<3x8x3xf32>) -> (index, index) {
  %y = shapecalc.conv_transpose %x, %w strides [2] output_padding [1]
      : (tensor<1x3x10xf32>, tensor<3x8x3xf32>) -> tensor<*xf32>
  %c1 = arith.constant 1 : index
  %d1 = tensor.dim %y, %c1 : tensor<*xf32>
  %c2 = arith.constant 2 : index
  %d2 = tensor.dim %y, %c2 : tensor<*xf32>
  return %d1, %d2 : index, index
}

// The channels are the filter's, and the width is the clause's value.
// CHECK-LABEL: @conv_transpose_dynamic(
// CHECK: %[[O:.*]] = tensor.dim %arg1, %c1
// CHECK: return %[[O]], %arg2 :
func.func @conv_transpose_dynamic(%x: tensor<?x3x?xf32>, %w: tensor<3x?x3xf32>, %width: index) -> (index, index) {
  %y = shapecalc.conv_transpose %x, %w strides [2] output_size [%width]
      : (tensor<?x3x?xf32>, tensor<3x?x3xf32>) -> tensor<*xf32>
  %c1 = arith.constant 1 : index
  %d1 = tensor.dim %y, %c1 : tensor<*xf32>
  %c2 = arith.constant 2 : index
  %d2 = tensor.dim %y, %c2 : tensor<*xf32>
  return %d1, %d2 : index, index
}

// CHECK-LABEL: @deconv_upsample_static(
// CHECK: return %c3, %c23 :
func.func @deconv_upsample_static(%x: tensor<1x3x10xf32>) -> (index, index) {
  %y = shapecalc.deconv_upsample %x window [3] strides [2] : (tensor<1x3x10xf32>) -> tensor<*xf32>
  %c1 = arith.constant 1 : index
  %d1 = tensor.dim %y, %c1 : tensor<*xf32>
  %c2 = arith.constant 2 : index
  %d2 = tensor.dim %y, %c2 : tensor<*xf32>
  return %d1, %d2 : index, index
}

// CHECK-LABEL: @deconv_upsample_dynamic(
// CHECK: %[[N:.*]] = tensor.dim %arg0, %c0
// CHECK: return %[[N]], %c3 :
func.func @deconv_upsample_dynamic(%x: tensor<?x3x?xf32>) -> (index, index) {
  %y = shapecalc.deconv_upsample %x window [3] strides [2] : (tensor<?x3x?xf32>) -> tensor<*xf32>
  %c0 = arith.constant 0 : index
  %d0 = tensor.dim %y, %c0 : tensor<*xf32>
  %c1 = arith.constant 1 : index
  %d1 = tensor.dim %y, %c1 : tensor<*xf32>
  return %d0, %d1 : index, index
}

// CHECK-LABEL: @im2col_static(
// CHECK: return %c9, %c6 :
func.func @im2col_static(%x: tensor<1x3x10xf32>) -> (index, index) {
  %y = shapecalc.im2col %x window [3] dilations [2] : (tensor<1x3x10xf32>) -> tensor<*xf32>
  %c1 = arith.constant 1 : index
  %d1 = tensor.dim %y, %c1 : tensor<*xf32>
  %c2 = arith.constant 2 : index
  %d2 = tensor.dim %y, %c2 : tensor<*xf32>
  return %d1, %d2 : index, index
}

// This padding keeps the width, so there is a column for each element.
// CHECK-LABEL: @im2col_dynamic(
// CHECK: %[[W:.*]] = tensor.dim %arg0, %c2
// CHECK: return %c9, %[[W]] :
func.func @im2col_dynamic(%x: tensor<?x3x?xf32>) -> (index, index) {
  %y = shapecalc.im2col %x window [3] dilations [2] padding [2]
      : (tensor<?x3x?xf32>) -> tensor<*xf32>
  %c1 = arith.constant 1 : index
  %d1 = tensor.dim %y, %c1 : tensor<*xf32>
  %c2 = arith.constant 2 : index
  %d2 = tensor.dim %y, %c2 : tensor<*xf32>
  return %d1, %d2 : index, index
}

// CHECK-LABEL: @winograd_transform_static(
// CHECK: return %c6, %c2, %c3 :
func.func @winograd_transform_static(%x: tensor<1x3x10xf32>) -> (index, index, index) {
  %y = shapecalc.winograd_transform input %x tile [4] window [3]
      : (tensor<1x3x10xf32>) -> tensor<*xf32>
  %c1 = arith.constant 1 : index
  %d1 = tensor.dim %y, %c1 : tensor<*xf32>
  %c2 = arith.constant 2 : index
  %d2 = tensor.dim %y, %c2 : tensor<*xf32>
  %c3 = arith.constant 3 : index
  %d3 = tensor.dim %y, %c3 : tensor<*xf32>
  return %d1, %d2, %d3 : index, index, index
}

// CHECK-LABEL: @winograd_transform_dynamic(
// CHECK: %[[C:.*]] = tensor.dim %arg0, %c1
// CHECK: return %c6, %[[C]] :
func.func @winograd_transform_dynamic(%x: tensor<?x?x?xf32>) -> (index, index) {
  %y = shapecalc.winograd_transform input %x tile [4] window [3]
      : (tensor<?x?x?xf32>) -> tensor<*xf32>
  %c1 = arith.constant 1 : index
  %d1 = tensor.dim %y, %c1 : tensor<*xf32>
  %c3 = arith.constant 3 : index
  %d3 = tensor.dim %y, %c3 : tensor<*xf32>
  return %d1, %d3 : index, index
}

// This query is undefined. It gets no answer, and the IR still verifies.
// CHECK-LABEL: @axis_out_of_range(
// CHECK: %[[D:.*]] = tensor.dim %{{.*}}, %c3
// CHECK: return %[[D]] :
func.func @axis_out_of_range(%x: tensor<?x3x?xf32>, %w: tensor<8x3x3xf32>) -> index {
  %y = shapecalc.conv %x, %w strides [2] padding [1]
      : (tensor<?x3x?xf32>, tensor<8x3x3xf32>) -> tensor<*xf32>
  %c3 = arith.constant 3 : index
  %d3 = tensor.dim %y, %c3 : tensor<*xf32>
  return %d3 : index
}

// CHECK-LABEL: @through_a_chain(
// CHECK-NOT: shapecalc
// CHECK: %[[N:.*]] = tensor.dim %arg0, %c0
// CHECK-NEXT: return %[[N]], %c32, %c2 :
func.func @through_a_chain(%x: tensor<?x3x10xf32>, %w: tensor<8x3x3xf32>) -> (index, index, index) {
  %0 = shapecalc.conv %x, %w : (tensor<?x3x10xf32>, tensor<8x3x3xf32>) -> tensor<*xf32>
  %1 = shapecalc.elementwise relu %0 : (tensor<*xf32>) -> tensor<*xf32>
  %2 = shapecalc.pool max %1 window [2] strides [2] : (tensor<*xf32>) -> tensor<*xf32>
  %3 = shapecalc.flatten %2 from 1 : (tensor<*xf32>) -> tensor<*xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %batch = tensor.dim %3, %c0 : tensor<*xf32>
  %features = tensor.dim %3, %c1 : tensor<*xf32>
  %rank = tensor.rank %3 : tensor<*xf32>
  return %batch, %features, %rank : index, index, index
}

// The clauses tell the rank, even of unranked operands.
// CHECK-LABEL: @rank(
// CHECK: return %c4, %c3, %c5, %c3, %c4 :
func.func @rank(%x: tensor<*xf32>) -> (index, index, index, index, index) {
  %0 = shapecalc.conv %x, %x strides [2, 2] : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  %1 = shapecalc.conv_transpose %x, %x strides [2] : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  %2 = shapecalc.deconv_upsample %x window [2, 2, 2] : (tensor<*xf32>) -> tensor<*xf32>
  %3 = shapecalc.im2col %x window [2, 2] : (tensor<*xf32>) -> tensor<*xf32>
  %4 = shapecalc.winograd_transform input %x tile [2] window [3] : (tensor<*xf32>) -> tensor<*xf32>
  %r0 = tensor.rank %0 : tensor<*xf32>
  %r1 = tensor.rank %1 : tensor<*xf32>
  %r2 = tensor.rank %2 : tensor<*xf32>
  %r3 = tensor.rank %3 : tensor<*xf32>
  %r4 = tensor.rank %4 : tensor<*xf32>
  return %r0, %r1, %r2, %r3, %r4 : index, index, index, index, index
}

// CHECK-LABEL: @shape_of_static(
// CHECK-NOT: shapecalc
// CHECK-DAG: shape.const_shape [1, 9, 8] : tensor<3xindex>
// CHECK-DAG: shape.const_shape [1, 9, 8] : !shape.shape
func.func @shape_of_static(%x: tensor<1x3x10xf32>) -> (tensor<?xindex>, !shape.shape) {
  %y = shapecalc.im2col %x window [3] : (tensor<1x3x10xf32>) -> tensor<*xf32>
  %extents = shape.shape_of %y : tensor<*xf32> -> tensor<?xindex>
  %shape = shape.shape_of %y : tensor<*xf32> -> !shape.shape
  return %extents, %shape : tensor<?xindex>, !shape.shape
}

// CHECK-LABEL: @shape_of_dynamic(
// CHECK-NOT: shapecalc
// CHECK: %[[N:.*]] = tensor.dim %arg0, %c0
// CHECK: tensor.from_elements %[[N]], %c9, %c8 :
// CHECK-NOT: shape.shape_of
func.func @shape_of_dynamic(%x: tensor<?x3x10xf32>) -> (tensor<?xindex>, !shape.shape) {
  %y = shapecalc.im2col %x window [3] : (tensor<?x3x10xf32>) -> tensor<*xf32>
  %extents = shape.shape_of %y : tensor<*xf32> -> tensor<?xindex>
  %shape = shape.shape_of %y : tensor<*xf32> -> !shape.shape
  return %extents, %shape : tensor<?xindex>, !shape.shape
}

// CHECK-LABEL: @shape_of_with_arithmetic(
// CHECK: shapecalc.im2col
// CHECK-COUNT-2: shape.shape_of
func.func @shape_of_with_arithmetic(%x: tensor<?x3x?xf32>) -> (tensor<?xindex>, !shape.shape) {
  %y = shapecalc.im2col %x window [3] : (tensor<?x3x?xf32>) -> tensor<*xf32>
  %extents = shape.shape_of %y : tensor<*xf32> -> tensor<?xindex>
  %shape = shape.shape_of %y : tensor<*xf32> -> !shape.shape
  return %extents, %shape : tensor<?xindex>, !shape.shape
}
