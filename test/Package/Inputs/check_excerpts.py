"""Checks that each code block under `<!-- from PATH -->` in docs/ is a part of that file."""

import pathlib
import re
import sys

root = pathlib.Path(sys.argv[1])
block = re.compile(r"<!-- from (\S+) -->\n```\w*\n(.*?)```", re.S)
excerpts = [
    (page, *found) for page in root.glob("docs/*.md") for found in block.findall(page.read_text())
]
assert excerpts, "no excerpt was found"
for page, source, excerpt in excerpts:
    if " ".join(excerpt.split()) not in " ".join((root / source).read_text().split()):
        sys.exit(f"{page} shows this, which is not in {source}:\n{excerpt}")
