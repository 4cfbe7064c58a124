"""Fails if the dialect in the given folder has a word that the given files do not use."""

import pathlib
import re
import sys

dialect, *fixtures = map(pathlib.Path, sys.argv[1:])
records = "".join(path.read_text() for path in dialect.glob("*.td"))
ops = {"shapecalc." + name for name in re.findall(r'Shapecalc_Op<"(\w+)"', records)}
table = (dialect / "Clauses.def").read_text()
# An op's kind is written without the keyword `kind`.
words = set(re.findall(r'^SHAPECALC_\w+\(\w+, "(\w+)"', table, re.M)) - {"kind"}
assert ops and words, "the dialect's definitions were not found"

text = re.sub(r"//.*", "", "".join(path.read_text() for path in fixtures))
missing = (ops | words) - set(re.findall(r"[\w.]+", text))
if missing:
    sys.exit(f"no frozen file uses: {', '.join(sorted(missing))}")
