// RUN: shapecalc-opt %s --allow-unregistered-dialect --shapecalc-infer-shapes | FileCheck %s
// RUN: shapecalc-opt %s --allow-unregistered-dialect --shapecalc-infer-shapes > %t
// RUN: shapecalc-opt %t --allow-unregistered-dialect --shapecalc-infer-shapes | diff - %t

// CHECK-LABEL: func @unknown_op
// CHECK: %[[NEW:.*]] = shapecalc.elementwise relu {{.*}} -> tensor<4xf32>
// CHECK: %[[OLD:.*]] = tensor.cast %[[NEW]] : tensor<4xf32> to tensor<*xf32>
// CHECK: "some.op"(%[[OLD]]) : (tensor<*xf32>) -> tensor<?xf32>
// CHECK: shapecalc.stack {{.*}} -> tensor<2x4xf32>
func.func @unknown_op(%x: tensor<4xf32>) -> tensor<*xf32> {
  %a = shapecalc.elementwise relu %x : (tensor<4xf32>) -> tensor<*xf32>
  %b = "some.op"(%a) : (tensor<*xf32>) -> tensor<?xf32>
  %c = shapecalc.stack %a, %b axis 0 : (tensor<*xf32>, tensor<?xf32>) -> tensor<*xf32>
  return %c : tensor<*xf32>
}

// `tosa.argmax` has no rule, only MLIR's inference interface.
// CHECK-LABEL: func @inference_interface
// CHECK-SAME: -> tensor<3xi32>
// CHECK-NOT: tensor.cast
func.func @inference_interface(%x: tensor<2x3xf32>) -> tensor<*xi32> {
  %a = shapecalc.transpose %x permutation [1, 0] : (tensor<2x3xf32>) -> tensor<?x?xf32>
  %b = tosa.argmax %a {axis = 1 : i32} : (tensor<?x?xf32>) -> tensor<?xi32>
  %c = shapecalc.flip %b axes [0] : (tensor<?xi32>) -> tensor<*xi32>
  return %c : tensor<*xi32>
}

// CHECK-LABEL: func @same_shape_trait
// CHECK-SAME: -> tensor<4xf32>
// CHECK: math.exp {{.*}} : tensor<4xf32>
// CHECK: arith.addf {{.*}} : tensor<4xf32>
// Nothing has checked that the argument has 4 elements.
// CHECK: arith.addf {{.*}}, %arg1 : tensor<?xf32>
func.func @same_shape_trait(%x: tensor<4xf32>, %y: tensor<?xf32>) -> tensor<?xf32> {
  %a = shapecalc.elementwise relu %x : (tensor<4xf32>) -> tensor<?xf32>
  %b = math.exp %a : tensor<?xf32>
  %twice = arith.addf %b, %a : tensor<?xf32>
  %c = arith.addf %twice, %y : tensor<?xf32>
  return %c : tensor<?xf32>
}

// An op whose verifier ties its operand to a memref can't take the new type.
// CHECK-LABEL: func @refuses_new_type
// CHECK: %[[OLD:.*]] = tensor.cast {{.*}} tensor<4xf32> to tensor<?xf32>
// CHECK: bufferization.to_buffer %[[OLD]]
func.func @refuses_new_type(%x: tensor<4xf32>) -> memref<?xf32> {
  %a = shapecalc.elementwise relu %x : (tensor<4xf32>) -> tensor<?xf32>
  %b = bufferization.to_buffer %a : tensor<?xf32> to memref<?xf32>
  return %b : memref<?xf32>
}

// The two sides of a scalar `select` need not have one shape.
// CHECK-LABEL: func @scalar_select
// CHECK-SAME: -> tensor<?x3xf32>
func.func @scalar_select(%c: i1, %x: tensor<2x3xf32>) -> tensor<?x?xf32> {
  %a = shapecalc.tile %x repeats [1, 1] : (tensor<2x3xf32>) -> tensor<?x?xf32>
  %b = shapecalc.tile %x repeats [2, 1] : (tensor<2x3xf32>) -> tensor<?x?xf32>
  %r = arith.select %c, %a, %b : tensor<?x?xf32>
  return %r : tensor<?x?xf32>
}

// CHECK-LABEL: func @index_arithmetic
// CHECK-SAME: -> tensor<3x7x2xf32>
func.func @index_arithmetic(%x: tensor<6x7xf32>) -> tensor<*xf32> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %a = shapecalc.elementwise relu %x : (tensor<6x7xf32>) -> tensor<*xf32>
  %rows = tensor.dim %a, %c0 : tensor<*xf32>
  %half = index.divs %rows, %c2
  %columns = affine.apply affine_map<()[n] -> (n + 1)>()[%rows]
  %rank = tensor.rank %a : tensor<*xf32>
  %r = shapecalc.reshape %a to [%half, %columns, %rank] : (tensor<*xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// CHECK-LABEL: func @keeps_encoding_and_quantization
// CHECK-SAME: -> (tensor<2x3xf32, "packed">, tensor<3x2x!quant.uniform<i8:f32, 5.000000e-01>>)
func.func @keeps_encoding_and_quantization(%x: tensor<2x3xf32>, %q: tensor<2x3x!quant.uniform<i8:f32, 0.5>>)
    -> (tensor<?x?xf32, "packed">, tensor<*x!quant.uniform<i8:f32, 0.5>>) {
  %a = shapecalc.elementwise relu %x : (tensor<2x3xf32>) -> tensor<?x?xf32, "packed">
  %b = shapecalc.transpose %q permutation [1, 0]
      : (tensor<2x3x!quant.uniform<i8:f32, 0.5>>) -> tensor<*x!quant.uniform<i8:f32, 0.5>>
  return %a, %b : tensor<?x?xf32, "packed">, tensor<*x!quant.uniform<i8:f32, 0.5>>
}

// In a graph region a use may come before its value.
// CHECK-LABEL: func @graph_region
// CHECK: "some.use"(%{{.*}}) : (tensor<*xf32>)
func.func @graph_region(%x: tensor<4xf32>) {
  "some.graph"() ({
    "some.use"(%a) : (tensor<*xf32>) -> ()
    %a = shapecalc.elementwise relu %x : (tensor<4xf32>) -> tensor<*xf32>
    "some.end"() : () -> ()
  }) : () -> ()
  return
}
