// Upstream's canonicalizer gives a loop the type behind a cast on its initial
// value. A loop that changes that shape has to survive it, in any order.
// RUN: shapecalc-opt %s --shapecalc-infer-shapes | FileCheck %s --check-prefixes=CHECK,INFERRED
// RUN: shapecalc-opt %s --canonicalize | FileCheck %s
// RUN: shapecalc-opt %s --convert-shapecalc-to-linalg | mlir-opt --canonicalize | FileCheck %s
// RUN: shapecalc-opt %s --shapecalc-infer-shapes --convert-shapecalc-to-linalg | mlir-opt --canonicalize | FileCheck %s
// RUN: shapecalc-opt %s --shapecalc-infer-shapes > %t
// RUN: shapecalc-opt %t --shapecalc-infer-shapes | diff - %t

// CHECK-LABEL: func @grows
// CHECK: %[[COPY:.*]] = bufferization.alloc_tensor() copy
// CHECK-NOT: alloc_tensor
// CHECK: scf.for {{.*}} = %[[COPY]]) -> (tensor<?xf32>)
func.func @grows(%two: tensor<2xf32>, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = shapecalc.elementwise neg %two : (tensor<2xf32>) -> tensor<?xf32>
  %y = scf.for %i = %c0 to %n step %c1 iter_args(%all = %x) -> tensor<?xf32> {
    %next = shapecalc.concat %all, %x axis 0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %y : tensor<?xf32>
}

// CHECK-LABEL: func @keeps
// CHECK-NOT: alloc_tensor
// INFERRED: scf.for {{.*}} -> (tensor<2xf32>)
// CHECK: return
func.func @keeps(%two: tensor<2xf32>, %n: index) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %x = shapecalc.elementwise neg %two : (tensor<2xf32>) -> tensor<?xf32>
  %y = scf.for %i = %c0 to %n step %c1 iter_args(%a = %x) -> tensor<?xf32> {
    %next = shapecalc.elementwise tanh %a : (tensor<?xf32>) -> tensor<?xf32>
    scf.yield %next : tensor<?xf32>
  }
  return %y : tensor<?xf32>
}
