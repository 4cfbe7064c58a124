// The checks of an unranked operand are settled once its rank is known, even if that is 0.
//
// RUN: shapecalc-opt %s --generate-runtime-verification=verbose-level=0 --inline --canonicalize | FileCheck %s

func.func private @add(%a: tensor<*xf32>, %b: tensor<?xf32>) {
  %0 = shapecalc.elementwise add %a, %b : (tensor<*xf32>, tensor<?xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @scalar(
// CHECK-NEXT: return
func.func @scalar(%a: tensor<f32>, %b: tensor<?xf32>) {
  %0 = tensor.cast %a : tensor<f32> to tensor<*xf32>
  call @add(%0, %b) : (tensor<*xf32>, tensor<?xf32>) -> ()
  return
}

// CHECK-LABEL: @unreachable_extent(
// CHECK-NOT: tensor.dim
func.func @unreachable_extent(%a: tensor<f32>, %flag: i1) -> index {
  %0 = tensor.cast %a : tensor<f32> to tensor<*xf32>
  %c0 = arith.constant 0 : index
  %1 = scf.if %flag -> index {
    %2 = tensor.dim %0, %c0 : tensor<*xf32>
    scf.yield %2 : index
  } else {
    scf.yield %c0 : index
  }
  return %1 : index
}
