"""Fails if the dialect in the given folder has a word that the given files do not use."""

import pathlib
import re
import sys

dialect, *fixtures = map(pathlib.Path, sys.argv[1:])
records = "".join(path.read_text() for path in dialect.glob("*.td"))
ops = {"shapecalc." + name for name in re.findall(r'Shapecalc_\w*Op<"(\w+)"', records)}
clauses = re.findall(r'"`(\w+)` ', records)
# Explicit padding is written as a list.
cases = set(re.findall(r'EnumCase<"\w+", \d+, "(\w+)"', records)) - {"explicit"}
words = {*clauses, *cases}
assert ops and clauses and cases, "the dialect's definitions were not found"

text = re.sub(r"//.*", "", "".join(path.read_text() for path in fixtures))
missing = (ops | words) - set(re.findall(r"[\w.]+", text))
if missing:
    sys.exit(f"no frozen file uses: {', '.join(sorted(missing))}")
