// Inference refines the regions of TOSA's control flow too.
// RUN: shapecalc-opt %s --shapecalc-infer-shapes=bind=N=4 | shapecalc-opt | FileCheck %s

// CHECK-LABEL: func @branch
// CHECK-SAME: -> tensor<4xf32>
// CHECK-NOT: tensor.cast
// CHECK: tosa.abs {{.*}} : (tensor<4xf32>) -> tensor<4xf32>
// CHECK-NOT: tensor.cast
func.func @branch(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>}, %which: tensor<i1>) -> tensor<*xf32> {
  %0 = tosa.cond_if %which (%a = %x) : tensor<i1> (tensor<?xf32>) -> tensor<*xf32> {
  ^bb0(%a: tensor<*xf32>):
    %1 = tosa.abs %a : (tensor<*xf32>) -> tensor<*xf32>
    tosa.yield %1 : tensor<*xf32>
  } else {
  ^bb0(%a: tensor<*xf32>):
    tosa.yield %a : tensor<*xf32>
  }
  return %0 : tensor<*xf32>
}

// One tensor keeps its shape, and the other grows.
// CHECK-LABEL: func @loop
// CHECK: tosa.while_loop {{.*}} : (tensor<4xf32>, tensor<?xf32>) -> (tensor<4xf32>, tensor<?xf32>)
// CHECK: tosa.concat {{.*}} : (tensor<4xf32>, tensor<?xf32>) -> tensor<?xf32>
func.func @loop(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>}, %go: tensor<i1>) -> (tensor<?xf32>, tensor<?xf32>) {
  %0:2 = tosa.while_loop (%a = %x, %b = %x) : (tensor<?xf32>, tensor<?xf32>) -> (tensor<?xf32>, tensor<?xf32>) {
    tosa.yield %go : tensor<i1>
  } do {
  ^bb0(%a: tensor<?xf32>, %b: tensor<?xf32>):
    %1 = tosa.exp %a : (tensor<?xf32>) -> tensor<?xf32>
    %2 = tosa.concat %a, %b {axis = 0 : i32} : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    tosa.yield %1, %2 : tensor<?xf32>, tensor<?xf32>
  }
  return %0#0, %0#1 : tensor<?xf32>, tensor<?xf32>
}
