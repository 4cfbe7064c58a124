// RUN: shapecalc-opt %s --split-input-file --shapecalc-infer-shapes | FileCheck %s
// A second run changes nothing.
// RUN: shapecalc-opt %s --split-input-file --shapecalc-infer-shapes > %t
// RUN: shapecalc-opt %t --split-input-file --shapecalc-infer-shapes | diff - %t

// The result keeps what both branches agree on.
// CHECK-LABEL: func @if_joins
// CHECK-SAME: -> tensor<1x3x?x8xf32>
// CHECK: scf.if {{.*}} -> (tensor<1x3x?x8xf32>)
// CHECK:   pool {{.*}} -> tensor<1x3x4x8xf32>
// CHECK:   tensor.cast {{.*}} tensor<1x3x4x8xf32> to tensor<1x3x?x8xf32>
// CHECK: else
// CHECK:   relu {{.*}} -> tensor<1x3x8x8xf32>
func.func @if_joins(%c: i1, %x: tensor<1x3x8x8xf32>) -> tensor<*xf32> {
  %r = scf.if %c -> tensor<*xf32> {
    %a = shapecalc.pool max %x window [2, 1] strides [2, 1] : (tensor<1x3x8x8xf32>) -> tensor<*xf32>
    scf.yield %a : tensor<*xf32>
  } else {
    %b = shapecalc.elementwise relu %x : (tensor<1x3x8x8xf32>) -> tensor<*xf32>
    scf.yield %b : tensor<*xf32>
  }
  return %r : tensor<*xf32>
}

// -----

// CHECK-LABEL: func @if_ranks_differ
// CHECK-SAME: -> tensor<*xf32>
// CHECK: flatten {{.*}} -> tensor<6xf32>
// CHECK: relu {{.*}} -> tensor<2x3xf32>
func.func @if_ranks_differ(%c: i1, %x: tensor<2x3xf32>) -> tensor<*xf32> {
  %r = scf.if %c -> tensor<*xf32> {
    %a = shapecalc.flatten %x from 0 : (tensor<2x3xf32>) -> tensor<*xf32>
    scf.yield %a : tensor<*xf32>
  } else {
    %b = shapecalc.elementwise relu %x : (tensor<2x3xf32>) -> tensor<*xf32>
    scf.yield %b : tensor<*xf32>
  }
  return %r : tensor<*xf32>
}

// -----

// A branch that the sizes rule out is no error, though its op would be invalid.
// It gets ranks, so that it can be lowered.
// CHECK-LABEL: func @dead_branch
// CHECK-SAME: -> tensor<1x1x2xf32>
// CHECK: scf.if
// CHECK:   %[[OLD:.*]] = tensor.cast {{.*}} tensor<1x1x2xf32> to tensor<?x?x?xf32>
// CHECK:   pool max %[[OLD]] {{.*}} -> tensor<?x?x?xf32>
func.func @dead_branch(%x: tensor<1x1x2xf32>) -> tensor<*xf32> {
  %c2 = arith.constant 2 : index
  %c5 = arith.constant 5 : index
  %y = shapecalc.elementwise relu %x : (tensor<1x1x2xf32>) -> tensor<?x?x?xf32>
  %w = tensor.dim %y, %c2 : tensor<?x?x?xf32>
  %wide = arith.cmpi sge, %w, %c5 : index
  %r = scf.if %wide -> tensor<*xf32> {
    %a = shapecalc.pool max %y window [5] : (tensor<?x?x?xf32>) -> tensor<*xf32>
    scf.yield %a : tensor<*xf32>
  } else {
    %b = tensor.cast %y : tensor<?x?x?xf32> to tensor<*xf32>
    scf.yield %b : tensor<*xf32>
  }
  return %r : tensor<*xf32>
}

// -----

