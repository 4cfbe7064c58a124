// Sizes are computed as the machine computes them.
// RUN: shapecalc-report %s | FileCheck %s

// The product is negative at N = 2.
// CHECK-LABEL: @wraps
// CHECK: not exact
func.func @wraps(%x: tensor<?xf32>) {
  %c0 = arith.constant 0 : index
  %c62 = arith.constant 62 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %shifted = arith.shli %n, %c62 : index
  %ok = arith.cmpi sge, %shifted, %c0 : index
  cf.assert %ok, "is not negative"
  return
}

// CHECK-LABEL: @constants_wrap
// CHECK-SAME: -> [4]
func.func @constants_wrap() -> tensor<?xf32> {
  %big = arith.constant 4611686018427387905 : index
  %c4 = arith.constant 4 : index
  %product = arith.muli %big, %c4 : index
  %0 = tensor.empty(%product) : tensor<?xf32>
  return %0 : tensor<?xf32>
}

// Below 3, the difference is a huge unsigned number.
// CHECK-LABEL: @unsigned
// CHECK: Accepts just these sizes:
// CHECK-NEXT: N >= 3
// CHECK-NEXT: N <= 10
func.func @unsigned(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>}) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c8 = arith.constant 8 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %rest = arith.subi %n, %c3 : index
  %ok = arith.cmpi ult, %rest, %c8 : index
  cf.assert %ok, "is in range"
  return
}

// CHECK-LABEL: @affine_divisor
// CHECK: N >= 3 {{.*}}[count-positive]
func.func @affine_divisor(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>}) -> index {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %0 = affine.apply affine_map<()[n] -> (100 floordiv (n - 2))>()[%n]
  return %0 : index
}

// CHECK-LABEL: @masks
// CHECK-SAME: -> [N mod 8, 8 * (N floordiv 8)]
func.func @masks(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>}) -> tensor<?x?xf32> {
  %c0 = arith.constant 0 : index
  %low = arith.constant 7 : index
  %high = arith.constant -8 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %rest = arith.andi %n, %low : index
  %whole = arith.andi %high, %n : index
  %0 = tensor.empty(%rest, %whole) : tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
