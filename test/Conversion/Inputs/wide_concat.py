"""Prints a `concat` of as many dynamic arguments as it is told."""

import sys

names = [f"%x{index}" for index in range(int(sys.argv[1]))]
tensor = "tensor<?x?xf32>"
print(f"func.func @wide({', '.join(f'{name}: {tensor}' for name in names)}) -> {tensor} {{")
print(f"  %y = shapecalc.concat {', '.join(names)} axis 0")
print(f"      : ({', '.join([tensor] * len(names))}) -> {tensor}")
print(f"  return %y : {tensor}\n}}")
