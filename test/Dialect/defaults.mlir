// An op that states a default is the same op as one that does not.
//
// RUN: shapecalc-opt %s --cse | FileCheck %s --check-prefix=PARSED
// RUN: shapecalc-opt %s --canonicalize --cse | FileCheck %s --check-prefix=FOLDED
// RUN: shapecalc-opt %s --shapecalc-infer-shapes | FileCheck %s --check-prefix=INFERRED

// PARSED-LABEL: @parsed(
// PARSED: return %0, %0, %1, %1, %2, %2 :
func.func @parsed(%x: tensor<1x1x4xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>,
    tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) {
  %0 = shapecalc.conv %x, %x : (tensor<1x1x4xf32>, tensor<1x1x4xf32>) -> tensor<*xf32>
  %1 = shapecalc.conv %x, %x strides [1] padding [0] rounding floor groups 1 data_layout "NCW"
      : (tensor<1x1x4xf32>, tensor<1x1x4xf32>) -> tensor<*xf32>
  %2 = shapecalc.pad %x padding [0, 0, 1] : (tensor<1x1x4xf32>) -> tensor<*xf32>
  %3 = shapecalc.pad %x padding [0, 0, 1] mode constant pad_value 0 : (tensor<1x1x4xf32>) -> tensor<*xf32>
  %4 = shapecalc.slice %x starts [1] ends [2] : (tensor<1x1x4xf32>) -> tensor<*xf32>
  %5 = shapecalc.slice %x starts [1] ends [2] steps [1] : (tensor<1x1x4xf32>) -> tensor<*xf32>
  return %0, %1, %2, %3, %4, %5
      : tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>
}

// FOLDED-LABEL: @folded(
// FOLDED: return %0, %0, %0, %1, %1 :
func.func @folded(%x: tensor<1x1x4xf32>)
    -> (tensor<1x1x1xf32>, tensor<1x1x1xf32>, tensor<1x1x1xf32>, tensor<4xf32>, tensor<4xf32>) {
  %c1 = arith.constant 1 : index
  %0 = shapecalc.conv %x, %x : (tensor<1x1x4xf32>, tensor<1x1x4xf32>) -> tensor<1x1x1xf32>
  %1 = shapecalc.conv %x, %x strides [%c1] out_dtype f32
      : (tensor<1x1x4xf32>, tensor<1x1x4xf32>) -> tensor<1x1x1xf32>
  %2 = "shapecalc.conv"(%x, %x)
      <{dilations = array<i64: 1>, groups = 1, operandSegmentSizes = array<i32: 1, 1, 0, 0, 0, 0>}>
      : (tensor<1x1x4xf32>, tensor<1x1x4xf32>) -> tensor<1x1x1xf32>
  %3 = shapecalc.flatten %x : (tensor<1x1x4xf32>) -> tensor<4xf32>
  %4 = shapecalc.flatten %x from 0 to -1 : (tensor<1x1x4xf32>) -> tensor<4xf32>
  return %0, %1, %2, %3, %4
      : tensor<1x1x1xf32>, tensor<1x1x1xf32>, tensor<1x1x1xf32>, tensor<4xf32>, tensor<4xf32>
}

// The default tells the rank only until a type does.
// PARSED-LABEL: @inferred(
// PARSED: shapecalc.conv %0, %0 strides [1] :
// INFERRED-LABEL: @inferred(
// INFERRED: shapecalc.conv %0, %0 :
func.func @inferred(%x: tensor<1x1x4xf32>) -> tensor<*xf32> {
  %0 = shapecalc.elementwise relu %x : (tensor<1x1x4xf32>) -> tensor<*xf32>
  %1 = shapecalc.conv %0, %0 strides [1] : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}
