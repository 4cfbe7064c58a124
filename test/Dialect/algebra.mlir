// Inference for arithmetic. Each op keeps its meaning through the printed form, the generic form
// and bytecode.
//
// DEFINE: %{check} = shapecalc-opt --shapecalc-infer-shapes | FileCheck %s
// RUN: shapecalc-opt %s | %{check}
// RUN: shapecalc-opt %s --mlir-print-op-generic | %{check}
// RUN: shapecalc-opt %s --emit-bytecode | %{check}

// CHECK-LABEL: @matmul(
func.func @matmul(%a: tensor<2x1x4x8xf32>, %b: tensor<3x8x5xf32>, %vector: tensor<8xf32>,
    %dynamic: tensor<?x4x?xf32>, %unranked: tensor<*xf32>) {
  // CHECK: shapecalc.matmul {{.*}} -> tensor<2x3x4x5xf32>
  %0 = shapecalc.matmul %a, %b : (tensor<2x1x4x8xf32>, tensor<3x8x5xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.matmul {{.*}} -> tensor<2x1x4xf32>
  %1 = shapecalc.matmul %a, %vector : (tensor<2x1x4x8xf32>, tensor<8xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.matmul {{.*}} -> tensor<f32>
  %2 = shapecalc.matmul %vector, %vector : (tensor<8xf32>, tensor<8xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.matmul {{.*}} -> tensor<3x4x5xf32>
  %3 = shapecalc.matmul %dynamic, %b : (tensor<?x4x?xf32>, tensor<3x8x5xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.matmul {{.*}} -> tensor<*xf32>
  %4 = shapecalc.matmul %unranked, %b : (tensor<*xf32>, tensor<3x8x5xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @elementwise(
func.func @elementwise(%a: tensor<2x1x4xf32>, %b: tensor<3x1xf32>, %mask: tensor<5x1x1x1xi1>) {
  // CHECK: shapecalc.elementwise {{.*}} -> tensor<2x1x4xf32>
  %0 = shapecalc.elementwise relu %a : (tensor<2x1x4xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.elementwise {{.*}} -> tensor<2x3x4xf32>
  %1 = shapecalc.elementwise add %a, %b : (tensor<2x1x4xf32>, tensor<3x1xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.elementwise {{.*}} -> tensor<2x3x4xi1>
  %2 = shapecalc.elementwise lt %a, %b : (tensor<2x1x4xf32>, tensor<3x1xf32>) -> tensor<*xi1>
  // CHECK: shapecalc.elementwise {{.*}} -> tensor<5x2x3x4xf32>
  %3 = shapecalc.elementwise select %mask, %a, %b
      : (tensor<5x1x1x1xi1>, tensor<2x1x4xf32>, tensor<3x1xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.elementwise {{.*}} -> tensor<2x1x4xbf16>
  %4 = shapecalc.elementwise cast %a out_dtype bf16 : (tensor<2x1x4xf32>) -> tensor<*xbf16>
  return
}

// CHECK-LABEL: @elementwise_dynamic(
func.func @elementwise_dynamic(%a: tensor<?x?x?xf32>, %b: tensor<1x5x0xf32>,
    %unranked: tensor<*xf32>) {
  // An unknown extent may be 1, so only an extent other than 1 decides.
  // CHECK: shapecalc.elementwise {{.*}} -> tensor<?x5x0xf32>
  %0 = shapecalc.elementwise mul %a, %b : (tensor<?x?x?xf32>, tensor<1x5x0xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.elementwise {{.*}} -> tensor<*xf32>
  %1 = shapecalc.elementwise mul %unranked, %b : (tensor<*xf32>, tensor<1x5x0xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @dropout(
func.func @dropout(%x: tensor<2x3x4xf32>, %unranked: tensor<*xf32>) {
  // CHECK: shapecalc.dropout {{.*}} -> tensor<2x3x4xf32>
  %0 = shapecalc.dropout %x rate 0.5 : (tensor<2x3x4xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.dropout {{.*}} -> tensor<?x?x?x?xf32>
  %1 = shapecalc.dropout %unranked rate 1 spatial_rank 2 : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @reduce(
func.func @reduce(%x: tensor<2x3x4xf32>, %dynamic: tensor<?x8x?x?xf32>, %unranked: tensor<*xf32>) {
  // CHECK: shapecalc.reduce {{.*}} -> tensor<3xf32>
  %0 = shapecalc.reduce sum %x axes [0, -1] : (tensor<2x3x4xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.reduce {{.*}} -> tensor<f32>
  %1 = shapecalc.reduce max %x : (tensor<2x3x4xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.reduce {{.*}} -> tensor<?x8x1x1xf32>
  %2 = shapecalc.reduce mean %dynamic axes [2, 3] keep_dims : (tensor<?x8x?x?xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.reduce {{.*}} -> tensor<f32>
  %3 = shapecalc.reduce prod %unranked : (tensor<*xf32>) -> tensor<*xf32>
  return
}
