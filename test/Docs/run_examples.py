"""Runs the examples in Markdown pages.

A `mlir` block must parse and verify. Bare ops are put in a function, with an argument for each
value that they use but don't define.

In a `console` block, each command after `$ ` must print the lines that follow it, and must succeed
unless they hold an error. A line `...` stands for any lines, and ` ...` at the end of a line for
its rest. Commands see the files of the source root, but run in a scratch directory.

Comments on the lines just before a block change this:

    <!-- file: NAME -->         saves it for the page's commands, which may show it to be invalid
    <!-- from PATH -->          an excerpt, which need not stand alone
    <!-- requires: PROGRAM -->  skips it if that optional program is missing
"""

import argparse
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

BLOCK = re.compile(r"^((?:<!--.*-->\n+)*)( *)```(\w*)\n((?:.*\n)*?)\2```$", re.MULTILINE)
COMMAND = re.compile(r"^\$ ((?:.*[\\|]\n)*.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
VALUE = r"%[\w.$]+"
OP = re.compile(rf"shapecalc\.\w+(?: \w+)? ((?:{VALUE}(?:#\d+)?(?:, )?)+)[^:]*:\s*\((.*?)\)\s*->")


def run(command, directory, text=""):
    return subprocess.run(["bash", "-c", command], cwd=directory, input=text, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT, check=False)


def as_module(text):
    if re.search(r"^\s*(func\.func|module)\b", text, re.MULTILINE):
        return text
    types = dict.fromkeys(re.findall(VALUE, text), "index")
    for operands, operand_types in OP.findall(text):
        types.update(zip(re.findall(VALUE, operands), re.split(r",\s*(?=tensor<)", operand_types)))
    for results in re.findall(r"^\s*(%[^=\n]*)=", text, re.MULTILINE):
        for name in re.findall(VALUE, results):
            types.pop(name, None)
    arguments = ", ".join(f"{name}: {type_}" for name, type_ in types.items())
    return f"func.func @example({arguments}) {{\n{text}return\n}}\n"


def matches(shown, printed):
    pattern = ""
    for line in map(str.rstrip, shown.rstrip().splitlines()):
        if line.strip() == "...":
            pattern += r"(?:.*\n)*?"
        elif line.endswith(" ..."):
            pattern += re.escape(line[:-4]) + r".*\n"
        else:
            pattern += re.escape(line) + r"\n"
    lines = printed.rstrip().splitlines()
    return re.fullmatch(pattern, "".join(line.rstrip() + "\n" for line in lines))


def check_console(text, directory):
    if not text.startswith("$ "):
        yield "a console block must start with a command"
    for command, shown in COMMAND.findall(text):
        done = run(command, directory)
        if not matches(shown, done.stdout) or (done.returncode and "error" not in shown):
            yield f"`{command}` exits with {done.returncode} and prints:\n{done.stdout[:4000]}"


def check_mlir(text, directory):
    done = run("shapecalc-opt --verify-diagnostics -o /dev/null", directory, as_module(text))
    if done.returncode:
        yield f"the IR is invalid:\n{done.stdout}"


def check_page(page, directory):
    """Yields the line and the message of each fault."""
    source = page.read_text()
    commands = "\n".join(command for command, _ in COMMAND.findall(source))
    for block in BLOCK.finditer(source):
        comments, indent, language, text = block.groups()
        text = re.sub(f"(?m)^{indent}", "", text)
        notes = dict(re.findall(r"<!-- (\w+):? (\S+) -->", comments))
        if "requires" in notes and not shutil.which(notes["requires"]):
            continue
        if "file" in notes:
            # Never write through a link into the source tree.
            saved = directory / Path(notes["file"]).name
            saved.unlink(missing_ok=True)
            saved.write_text(text)
        is_checked_elsewhere = "from" in notes or ("file" in notes and notes["file"] in commands)
        line = source.count("\n", 0, block.start(3)) + 1
        if language == "console":
            yield from ((line, fault) for fault in check_console(text, directory))
        elif language == "mlir" and not is_checked_elsewhere:
            yield from ((line, fault) for fault in check_mlir(text, directory))


def main():
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("pages", nargs="*", type=Path, help="README.md and docs/*.md by default")
    root = Path(__file__).resolve().parents[2]
    parser.add_argument("--build", type=Path, default=root / "build", help="what `build` means")
    options = parser.parse_args()
    links = {entry.name: entry for entry in root.iterdir()} | {"build": options.build.resolve()}
    status = 0
    for page in options.pages or [*root.glob("README.md"), *sorted(root.glob("docs/*.md"))]:
        with tempfile.TemporaryDirectory() as scratch:
            for name, target in links.items():
                Path(scratch, name).symlink_to(target)
            for line, fault in check_page(page, Path(scratch)):
                print(f"{page}:{line}: {fault}")
                status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