// CHECK-LABEL: func @loop_keeps_all
// CHECK-SAME: -> tensor<1x8x16x16xf32>
// CHECK: scf.for {{.*}} -> (tensor<1x8x16x16xf32>)
// CHECK-NEXT: conv {{.*}} -> tensor<1x8x16x16xf32>
// CHECK-NEXT: scf.yield
func.func @loop_keeps_all(%x: tensor<1x8x16x16xf32>, %w: tensor<8x8x3x3xf32>, %n: index) -> tensor<*xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %init = shapecalc.elementwise relu %x : (tensor<1x8x16x16xf32>) -> tensor<*xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %init) -> tensor<*xf32> {
    %b = shapecalc.conv %a, %w padding [1, 1] : (tensor<*xf32>, tensor<8x8x3x3xf32>) -> tensor<*xf32>
    scf.yield %b : tensor<*xf32>
  }
  return %r : tensor<*xf32>
}

// -----

// CHECK-LABEL: func @loop_loses_height
// CHECK-SAME: -> tensor<1x8x?x16xf32>
// CHECK: scf.for {{.*}} -> (tensor<1x8x?x16xf32>)
func.func @loop_loses_height(%x: tensor<1x8x16x16xf32>, %w: tensor<8x8x3x3xf32>) -> tensor<*xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %init = tensor.cast %x : tensor<1x8x16x16xf32> to tensor<*xf32>
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %init) -> tensor<*xf32> {
    %b = shapecalc.conv %a, %w padding [0, 1] : (tensor<*xf32>, tensor<8x8x3x3xf32>) -> tensor<*xf32>
    scf.yield %b : tensor<*xf32>
  }
  return %r : tensor<*xf32>
}

// -----

// A loop of one round still has one type for all that it carries.
// CHECK-LABEL: func @one_round
// CHECK: scf.for {{.*}} -> (tensor<?x3xf32>)
func.func @one_round(%x: tensor<2x3xf32>) -> tensor<*xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %init = tensor.cast %x : tensor<2x3xf32> to tensor<*xf32>
  %r = scf.for %i = %c0 to %c1 step %c1 iter_args(%a = %init) -> tensor<*xf32> {
    %b = shapecalc.tile %a repeats [2, 1] : (tensor<*xf32>) -> tensor<*xf32>
    scf.yield %b : tensor<*xf32>
  }
  return %r : tensor<*xf32>
}

// -----

// A change reaches the first value only in the third round.
// CHECK-LABEL: func @values_rotate
// CHECK-SAME: -> (tensor<?x3xf32>, tensor<5xf32>)
func.func @values_rotate(%x: tensor<2x3xf32>, %y: tensor<5xf32>, %n: index) -> (tensor<*xf32>, tensor<*xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %u = tensor.cast %x : tensor<2x3xf32> to tensor<*xf32>
  %v = tensor.cast %y : tensor<5xf32> to tensor<*xf32>
  %r:4 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %u, %b = %u, %c = %u, %d = %v)
      -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>) {
    %e = shapecalc.pad %c padding [1, 0] : (tensor<*xf32>) -> tensor<*xf32>
    scf.yield %b, %c, %e, %d : tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>
  }
  return %r#0, %r#3 : tensor<*xf32>, tensor<*xf32>
}

// -----

// CHECK-LABEL: func @loop_loses_rank
// CHECK-SAME: -> tensor<*xf32>
// CHECK: scf.for {{.*}} -> (tensor<*xf32>)
func.func @loop_loses_rank(%x: tensor<2xf32>, %n: index) -> tensor<*xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %init = tensor.cast %x : tensor<2xf32> to tensor<*xf32>
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%a = %init) -> tensor<*xf32> {
    %b = shapecalc.unsqueeze %a axes [0] : (tensor<*xf32>) -> tensor<*xf32>
    scf.yield %b : tensor<*xf32>
  }
  return %r : tensor<*xf32>
}

// -----

