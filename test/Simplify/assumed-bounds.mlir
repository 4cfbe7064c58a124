// What an `assume` states reaches upstream's analyses, also after `--canonicalize`.
//
// RUN: shapecalc-opt %s --pass-pipeline='builtin.module(func.func(canonicalize,affine-simplify-min-max,canonicalize))' \
// RUN:   | FileCheck %s --check-prefix=BOUNDS
// RUN: shapecalc-opt %s --int-range-optimizations | FileCheck %s --check-prefix=RANGES

// BOUNDS-LABEL: @constants(
// BOUNDS: return %c8, %c1024
// RANGES-LABEL: @constants(
// RANGES: %[[OPEN:.*]] = arith.cmpi sge, %{{.*}}, %c17
// RANGES: return {{.*}}, %true, %[[OPEN]]
func.func @constants(%x: tensor<?xf32>) -> (index, index, i1, i1) {
  %a = shapecalc.assume %x shape "(H)" where "H >= 16 and H <= 512" : (tensor<?xf32>) -> tensor<?xf32>
  %b = shapecalc.elementwise relu %a : (tensor<?xf32>) -> tensor<?xf32>
  %c0 = arith.constant 0 : index
  %c16 = arith.constant 16 : index
  %c17 = arith.constant 17 : index
  %h = tensor.dim %b, %c0 : tensor<?xf32>
  %low = affine.min affine_map<()[h] -> (h, 8)>()[%h]
  %high = affine.max affine_map<()[h] -> (h, 1024)>()[%h]
  %certain = arith.cmpi sge, %h, %c16 : index
  %open = arith.cmpi sge, %h, %c17 : index
  return %low, %high, %certain, %open : index, index, i1, i1
}

// BOUNDS-LABEL: @two_axes(
// BOUNDS: %[[H:.*]] = tensor.dim %{{.*}}, %c0
// BOUNDS: return %[[H]]
func.func @two_axes(%x: tensor<?x?xf32>) -> index {
  %a = shapecalc.assume %x shape "(H, W)" where "2 * H < W" : (tensor<?x?xf32>) -> tensor<?x?xf32>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %h = tensor.dim %a, %c0 : tensor<?x?xf32>
  %w = tensor.dim %a, %c1 : tensor<?x?xf32>
  %least = affine.min affine_map<()[h, w] -> (h, w)>()[%h, %w]
  return %least : index
}

// The other branch gives a tensor of any size.
// BOUNDS-LABEL: @one_branch(
// BOUNDS: affine.min
func.func @one_branch(%x: tensor<?xf32>, %flag: i1) -> index {
  %y = scf.if %flag -> tensor<?xf32> {
    %a = shapecalc.assume %x shape "(H)" where "H >= 16" : (tensor<?xf32>) -> tensor<?xf32>
    scf.yield %a : tensor<?xf32>
  } else {
    scf.yield %x : tensor<?xf32>
  }
  %c0 = arith.constant 0 : index
  %h = tensor.dim %y, %c0 : tensor<?xf32>
  %low = affine.min affine_map<()[h] -> (h, 8)>()[%h]
  return %low : index
}
