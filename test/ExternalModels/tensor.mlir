// RUN: shapecalc-report %s | FileCheck %s
// RUN: shapecalc-opt %s --shapecalc-infer-shapes="entry=pad_and_join bind=H=5" | FileCheck %s --check-prefix=INFER

// CHECK-LABEL: @pad_and_join
// CHECK-SAME: -> [2 * H + 3, 4]
// CHECK: Accepts any sizes.
// INFER: func.func @pad_and_join({{.*}}) -> tensor<13x4xf32>
func.func @pad_and_join(%x: tensor<?x4xf32> {shapecalc.shape = #shapecalc.shape<H, 4>}, %fill: f32) -> tensor<?x4xf32> {
  %0 = tensor.pad %x low[1, 0] high[2, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %fill : f32
  } : tensor<?x4xf32> to tensor<?x4xf32>
  %1 = tensor.concat dim(0) %0, %x : (tensor<?x4xf32>, tensor<?x4xf32>) -> tensor<?x4xf32>
  return %1 : tensor<?x4xf32>
}

// CHECK-LABEL: @regroup
// CHECK-SAME: -> [{{.*}}, 4]
// CHECK: tensor.collapse_shape [6 * H]
// CHECK: Accepts just these sizes:
// CHECK-NEXT: H mod 2 == 0 {{.*}}[element-count]
func.func @regroup(%x: tensor<?x6xf32> {shapecalc.shape = #shapecalc.shape<H, 6>}) -> tensor<?x4xf32> {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %0 = tensor.collapse_shape %x [[0, 1]] : tensor<?x6xf32> into tensor<?xf32>
  %count = tensor.dim %0, %c0 : tensor<?xf32>
  %rows = arith.floordivsi %count, %c4 : index
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [%rows, 4] : tensor<?xf32> into tensor<?x4xf32>
  return %1 : tensor<?x4xf32>
}

// CHECK-LABEL: @reshape
// CHECK-SAME: -> [3, 4], [2, 6]
// CHECK: L == 12 {{.*}}[element-count]
func.func @reshape(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<L>}) -> (tensor<?x?xf32>, tensor<*xf32>) {
  %c2 = arith.constant 2 : index
  %c6 = arith.constant 6 : index
  %constant = arith.constant dense<[3, 4]> : tensor<2xi32>
  %listed = tensor.from_elements %c2, %c6 : tensor<2xindex>
  %0 = tensor.reshape %x(%constant) : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  %1 = tensor.reshape %x(%listed) : (tensor<?xf32>, tensor<2xindex>) -> tensor<*xf32>
  return %0, %1 : tensor<?x?xf32>, tensor<*xf32>
}

// The last element is at 1 + 3 * 2, and the axis of size 1 is dropped.
// CHECK-LABEL: @extract_slice
// CHECK-SAME: -> [4]
// CHECK: Accepts just these sizes:
// CHECK-DAG: H >= 3 {{.*}}[lies-inside]
// CHECK-DAG: W >= 8 {{.*}}[lies-inside]
func.func @extract_slice(%x: tensor<?x?xf32> {shapecalc.shape = #shapecalc.shape<H, W>}) -> tensor<4xf32> {
  %0 = tensor.extract_slice %x[2, 1] [1, 4] [1, 2] : tensor<?x?xf32> to tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: @insert
// CHECK: Accepts just these sizes:
// CHECK-DAG: L == 3 {{.*}}[extent-expected]
// CHECK-DAG: W >= 10 {{.*}}(tensor.insert) [index-range]
func.func @insert(%part: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<L>},
                  %whole: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<W>}, %element: f32) -> tensor<?xf32> {
  %c3 = arith.constant 3 : index
  %c9 = arith.constant 9 : index
  %0 = tensor.insert_slice %part into %whole[2] [%c3] [1] : tensor<?xf32> into tensor<?xf32>
  %1 = tensor.insert %element into %0[%c9] : tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: @create
// CHECK-SAME: -> [L - 2, 3], [L - 2]
// CHECK: Accepts just these sizes:
// CHECK-NEXT: L >= 2
func.func @create(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<L>}, %element: f32) -> (tensor<?x3xi32>, tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %length = tensor.dim %x, %c0 : tensor<?xf32>
  %size = arith.subi %length, %c2 : index
  %0 = tensor.splat %element[%size] : tensor<?x3xf32>
  %1 = tensor.bitcast %0 : tensor<?x3xf32> to tensor<?x3xi32>
  %2 = tensor.generate %size {
  ^bb0(%i: index):
    tensor.yield %element : f32
  } : tensor<?xf32>
  return %1, %2 : tensor<?x3xi32>, tensor<?xf32>
}

// CHECK-LABEL: @pad_to_eight
// CHECK: N <= 8 {{.*}}[entry-non-negative]
func.func @pad_to_eight(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>}, %fill: f32) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %missing = affine.apply affine_map<()[n] -> (8 - n)>()[%n]
  %0 = tensor.pad %x low[0] high[%missing] {
  ^bb0(%i: index):
    tensor.yield %fill : f32
  } : tensor<?xf32> to tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: @collapse_to_scalar
// CHECK: N == 1 {{.*}}[extent-expected]
func.func @collapse_to_scalar(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>}) -> tensor<f32> {
  %0 = tensor.collapse_shape %x [] : tensor<?xf32> into tensor<f32>
  return %0 : tensor<f32>
}
