// RUN: shapecalc-report %s --format=summary | FileCheck %s

// 8 * 2 * 3 products at each of L - 2 places. An i4 takes half a byte, and an i1 a whole one.
// CHECK-LABEL: @narrow(
//      CHECK: Costs:
// CHECK-NEXT: multiply-adds 48 * L - 96
// CHECK-NEXT: weight bytes 31{{$}}
func.func @narrow(%x: tensor<1x2x?xi4> {shapecalc.shape = #shapecalc.shape<1, 2, L>}) -> tensor<*xi4> {
  %w = arith.constant dense<1> : tensor<8x2x3xi4>
  %odd = arith.constant dense<1> : tensor<3xi4>
  %mask = arith.constant dense<true> : tensor<5xi1>
  %y = shapecalc.conv %x, %w : (tensor<1x2x?xi4>, tensor<8x2x3xi4>) -> tensor<*xi4>
  return %y : tensor<*xi4>
}

// The transposed weight is no activation, so the peak is the product's operand and result.
// CHECK-LABEL: @folded_weight(
//      CHECK: multiply-adds 32 * N
// CHECK-NEXT: weight bytes 128
// CHECK-NEXT: peak bytes 48 * N
func.func @folded_weight(%x: tensor<?x4xf32> {shapecalc.shape = #shapecalc.shape<N, 4>}) -> tensor<*xf32> {
  %w = arith.constant dense<1.0> : tensor<8x4xf32>
  %t = shapecalc.transpose %w permutation [1, 0] : (tensor<8x4xf32>) -> tensor<*xf32>
  %y = shapecalc.matmul %x, %t : (tensor<?x4xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// The callee's weight counts once, and its work at each call.
// CHECK-LABEL: @calls(
//      CHECK: multiply-adds 32 * N
// CHECK-NEXT: weight bytes 64
// CHECK-NEXT: peak bytes 32 * N
// CHECK-NOT: not counted
func.func @calls(%x: tensor<?x4xf32> {shapecalc.shape = #shapecalc.shape<N, 4>}) -> tensor<?x4xf32> {
  %a = call @layer(%x) : (tensor<?x4xf32>) -> tensor<?x4xf32>
  %b = call @layer(%a) : (tensor<?x4xf32>) -> tensor<?x4xf32>
  return %b : tensor<?x4xf32>
}
func.func private @layer(%x: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %w = arith.constant dense<1.0> : tensor<4x4xf32>
  %y = shapecalc.matmul %x, %w : (tensor<?x4xf32>, tensor<4x4xf32>) -> tensor<?x4xf32>
  return %y : tensor<?x4xf32>
}

// CHECK-LABEL: @loop(
//      CHECK: Costs:
// CHECK-NEXT: multiply-adds 16 * N * N
func.func @loop(%x: tensor<?x4xf32> {shapecalc.shape = #shapecalc.shape<N, 4>}) -> tensor<?x4xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?x4xf32>
  %y = scf.for %i = %c0 to %n step %c1 iter_args(%h = %x) -> tensor<?x4xf32> {
    %next = func.call @layer(%h) : (tensor<?x4xf32>) -> tensor<?x4xf32>
    scf.yield %next : tensor<?x4xf32>
  }
  return %y : tensor<?x4xf32>
}

// CHECK-LABEL: @data_decides(
//      CHECK: Costs at most:
// CHECK-NEXT: multiply-adds 32 * N
func.func @data_decides(%x: tensor<?x4xf32> {shapecalc.shape = #shapecalc.shape<N, 4>}, %flags: tensor<i1>) -> tensor<?x4xf32> {
  %flag = tensor.extract %flags[] : tensor<i1>
  %y = scf.if %flag -> tensor<?x4xf32> {
    %a = func.call @layer(%x) : (tensor<?x4xf32>) -> tensor<?x4xf32>
    scf.yield %a : tensor<?x4xf32>
  } else {
    %a = func.call @layer(%x) : (tensor<?x4xf32>) -> tensor<?x4xf32>
    %b = func.call @layer(%a) : (tensor<?x4xf32>) -> tensor<?x4xf32>
    scf.yield %b : tensor<?x4xf32>
  }
  return %y : tensor<?x4xf32>
}

// CHECK-LABEL: @sizes_decide(
//      CHECK: Costs:
// CHECK-NEXT: multiply-adds 16 * N * select(N >= 9, 1, 0)
func.func @sizes_decide(%x: tensor<?x4xf32> {shapecalc.shape = #shapecalc.shape<N, 4>}) -> tensor<?x4xf32> {
  %c0 = arith.constant 0 : index
  %c8 = arith.constant 8 : index
  %n = tensor.dim %x, %c0 : tensor<?x4xf32>
  %long = arith.cmpi sgt, %n, %c8 : index
  %y = scf.if %long -> tensor<?x4xf32> {
    %a = func.call @layer(%x) : (tensor<?x4xf32>) -> tensor<?x4xf32>
    scf.yield %a : tensor<?x4xf32>
  } else {
    scf.yield %x : tensor<?x4xf32>
  }
  return %y : tensor<?x4xf32>
}

// 4 * 5 * 6 products in each of the two, and 3 * 3 * 6 at each place of the depthwise one.
// CHECK-LABEL: @stock(
//      CHECK: multiply-adds 240 * N + 54 * H * W
// CHECK-NOT: not counted
func.func @stock(%a: tensor<?x4x5xf32> {shapecalc.shape = #shapecalc.shape<N, 4, 5>}, %b: tensor<?x5x6xf32>,
                 %x: tensor<1x?x?x3xf32> {shapecalc.shape = #shapecalc.shape<1, H, W, 3>}) {
  %w = "tosa.const"() {values = dense<1.0> : tensor<3x3x3x2xf32>} : () -> tensor<3x3x3x2xf32>
  %z = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %m = tosa.matmul %a, %b, %z, %z : (tensor<?x4x5xf32>, tensor<?x5x6xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x4x6xf32>
  %l = linalg.batch_matmul ins(%a, %b : tensor<?x4x5xf32>, tensor<?x5x6xf32>) outs(%m : tensor<?x4x6xf32>) -> tensor<?x4x6xf32>
  %d = tosa.depthwise_conv2d %x, %w, %z, %z, %z {acc_type = f32, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>}
      : (tensor<1x?x?x3xf32>, tensor<3x3x3x2xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @left_out(
//      CHECK: not counted {{.*}}outside
func.func @left_out(%x: tensor<4xf32>) -> tensor<4xf32> {
  %y = call @elsewhere(%x) : (tensor<4xf32>) -> tensor<4xf32> loc("outside")
  return %y : tensor<4xf32>
}
func.func private @elsewhere(tensor<4xf32>) -> tensor<4xf32>

// Every layer has a formula of its own, and the first two are the largest.
// CHECK-LABEL: @unpadded(
//      CHECK: peak bytes 4 * N * H * W + 4 * N * (H - 1) * (W - 2){{$}}
func.func @unpadded(%x: tensor<?x1x?x?xf32> {shapecalc.shape = #shapecalc.shape<N, 1, H, W>}) -> tensor<*xf32> {
  %a = shapecalc.pool max %x window [2, 3] : (tensor<?x1x?x?xf32>) -> tensor<*xf32>
  %b = shapecalc.pool max %a window [2, 3] : (tensor<*xf32>) -> tensor<*xf32>
  %c = shapecalc.pool max %b window [2, 3] : (tensor<*xf32>) -> tensor<*xf32>
  return %c : tensor<*xf32>
}

// 4 * 3 * 2 products in the contraction, 4 * 3 in the outer product, and 4 in each of the others.
// CHECK-LABEL: @vectors(
//      CHECK: Costs:
// CHECK-NEXT: multiply-adds 44{{$}}
//  CHECK-NOT: not counted
//      CHECK: The answer is exact.
func.func @vectors(%a: vector<4x2xf32>, %b: vector<2x3xf32>, %c: vector<4x3xf32>,
                   %column: vector<4xf32>, %row: vector<3xf32>, %out: memref<4x3xf32>) -> f32 {
  %c0 = arith.constant 0 : index
  %product = vector.contract {
      indexing_maps = [affine_map<(m, n, k) -> (m, k)>, affine_map<(m, n, k) -> (k, n)>, affine_map<(m, n, k) -> (m, n)>],
      iterator_types = ["parallel", "parallel", "reduction"]}
      %a, %b, %c : vector<4x2xf32>, vector<2x3xf32> into vector<4x3xf32>
  %outer = vector.outerproduct %column, %row, %product : vector<4xf32>, vector<3xf32>
  vector.transfer_write %outer, %out[%c0, %c0] : vector<4x3xf32>, memref<4x3xf32>
  %fused = vector.fma %column, %column, %column : vector<4xf32>
  %squares = arith.mulf %fused, %fused : vector<4xf32>
  %sum = vector.reduction <add>, %squares : vector<4xf32> into f32
  return %sum : f32
}

// What tiling a reduction leaves: no loop is a reduction, but the products are summed.
// CHECK-LABEL: @partial_sums(
//      CHECK: Costs:
// CHECK-NEXT: multiply-adds 4 * N{{$}}
func.func @partial_sums(%x: tensor<?x4xi32> {shapecalc.shape = #shapecalc.shape<N, 4>}) -> tensor<?x4xi32> {
  %sums = linalg.generic {
      indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>],
      iterator_types = ["parallel", "parallel"]}
      ins(%x, %x : tensor<?x4xi32>, tensor<?x4xi32>) outs(%x : tensor<?x4xi32>) {
  ^bb0(%a: i32, %b: i32, %sum: i32):
    %product = arith.muli %a, %b : i32
    %next = arith.addi %sum, %product : i32
    linalg.yield %next : i32
  } -> tensor<?x4xi32>
  return %sums : tensor<?x4xi32>
}
