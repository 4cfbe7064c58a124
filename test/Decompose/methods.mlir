// RUN: shapecalc-opt %s --shapecalc-decompose=using=im2col | FileCheck %s --check-prefix=IM2COL
// RUN: shapecalc-opt %s --shapecalc-decompose='using=winograd tile=4,2' \
// RUN:   | FileCheck %s --check-prefix=WINOGRAD
// RUN: shapecalc-opt %s --shapecalc-decompose=using=upsample | FileCheck %s --check-prefix=UPSAMPLE

// Only the last part has the op's name.
// RUN: shapecalc-opt %s --shapecalc-decompose=using=im2col --mlir-print-debuginfo \
// RUN:   --mlir-print-local-scope | FileCheck %s --check-prefix=NAME
// NAME: shapecalc.im2col {{.*}} loc("layer/im2col")
// NAME: shapecalc.matmul {{.*}} loc("layer/matmul")
// NAME: shapecalc.reshape {{.*}} loc("layer")

// IM2COL: %[[M:.*]] = shapecalc.filter_to_matrix %arg1, %arg2 kernel_layout "HWIO" {{.*}} -> tensor<37x6xf32>
// IM2COL: %[[C:.*]] = shapecalc.im2col %arg0 window [3, 3] padding [1, 1] data_layout "NHWC" column_layout "NLK" append_ones
// IM2COL: %[[P:.*]] = shapecalc.matmul %[[C]], %[[M]]
// IM2COL: %[[Y:.*]] = shapecalc.reshape %[[P]] to [%{{.*}}, 8, %{{.*}}, 6]
// IM2COL: return %[[Y]]

// WINOGRAD: %[[U:.*]] = shapecalc.winograd_transform filter %arg1 tile [4, 2] {{.*}} -> tensor<24x4x6xf32>
// WINOGRAD: %[[V:.*]] = shapecalc.winograd_transform input %arg0 tile [4, 2] window [3, 3] padding [1, 1]
// WINOGRAD: %[[M:.*]] = shapecalc.matmul %[[V]], %[[U]]
// WINOGRAD: %[[Y:.*]] = shapecalc.winograd_transform output %[[M]] tile [4, 2] window [3, 3] output_size [8, %{{.*}}] data_layout "NHWC"
// WINOGRAD: shapecalc.elementwise add %[[Y]]
func.func @conv(%x: tensor<?x8x?x4xf32>, %w: tensor<3x3x4x6xf32>, %b: tensor<6xf32>) -> tensor<?x8x?x6xf32> {
  %y = shapecalc.conv %x, %w, %b padding [1, 1] data_layout "NHWC" kernel_layout "HWIO"
      : (tensor<?x8x?x4xf32>, tensor<3x3x4x6xf32>, tensor<6xf32>) -> tensor<?x8x?x6xf32> loc("layer")
  return %y : tensor<?x8x?x6xf32>
}

// UPSAMPLE: %[[U:.*]] = shapecalc.deconv_upsample %arg0 window [3] strides [%arg2] padding [1] dilations [2]
// UPSAMPLE: %[[T:.*]] = shapecalc.transpose %arg1 permutation [1, 0, 2]
// UPSAMPLE: %[[F:.*]] = shapecalc.flip %[[T]] axes [2]
// UPSAMPLE: shapecalc.conv %[[U]], %[[F]] dilations [2] :
func.func @conv_transpose(%x: tensor<1x4x?xf32>, %w: tensor<4x6x3xf32>, %s: index) -> tensor<1x6x?xf32> {
  %y = shapecalc.conv_transpose %x, %w strides [%s] padding [1] dilations [2]
      : (tensor<1x4x?xf32>, tensor<4x6x3xf32>) -> tensor<1x6x?xf32>
  return %y : tensor<1x6x?xf32>
}
