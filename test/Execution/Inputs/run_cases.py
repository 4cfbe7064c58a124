"""Lowers and runs the cases of a file, and compares the elements.

usage: run_cases.py FILE [--static] [shapecalc-opt's flags..]

A case is an op, and then a line `in TYPE ELEMENTS..` for each operand and a line
`out TYPE ELEMENTS..` for each result. It runs three times: as it is, with every
extent unknown, and with every clause a run-time value as well. `--static` leaves
the last two out. A remark, as of an op that is not decomposed, is a failure.
"""

import math
import re
import subprocess
import sys
from pathlib import Path

RUN_TIME_LIST = re.compile(
    r"\b(strides|padding|dilations|output_padding|output_size|window|to|starts|ends|steps"
    r"|offsets|sizes|repeats) \[.*?\](?= [a-z]|$)"
)
UNKNOWNS = ("nothing", "extents", "clauses")


class Tensor:
    def __init__(self, type_, *elements):
        *self.extents, self.element_type = re.split(r"(?<=\d)x(?=.)", type_)
        self.elements = elements

    def type(self, is_dynamic=False, element_type=None):
        extents = ["?" if is_dynamic else extent for extent in self.extents]
        return f"tensor<{'x'.join([*extents, element_type or self.element_type])}>"

    def literal(self):
        items = [f"{float(e)}" if self.element_type[0] == "f" else e for e in self.elements]
        for extent in map(int, reversed(self.extents) if items else []):
            items = [f"[{', '.join(items[i:i + extent])}]" for i in range(0, len(items), extent)]
        return f"dense<{''.join(items)}>"


def read_cases(path):
    cases = []
    for line in Path(path).read_text().replace("\n    ", " ").splitlines():
        if line.startswith("  "):
            side, *words = line.split()
            cases[-1][side].append(Tensor(*words))
        elif line and not line.startswith("#"):
            cases.append({"op": line, "in": [], "out": []})
    return cases


def write_case(name, case, unknown):
    """A function that prints the results, and one that calls it with the operands."""
    is_dynamic = unknown != "nothing"
    types = [operand.type(is_dynamic) for operand in case["in"]]
    results = [result.type(is_dynamic) for result in case["out"]]
    signature = f"({', '.join(types)}) -> ({', '.join(results)})"
    setup = [
        f"%k{i} = arith.constant {operand.literal()} : {operand.type()}\n"
        f"%{i} = tensor.cast %k{i} : {operand.type()} to {types[i]}"
        for i, operand in enumerate(case["in"])
    ]

    def pass_number(number):
        setup.append(f"%{len(types)} = arith.constant {number[0]} : index")
        types.append("index")
        return f"%{len(types) - 1}"

    def pass_list(clause):
        # The -1 of `reshape` must be a literal.
        return re.sub(r"(?<!-)\b\d+" if clause[1] == "to" else r"-?\d+", pass_number, clause[0])

    op = RUN_TIME_LIST.sub(pass_list, case["op"]) if unknown == "clauses" else case["op"]
    body = [f"%r:{len(results)} = shapecalc.{op} : {signature}"]
    for i, result in enumerate(case["out"]):
        wide = result.type(is_dynamic, "f64")
        body += [
            f"%w{i} = shapecalc.elementwise cast %r#{i} out_dtype f64 : ({results[i]}) -> {wide}",
            f"%u{i} = tensor.cast %w{i} : {wide} to tensor<*xf64>",
            f"call @printMemrefF64(%u{i}) : (tensor<*xf64>) -> ()",
        ]
    arguments = ", ".join(f"%{i}: {type_}" for i, type_ in enumerate(types))
    values = ", ".join(f"%{i}" for i in range(len(types)))
    setup.append(f"call @{name}_op({values}) : ({', '.join(types)}) -> ()")
    return write_function(f"{name}_op({arguments})", body) + write_function(f"{name}()", setup)


def write_function(header, lines):
    return "\n".join([f"func.func @{header} {{", *lines, "return", "}\n"])


def run(command, text):
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


def agrees(found, wanted):
    if math.isnan(wanted):
        return math.isnan(found)
    return math.isclose(found, wanted, rel_tol=1e-3, abs_tol=1e-3)


def main(path, *flags):
    unknowns = UNKNOWNS[:1] if "--static" in flags else UNKNOWNS
    flags = [flag for flag in flags if flag != "--static"]
    runs = [(case, unknown) for case in read_cases(path) for unknown in unknowns]
    module = 'func.func private @printMemrefF64(tensor<*xf64> {bufferization.access = "read"})\n'
    module += "".join(write_case(f"run{i}", *one) for i, one in enumerate(runs))
    module += write_function("main()", [f"call @run{i}() : () -> ()" for i in range(len(runs))])
    lower = ["shapecalc-opt", "--verify-diagnostics", *flags, "--convert-shapecalc-to-linalg"]
    printed = run([Path(__file__).with_name("execute")], run(lower, module))

    found = re.findall(r"sizes = \[(.*?)\].*?data =(.*?)(?=Unranked|\Z)", printed, re.S)
    wanted = [(case, unknown, result) for case, unknown in runs for result in case["out"]]
    failed = not runs
    for (sizes, data), (case, unknown, result) in zip(found, wanted, strict=True):
        # An empty tensor is printed with elements that it does not have.
        elements = re.findall(r"[^][,\s]+", data) if result.elements else []
        if re.findall(r"-?\d+", sizes) != result.extents or not all(
            agrees(float(a), float(b)) for a, b in zip(elements, result.elements, strict=True)
        ):
            print(f"{case['op']}\n  with unknown {unknown} gives [{sizes}]:", *elements)
            failed = True
    return failed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
