// The result's type states two blocks of 4, and the parts still need that.
// RUN: shapecalc-report %s | FileCheck %s
// RUN: shapecalc-opt %s --shapecalc-decompose=using=im2col > %t.mlir
// RUN: not grep "shapecalc.conv " %t.mlir
// RUN: shapecalc-report %t.mlir | FileCheck %s

// CHECK: Accepts just these sizes:
// CHECK-NEXT: W >= 5
// CHECK: W <= 8
func.func @blocks(%x: tensor<1x3x?xf32> {shapecalc.shape = #shapecalc.shape<1, 3, W>},
                  %w: tensor<2x3x1xf32>) -> tensor<1x2x2x4xf32> {
  %y = shapecalc.conv %x, %w out_layout "NCW4w" : (tensor<1x3x?xf32>, tensor<2x3x1xf32>) -> tensor<1x2x2x4xf32>
  return %y : tensor<1x2x2x4xf32>
}
