// An op stays as long as it can fail, even if it otherwise does nothing.
//
// RUN: shapecalc-opt %s --canonicalize="test-convergence" --cse | FileCheck %s

// CHECK-LABEL: @multiple_of_16(
// CHECK-NEXT: shapecalc.reshape %arg0 to [-1, 16]
func.func @multiple_of_16(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = shapecalc.reshape %x to [-1, 16] : (tensor<?xf32>) -> tensor<?x16xf32>
  %1 = shapecalc.reshape %0 to [-1] : (tensor<?x16xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: @squeeze_first(
// CHECK-NEXT: shapecalc.squeeze
// CHECK-NEXT: shapecalc.unsqueeze
func.func @squeeze_first(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %0 = shapecalc.squeeze %x axes [0] : (tensor<?x4xf32>) -> tensor<4xf32>
  %1 = shapecalc.unsqueeze %0 axes [0] : (tensor<4xf32>) -> tensor<?x4xf32>
  return %1 : tensor<?x4xf32>
}

// CHECK-LABEL: @squeeze_last(
// CHECK: shapecalc.squeeze
func.func @squeeze_last(%x: tensor<?x?xf32>) -> tensor<*xf32> {
  %0 = shapecalc.unsqueeze %x axes [0] : (tensor<?x?xf32>) -> tensor<*xf32>
  %1 = shapecalc.squeeze %0 axes [1] : (tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: @declared_extent(
// CHECK-NEXT: shapecalc.transpose {{.*}} -> tensor<3x2xf32>
func.func @declared_extent(%x: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %0 = shapecalc.transpose %x permutation [1, 0] : (tensor<?x?xf32>) -> tensor<3x2xf32>
  %1 = shapecalc.transpose %0 permutation [1, 0] : (tensor<3x2xf32>) -> tensor<?x?xf32>
  return %1 : tensor<?x?xf32>
}

// CHECK-LABEL: @identities(
// CHECK-NEXT: shapecalc.pool
// CHECK-NEXT: shapecalc.insert_slice
// CHECK-NEXT: shapecalc.tile
// CHECK-NEXT: shapecalc.flatten
func.func @identities(%x: tensor<1x1x?xf32>, %y: tensor<4xf32>, %at: index, %z: tensor<*xf32>)
    -> (tensor<1x1x?xf32>, tensor<4xf32>, tensor<?x?xf32>, tensor<*xf32>) {
  %0 = shapecalc.pool max %x window [1] : (tensor<1x1x?xf32>) -> tensor<1x1x?xf32>
  %1 = shapecalc.insert_slice %y, %y offsets [%at] : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %2 = shapecalc.tile %z repeats [1, 1] : (tensor<*xf32>) -> tensor<?x?xf32>
  %3 = shapecalc.flatten %z from 3 to 3 : (tensor<*xf32>) -> tensor<*xf32>
  return %0, %1, %2, %3 : tensor<1x1x?xf32>, tensor<4xf32>, tensor<?x?xf32>, tensor<*xf32>
}

// The first implies the second. Without the last, the pool would go too.
// CHECK-LABEL: @unused_assumes(
// CHECK-NEXT: shapecalc.assume {{.*}} "W >= 4"
// CHECK-NEXT: shapecalc.pool
// CHECK-NEXT: shapecalc.assume {{.*}} "W >= 1"
// CHECK-NEXT: return
func.func @unused_assumes(%x: tensor<1x1x?xf32>, %y: tensor<1x1x?xf32>) {
  %0 = shapecalc.assume %x shape "(_, _, W)" where "W >= 4" : (tensor<1x1x?xf32>) -> tensor<1x1x?xf32>
  %1 = shapecalc.assume %0 shape "(_, _, W)" where "W >= 2" : (tensor<1x1x?xf32>) -> tensor<1x1x?xf32>
  %2 = shapecalc.pool max %y window [3] : (tensor<1x1x?xf32>) -> tensor<1x1x?xf32>
  %3 = shapecalc.assume %2 shape "(_, _, W)" where "W >= 1" : (tensor<1x1x?xf32>) -> tensor<1x1x?xf32>
  return
}
