// RUN: demo-opt %s --resolve-ranked-shaped-type-result-dims --cse | FileCheck %s --check-prefix=REIFY
// RUN: demo-opt %s --generate-runtime-verification | FileCheck %s --check-prefix=ASSERT

// REIFY-DAG: %[[TWO:.*]] = arith.constant 2 : index
// REIFY: %[[HEIGHT:.*]] = tensor.dim %arg0, %[[TWO]]
// REIFY: %[[HALF:.*]] = arith.{{.*}}div{{.*}} %[[HEIGHT]], %[[TWO]]
// REIFY: return %[[HALF]]

// ASSERT: cf.assert {{.*}}on axis H{{.*}}[divisible]
// ASSERT-NOT: cf.assert
// ASSERT: demo.wavelet

func.func @height(%x: tensor<1x3x?x8xf32>) -> index {
  %y = demo.wavelet %x : tensor<1x3x?x8xf32> -> tensor<1x12x?x4xf32>
  %c2 = arith.constant 2 : index
  %height = tensor.dim %y, %c2 : tensor<1x12x?x4xf32>
  return %height : index
}
