// Code that never runs is no error, and gets the ranks that lowering needs.
// RUN: shapecalc-opt %s --split-input-file --shapecalc-infer-shapes --verify-diagnostics | FileCheck %s
// RUN: shapecalc-opt %s --split-input-file --shapecalc-infer-shapes --convert-shapecalc-to-linalg \
// RUN:   | FileCheck %s --check-prefix=LOWERED --implicit-check-not=shapecalc.
// LOWERED-COUNT-3: scf.
// LOWERED: cf.cond_br

// CHECK-LABEL: func @no_trips
// CHECK: pool {{.*}} -> tensor<?x?x?xf32>
// CHECK: relu {{.*}} -> tensor<?x?x?xf32>
func.func @no_trips(%in: tensor<1x1x1xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %x = tensor.cast %in : tensor<1x1x1xf32> to tensor<*xf32>
  %l = tensor.dim %x, %c2 : tensor<*xf32>
  %n = arith.subi %l, %c2 : index
  scf.for %i = %c0 to %n step %c1 {
    %y = shapecalc.pool max %x window [3] : (tensor<*xf32>) -> tensor<*xf32>
    %z = shapecalc.elementwise relu %y : (tensor<*xf32>) -> tensor<*xf32>
  }
  return
}

// -----

// CHECK-LABEL: func private @pool(%arg0: tensor<1x1x2xf32>) -> tensor<?x?x?xf32>
// CHECK-LABEL: func @call_and_branch_inside
// CHECK: scf.if %false
// CHECK: scf.if %arg1 -> (tensor<?x?x?xf32>)
func.func private @pool(%x: tensor<*xf32>) -> tensor<*xf32> {
  %y = shapecalc.pool max %x window [3] : (tensor<*xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}
func.func @call_and_branch_inside(%in: tensor<1x1x2xf32>, %c: i1) {
  %never = arith.constant false
  %x = tensor.cast %in : tensor<1x1x2xf32> to tensor<*xf32>
  scf.if %never {
    %r = scf.if %c -> tensor<*xf32> {
      %y = func.call @pool(%x) : (tensor<*xf32>) -> tensor<*xf32>
      scf.yield %y : tensor<*xf32>
    } else {
      scf.yield %x : tensor<*xf32>
    }
    %s = shapecalc.elementwise relu %r : (tensor<*xf32>) -> tensor<*xf32>
  }
  return
}

// -----

// CHECK-LABEL: func @block{{.*}} -> tensor<2xf32>
// CHECK: ^bb1(%{{.*}}: tensor<2xf32>):
// CHECK: tile {{.*}} -> tensor<4xf32>
func.func @block(%in: tensor<2xf32>) -> tensor<*xf32> {
  %never = arith.constant false
  %x = tensor.cast %in : tensor<2xf32> to tensor<*xf32>
  cf.cond_br %never, ^skipped(%x : tensor<*xf32>), ^end
^skipped(%a: tensor<*xf32>):
  %b = shapecalc.tile %a repeats [2] : (tensor<*xf32>) -> tensor<*xf32>
  return %b : tensor<*xf32>
^end:
  return %x : tensor<*xf32>
}