// CHECK-LABEL: func @while_halves
// CHECK-SAME: -> tensor<1x3x?xf32>
// CHECK: scf.while {{.*}} (tensor<1x3x?xf32>) -> tensor<1x3x?xf32>
func.func @while_halves(%x: tensor<1x3x64xf32>) -> tensor<*xf32> {
  %c2 = arith.constant 2 : index
  %init = tensor.cast %x : tensor<1x3x64xf32> to tensor<*xf32>
  %r = scf.while (%a = %init) : (tensor<*xf32>) -> tensor<*xf32> {
    %w = tensor.dim %a, %c2 : tensor<*xf32>
    %more = arith.cmpi sgt, %w, %c2 : index
    scf.condition(%more) %a : tensor<*xf32>
  } do {
  ^bb0(%b: tensor<*xf32>):
    %c = shapecalc.pool avg %b window [2] strides [2] : (tensor<*xf32>) -> tensor<*xf32>
    scf.yield %c : tensor<*xf32>
  }
  return %r : tensor<*xf32>
}

// -----

// CHECK-LABEL: func @switch
// CHECK-SAME: -> tensor<2x?xf32>
func.func @switch(%x: tensor<2x3xf32>, %n: index) -> tensor<*xf32> {
  %r = scf.index_switch %n -> tensor<*xf32>
  case 0 {
    %a = shapecalc.tile %x repeats [1, 2] : (tensor<2x3xf32>) -> tensor<*xf32>
    scf.yield %a : tensor<*xf32>
  }
  default {
    %b = shapecalc.flip %x axes [0] : (tensor<2x3xf32>) -> tensor<*xf32>
    scf.yield %b : tensor<*xf32>
  }
  return %r : tensor<*xf32>
}

// -----

// CHECK-LABEL: func @affine_loop
// CHECK-SAME: -> tensor<2x3xf32>
func.func @affine_loop(%x: tensor<2x3xf32>) -> tensor<*xf32> {
  %init = tensor.cast %x : tensor<2x3xf32> to tensor<*xf32>
  %r = affine.for %i = 0 to 8 iter_args(%a = %init) -> tensor<*xf32> {
    %b = shapecalc.elementwise tanh %a : (tensor<*xf32>) -> tensor<*xf32>
    affine.yield %b : tensor<*xf32>
  }
  return %r : tensor<*xf32>
}

// -----

// The result, the shared output and its initial value have one type.
// CHECK-LABEL: func @forall
// CHECK-SAME: -> tensor<16xf32>
// CHECK: scf.forall {{.*}} -> (tensor<16xf32>)
// CHECK: tensor<4xf32> into tensor<16xf32>
func.func @forall(%x: tensor<16xf32>, %tile: tensor<4xf32>) -> tensor<?xf32> {
  %init = shapecalc.elementwise relu %x : (tensor<16xf32>) -> tensor<?xf32>
  %r = scf.forall (%i) = (0) to (16) step (4) shared_outs(%out = %init) -> (tensor<?xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %tile into %out[%i] [4] [1] : tensor<4xf32> into tensor<?xf32>
    }
  }
  return %r : tensor<?xf32>
}

// -----

// A loop that may make no trips need not give what its body yields.
// CHECK-LABEL: func @tosa_while
// CHECK-SAME: -> tensor<?xf32>
func.func @tosa_while(%x: tensor<?xf32>, %go: tensor<i1>) -> tensor<?xf32> {
  %r:2 = tosa.while_loop (%a = %x, %c = %go) : (tensor<?xf32>, tensor<i1>) -> (tensor<?xf32>, tensor<i1>) {
    tosa.yield %c : tensor<i1>
  } do {
  ^bb0(%a: tensor<?xf32>, %c: tensor<i1>):
    %k = "tosa.const"() {values = dense<0.0> : tensor<3xf32>} : () -> tensor<3xf32>
    %n = tosa.logical_not %c : (tensor<i1>) -> tensor<i1>
    tosa.yield %k, %n : tensor<3xf32>, tensor<i1>
  }
  return %r#0 : tensor<?xf32>
}
