// `ValueBoundsOpInterface` lets upstream compare a result's extent with other values. Here it
// decides each `affine.min` of the input's and the result's width.
//
// RUN: shapecalc-opt %s --pass-pipeline='builtin.module(func.func(affine-simplify-min-max))' \
// RUN:   | FileCheck %s

// CHECK-LABEL: @conv_static(
// CHECK: %[[Y:.*]] = shapecalc
// CHECK: %[[OUT:.*]] = tensor.dim %[[Y]], %c2
// CHECK: return %[[OUT]] :
func.func @conv_static(%x: tensor<1x3x10xf32>, %w: tensor<8x3x3xf32>) -> index {
  %y = shapecalc.conv %x, %w strides [2] padding [1]
      : (tensor<1x3x10xf32>, tensor<8x3x3xf32>) -> tensor<?x?x?xf32>
  %c2 = arith.constant 2 : index
  %in = tensor.dim %x, %c2 : tensor<1x3x10xf32>
  %out = tensor.dim %y, %c2 : tensor<?x?x?xf32>
  %least = affine.min affine_map<()[in, out] -> (out, 6)>()[%in, %out]
  return %least : index
}

// (W + 1) / 2 is at most W + 1.
// CHECK-LABEL: @conv_dynamic(
// CHECK: %[[Y:.*]] = shapecalc
// CHECK: %[[OUT:.*]] = tensor.dim %[[Y]], %c2
// CHECK: return %[[OUT]] :
func.func @conv_dynamic(%x: tensor<?x3x?xf32>, %w: tensor<8x3x3xf32>) -> index {
  %y = shapecalc.conv %x, %w strides [2] padding [1]
      : (tensor<?x3x?xf32>, tensor<8x3x3xf32>) -> tensor<?x?x?xf32>
  %c2 = arith.constant 2 : index
  %in = tensor.dim %x, %c2 : tensor<?x3x?xf32>
  %out = tensor.dim %y, %c2 : tensor<?x?x?xf32>
  %least = affine.min affine_map<()[in, out] -> (out, in + 1)>()[%in, %out]
  return %least : index
}

// CHECK-LABEL: @conv_transpose_static(
// CHECK: %[[Y:.*]] = shapecalc
// CHECK: %[[OUT:.*]] = tensor.dim %[[Y]], %c2
// CHECK: return %[[OUT]] :
func.func @conv_transpose_static(%x: tensor<1x3x10xf32>, %w: tensor<3x8x3xf32>) -> index {
  %y = shapecalc.conv_transpose %x, %w strides [2] output_padding [1]
      : (tensor<1x3x10xf32>, tensor<3x8x3xf32>) -> tensor<?x?x?xf32>
  %c2 = arith.constant 2 : index
  %in = tensor.dim %x, %c2 : tensor<1x3x10xf32>
  %out = tensor.dim %y, %c2 : tensor<?x?x?xf32>
  %least = affine.min affine_map<()[in, out] -> (out, 23)>()[%in, %out]
  return %least : index
}

// CHECK-LABEL: @conv_transpose_dynamic(
// CHECK: %[[Y:.*]] = shapecalc
// CHECK: %[[OUT:.*]] = tensor.dim %[[Y]], %c2
// CHECK: return %[[OUT]] :
func.func @conv_transpose_dynamic(%x: tensor<?x3x?xf32>, %w: tensor<3x8x3xf32>) -> index {
  %y = shapecalc.conv_transpose %x, %w strides [2] output_padding [1]
      : (tensor<?x3x?xf32>, tensor<3x8x3xf32>) -> tensor<?x?x?xf32>
  %c2 = arith.constant 2 : index
  %in = tensor.dim %x, %c2 : tensor<?x3x?xf32>
  %out = tensor.dim %y, %c2 : tensor<?x?x?xf32>
  %least = affine.min affine_map<()[in, out] -> (out, 2 * in + 3)>()[%in, %out]
  return %least : index
}

// CHECK-LABEL: @deconv_upsample_static(
// CHECK: %[[Y:.*]] = shapecalc
// CHECK: %[[OUT:.*]] = tensor.dim %[[Y]], %c2
// CHECK: return %[[OUT]] :
func.func @deconv_upsample_static(%x: tensor<1x3x10xf32>) -> index {
  %y = shapecalc.deconv_upsample %x window [3] strides [2]
      : (tensor<1x3x10xf32>) -> tensor<?x?x?xf32>
  %c2 = arith.constant 2 : index
  %in = tensor.dim %x, %c2 : tensor<1x3x10xf32>
  %out = tensor.dim %y, %c2 : tensor<?x?x?xf32>
  %least = affine.min affine_map<()[in, out] -> (out, 24)>()[%in, %out]
  return %least : index
}

