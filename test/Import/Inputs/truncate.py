"""Checks that a model is refused, with an error, wherever it is cut short."""

import subprocess
import sys
from pathlib import Path

model = Path(sys.argv[1]).read_bytes()
for length in range(len(model)):
    done = subprocess.run(["shapecalc-translate", "--import-onnx"], input=model[:length],
                          capture_output=True, check=False)
    assert done.returncode == 1 and b"truncated" in done.stderr, (length, done)
