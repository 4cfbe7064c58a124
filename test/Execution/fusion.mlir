// Decomposed convolutions of dynamic sizes still run after upstream's fusion.
//
// DEFINE: %{method} =
// DEFINE: %{run} = shapecalc-opt %s --shapecalc-decompose=using=upsample \
// DEFINE:   --shapecalc-decompose=using=%{method} --convert-shapecalc-to-linalg \
// DEFINE:   --linalg-fuse-elementwise-ops --canonicalize | %S/Inputs/execute | FileCheck %s
// REDEFINE: %{method} = winograd
// RUN: %{run}
// REDEFINE: %{method} = im2col
// RUN: %{run}

func.func private @printMemrefF32(tensor<*xf32>)

func.func @net(%x: tensor<?x1x?x?xf32>, %w: tensor<1x1x2x2xf32>) {
  %0 = shapecalc.conv %x, %w : (tensor<?x1x?x?xf32>, tensor<1x1x2x2xf32>) -> tensor<?x1x?x?xf32>
  %1 = shapecalc.elementwise neg %0 : (tensor<?x1x?x?xf32>) -> tensor<?x1x?x?xf32>
  %2 = shapecalc.conv_transpose %1, %w : (tensor<?x1x?x?xf32>, tensor<1x1x2x2xf32>) -> tensor<*xf32>
  call @printMemrefF32(%2) : (tensor<*xf32>) -> ()
  return
}

// The windows add up to 12 and 16.
// CHECK: sizes = [1, 1, 2, 3]
// CHECK-NEXT: [-12, -28, -16]
// CHECK-NEXT: [-12, -28, -16]
func.func @main() {
  %x = arith.constant dense<[[[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]]]> : tensor<1x1x2x3xf32>
  %w = arith.constant dense<1.0> : tensor<1x1x2x2xf32>
  %any = tensor.cast %x : tensor<1x1x2x3xf32> to tensor<?x1x?x?xf32>
  call @net(%any, %w) : (tensor<?x1x?x?xf32>, tensor<1x1x2x2xf32>) -> ()
  return
}
