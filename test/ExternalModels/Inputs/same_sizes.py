"""Checks that no step of a compiler changes a program's accepted sizes or results.

usage: same_sizes.py FILE..

A file is a network, or a list of ops as test/Execution has them, which then get
unknown extents. Each is decomposed, lowered, tiled and fused by upstream's
transformations, and bufferized. After each step the answer must be exact, and
agree with the first one at seeded random sizes.
"""

import json
import random
import re
import subprocess
import sys
from pathlib import Path

from report import evaluate

sys.path.append(str(Path(__file__).parents[2] / "Execution" / "Inputs"))
from run_cases import read_cases  # noqa: E402

LOWER = "--shapecalc-infer-shapes --convert-shapecalc-to-linalg --canonicalize --cse"
TILE = "--transform-preload-library=transform-library-paths={} --transform-interpreter=entry-point="
TILE = TILE.format(Path(__file__).with_name("schedules.mlir"))
BUFFERIZE = "--one-shot-bufferize=bufferize-function-boundaries"
# Each step: its name, the step that it starts from, its program, and the flags.
STEPS = [
    ("decomposed", "given", "shapecalc-opt",
     "--shapecalc-infer-shapes --shapecalc-decompose=using=upsample"
     " --shapecalc-decompose=using=im2col"),
    ("lowered", "given", "shapecalc-opt", LOWER),
    ("decomposed and lowered", "decomposed", "shapecalc-opt", LOWER),
    ("tiled", "lowered", "mlir-opt", TILE + "tile"),
    ("distributed", "lowered", "mlir-opt", TILE + "distribute"),
    ("fused into tiles", "lowered", "mlir-opt", TILE + "fuse --canonicalize"),
    ("bufferized", "tiled", "mlir-opt", BUFFERIZE + " --canonicalize"),
    ("loops", "bufferized", "mlir-opt", "--convert-linalg-to-loops"),
]
# On some single ops, this pass of upstream's writes IR that does not verify.
NETWORK_STEPS = [("fused", "lowered", "mlir-opt", "--linalg-fuse-elementwise-ops")]
# A schedule that matches nothing does not fail, so each network must show its traces.
TRACES = {"tiled": "scf.for ", "distributed": "scf.forall", "fused into tiles": "scf.for "}


def write_ops(path):
    """A function for each op, and sizes that it accepts."""
    module, examples = "", {}
    for number, case in enumerate(read_cases(path)):
        # Whether such an op runs is up to its elements, which no answer covers.
        divides = re.match("elementwise (div|mod|rem|pow) ", case["op"])
        if divides and "f" not in case["in"][0].element_type:
            continue
        types = [operand.type(is_dynamic=True) for operand in case["in"]]
        results = ", ".join(result.type(is_dynamic=True) for result in case["out"])
        names = ", ".join(f"%r{i}" for i in range(len(case["out"])))
        arguments = ", ".join(f"%{i}: {type_}" for i, type_ in enumerate(types))
        name = f"{case['op'].split()[0]}_{number}"
        module += f"""func.func @{name}({arguments}) -> ({results}) {{
            {names} = shapecalc.{case['op']} : ({', '.join(types)}) -> ({results})
            return {names} : {results}
        }}\n"""
        examples[name] = {
            f"arg{i}_{axis}": int(extent)
            for i, operand in enumerate(case["in"])
            for axis, extent in enumerate(operand.extents)
        }
    return module, examples


def run(command, text):
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def analyze(module):
    report = json.loads(run(["shapecalc-report", "-", "--format=json"], module))
    return {function["name"]: function for function in report["functions"]}


def get_outcome(function, sizes):
    """The shapes of the results, or None if the sizes are refused."""
    if not all(evaluate(condition, sizes) for condition in function["accepts"]["conditions"]):
        return None
    return [[evaluate(extent, sizes) for extent in shape] for shape in function["results"]]


def pick_sizes(function, example):
    """A random walk among accepted sizes, and the refused ones next to it."""
    generator = random.Random(1)
    accepted = example or {symbol: 256 if symbol != "N" else 2 for symbol in function["symbols"]}
    yield accepted
    for _ in range(300 if accepted else 0):
        sizes = dict(accepted)
        for symbol in generator.sample(list(sizes), min(len(sizes), generator.randint(1, 2))):
            change = generator.choice([-16, -2, -1, -1, 1, 2, 16, -sizes[symbol] // 2])
            sizes[symbol] = max(sizes[symbol] + change, 0)
        yield sizes
        if get_outcome(function, sizes) is not None:
            accepted = sizes


def find_fault(given, changed, example):
    if not changed["accepts"]["exact"]:
        return f"not exact: {changed['accepts'].get('inexact_from')}"
    for sizes in pick_sizes(given, example):
        # Lowering drops the names of sizes.
        renamed = {
            f"arg{i}_{axis}": evaluate(extent, sizes)
            for i, argument in enumerate(given["arguments"])
            for axis, extent in enumerate(argument["shape"])
        }
        before, after = get_outcome(given, sizes), get_outcome(changed, renamed | sizes)
        if before != after:
            return f"{after} in place of {before} at {sizes}"
    return None


def main(*paths):
    faults = []
    for path in paths:
        is_list = path.endswith(".test")
        module, examples = write_ops(path) if is_list else (Path(path).read_text(), {})
        # Upstream's bufferization needs the elements of weights.
        modules = {"given": re.sub(r"dense_resource<__elided__>", "dense<0.5>", module)}
        given = analyze(modules["given"])
        for step, source, program, flags in STEPS + ([] if is_list else NETWORK_STEPS):
            command = [program, "--allow-unregistered-dialect", *flags.split()]
            modules[step] = run(command, modules[source])
            if not is_list and TRACES.get(step, "") not in modules[step]:
                faults.append(f"{Path(path).name}, {step}: nothing was tiled")
            for name, changed in analyze(modules[step]).items():
                if fault := find_fault(given[name], changed, examples.get(name)):
                    faults.append(f"{Path(path).name}, @{name}, {step}: {fault}")
    return "\n".join(faults) or None


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
