"""Adds 512 MiB of weights `w` to a model, and checks that importing it does not load them."""

import os
import resource
import subprocess
import sys

SIZE = 8192 * 16384 * 4


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def open_field(number, head):
    """The start of a field that goes on with the weights."""
    return varint(number << 3 | 2) + varint(len(head) + SIZE) + head


# A second `graph` field merges into the first. The weights are a hole in the file.
tensor = b"\x08" + varint(8192) + b"\x08" + varint(16384) + b"\x10\x01" + b"\x42\x01w"
with open(sys.argv[1], "ab") as file:
    file.write(open_field(7, open_field(5, tensor + open_field(9, b""))))
    file.truncate(file.tell() + SIZE)
subprocess.run(["shapecalc-translate", "--import-onnx", sys.argv[1]], check=True)
os.remove(sys.argv[1])
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024
assert peak < SIZE / 2, peak
