// RUN: shapecalc-opt %s --shapecalc-strip-names | mlir-opt | FileCheck %s --implicit-check-not=shapecalc

// CHECK: func @f(%arg0: tensor<?xf32>, %arg1: tensor<?xf32> {bufferization.writable = true}) attributes {llvm.emit_c_interface}
func.func @f(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>},
             %y: tensor<?xf32> {bufferization.writable = true, shapecalc.shape = #shapecalc.shape<M>})
    attributes {llvm.emit_c_interface, shapecalc.guarded} {
  return
}

// CHECK: func private @declared(tensor<?xf32>){{$}}
module @nested {
  func.func private @declared(tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>})
}
