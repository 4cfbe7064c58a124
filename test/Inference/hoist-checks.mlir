// RUN: shapecalc-opt %s --split-input-file --verify-diagnostics --shapecalc-infer-shapes=hoist-checks \
// RUN:   --generate-runtime-verification --canonicalize | FileCheck %s
// RUN: shapecalc-opt %source_dir/docs/examples/unet.mlir --shapecalc-infer-shapes=hoist-checks \
// RUN:   --shapecalc-infer-shapes=hoist-checks --generate-runtime-verification --canonicalize \
// RUN:   | FileCheck %s --check-prefix=UNET

// UNET: func @unet
// UNET-NOT: shapecalc.conv
// UNET: cf.assert %{{.*}}, "'unet' accepts only H >= 16, H mod 16 == 0, W >= 16, W mod 16 == 0"
// UNET-NOT: cf.assert

// Axes of one name are checked to be equal.
// CHECK-LABEL: func @shared_name
// CHECK-DAG: %[[FIRST:.*]] = tensor.dim %arg0,
// CHECK-DAG: %[[SECOND:.*]] = tensor.dim %arg1,
// CHECK: %[[SAME:.*]] = arith.cmpi eq, %[[SECOND]], %[[FIRST]]
// CHECK: cf.assert %[[SAME]], "'shared_name' accepts only axis 0 of argument 1 == N"
// CHECK-NOT: cf.assert
func.func @shared_name(%a: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>},
                       %b: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>}) -> tensor<*xf32> {
  %r = shapecalc.stack %a, %b axis 0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}

// -----

// CHECK-LABEL: func @not_exact
// CHECK: cf.assert {{.*}}[entry-non-negative]
// expected-remark @+1 {{the checks of 'not_exact' stay at their ops, because its accepted sizes are not exact}}
func.func @not_exact(%x: tensor<4xf32>, %count: tensor<index>) -> tensor<*xf32> {
  %n = tensor.extract %count[] : tensor<index>
  // expected-note @+1 {{what 'shapecalc.tile' needs is not known}}
  %r = shapecalc.tile %x repeats [%n] : (tensor<4xf32>) -> tensor<*xf32>
  return %r : tensor<*xf32>
}
