// An op whose rule needs a rank is checked at each one.
//
// DEFINE: %{shape} =
// DEFINE: %{run} = sed s/SHAPE/%{shape}/ %s | shapecalc-opt --generate-runtime-verification=verbose-level=0 \
// DEFINE:   --canonicalize -o %t
//
// REDEFINE: %{shape} = 4x1x3
// RUN: %{run} && %S/../Execution/Inputs/execute < %t
// RUN: FileCheck %s < %t
//
// REDEFINE: %{shape} = 4x2x3
// RUN: %{run} && not %S/../Execution/Inputs/execute < %t | FileCheck %s --check-prefix=INVALID
// INVALID: on axis 1: arg0_1 and arg1_0 [broadcast]
//
// REDEFINE: %{shape} = 1x1x1x1x1x1x1x1x1
// RUN: %{run} && not %S/../Execution/Inputs/execute < %t | FileCheck %s --check-prefix=LIMIT
// LIMIT: unranked operand 0 must have rank 8 or less

func.func @add(%a: tensor<*xf32>, %b: tensor<*xf32>) {
  %0 = shapecalc.elementwise add %a, %b : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

func.func @main() {
  %a = tensor.empty() : tensor<SHAPExf32>
  %b = tensor.empty() : tensor<5x3xf32>
  %0 = tensor.cast %a : tensor<SHAPExf32> to tensor<*xf32>
  %1 = tensor.cast %b : tensor<5x3xf32> to tensor<*xf32>
  call @add(%0, %1) : (tensor<*xf32>, tensor<*xf32>) -> ()
  return
}

// The producer tells the rank, although the type does not.
// CHECK-LABEL: @rank_from_a_producer(
// CHECK-NOT: scf.if
// CHECK: cf.assert {{.*}}arg0_0 and 4 [broadcast]
func.func @rank_from_a_producer(%a: tensor<?xf32>, %b: tensor<4xf32>) {
  %0 = shapecalc.elementwise relu %a : (tensor<?xf32>) -> tensor<*xf32>
  %1 = shapecalc.elementwise add %0, %b : (tensor<*xf32>, tensor<4xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @no_rule(
// CHECK-NEXT: return
func.func @no_rule(%a: tensor<*xf32>) {
  %0 = shapecalc.custom %a name "anything" : (tensor<*xf32>) -> tensor<*xf32>
  return
}
