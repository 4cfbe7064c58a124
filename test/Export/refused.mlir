// Only a model that was ONNX can be written as ONNX.
// RUN: not shapecalc-report %s --format=onnx 2>&1 | FileCheck %s
// RUN: not shapecalc-opt %s --shapecalc-report=format=onnx 2>&1 | FileCheck %s
// CHECK: error: the format 'onnx'
func.func @f() {
  return
}
