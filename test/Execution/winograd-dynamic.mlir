// RUN: shapecalc-opt %s --shapecalc-decompose=using=winograd --verify-diagnostics \
// RUN:   --convert-shapecalc-to-linalg | not %S/Inputs/execute | FileCheck %s

func.func private @printMemrefF32(tensor<*xf32>)

func.func @decomposed(%x: tensor<?x1x?xf32>, %w: tensor<1x1x3xf32>) {
  %y = shapecalc.conv %x, %w : (tensor<?x1x?xf32>, tensor<1x1x3xf32>) -> tensor<*xf32>
  call @printMemrefF32(%y) : (tensor<*xf32>) -> ()
  return
}

// The matrices are picked at run time.
func.func @any_window(%x: tensor<?x1x?xf32>, %w: tensor<1x1x?xf32>, %k: index, %out: index) {
  %u = shapecalc.winograd_transform filter %w tile [2] : (tensor<1x1x?xf32>) -> tensor<?x1x1xf32>
  %v = shapecalc.winograd_transform input %x tile [2] window [%k]
      : (tensor<?x1x?xf32>) -> tensor<?x?x?x1xf32>
  %m = shapecalc.matmul %v, %u : (tensor<?x?x?x1xf32>, tensor<?x1x1xf32>) -> tensor<?x?x?x1xf32>
  %y = shapecalc.winograd_transform output %m tile [2] window [%k] output_size [%out]
      : (tensor<?x?x?x1xf32>) -> tensor<*xf32>
  call @printMemrefF32(%y) : (tensor<*xf32>) -> ()
  return
}

func.func @main() {
  %digits = arith.constant dense<[[[1.0, 2.0, 3.0, 4.0, 5.0]]]> : tensor<1x1x5xf32>
  %x = tensor.cast %digits : tensor<1x1x5xf32> to tensor<?x1x?xf32>
  %three = arith.constant dense<[[[100.0, 10.0, 1.0]]]> : tensor<1x1x3xf32>
  // CHECK: [123, 234, 345]
  call @decomposed(%x, %three) : (tensor<?x1x?xf32>, tensor<1x1x3xf32>) -> ()

  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %two = arith.constant dense<[[[10.0, 1.0]]]> : tensor<1x1x2xf32>
  %w = tensor.cast %two : tensor<1x1x2xf32> to tensor<1x1x?xf32>
  // CHECK: [12, 23, 34, 45]
  call @any_window(%x, %w, %c2, %c4) : (tensor<?x1x?xf32>, tensor<1x1x?xf32>, index, index) -> ()

  %c16 = arith.constant 16 : index
  %long = arith.constant dense<1.0> : tensor<1x1x17xf32>
  %sixteen = arith.constant dense<1.0> : tensor<1x1x16xf32>
  %x2 = tensor.cast %long : tensor<1x1x17xf32> to tensor<?x1x?xf32>
  %w2 = tensor.cast %sixteen : tensor<1x1x16xf32> to tensor<1x1x?xf32>
  // CHECK: a tile and a window may take at most 16 points on an axis
  call @any_window(%x2, %w2, %c16, %c2) : (tensor<?x1x?xf32>, tensor<1x1x?xf32>, index, index) -> ()
  return
}
