// A vector must lie inside its tensor or buffer, unless it is padded or masked.
// RUN: %formulas %python %S/Inputs/check_answers.py %s
// RUN: shapecalc-opt %s --shapecalc-infer-shapes=hoist-checks | shapecalc-opt -o /dev/null

// ACCEPTS: N mod 4 == 0
func.func @in_bounds(%x: memref<?xf32> {shapecalc.shape = #shapecalc.shape<N>}) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  %n = memref.dim %x, %c0 : memref<?xf32>
  scf.for %i = %c0 to %n step %c4 {
    %v = vector.transfer_read %x[%i], %zero {in_bounds = [true]} : memref<?xf32>, vector<4xf32>
    vector.store %v, %x[%i] : memref<?xf32>, vector<4xf32>
  }
  return
}

// Only an axis of the vector is padded.
// ACCEPTS: A >= 3 and C >= 3
// GIVES: [A, B, C]
func.func @transposed(%x: tensor<?x?x?xf32> {shapecalc.shape = #shapecalc.shape<A, B, C>}, %v: vector<2x5xf32>) -> tensor<?x?x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %0 = vector.transfer_write %v, %x[%c2, %c0, %c1] {in_bounds = [true, false], permutation_map = affine_map<(a, b, c) -> (c, b)>}
      : vector<2x5xf32>, tensor<?x?x?xf32>
  return %0 : tensor<?x?x?xf32>
}

// ACCEPTS: n <= 0 or N >= min(n, 8)
func.func @masked(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>}, %n: index {shapecalc.shape = #shapecalc.shape<n>}) -> f32 {
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0.0 : f32
  %mask = vector.create_mask %n : vector<8xi1>
  %v = vector.mask %mask { vector.transfer_read %x[%c0], %zero {in_bounds = [true]} : tensor<?xf32>, vector<8xf32> } : vector<8xi1> -> vector<8xf32>
  %sum = vector.reduction <add>, %v : vector<8xf32> into f32
  return %sum : f32
}

// ACCEPTS: True
func.func @scalable(%x: memref<?xf32> {shapecalc.shape = #shapecalc.shape<N>}, %v: vector<[4]xf32>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %n = memref.dim %x, %c0 : memref<?xf32>
  %scale = vector.vscale
  %step = arith.muli %scale, %c4 : index
  scf.for %i = %c0 to %n step %step {
    %left = arith.subi %n, %i : index
    %mask = vector.create_mask %left : vector<[4]xi1>
    vector.maskedstore %x[%i], %mask, %v : memref<?xf32>, vector<[4]xi1>, vector<[4]xf32>
  }
  return
}

// INEXACT: mask
func.func @any_mask(%x: memref<?xf32>, %mask: vector<4xi1>, %v: vector<4xf32>) {
  %c0 = arith.constant 0 : index
  vector.maskedstore %x[%c0], %mask, %v : memref<?xf32>, vector<4xi1>, vector<4xf32>
  return
}

// INEXACT: only some targets
func.func @longer_than_buffer(%x: memref<7xf32>) {
  %c0 = arith.constant 0 : index
  %v = vector.load %x[%c0] : memref<7xf32>, vector<8xf32>
  return
}

// ACCEPTS: 0 <= arg1 <= 2
func.func @position(%v: vector<3x4xf32>, %at: index) -> f32 {
  %0 = vector.extract %v[%at, 1] : f32 from vector<3x4xf32>
  return %0 : f32
}
