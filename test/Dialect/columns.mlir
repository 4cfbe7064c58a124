// Inference for the ops that turn a convolution into matrix products. Each op keeps its meaning
// through the printed form, the generic form and bytecode.
//
// DEFINE: %{check} = shapecalc-opt --shapecalc-infer-shapes | FileCheck %s
// RUN: shapecalc-opt %s | %{check}
// RUN: shapecalc-opt %s --mlir-print-op-generic | %{check}
// RUN: shapecalc-opt %s --emit-bytecode | %{check}

// CHECK-LABEL: @im2col(
func.func @im2col(%x: tensor<1x4x8x8xf32>) {
  // CHECK: shapecalc.im2col {{.*}} -> tensor<1x36x36xf32>
  %0 = shapecalc.im2col %x window [3, 3] : (tensor<1x4x8x8xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.im2col {{.*}} -> tensor<1x16x37xf32>
  %1 = shapecalc.im2col %x window [3, 3] strides [2, 2] padding [1, 1] column_layout "NLK" append_ones pad_value -1.5
      : (tensor<1x4x8x8xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.im2col {{.*}} -> tensor<1x2x12x36xf32>
  %2 = shapecalc.im2col %x window [2, 3] dilations [2, 1] groups 2
      : (tensor<1x4x8x8xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.im2col {{.*}} -> tensor<1x4x21x8xf32>
  %3 = shapecalc.im2col %x window [2, 2] data_layout "NHWC" groups 4 column_layout "NGLK"
      : (tensor<1x4x8x8xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @im2col_dynamic(
func.func @im2col_dynamic(%x: tensor<?x4x?x8xf32>, %static: tensor<1x4x8x8xf32>, %k: index,
    %unranked: tensor<*xf32>) {
  // CHECK: shapecalc.im2col {{.*}} -> tensor<?x36x?xf32>
  %0 = shapecalc.im2col %x window [3, 3] : (tensor<?x4x?x8xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.im2col {{.*}} -> tensor<1x?x64xf32>
  %1 = shapecalc.im2col %static window [%k, 3] padding same_upper
      : (tensor<1x4x8x8xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.im2col {{.*}} -> tensor<?x2x?x?xf32>
  %2 = shapecalc.im2col %unranked window [3, 3] groups 2 : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @col2im(
func.func @col2im(%x: tensor<1x36x36xf32>, %grouped: tensor<1x2x16x18xf32>,
    %dynamic: tensor<?x36x?xf32>, %height: index) {
  // CHECK: shapecalc.col2im {{.*}} -> tensor<1x4x8x8xf32>
  %0 = shapecalc.col2im %x window [3, 3] output_size [8, 8] : (tensor<1x36x36xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.col2im {{.*}} -> tensor<1x8x8x4xf32>
  %1 = shapecalc.col2im %grouped window [3, 3] strides [2, 2] padding [1, 1] output_size [8, 8] groups 2 data_layout "NHWC" column_layout "NGLK"
      : (tensor<1x2x16x18xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.col2im {{.*}} -> tensor<?x4x?x8xf32>
  %2 = shapecalc.col2im %dynamic window [3, 3] output_size [%height, 8]
      : (tensor<?x36x?xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @filter_to_matrix(
func.func @filter_to_matrix(%w: tensor<16x4x3x3xf32>, %b: tensor<16xf32>,
    %dynamic: tensor<3x3x?x16xf32>) {
  // CHECK: shapecalc.filter_to_matrix {{.*}} -> tensor<36x16xf32>
  %0 = shapecalc.filter_to_matrix %w : (tensor<16x4x3x3xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.filter_to_matrix {{.*}} -> tensor<2x37x8xf32>
  %1 = shapecalc.filter_to_matrix %w, %b groups 2
      : (tensor<16x4x3x3xf32>, tensor<16xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.filter_to_matrix {{.*}} -> tensor<?x16xf32>
  %2 = shapecalc.filter_to_matrix %dynamic kernel_layout "HWIO"
      : (tensor<3x3x?x16xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @winograd_transform(
func.func @winograd_transform(%w: tensor<16x8x3x3xf32>, %x: tensor<1x8x18x19xf32>,
    %m: tensor<1x36x20x16xf32>) {
  // CHECK: shapecalc.winograd_transform {{.*}} -> tensor<36x8x16xf32>
  %0 = shapecalc.winograd_transform filter %w tile [4, 4] : (tensor<16x8x3x3xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.winograd_transform {{.*}} -> tensor<1x36x20x8xf32>
  %1 = shapecalc.winograd_transform input %x tile [4, 4] window [3, 3]
      : (tensor<1x8x18x19xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.winograd_transform {{.*}} -> tensor<1x32x45x8xf32>
  %2 = shapecalc.winograd_transform input %x tile [2, 4] window [3, 5] padding same_upper
      : (tensor<1x8x18x19xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.winograd_transform {{.*}} -> tensor<1x16x17x16xf32>
  %3 = shapecalc.winograd_transform output %m tile [4, 4] window [3, 3] output_size [16, 17] data_layout "NHWC"
      : (tensor<1x36x20x16xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @winograd_transform_dynamic(
func.func @winograd_transform_dynamic(%w: tensor<3x?x16xf32>, %x: tensor<?x8x?x?xf32>,
    %m: tensor<*xf32>, %height: index) {
  // CHECK: shapecalc.winograd_transform {{.*}} -> tensor<4x?x16xf32>
  %0 = shapecalc.winograd_transform filter %w tile [2] kernel_layout "WIO"
      : (tensor<3x?x16xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.winograd_transform {{.*}} -> tensor<?x36x?x8xf32>
  %1 = shapecalc.winograd_transform input %x tile [4, 4] window [3, 3]
      : (tensor<?x8x?x?xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.winograd_transform {{.*}} -> tensor<?x?x?x17xf32>
  %2 = shapecalc.winograd_transform output %m tile [4, 4] window [3, 3] output_size [%height, 17]
      : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @gemm_pack(
func.func @gemm_pack(%a: tensor<10x7xf32>, %b: tensor<5x7x10xf32>, %dynamic: tensor<?x7xf32>) {
  // CHECK: shapecalc.gemm_pack {{.*}} -> tensor<3x28xf32>
  %0 = shapecalc.gemm_pack lhs %a block [4, 1] : (tensor<10x7xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.gemm_pack {{.*}} -> tensor<5x2x64xf32>
  %1 = shapecalc.gemm_pack rhs %b block [2, 4] interleave 2 : (tensor<5x7x10xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.gemm_pack {{.*}} -> tensor<?x32xf32>
  %2 = shapecalc.gemm_pack lhs %dynamic block [4, 2] : (tensor<?x7xf32>) -> tensor<*xf32>
  return
}
