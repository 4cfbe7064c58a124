// RUN: shapecalc-opt %s --shapecalc-simplify-sizes | FileCheck %s
// RUN: shapecalc-opt %s --pass-pipeline='builtin.module(func.func(shapecalc-simplify-sizes))' | FileCheck %s

// A value folds in the ops after the assertion, wherever it is computed.
// CHECK-LABEL: @remainder(
// CHECK-SAME: %[[N:.*]]: index
// CHECK: cf.assert %{{.*}}, "whole"
// CHECK-NOT: cf.assert
// CHECK: return %c0, %[[N]], %true
func.func @remainder(%n: index) -> (index, index, i1) {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %c16 = arith.constant 16 : index
  %rest = arith.remsi %n, %c8 : index
  %is_multiple = arith.cmpi eq, %rest, %c0 : index
  %positive = arith.cmpi sgt, %n, %c0 : index
  %of16 = arith.remsi %n, %c16 : index
  %whole = arith.cmpi eq, %of16, %c0 : index
  %both = arith.andi %positive, %whole : i1
  cf.assert %both, "whole"
  cf.assert %is_multiple, "implied"
  %c7 = arith.constant 7 : index
  %more = arith.addi %n, %c7 : index
  %tiles = arith.divsi %more, %c8 : index
  %padded = arith.muli %tiles, %c8 : index
  %long = arith.cmpi sge, %n, %c16 : index
  return %rest, %padded, %long : index, index, i1
}

// CHECK-LABEL: @branches(
// CHECK: shapecalc.assume
// CHECK-NOT: scf.
// CHECK: return %arg1
func.func @branches(%x: tensor<?xf32>, %a: f32, %b: f32) -> f32 {
  %y = shapecalc.assume %x shape "(N)" where "N >= 32 and N mod 8 == 0" : (tensor<?xf32>) -> tensor<?xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %long = arith.cmpi sgt, %n, %c4 : index
  %first = scf.if %long -> f32 {
    scf.yield %a : f32
  } else {
    scf.yield %b : f32
  }
  %whole = affine.apply affine_map<()[n] -> (n - n mod 4)>()[%n]
  %peeled = scf.for %i = %whole to %n step %c1 iter_args(%sum = %first) -> f32 {
    %next = arith.addf %sum, %b : f32
    scf.yield %next : f32
  }
  return %peeled : f32
}

// CHECK-LABEL: @counters(
// CHECK-NOT: affine.min
// CHECK: scf.forall
// CHECK: call @use(%c4)
// CHECK: affine.for
// CHECK: call @use(%c8)
// CHECK: affine.min
// CHECK: return
func.func private @use(index)
func.func @counters(%x: tensor<?xf32>) {
  %y = shapecalc.assume %x shape "(N)" where "N mod 8 == 0" : (tensor<?xf32>) -> tensor<?xf32>
  %c0 = arith.constant 0 : index
  %n = tensor.dim %y, %c0 : tensor<?xf32>
  scf.forall (%i) = (0) to (%n) step (4) {
    %size = affine.min affine_map<(i)[n] -> (4, n - i)>(%i)[%n]
    func.call @use(%size) : (index) -> ()
  }
  affine.for %i = 0 to %n step 8 {
    %size = affine.min affine_map<(i)[n] -> (8, n - i)>(%i)[%n]
    func.call @use(%size) : (index) -> ()
    %too_wide = affine.min affine_map<(i)[n] -> (16, n - i)>(%i)[%n]
    func.call @use(%too_wide) : (index) -> ()
  }
  return
}

// An assertion counts only in the blocks that it dominates.
// CHECK-LABEL: @dominance(
// CHECK: cf.assert
// CHECK: call @use(%c4)
// CHECK: call @use(%arg0)
func.func @dominance(%n: index, %flag: i1) {
  %c4 = arith.constant 4 : index
  %four = arith.cmpi eq, %n, %c4 : index
  cf.cond_br %flag, ^check, ^join
^check:
  cf.assert %four, "four"
  cf.br ^after
^after:
  call @use(%n) : (index) -> ()
  cf.br ^join
^join:
  call @use(%n) : (index) -> ()
  return
}

// `4 * n == 8` holds at 2^62 + 2 as well, and `n + 1` may be negative.
// CHECK-LABEL: @wrapping(
// CHECK-COUNT-3: cf.assert
// CHECK: return %arg0
func.func @wrapping(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %c8 = arith.constant 8 : index
  %natural = arith.cmpi sge, %n, %c0 : index
  cf.assert %natural, "not negative"
  %next = arith.addi %n, %c1 : index
  %positive = arith.cmpi sgt, %next, %c0 : index
  cf.assert %positive, "positive"
  %bytes = arith.muli %n, %c4 : index
  %eight = arith.cmpi eq, %bytes, %c8 : index
  cf.assert %eight, "eight"
  return %n : index
}

// The pool needs 4 elements too, but nothing has checked that.
// CHECK-LABEL: @unchecked_op(
// CHECK: cf.assert
func.func @unchecked_op(%x: tensor<1x1x?xf32>) {
  %y = shapecalc.pool max %x window [4] : (tensor<1x1x?xf32>) -> tensor<1x1x?xf32>
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %n = tensor.dim %x, %c2 : tensor<1x1x?xf32>
  %long = arith.cmpi sge, %n, %c4 : index
  cf.assert %long, "long"
  return
}

// `affine.min` takes a counter as a symbol, but the `affine.apply` that is left of it does not.
// CHECK-LABEL: @counter_as_symbol(
// CHECK: affine.for %[[I:.*]] = 0 to 8
// CHECK-NEXT: %[[SIZE:.*]] = affine.apply #{{.*}}(%[[I]])
// CHECK-NEXT: memref.store %[[SIZE]]
func.func @counter_as_symbol(%out: memref<index>) {
  affine.for %i = 0 to 8 {
    %size = affine.min affine_map<()[i] -> (i + 1, 16)>()[%i]
    memref.store %size, %out[] : memref<index>
  }
  return
}
