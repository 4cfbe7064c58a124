// RUN: shapecalc-opt %s --shapecalc-infer-shapes=bind=N=1,H=8 | FileCheck %s
// RUN: shapecalc-opt %s --shapecalc-infer-shapes="args=tensor<1x3x8xf32>,tensor<1x?xf32>" | FileCheck %s
// RUN: shapecalc-opt %s --shapecalc-infer-shapes="args=tensor<?x?x8xf32>,_ bind=N=1" | FileCheck %s
// CHECK: func @net(%arg0: tensor<1x3x8xf32> {{.*}}, %arg1: tensor<1x?xf32> {{.*}} -> tensor<1x6x8xf32>

// An axis without a name has a generated one.
// RUN: shapecalc-opt %s --shapecalc-infer-shapes=bind=arg1_1=7 | FileCheck %s --check-prefix=PART
// PART: func @net(%arg0: tensor<?x3x?xf32> {{.*}}, %arg1: tensor<?x7xf32> {{.*}} -> tensor<?x6x?xf32>

// RUN: not shapecalc-opt %s --shapecalc-infer-shapes=bind=H=10 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: bind.mlir:{{[0-9]+}}:{{[0-9]+}}: error: 'shapecalc.concat' op extents do not match on axis 2: 10 and 8 [extents-match]
// REFUSED: note: 'net' accepts H >= 4, H mod 4 == 0
// REFUSED: note: H = 10 is refused; the nearest accepted sizes are 8 and 12

// RUN: not shapecalc-opt %s --shapecalc-infer-shapes=bind=N=1,H=3,arg1_1=1 2>&1 | FileCheck %s --check-prefix=SMALL
// SMALL: error: 'shapecalc.pool' op window does not fit on axis W: it spans 4, but the padded input is 3 [window-fits]
// SMALL: note: H = 3 is refused; the nearest accepted size is 4

// RUN: not shapecalc-opt %s --shapecalc-infer-shapes=bind=W=8 2>&1 | FileCheck %s --check-prefix=NAME
// NAME: error: 'bind' names 'W', which is no input size; they are: N, H, arg1_1

// RUN: not shapecalc-opt %s --shapecalc-infer-shapes=bind=H=-8 2>&1 | FileCheck %s --check-prefix=SIZE
// RUN: not shapecalc-opt %s --shapecalc-infer-shapes=bind=H=9223372036854775808 2>&1 | FileCheck %s --check-prefix=SIZE
// RUN: not shapecalc-opt %s --shapecalc-infer-shapes=bind=H 2>&1 | FileCheck %s --check-prefix=SIZE
// SIZE: error: 'bind' has 'H{{.*}}', but expects NAME=SIZE, with a size from 0 to 2^63 - 1

// RUN: not shapecalc-opt %s --shapecalc-infer-shapes=bind=H=4,H=8 2>&1 | FileCheck %s --check-prefix=TWICE
// TWICE: error: 'bind' gives 'H' two sizes

// RUN: not shapecalc-opt %s --shapecalc-infer-shapes="args=tensor<1x3x8xf32> bind=H=4" 2>&1 | FileCheck %s --check-prefix=FIXED
// FIXED: error: 'bind' gives 'H' the size 4, but it is fixed at 8

// RUN: not shapecalc-opt %s --shapecalc-infer-shapes="args=tensor<1x4x8xf32>" 2>&1 | FileCheck %s --check-prefix=TYPE
// TYPE: error: 'args' gives argument 0 of 'net' the type 'tensor<1x4x8xf32>', which contradicts 'tensor<?x3x?xf32>'

// RUN: not shapecalc-opt %s --shapecalc-infer-shapes="args=tensor<1x3x8xf32>,tensor<2x5xf32>" 2>&1 | FileCheck %s --check-prefix=SHARED
// SHARED: error: 'func.func' op argument 1 must have extent 1 on axis 0, but has 2 [extent-expected]

// RUN: not shapecalc-opt %s --shapecalc-infer-shapes="args=_,_,_" 2>&1 | FileCheck %s --check-prefix=COUNT
// COUNT: error: 'args' has 3 types, but 'net' has 2 arguments

// RUN: not shapecalc-opt %s --shapecalc-infer-shapes="entry=main bind=H=8" 2>&1 | FileCheck %s --check-prefix=ENTRY
// ENTRY: error: there is no function 'main' with a body

func.func @net(%x: tensor<?x3x?xf32> {shapecalc.shape = #shapecalc.shape<N, 3, H>},
               %other: tensor<?x?xf32> {shapecalc.shape = #shapecalc.shape<N, ?>}) -> tensor<*xf32> {
  %down = shapecalc.pool max %x window [4] strides [4] : (tensor<?x3x?xf32>) -> tensor<*xf32>
  %up = shapecalc.resize nearest %down scales [4.0] : (tensor<*xf32>) -> tensor<*xf32>
  %both = shapecalc.concat %x, %up axis 1 : (tensor<?x3x?xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %both : tensor<*xf32>
}
