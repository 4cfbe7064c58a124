// A script can evaluate every formula at every accepted size, although a branch divides by `N`.
//
// RUN: shapecalc-report %s --format=json | %python -c "import json, sys; \
// RUN:   f = json.load(sys.stdin)['functions'][0]; \
// RUN:   value = lambda e, **at: eval(e.replace('floordiv', '//').replace('mod', chr(37)), \
// RUN:                                dict(at, select=lambda c, a, b: a if c else b)); \
// RUN:   [print(all(value(c, N=n, M=7) for c in f['accepts']['conditions']), \
// RUN:          value(f['results'][0][0], N=n, M=7), value(f['cost']['multiply_adds'], N=n, M=7)) \
// RUN:    for n in (0, 4, 7)]" | FileCheck %s
//      CHECK: True 7 0
// CHECK-NEXT: True 3 1
// CHECK-NEXT: False
func.func @share(%x: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<N>},
                 %y: tensor<?xf32> {shapecalc.shape = #shapecalc.shape<M>}) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %n = tensor.dim %x, %c0 : tensor<?xf32>
  %m = tensor.dim %y, %c0 : tensor<?xf32>
  %has_parts = arith.cmpi ne, %n, %c0 : index
  %rest = scf.if %has_parts -> index {
    %each = arith.divui %m, %n : index
    %part = tensor.empty(%each) : tensor<1x?xf32>
    %column = tensor.empty(%each) : tensor<?x1xf32>
    %sum = shapecalc.matmul %part, %column : (tensor<1x?xf32>, tensor<?x1xf32>) -> tensor<1x1xf32>
    %left = arith.remui %m, %n : index
    scf.yield %left : index
  } else {
    scf.yield %m : index
  }
  %has_rest = arith.cmpi ne, %rest, %c0 : index
  cf.assert %has_rest, "nothing is left"
  %z = tensor.empty(%rest) : tensor<?xf32>
  return %z : tensor<?xf32>
}
