// RUN: shapecalc-report %s --allow-unregistered-dialect | FileCheck %s
// RUN: shapecalc-report %s --allow-unregistered-dialect --entry assumed --require-exact
// RUN: sh -c 'shapecalc-report %s --allow-unregistered-dialect --entry unknown_op --require-exact; test $? = 2'

// CHECK-LABEL: @assumed(arg0: [L]) -> [L]
// CHECK: L >= 8 {{.*}} [assumed]
// CHECK: L mod 4 == 0
// CHECK-NOT: divisible
// CHECK: The answer is exact.
func.func @assumed(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<L>}) -> tensor<*xf32> {
  %a = shapecalc.assume %x shape "(n)" where "n >= 8 and n mod 4 == 0" : (tensor<?xf32>) -> tensor<*xf32>
  %b = shapecalc.reshape %a to [-1, 2] : (tensor<*xf32>) -> tensor<*xf32>
  %c = shapecalc.flatten %b from 0 : (tensor<*xf32>) -> tensor<*xf32>
  return %c : tensor<*xf32>
}

// CHECK-LABEL: @custom(arg0: [N, 8], arg1: [8]) -> [2 * N, 8]
// CHECK: C == 8
// CHECK: The answer is exact.
func.func @custom(%x: tensor<?x?xf32> {shapecalc.shape = #shapecalc.shape<N, C>}, %s: tensor<8xf32>) -> tensor<*xf32> {
  %y = shapecalc.custom %x, %s name "twice" signature "(A, B), (B) -> (2 * A, B)"
      : (tensor<?x?xf32>, tensor<8xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}

// A branch's conditions count only at the sizes that take it.
// CHECK-LABEL: @branch(arg0: [1, 1, L]) -> [1, select({{.*}}), select({{.*}})]
// CHECK: L <= 7 or L mod 2 == 0
// CHECK: The answer is exact.
func.func @branch(%x: tensor<1x1x?xf32> {shapecalc.shape = #shapecalc.shape<1, 1, L>}) -> tensor<1x?x?xf32> {
  %c2 = arith.constant 2 : index
  %c8 = arith.constant 8 : index
  %n = tensor.dim %x, %c2 : tensor<1x1x?xf32>
  %long = arith.cmpi sgt, %n, %c8 : index
  %r = scf.if %long -> tensor<1x?x?xf32> {
    %a = shapecalc.space_to_depth %x block [2] : (tensor<1x1x?xf32>) -> tensor<1x?x?xf32>
    scf.yield %a : tensor<1x?x?xf32>
  } else {
    %b = tensor.cast %x : tensor<1x1x?xf32> to tensor<1x?x?xf32>
    scf.yield %b : tensor<1x?x?xf32>
  }
  return %r : tensor<1x?x?xf32>
}

// A branch that may never run refuses no size for certain.
// CHECK-LABEL: @unknown_branch
// CHECK: No condition is known.
// CHECK-NEXT: The answer is not exact:
// CHECK-NEXT: #1 (pool):
func.func @unknown_branch(%c: i1, %x: tensor<1x1x?xf32>) {
  scf.if %c {
    %a = shapecalc.pool max %x window [3] : (tensor<1x1x?xf32>) -> tensor<*xf32>
  }
  return
}

// CHECK-LABEL: @loop_keeps_shape(arg0: [1, 1, L]) -> [1, 1, L]
// CHECK: L >= 3
// CHECK: The answer is exact.
func.func @loop_keeps_shape(%x: tensor<1x1x?xf32> {shapecalc.shape = #shapecalc.shape<1, 1, L>}) -> tensor<1x1x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %x) -> tensor<1x1x?xf32> {
    %b = shapecalc.pool max %a window [3] : (tensor<1x1x?xf32>) -> tensor<*xf32>
    %c = shapecalc.pad %b padding [0, 0, 1] : (tensor<*xf32>) -> tensor<1x1x?xf32>
    scf.yield %c : tensor<1x1x?xf32>
  }
  return %r : tensor<1x1x?xf32>
}

// CHECK-LABEL: @loop_shrinks(arg0: [1, 1, arg0_2]) -> [1, 1, ?]
// CHECK: The answer is not exact
func.func @loop_shrinks(%x: tensor<1x1x?xf32>) -> tensor<1x1x?xf32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %r = scf.for %i = %c0 to %c4 step %c1 iter_args(%a = %x) -> tensor<1x1x?xf32> {
    %b = shapecalc.pool max %a window [3] : (tensor<1x1x?xf32>) -> tensor<1x1x?xf32>
    scf.yield %b : tensor<1x1x?xf32>
  }
  return %r : tensor<1x1x?xf32>
}

// CHECK-LABEL: @unknown_op
// CHECK: Accepts at most these sizes:
// CHECK-NEXT: arg0_2 >= 3
// CHECK-NEXT: The answer is not exact:
// CHECK-NEXT: #2 (some.op):
func.func @unknown_op(%x: tensor<1x1x?xf32>) -> tensor<?xf32> {
  %a = shapecalc.pool max %x window [3] : (tensor<1x1x?xf32>) -> tensor<*xf32>
  %b = "some.op"(%a) : (tensor<*xf32>) -> tensor<?xf32>
  return %b : tensor<?xf32>
}

// Two calls of an op with an unknown result need not agree.
// CHECK-LABEL: @two_unknowns
// CHECK: The answer is not exact:
// CHECK-NEXT: #3 (stack):
func.func @two_unknowns(%x: tensor<4xf32>) -> tensor<*xf32> {
  %a = shapecalc.custom %x name "sample" signature "(_) -> (?)" : (tensor<4xf32>) -> tensor<?xf32>
  %b = shapecalc.custom %x name "sample" signature "(_) -> (?)" : (tensor<4xf32>) -> tensor<?xf32>
  %c = shapecalc.stack %a, %b axis 0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<*xf32>
  return %c : tensor<*xf32>
}
