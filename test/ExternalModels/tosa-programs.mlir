// TOSA's computed shapes, indices and control flow.
// RUN: %formulas %python %S/Inputs/check_answers.py %s
// RUN: shapecalc-opt %s --shapecalc-infer-shapes=hoist-checks | shapecalc-opt -o /dev/null

// ACCEPTS: N >= 4 and N mod 4 == 0
// GIVES: [N floordiv 4, 4]
func.func @computed_shape(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>}) -> tensor<?x?xf32> {
  %n = tosa.dim %x {axis = 0 : i32} : (tensor<?xf32>) -> !tosa.shape<1>
  %four = tosa.const_shape {values = dense<4> : tensor<1xindex>} : () -> !tosa.shape<1>
  %rows = tosa.div_ceil_shape %n, %four : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<1>
  %list = tosa.concat_shape %rows, %four : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  %0 = tosa.reshape %x, %list : (tensor<?xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}

// ACCEPTS: N >= 1 and N & (N - 1) == 0
func.func @power_of_two(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>}) {
  %n = tosa.dim %x {axis = 0 : i32} : (tensor<?xf32>) -> !tosa.shape<1>
  %up = tosa.log2_ceil_shape %n : (!tosa.shape<1>) -> !tosa.shape<1>
  %power = tosa.exp2_shape %up : (!tosa.shape<1>) -> !tosa.shape<1>
  %0 = tosa.reshape %x, %power : (tensor<?xf32>, !tosa.shape<1>) -> tensor<?xf32>
  return
}

// ACCEPTS: K >= 8
func.func @constant_indices(%x: tensor<1x?x2xf32> {shapecalc.shape = #shapecalc.shape<1, K, 2>}) {
  %at = "tosa.const"() {values = dense<[[0, 7]]> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %0 = tosa.gather %x, %at : (tensor<1x?x2xf32>, tensor<1x2xi32>) -> tensor<1x2x2xf32>
  return
}

// ACCEPTS: K >= 1
// ASSUMES: indices
func.func @input_indices(%x: tensor<1x?x2xf32> {shapecalc.shape = #shapecalc.shape<1, K, 2>}, %ids: tensor<2x1xi32>) {
  %at = tosa.transpose %ids {perms = array<i32: 1, 0>} : (tensor<2x1xi32>) -> tensor<1x2xi32>
  %0 = tosa.gather %x, %at : (tensor<1x?x2xf32>, tensor<1x2xi32>) -> tensor<1x2x2xf32>
  return
}

// INEXACT: computed from data
func.func @computed_indices(%x: tensor<1x9x2xf32>, %ids: tensor<1x2xi32>) {
  %at = tosa.add %ids, %ids : (tensor<1x2xi32>, tensor<1x2xi32>) -> tensor<1x2xi32>
  %0 = tosa.gather %x, %at : (tensor<1x9x2xf32>, tensor<1x2xi32>) -> tensor<1x2x2xf32>
  return
}

// ACCEPTS: N >= 1
// GIVES: [N]
func.func @branches(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>}, %which: tensor<i1>) -> tensor<*xf32> {
  %same = tosa.identity %x : (tensor<?xf32>) -> tensor<?xf32>
  %0 = tosa.cond_if %which (%a = %same) : tensor<i1> (tensor<?xf32>) -> tensor<*xf32> {
  ^bb0(%a: tensor<*xf32>):
    %1 = tosa.abs %a : (tensor<*xf32>) -> tensor<*xf32>
    tosa.yield %1 : tensor<*xf32>
  } else {
  ^bb0(%a: tensor<*xf32>):
    tosa.yield %a : tensor<*xf32>
  }
  return %0 : tensor<*xf32>
}

// The loop is certain to make a first round.
// ACCEPTS: N == 4
// GIVES: [4]
func.func @counted(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>}) -> tensor<?xf32> {
  %first = "tosa.const"() {values = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0:2 = tosa.while_loop (%i = %first, %a = %x) : (tensor<i32>, tensor<?xf32>) -> (tensor<i32>, tensor<?xf32>) {
    %end = "tosa.const"() {values = dense<10> : tensor<i32>} : () -> tensor<i32>
    %more = tosa.greater %end, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
    tosa.yield %more : tensor<i1>
  } do {
  ^bb0(%i: tensor<i32>, %a: tensor<?xf32>):
    %one = "tosa.const"() {values = dense<1> : tensor<i32>} : () -> tensor<i32>
    %next = tosa.add %i, %one : (tensor<i32>, tensor<i32>) -> tensor<i32>
    %fixed = tensor.cast %a : tensor<?xf32> to tensor<4xf32>
    %b = tosa.exp %a : (tensor<?xf32>) -> tensor<?xf32>
    tosa.yield %next, %b : tensor<i32>, tensor<?xf32>
  }
  return %0#1 : tensor<?xf32>
}

// INEXACT: not known
func.func @growing(%x: tensor<2xf32>, %go: tensor<i1>) {
  %0 = tosa.while_loop (%a = %x) : (tensor<2xf32>) -> tensor<?xf32> {
    tosa.yield %go : tensor<i1>
  } do {
  ^bb0(%a: tensor<?xf32>):
    %fixed = tensor.cast %a : tensor<?xf32> to tensor<2xf32>
    %b = tosa.concat %a, %a {axis = 0 : i32} : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    tosa.yield %b : tensor<?xf32>
  }
  return
}
