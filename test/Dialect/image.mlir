// Inference for pooling and the other ops on images. Each op keeps its meaning through the printed
// form, the generic form and bytecode.
//
// DEFINE: %{check} = shapecalc-opt --shapecalc-infer-shapes | FileCheck %s
// RUN: shapecalc-opt %s | %{check}
// RUN: shapecalc-opt %s --mlir-print-op-generic | %{check}
// RUN: shapecalc-opt %s --emit-bytecode | %{check}

// CHECK-LABEL: @pool(
func.func @pool(%x: tensor<1x8x112x112xf32>, %dynamic: tensor<?x8x?x8xf32>,
    %unranked: tensor<*xf32>, %k: index) {
  // CHECK: shapecalc.pool {{.*}} -> tensor<1x8x56x56xf32>
  %0 = shapecalc.pool max %x window [3, 3] strides [2, 2] rounding ceil
      : (tensor<1x8x112x112xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.pool {{.*}} -> tensor<1x8x56x55xf32>
  %1 = shapecalc.pool avg %x window [3, 3] strides [2, 2] padding [1, 0] count_padding
      : (tensor<1x8x112x112xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.pool {{.*}} -> tensor<1x5x111x112xf32>
  %2 = shapecalc.pool l2 %x window [2, 2] dilations [3, 1] data_layout "NHWC"
      : (tensor<1x8x112x112xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.pool {{.*}} -> (tensor<?x8x?x4xf32>, tensor<?x8x?x4xi64>)
  %3:2 = shapecalc.pool max %dynamic window [2, 2] strides [2, 2] with_indices
      : (tensor<?x8x?x8xf32>) -> (tensor<*xf32>, tensor<*xi64>)
  // CHECK: shapecalc.pool {{.*}} -> tensor<?x?x?xf32>
  %4 = shapecalc.pool max %unranked window [%k] : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @unpool(
func.func @unpool(%x: tensor<1x2x4x4xf32>, %i: tensor<1x2x4x4xi64>,
    %dynamic: tensor<?x?x?x?xf32>, %height: index) {
  // CHECK: shapecalc.unpool {{.*}} -> tensor<1x2x8x9xf32>
  %0 = shapecalc.unpool %x, %i output_size [8, 9]
      : (tensor<1x2x4x4xf32>, tensor<1x2x4x4xi64>) -> tensor<*xf32>
  // The indices have the input's shape.
  // CHECK: shapecalc.unpool {{.*}} -> tensor<1x2x?x9xf32>
  %1 = shapecalc.unpool %dynamic, %i output_size [%height, 9]
      : (tensor<?x?x?x?xf32>, tensor<1x2x4x4xi64>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @space_and_depth(
func.func @space_and_depth(%x: tensor<1x12x8x9xf32>, %dynamic: tensor<?x?x8x3xf32>,
    %other: tensor<?x?x4x?xf32>) {
  // CHECK: shapecalc.space_to_depth {{.*}} -> tensor<1x72x4x3xf32>
  %0 = shapecalc.space_to_depth %x block [2, 3] : (tensor<1x12x8x9xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.depth_to_space {{.*}} -> tensor<1x2x16x27xf32>
  %1 = shapecalc.depth_to_space %x block [2, 3] : (tensor<1x12x8x9xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.space_to_depth {{.*}} -> tensor<?x?x4x12xf32>
  %2 = shapecalc.space_to_depth %dynamic block [2, 2] data_layout "NHWC"
      : (tensor<?x?x8x3xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.depth_to_space {{.*}} -> tensor<?x?x8x?xf32>
  %3 = shapecalc.depth_to_space %other block [2, 2] : (tensor<?x?x4x?xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @space_and_batch(
func.func @space_and_batch(%x: tensor<4x3x7x8xf32>, %dynamic: tensor<?x3x8xf32>, %p: index,
    %other: tensor<?x3x8xf32>) {
  // CHECK: shapecalc.space_to_batch {{.*}} -> tensor<16x3x4x4xf32>
  %0 = shapecalc.space_to_batch %x block [2, 2] padding [[0, 1], 0]
      : (tensor<4x3x7x8xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.batch_to_space {{.*}} -> tensor<1x3x13x12xf32>
  %1 = shapecalc.batch_to_space %x block [2, 2] padding [[0, 1], 2]
      : (tensor<4x3x7x8xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.space_to_batch {{.*}} -> tensor<?x3x?xf32>
  %2 = shapecalc.space_to_batch %dynamic block [2] padding [%p]
      : (tensor<?x3x8xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.batch_to_space {{.*}} -> tensor<?x3x16xf32>
  %3 = shapecalc.batch_to_space %other block [2] : (tensor<?x3x8xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @roi_align(
func.func @roi_align(%x: tensor<1x16x50x50xf32>, %rois: tensor<10x5xf32>,
    %dynamic: tensor<?x?x?x16xf32>, %any: tensor<?x5xf32>) {
  // CHECK: shapecalc.roi_align {{.*}} -> tensor<10x16x7x6xf32>
  %0 = shapecalc.roi_align %x, %rois output_size [7, 6]
      : (tensor<1x16x50x50xf32>, tensor<10x5xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.roi_align {{.*}} -> tensor<?x7x6x16xf32>
  %1 = shapecalc.roi_align %dynamic, %any output_size [7, 6] data_layout "NHWC"
      : (tensor<?x?x?x16xf32>, tensor<?x5xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @prior_box(
func.func @prior_box(%x: tensor<1x8x5x5xf32>, %dynamic: tensor<1x8x?x5xf32>) {
  // CHECK: shapecalc.prior_box {{.*}} -> tensor<2x300xf32>
  %0 = shapecalc.prior_box %x min_sizes [30.0] max_sizes [60.0] aspect_ratios [1.0, 2.0]
      : (tensor<1x8x5x5xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.prior_box {{.*}} -> tensor<2x?xf32>
  %1 = shapecalc.prior_box %dynamic min_sizes [30.0] aspect_ratios [1.0]
      : (tensor<1x8x?x5xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @resize(
func.func @resize(%x: tensor<1x8x5x5xf32>, %dynamic: tensor<?x8x?x?xf32>, %width: index) {
  // CHECK: shapecalc.resize {{.*}} -> tensor<1x8x10x2xf32>
  %0 = shapecalc.resize nearest %x scales [2.0, 0.5] : (tensor<1x8x5x5xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.resize {{.*}} -> tensor<1x3x5x5xf32>
  %1 = shapecalc.resize linear %x sizes [3] axes [1] : (tensor<1x8x5x5xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.resize {{.*}} -> tensor<?x8x7x?xf32>
  %2 = shapecalc.resize cubic %dynamic sizes [7, %width] : (tensor<?x8x?x?xf32>) -> tensor<*xf32>
  return
}
