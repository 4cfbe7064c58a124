// RUN: shapecalc-opt %s --shapecalc-report="format=json file=%t.json" -o /dev/null
// RUN: %python -m json.tool --compact %t.json | FileCheck %s

// Functions that others call come last.
// CHECK: {"version":1,"functions":[{"name":"net","symbols":["N","arg0_1"],
// CHECK-SAME: "arguments":[{"name":"arg0","shape":["N","arg0_1"],"type":"f32","bytes":"4 * N * arg0_1"}],
// CHECK-SAME: "values":[{"name":"halves","op":"shapecalc.split","shape":["N","arg0_1 floordiv 2"],
// CHECK-SAME: {"name":"halves#1",
// CHECK-SAME: {"name":"#3","op":"func.call","shape":["arg0_1 floordiv 2","N"],
// CHECK-SAME{LITERAL}: "results":[["arg0_1 floordiv 2","N"]],
// CHECK-SAME: "accepts":{"exact":true,"conditions":["arg0_1 mod 2 == 0"],
// CHECK-SAME{LITERAL}: "causes":[[{"name":"halves","op":"shapecalc.split","label":"divisible"}]],"assumes":[]},
// CHECK-SAME: {"name":"helper","symbols":[],"arguments":[{"name":"arg0","shape":null,"type":"f32"}]
// CHECK-SAME{LITERAL}: "results":[["?","?"]],"accepts":{"exact":false,
// CHECK-SAME: "inexact_from":{"name":"#1","op":"shapecalc.transpose","reason":

func.func private @helper(%x: tensor<*xf32>) -> tensor<*xf32> {
  %y = shapecalc.transpose %x permutation [1, 0] : (tensor<*xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

func.func @net(%x: tensor<?x?xf32> {shapecalc.shape = #shapecalc.shape<N, ?>}) -> tensor<*xf32> {
  %h:2 = shapecalc.split %x axis 1 parts 2 : (tensor<?x?xf32>) -> (tensor<*xf32>, tensor<*xf32>) loc("halves")
  %y = call @helper(%h#1) : (tensor<*xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}
