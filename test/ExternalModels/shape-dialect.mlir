// Shapes as values.
// RUN: %formulas %python %S/Inputs/check_answers.py %s
// RUN: shapecalc-opt %s --shapecalc-infer-shapes=hoist-checks | shapecalc-opt -o /dev/null

// ACCEPTS: A == B or A == 1 or B == 1
// GIVES: [3, select(A == 1, B, A)]
func.func @broadcast(%x: tensor<3x?xf32> {shapecalc.shape = #shapecalc.shape<3, A>}, %y: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<B>}) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %xs = shape.shape_of %x : tensor<3x?xf32> -> tensor<?xindex>
  %ys = shape.shape_of %y : tensor<?xf32> -> tensor<?xindex>
  %witness = shape.cstr_broadcastable %xs, %ys : tensor<?xindex>, tensor<?xindex>
  %0 = shape.assuming %witness -> tensor<?x?xf32> {
    %both = shape.broadcast %xs, %ys : tensor<?xindex>, tensor<?xindex> -> tensor<?xindex>
    %rows = shape.get_extent %both, %c0 : tensor<?xindex>, index -> index
    %columns = tensor.extract %both[%c1] : tensor<?xindex>
    %1 = tensor.empty(%rows, %columns) : tensor<?x?xf32>
    shape.assuming_yield %1 : tensor<?x?xf32>
  }
  return %0 : tensor<?x?xf32>
}

// ACCEPTS: True
// GIVES: [A, B * C]
func.func @flatten(%x: tensor<?x?x?xf32> {shapecalc.shape = #shapecalc.shape<A, B, C>}) -> tensor<?x?xf32> {
  %c1 = arith.constant 1 : index
  %all = shape.shape_of %x : tensor<?x?x?xf32> -> !shape.shape
  %head, %tail = "shape.split_at"(%all, %c1) : (!shape.shape, index) -> (!shape.shape, !shape.shape)
  %one = shape.const_size 1
  %count = shape.reduce(%tail, %one) : !shape.shape -> !shape.size {
  ^bb0(%axis: index, %extent: !shape.size, %product: !shape.size):
    %next = shape.mul %product, %extent : !shape.size, !shape.size -> !shape.size
    shape.yield %next : !shape.size
  }
  %last = shape.from_extents %count : !shape.size
  %joined = shape.concat %head, %last : !shape.shape, !shape.shape -> !shape.shape
  %list = shape.to_extent_tensor %joined : !shape.shape -> tensor<2xindex>
  %0 = tensor.reshape %x(%list) : (tensor<?x?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// ACCEPTS: A != 4
func.func @compared(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<A>}) {
  %true = arith.constant true
  %own = shape.shape_of %x : tensor<?xf32> -> tensor<1xindex>
  %four = shape.const_shape [4] : tensor<1xindex>
  %equal = shape.shape_eq %own, %four : tensor<1xindex>, tensor<1xindex>
  %differs = arith.xori %equal, %true : i1
  %witness = shape.cstr_require %differs, "is not 4"
  return
}

// A function may return an error value, and then has not failed.
// INEXACT: error value
func.func @error_value(%x: tensor<?xf32>) -> !shape.shape {
  %own = shape.shape_of %x : tensor<?xf32> -> !shape.shape
  %four = shape.const_shape [4] : !shape.shape
  %0 = shape.meet %own, %four : !shape.shape, !shape.shape -> !shape.shape
  return %0 : !shape.shape
}
