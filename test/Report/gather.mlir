// A gather's indices are an assumption if they are an input's, a condition if they are known, and
// otherwise leave the answer open.
//
// RUN: shapecalc-report %s --format=json | %python -c "import json, sys; \
// RUN:   [print(f['name'], f['accepts']['exact'], f['accepts']['conditions'], len(f['accepts']['assumes'])) \
// RUN:    for f in json.load(sys.stdin)['functions']]" | FileCheck %s

// CHECK: input True ['arg0_0 >= 1'] 1
func.func @input(%x: tensor<?xf32>, %ids: tensor<2x3xi32>) -> tensor<*xf32> {
  %0 = shapecalc.flatten %ids from 0 : (tensor<2x3xi32>) -> tensor<6xi32>
  %1 = shapecalc.elementwise cast %0 out_dtype i64 : (tensor<6xi32>) -> tensor<6xi64>
  %2 = shapecalc.gather %x, %1 axis 0 : (tensor<?xf32>, tensor<6xi64>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}

// CHECK: constant True ['arg0_0 >= 7'] 0
func.func @constant(%x: tensor<?xf32>) -> tensor<*xf32> {
  %ids = arith.constant dense<[4, -7]> : tensor<2xi64>
  %0 = shapecalc.unsqueeze %ids axes [0] : (tensor<2xi64>) -> tensor<1x2xi64>
  %1 = shapecalc.gather %x, %0 axis 0 : (tensor<?xf32>, tensor<1x2xi64>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// CHECK: computed False
func.func @computed(%x: tensor<4xf32>, %ids: tensor<2xi64>) -> tensor<*xf32> {
  %0 = shapecalc.elementwise add %ids, %ids : (tensor<2xi64>, tensor<2xi64>) -> tensor<2xi64>
  %1 = shapecalc.gather_elements %x, %0 axis 0 : (tensor<4xf32>, tensor<2xi64>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}
