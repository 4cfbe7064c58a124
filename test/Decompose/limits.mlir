// RUN: shapecalc-opt %s --shapecalc-decompose=using=im2col --verify-diagnostics | FileCheck %s

// RUN: not shapecalc-opt %s --shapecalc-decompose 2>&1 | FileCheck %s --check-prefix=METHOD
// METHOD: error: 'using' must be im2col, winograd or upsample
// RUN: not shapecalc-opt %s --shapecalc-decompose='using=winograd tile=0' 2>&1 | FileCheck %s --check-prefix=ZERO
// ZERO: error: 'tile' must be at least 1, but has 0
// RUN: not shapecalc-opt %s --shapecalc-decompose='using=im2col tile=2' 2>&1 | FileCheck %s --check-prefix=TILE
// TILE: error: 'tile' is only for 'using=winograd'

// There are 2^64 columns. No part is left behind.
// CHECK-LABEL: @too_many_columns
// CHECK-NEXT: shapecalc.conv
// CHECK-NEXT: return
func.func @too_many_columns(%x: tensor<1x1x4294967296x4294967296xf32>, %w: tensor<1x1x1x1xf32>) {
  // expected-remark @+1 {{not decomposed using im2col: in its 'im2col', }}
  %y = shapecalc.conv %x, %w : (tensor<1x1x4294967296x4294967296xf32>, tensor<1x1x1x1xf32>) -> tensor<*xf32>
  return
}
