// Inference for convolutions. Each op keeps its meaning through the printed form, the generic form
// and bytecode.
//
// DEFINE: %{check} = shapecalc-opt --shapecalc-infer-shapes | FileCheck %s
// RUN: shapecalc-opt %s | %{check}
// RUN: shapecalc-opt %s --mlir-print-op-generic | %{check}
// RUN: shapecalc-opt %s --emit-bytecode | %{check}

// CHECK-LABEL: @conv(
func.func @conv(%x: tensor<1x3x224x224xf32>, %w: tensor<64x3x7x7xf32>, %b: tensor<64xf32>) {
  // CHECK: shapecalc.conv {{.*}} -> tensor<1x64x112x112xf32>
  %0 = shapecalc.conv %x, %w, %b strides [2, 2] padding [3, 3]
      : (tensor<1x3x224x224xf32>, tensor<64x3x7x7xf32>, tensor<64xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.conv {{.*}} -> tensor<1x64x213x212xf32>
  %1 = shapecalc.conv %x, %w padding [[0, 1], [2, 4]] dilations [2, 3]
      : (tensor<1x3x224x224xf32>, tensor<64x3x7x7xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.conv {{.*}} -> tensor<1x64x75x45xf32>
  %2 = shapecalc.conv %x, %w strides [3, 5] padding same_lower
      : (tensor<1x3x224x224xf32>, tensor<64x3x7x7xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @conv_spatial_ranks(
func.func @conv_spatial_ranks(%line: tensor<2x4x10xf32>, %w1: tensor<6x2x3xf32>,
    %volume: tensor<1x2x8x9x10xf32>, %w3: tensor<4x2x1x2x3xf32>, %four: tensor<1x1x5x5x5x5xf32>,
    %w4: tensor<2x1x1x2x3x4xf32>) {
  // CHECK: shapecalc.conv {{.*}} -> tensor<2x6x8xf32>
  %0 = shapecalc.conv %line, %w1 groups 2 : (tensor<2x4x10xf32>, tensor<6x2x3xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.conv {{.*}} -> tensor<1x4x8x8x8xf32>
  %1 = shapecalc.conv %volume, %w3
      : (tensor<1x2x8x9x10xf32>, tensor<4x2x1x2x3xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.conv {{.*}} -> tensor<1x2x5x4x3x2xf32>
  %2 = shapecalc.conv %four, %w4
      : (tensor<1x1x5x5x5x5xf32>, tensor<2x1x1x2x3x4xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @conv_rounding(
func.func @conv_rounding(%x: tensor<1x1x5xf32>, %w: tensor<1x1x2xf32>) {
  // CHECK: shapecalc.conv {{.*}} -> tensor<1x1x3xf32>
  %0 = shapecalc.conv %x, %w strides [2] padding [1]
      : (tensor<1x1x5xf32>, tensor<1x1x2xf32>) -> tensor<*xf32>
  // The fourth window would start in the high padding.
  // CHECK: shapecalc.conv {{.*}} -> tensor<1x1x3xf32>
  %1 = shapecalc.conv %x, %w strides [2] padding [1] rounding ceil
      : (tensor<1x1x5xf32>, tensor<1x1x2xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.conv {{.*}} -> tensor<1x1x4xf32>
  %2 = shapecalc.conv %x, %w strides [2] padding [1] rounding ceil_all
      : (tensor<1x1x5xf32>, tensor<1x1x2xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.conv {{.*}} -> tensor<1x1x3xf32>
  %3 = shapecalc.conv %x, %w strides [2] rounding ceil
      : (tensor<1x1x5xf32>, tensor<1x1x2xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @conv_layouts(
func.func @conv_layouts(%x: tensor<1x8x9x3xf32>, %w: tensor<3x3x3x20xf32>,
    %blocked: tensor<1x2x8x8x4xf32>, %packed: tensor<2x2x3x3x4x16xf32>) {
  // CHECK: shapecalc.conv {{.*}} -> tensor<1x6x7x20xf32>
  %0 = shapecalc.conv %x, %w data_layout "NHWC" kernel_layout "HWIO"
      : (tensor<1x8x9x3xf32>, tensor<3x3x3x20xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.conv {{.*}} -> tensor<1x2x6x7x16xf32>
  %1 = shapecalc.conv %x, %w data_layout "NHWC" kernel_layout "HWIO" out_layout "NCHW16c"
      : (tensor<1x8x9x3xf32>, tensor<3x3x3x20xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.conv {{.*}} -> tensor<1x8x6x6x4xf32>
  %2 = shapecalc.conv %blocked, %packed data_layout "NCHW4c" kernel_layout "OIHW4i16o"
      : (tensor<1x2x8x8x4xf32>, tensor<2x2x3x3x4x16xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @conv_dynamic(
func.func @conv_dynamic(%x: tensor<?x3x?x224xf32>, %w: tensor<64x3x7x7xf32>,
    %static: tensor<1x3x224x224xf32>, %s: index, %p: index, %unranked: tensor<*xf32>,
    %filter: tensor<*xf32>, %b: tensor<8xf32>, %a: tensor<*xf32>, %f: tensor<*xf32>,
    %c: tensor<*xf32>, %g: tensor<*xf32>) {
  // CHECK: shapecalc.conv {{.*}} -> tensor<?x64x?x112xf32>
  %0 = shapecalc.conv %x, %w strides [2, 2] padding [3, 3]
      : (tensor<?x3x?x224xf32>, tensor<64x3x7x7xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.conv {{.*}} -> tensor<1x64x112x?xf32>
  %1 = shapecalc.conv %static, %w strides [2, %s] padding [3, [0, %p]]
      : (tensor<1x3x224x224xf32>, tensor<64x3x7x7xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.conv {{.*}} -> tensor<?x64x?x?xf32>
  %2 = shapecalc.conv %unranked, %w : (tensor<*xf32>, tensor<64x3x7x7xf32>) -> tensor<*xf32>
  // The bias tells the channels, and the padding mode needs no window.
  // CHECK: shapecalc.conv {{.*}} -> tensor<1x8x224x224xf32>
  %3 = shapecalc.conv %static, %filter, %b padding same_upper
      : (tensor<1x3x224x224xf32>, tensor<*xf32>, tensor<8xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.conv {{.*}} -> tensor<*xf32>
  %4 = shapecalc.conv %a, %f : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.conv {{.*}} -> tensor<?x?x?xf32>
  %5 = shapecalc.conv %c, %g strides [1] : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @conv_transpose(
func.func @conv_transpose(%x: tensor<1x8x14x14xf32>, %w: tensor<8x4x3x3xf32>, %b: tensor<8xf32>) {
  // CHECK: shapecalc.conv_transpose {{.*}} -> tensor<1x4x28x27xf32>
  %0 = shapecalc.conv_transpose %x, %w strides [2, 2] padding [1, 1] output_padding [1, 0]
      : (tensor<1x8x14x14xf32>, tensor<8x4x3x3xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.conv_transpose {{.*}} -> tensor<1x8x18x16xf32>
  %1 = shapecalc.conv_transpose %x, %w, %b dilations [2, 1] groups 2
      : (tensor<1x8x14x14xf32>, tensor<8x4x3x3xf32>, tensor<8xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.conv_transpose {{.*}} -> tensor<1x4x28x42xf32>
  %2 = shapecalc.conv_transpose %x, %w strides [2, 3] padding same_upper
      : (tensor<1x8x14x14xf32>, tensor<8x4x3x3xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.conv_transpose {{.*}} -> tensor<1x4x29x30xf32>
  %3 = shapecalc.conv_transpose %x, %w strides [2, 2] output_size [29, 30]
      : (tensor<1x8x14x14xf32>, tensor<8x4x3x3xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.conv_transpose {{.*}} -> tensor<1x4x20x28xf32>
  %4 = shapecalc.conv_transpose %x, %w strides [2, 2] padding same_lower output_size [20, 28]
      : (tensor<1x8x14x14xf32>, tensor<8x4x3x3xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @conv_transpose_dynamic(
func.func @conv_transpose_dynamic(%x: tensor<?x8x?x14xf32>, %w: tensor<8x4x3x3xf32>,
    %extra: index, %unranked: tensor<*xf32>, %width: index) {
  // CHECK: shapecalc.conv_transpose {{.*}} -> tensor<?x4x?x29xf32>
  %0 = shapecalc.conv_transpose %x, %w strides [2, 2]
      : (tensor<?x8x?x14xf32>, tensor<8x4x3x3xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.conv_transpose {{.*}} -> tensor<?x4x?x?xf32>
  %1 = shapecalc.conv_transpose %x, %w strides [2, 2] output_padding [0, %extra]
      : (tensor<?x8x?x14xf32>, tensor<8x4x3x3xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.conv_transpose {{.*}} -> tensor<?x4x10x?xf32>
  %2 = shapecalc.conv_transpose %unranked, %w output_size [10, %width]
      : (tensor<*xf32>, tensor<8x4x3x3xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @tvm_conv3d_transpose_attrs(
func.func @tvm_conv3d_transpose_attrs(%x: tensor<1x4x5x6x8xi8>, %w: tensor<2x3x3x3x8xi8>) {
  // All nine attributes of TVM's Conv3DTransposeAttrs. Its out_dtype gives the result's elements.
  // CHECK: shapecalc.conv_transpose {{.*}} -> tensor<1x6x8x9x15xi32>
  %0 = shapecalc.conv_transpose %x, %w strides [2, 2, 2] padding [[0, 1], 1, 0] output_padding [1, 0, 0] dilations [1, 1, 2] groups 2 data_layout "NDHWC" kernel_layout "DHWOI" out_layout "NCDHW" out_dtype i32
      : (tensor<1x4x5x6x8xi8>, tensor<2x3x3x3x8xi8>) -> tensor<*xi32>
  return
}

// CHECK-LABEL: @deconv_upsample(
func.func @deconv_upsample(%x: tensor<1x8x4x4xf32>, %dynamic: tensor<?x?x4x8xf32>,
    %unranked: tensor<*xf32>, %k: index) {
  // CHECK: shapecalc.deconv_upsample {{.*}} -> tensor<1x8x11x11xf32>
  %0 = shapecalc.deconv_upsample %x window [3, 3] strides [2, 2]
      : (tensor<1x8x4x4xf32>) -> tensor<*xf32>
  // Padding above `span - 1` crops.
  // CHECK: shapecalc.deconv_upsample {{.*}} -> tensor<1x8x5x12xf32>
  %1 = shapecalc.deconv_upsample %x window [3, 3] strides [2, 2] padding [3, 0] output_padding [0, 1]
      : (tensor<1x8x4x4xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.deconv_upsample {{.*}} -> tensor<1x8x12x9xf32>
  %2 = shapecalc.deconv_upsample %x window [3, 2] strides [2, 2] output_size [10, 8]
      : (tensor<1x8x4x4xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.deconv_upsample {{.*}} -> tensor<?x?x12x8xf32>
  %3 = shapecalc.deconv_upsample %dynamic window [3, 3] dilations [1, 2] data_layout "NHWC"
      : (tensor<?x?x4x8xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.deconv_upsample {{.*}} -> tensor<?x?x?xf32>
  %4 = shapecalc.deconv_upsample %unranked window [%k] : (tensor<*xf32>) -> tensor<*xf32>
  return
}
