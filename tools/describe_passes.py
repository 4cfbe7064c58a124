"""Rewrites docs/passes.md, below its marker, from the TableGen records."""

import argparse
import json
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
    parser.add_argument("--check", action="store_true", help="only tell if the page is stale")
    parser.add_argument("--tblgen", default="llvm-tblgen")
    parser.add_argument("includes", nargs="+", help="MLIR's include directories")
    options = parser.parse_args()
    tblgen = [options.tblgen, *(f"-I{path}" for path in [INCLUDE, *options.includes])]
    page = ROOT / "docs/passes.md"
    old = page.read_text()
    new = "\n\n".join([old.partition(MARKER)[0] + MARKER.strip(), *describe_passes(tblgen)]) + "\n"
    if new != old and options.check:
        print("docs/passes.md is stale: build the target shapecalc-docs", file=sys.stderr)
        return 1
    if new != old:
        page.write_text(new)
    return 0


if __name__ == "__main__":
    sys.exit(main())
