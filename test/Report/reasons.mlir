// The reason for an answer that is not exact quotes a condition only if that is short.
//
// RUN: shapecalc-report %s | FileCheck %s

//      CHECK: not exact:
// CHECK-NEXT: short (assume): the sizes don't tell whether it runs, and it needs A >= 2
// CHECK-NEXT: long (assume): the sizes don't tell whether it runs, and it does not accept all sizes
func.func @maybe(%x: tensor<?x?xf32> {shapecalc.shape = #shapecalc.shape<A, B>}, %flag: i1) {
  scf.if %flag {
    %0 = shapecalc.assume %x shape "(A, B)" where "A >= 2" : (tensor<?x?xf32>) -> tensor<?x?xf32> loc("short")
    %1 = shapecalc.assume %x shape "(A, B)"
        where "A mod 3 + A mod 5 + A mod 7 + A mod 11 + A mod 13 + A mod 17 > B mod 3 + B mod 5 + B mod 7 + B mod 11 + B mod 13 + B mod 17"
        : (tensor<?x?xf32>) -> tensor<?x?xf32> loc("long")
  }
  return
}
