// The generic form of version 1, where its operands or its attributes are unusual.
//
// RUN: shapecalc-opt %s --split-input-file --verify-diagnostics | FileCheck %s

// CHECK-LABEL: @operands(
func.func @operands(%x: tensor<1x1x4xf32>, %b: tensor<1xf32>, %n: index, %m: index) {
  // CHECK-NEXT: conv %arg0, %arg0, %arg1 strides [%arg2] padding {{\[\[}}0, %arg3]] {name = "kept"} :
  %0 = "shapecalc.conv"(%x, %x, %b, %n, %m)
      <{clauses = #shapecalc.clauses<strides [?] padding [[0, ?]]>}> {name = "kept"}
      : (tensor<1x1x4xf32>, tensor<1x1x4xf32>, tensor<1xf32>, index, index) -> tensor<*xf32>
  // CHECK-NEXT: conv %arg0, %arg0 :
  %1 = "shapecalc.conv"(%x, %x) <{clauses = #shapecalc.clauses<strides [1] groups 1>}>
      : (tensor<1x1x4xf32>, tensor<1x1x4xf32>) -> tensor<*xf32>
  // CHECK-NEXT: custom name "zeros" sizes [%arg2, 2] :
  %2 = "shapecalc.custom"(%n) <{clauses = #shapecalc.clauses<name "zeros" sizes [?, 2]>}>
      : (index) -> tensor<*xf32>
  // CHECK-NEXT: slice %arg0 starts [%arg2] ends [-9223372036854775808] steps [-1] :
  %3 = "shapecalc.slice"(%x, %n)
      <{clauses = #shapecalc.clauses<starts [?] ends [-9223372036854775808] steps [-1]>}>
      : (tensor<1x1x4xf32>, index) -> tensor<*xf32>
  return
}

// -----

func.func @foreign_clause(%x: tensor<4xf32>) {
  // expected-error @+1 {{has no attribute 'groups'}}
  %y = "shapecalc.flip"(%x) <{clauses = #shapecalc.clauses<axes [0] groups 2>}>
      : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @foreign_kind(%x: tensor<4xf32>) {
  // expected-error @+1 {{has no kind "avg"}}
  %y = "shapecalc.reduce"(%x) <{clauses = #shapecalc.clauses<kind avg>}>
      : (tensor<4xf32>) -> tensor<f32>
  return
}

// -----

func.func @missing_operand(%x: tensor<*xf32>) {
  // expected-error @+1 {{operand count (2) does not match}}
  %y = "shapecalc.conv"(%x, %x) <{clauses = #shapecalc.clauses<strides [?]>}>
      : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return
}
