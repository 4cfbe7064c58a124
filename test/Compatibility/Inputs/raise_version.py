"""Copies bytecode in which one dialect has the given version, and adds 1 to that version."""

import pathlib
import sys


def version_section(version):
    """The section's id, then its length and its content as one-byte varints."""
    return bytes([7, 1 << 1 | 1, version << 1 | 1])


version = int(sys.argv[1])
before, found, after = pathlib.Path(sys.argv[2]).read_bytes().partition(version_section(version))
assert found, f"the bytecode does not carry version {version}"
pathlib.Path(sys.argv[3]).write_bytes(before + version_section(version + 1) + after)
