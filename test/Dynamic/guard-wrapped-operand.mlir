// The window may itself have wrapped, so no formula describes its check for overflow.
// A second run still adds no copy of that check.
// RUN: shapecalc-opt %s --generate-runtime-verification --generate-runtime-verification | FileCheck %s

// CHECK: cf.assert {{.*}}a size overflows: it is (operand 1 - 1) * arg1
// CHECK-NOT: a size overflows
func.func @pool(%x: tensor<?x?x?x?xf32>, %dilation: index) -> tensor<?x?x?x?xf32> {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %width = tensor.dim %x, %c3 : tensor<?x?x?x?xf32>
  %window = arith.addi %width, %c1 : index
  %y = shapecalc.pool max %x window [%window, 1] dilations [%dilation, 1]
      : (tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  return %y : tensor<?x?x?x?xf32>
}
