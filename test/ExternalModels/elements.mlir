// Indices and assertions inside the bodies of ops count too.
// RUN: %formulas %python %S/Inputs/check_answers.py %s
// RUN: shapecalc-opt %s --shapecalc-infer-shapes=hoist-checks | shapecalc-opt -o /dev/null

#id = affine_map<(i) -> (i)>

// ACCEPTS: N <= M
func.func @positions(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>}, %table: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<M>}) {
  %0 = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%x : tensor<?xf32>) {
  ^bb0(%out: f32):
    %i = linalg.index 0 : index
    %entry = tensor.extract %table[%i] : tensor<?xf32>
    linalg.yield %entry : f32
  } -> tensor<?xf32>
  return
}

// The body does not run for an empty tensor.
// ACCEPTS: N == 0 or N >= 5
func.func @assertion_in_body(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>}) {
  %c0 = arith.constant 0 : index
  %c5 = arith.constant 5 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %long = arith.cmpi sge, %n, %c5 : index
  %0 = linalg.generic {indexing_maps = [#id], iterator_types = ["parallel"]} outs(%x : tensor<?xf32>) {
  ^bb0(%out: f32):
    cf.assert %long, "is long"
    linalg.yield %out : f32
  } -> tensor<?xf32>
  return
}

// ACCEPTS: N <= 3
func.func @static_operand(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>}, %table: tensor<4xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %entry = tensor.extract %table[%n] : tensor<4xf32>
  return %entry : f32
}

// ACCEPTS: N == 0 or M >= 3 * N - 2
func.func @stored_positions(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>}, %table: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<M>}) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %positions = tensor.generate %n {
  ^bb0(%i: index):
    %third = arith.muli %i, %c3 : index
    tensor.yield %third : index
  } : tensor<?xindex>
  %0 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]} ins(%positions : tensor<?xindex>) outs(%x : tensor<?xf32>) {
  ^bb0(%at: index, %out: f32):
    %entry = tensor.extract %table[%at] : tensor<?xf32>
    linalg.yield %entry : f32
  } -> tensor<?xf32>
  return
}

// ACCEPTS: N == 0 or M >= 1
// ASSUMES: indices
func.func @embedding(%ids: tensor<?xi32> {shapecalc.shape = #shapecalc.shape<N>}, %x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>}, %table: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<M>}) {
  %0 = linalg.generic {indexing_maps = [#id, #id], iterator_types = ["parallel"]} ins(%ids : tensor<?xi32>) outs(%x : tensor<?xf32>) {
  ^bb0(%id: i32, %out: f32):
    %at = arith.index_cast %id : i32 to index
    %entry = tensor.extract %table[%at] : tensor<?xf32>
    linalg.yield %entry : f32
  } -> tensor<?xf32>
  return
}

// INEXACT: computed from data
func.func @shifted_id(%ids: tensor<index>, %table: tensor<?xf32>) -> f32 {
  %c1 = arith.constant 1 : index
  %id = tensor.extract %ids[] : tensor<index>
  %at = arith.addi %id, %c1 : index
  %entry = tensor.extract %table[%at] : tensor<?xf32>
  return %entry : f32
}

// ACCEPTS: M >= 1
func.func @clamped_id(%id: i32, %table: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<M>}) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %m = tensor.dim %table, %c0 : tensor<?xf32>
  %last = arith.subi %m, %c1 : index
  %wide = arith.index_cast %id : i32 to index
  %above = arith.maxsi %wide, %c0 : index
  %at = arith.minsi %above, %last : index
  %entry = tensor.extract %table[%at] : tensor<?xf32>
  return %entry : f32
}

// Only the two new elements run the body.
// ACCEPTS: M >= N + 2
func.func @pad_body(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>}, %table: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<M>}) {
  %0 = tensor.pad %x low[0] high[2] {
  ^bb0(%i: index):
    %entry = tensor.extract %table[%i] : tensor<?xf32>
    tensor.yield %entry : f32
  } : tensor<?xf32> to tensor<?xf32>
  return
}

// ACCEPTS: H >= 3 and W >= 8
// GIVES: [2, C]
func.func @gather(%x: tensor<?x?x?xf32> {shapecalc.shape = #shapecalc.shape<H, W, C>}) -> tensor<2x?xf32> {
  %at = arith.constant dense<[[2, 0], [1, 7]]> : tensor<2x2xindex>
  %0 = tensor.gather %x[%at] gather_dims([0, 1]) : (tensor<?x?x?xf32>, tensor<2x2xindex>) -> tensor<2x?xf32>
  return %0 : tensor<2x?xf32>
}

// ACCEPTS: H >= 3 and C == D
func.func @scatter(%x: tensor<?x?xf32> {shapecalc.shape = #shapecalc.shape<H, C>}, %rows: tensor<1x?xf32> {shapecalc.shape = #shapecalc.shape<1, D>}) {
  %at = arith.constant dense<2> : tensor<1x1xindex>
  %0 = tensor.scatter %rows into %x[%at] scatter_dims([0]) unique : (tensor<1x?xf32>, tensor<?x?xf32>, tensor<1x1xindex>) -> tensor<?x?xf32>
  return
}

// ACCEPTS: N mod 2 == 0
// GIVES: [2, N floordiv 2]
func.func @edited_list(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>}) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %half = arith.divui %n, %c2 : index
  %twos = arith.constant dense<2> : tensor<3xindex>
  %edited = tensor.insert %half into %twos[%c2] : tensor<3xindex>
  %list = tensor.extract_slice %edited[1] [2] [1] : tensor<3xindex> to tensor<2xindex>
  %0 = tensor.reshape %x(%list) : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// A negative index counts from the end, and is checked before it is used.
// ACCEPTS: M >= 1
// ASSUMES: indices
func.func @checked_id(%id: i64, %table: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<M>}) -> f32 {
  %c0 = arith.constant 0 : index
  %m = tensor.dim %table, %c0 : tensor<?xf32>
  %given = arith.index_cast %id : i64 to index
  %negative = arith.cmpi slt, %given, %c0 : index
  %from_end = arith.addi %given, %m : index
  %at = arith.select %negative, %from_end, %given : index
  %below = arith.cmpi slt, %at, %m : index
  cf.assert %below, "is in range"
  %entry = tensor.extract %table[%at] : tensor<?xf32>
  return %entry : f32
}
