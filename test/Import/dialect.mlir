// RUN: shapecalc-opt %s --split-input-file --verify-diagnostics | shapecalc-opt --split-input-file \
// RUN:   | FileCheck %s

// CHECK: initializer(#shapecalc_onnx.bounds<tensor<1x512xi64>[0, 511] step 1 axis 1>)
// CHECK: node <"Gelu" domain "com.microsoft" opset 1>(%{{.*}}, %{{.*}}) as ["a\22b"] :
func.func @round_trip(%x: tensor<?xf32>) {
  %ids = shapecalc_onnx.initializer(#shapecalc_onnx.bounds<tensor<1x512xi64> [0, 511] step 1 axis 1>)
      : tensor<1x512xi64>
  %none = shapecalc_onnx.absent
  %y = shapecalc_onnx.node <"Gelu" domain "com.microsoft" opset 1>(%x, %none) as ["a\22b"]
      : (tensor<?xf32>, none) -> tensor<*xf32>
  return
}

// -----

func.func @no_region(%c: tensor<i1>) {
  // expected-error @+1 {{has 0 regions, but 1 attributes that are graphs}}
  shapecalc_onnx.node <"If" opset 17 {then_branch = () -> ()}>(%c) : (tensor<i1>) -> ()
  return
}

// -----

func.func @other_outputs(%c: tensor<i1>) {
  // expected-error @+1 {{needs the region of 'body' to take 0 values and to yield 0}}
  shapecalc_onnx.node <"Loop" opset 17 {body = () -> ()}>(%c) graphs {
    shapecalc_onnx.yield %c : tensor<i1>
  } : (tensor<i1>) -> ()
  return
}

// -----

// expected-error @+1 {{needs elements or bounds of the type 'tensor<3xi64>'}}
%w = shapecalc_onnx.initializer(dense<1> : tensor<2xi64>) : tensor<3xi64>

// -----

// expected-error @+1 {{needs two bounds, or two for each index of the last axis, but has 4}}
%w = shapecalc_onnx.initializer(#shapecalc_onnx.bounds<tensor<300x3xi64> [0, 1, 0, 1]>)
    : tensor<300x3xi64>

// -----

// expected-error @+1 {{argument 0 has "shapecalc_onnx.formulas", but may have only}}
func.func private @formulas(tensor<?xf32> {shapecalc_onnx.formulas = [1]})
