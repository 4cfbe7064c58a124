"""Extents that depend on the input sizes."""

from __future__ import annotations

import ast
import re
from collections.abc import Callable, Iterable
from typing import Any, TypeAlias

from . import _library

# Python's `@` binds as `ceildiv` does.
_PYTHON_WORDS = {
    "floordiv": "//",
    "ceildiv": "@",
    "mod": "%",
    "and": "and",
    "or": "or",
    "not": "not",
    "min": "min",
    "max": "max",
    "select": "select",
}


class Formula(str):
    """An extent, a cost or a condition in terms of the input sizes, such as "H floordiv 2"."""

    __slots__ = ()

    def evaluate(self, /, **sizes: int) -> int:
        """The exact value at these sizes, and a bool for a condition.

        An extent or a cost means something only at sizes that the model accepts.
        """
        (value,) = _library.evaluate(_library.Text.of(self), *_library.to_sizes(sizes))
        return value == b"true" if value.isalpha() else int(value)

    def to_sympy(self) -> Any:
        """The same as an expression of SymPy, over `Symbol(name, integer=True)`."""
        # The underscore keeps a size called `lambda` from being read as Python's.
        text = re.sub(r"[A-Za-z_]\w*", lambda word: _PYTHON_WORDS.get(word[0], "_" + word[0]), self)
        return _convert_to_sympy(ast.parse(text, mode="eval").body)


#: None is an extent that has no formula in the input sizes.
Extent: TypeAlias = int | Formula | None
Shape: TypeAlias = tuple[Extent, ...]


def read_extent(text: str) -> Extent:
    if text == "?":
        return None
    return int(text) if text.removeprefix("-").isdigit() else Formula(text)


def read_shape(extents: Iterable[str] | None) -> Shape | None:
    return None if extents is None else tuple(map(read_extent, extents))


def _convert_to_sympy(tree: ast.expr) -> Any:
    import sympy

    operators: dict[object, Callable[..., Any]] = {
        ast.Add: sympy.Add,
        ast.Mult: sympy.Mul,
        ast.Mod: sympy.Mod,
        ast.Sub: lambda lhs, rhs: lhs - rhs,
        ast.USub: lambda operand: -operand,
        ast.FloorDiv: lambda lhs, rhs: sympy.floor(lhs / rhs),
        ast.MatMult: lambda lhs, rhs: sympy.ceiling(lhs / rhs),
        ast.Eq: sympy.Eq,
        ast.NotEq: sympy.Ne,
        ast.Lt: sympy.Lt,
        ast.LtE: sympy.Le,
        ast.Gt: sympy.Gt,
        ast.GtE: sympy.Ge,
        ast.And: sympy.And,
        ast.Or: sympy.Or,
        ast.Not: sympy.Not,
        "min": sympy.Min,
        "max": sympy.Max,
        "select": lambda test, then, otherwise: sympy.Piecewise((then, test), (otherwise, True)),
    }

    def convert(node: ast.expr) -> Any:
        match node:
            case ast.Constant(value=value):
                return sympy.Integer(value)
            case ast.Name(id=name):
                return sympy.Symbol(name[1:], integer=True)
            case ast.UnaryOp(op=op, operand=operand):
                return operators[type(op)](convert(operand))
            case ast.BinOp(left=lhs, op=op, right=rhs):
                return operators[type(op)](convert(lhs), convert(rhs))
            case ast.BoolOp(op=op, values=parts):
                return operators[type(op)](*map(convert, parts))
            case ast.Call(func=ast.Name(id=name), args=arguments) if name in operators:
                return operators[name](*map(convert, arguments))
            case ast.Compare(left=first, ops=ops, comparators=others):
                sides = [convert(side) for side in (first, *others)]
                return sympy.And(
                    *(operators[type(op)](lhs, rhs) for op, lhs, rhs in zip(ops, sides, sides[1:]))
                )
        raise ValueError(f"'{ast.unparse(node)}' is no part of a formula")

    return convert(tree)
