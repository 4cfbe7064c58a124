"""Rewrites docs/ops.md and docs/passes.md, below their marker, from the TableGen records."""

import argparse
import json
import re
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
INCLUDE = ROOT / "include"
MARKER = "<!-- The rest is generated from TableGen by the build target shapecalc-docs. -->\n"

Record = dict[str, Any]


def read_records(tblgen: list[str], source: Path, base: str) -> list[Record]:
    """The records of a class, in the order of their lines."""
    done = subprocess.run([*tblgen, "--dump-json", source], stdout=subprocess.PIPE, check=True)
    records = json.loads(done.stdout)
    found = [records[name] for name in records["!instanceof"][base]]
    return sorted(found, key=lambda record: int(record["!locs"][0].rpartition(":")[2]))


def table(header: list[str], rows: list[list[str]]) -> str:
    lines = ["| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |"
             for row in [header, *rows]]
    return "\n".join([lines[0], "|---" * len(header) + "|", *lines[1:]])


def describe_form(row: str) -> str:
    """Puts a row of the table that `Shapecalc_Op` appends to a description into words."""
    kinds, tensors, needed, optional = (cell.strip() for cell in row.split("|")[1:-1])
    optional = optional.replace(", `padding same_upper` or `same_lower`", " (or `same_..`)")
    takes = f"{tensors} tensor" + ("" if tensors == "1" else "s")
    text = f"With {kinds}, it takes {takes}" if kinds else f"It takes {takes}"
    text += f", and needs {needed}." if needed else "."
    return text + (f" Optional: {optional}." if optional else "")


def describe_op(op: Record) -> list[str]:
    rows = op["description"].removeprefix(op["manual"]).strip().splitlines()[2:]
    forms = [describe_form(row) for row in rows]
    return [f"### `{op['opName']}`", op["summary"] + ".", textwrap.dedent(op["manual"]).strip(),
            forms[0] if len(forms) == 1 else "\n".join("- " + form for form in forms)]


def describe_ops(tblgen: list[str]) -> list[str]:
    source = INCLUDE / "shapecalc/Dialect/IR/Ops.td"
    ops = read_records(tblgen, source, "Shapecalc_Op")
    index, sections = [], []
    for path in re.findall(r'^include "(.*)"', source.read_text(), re.MULTILINE):
        banner = (INCLUDE / path).read_text().partition("\n")[0]
        title = banner.partition(".td - ")[2].rstrip(" -=/")
        family = [op for op in ops if op["!locs"][0].startswith(Path(path).name)]
        index.append([title, ", ".join("[`{0}`](#{0})".format(op["opName"]) for op in family)])
        sections += [f"## {title}", *(part for op in family for part in describe_op(op))]
    return ["## All ops", table(["Family", "Ops"], index), *sections]


def describe_option(option: Record) -> list[str]:
    default = option["defaultValue"].strip('"')
    return [f"`{option['argument']}`", option["description"], default and f"`{default}`"]


def describe_passes(tblgen: list[str]) -> list[str]:
    index, sections = [], []
    for source in sorted(INCLUDE.rglob("Passes.td"), reverse=True):
        options = {option["!name"]: option for option in read_records(tblgen, source, "Option")}
        for record in read_records(tblgen, source, "PassBase"):
            flag = "--" + record["argument"]
            index.append([f"[`{flag}`](#{flag})", record["summary"]])
            sections += [f"## `{flag}`", record["summary"] + ".",
                         textwrap.dedent(record["description"]).strip()]
            if rows := [describe_option(options[option["def"]]) for option in record["options"]]:
                sections.append(table(["Option", "Meaning", "Default"], rows))
    return [table(["Pass", "Job"], index), *sections]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, fromfile_prefix_chars="@")
    parser.add_argument("--check", action="store_true", help="only tell if a page is stale")
    parser.add_argument("--tblgen", default="llvm-tblgen")
    parser.add_argument("includes", nargs="+", help="MLIR's include directories")
    options = parser.parse_args()
    tblgen = [options.tblgen, *(f"-I{path}" for path in [INCLUDE, *options.includes])]
    status = 0
    for name, describe in [("ops.md", describe_ops), ("passes.md", describe_passes)]:
        page = ROOT / "docs" / name
        old = page.read_text()
        new = "\n\n".join([old.partition(MARKER)[0] + MARKER.strip(), *describe(tblgen)]) + "\n"
        if new != old and options.check:
            print(f"docs/{name} is stale: build the target shapecalc-docs", file=sys.stderr)
            status = 1
        elif new != old:
            page.write_text(new)
    return status


if __name__ == "__main__":
    sys.exit(main())
