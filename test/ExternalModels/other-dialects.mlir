// Kernels come with target descriptions, weights, device code and schedules.
// RUN: shapecalc-opt %s --shapecalc-infer-shapes | shapecalc-report - | FileCheck %s --implicit-check-not=@

// CHECK: @kernel(arg0: [N]) -> [4]
// CHECK: The answer is exact.
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 64 : i32>, transform.with_named_sequence} {
  ml_program.global private @weight(dense<1.0> : tensor<4xf32>) : tensor<4xf32>

  func.func @kernel(%x: memref<?xf32, #gpu.address_space<global>> {shapecalc.shape = #shapecalc.shape<N>},
                    %z: complex<f32>) -> tensor<4xf32> {
    %real = complex.re %z : complex<f32>
    %0 = ml_program.global_load_const @weight : tensor<4xf32>
    return %0 : tensor<4xf32>
  }

  gpu.module @device {
    gpu.func @launched(%x: memref<?xf32>) workgroup(%shared: memref<4xf32, #gpu.address_space<workgroup>>) kernel {
      gpu.return
    }
  }

  llvm.func @helper(%pointer: !llvm.ptr) {
    llvm.return
  }

  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %ops = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.structured.vectorize %ops : !transform.any_op
    transform.yield
  }
}
