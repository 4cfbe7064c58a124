// RUN: shapecalc-opt %s --split-input-file --verify-diagnostics --shapecalc-extract-shape-functions | FileCheck %s
// RUN: shapecalc-opt %source_dir/docs/examples/unet.mlir --shapecalc-extract-shape-functions | FileCheck %s --check-prefix=UNET

// UNET: func @unet_shape(%[[N:.*]]: index, %[[H:.*]]: index, %[[W:.*]]: index) -> (index, index, index, index)
// UNET-NEXT: %[[TWO:.*]] = arith.constant 2
// UNET-NEXT: return %[[N]], %[[TWO]], %[[H]], %[[W]]

// CHECK-LABEL: func @strided_shape(%arg0: index, %arg1: index) -> (index, index, index)
// CHECK-NOT: tensor
// CHECK: arith.addi %arg0, %{{.*}}
// CHECK: %[[STRIDE:.*]] = arith.select %{{.*}}, %{{.*}}, %arg1
// CHECK: arith.floordivsi %{{.*}}, %[[STRIDE]]
// CHECK-NOT: tensor
// CHECK: return
func.func @strided(%x: tensor<1x3x?xf32>, %s: index) -> tensor<*xf32> {
  %y = shapecalc.pool max %x window [3] strides [%s] : (tensor<1x3x?xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

// expected-error @+1 {{result 0 of 'nonzero' has the shape [?], which does not follow from the input sizes}}
func.func @nonzero(%x: tensor<?xf32>) -> tensor<*xf32> {
  %y = shapecalc.custom %x name "nonzero" signature "(N) -> (?)" : (tensor<?xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// -----

func.func @taken(%x: tensor<?xf32>) -> tensor<?xf32> {
  return %x : tensor<?xf32>
}
// expected-error @+1 {{'taken_shape' is in the way of the shape function of 'taken'}}
func.func private @taken_shape()
