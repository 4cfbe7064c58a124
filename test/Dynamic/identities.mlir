// An op that gives its operand vanishes. One that keeps only the shape does not.
//
// RUN: shapecalc-opt %s --canonicalize="test-convergence" | FileCheck %s

// CHECK-LABEL: @movement(
// CHECK-NEXT: return %arg0
func.func @movement(%x: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %0 = shapecalc.transpose %x permutation [0, 1, -1] : (tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %1 = shapecalc.pad %0 padding [0, 0, 0] mode reflect : (tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %2 = shapecalc.tile %1 repeats [1, 1, 1] : (tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %3 = shapecalc.dilate %2 dilations [1, 1, 1] : (tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %4 = shapecalc.flatten %3 from 1 to -2 : (tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %5 = shapecalc.concat %4 axis 0 : (tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %6 = shapecalc.split %5 axis 0 parts 1 : (tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %7 = shapecalc.slice %6 starts [0] ends [9223372036854775807]
      : (tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %8 = shapecalc.flip %7 axes [] : (tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %9 = shapecalc.squeeze %8 axes [] : (tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return %9 : tensor<?x?x?xf32>
}

// CHECK-LABEL: @windows(
// CHECK-NEXT: return %arg0
func.func @windows(%x: tensor<?x?x5xf32>) -> tensor<?x?x5xf32> {
  %0 = shapecalc.pool max %x window [1] : (tensor<?x?x5xf32>) -> tensor<?x?x5xf32>
  %1 = shapecalc.pool avg %0 window [1] padding same_upper
      : (tensor<?x?x5xf32>) -> tensor<?x?x5xf32>
  %2 = shapecalc.deconv_upsample %1 window [1] : (tensor<?x?x5xf32>) -> tensor<?x?x5xf32>
  %3 = shapecalc.im2col %2 window [1] : (tensor<?x?x5xf32>) -> tensor<?x?x5xf32>
  %4 = shapecalc.space_to_depth %3 block [1] : (tensor<?x?x5xf32>) -> tensor<?x?x5xf32>
  %5 = shapecalc.depth_to_space %4 block [1] : (tensor<?x?x5xf32>) -> tensor<?x?x5xf32>
  %6 = shapecalc.space_to_batch %5 block [1] : (tensor<?x?x5xf32>) -> tensor<?x?x5xf32>
  %7 = shapecalc.batch_to_space %6 block [1] : (tensor<?x?x5xf32>) -> tensor<?x?x5xf32>
  return %7 : tensor<?x?x5xf32>
}

// CHECK-LABEL: @arithmetic(
// CHECK-NEXT: return %arg0
func.func @arithmetic(%x: tensor<?x5xf32>) -> tensor<?x5xf32> {
  %0 = shapecalc.elementwise cast %x out_dtype f32 : (tensor<?x5xf32>) -> tensor<?x5xf32>
  %1 = shapecalc.dropout %0 rate 0.0 : (tensor<?x5xf32>) -> tensor<?x5xf32>
  %2 = shapecalc.resize linear %1 scales [1.0] : (tensor<?x5xf32>) -> tensor<?x5xf32>
  %3 = shapecalc.reduce sum %2 axes [] : (tensor<?x5xf32>) -> tensor<?x5xf32>
  %4 = shapecalc.gemm_pack lhs %3 block [1, 1] : (tensor<?x5xf32>) -> tensor<?x5xf32>
  return %4 : tensor<?x5xf32>
}

// CHECK-LABEL: @for_this_shape(
// CHECK-NEXT: return %arg0
func.func @for_this_shape(%x: tensor<1x1x4xf32>, %whole: tensor<1x1x4xf32>) -> tensor<1x1x4xf32> {
  %0 = shapecalc.reshape %x to [1, 1, -1] : (tensor<1x1x4xf32>) -> tensor<1x1x4xf32>
  %1 = shapecalc.broadcast %0 to [1, 1, 4] : (tensor<1x1x4xf32>) -> tensor<1x1x4xf32>
  %2 = shapecalc.slice %1 starts [-4] ends [100] axes [2] : (tensor<1x1x4xf32>) -> tensor<1x1x4xf32>
  %3 = shapecalc.flip %2 axes [0, 1] : (tensor<1x1x4xf32>) -> tensor<1x1x4xf32>
  %4 = shapecalc.transpose %3 permutation [1, 0, 2] : (tensor<1x1x4xf32>) -> tensor<1x1x4xf32>
  %5 = shapecalc.dilate %4 dilations [2, 3, 1] : (tensor<1x1x4xf32>) -> tensor<1x1x4xf32>
  %6 = shapecalc.reduce max %5 axes [0] keep_dims : (tensor<1x1x4xf32>) -> tensor<1x1x4xf32>
  %7 = shapecalc.resize nearest %6 sizes [4] : (tensor<1x1x4xf32>) -> tensor<1x1x4xf32>
  %8 = shapecalc.col2im %7 window [1] output_size [4] : (tensor<1x1x4xf32>) -> tensor<1x1x4xf32>
  %9 = shapecalc.insert_slice %8, %whole offsets [0, 0, 0]
      : (tensor<1x1x4xf32>, tensor<1x1x4xf32>) -> tensor<1x1x4xf32>
  %10 = shapecalc.assume %9 shape "(_, _, W)" where "W mod 2 == 0"
      : (tensor<1x1x4xf32>) -> tensor<1x1x4xf32>
  return %10 : tensor<1x1x4xf32>
}

// CHECK-LABEL: @unranked(
// CHECK-NEXT: return %arg0
func.func @unranked(%x: tensor<*xf32>) -> tensor<*xf32> {
  %0 = shapecalc.unsqueeze %x axes [] : (tensor<*xf32>) -> tensor<*xf32>
  %1 = shapecalc.dropout %0 rate 0.0 : (tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK-LABEL: @to_its_own_sizes(
// CHECK-NEXT: return %arg0
func.func @to_its_own_sizes(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?x4xf32>
  %0 = shapecalc.reshape %x to [%n, 4] : (tensor<?x4xf32>) -> tensor<?x4xf32>
  %1 = shapecalc.broadcast %0 to [%n, 4] : (tensor<?x4xf32>) -> tensor<?x4xf32>
  %2 = shapecalc.reshape %1 to [-1, 4] : (tensor<?x4xf32>) -> tensor<?x4xf32>
  return %2 : tensor<?x4xf32>
}

// CHECK-LABEL: @other_elements(
// CHECK-NEXT: shapecalc.transpose
// CHECK-NEXT: shapecalc.flip
// CHECK-NEXT: shapecalc.pad
// CHECK-NEXT: shapecalc.slice
// CHECK-NEXT: shapecalc.pool
// CHECK-NEXT: shapecalc.pool
// CHECK-NEXT: shapecalc.pool
// CHECK-NEXT: shapecalc.im2col
// CHECK-NEXT: shapecalc.im2col
// CHECK-NEXT: shapecalc.gemm_pack
// CHECK-NEXT: shapecalc.resize
// CHECK-NEXT: shapecalc.dropout
// CHECK-NEXT: shapecalc.elementwise
func.func @other_elements(%x: tensor<4x4x4xf32>) -> tensor<4x4x4xf32> {
  %0 = shapecalc.transpose %x permutation [1, 0, 2] : (tensor<4x4x4xf32>) -> tensor<4x4x4xf32>
  %1 = shapecalc.flip %0 axes [0] : (tensor<4x4x4xf32>) -> tensor<4x4x4xf32>
  %2 = shapecalc.pad %1 padding [0, 0, [1, -1]] : (tensor<4x4x4xf32>) -> tensor<4x4x4xf32>
  %3 = shapecalc.slice %2 starts [-1] ends [-100] steps [-1]
      : (tensor<4x4x4xf32>) -> tensor<4x4x4xf32>
  %4 = shapecalc.pool l2 %3 window [1] : (tensor<4x4x4xf32>) -> tensor<4x4x4xf32>
  %5 = shapecalc.pool max %4 window [3] padding [1] : (tensor<4x4x4xf32>) -> tensor<4x4x4xf32>
  %6 = shapecalc.pool max %5 window [1] strides [2] padding [[1, 2]] data_layout "NWC"
      : (tensor<4x4x4xf32>) -> tensor<4x4x4xf32>
  %7 = shapecalc.im2col %6 window [1] column_layout "NLK" : (tensor<4x4x4xf32>) -> tensor<4x4x4xf32>
  %8 = shapecalc.im2col %7 window [1] data_layout "NWC" : (tensor<4x4x4xf32>) -> tensor<4x4x4xf32>
  %9 = shapecalc.gemm_pack rhs %8 block [1, 1] : (tensor<4x4x4xf32>) -> tensor<4x4x4xf32>
  %10 = shapecalc.resize linear %9 scales [1.1] : (tensor<4x4x4xf32>) -> tensor<4x4x4xf32>
  %11 = shapecalc.dropout %10 rate 0.5 : (tensor<4x4x4xf32>) -> tensor<4x4x4xf32>
  %12 = shapecalc.elementwise relu %11 : (tensor<4x4x4xf32>) -> tensor<4x4x4xf32>
  return %12 : tensor<4x4x4xf32>
}

// CHECK-LABEL: @other_sizes_at_run_time(
// CHECK-NEXT: shapecalc.slice
// CHECK-NEXT: shapecalc.reduce
// CHECK-NEXT: shapecalc.tile
// CHECK-NEXT: shapecalc.assume
func.func @other_sizes_at_run_time(%x: tensor<?x?xf32>, %n: index) -> tensor<?x?xf32> {
  %0 = shapecalc.slice %x starts [0] ends [100] : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %1 = shapecalc.reduce sum %0 axes [1] keep_dims : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %2 = shapecalc.tile %1 repeats [1, %n] : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %3 = shapecalc.assume %2 shape "(N, _)" where "N >= 2" : (tensor<?x?xf32>) -> tensor<?x?xf32>
  return %3 : tensor<?x?xf32>
}

// CHECK-LABEL: @other_element_type(
// CHECK-NEXT: shapecalc.elementwise
func.func @other_element_type(%x: tensor<4xf32>) -> tensor<4xf16> {
  %0 = shapecalc.elementwise cast %x out_dtype f16 : (tensor<4xf32>) -> tensor<4xf16>
  return %0 : tensor<4xf16>
}
