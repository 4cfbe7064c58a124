"""The manual's table of ops, which a lit test keeps equal to the rules, against ONNX's schemas."""

import re
from pathlib import Path

import onnx

from generators import GENERATORS

PAGE = Path(__file__).resolve().parents[2] / "docs" / "onnx-ops.md"


def read_table():
    """The opsets at which each op has a rule, by domain and op type."""
    opsets = {}
    for section in PAGE.read_text().split("\n## ")[1:]:
        domain, newest = re.match(r"`(.*)`, up to opset (\d+)", section).groups()
        domain = "" if domain == "ai.onnx" else domain
        for since, ops in re.findall(r"^\| (\d+) \|(.*)", section, re.MULTILINE):
            for op in re.findall(r"\w+", ops):
                opsets[domain, op] = range(int(since), int(newest) + 1)
    return opsets


def test_every_version_of_every_op_has_a_rule():
    opsets = read_table()
    assert [(schema.domain, schema.name, schema.since_version)
            for schema in onnx.defs.get_all_schemas_with_history()
            if schema.since_version not in opsets.get((schema.domain, schema.name), ())] == []


def test_every_rule_has_a_generator():
    assert sorted(read_table().keys() - GENERATORS.keys()) == []
