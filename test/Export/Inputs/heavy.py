"""Adds 128 weights of 4 MiB to a model, and checks that writing it does not hold them in memory."""

import os
import resource
import subprocess
import sys

COUNT, SIZE = 128, 1024 * 1024 * 4


def varint(number):
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + varint(number >> 7)


def open_field(number, head):
    """The start of a field that goes on with the weights."""
    return varint(number << 3 | 2) + varint(len(head) + SIZE) + head


# Each further `graph` field merges into the first. The weights are holes in the file.
with open(sys.argv[1], "r+b") as file:
    file.seek(0, os.SEEK_END)
    for index in range(COUNT):
        tensor = b"\x08" + varint(SIZE // 4) + b"\x10\x01" + b"\x42\x04w%03d" % index
        file.write(open_field(7, open_field(5, tensor + open_field(9, b""))))
        file.seek(SIZE, os.SEEK_CUR)
    file.truncate()
with subprocess.Popen(["shapecalc-report", sys.argv[1], "--format=onnx"],
                      stdout=subprocess.PIPE) as writer:
    written = sum(map(len, iter(lambda: writer.stdout.read(SIZE), b"")))
os.remove(sys.argv[1])
assert writer.returncode == 0 and written > COUNT * SIZE, written
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024
assert peak < 100 << 20, peak
