// What the specification and `--tosa-validate` ask for, beyond the verifiers.
// RUN: shapecalc-report %s | FileCheck %s

// The result, 2 * H, stays below 16384.
// CHECK-LABEL: @resize
// CHECK: H <= 8191 {{.*}}[in-range]
// CHECK: The answer is exact.
func.func @resize(%x: tensor<1x?x4x1xf32> {shapecalc.shape = #shapecalc.shape<1, H, 4, 1>}) -> tensor<1x?x?x1xf32> {
  %scale = tosa.const_shape {values = dense<[4, 2, 4, 2]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<-1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<1> : tensor<2xindex>} : () -> !tosa.shape<2>
  %y = tosa.resize %x, %scale, %offset, %border {mode = BILINEAR} : (tensor<1x?x4x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x?x?x1xf32>
  return %y : tensor<1x?x?x1xf32>
}

// CHECK-LABEL: @table
// CHECK: T == 513 {{.*}}[extent-expected]
func.func @table(%x: tensor<4xi16>, %table: tensor<?xi16> {shapecalc.shape = #shapecalc.shape<T>}) -> tensor<4xi32> {
  %y = tosa.table %x, %table : (tensor<4xi16>, tensor<?xi16>) -> tensor<4xi32>
  return %y : tensor<4xi32>
}

// CHECK-LABEL: @shift
// CHECK: S == 1
func.func @shift(%x: tensor<4xi32>, %shift: tensor<*xi8> {shapecalc.shape = #shapecalc.shape<S>}) -> tensor<4xi32> {
  %y = tosa.mul %x, %x, %shift : (tensor<4xi32>, tensor<4xi32>, tensor<*xi8>) -> tensor<4xi32>
  return %y : tensor<4xi32>
}

// No extent may be 0, which can't be said without a rank.
// CHECK-LABEL: @unranked
// CHECK: not exact
func.func @unranked(%x: tensor<*xf32>) -> tensor<*xf32> {
  %y = tosa.abs %x : (tensor<*xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// CHECK-LABEL: @fourier
// CHECK-SAME: -> [1, 8, W floordiv 2 + 1]
// CHECK: W == 512{{.*}}[power-of-two]
// CHECK: The answer is exact.
func.func @fourier(%x: tensor<1x8x?xf32> {shapecalc.shape = #shapecalc.shape<1, 8, W>}) -> tensor<1x8x?xf32> {
  %real, %imaginary = tosa.rfft2d %x : (tensor<1x8x?xf32>) -> (tensor<1x8x?xf32>, tensor<1x8x?xf32>)
  return %real : tensor<1x8x?xf32>
}

// CHECK-LABEL: @block_scaled
// CHECK-SAME: -> [2, 4, 4]
// CHECK: C mod 32 == 0 {{.*}}[divisible]
// CHECK: The answer is exact.
func.func @block_scaled(%x: tensor<2x4x?xf32> {shapecalc.shape = #shapecalc.shape<2, 4, C>}) -> tensor<?x?x?xf32> {
  %data, %scale = tosa.cast_to_block_scaled %x {block_size = #tosa.block_size<BLOCK_SIZE_32>}
      : (tensor<2x4x?xf32>) -> (tensor<2x4x?xf8E4M3FN>, tensor<2x4x?xf8E8M0FNU>)
  %y = tosa.matmul_t_block_scaled %data, %scale, %data, %scale {block_size = #tosa.block_size<BLOCK_SIZE_32>}
      : (tensor<2x4x?xf8E4M3FN>, tensor<2x4x?xf8E8M0FNU>, tensor<2x4x?xf8E4M3FN>, tensor<2x4x?xf8E8M0FNU>) -> tensor<?x?x?xf32>
  return %y : tensor<?x?x?xf32>
}

// A tensor has fewer than 2^31 bytes.
// CHECK-LABEL: @level
// CHECK: N <= 524287 {{.*}}[in-range]
module attributes {tosa.target_env = #tosa.target_env<specification_version = "1.0", level = "8k", profiles = [pro_fp], extensions = [bf16]>} {
  func.func @level(%x: tensor<?x1024xf32> {shapecalc.shape = #shapecalc.shape<N, 1024>}) -> tensor<?x1024xf32> {
    %y = tosa.abs %x : (tensor<?x1024xf32>) -> tensor<?x1024xf32>
    return %y : tensor<?x1024xf32>
  }
}
