// Buffers have shapes as tensors do, and strides.
// RUN: %formulas %python %S/Inputs/check_answers.py %s
// RUN: shapecalc-opt %s --shapecalc-infer-shapes=hoist-checks | shapecalc-opt -o /dev/null
// RUN: not shapecalc-report %s --entry subview --bind N=4,n=3 2>&1 | FileCheck %s
// CHECK: 'memref.subview' op the slice must lie inside on axis 0: it reaches 5, but the extent is 4

// ACCEPTS: N == 4
func.func @copy(%x: memref<?xf32> {shapecalc.shape = #shapecalc.shape<N>}, %y: memref<4xf32>) {
  memref.copy %x, %y : memref<?xf32> to memref<4xf32>
  return
}

// ACCEPTS: 0 <= n <= (N + 1) floordiv 2
// GIVES: [n]
func.func @subview(%x: memref<?xf32> {shapecalc.shape = #shapecalc.shape<N>}, %n: index {shapecalc.shape = #shapecalc.shape<n>}) -> memref<?xf32, strided<[2]>> {
  %0 = memref.subview %x[0] [%n] [2] : memref<?xf32> to memref<?xf32, strided<[2]>>
  return %0 : memref<?xf32, strided<[2]>>
}

// ACCEPTS: W == 8
func.func @cast_to_stride(%x: memref<?x?xf32> {shapecalc.shape = #shapecalc.shape<H, W>}) {
  %0 = memref.cast %x : memref<?x?xf32> to memref<?x?xf32, strided<[8, 1]>>
  return
}

// INEXACT: strides
func.func @unknown_strides(%x: memref<?xf32, strided<[?], offset: ?>>) {
  %0 = memref.cast %x : memref<?xf32, strided<[?], offset: ?>> to memref<?xf32>
  return
}

// The rows of the view touch only if they are whole.
// ACCEPTS: W >= 3 and (H <= 1 or W == 3)
// GIVES: [3 * H]
func.func @collapse(%x: memref<?x?xf32> {shapecalc.shape = #shapecalc.shape<H, W>}) -> memref<?xf32, strided<[1]>> {
  %c0 = arith.constant 0 : index
  %h = memref.dim %x, %c0 : memref<?x?xf32>
  %0 = memref.subview %x[0, 0] [%h, 3] [1, 1] : memref<?x?xf32> to memref<?x3xf32, strided<[?, 1]>>
  %1 = memref.collapse_shape %0 [[0, 1]] : memref<?x3xf32, strided<[?, 1]>> into memref<?xf32, strided<[1]>>
  return %1 : memref<?xf32, strided<[1]>>
}

// ACCEPTS: n >= 0 and B >= 4 * n + 8
func.func @view(%bytes: memref<?xi8> {shapecalc.shape = #shapecalc.shape<B>}, %n: index {shapecalc.shape = #shapecalc.shape<n>}) {
  %c8 = arith.constant 8 : index
  %0 = memref.view %bytes[%c8][%n] : memref<?xi8> to memref<?xf32>
  return
}

// ACCEPTS: N == 4 * n
// GIVES: [4, n]
func.func @reshape(%x: memref<?xf32> {shapecalc.shape = #shapecalc.shape<N>}, %n: index {shapecalc.shape = #shapecalc.shape<n>}) -> memref<?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %list = memref.alloca() : memref<2xindex>
  memref.store %n, %list[%c0] : memref<2xindex>
  memref.store %c4, %list[%c1] : memref<2xindex>
  %0 = memref.reshape %x(%list) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
  %1 = memref.transpose %0 (i, j) -> (j, i) : memref<?x?xf32> to memref<?x?xf32, strided<[1, ?]>>
  %rows = memref.dim %1, %c0 : memref<?x?xf32, strided<[1, ?]>>
  %columns = memref.dim %1, %c1 : memref<?x?xf32, strided<[1, ?]>>
  %2 = memref.alloc(%rows, %columns) : memref<?x?xf32>
  return %2 : memref<?x?xf32>
}

// ACCEPTS: True
func.func @flattened(%x: memref<?x?xf32> {shapecalc.shape = #shapecalc.shape<H, W>}) {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %x : memref<?x?xf32> -> memref<f32>, index, index, index, index, index
  %count = arith.muli %sizes#0, %strides#0 : index
  %0 = memref.reinterpret_cast %base to offset: [0], sizes: [%count], strides: [1] : memref<f32> to memref<?xf32>
  return
}

// INEXACT: outside the allocation
func.func @overlong(%x: memref<?xf32>) {
  %0 = memref.reinterpret_cast %x to offset: [0], sizes: [9], strides: [1] : memref<?xf32> to memref<9xf32>
  return
}

// ACCEPTS: M >= 1
// ASSUMES: indices
func.func @index_from_input(%ids: memref<index>, %table: memref<?xf32> {shapecalc.shape = #shapecalc.shape<M>}) {
  %zero = arith.constant 0.0 : f32
  %at = memref.load %ids[] : memref<index>
  memref.store %zero, %table[%at] : memref<?xf32>
  return
}

// INEXACT: computed from data
func.func @overwritten_index(%ids: memref<1xindex>, %table: memref<?xf32>) {
  %c0 = arith.constant 0 : index
  %c9 = arith.constant 9 : index
  %zero = arith.constant 0.0 : f32
  %view = memref.cast %ids : memref<1xindex> to memref<?xindex>
  memref.store %c9, %view[%c0] : memref<?xindex>
  %at = memref.load %ids[%c0] : memref<1xindex>
  memref.store %zero, %table[%at] : memref<?xf32>
  return
}

// ACCEPTS: M == N + 1
// GIVES: [N + 1]
func.func @bufferization(%x: memref<?xf32> {shapecalc.shape = #shapecalc.shape<N>}, %y: memref<?xf32> {shapecalc.shape = #shapecalc.shape<M>}) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = bufferization.to_tensor %x restrict : memref<?xf32> to tensor<?xf32>
  %n = tensor.dim %0, %c0 : tensor<?xf32>
  %more = arith.addi %n, %c1 : index
  %1 = bufferization.alloc_tensor(%more) : tensor<?xf32>
  %2 = bufferization.alloc_tensor() copy(%1) : tensor<?xf32>
  bufferization.materialize_in_destination %2 in writable %y : (tensor<?xf32>, memref<?xf32>) -> ()
  return %2 : tensor<?xf32>
}

memref.global "private" constant @extents : memref<2xindex> = dense<[3, 5]>

// ACCEPTS: N == 15
// GIVES: [3, 5]
func.func @constant_shape(%x: memref<?xf32> {shapecalc.shape = #shapecalc.shape<N>}) -> memref<?x?xf32> {
  %list = memref.get_global @extents : memref<2xindex>
  %0 = memref.reshape %x(%list) : (memref<?xf32>, memref<2xindex>) -> memref<?x?xf32>
  return %0 : memref<?x?xf32>
}

// INEXACT: rank
func.func @any_rank(%x: memref<4xf32>, %list: memref<?xindex>) {
  %0 = memref.reshape %x(%list) : (memref<4xf32>, memref<?xindex>) -> memref<*xf32>
  return
}
