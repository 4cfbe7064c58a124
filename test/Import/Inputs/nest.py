"""Prints a model whose loops nest as deep as the argument says."""

import sys

depth = int(sys.argv[1])
text = f"w{depth} = Concat <axis = 0> (v{depth}, x)"
for level in range(depth, 0, -1):
    text = (f"w{level - 1} = Loop (trips, , v{level - 1}) <body = b (int64 i{level}, bool c{level},"
            f" float[] v{level}) => (bool c{level}, float[] w{level}) {{ {text} }}>")
print('<ir_version: 8, opset_import: ["" : 17]>')
print(f"nest (float[L] x) => (float[] w0) {{ trips = Size (x) v0 = Relu (x) {text} }}")
