// The conditions that the text shows hold for what --bind has given.

// RUN: shapecalc-report %s --entry=count --bind count=5 | FileCheck %s --check-prefix=SCALAR
//      SCALAR: Accepts just these sizes:
// SCALAR-NEXT: M >= 5
// SCALAR-NEXT: The answer is exact.

// RUN: not shapecalc-report %s --entry=count --bind count=5,M=3 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: note: 'count' accepts M >= 5
// REFUSED: note: M = 3 is refused; the nearest accepted size is 5
func.func @count(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<M>}, %count: i32 loc("count")) {
  %size = arith.index_cast %count : i32 to index
  %head = tensor.extract_slice %x[0] [%size] [1] : tensor<?xf32> to tensor<?xf32>
  return
}

// 2^N has no formula.
// RUN: shapecalc-report %s --entry=power --bind N=3 | FileCheck %s --check-prefix=PARTLY
//      PARTLY: No condition is known.
// PARTLY-NEXT: With the bound sizes, just these:
// PARTLY-NEXT: M >= 8
// PARTLY-NEXT: The answer is exact at the bound sizes.
func.func @power(%x: tensor<?x?xf32> {shapecalc.shape = #shapecalc.shape<N, M>}) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = tensor.dim %x, %c0 : tensor<?x?xf32>
  %size = arith.shli %c1, %n : index
  %head = tensor.extract_slice %x[0, 0] [%n, %size] [1, 1] : tensor<?x?xf32> to tensor<?x?xf32>
  return
}
