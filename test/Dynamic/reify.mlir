// Upstream's two passes turn each `tensor.dim` of a result into arithmetic on the operands, after
// which the op is dead. One goes through `reifyReturnTypeShapes`, the other through
// `ReifyRankedShapedTypeOpInterface`.
//
// DEFINE: %{check} = FileCheck %s --implicit-check-not=shapecalc
// RUN: shapecalc-opt %s --resolve-shaped-type-result-dims | %{check}
// RUN: shapecalc-opt %s --resolve-ranked-shaped-type-result-dims | %{check}

// CHECK-LABEL: @conv_static(
// CHECK: return %c5 :
func.func @conv_static(%x: tensor<1x3x10xf32>, %w: tensor<8x3x3xf32>) -> index {
  %y = shapecalc.conv %x, %w strides [2] padding [1]
      : (tensor<1x3x10xf32>, tensor<8x3x3xf32>) -> tensor<?x?x?xf32>
  %c2 = arith.constant 2 : index
  %d2 = tensor.dim %y, %c2 : tensor<?x?x?xf32>
  return %d2 : index
}

// (W + 2 - 3) / 2 + 1 is (W + 1) / 2.
// CHECK-LABEL: @conv_dynamic(
// CHECK: %[[V0:.*]] = tensor.dim %arg0, %c2
// CHECK-NEXT: %[[V1:.*]] = arith.addi %[[V0]], %c1 :
// CHECK-NEXT: %[[V2:.*]] = arith.divsi %[[V1]], %c2 :
// CHECK-NEXT: return %[[V2]] :
func.func @conv_dynamic(%x: tensor<?x3x?xf32>, %w: tensor<8x3x3xf32>) -> index {
  %y = shapecalc.conv %x, %w strides [2] padding [1]
      : (tensor<?x3x?xf32>, tensor<8x3x3xf32>) -> tensor<?x?x?xf32>
  %c2 = arith.constant 2 : index
  %d2 = tensor.dim %y, %c2 : tensor<?x?x?xf32>
  return %d2 : index
}

// CHECK-LABEL: @conv_with_a_run_time_stride(
// CHECK: %[[V0:.*]] = tensor.dim %arg0, %c2
// CHECK-NEXT: %[[V1:.*]] = arith.addi %[[V0]], %c-3 :
// CHECK-NEXT: %[[V2:.*]] = arith.divsi %[[V1]], %arg2 :
// CHECK-NEXT: %[[V3:.*]] = arith.addi %[[V2]], %c1 :
// CHECK-NEXT: return %[[V3]] :
func.func @conv_with_a_run_time_stride(%x: tensor<?x3x?xf32>, %w: tensor<8x3x3xf32>, %s: index) -> index {
  %y = shapecalc.conv %x, %w strides [%s]
      : (tensor<?x3x?xf32>, tensor<8x3x3xf32>) -> tensor<?x?x?xf32>
  %c2 = arith.constant 2 : index
  %d2 = tensor.dim %y, %c2 : tensor<?x?x?xf32>
  return %d2 : index
}

// CHECK-LABEL: @conv_transpose_static(
// CHECK: return %c22 :
func.func @conv_transpose_static(%x: tensor<1x3x10xf32>, %w: tensor<3x8x3xf32>) -> index {
  %y = shapecalc.conv_transpose %x, %w strides [2] output_padding [1]
      : (tensor<1x3x10xf32>, tensor<3x8x3xf32>) -> tensor<?x?x?xf32>
  %c2 = arith.constant 2 : index
  %d2 = tensor.dim %y, %c2 : tensor<?x?x?xf32>
  return %d2 : index
}

// (W - 1) * 2 + 3 + 1 is 2 * W + 2.
// CHECK-LABEL: @conv_transpose_dynamic(
// CHECK: %[[V0:.*]] = tensor.dim %arg0, %c2
// CHECK-NEXT: %[[V1:.*]] = arith.muli %[[V0]], %c2 :
// CHECK-NEXT: %[[V2:.*]] = arith.addi %[[V1]], %c2 :
// CHECK-NEXT: return %[[V2]] :
func.func @conv_transpose_dynamic(%x: tensor<?x3x?xf32>, %w: tensor<3x8x3xf32>) -> index {
  %y = shapecalc.conv_transpose %x, %w strides [2] output_padding [1]
      : (tensor<?x3x?xf32>, tensor<3x8x3xf32>) -> tensor<?x?x?xf32>
  %c2 = arith.constant 2 : index
  %d2 = tensor.dim %y, %c2 : tensor<?x?x?xf32>
  return %d2 : index
}

// CHECK-LABEL: @deconv_upsample_static(
// CHECK: return %c23 :
func.func @deconv_upsample_static(%x: tensor<1x3x10xf32>) -> index {
  %y = shapecalc.deconv_upsample %x window [3] strides [2]
      : (tensor<1x3x10xf32>) -> tensor<?x?x?xf32>
  %c2 = arith.constant 2 : index
  %d2 = tensor.dim %y, %c2 : tensor<?x?x?xf32>
  return %d2 : index
}

