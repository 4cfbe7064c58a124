// RUN: shapecalc-opt %s --split-input-file --shapecalc-infer-shapes --verify-diagnostics

func.func @invalid_once_refined(%x: tensor<1x1x5xf32>) {
  %a = shapecalc.elementwise relu %x : (tensor<1x1x5xf32>) -> tensor<*xf32>
  // expected-error @+1 {{'shapecalc.pool' op window does not fit on axis W: it spans 7, but the padded input is 5 [window-fits]}}
  %b = shapecalc.pool max %a window [7] : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @invalid_by_a_constant(%x: tensor<1x1x5xf32>) {
  %c0 = arith.constant 0 : index
  // expected-error @+1 {{'strides' must be at least 1 on axis W, but is 0 [entry-positive]}}
  %b = shapecalc.pool max %x window [2] strides [%c0] : (tensor<1x1x5xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @in_a_branch_that_may_run(%c: i1, %x: tensor<2xf32>, %y: tensor<3xf32>) {
  %a = shapecalc.elementwise relu %x : (tensor<2xf32>) -> tensor<?xf32>
  scf.if %c {
    // expected-warning @+1 {{fails if it runs: extents do not broadcast on axis 0: 2 and 3 [broadcast]}}
    %b = shapecalc.elementwise add %a, %y : (tensor<?xf32>, tensor<3xf32>) -> tensor<*xf32>
  }
  return
}

// -----

func.func private @callee(%x: tensor<?xf32>) {
  // expected-error @+1 {{element counts do not match: the input has 5, but the result has 6}}
  %y = shapecalc.reshape %x to [2, 3] : (tensor<?xf32>) -> tensor<*xf32>
  return
}
// expected-note @+1 {{reached by a call from 'caller'}}
func.func @caller(%x: tensor<5xf32>) {
  %y = tensor.cast %x : tensor<5xf32> to tensor<?xf32>
  call @callee(%y) : (tensor<?xf32>) -> ()
  return
}

// -----

func.func @wrong_cast(%x: tensor<5xf32>) {
  %a = shapecalc.elementwise relu %x : (tensor<5xf32>) -> tensor<?xf32>
  // expected-error @+1 {{'tensor.cast' op result 0 is declared with 4 on axis 0, but has 5 [declared-type]}}
  %b = tensor.cast %a : tensor<?xf32> to tensor<4xf32>
  return
}

// -----

func.func @even_and_odd(%x: tensor<1x1x?xf32> {shapecalc.shape = #shapecalc.shape<1, 1, L>}) {
  // expected-note @+1 {{'shapecalc.space_to_depth' op needs L mod 2 == 0 [divisible]}}
  %a = shapecalc.space_to_depth %x block [2] : (tensor<1x1x?xf32>) -> tensor<*xf32>
  // expected-error @+2 {{'shapecalc.space_to_batch' op leaves 'even_and_odd' with no input sizes that it accepts}}
  // expected-note @+1 {{'shapecalc.space_to_batch' op needs}}
  %b = shapecalc.space_to_batch %x block [4] padding [[0, 1]] : (tensor<1x1x?xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @small_and_large(%x: tensor<1x1x?xf32> {shapecalc.shape = #shapecalc.shape<1, 1, L>}) {
  // expected-note @+1 {{'shapecalc.assume' op needs L <= 4 [assumed]}}
  %a = shapecalc.assume %x shape "(_, _, L)" where "L <= 4" : (tensor<1x1x?xf32>) -> tensor<*xf32>
  // expected-error @+2 {{'shapecalc.pool' op leaves 'small_and_large' with no input sizes that it accepts}}
  // expected-note @+1 {{'shapecalc.pool' op needs L >= 7 [window-fits]}}
  %b = shapecalc.pool max %a window [7] : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @failed_assertion(%x: tensor<5xf32>) {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<5xf32>
  %empty = arith.cmpi eq, %n, %c0 : index
  // expected-error @+1 {{'cf.assert' op must be empty [asserted]}}
  cf.assert %empty, "must be empty"
  return
}
