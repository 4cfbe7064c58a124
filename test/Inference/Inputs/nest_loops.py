"""Prints a function of nested loops, of which the innermost changes one extent."""

import sys

depth = int(sys.argv[1])
print("func.func @nested(%x: tensor<2x3xf32>, %n: index) -> tensor<*xf32> {")
print("%c0 = arith.constant 0 : index\n%c1 = arith.constant 1 : index")
print("%a0 = tensor.cast %x : tensor<2x3xf32> to tensor<*xf32>")
for level in range(depth):
    print(f"%r{level} = scf.for %i{level} = %c0 to %n step %c1 "
          f"iter_args(%a{level + 1} = %a{level}) -> tensor<*xf32> {{")
print(f"%r{depth} = shapecalc.pad %a{depth} padding [1, 0] : (tensor<*xf32>) -> tensor<*xf32>")
for level in range(depth, 0, -1):
    print(f"scf.yield %r{level} : tensor<*xf32>\n}}")
print("return %r0 : tensor<*xf32>\n}")
