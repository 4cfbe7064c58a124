"""Prints a function that asks for the width after a given number of two-branch blocks."""

import sys

TYPE = "tensor<1x1x?xf32>"
count = int(sys.argv[1])
print(f"func.func @width(%x0: {TYPE}) -> index {{")
for i in range(count):
    print(f"  %wide{i} = shapecalc.dilate %x{i} dilations [1, 1, 2] : ({TYPE}) -> {TYPE}")
    print(f"  %gate{i} = shapecalc.pool max %x{i} window [1] strides [{2**50}]")
    print(f"      : ({TYPE}) -> {TYPE}")
    print(f"  %x{i + 1} = shapecalc.elementwise add %wide{i}, %gate{i}")
    print(f"      : ({TYPE}, {TYPE}) -> {TYPE}")
print(f"""  %c2 = arith.constant 2 : index
  %width = tensor.dim %x{count}, %c2 : {TYPE}
  return %width : index
}}""")
