"""Prints a function that joins as many dynamic matrices as its argument says."""

import sys

TYPE = "tensor<?x?xf32>"
names = [f"%x{number}" for number in range(int(sys.argv[1]))]
print(f"func.func @wide({', '.join(f'{name}: {TYPE}' for name in names)}) -> {TYPE} {{")
print(f"  %y = shapecalc.concat {', '.join(names)} axis 0")
print(f"      : ({', '.join([TYPE] * len(names))}) -> {TYPE}")
print(f"  return %y : {TYPE}\n}}")
