// RUN: shapecalc-opt %s --canonicalize | FileCheck %s

// A piece of an unranked tensor does not have that tensor's extents.
// CHECK-LABEL: @pieces
//       CHECK: %[[SIZED:.*]]:2 = shapecalc.split
//       CHECK: %[[EVEN:.*]]:2 = shapecalc.split
//       CHECK: tensor.dim %[[SIZED]]#0
//       CHECK: tensor.dim %[[EVEN]]#0
func.func @pieces(%x: tensor<*xf32>) -> (index, index) {
  %c0 = arith.constant 0 : index
  %a:2 = shapecalc.split %x axis 0 sizes [3, 1] : (tensor<*xf32>) -> (tensor<?xf32>, tensor<?xf32>)
  %b:2 = shapecalc.split %x axis 0 parts 2 : (tensor<*xf32>) -> (tensor<?xf32>, tensor<?xf32>)
  %m = tensor.dim %a#0, %c0 : tensor<?xf32>
  %n = tensor.dim %b#0, %c0 : tensor<?xf32>
  return %m, %n : index, index
}
