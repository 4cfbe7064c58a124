// Version 1 let a discardable attribute have the name of a clause. The op keeps its meaning, also
// when it is cloned, and the attribute is kept under another name.
//
// RUN: shapecalc-opt %s --verify-diagnostics | FileCheck %s
// RUN: shapecalc-opt %s --verify-diagnostics --emit-bytecode | shapecalc-opt | FileCheck %s
// RUN: shapecalc-opt %s --verify-diagnostics --inline | FileCheck %s --check-prefix=CLONED
// RUN: shapecalc-opt %S/Inputs/version-1.clause-names.mlirbc | FileCheck %s --check-prefix=BYTES

// CHECK-LABEL: @custom_syntax(
func.func @custom_syntax(%x: tensor<1x1x4xf32>) {
  // CHECK-NEXT: conv %arg0, %arg0 {discardable.strides = array<i64: 2>} :
  // expected-warning @+1 {{'strides' has no effect unless it is written as a clause}}
  %0 = shapecalc.conv %x, %x {strides = array<i64: 2>} : (tensor<1x1x4xf32>, tensor<1x1x4xf32>) -> tensor<*xf32>
  // CHECK-NEXT: pool max %arg0 window [2] {discardable.discardable.kind = "own", discardable.kind, groups = 2 : i64} :
  // expected-warning @+2 {{'kind' has no effect}}
  // expected-warning @+1 {{'shapecalc.pool' has no clause 'groups', so the attribute has no effect}}
  %1 = shapecalc.pool max %x window [2] {kind = "own", discardable.kind, groups = 2} : (tensor<1x1x4xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @generic(
func.func @generic(%x: tensor<1x1x4xf32>) -> tensor<*xf32> {
  // CHECK-NEXT: conv %arg0, %arg0 strides [3] {discardable.groups = "any type", discardable.strides = array<i64: 2>} :
  %0 = "shapecalc.conv"(%x, %x) <{clauses = #shapecalc.clauses<strides [3]>}> {groups = "any type", strides = array<i64: 2>}
      : (tensor<1x1x4xf32>, tensor<1x1x4xf32>) -> tensor<*xf32>
  // Without `clauses` the attribute is the op's own, as it is for any op in MLIR.
  // CHECK-NEXT: flip %arg0 axes [1] :
  %1 = "shapecalc.flip"(%x) {axes = array<i64: 1>} : (tensor<1x1x4xf32>) -> tensor<*xf32>
  // CHECK-NEXT: pool max %0 window [1] {discardable.strides = array<i64: 2>} :
  %2 = "shapecalc.pool"(%0) <{clauses = #shapecalc.clauses<kind max window [1]>}> {strides = array<i64: 2>}
      : (tensor<*xf32>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}

// CLONED-LABEL: @caller(
//       CLONED: conv %arg0, %arg0 strides [3] {discardable.groups = "any type", discardable.strides = array<i64: 2>} :
func.func @caller(%x: tensor<1x1x4xf32>) -> tensor<*xf32> {
  %0 = call @generic(%x) : (tensor<1x1x4xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// BYTES: conv %arg0, %arg0 strides [3] {discardable.groups = "any type", discardable.strides = array<i64: 2>} :
