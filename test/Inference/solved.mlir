// What only the whole network tells.
// RUN: shapecalc-opt %s --shapecalc-infer-shapes | FileCheck %s

// The reshape leaves the pool one possible extent, though not the input.
// CHECK-LABEL: func @constant_for_all_accepted(%arg0: tensor<?x8x?xf32>)
// CHECK: pool {{.*}} -> tensor<1x8x3xf32>
func.func @constant_for_all_accepted(%x: tensor<?x8x?xf32>) -> tensor<*xf32> {
  %a = shapecalc.pool max %x window [4] strides [4] : (tensor<?x8x?xf32>) -> tensor<*xf32>
  %b = shapecalc.squeeze %a axes [0] : (tensor<*xf32>) -> tensor<*xf32>
  %c = shapecalc.reshape %b to [24] : (tensor<*xf32>) -> tensor<*xf32>
  return %c : tensor<*xf32>
}

// CHECK-LABEL: func @sizes_cancel
// CHECK-SAME: -> tensor<?x6xf32>
func.func @sizes_cancel(%x: tensor<?x2x3xf32>) -> tensor<*xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?x2x3xf32>
  %y = shapecalc.reshape %x to [%n, -1] : (tensor<?x2x3xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// The transpose takes only rank 2, so only the first branch is accepted.
// CHECK-LABEL: func @rank_by_branch
// CHECK-SAME: -> tensor<5x3xf32>
// CHECK: scf.if {{.*}} -> (tensor<3x5xf32>)
func.func @rank_by_branch(%x: tensor<3x?x5xf32>) -> tensor<*xf32> {
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c1 : tensor<3x?x5xf32>
  %isOne = arith.cmpi eq, %n, %c1 : index
  %a = scf.if %isOne -> tensor<*xf32> {
    %s = shapecalc.squeeze %x axes [1] : (tensor<3x?x5xf32>) -> tensor<*xf32>
    scf.yield %s : tensor<*xf32>
  } else {
    %s = tensor.cast %x : tensor<3x?x5xf32> to tensor<*xf32>
    scf.yield %s : tensor<*xf32>
  }
  %b = shapecalc.elementwise relu %a : (tensor<*xf32>) -> tensor<*xf32>
  %c = shapecalc.transpose %b permutation [1, 0] : (tensor<*xf32>) -> tensor<*xf32>
  return %c : tensor<*xf32>
}
