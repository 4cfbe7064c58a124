// RUN: shapecalc-opt %s --shapecalc-decompose='using=winograd tile=4,4' --verify-diagnostics \
// RUN:   | FileCheck %s --implicit-check-not=winograd_transform

!image = tensor<1x2x32x32xf32>
!filter = tensor<2x2x3x3xf32>

// CHECK-COUNT-9: shapecalc.conv %
func.func @f(%x: !image, %w: !filter, %s: index, %half: tensor<2x1x3x3xf32>, %any: tensor<*xf32>,
             %open: tensor<2x2x?x3xf32>, %wide: tensor<2x2x3x14xf32>, %line: tensor<2x2x3xf32>) {
  // expected-remark @+1 {{'shapecalc.conv' is not decomposed using winograd: it has groups}}
  %0 = shapecalc.conv %x, %half groups 2 : (!image, tensor<2x1x3x3xf32>) -> tensor<*xf32>
  // expected-remark @+1 {{its strides and dilations are not all known to be 1}}
  %1 = shapecalc.conv %x, %w strides [1, %s] : (!image, !filter) -> tensor<*xf32>
  // expected-remark @+1 {{its strides and dilations are not all known to be 1}}
  %2 = shapecalc.conv %x, %w dilations [2, 1] : (!image, !filter) -> tensor<*xf32>
  // expected-remark @+1 {{its result is not of floats}}
  %3 = shapecalc.conv %x, %w out_dtype i32 : (!image, !filter) -> tensor<*xi32>
  // expected-remark @+1 {{bits, which is more than half of the 11 that f16 has}}
  %4 = shapecalc.conv %x, %w out_dtype f16 : (!image, !filter) -> tensor<*xf16>
  // expected-remark @+1 {{its window is not static}}
  %5 = shapecalc.conv %x, %open : (!image, tensor<2x2x?x3xf32>) -> tensor<*xf32>
  // expected-remark @+1 {{a tile of 4 and a window of 14 do not take 1 to 16 points}}
  %6 = shapecalc.conv %x, %wide : (!image, tensor<2x2x3x14xf32>) -> tensor<*xf32>
  // expected-remark @+1 {{it has 1 spatial axes, but the tile has 2}}
  %7 = shapecalc.conv %line, %line : (tensor<2x2x3xf32>, tensor<2x2x3xf32>) -> tensor<*xf32>
  // expected-remark @+1 {{operand 0 is unranked; run --shapecalc-infer-shapes first}}
  %8 = shapecalc.conv %any, %w : (tensor<*xf32>, !filter) -> tensor<*xf32>
  return
}