// CHECK-LABEL: @deconv_upsample_dynamic(
// CHECK: %[[IN:.*]] = tensor.dim %arg0, %c2
// CHECK: return %[[IN]] :
func.func @deconv_upsample_dynamic(%x: tensor<?x3x?xf32>) -> index {
  %y = shapecalc.deconv_upsample %x window [3] strides [2]
      : (tensor<?x3x?xf32>) -> tensor<?x?x?xf32>
  %c2 = arith.constant 2 : index
  %in = tensor.dim %x, %c2 : tensor<?x3x?xf32>
  %out = tensor.dim %y, %c2 : tensor<?x?x?xf32>
  %least = affine.min affine_map<()[in, out] -> (out - in, in)>()[%in, %out]
  return %least : index
}

// CHECK-LABEL: @im2col_static(
// CHECK: %[[Y:.*]] = shapecalc
// CHECK: %[[OUT:.*]] = tensor.dim %[[Y]], %c2
// CHECK: return %[[OUT]] :
func.func @im2col_static(%x: tensor<1x3x10xf32>) -> index {
  %y = shapecalc.im2col %x window [3] dilations [2] : (tensor<1x3x10xf32>) -> tensor<?x?x?xf32>
  %c2 = arith.constant 2 : index
  %in = tensor.dim %x, %c2 : tensor<1x3x10xf32>
  %out = tensor.dim %y, %c2 : tensor<?x?x?xf32>
  %least = affine.min affine_map<()[in, out] -> (out, 7)>()[%in, %out]
  return %least : index
}

// CHECK-LABEL: @im2col_dynamic(
// CHECK: %[[Y:.*]] = shapecalc
// CHECK: %[[OUT:.*]] = tensor.dim %[[Y]], %c2
// CHECK: return %[[OUT]] :
func.func @im2col_dynamic(%x: tensor<?x3x?xf32>) -> index {
  %y = shapecalc.im2col %x window [3] dilations [2] : (tensor<?x3x?xf32>) -> tensor<?x?x?xf32>
  %c2 = arith.constant 2 : index
  %in = tensor.dim %x, %c2 : tensor<?x3x?xf32>
  %out = tensor.dim %y, %c2 : tensor<?x?x?xf32>
  %least = affine.min affine_map<()[in, out] -> (out, in)>()[%in, %out]
  return %least : index
}

// CHECK-LABEL: @winograd_transform_static(
// CHECK: %[[Y:.*]] = shapecalc
// CHECK: %[[OUT:.*]] = tensor.dim %[[Y]], %c2
// CHECK: return %[[OUT]] :
func.func @winograd_transform_static(%x: tensor<1x3x10xf32>) -> index {
  %y = shapecalc.winograd_transform input %x tile [4] window [3]
      : (tensor<1x3x10xf32>) -> tensor<?x?x?x?xf32>
  %c2 = arith.constant 2 : index
  %in = tensor.dim %x, %c2 : tensor<1x3x10xf32>
  %out = tensor.dim %y, %c2 : tensor<?x?x?x?xf32>
  %least = affine.min affine_map<()[in, out] -> (out, 3)>()[%in, %out]
  return %least : index
}

// The tiles cover the W - 2 outputs.
// CHECK-LABEL: @winograd_transform_dynamic(
// CHECK: %[[IN:.*]] = tensor.dim %arg0, %c2
// CHECK: return %[[IN]] :
func.func @winograd_transform_dynamic(%x: tensor<?x3x?xf32>) -> index {
  %y = shapecalc.winograd_transform input %x tile [4] window [3]
      : (tensor<?x3x?xf32>) -> tensor<?x?x?x?xf32>
  %c2 = arith.constant 2 : index
  %in = tensor.dim %x, %c2 : tensor<?x3x?xf32>
  %out = tensor.dim %y, %c2 : tensor<?x?x?x?xf32>
  %least = affine.min affine_map<()[in, out] -> (4 * out + 3, in)>()[%in, %out]
  return %least : index
}

// Either may be the lesser.
// CHECK-LABEL: @undecided(
// CHECK: affine.min
func.func @undecided(%x: tensor<?x3x?xf32>, %w: tensor<8x3x3xf32>) -> index {
  %y = shapecalc.conv %x, %w strides [2] padding [1]
      : (tensor<?x3x?xf32>, tensor<8x3x3xf32>) -> tensor<?x?x?xf32>
  %c2 = arith.constant 2 : index
  %in = tensor.dim %x, %c2 : tensor<?x3x?xf32>
  %out = tensor.dim %y, %c2 : tensor<?x?x?xf32>
  %least = affine.min affine_map<()[in, out] -> (out, 7)>()[%in, %out]
  return %least : index
}

// Dividing by a value is not affine, but there is at least one window.
// CHECK-LABEL: @not_affine(
// CHECK: return %c0
func.func @not_affine(%x: tensor<?x3x?xf32>, %w: tensor<8x3x3xf32>, %s: index) -> index {
  %y = shapecalc.conv %x, %w strides [%s]
      : (tensor<?x3x?xf32>, tensor<8x3x3xf32>) -> tensor<?x?x?xf32>
  %c2 = arith.constant 2 : index
  %in = tensor.dim %x, %c2 : tensor<?x3x?xf32>
  %out = tensor.dim %y, %c2 : tensor<?x?x?xf32>
  %least = affine.min affine_map<()[in, out] -> (out, 0)>()[%in, %out]
  return %least : index
}
