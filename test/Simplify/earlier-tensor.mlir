// A constant for %n would let upstream's patterns give %y a static type, and erase the assertion.
//
// RUN: shapecalc-opt %s --shapecalc-simplify-sizes --canonicalize | FileCheck %s

// CHECK: cf.assert
// CHECK-NOT: tensor<4xf32>
func.func @f(%x: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %y = linalg.exp ins(%x : tensor<?xf32>) outs(%x : tensor<?xf32>) -> tensor<?xf32>
  %n = tensor.dim %y, %c0 : tensor<?xf32>
  %four = arith.cmpi eq, %n, %c4 : index
  cf.assert %four, "four"
  %empty = tensor.empty(%n) : tensor<?xf32>
  %z = linalg.abs ins(%y : tensor<?xf32>) outs(%empty : tensor<?xf32>) -> tensor<?xf32>
  return %z : tensor<?xf32>
}
