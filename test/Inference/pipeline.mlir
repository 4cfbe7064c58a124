// RUN: shapecalc-opt %s --shapecalc-infer-shapes=keep-results | FileCheck %s --check-prefix=KEEP
// RUN: shapecalc-opt %s --pass-pipeline='builtin.module(func.func(shapecalc-infer-shapes))' \
// RUN:   | FileCheck %s --check-prefix=NESTED
// RUN: not shapecalc-opt %s --pass-pipeline='builtin.module(func.func(shapecalc-infer-shapes{bind=N=1}))' 2>&1 \
// RUN:   | FileCheck %s --check-prefix=BIND

// BIND: error: 'bind', 'args' and 'entry' change a function's type

// KEEP: func private @helper(%arg0: tensor<8xf32>) -> tensor<8xf32>
// NESTED: func private @helper(%arg0: tensor<?xf32>) -> tensor<*xf32>
// NESTED: relu {{.*}} -> tensor<?xf32>
func.func private @helper(%x: tensor<?xf32>) -> tensor<*xf32> {
  %y = shapecalc.elementwise relu %x : (tensor<?xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// KEEP: func @main(%arg0: tensor<4xf32>) -> tensor<*xf32>
// KEEP: tensor.cast {{.*}} tensor<8xf32> to tensor<*xf32>
// NESTED: func @main(%arg0: tensor<4xf32>) -> tensor<*xf32>
// NESTED: tile {{.*}} -> tensor<8xf32>
// NESTED: call @helper({{.*}}) : (tensor<?xf32>) -> tensor<*xf32>
func.func @main(%x: tensor<4xf32>) -> tensor<*xf32> {
  %a = shapecalc.tile %x repeats [2] : (tensor<4xf32>) -> tensor<?xf32>
  %b = call @helper(%a) : (tensor<?xf32>) -> tensor<*xf32>
  return %b : tensor<*xf32>
}
