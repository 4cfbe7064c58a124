// A type says only what has been checked by the time its value exists.
// RUN: shapecalc-opt %s --shapecalc-infer-shapes | FileCheck %s --check-prefixes=CHECK,LOCAL
// RUN: shapecalc-opt %s --shapecalc-infer-shapes=hoist-checks | FileCheck %s --check-prefixes=CHECK,HOISTED

// The reshape leaves the pool one possible extent, but runs after it.
// CHECK-LABEL: func @constant_for_all_accepted(%arg0: tensor<?x8x?xf32>)
// LOCAL: pool {{.*}} -> tensor<?x8x?xf32>
// HOISTED: cf.assert
// HOISTED: pool {{.*}} -> tensor<1x8x3xf32>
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
// LOCAL: scf.if {{.*}} -> (tensor<*xf32>)
// HOISTED: scf.if {{.*}} -> (tensor<3x5xf32>)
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

// What `assume` has checked holds for what is computed from its result, and
// not for what is computed beside it.
// CHECK-LABEL: func @producers
// CHECK: slice {{.*}} -> tensor<16xf32>
// LOCAL: slice {{.*}} -> tensor<?xf32>
// HOISTED: slice {{.*}} -> tensor<16xf32>
func.func @producers(%x: tensor<?xf32>) -> (tensor<*xf32>, tensor<*xf32>) {
  %a = shapecalc.assume %x shape "(L)" where "L >= 32" : (tensor<?xf32>) -> tensor<*xf32>
  %b = shapecalc.elementwise relu %a : (tensor<*xf32>) -> tensor<*xf32>
  %c = shapecalc.slice %b starts [0] ends [16] : (tensor<*xf32>) -> tensor<*xf32>
  %d = shapecalc.slice %x starts [0] ends [16] : (tensor<?xf32>) -> tensor<*xf32>
  return %c, %d : tensor<*xf32>, tensor<*xf32>
}

// CHECK-LABEL: func @opening_assertion
// CHECK-SAME: -> tensor<4xf32>
func.func @opening_assertion(%x: tensor<?xf32>) -> tensor<*xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %ok = arith.cmpi eq, %n, %c4 : index
  cf.assert %ok, "need 4"
  %y = shapecalc.elementwise relu %x : (tensor<?xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// A static type on %y would fold the assertion away.
// CHECK-LABEL: func @later_assertion
// LOCAL: relu {{.*}} -> tensor<?xf32>
// HOISTED: cf.assert
// HOISTED: relu {{.*}} -> tensor<4xf32>
func.func @later_assertion(%x: tensor<?xf32>) -> tensor<*xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %y = shapecalc.elementwise relu %x : (tensor<?xf32>) -> tensor<*xf32>
  %n = tensor.dim %y, %c0 : tensor<*xf32>
  %ok = arith.cmpi eq, %n, %c4 : index
  cf.assert %ok, "need 4"
  return %y : tensor<*xf32>
}

// A caller's later condition stays out of the callee too.
// LOCAL-LABEL: func private @negate(%arg0: tensor<?xf32>) -> tensor<?xf32>
// HOISTED-LABEL: func private @negate(%arg0: tensor<6xf32>) -> tensor<6xf32>
func.func private @negate(%x: tensor<?xf32>) -> tensor<*xf32> {
  %y = shapecalc.elementwise neg %x : (tensor<?xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}
func.func @calls(%x: tensor<?xf32>) -> tensor<*xf32> {
  %y = call @negate(%x) : (tensor<?xf32>) -> tensor<*xf32>
  %z = shapecalc.reshape %y to [2, 3] : (tensor<*xf32>) -> tensor<*xf32>
  return %z : tensor<*xf32>
}
