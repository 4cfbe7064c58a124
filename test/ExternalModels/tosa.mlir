// RUN: shapecalc-report %s | FileCheck %s
// RUN: shapecalc-report %source_dir/docs/examples/tosa.mlir | FileCheck %s --check-prefix=STEM
// RUN: shapecalc-report %source_dir/docs/examples/tosa.mlir --bind H=225,W=225 | FileCheck %s --check-prefix=FITS
// RUN: not shapecalc-report %source_dir/docs/examples/tosa.mlir --bind H=224,W=224 2>&1 | FileCheck %s --check-prefix=REFUSED

// STEM: Accepts just these sizes:
// STEM-DAG: H mod 4 == 1
// STEM-DAG: W mod 4 == 1
// FITS: tosa.conv2d [1, 113, 113, 16] {{.*}} 5,516,208
// FITS: tosa.max_pool2d [1, 57, 57, 16]
// REFUSED: 'tosa.conv2d' op the window's travel on axis H is 223, which 2 does not divide [divisible]

// CHECK-LABEL: @depthwise
// CHECK-SAME: -> [1, 3, 3, 8]
// CHECK: C == 4 {{.*}}[channels-match]
func.func @depthwise(%x: tensor<1x5x5x?xf32> {shapecalc.shape = #shapecalc.shape<1, 5, 5, C>},
                     %w: tensor<3x3x4x2xf32>, %b: tensor<1xf32>, %z: tensor<1xf32>) -> tensor<*xf32> {
  %0 = tosa.depthwise_conv2d %x, %w, %b, %z, %z
      {pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32}
      : (tensor<1x5x5x?xf32>, tensor<3x3x4x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// A bias of one element does not tell the channels.
// CHECK-LABEL: @broadcast_bias
// CHECK-SAME: -> [1, 2 * H - 1, 3, O]
// CHECK: Accepts just these sizes:
// CHECK-DAG: H >= 1
// CHECK-DAG: O >= 1
func.func @broadcast_bias(%x: tensor<1x?x1x2xf32> {shapecalc.shape = #shapecalc.shape<1, H, 1, 2>},
                          %w: tensor<?x3x3x2xf32> {shapecalc.shape = #shapecalc.shape<O, 3, 3, 2>},
                          %b: tensor<1xf32>, %z: tensor<1xf32>) -> tensor<*xf32> {
  %0 = tosa.transpose_conv2d %x, %w, %b, %z, %z {out_pad = array<i64: -1, -1, 0, 0>, stride = array<i64: 2, 2>, acc_type = f32}
      : (tensor<1x?x1x2xf32>, tensor<?x3x3x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @batches_do_not_broadcast
// CHECK: N == 4 {{.*}}[extents-match]
func.func @batches_do_not_broadcast(%a: tensor<?x2x3xf32> {shapecalc.shape = #shapecalc.shape<N, 2, 3>},
                                    %b: tensor<4x3x5xf32>, %z: tensor<1xf32>) -> tensor<*xf32> {
  %0 = tosa.matmul %a, %b, %z, %z : (tensor<?x2x3xf32>, tensor<4x3x5xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @resize
// CHECK-SAME: -> [1, {{.*}}, 23, 2]
// CHECK: H mod 2 == 1 {{.*}}[divisible]
func.func @resize(%x: tensor<1x?x1x2xf32> {shapecalc.shape = #shapecalc.shape<1, H, 1, 2>}) -> tensor<1x?x23x2xf32> {
  %scale = tosa.const_shape {values = dense<[3, 2, 3, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.resize %x, %scale, %none, %none {mode = BILINEAR}
      : (tensor<1x?x1x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x?x23x2xf32>
  return %0 : tensor<1x?x23x2xf32>
}

// CHECK-LABEL: @slice_to_the_end
// CHECK-SAME: -> [L - 3]
// CHECK: L >= 4
func.func @slice_to_the_end(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<L>}) -> tensor<*xf32> {
  %start = tosa.const_shape {values = dense<3> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<-1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %0 = tosa.slice %x, %start, %size : (tensor<?xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @rescale_per_channel
// CHECK-SAME: -> [2, 8]
// CHECK: C == 8 {{.*}}[extent-expected]
func.func @rescale_per_channel(%x: tensor<2x?xi8> {shapecalc.shape = #shapecalc.shape<2, C>},
                               %m: tensor<8xi32>, %s: tensor<8xi8>, %z: tensor<1xi8>) -> tensor<*xi8> {
  %any = tensor.cast %x : tensor<2x?xi8> to tensor<*xi8>
  %0 = tosa.rescale %any, %m, %s, %z, %z
      {scale32 = true, rounding_mode = SINGLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = false}
      : (tensor<*xi8>, tensor<8xi32>, tensor<8xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<*xi8>
  return %0 : tensor<*xi8>
}

// The shift is not broadcast with the factors.
// CHECK-LABEL: @scalar_product
// CHECK-SAME: -> []
func.func @scalar_product(%x: tensor<f32>, %shift: tensor<1xi8>) -> tensor<*xf32> {
  %0 = tosa.mul %x, %x, %shift : (tensor<f32>, tensor<f32>, tensor<1xi8>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: @computed_shape
// CHECK-SAME: -> [4 * arg0_0]
// CHECK: The answer is exact.
func.func @computed_shape(%x: tensor<?xf32>) -> tensor<*xf32> {
  %two = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %four = tosa.add_shape %two, %two : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %0 = tosa.tile %x, %four : (tensor<?xf32>, !tosa.shape<1>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
