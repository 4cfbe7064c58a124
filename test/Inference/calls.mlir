// RUN: shapecalc-opt %s --split-input-file --shapecalc-infer-shapes | FileCheck %s
// RUN: shapecalc-opt %s --split-input-file --shapecalc-infer-shapes > %t
// RUN: shapecalc-opt %t --split-input-file --shapecalc-infer-shapes | diff - %t
// RUN: shapecalc-opt %s --split-input-file --shapecalc-infer-shapes --mlir-disable-threading | diff - %t

// One copy for each shape, however often it is called with it.
// CHECK-LABEL: func private @halve(%arg0: tensor<1x3x8xf32>) -> tensor<1x3x4xf32>
// CHECK: func private @[[SECOND:halve_[0-9]+]](%arg0: tensor<1x3x4xf32>) -> tensor<1x3x2xf32>
// CHECK-NOT: private
// CHECK: func @two_shapes{{.*}} -> (tensor<1x3x2xf32>, tensor<1x3x4xf32>)
// CHECK: call @halve(
// CHECK-NEXT: call @[[SECOND]](
// CHECK-NEXT: call @halve(
// CHECK-NEXT: return
func.func private @halve(%x: tensor<?x?x?xf32>) -> tensor<?x?x?xf32> {
  %y = shapecalc.pool max %x window [2] strides [2] : (tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return %y : tensor<?x?x?xf32>
}
func.func @two_shapes(%in: tensor<1x3x8xf32>) -> (tensor<?x?x?xf32>, tensor<?x?x?xf32>) {
  %x = shapecalc.elementwise relu %in : (tensor<1x3x8xf32>) -> tensor<?x?x?xf32>
  %a = call @halve(%x) : (tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %b = call @halve(%a) : (tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %c = call @halve(%x) : (tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  return %b, %c : tensor<?x?x?xf32>, tensor<?x?x?xf32>
}

// -----

// Others may call a public function, so its arguments stay. The caller still
// learns what this call gives.
// CHECK-LABEL: func @double(%arg0: tensor<?xf32>) -> tensor<?xf32>
// CHECK: func @calls_public{{.*}} -> tensor<6xf32>
// CHECK: tensor.cast {{.*}} tensor<3xf32> to tensor<?xf32>
// CHECK: call @double
// CHECK: tensor.cast {{.*}} tensor<?xf32> to tensor<6xf32>
func.func @double(%x: tensor<?xf32>) -> tensor<*xf32> {
  %y = shapecalc.tile %x repeats [2] : (tensor<?xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}
func.func @calls_public(%in: tensor<3xf32>) -> tensor<*xf32> {
  %x = shapecalc.elementwise relu %in : (tensor<3xf32>) -> tensor<?xf32>
  %y = call @double(%x) : (tensor<?xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// CHECK-LABEL: func @calls_declaration{{.*}} -> tensor<*xf32>
// CHECK: %[[OLD:.*]] = tensor.cast {{.*}} tensor<3xf32> to tensor<*xf32>
// CHECK: call @elsewhere(%[[OLD]])
func.func private @elsewhere(tensor<*xf32>) -> tensor<*xf32>
func.func @calls_declaration(%in: tensor<3xf32>) -> tensor<*xf32> {
  %x = shapecalc.elementwise relu %in : (tensor<3xf32>) -> tensor<*xf32>
  %y = call @elsewhere(%x) : (tensor<*xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// Each round has a new shape, so no copy would serve.
// CHECK-LABEL: func private @grow(%arg0: tensor<?x3xf32>, %arg1: i1) -> tensor<?x3xf32>
// CHECK: call @grow(
// CHECK-NOT: private
// CHECK: func @recursion
func.func private @grow(%x: tensor<?x3xf32>, %more: i1) -> tensor<?x3xf32> {
  %r = scf.if %more -> tensor<?x3xf32> {
    %y = shapecalc.pad %x padding [1, 0] : (tensor<?x3xf32>) -> tensor<?x3xf32>
    %z = func.call @grow(%y, %more) : (tensor<?x3xf32>, i1) -> tensor<?x3xf32>
    scf.yield %z : tensor<?x3xf32>
  } else {
    scf.yield %x : tensor<?x3xf32>
  }
  return %r : tensor<?x3xf32>
}
func.func @recursion(%in: tensor<2x3xf32>, %more: i1) -> tensor<?x3xf32> {
  %x = tensor.cast %in : tensor<2x3xf32> to tensor<?x3xf32>
  %y = call @grow(%x, %more) : (tensor<?x3xf32>, i1) -> tensor<?x3xf32>
  return %y : tensor<?x3xf32>
}

// -----

// Recursion that keeps the shape keeps it in the result too.
// CHECK-LABEL: func private @repeat(%arg0: tensor<2x3xf32>, %arg1: i1) -> tensor<2x3xf32>
// CHECK: call @repeat(
// CHECK-NOT: private
// CHECK: func @same_shape_recursion{{.*}} -> tensor<2x3xf32>
func.func private @repeat(%x: tensor<*xf32>, %more: i1) -> tensor<*xf32> {
  %r = scf.if %more -> tensor<*xf32> {
    %y = shapecalc.elementwise tanh %x : (tensor<*xf32>) -> tensor<*xf32>
    %z = func.call @repeat(%y, %more) : (tensor<*xf32>, i1) -> tensor<*xf32>
    scf.yield %z : tensor<*xf32>
  } else {
    scf.yield %x : tensor<*xf32>
  }
  return %r : tensor<*xf32>
}
func.func @same_shape_recursion(%in: tensor<2x3xf32>, %more: i1) -> tensor<*xf32> {
  %x = tensor.cast %in : tensor<2x3xf32> to tensor<*xf32>
  %y = call @repeat(%x, %more) : (tensor<*xf32>, i1) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// Only each other's callers.
// CHECK-LABEL: func private @ping(%arg0: tensor<4xf32>) -> tensor<4xf32>
// CHECK: func private @pong(%arg0: tensor<4xf32>)
func.func private @ping(%x: tensor<4xf32>) -> tensor<*xf32> {
  %y = shapecalc.elementwise neg %x : (tensor<4xf32>) -> tensor<*xf32>
  %z = call @pong(%y) : (tensor<*xf32>) -> tensor<4xf32>
  return %y : tensor<*xf32>
}
func.func private @pong(%x: tensor<*xf32>) -> tensor<4xf32> {
  %y = tensor.cast %x : tensor<*xf32> to tensor<4xf32>
  %z = call @ping(%y) : (tensor<4xf32>) -> tensor<*xf32>
  return %y : tensor<4xf32>
}

// -----

// The type of a function whose address is taken stays.
// CHECK-LABEL: func private @pointed_at(%arg0: tensor<2xf32>) -> tensor<*xf32>
// CHECK: relu {{.*}} -> tensor<2xf32>
func.func private @pointed_at(%x: tensor<2xf32>) -> tensor<*xf32> {
  %y = shapecalc.elementwise relu %x : (tensor<2xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}
func.func @indirect(%x: tensor<2xf32>) -> tensor<*xf32> {
  %f = constant @pointed_at : (tensor<2xf32>) -> tensor<*xf32>
  %y = call_indirect %f(%x) : (tensor<2xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// A size goes through a call as well.
// CHECK-LABEL: func @passes_size{{.*}} -> tensor<12xf32>
func.func private @repeat_by(%x: tensor<4xf32>, %n: index) -> tensor<*xf32> {
  %y = shapecalc.tile %x repeats [%n] : (tensor<4xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}
func.func @passes_size(%x: tensor<4xf32>) -> tensor<*xf32> {
  %c3 = arith.constant 3 : index
  %y = call @repeat_by(%x, %c3) : (tensor<4xf32>, index) -> tensor<*xf32>
  return %y : tensor<*xf32>
}
