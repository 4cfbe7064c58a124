// RUN: shapecalc-report %s | FileCheck %s --strict-whitespace --match-full-lines
// RUN: shapecalc-opt %s --shapecalc-report -o /dev/null | FileCheck %s --strict-whitespace --match-full-lines
//      CHECK:@net(arg0: [N, 3, H, W]) -> [N, 16, H floordiv 2, W floordiv 2]
//CHECK-EMPTY:
// CHECK-NEXT:  layer  op              shape
// CHECK-NEXT:  stem   conv            [N, 4, H, W]
// CHECK-NEXT:  #2     space_to_depth  [N, 16, H floordiv 2, W floordiv 2]
//CHECK-EMPTY:
// CHECK-NEXT:Accepts just these sizes:
// CHECK-NEXT:  H >= 2        {{.*}}
//      CHECK:  H mod 2 == 0  #2 (space_to_depth)  [divisible]
//      CHECK:The answer is exact.

// 4 * 32 * 32 elements of 4 bytes, each from 3 * 3 * 3 products.
// RUN: shapecalc-report %s --bind N=1,H=32 --bind W=32 | FileCheck %s --check-prefix=BOUND --strict-whitespace
//      BOUND: layer  op              shape             bytes  multiply-adds
// BOUND-NEXT: stem   conv            [1, 4, 32, 32]   16,384        110,592
// BOUND-NEXT: #2     space_to_depth  [1, 16, 16, 16]  16,384{{$}}
// BOUND-NEXT: total                                   32,768        110,592
//      BOUND: H mod 2 == 0

// RUN: not shapecalc-report %s --bind H=33 2>&1 | FileCheck %s --check-prefix=REFUSED
// REFUSED: error: 'shapecalc.space_to_depth' op {{.*}} is 33, which 2 does not divide [divisible]
// REFUSED: H = 33 is refused; the nearest accepted sizes are 32 and 34

// RUN: shapecalc-report --help | FileCheck %s --check-prefix=HELP
// HELP: --bind
// HELP: EXAMPLES:
// HELP: EXIT STATUS:

// RUN: not shapecalc-opt %s --shapecalc-report=format=xml 2>&1 | FileCheck %s --check-prefix=FORMAT
// FORMAT: error: there is no report format 'xml'; they are: text, json, dot, filecheck

func.func @net(%x: tensor<?x3x?x?xf32> {shapecalc.shape = #shapecalc.shape<N, 3, H, W>}) -> tensor<*xf32> {
  %w = arith.constant dense<1.0> : tensor<4x3x3x3xf32>
  %a = shapecalc.conv %x, %w padding [1, 1] : (tensor<?x3x?x?xf32>, tensor<4x3x3x3xf32>) -> tensor<*xf32> loc("stem")
  %b = shapecalc.space_to_depth %a block [2, 2] : (tensor<*xf32>) -> tensor<*xf32>
  return %b : tensor<*xf32>
}
