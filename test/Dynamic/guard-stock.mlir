// Upstream's checks of this op use `scf`, which its pass does not load.
//
// RUN: shapecalc-opt %s --generate-runtime-verification | FileCheck %s
// RUN: shapecalc-opt %s --pass-pipeline='builtin.module(func.func(generate-runtime-verification))' | FileCheck %s

// CHECK: cf.assert
func.func @f(%a: tensor<?xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %r = linalg.exp ins(%a : tensor<?xf32>) outs(%b : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
