// RUN: shapecalc-report %s | FileCheck %s
// RUN: shapecalc-opt %s --shapecalc-infer-shapes | FileCheck %s --check-prefix=INFER
// RUN: shapecalc-report %s --entry matmul --bind M=2,K=8 | FileCheck %s --check-prefix=WORK
// RUN: not shapecalc-report %s --entry strided_window --bind W=8 2>&1 | FileCheck %s --check-prefix=SHORT

// CHECK-LABEL: @matmul
// CHECK-SAME: -> [M, 4]
// CHECK: Accepts just these sizes:
// CHECK-NEXT: K == 8 {{.*}}[extents-match]
// INFER: func.func @matmul({{.*}}) -> tensor<?x4xf32>
// WORK: linalg.matmul [2, 4] 32 64
func.func @matmul(%a: tensor<?x?xf32> {shapecalc.shape = #shapecalc.shape<M, K>}, %b: tensor<8x4xf32>) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %m = tensor.dim %a, %c0 : tensor<?x?xf32>
  %empty = tensor.empty(%m, %c4) : tensor<?x?xf32>
  %init = linalg.fill ins(%zero : f32) outs(%empty : tensor<?x?xf32>) -> tensor<?x?xf32>
  %0 = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<8x4xf32>) outs(%init : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// The last index is 2 * 3 + 2, and a longer input is allowed.
// CHECK-LABEL: @strided_window
// CHECK: Accepts just these sizes:
// CHECK-NEXT: W >= 9 {{.*}}[lies-inside]
// CHECK-NEXT: The answer is exact.
// SHORT: the index of operand 0 must lie inside on axis 1: it reaches 9, but the extent is 8 [lies-inside]
func.func @strided_window(%x: tensor<1x?x2xf32> {shapecalc.shape = #shapecalc.shape<1, W, 2>},
                          %w: tensor<3x2x5xf32>, %init: tensor<1x4x5xf32>) -> tensor<1x4x5xf32> {
  %0 = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>}
      ins(%x, %w : tensor<1x?x2xf32>, tensor<3x2x5xf32>) outs(%init : tensor<1x4x5xf32>) -> tensor<1x4x5xf32>
  return %0 : tensor<1x4x5xf32>
}

#same = affine_map<(i) -> (i)>

// CHECK-LABEL: @reversed
// CHECK: Accepts just these sizes:
// CHECK-NEXT: {{L <= 6|0 <= L <= 6}}
func.func @reversed(%x: tensor<6xf32>, %init: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<L>}) -> tensor<?xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (5 - i)>, #same], iterator_types = ["parallel"]}
      ins(%x : tensor<6xf32>) outs(%init : tensor<?xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @upsampled
// CHECK: Accepts just these sizes:
// CHECK-NEXT: L <= 12
func.func @upsampled(%x: tensor<6xf32>, %init: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<L>}) -> tensor<?xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i floordiv 2)>, #same], iterator_types = ["parallel"]}
      ins(%x : tensor<6xf32>) outs(%init : tensor<?xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @wrapped
// CHECK-SAME: -> [L]
// CHECK: L <= 3 {{.*}}[lies-inside]
func.func @wrapped(%x: tensor<3xf32>, %init: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<L>}) -> tensor<?xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i mod 4)>, #same], iterator_types = ["parallel"]}
      ins(%x : tensor<3xf32>) outs(%init : tensor<?xf32>) {
  ^bb0(%in: f32, %out: f32):
    linalg.yield %in : f32
  } -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @softmax
// CHECK-SAME: -> [2, 10]
// CHECK: C == 10
func.func @softmax(%x: tensor<2x10xf32>, %init: tensor<2x?xf32> {shapecalc.shape = #shapecalc.shape<2, C>}) -> tensor<2x?xf32> {
  %0 = linalg.softmax dimension(1) ins(%x : tensor<2x10xf32>) outs(%init : tensor<2x?xf32>) -> tensor<2x?xf32>
  return %0 : tensor<2x?xf32>
}

// CHECK-LABEL: @buffers
// CHECK: arg0_0 == 4 {{.*}}[extents-match]
func.func @buffers(%x: memref<?xf32>, %y: memref<4xf32>) {
  linalg.copy ins(%x : memref<?xf32>) outs(%y : memref<4xf32>)
  return
}
