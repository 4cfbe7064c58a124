// RUN: shapecalc-opt %s --convert-shapecalc-to-linalg | FileCheck %s \
// RUN:   --implicit-check-not=linalg.transpose --implicit-check-not=linalg.generic

// A layout that a named op has is used as it is.

// CHECK-LABEL: @channels_last
// CHECK: tensor.pad %arg0 low[0, 0, 0, 0] high[0, 1, 1, 0]
// CHECK: linalg.conv_2d_nhwc_hwcf {dilations = dense<1> : tensor<2xi64>, strides = dense<2> : tensor<2xi64>}
// CHECK-SAME: tensor<?x9x9x3xi8>, tensor<3x3x3x5xi8>) outs(%{{.*}} : tensor<?x4x4x5xi32>)
func.func @channels_last(%x: tensor<?x8x8x3xi8>, %w: tensor<3x3x3x5xi8>) -> tensor<?x4x4x5xi32> {
  %y = shapecalc.conv %x, %w strides [2, 2] padding same_upper data_layout "NHWC"
      kernel_layout "HWIO" out_dtype i32 : (tensor<?x8x8x3xi8>, tensor<3x3x3x5xi8>) -> tensor<?x4x4x5xi32>
  return %y : tensor<?x4x4x5xi32>
}

// CHECK-LABEL: @run_time_padding
// CHECK: tensor.pad %arg0 low[0, 0, %arg2] high[0, 0, %arg2]
// CHECK: linalg.conv_1d_ncw_fcw
func.func @run_time_padding(%x: tensor<1x3x?xf32>, %w: tensor<5x3x3xf32>, %p: index) -> tensor<1x5x?xf32> {
  %y = shapecalc.conv %x, %w padding [%p] : (tensor<1x3x?xf32>, tensor<5x3x3xf32>) -> tensor<1x5x?xf32>
  return %y : tensor<1x5x?xf32>
}

// CHECK-LABEL: @groups
// CHECK: linalg.depthwise_conv_2d_nchw_chw
// CHECK: linalg.conv_2d_ngchw_gfchw
func.func @groups(%x: tensor<1x4x?x?xf32>, %w: tensor<4x1x3x3xf32>, %v: tensor<6x2x1x1xf32>) -> tensor<1x6x?x?xf32> {
  %0 = shapecalc.conv %x, %w groups 4 : (tensor<1x4x?x?xf32>, tensor<4x1x3x3xf32>) -> tensor<1x4x?x?xf32>
  %1 = shapecalc.conv %0, %v groups 2 : (tensor<1x4x?x?xf32>, tensor<6x2x1x1xf32>) -> tensor<1x6x?x?xf32>
  return %1 : tensor<1x6x?x?xf32>
}

// CHECK-LABEL: @overhang
// CHECK: %[[LOWEST:.*]] = arith.constant 0xFF800000 : f32
// CHECK: tensor.pad %arg0 low[0, 0, 0, 0] high[0, 0, 1, 0]
// CHECK: tensor.yield %[[LOWEST]]
// CHECK: linalg.pooling_nchw_max
func.func @overhang(%x: tensor<1x2x5x4xf32>) -> tensor<1x2x3x2xf32> {
  %y = shapecalc.pool max %x window [2, 2] strides [2, 2] rounding ceil
      : (tensor<1x2x5x4xf32>) -> tensor<1x2x3x2xf32>
  return %y : tensor<1x2x3x2xf32>
}

// CHECK-LABEL: @products
// CHECK: linalg.dot
// CHECK: linalg.matvec
// CHECK: linalg.vecmat
// CHECK: linalg.matmul
// CHECK: linalg.batch_matmul
// CHECK: linalg.contract
func.func @products(%v: tensor<?xf32>, %m: tensor<?x?xf32>, %b: tensor<2x?x?xf32>) {
  %0 = shapecalc.matmul %v, %v : (tensor<?xf32>, tensor<?xf32>) -> tensor<f32>
  %1 = shapecalc.matmul %m, %v : (tensor<?x?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %2 = shapecalc.matmul %v, %m : (tensor<?xf32>, tensor<?x?xf32>) -> tensor<?xf32>
  %3 = shapecalc.matmul %m, %m : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  %4 = shapecalc.matmul %b, %b : (tensor<2x?x?xf32>, tensor<2x?x?xf32>) -> tensor<2x?x?xf32>
  %5 = shapecalc.matmul %b, %m : (tensor<2x?x?xf32>, tensor<?x?xf32>) -> tensor<2x?x?xf32>
  return
}
