// RUN: shapecalc-opt %s --shapecalc-extract-shape-functions | FileCheck %s

// The shape function computes both branches, so it must not divide by N = 0.
// CHECK-LABEL: @guarded_shape(
//  CHECK-SAME:   %[[N:.*]]: index, %[[M:.*]]: index)
//       CHECK: %[[SAFE:.*]] = arith.maxsi %[[N]], %c1
//       CHECK: arith.{{(floor)?}}divsi %[[M]], %[[SAFE]]
func.func @guarded(%x: tensor<?xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %empty = arith.cmpi eq, %n, %c0 : index
  %z = scf.if %empty -> tensor<?xf32> {
    scf.yield %y : tensor<?xf32>
  } else {
    %part = shapecalc.custom %x, %y name "share" signature "(N), (M) -> (M floordiv N)"
        : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    scf.yield %part : tensor<?xf32>
  }
  return %z : tensor<?xf32>
}