// (W - 1) * 2 + 1, and two zeros at each end.
// CHECK-LABEL: @deconv_upsample_dynamic(
// CHECK: %[[V0:.*]] = tensor.dim %arg0, %c2
// CHECK-NEXT: %[[V1:.*]] = arith.muli %[[V0]], %c2 :
// CHECK-NEXT: %[[V2:.*]] = arith.addi %[[V1]], %c3 :
// CHECK-NEXT: return %[[V2]] :
func.func @deconv_upsample_dynamic(%x: tensor<?x3x?xf32>) -> index {
  %y = shapecalc.deconv_upsample %x window [3] strides [2]
      : (tensor<?x3x?xf32>) -> tensor<?x?x?xf32>
  %c2 = arith.constant 2 : index
  %d2 = tensor.dim %y, %c2 : tensor<?x?x?xf32>
  return %d2 : index
}

// CHECK-LABEL: @im2col_static(
// CHECK: return %c6 :
func.func @im2col_static(%x: tensor<1x3x10xf32>) -> index {
  %y = shapecalc.im2col %x window [3] dilations [2] : (tensor<1x3x10xf32>) -> tensor<?x?x?xf32>
  %c2 = arith.constant 2 : index
  %d2 = tensor.dim %y, %c2 : tensor<?x?x?xf32>
  return %d2 : index
}

// CHECK-LABEL: @im2col_dynamic(
// CHECK: %[[V0:.*]] = tensor.dim %arg0, %c2
// CHECK-NEXT: %[[V1:.*]] = arith.addi %[[V0]], %c-4 :
// CHECK-NEXT: return %[[V1]] :
func.func @im2col_dynamic(%x: tensor<?x3x?xf32>) -> index {
  %y = shapecalc.im2col %x window [3] dilations [2] : (tensor<?x3x?xf32>) -> tensor<?x?x?xf32>
  %c2 = arith.constant 2 : index
  %d2 = tensor.dim %y, %c2 : tensor<?x?x?xf32>
  return %d2 : index
}

// CHECK-LABEL: @winograd_transform_static(
// CHECK: return %c2 :
func.func @winograd_transform_static(%x: tensor<1x3x10xf32>) -> index {
  %y = shapecalc.winograd_transform input %x tile [4] window [3]
      : (tensor<1x3x10xf32>) -> tensor<?x?x?x?xf32>
  %c2 = arith.constant 2 : index
  %d2 = tensor.dim %y, %c2 : tensor<?x?x?x?xf32>
  return %d2 : index
}

// ceil((W - 2) / 4) tiles.
// CHECK-LABEL: @winograd_transform_dynamic(
// CHECK: %[[V0:.*]] = tensor.dim %arg0, %c2
// CHECK-NEXT: %[[V1:.*]] = arith.addi %[[V0]], %c1 :
// CHECK-NEXT: %[[V2:.*]] = arith.divsi %[[V1]], %c4 :
// CHECK-NEXT: return %[[V2]] :
func.func @winograd_transform_dynamic(%x: tensor<?x3x?xf32>) -> index {
  %y = shapecalc.winograd_transform input %x tile [4] window [3]
      : (tensor<?x3x?xf32>) -> tensor<?x?x?x?xf32>
  %c2 = arith.constant 2 : index
  %d2 = tensor.dim %y, %c2 : tensor<?x?x?x?xf32>
  return %d2 : index
}

// CHECK-LABEL: @unranked_operand(
// CHECK: %[[V0:.*]] = tensor.dim %arg0, %c2
// CHECK-NEXT: %[[V1:.*]] = arith.addi %[[V0]], %c-2 :
// CHECK-NEXT: return %[[V1]] :
func.func @unranked_operand(%x: tensor<*xf32>) -> index {
  %y = shapecalc.im2col %x window [3] : (tensor<*xf32>) -> tensor<?x?x?xf32>
  %c2 = arith.constant 2 : index
  %d2 = tensor.dim %y, %c2 : tensor<?x?x?xf32>
  return %d2 : index
}

// Both axes have 9 - k windows, which is computed once.
// CHECK-LABEL: @shared_subterms(
// CHECK: %[[OUT:.*]] = arith.{{subi|addi}}
// CHECK-NEXT: %[[L:.*]] = arith.muli %[[OUT]], %[[OUT]] :
// CHECK-NEXT: return %[[L]] :
func.func @shared_subterms(%x: tensor<1x1x8x8xf32>, %k: index) -> index {
  %y = shapecalc.im2col %x window [%k, %k] : (tensor<1x1x8x8xf32>) -> tensor<?x?x?xf32>
  %c2 = arith.constant 2 : index
  %d2 = tensor.dim %y, %c2 : tensor<?x?x?xf32>
  return %d2 : index
}

// Either extent may be the 1.
// CHECK-LABEL: @broadcast(
// CHECK-DAG: %[[A:.*]] = tensor.dim %arg0
// CHECK-DAG: %[[B:.*]] = tensor.dim %arg1
// CHECK-DAG: %[[IS_ONE:.*]] = arith.cmpi eq, %[[A]], %c1
// CHECK: %[[SIZE:.*]] = arith.select %[[IS_ONE]], %[[B]], %[[A]]
// CHECK: return %[[SIZE]] :
func.func @broadcast(%a: tensor<?xf32>, %b: tensor<?xf32>) -> index {
  %y = shapecalc.elementwise add %a, %b : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %c0 = arith.constant 0 : index
  %d0 = tensor.dim %y, %c0 : tensor<?xf32>
  return %d0 : index
}
