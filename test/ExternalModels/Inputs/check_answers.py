"""Compares the report on each function of a file with the comments above it.

usage: check_answers.py FILE

    // ACCEPTS: N mod 8 == 0    the answer is exact, and true at just these sizes
    // GIVES: [N, 4]            the shape of the first result, at accepted sizes
    // ASSUMES: indices         a word of the only assumption; there is none otherwise
    // INEXACT: computed        the answer is not exact, and its reason has this word

Formulas are compared by their values, so their wording doesn't matter.
"""

import itertools
import json
import re
import subprocess
import sys
from pathlib import Path

from report import evaluate

POINTS = 6000


def list_sizes(symbols, may_be_negative):
    """All small sizes, with fewer of them for each symbol as there are more symbols."""
    count = min(600, round(POINTS ** (1 / max(len(symbols), 1))))
    ranges = [range(-2 if may_be_negative(symbol) else 0, count) for symbol in symbols]
    return (dict(zip(symbols, values)) for values in itertools.product(*ranges))


def find_fault(function, wanted):
    accepts = function["accepts"]
    if "INEXACT" in wanted:
        reason = "exact" if accepts["exact"] else accepts["inexact_from"]["reason"]
        return None if wanted["INEXACT"] in reason else f"the answer is {reason}"
    if not accepts["exact"]:
        return f"the answer is not exact: {accepts['inexact_from']}"
    assumed = {assumption["message"] for assumption in accepts["assumes"]}
    if [wanted.get("ASSUMES", "\0") in one for one in assumed] != [True] * ("ASSUMES" in wanted):
        return f"it assumes {assumed}"
    extents = {extent for value in function["arguments"] for extent in value["shape"] or []}
    for sizes in list_sizes(function["symbols"], lambda symbol: symbol not in extents):
        is_accepted = all(evaluate(condition, sizes) for condition in accepts["conditions"])
        if is_accepted != bool(evaluate(wanted["ACCEPTS"], sizes)):
            return f"{accepts['conditions']} is {is_accepted} at {sizes}"
        if is_accepted and "GIVES" in wanted:
            shape = [evaluate(extent, sizes) for extent in function["results"][0] or []]
            if shape != evaluate(wanted["GIVES"], sizes):
                return f"it gives {function['results'][0]}"
    return None


def main(path):
    command = ["shapecalc-report", path, "--format=json"]
    report = json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)
    functions = {function["name"]: function for function in report["functions"]}
    faults = []
    text = Path(path).read_text()
    for comments, name in re.findall(r"((?:^//.*\n)*)func.func @(\w+)", text, re.M):
        if fault := find_fault(functions[name], dict(re.findall(r"// ([A-Z]+): (.*)", comments))):
            faults.append(f"@{name}: {fault}")
    return "\n".join(faults) or None


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
