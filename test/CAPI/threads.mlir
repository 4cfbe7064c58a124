// Threads that analyse IR at once get the answers of a single thread.
//
// RUN: call-from-threads L %s | FileCheck %s

// CHECK:      no model:
// CHECK-NEXT: 33 = L floordiv 3

// CHECK:      threads.mlir, own reports:
// CHECK-NEXT: error: {{.*}} [divisible]
// CHECK:      threads.mlir, shared report:
// CHECK-NEXT: refuses 100
// CHECK-NEXT: nearest 96 and 104
// CHECK-NEXT: least 8

// CHECK:      module, own reports:
// CHECK-NEXT: error: {{.*}} [divisible]
// CHECK:      module, shared report:
// CHECK-NEXT: refuses 100
// CHECK-NEXT: nearest 96 and 104
// CHECK-NEXT: least 8
func.func @first(%x: tensor<1x4x?xf32> {shapecalc.shape = #shapecalc.shape<1, 4, L>}) -> tensor<*xf32> {
  %0 = call @fold(%x) : (tensor<1x4x?xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// The host's thread pool analyses the functions, and two of them call a third.
func.func @second(%x: tensor<1x4x?xf32> {shapecalc.shape = #shapecalc.shape<1, 4, L>}) -> tensor<*xf32> {
  %0 = shapecalc.pad %x padding [0, 0, 2] : (tensor<1x4x?xf32>) -> tensor<1x4x?xf32>
  %1 = call @fold(%0) : (tensor<1x4x?xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

func.func private @fold(%x: tensor<1x4x?xf32>) -> tensor<*xf32> {
  %0 = shapecalc.space_to_depth %x block [8] : (tensor<1x4x?xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
