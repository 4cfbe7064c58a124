// Inference for the ops whose rule the user writes. Each op keeps its meaning through the printed
// form, the generic form and bytecode.
//
// DEFINE: %{check} = shapecalc-opt --shapecalc-infer-shapes | FileCheck %s
// RUN: shapecalc-opt %s | %{check}
// RUN: shapecalc-opt %s --mlir-print-op-generic | %{check}
// RUN: shapecalc-opt %s --emit-bytecode | %{check}

// CHECK-LABEL: @assume(
func.func @assume(%x: tensor<1x3x32x48xf32>, %unranked: tensor<*xf32>) {
  // CHECK: shapecalc.assume {{.*}} -> tensor<1x3x32x48xf32>
  %0 = shapecalc.assume %x shape "(_, 3, H, W)" where "H mod 16 == 0"
      : (tensor<1x3x32x48xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.assume {{.*}} -> tensor<?x3x?x?xf32>
  %1 = shapecalc.assume %unranked shape "(_, 3, H, W)" where "H >= 32"
      : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @custom(
func.func @custom(%x: tensor<1x8x5x5xf32>, %scale: tensor<8xf32>, %dynamic: tensor<?x7x9xf32>) {
  // CHECK: shapecalc.custom {{.*}} -> tensor<1x8x10x10xf32>
  %0 = shapecalc.custom %x, %scale name "upscale" signature "(N, C, H, W), (C) -> (N, C, 2 * H, 2 * W)"
      : (tensor<1x8x5x5xf32>, tensor<8xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.custom {{.*}} -> (tensor<?x7x3xf32>, tensor<?x7x?xi64>)
  %1:2 = shapecalc.custom %dynamic name "top_k" signature "[K] (rest..., _) -> (rest..., K), (rest..., ?)" sizes [3]
      : (tensor<?x7x9xf32>) -> (tensor<*xf32>, tensor<*xi64>)
  // CHECK: shapecalc.custom {{.*}} -> tensor<*xf32>
  %2 = shapecalc.custom %x name "opaque" : (tensor<1x8x5x5xf32>) -> tensor<*xf32>
  return
}
