// RUN: shapecalc-opt %s --split-input-file --shapecalc-infer-shapes | FileCheck %s
// RUN: shapecalc-opt %s --split-input-file --shapecalc-infer-shapes > %t
// RUN: shapecalc-opt %t --split-input-file --shapecalc-infer-shapes | diff - %t

// CHECK-LABEL: func @diamond
// CHECK-SAME: -> tensor<?x2xf32>
// CHECK: ^bb2(%{{.*}}: tensor<2x?xf32>):
func.func @diamond(%c: i1, %x: tensor<2x3xf32>) -> tensor<*xf32> {
  %a = shapecalc.elementwise relu %x : (tensor<2x3xf32>) -> tensor<*xf32>
  cf.cond_br %c, ^wider, ^join(%a : tensor<*xf32>)
^wider:
  %b = shapecalc.concat %a, %a axis 1 : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  cf.br ^join(%b : tensor<*xf32>)
^join(%j: tensor<*xf32>):
  %t = shapecalc.transpose %j permutation [1, 0] : (tensor<*xf32>) -> tensor<*xf32>
  return %t : tensor<*xf32>
}

// -----

// The blocks are not in the order in which they run.
// CHECK-LABEL: func @loop
// CHECK-SAME: -> tensor<?x3xf32>
func.func @loop(%c: i1, %x: tensor<2x3xf32>) -> tensor<*xf32> {
  %a = tensor.cast %x : tensor<2x3xf32> to tensor<*xf32>
  cf.br ^head(%a : tensor<*xf32>)
^exit:
  return %r : tensor<*xf32>
^head(%h: tensor<*xf32>):
  %r = shapecalc.pad %h padding [1, 0] : (tensor<*xf32>) -> tensor<*xf32>
  cf.cond_br %c, ^head(%r : tensor<*xf32>), ^exit
}

// -----

// CHECK-LABEL: func @two_returns
// CHECK-SAME: -> tensor<?x3xf32>
// CHECK-COUNT-2: tensor.cast {{.*}} to tensor<?x3xf32>
func.func @two_returns(%c: i1, %x: tensor<2x3xf32>) -> tensor<*xf32> {
  cf.cond_br %c, ^one, ^other
^one:
  %a = shapecalc.tile %x repeats [2, 1] : (tensor<2x3xf32>) -> tensor<*xf32>
  return %a : tensor<*xf32>
^other:
  %b = shapecalc.tile %x repeats [3, 1] : (tensor<2x3xf32>) -> tensor<*xf32>
  return %b : tensor<*xf32>
}

// -----

// A loop with two entries keeps only what its types say.
// CHECK-LABEL: func @irreducible
// CHECK-SAME: -> tensor<?xf32>
func.func @irreducible(%c: i1, %x: tensor<2xf32>) -> tensor<?xf32> {
  %a = tensor.cast %x : tensor<2xf32> to tensor<?xf32>
  cf.cond_br %c, ^left(%a : tensor<?xf32>), ^right(%a : tensor<?xf32>)
^left(%l: tensor<?xf32>):
  %p = shapecalc.pad %l padding [1] : (tensor<?xf32>) -> tensor<?xf32>
  cf.br ^right(%p : tensor<?xf32>)
^right(%r: tensor<?xf32>):
  cf.cond_br %c, ^left(%r : tensor<?xf32>), ^exit
^exit:
  return %r : tensor<?xf32>
}

// -----

// CHECK-LABEL: func @unreachable_block
// CHECK-SAME: -> tensor<2xf32>
// CHECK: %[[NONE:.*]] = tensor.empty() : tensor<2xf32>
// CHECK-NEXT: return %[[NONE]]
func.func @unreachable_block(%x: tensor<2xf32>, %y: tensor<5xf32>) -> tensor<*xf32> {
  %a = shapecalc.elementwise relu %x : (tensor<2xf32>) -> tensor<*xf32>
  return %a : tensor<*xf32>
^never:
  %b = tensor.cast %y : tensor<5xf32> to tensor<*xf32>
  return %b : tensor<*xf32>
}
