"""Runs shapecalc-opt on copies of a file, each with one byte changed or the end cut off."""

import pathlib
import subprocess
import sys

sound = pathlib.Path(sys.argv[1]).read_bytes()
# A zero byte starts a number of eight bytes, and so makes a count huge.
copies = [sound[:at] + b"\0" + sound[at + 1:] for at in range(4, len(sound), 97)]
copies += [sound[:at] for at in range(4, len(sound), 997)]
runs = [subprocess.run(["shapecalc-opt"], input=copy, capture_output=True) for copy in copies]
print("exit statuses:", sorted({run.returncode for run in runs}))
for run in runs:
    print(*run.stderr.decode(errors="replace").splitlines()[:1])
