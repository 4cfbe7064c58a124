// RUN: shapecalc-opt %s --generate-runtime-verification | FileCheck %s

// CHECK-LABEL: func @same_operands
// CHECK: cf.assert {{.*}}[extents-match]
// CHECK-NOT: cf.assert
func.func @same_operands(%a: tensor<?x2xf32>, %b: tensor<?x2xf32>) {
  %c = shapecalc.concat %a, %b axis 1 : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x4xf32>
  %d = shapecalc.stack %b, %a axis 1 : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x2x2xf32>
  %e = shapecalc.elementwise add %a, %b : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x2xf32>
  return
}

// The join shows the two to be equal, so its result equals either.
// CHECK-LABEL: func @through_a_result
// CHECK: cf.assert {{.*}}[extents-match]
// CHECK-NOT: cf.assert
func.func @through_a_result(%a: tensor<?x2xf32>, %b: tensor<?x2xf32>) {
  %c = shapecalc.concat %a, %b axis 1 : (tensor<?x2xf32>, tensor<?x2xf32>) -> tensor<?x4xf32>
  %d = shapecalc.concat %c, %b axis 1 : (tensor<?x4xf32>, tensor<?x2xf32>) -> tensor<?x6xf32>
  return
}

// A wide window covers a narrow one, but not the other way round.
// CHECK-LABEL: func @windows
// CHECK: cf.assert {{.*}}it spans 3
// CHECK-NOT: it spans 2
// CHECK: cf.assert {{.*}}it spans 5
func.func @windows(%x: tensor<1x1x?xf32>) {
  %a = shapecalc.pool max %x window [3] : (tensor<1x1x?xf32>) -> tensor<1x1x?xf32>
  %b = shapecalc.pool max %x window [2] : (tensor<1x1x?xf32>) -> tensor<1x1x?xf32>
  %c = shapecalc.pool max %x window [5] : (tensor<1x1x?xf32>) -> tensor<1x1x?xf32>
  return
}

// A check in a branch may not have run.
// CHECK-LABEL: func @in_a_branch
// CHECK-COUNT-2: cf.assert {{.*}}[extents-match]
func.func @in_a_branch(%flag: i1, %a: tensor<?xf32>, %b: tensor<?xf32>) {
  scf.if %flag {
    %c = shapecalc.stack %a, %b axis 0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<2x?xf32>
  }
  %d = shapecalc.stack %a, %b axis 0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<2x?xf32>
  return
}
