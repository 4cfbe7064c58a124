// RUN: shapecalc-opt %s --canonicalize | FileCheck %s

// The cast is safe only after the assertion, so the slice may not take its type.
// CHECK-LABEL: @guarded(
//       CHECK: shapecalc.slice {{.*}} -> tensor<?xf32>
//       CHECK: cf.assert
//       CHECK: tensor.cast
func.func @guarded(%x: tensor<?xf32>) -> tensor<3xf32> {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %tail = shapecalc.slice %x starts [2] ends [100] : (tensor<?xf32>) -> tensor<?xf32>
  %length = tensor.dim %x, %c0 : tensor<?xf32>
  %fits = arith.cmpi eq, %length, %c5 : index
  cf.assert %fits, "needs 5"
  %known = tensor.cast %tail : tensor<?xf32> to tensor<3xf32>
  return %known : tensor<3xf32>
}
