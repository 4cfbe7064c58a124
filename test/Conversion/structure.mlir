// RUN: shapecalc-opt %s --convert-shapecalc-to-linalg | FileCheck %s

// Extents that the producers show to be equal need no broadcasting at run time.
// CHECK-LABEL: @residual
// CHECK-NOT: tensor.extract
// CHECK: arith.addf
func.func @residual(%x: tensor<?x2x?xf32>, %w: tensor<2x2x3xf32>) -> tensor<?x2x?xf32> {
  %0 = shapecalc.conv %x, %w padding [1] : (tensor<?x2x?xf32>, tensor<2x2x3xf32>) -> tensor<?x2x?xf32>
  %1 = shapecalc.elementwise add %0, %x : (tensor<?x2x?xf32>, tensor<?x2x?xf32>) -> tensor<?x2x?xf32>
  return %1 : tensor<?x2x?xf32>
}

// CHECK-LABEL: @reshapes
// CHECK: tensor.collapse_shape %arg0 {{\[}}[0], [1, 2]]
// CHECK-NOT: tensor.collapse_shape
// CHECK: tensor.expand_shape %{{.*}} {{\[}}[0], [1, 2]]
func.func @reshapes(%x: tensor<?x4x?xf32>) -> tensor<?x1x?xf32> {
  %0 = shapecalc.flatten %x from 1 : (tensor<?x4x?xf32>) -> tensor<?x?xf32>
  %1 = shapecalc.unsqueeze %0 axes [1] : (tensor<?x?xf32>) -> tensor<?x1x?xf32>
  return %1 : tensor<?x1x?xf32>
}

// Nothing of the dialect stays, so that upstream tools can read the output.
// CHECK-LABEL: @identities(%arg0: tensor<?x4xf32>) -> tensor<?x4xf32> {
// CHECK: cf.assert {{.*}}[assumed]
// CHECK-NEXT: return %arg0
func.func @identities(%x: tensor<?x4xf32> {shapecalc.shape = #shapecalc.shape<N, 4>})
    -> tensor<?x4xf32> attributes {shapecalc.guarded} {
  %0 = shapecalc.dropout %x rate 0.5 : (tensor<?x4xf32>) -> tensor<?x4xf32>
  %1 = shapecalc.assume %0 shape "(N, 4)" where "N >= 2" : (tensor<?x4xf32>) -> tensor<?x4xf32>
  return %1 : tensor<?x4xf32>
}

// Upstream refuses any slice of an empty axis.
// CHECK-LABEL: @parts_of_nothing
// CHECK-NOT: tensor.{{.*}}_slice
// CHECK: return
func.func @parts_of_nothing(%none: tensor<0xf32>, %part: tensor<?xf32>, %n: index)
    -> (tensor<?xf32>, tensor<0xf32>) {
  %0:2 = shapecalc.split %none axis 0 sizes [0, %n] : (tensor<0xf32>) -> (tensor<0xf32>, tensor<?xf32>)
  %1 = shapecalc.insert_slice %part, %none offsets [0] : (tensor<?xf32>, tensor<0xf32>) -> tensor<0xf32>
  return %0#1, %1 : tensor<?xf32>, tensor<0xf32>
}

// CHECK-LABEL: @declared_types
// CHECK: tensor.cast %{{.*}} : tensor<?x5xf32> to tensor<?x5xf32, "tag">
// CHECK: tensor.cast %{{.*}} to tensor<*xf32>
func.func @declared_types(%x: tensor<?x?xf32, "tag">) -> tensor<*xf32> {
  %0 = shapecalc.pad %x padding [0, 1] mode edge : (tensor<?x?xf32, "tag">) -> tensor<?x?xf32>
  %1 = shapecalc.tile %0 repeats [2, 1] : (tensor<?x?xf32>) -> tensor<?x5xf32, "tag">
  %2 = shapecalc.flatten %1 : (tensor<?x5xf32, "tag">) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}

// CHECK-LABEL: @left_for_the_host
// CHECK-SAME: #shapecalc.shape<R, 5>
// CHECK: shapecalc.roi_align
// CHECK: shapecalc.prior_box
// CHECK: shapecalc.custom
func.func @left_for_the_host(%x: tensor<1x2x5x5xf32>, %any: tensor<*xf32>,
    %boxes: tensor<?x5xf32> {shapecalc.shape = #shapecalc.shape<R, 5>}) {
  %0 = shapecalc.roi_align %x, %boxes output_size [2, 2]
      : (tensor<1x2x5x5xf32>, tensor<?x5xf32>) -> tensor<?x2x2x2xf32>
  %1 = shapecalc.prior_box %x min_sizes [30.0] aspect_ratios [1.0] : (tensor<1x2x5x5xf32>) -> tensor<2x100xf32>
  %2 = shapecalc.custom %any name "mine" : (tensor<*xf32>) -> tensor<*xf32>
  return
}
