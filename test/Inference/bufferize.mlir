// What inference leaves can be bufferized.
// RUN: shapecalc-opt %s --shapecalc-infer-shapes > %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: mlir-opt %t.mlir --one-shot-bufferize=bufferize-function-boundaries -o /dev/null

// CHECK-LABEL: @expand(
//       CHECK: output_shape [2, 3, 4] : tensor<6x4xf32> into tensor<2x3x4xf32>
func.func @expand(%x: tensor<6x4xf32>) -> tensor<2x3x?xf32> {
  %c1 = arith.constant 1 : index
  %vague = tensor.cast %x : tensor<6x4xf32> to tensor<6x?xf32>
  %width = tensor.dim %vague, %c1 : tensor<6x?xf32>
  %y = tensor.expand_shape %vague [[0, 1], [2]] output_shape [2, 3, %width]
      : tensor<6x?xf32> into tensor<2x3x?xf32>
  return %y : tensor<2x3x?xf32>
}

// Nothing has checked that %width is 4, so the op keeps it.
// CHECK-LABEL: @expand_to_argument(
//       CHECK: output_shape [2, 3, %arg1] : tensor<6x?xf32> into tensor<2x3x?xf32>
func.func @expand_to_argument(%x: tensor<6x4xf32>, %width: index) -> tensor<2x3x?xf32> {
  %vague = tensor.cast %x : tensor<6x4xf32> to tensor<6x?xf32>
  %y = tensor.expand_shape %vague [[0, 1], [2]] output_shape [2, 3, %width]
      : tensor<6x?xf32> into tensor<2x3x?xf32>
  return %y : tensor<2x3x?xf32>
}

// CHECK-LABEL: @ruled_out(
//       CHECK: } else {
//       CHECK: %[[NONE:.*]] = tensor.empty() : tensor<4xf32>
//  CHECK-NEXT: scf.yield %[[NONE]]
func.func @ruled_out(%x: tensor<4xf32>, %y: tensor<9xf32>) -> tensor<?xf32> {
  %true = arith.constant true
  %z = scf.if %true -> tensor<?xf32> {
    %a = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
    scf.yield %a : tensor<?xf32>
  } else {
    %b = tensor.cast %y : tensor<9xf32> to tensor<?xf32>
    scf.yield %b : tensor<?xf32>
  }
  return %z : tensor<?xf32>
}
