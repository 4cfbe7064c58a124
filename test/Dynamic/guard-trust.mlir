// Only what has run before an op, and can't be erased, spares its check.
//
// RUN: shapecalc-opt %s --generate-runtime-verification=verbose-level=0 \
// RUN:   | FileCheck %s --implicit-check-not='ERROR{{.*\[[a-z-]*\]}}'
// RUN: shapecalc-opt %s --convert-shapecalc-to-linalg | FileCheck %s --implicit-check-not='at guard-trust'
// RUN: shapecalc-opt %s --generate-runtime-verification=verbose-level=0 --convert-shapecalc-to-linalg \
// RUN:   | not grep 'at guard-trust'

// CHECK-LABEL: @attribute(
// CHECK: cf.assert {{.*}}: L and 4 [extents-match]
func.func @attribute(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<L>}, %y: tensor<4xf32>)
    attributes {shapecalc.guarded} {
  %0 = shapecalc.stack %x, %y axis 0 : (tensor<?xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  return
}

// CHECK-LABEL: @shared_name(
// CHECK: cf.assert {{.*}}: N and arg1_0 [extents-match]
func.func @shared_name(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>},
                       %y: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>}) {
  %0 = shapecalc.stack %x, %y axis 0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<2x?xf32>
  return
}

// The stock op needs 4 elements too, but nothing checks that.
// CHECK-LABEL: @unchecked_producer(
// CHECK: cf.assert {{.*}}[extents-match]
func.func @unchecked_producer(%x: tensor<1x?xf32>, %y: tensor<1x4xf32>) {
  %0 = tensor.concat dim(0) %x, %y : (tensor<1x?xf32>, tensor<1x4xf32>) -> tensor<2x?xf32>
  %1 = shapecalc.concat %0, %x axis 0 : (tensor<2x?xf32>, tensor<1x?xf32>) -> tensor<3x?xf32>
  return
}

// CHECK-LABEL: @assertion(
// CHECK: cf.assert {{.*}}"long enough"
// CHECK: cf.assert {{.*}}it spans 9
func.func @assertion(%x: tensor<1x1x?xf32>) {
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %n = tensor.dim %x, %c2 : tensor<1x1x?xf32>
  %ok = arith.cmpi sge, %n, %c8 : index
  cf.assert %ok, "long enough"
  %0 = shapecalc.pool max %x window [8] : (tensor<1x1x?xf32>) -> tensor<1x1x?xf32>
  %1 = shapecalc.pool max %0 window [9] : (tensor<1x1x?xf32>) -> tensor<1x1x?xf32>
  return
}

// CHECK-LABEL: @branch(
// CHECK: else
// CHECK: cf.assert {{.*}}[extent-positive]
// CHECK: cf.assert {{.*}}[window-fits]
func.func @branch(%x: tensor<1x1x?xf32>) {
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %n = tensor.dim %x, %c2 : tensor<1x1x?xf32>
  %long = arith.cmpi sge, %n, %c8 : index
  scf.if %long {
    %0 = shapecalc.pool max %x window [3] : (tensor<1x1x?xf32>) -> tensor<1x1x?xf32>
  } else {
    %0 = shapecalc.pool max %x window [3] : (tensor<1x1x?xf32>) -> tensor<1x1x?xf32>
  }
  return
}

// 2^32 * 2^32 is 0 at run time.
// CHECK-LABEL: @product_may_wrap(
// CHECK: cf.assert {{.*}}"positive"
// CHECK: cf.assert {{.*}}but is operand 1 [entry-positive]
func.func @product_may_wrap(%x: tensor<1x1x4xf32>, %n: index) {
  %c1 = arith.constant 1 : index
  %ok = arith.cmpi sge, %n, %c1 : index
  cf.assert %ok, "positive"
  %square = arith.muli %n, %n : index
  %0 = shapecalc.pool max %x window [2] strides [%square] : (tensor<1x1x4xf32>) -> tensor<1x1x?xf32>
  return
}

// The overflow checks of an earlier run are recognised, in both their forms.
// CHECK-LABEL: @overflow(
// CHECK: cf.assert {{.*}}it is arg0_0 * arg0_1, {{.*}}[overflow]
// CHECK: cf.assert {{.*}}it is arg0_0 * arg0_1 + 2, {{.*}}[overflow]
// CHECK: cf.assert {{.*}}a size computed from {{.*}}[extent-positive]
func.func @overflow(%x: tensor<?x?xf32>) {
  %0 = shapecalc.flatten %x : (tensor<?x?xf32>) -> tensor<?xf32>
  %1 = shapecalc.pad %0 padding [1] : (tensor<?xf32>) -> tensor<?xf32>
  %2 = shapecalc.resize nearest %1 scales [0.35] : (tensor<?xf32>) -> tensor<?xf32>
  return
}

// An op that always fails is lowered if it need not run.
// CHECK-LABEL: @hopeless(
// CHECK: cf.assert %false{{.*}}[window-fits]
func.func @hopeless(%x: tensor<1x1x4xf32>, %flag: i1) {
  %c5 = arith.constant 5 : index
  scf.if %flag {
    %0 = shapecalc.pool max %x window [%c5] : (tensor<1x1x4xf32>) -> tensor<1x1x?xf32>
  }
  return
}

// CHECK-LABEL: @padded_input(
// CHECK: cf.assert {{.*}}[extent-positive]
// CHECK: cf.assert {{.*}}it is arg0_2 + 2, {{.*}}[overflow]
func.func @padded_input(%x: tensor<1x1x?xf32>) {
  %0 = shapecalc.pool max %x window [3] padding [1] : (tensor<1x1x?xf32>) -> tensor<1x1x?xf32>
  return
}

// Either axis may be the one that goes.
// CHECK-LABEL: @squeeze_to_declared_type(
// CHECK: cf.assert {{.*}}[rank]
// CHECK: cf.assert {{.*}}[declared-type]
func.func @squeeze_to_declared_type(%x: tensor<?x?xf32>) {
  %0 = shapecalc.squeeze %x : (tensor<?x?xf32>) -> tensor<4xf32>
  return
}
