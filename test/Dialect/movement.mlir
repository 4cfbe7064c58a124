// Inference for the ops that only move elements. Each op keeps its meaning through the printed
// form, the generic form and bytecode.
//
// DEFINE: %{check} = shapecalc-opt --shapecalc-infer-shapes | FileCheck %s
// RUN: shapecalc-opt %s | %{check}
// RUN: shapecalc-opt %s --mlir-print-op-generic | %{check}
// RUN: shapecalc-opt %s --emit-bytecode | %{check}

// CHECK-LABEL: @broadcast(
func.func @broadcast(%x: tensor<3x1xf32>, %unranked: tensor<*xf32>, %n: index) {
  // CHECK: shapecalc.broadcast {{.*}} -> tensor<2x3x4xf32>
  %0 = shapecalc.broadcast %x to [2, 3, 4] : (tensor<3x1xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.broadcast {{.*}} -> tensor<?x4xf32>
  %1 = shapecalc.broadcast %unranked to [%n, 4] : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @reshape(
func.func @reshape(%x: tensor<2x3x4xf32>, %empty: tensor<0x3xf32>, %dynamic: tensor<?x3x4xf32>,
    %n: index) {
  // CHECK: shapecalc.reshape {{.*}} -> tensor<6x4xf32>
  %0 = shapecalc.reshape %x to [6, -1] : (tensor<2x3x4xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.reshape {{.*}} -> tensor<5x0xf32>
  %1 = shapecalc.reshape %empty to [5, 0] : (tensor<0x3xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.reshape {{.*}} -> tensor<?x6xf32>
  %2 = shapecalc.reshape %dynamic to [-1, 6] : (tensor<?x3x4xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.reshape {{.*}} -> tensor<?x2x2xf32>
  %3 = shapecalc.reshape %dynamic to [%n, 2, 2] : (tensor<?x3x4xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @flatten(
func.func @flatten(%x: tensor<2x3x4x5xf32>, %dynamic: tensor<?x8x3x3xf32>,
    %unranked: tensor<*xf32>) {
  // CHECK: shapecalc.flatten {{.*}} -> tensor<2x12x5xf32>
  %0 = shapecalc.flatten %x from 1 to 2 : (tensor<2x3x4x5xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.flatten {{.*}} -> tensor<?x72xf32>
  %1 = shapecalc.flatten %dynamic from 1 : (tensor<?x8x3x3xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.flatten {{.*}} -> tensor<?x?xf32>
  %2 = shapecalc.flatten %unranked from 1 : (tensor<*xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @squeeze_and_unsqueeze(
func.func @squeeze_and_unsqueeze(%x: tensor<1x8x1xf32>, %dynamic: tensor<?x8x?xf32>,
    %other: tensor<?x8xf32>) {
  // CHECK: shapecalc.squeeze {{.*}} -> tensor<8xf32>
  %0 = shapecalc.squeeze %x : (tensor<1x8x1xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.unsqueeze {{.*}} -> tensor<1x1x8x1x1xf32>
  %1 = shapecalc.unsqueeze %x axes [0, -1] : (tensor<1x8x1xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.squeeze {{.*}} -> tensor<?x8xf32>
  %2 = shapecalc.squeeze %dynamic axes [-1] : (tensor<?x8x?xf32>) -> tensor<*xf32>
  // An unknown extent may or may not be dropped.
  // CHECK: shapecalc.squeeze {{.*}} -> tensor<*xf32>
  %3 = shapecalc.squeeze %other : (tensor<?x8xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @transpose_and_flip(
func.func @transpose_and_flip(%x: tensor<2x3x4xf32>, %dynamic: tensor<?x3xf32>,
    %unranked: tensor<*xf32>) {
  // CHECK: shapecalc.transpose {{.*}} -> tensor<4x2x3xf32>
  %0 = shapecalc.transpose %x permutation [2, 0, 1] : (tensor<2x3x4xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.transpose {{.*}} -> tensor<3x?xf32>
  %1 = shapecalc.transpose %dynamic permutation [-1, 0] : (tensor<?x3xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.transpose {{.*}} -> tensor<?x?xf32>
  %2 = shapecalc.transpose %unranked permutation [1, 0] : (tensor<*xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.flip {{.*}} -> tensor<2x3x4xf32>
  %3 = shapecalc.flip %x axes [0, -1] : (tensor<2x3x4xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.flip {{.*}} -> tensor<?x3xf32>
  %4 = shapecalc.flip %dynamic axes [0] : (tensor<?x3xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @concat_and_stack(
func.func @concat_and_stack(%a: tensor<2x3xf32>, %b: tensor<2x4xf32>, %dynamic: tensor<?x3xf32>,
    %unranked: tensor<*xf32>, %c: tensor<?x3xf32>, %d: tensor<2x?xf32>) {
  // CHECK: shapecalc.concat {{.*}} -> tensor<2x10xf32>
  %0 = shapecalc.concat %a, %b, %a axis -1
      : (tensor<2x3xf32>, tensor<2x4xf32>, tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.stack {{.*}} -> tensor<2x3x3xf32>
  %1 = shapecalc.stack %a, %a, %a axis 1
      : (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.concat {{.*}} -> tensor<2x7xf32>
  %2 = shapecalc.concat %dynamic, %b axis 1 : (tensor<?x3xf32>, tensor<2x4xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.concat {{.*}} -> tensor<2x?xf32>
  %3 = shapecalc.concat %unranked, %b axis 1 : (tensor<*xf32>, tensor<2x4xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.stack {{.*}} -> tensor<2x3x2xf32>
  %4 = shapecalc.stack %c, %d axis -1 : (tensor<?x3xf32>, tensor<2x?xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @split_and_unstack(
func.func @split_and_unstack(%x: tensor<2x6xf32>, %dynamic: tensor<?x6xf32>,
    %other: tensor<?x?xf32>) {
  // CHECK: shapecalc.split {{.*}} -> (tensor<2x2xf32>, tensor<2x4xf32>)
  %0:2 = shapecalc.split %x axis 1 sizes [2, 4]
      : (tensor<2x6xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  // CHECK: shapecalc.unstack {{.*}} -> (tensor<6xf32>, tensor<6xf32>)
  %1:2 = shapecalc.unstack %x axis 0 : (tensor<2x6xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  // CHECK: shapecalc.split {{.*}} -> (tensor<?x3xf32>, tensor<?x3xf32>)
  %2:2 = shapecalc.split %dynamic axis 1 parts 2
      : (tensor<?x6xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  // CHECK: shapecalc.unstack {{.*}} -> (tensor<?xf32>, tensor<?xf32>)
  %3:2 = shapecalc.unstack %other axis 1 : (tensor<?x?xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// CHECK-LABEL: @slice(
func.func @slice(%x: tensor<4x10xf32>, %dynamic: tensor<?x10xf32>, %start: index) {
  // CHECK: shapecalc.slice {{.*}} -> tensor<4x5xf32>
  %0 = shapecalc.slice %x starts [1] ends [100] steps [2] axes [1]
      : (tensor<4x10xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.slice {{.*}} -> tensor<4x2xf32>
  %1 = shapecalc.slice %x starts [-1, -3] ends [-100, -1] steps [-1, 1]
      : (tensor<4x10xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.slice {{.*}} -> tensor<?x3xf32>
  %2 = shapecalc.slice %dynamic starts [0, 2] ends [3, 5] : (tensor<?x10xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.slice {{.*}} -> tensor<?x10xf32>
  %3 = shapecalc.slice %x starts [%start] ends [4] : (tensor<4x10xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @insert_slice(
func.func @insert_slice(%part: tensor<2x2xf32>, %whole: tensor<4x5xf32>,
    %dynamic: tensor<?x5xf32>, %row: index) {
  // CHECK: shapecalc.insert_slice {{.*}} -> tensor<4x5xf32>
  %0 = shapecalc.insert_slice %part, %whole offsets [1, 3]
      : (tensor<2x2xf32>, tensor<4x5xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.insert_slice {{.*}} -> tensor<?x5xf32>
  %1 = shapecalc.insert_slice %part, %dynamic offsets [%row, 0]
      : (tensor<2x2xf32>, tensor<?x5xf32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @gather(
func.func @gather(%x: tensor<100x8xf32>, %i: tensor<2x5xi64>, %dynamic: tensor<?x3xi32>) {
  // CHECK: shapecalc.gather {{.*}} -> tensor<2x5x8xf32>
  %0 = shapecalc.gather %x, %i axis 0 : (tensor<100x8xf32>, tensor<2x5xi64>) -> tensor<*xf32>
  // CHECK: shapecalc.gather_elements {{.*}} -> tensor<2x5xf32>
  %1 = shapecalc.gather_elements %x, %i axis 1
      : (tensor<100x8xf32>, tensor<2x5xi64>) -> tensor<*xf32>
  // CHECK: shapecalc.gather {{.*}} -> tensor<100x?x3xf32>
  %2 = shapecalc.gather %x, %dynamic axis -1 : (tensor<100x8xf32>, tensor<?x3xi32>) -> tensor<*xf32>
  // CHECK: shapecalc.gather_elements {{.*}} -> tensor<?x3xf32>
  %3 = shapecalc.gather_elements %x, %dynamic axis 0
      : (tensor<100x8xf32>, tensor<?x3xi32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: @pad_tile_and_dilate(
func.func @pad_tile_and_dilate(%x: tensor<4x5xf32>, %dynamic: tensor<?x5xf32>, %n: index,
    %empty: tensor<0x?xf32>, %step: index) {
  // CHECK: shapecalc.pad {{.*}} -> tensor<6x6xf32>
  %0 = shapecalc.pad %x padding [1, [2, -1]] mode reflect : (tensor<4x5xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.tile {{.*}} -> tensor<8x0xf32>
  %1 = shapecalc.tile %x repeats [2, 0] : (tensor<4x5xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.dilate {{.*}} -> tensor<4x13xf32>
  %2 = shapecalc.dilate %x dilations [1, 3] : (tensor<4x5xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.pad {{.*}} -> tensor<?x9xf32>
  %3 = shapecalc.pad %dynamic padding [1, 2] pad_value 7 : (tensor<?x5xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.tile {{.*}} -> tensor<0x?xf32>
  %4 = shapecalc.tile %dynamic repeats [0, %n] : (tensor<?x5xf32>) -> tensor<*xf32>
  // CHECK: shapecalc.dilate {{.*}} -> tensor<0x?xf32>
  %5 = shapecalc.dilate %empty dilations [%step, 2] : (tensor<0x?xf32>) -> tensor<*xf32>
  return
}
