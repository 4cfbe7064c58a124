"""The program `shapecalc-report`, which the package holds."""

import os
import re
import subprocess
import sys

from ._errors import Error, ShapeError
from ._library import FOLDER

_PROGRAM = str(FOLDER / "shapecalc-report")


def main() -> None:
    os.execv(_PROGRAM, ["shapecalc-report", *sys.argv[1:]])


def check_ir(ir: bytes, name: str, flags: list[str]) -> None:
    """Raises unless the program can report on `ir`.

    MLIR's parser can crash on damaged bytecode or deep nesting, and would take the interpreter
    with it. So the program reads the IR first, with a quarter of the usual stack to be safe.
    """
    command = [_PROGRAM, "-", "--format=json", "-o", os.devnull, *flags]
    done = subprocess.run(
        ["/bin/sh", "-c", 'ulimit -s 2048; exec "$@"', "sh", *command],
        input=ir,
        capture_output=True,
        check=False,
    )
    if done.returncode == 0:
        return
    message = done.stderr.decode(errors="replace").strip()
    message = re.sub(r"^(<stdin>|-):", lambda _: name + ":", message, flags=re.MULTILINE)
    label = re.search(r"error: .* \[([a-z0-9-]+)\]$", message, re.MULTILINE)
    raise ShapeError(message, label[1]) if label else Error(message or f"{name} can't be read")
