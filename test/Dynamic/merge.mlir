// Transposes in a row become one, and so do ops that only regroup the elements.
//
// RUN: shapecalc-opt %s --canonicalize="test-convergence" | FileCheck %s

// These two do not commute: the other order gives [2, 0, 1].
// CHECK-LABEL: @transposes(
// CHECK-NEXT: %[[Y:.*]] = shapecalc.transpose %arg0 permutation [1, 2, 0] :
// CHECK-NOT: shapecalc
func.func @transposes(%x: tensor<2x3x4xf32>) -> tensor<3x4x2xf32> {
  %0 = shapecalc.transpose %x permutation [1, 0, 2] : (tensor<2x3x4xf32>) -> tensor<3x2x4xf32>
  %1 = shapecalc.transpose %0 permutation [0, -1, 1] : (tensor<3x2x4xf32>) -> tensor<3x4x2xf32>
  return %1 : tensor<3x4x2xf32>
}

// CHECK-LABEL: @inverse_transposes(
// CHECK-NEXT: return %arg0
func.func @inverse_transposes(%x: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %0 = shapecalc.transpose %x permutation [1, 2, 0] : (tensor<?x?x?xf32>) -> tensor<*xf32>
  %1 = shapecalc.transpose %0 permutation [2, 0, 1] : (tensor<*xf32>) -> tensor<?x?x?xf32>
  return %1 : tensor<?x?x?xf32>
}

// The cast states an extent, so it stays.
// CHECK-LABEL: @transposes_around_a_cast(
// CHECK: tensor.cast {{.*}} to tensor<?x2x4xf32>
func.func @transposes_around_a_cast(%x: tensor<?x3x4xf32>) -> tensor<3x4x2xf32> {
  %0 = shapecalc.transpose %x permutation [1, 0, 2] : (tensor<?x3x4xf32>) -> tensor<3x?x4xf32>
  %1 = tensor.cast %0 : tensor<3x?x4xf32> to tensor<?x2x4xf32>
  %2 = shapecalc.transpose %1 permutation [0, 2, 1] : (tensor<?x2x4xf32>) -> tensor<3x4x2xf32>
  return %2 : tensor<3x4x2xf32>
}

// The second is invalid.
// CHECK-LABEL: @transposes_of_two_ranks(
// CHECK-COUNT-2: shapecalc.transpose
func.func @transposes_of_two_ranks(%x: tensor<2x3xf32>) -> tensor<*xf32> {
  %0 = shapecalc.transpose %x permutation [1, 0] : (tensor<2x3xf32>) -> tensor<*xf32>
  %1 = shapecalc.transpose %0 permutation [2, 1, 0] : (tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: @reshapes(
// CHECK-NEXT: %[[Y:.*]] = shapecalc.reshape %arg0 to [%arg1, 2] :
// CHECK-NOT: shapecalc
func.func @reshapes(%x: tensor<?x12xf32>, %n: index) -> tensor<*xf32> {
  %0 = shapecalc.reshape %x to [-1, 6] : (tensor<?x12xf32>) -> tensor<*xf32>
  %1 = shapecalc.unsqueeze %0 axes [0] : (tensor<*xf32>) -> tensor<*xf32>
  %2 = shapecalc.reshape %1 to [%n, 2] : (tensor<*xf32>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}

// CHECK-LABEL: @reshapes_around_a_cast(
// CHECK: tensor.cast {{.*}} to tensor<6x?xf32>
func.func @reshapes_around_a_cast(%x: tensor<?x3x4xf32>) -> tensor<8x3xf32> {
  %0 = shapecalc.flatten %x from 0 to 1 : (tensor<?x3x4xf32>) -> tensor<?x4xf32>
  %1 = tensor.cast %0 : tensor<?x4xf32> to tensor<6x?xf32>
  %2 = shapecalc.reshape %1 to [8, 3] : (tensor<6x?xf32>) -> tensor<8x3xf32>
  return %2 : tensor<8x3xf32>
}

// CHECK-LABEL: @inverse_reshapes(
// CHECK-NEXT: return %arg0
func.func @inverse_reshapes(%x: tensor<?x6xf32>) -> tensor<?x6xf32> {
  %0 = shapecalc.reshape %x to [-1, 2] : (tensor<?x6xf32>) -> tensor<*xf32>
  %1 = shapecalc.reshape %0 to [-1, 6] : (tensor<*xf32>) -> tensor<?x6xf32>
  return %1 : tensor<?x6xf32>
}

// CHECK-LABEL: @flatten_after_squeeze(
// CHECK-NEXT: %[[Y:.*]] = shapecalc.reshape %arg0 to [-1, 12] :
// CHECK-NOT: shapecalc
func.func @flatten_after_squeeze(%x: tensor<?x1x3x4xf32>) -> tensor<*xf32> {
  %0 = shapecalc.squeeze %x axes [1] : (tensor<?x1x3x4xf32>) -> tensor<*xf32>
  %1 = shapecalc.flatten %0 from 1 : (tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: @squeeze_after_unsqueeze(
// CHECK-NEXT: return %arg0
func.func @squeeze_after_unsqueeze(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = shapecalc.unsqueeze %x axes [1] : (tensor<?x?xf32>) -> tensor<*xf32>
  %1 = shapecalc.squeeze %0 axes [1] : (tensor<*xf32>) -> tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// No `to` could state these results.
// CHECK-LABEL: @two_unknown_extents(
// CHECK-NEXT: shapecalc.unsqueeze
// CHECK-NEXT: shapecalc.flatten
func.func @two_unknown_extents(%x: tensor<?x?x3xf32>) -> tensor<*xf32> {
  %0 = shapecalc.unsqueeze %x axes [0] : (tensor<?x?x3xf32>) -> tensor<*xf32>
  %1 = shapecalc.flatten %0 from 2 : (tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: @unknown_extent_beside_zero(
// CHECK-NEXT: shapecalc.unsqueeze
// CHECK-NEXT: shapecalc.flatten
func.func @unknown_extent_beside_zero(%x: tensor<?x0xf32>) -> tensor<*xf32> {
  %0 = shapecalc.unsqueeze %x axes [0] : (tensor<?x0xf32>) -> tensor<*xf32>
  %1 = shapecalc.flatten %0 from 0 to 1 : (tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: @transpose_between_reshapes(
// CHECK-NEXT: shapecalc.reshape
// CHECK-NEXT: shapecalc.transpose
// CHECK-NEXT: shapecalc.reshape
func.func @transpose_between_reshapes(%x: tensor<6xf32>) -> tensor<*xf32> {
  %0 = shapecalc.reshape %x to [2, 3] : (tensor<6xf32>) -> tensor<*xf32>
  %1 = shapecalc.transpose %0 permutation [1, 0] : (tensor<*xf32>) -> tensor<*xf32>
  %2 = shapecalc.reshape %1 to [6] : (tensor<*xf32>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}
