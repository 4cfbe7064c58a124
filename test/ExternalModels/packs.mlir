// linalg's ops on tiles.
// RUN: %formulas %python %S/Inputs/check_answers.py %s
// RUN: shapecalc-opt %s --shapecalc-infer-shapes=hoist-checks | shapecalc-opt -o /dev/null

// ACCEPTS: 25 <= M <= 32
func.func @padded(%x: tensor<?x32xf32> {shapecalc.shape = #shapecalc.shape<M, 32>}, %out: tensor<2x4x8x16xf32>) {
  %zero = arith.constant 0.0 : f32
  %0 = linalg.pack %x padding_value(%zero : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [8, 16]
      into %out : tensor<?x32xf32> -> tensor<2x4x8x16xf32>
  return
}

// ACCEPTS: T >= 1 and M == K * T
func.func @whole(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<M>}, %out: tensor<?x?xf32> {shapecalc.shape = #shapecalc.shape<K, T>}, %tile: index {shapecalc.shape = #shapecalc.shape<T>}) {
  %0 = linalg.pack %x inner_dims_pos = [0] inner_tiles = [%tile] into %out : tensor<?xf32> -> tensor<?x?xf32>
  return
}

// ACCEPTS: K == M ceildiv 8
// GIVES: [M]
func.func @unpack(%x: tensor<?x8xf32> {shapecalc.shape = #shapecalc.shape<K, 8>}, %out: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<M>}) -> tensor<?xf32> {
  %0 = linalg.unpack %x inner_dims_pos = [0] inner_tiles = [8] into %out : tensor<?x8xf32> -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// ACCEPTS: 10 <= H <= 13 and C == 5 and F == 2
// GIVES: [1, 8, 8, 2]
func.func @winograd(%x: tensor<1x?x10x?xf32> {shapecalc.shape = #shapecalc.shape<1, H, 10, C>}, %filter: tensor<?x3x3x5xf32> {shapecalc.shape = #shapecalc.shape<F, 3, 3, 5>},
                    %products: tensor<6x6x2x2x1x2xf32>, %out: tensor<1x8x8x2xf32>) -> tensor<1x8x8x2xf32> {
  %filters = tensor.empty() : tensor<6x6x5x2xf32>
  %0 = linalg.winograd_filter_transform fmr(F_4_3) ins(%filter : tensor<?x3x3x5xf32>) outs(%filters : tensor<6x6x5x2xf32>) -> tensor<6x6x5x2xf32>
  %tiles = tensor.empty() : tensor<6x6x2x2x1x5xf32>
  %1 = linalg.winograd_input_transform fmr(F_4_3) ins(%x : tensor<1x?x10x?xf32>) outs(%tiles : tensor<6x6x2x2x1x5xf32>) -> tensor<6x6x2x2x1x5xf32>
  %2 = linalg.winograd_output_transform fmr(F_4_3) ins(%products : tensor<6x6x2x2x1x2xf32>) outs(%out : tensor<1x8x8x2xf32>) -> tensor<1x8x8x2xf32>
  return %2 : tensor<1x8x8x2xf32>
}
