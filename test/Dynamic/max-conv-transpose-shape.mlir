// MAX's `conv_transpose_shape`: strides, dilations, pads and output pads are read from tensors.
//
// RUN: shapecalc-opt %s --generate-runtime-verification=verbose-level=0 \
// RUN:   --resolve-shaped-type-result-dims -o %t
// RUN: FileCheck %s --input-file=%t --check-prefix=SHAPE --implicit-check-not='= shapecalc'
//
// Stock MLIR can evaluate what is left.
// RUN: mlir-opt %t --inline --canonicalize | FileCheck %s --implicit-check-not=cf.assert

// The op is gone. MAX's own checks, and those that it lacks, are assertions.
// SHAPE: cf.assert {{.*}}[channels-match]
// SHAPE: cf.assert {{.*}}'strides' must be at least 1 on axis H
// SHAPE: cf.assert {{.*}}'dilations' must be at least 1 on axis H
// SHAPE: cf.assert {{.*}}'padding' must be at least 0 on axis H
// SHAPE: cf.assert {{.*}}output padding on axis H
// SHAPE: cf.assert {{.*}}the result must have an extent of at least 1 on axis H
func.func private @conv_transpose_shape(%x: tensor<?x?x?x?xf32>, %w: tensor<?x?x?x?xf32>,
    %strides: tensor<2xi64>, %dilations: tensor<2xi64>, %pads: tensor<4xi64>,
    %outputPads: tensor<2xi64>) -> (index, index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %s = arith.index_cast %strides : tensor<2xi64> to tensor<2xindex>
  %d = arith.index_cast %dilations : tensor<2xi64> to tensor<2xindex>
  %p = arith.index_cast %pads : tensor<4xi64> to tensor<4xindex>
  %o = arith.index_cast %outputPads : tensor<2xi64> to tensor<2xindex>
  %sh = tensor.extract %s[%c0] : tensor<2xindex>
  %sw = tensor.extract %s[%c1] : tensor<2xindex>
  %dh = tensor.extract %d[%c0] : tensor<2xindex>
  %dw = tensor.extract %d[%c1] : tensor<2xindex>
  %top = tensor.extract %p[%c0] : tensor<4xindex>
  %bottom = tensor.extract %p[%c1] : tensor<4xindex>
  %left = tensor.extract %p[%c2] : tensor<4xindex>
  %right = tensor.extract %p[%c3] : tensor<4xindex>
  %oh = tensor.extract %o[%c0] : tensor<2xindex>
  %ow = tensor.extract %o[%c1] : tensor<2xindex>
  %y = shapecalc.conv_transpose %x, %w strides [%sh, %sw] dilations [%dh, %dw]
      padding [[%top, %bottom], [%left, %right]] output_padding [%oh, %ow]
      data_layout "NHWC" kernel_layout "HWOI"
      : (tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  %n = tensor.dim %y, %c0 : tensor<?x?x?x?xf32>
  %height = tensor.dim %y, %c1 : tensor<?x?x?x?xf32>
  %width = tensor.dim %y, %c2 : tensor<?x?x?x?xf32>
  %channels = tensor.dim %y, %c3 : tensor<?x?x?x?xf32>
  return %n, %height, %width, %channels : index, index, index, index
}

// The height is (5 - 1) * 2 - 0 - 1 + 3 + 1, and the width (6 - 1) * 3 - 2 - 3 + 7 + 2.
// CHECK-LABEL: @example(
// CHECK: return %c2, %c11, %c19, %c8 :
func.func @example(%x: tensor<2x5x6x4xf32>, %w: tensor<3x4x8x4xf32>) -> (index, index, index, index) {
  %input = tensor.cast %x : tensor<2x5x6x4xf32> to tensor<?x?x?x?xf32>
  %kernel = tensor.cast %w : tensor<3x4x8x4xf32> to tensor<?x?x?x?xf32>
  %strides = arith.constant dense<[2, 3]> : tensor<2xi64>
  %dilations = arith.constant dense<[1, 2]> : tensor<2xi64>
  %pads = arith.constant dense<[0, 1, 2, 3]> : tensor<4xi64>
  %outputPads = arith.constant dense<[1, 2]> : tensor<2xi64>
  %shape:4 = call @conv_transpose_shape(%input, %kernel, %strides, %dilations, %pads, %outputPads)
      : (tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>, tensor<2xi64>, tensor<2xi64>, tensor<4xi64>,
         tensor<2xi64>) -> (index, index, index, index)
  return %shape#0, %shape#1, %shape#2, %shape#3 : index, index, index, index
}
