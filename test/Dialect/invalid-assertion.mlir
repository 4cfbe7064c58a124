// An assertion is a condition too, though only inference follows its operands.
//
// RUN: shapecalc-opt %s --shapecalc-infer-shapes --verify-diagnostics=only-expected

func.func @asserted(%x: tensor<4xf32>) {
  %c0 = arith.constant 0 : index
  %size = tensor.dim %x, %c0 : tensor<4xf32>
  %isEmpty = arith.cmpi eq, %size, %c0 : index
  // expected-error @+1 {{must be empty [asserted]}}
  cf.assert %isEmpty, "must be empty"
  return
}
