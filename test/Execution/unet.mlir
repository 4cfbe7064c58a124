// A U-Net of one level, from inference through runtime checks to execution.
// The expected elements were computed with NumPy.

// RUN: shapecalc-opt %s --shapecalc-infer-shapes -o %t
// RUN: shapecalc-opt %t --generate-runtime-verification --convert-shapecalc-to-linalg \
// RUN:   | not %S/Inputs/execute | FileCheck %s
// RUN: shapecalc-opt %t --shapecalc-decompose=using=upsample --shapecalc-decompose=using=im2col \
// RUN:   --generate-runtime-verification --convert-shapecalc-to-linalg \
// RUN:   | not %S/Inputs/execute | FileCheck %s

func.func private @printMemrefF32(tensor<*xf32>)

func.func @unet(%image: tensor<?x1x?x?xf32> {shapecalc.shape = #shapecalc.shape<N, 1, H, W>}) {
  %w0 = arith.constant dense<[[[[0.0, 1.0, 0.0], [-1.0, 2.0, 0.0], [0.0, 0.0, -1.0]]],
                              [[[1.0, 0.0, 0.0], [0.0, -1.0, 1.0], [0.0, 1.0, 0.0]]]]> : tensor<2x1x3x3xf32>
  %w1 = arith.constant dense<[[[[1.0, 2.0], [0.0, -1.0]]], [[[0.0, 1.0], [3.0, 1.0]]]]> : tensor<2x1x2x2xf32>
  %w2 = arith.constant dense<[[[[1.0]], [[-2.0]], [[3.0]]]]> : tensor<1x3x1x1xf32>
  %conv = shapecalc.conv %image, %w0 padding same_upper
      : (tensor<?x1x?x?xf32>, tensor<2x1x3x3xf32>) -> tensor<*xf32>
  %skip = shapecalc.elementwise relu %conv : (tensor<*xf32>) -> tensor<*xf32>
  %down = shapecalc.pool max %skip window [2, 2] strides [2, 2] : (tensor<*xf32>) -> tensor<*xf32>
  %up = shapecalc.conv_transpose %down, %w1 strides [2, 2]
      : (tensor<*xf32>, tensor<2x1x2x2xf32>) -> tensor<*xf32>
  %both = shapecalc.concat %skip, %up axis 1 : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  %mask = shapecalc.conv %both, %w2 : (tensor<*xf32>, tensor<1x3x1x1xf32>) -> tensor<*xf32>
  call @printMemrefF32(%mask) : (tensor<*xf32>) -> ()
  return
}

func.func @main() {
  %even = arith.constant dense<[[[[3.0, 1.0, 4.0, 1.0], [5.0, 9.0, 2.0, 6.0],
                                  [5.0, 3.0, 5.0, 8.0], [9.0, 7.0, 9.0, 3.0]]]]> : tensor<1x1x4x4xf32>
  %accepted = tensor.cast %even : tensor<1x1x4x4xf32> to tensor<?x1x?x?xf32>
  // CHECK: sizes = [1, 1, 4, 4]
  // CHECK-NEXT: [24, 72, 34, 86]
  // CHECK-NEXT: [100, 15, 70, -4]
  // CHECK-NEXT: [63, 153, 15, 182]
  // CHECK-NEXT: [149, -33, 205, 13]
  call @unet(%accepted) : (tensor<?x1x?x?xf32>) -> ()

  // Pooling drops the last row, so the two paths no longer meet. The height
  // comes from memory, or inference would refuse it before anything ran.
  %five = arith.constant 5 : index
  %cell = memref.alloca() : memref<index>
  memref.store %five, %cell[] : memref<index>
  %height = memref.load %cell[] : memref<index>
  %odd = tensor.empty(%height) : tensor<1x1x?x4xf32>
  %refused = tensor.cast %odd : tensor<1x1x?x4xf32> to tensor<?x1x?x?xf32>
  // CHECK: Runtime op verification failed
  // CHECK: shapecalc.concat
  // CHECK: [extents-match]
  // CHECK-NOT: sizes =
  call @unet(%refused) : (tensor<?x1x?x?xf32>) -> ()
  return
}
