"""Copies bytecode, and makes it say that its table has one attribute, whatever it then lists."""

import sys

TABLE_SECTION = 3


def read_number(data, at):
    """A number's trailing zero bits tell how many more bytes it has."""
    length = (data[at] & -data[at]).bit_length()
    return int.from_bytes(data[at:at + length], "little") >> length, at + length


data = bytearray(sys.stdin.buffer.read())
at = data.index(0) + 1
while True:
    section = data[at]
    size, at = read_number(data, at + 1)
    if section == TABLE_SECTION:
        break
    at += size
assert read_number(data, at)[1] == at + 1
data[at] = 0b11
sys.stdout.buffer.write(data)
