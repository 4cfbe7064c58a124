// Sums of squares in 8 lanes. The last tile is as long as what is left.
func.func @sum_squares(%input: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>}) -> tensor<8xf32> {
  %x = shapecalc.assume %input shape "(N)" where "N mod 16 == 0" : (tensor<?xf32>) -> tensor<?xf32>
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %zeros = arith.constant dense<0.0> : tensor<8xf32>
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %result = scf.for %i = %c0 to %n step %c8 iter_args(%sums = %zeros) -> tensor<8xf32> {
    %size = affine.min affine_map<(i)[n] -> (8, n - i)>(%i)[%n]
    %tile = tensor.extract_slice %x[%i] [%size] [1] : tensor<?xf32> to tensor<?xf32>
    %old = tensor.extract_slice %sums[0] [%size] [1] : tensor<8xf32> to tensor<?xf32>
    %new = linalg.generic {indexing_maps = [affine_map<(j) -> (j)>, affine_map<(j) -> (j)>],
                           iterator_types = ["parallel"]}
        ins(%tile : tensor<?xf32>) outs(%old : tensor<?xf32>) {
    ^bb0(%element: f32, %sum: f32):
      %square = arith.mulf %element, %element : f32
      %next = arith.addf %sum, %square : f32
      linalg.yield %next : f32
    } -> tensor<?xf32>
    %updated = tensor.insert_slice %new into %sums[0] [%size] [1] : tensor<?xf32> into tensor<8xf32>
    scf.yield %updated : tensor<8xf32>
  }
  return %result : tensor<8xf32>
}
