// How ops print.
//
// RUN: shapecalc-opt %s | shapecalc-opt | FileCheck %s
// RUN: shapecalc-opt %s --mlir-print-op-generic | shapecalc-opt | FileCheck %s
// RUN: shapecalc-opt %s --emit-bytecode | shapecalc-opt | FileCheck %s
// RUN: shapecalc-opt %s --mlir-print-op-generic --mlir-print-local-scope \
// RUN:   | FileCheck %s --check-prefix=GENERIC

// Clauses come in any order and print in one. Values stay with their clauses.
// CHECK-LABEL: @order(
func.func @order(%x: tensor<*xf32>, %s: index, %p: index) {
  // CHECK: conv %arg0, %arg0 strides [2, %arg1] padding [3, [0, %arg2]] groups 2 data_layout "NHWC" :
  // GENERIC: "shapecalc.conv"
  // GENERIC-SAME: <{data_layout = "NHWC", groups = 2 : i64, operandSegmentSizes = array<i32: 1, 1, 0, 1, 1, 0>,
  // GENERIC-SAME: padding = array<i64: 3, 3, 0, -9223372036854775808>, strides = array<i64: 2, -9223372036854775808>}>
  // GENERIC-SAME: (tensor<*xf32>, tensor<*xf32>, index, index)
  %0 = shapecalc.conv %x, %x data_layout "NHWC" padding [3, [0, %p]] groups 2 strides [2, %s]
      : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  // CHECK: pool max %arg0 window [%arg1] padding same_lower rounding ceil_all with_indices :
  %1:2 = shapecalc.pool max %x with_indices rounding ceil_all padding same_lower window [%s]
      : (tensor<*xf32>) -> (tensor<*xf32>, tensor<*xi64>)
  // CHECK: slice %arg0 starts [%arg2] ends [%arg1] steps [-1] axes [1] {note = "kept"} :
  %2 = shapecalc.slice %x axes [1] steps [-1] ends [%s] starts [%p] {note = "kept"}
      : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @defaults_are_left_out(
func.func @defaults_are_left_out(%x: tensor<?x?x?xf32>) {
  // CHECK: conv %arg0, %arg0 :
  %0 = shapecalc.conv %x, %x strides [1] padding [[0, 0]] dilations [1] rounding floor groups 1
      data_layout "NCW" kernel_layout "OIW" out_layout "NCW"
      : (tensor<?x?x?xf32>, tensor<?x?x?xf32>) -> tensor<*xf32>
  // CHECK: conv_transpose %arg0, %arg0 data_layout "NWC" :
  %1 = shapecalc.conv_transpose %x, %x output_padding [0] data_layout "NWC" kernel_layout "IOW"
      out_layout "NWC" : (tensor<?x?x?xf32>, tensor<?x?x?xf32>) -> tensor<*xf32>
  // CHECK: im2col %arg0 window [1] groups 2 :
  %2 = shapecalc.im2col %x window [1] groups 2 column_layout "NGKL" pad_value 0
      : (tensor<?x?x?xf32>) -> tensor<*xf32>
  // CHECK: flatten %arg0 from 1 :
  %3 = shapecalc.flatten %x from 1 to -1 : (tensor<?x?x?xf32>) -> tensor<*xf32>
  // CHECK: pad %arg0 padding [0, 0, 0] :
  %4 = shapecalc.pad %x padding [0, 0, 0] mode constant : (tensor<?x?x?xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @what_only_looks_like_a_default(
func.func @what_only_looks_like_a_default(%x: tensor<?x?x?xf32>, %unranked: tensor<*xf32>) {
  // CHECK: conv_transpose %arg0, %arg0 kernel_layout "OIW" :
  %0 = shapecalc.conv_transpose %x, %x kernel_layout "OIW"
      : (tensor<?x?x?xf32>, tensor<?x?x?xf32>) -> tensor<*xf32>
  // CHECK: conv %arg0, %arg0 data_layout "NWC" out_layout "NCW" :
  %1 = shapecalc.conv %x, %x data_layout "NWC" out_layout "NCW"
      : (tensor<?x?x?xf32>, tensor<?x?x?xf32>) -> tensor<*xf32>
  // Nothing else tells the rank.
  // CHECK: conv %arg1, %arg1 strides [1, 1] :
  %2 = shapecalc.conv %unranked, %unranked strides [1, 1] dilations [1, 1]
      : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  // No axes are not all axes.
  // CHECK: reduce sum %arg0 axes [] :
  %3 = shapecalc.reduce sum %x axes [] : (tensor<?x?x?xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @numbers_and_text(
// CHECK-SAME: #shapecalc.shape<N, 3, ?, "batch size">
func.func @numbers_and_text(%x: tensor<*xf32> {shapecalc.shape = #shapecalc.shape<N, 3, ?, "batch size">},
    %p: index) {
  // CHECK: padding [1, %arg1, [1, 2], -9223372036854775807] pad_value -inf :
  %0 = shapecalc.pad %x padding [[1, 1], [%p, %p], [1, 2], -9223372036854775807] pad_value -inf
      : (tensor<*xf32>) -> tensor<*xf32>
  // Beside a value, the least number is stored as the next, which clamps alike.
  // CHECK: starts [%arg1, -9223372036854775807] ends [0, -9223372036854775808] :
  %3 = shapecalc.slice %x starts [%p, -9223372036854775808] ends [0, -9223372036854775808]
      : (tensor<*xf32>) -> tensor<*xf32>
  // CHECK: scales [2.0, 0.1, 0.3333333333333333, 1.0e-07] :
  %1 = shapecalc.resize linear %x scales [2, 0.1, 0.3333333333333333, 1.0e-7]
      : (tensor<*xf32>) -> tensor<*xf32>
  // CHECK: custom name "a \22quoted\22\0Aname" : () -> tensor<2xi8>
  %2 = shapecalc.custom name "a \"quoted\"\nname" : () -> tensor<2xi8>
  return
}
