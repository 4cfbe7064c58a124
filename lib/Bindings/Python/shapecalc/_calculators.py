"""The shape of one op's result, on numbers or on names such as "H".

The arguments are the op's clauses, as the reference of the ops has them. One that has an entry for
each spatial axis may be a single entry for all. `padding` may also have a pair (low, high) for an
axis, or be "valid", "same_upper" or "same_lower". Formulas hold where the op is valid.
"""

from __future__ import annotations

import ctypes
import enum
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from . import _library
from ._formula import Shape, read_extent
from ._library import Formulas, Text

Entry: TypeAlias = int | str
PerAxis: TypeAlias = Entry | Sequence[Entry]
Padding: TypeAlias = Entry | Sequence[Entry | tuple[Entry, Entry]]
Operand: TypeAlias = Sequence[Entry | None]

# As `ShapecalcRule`.
_Rule = enum.IntEnum(
    "_Rule",
    [
        "CONV",
        "CONV_TRANSPOSE",
        "POOL",
        "IM2COL",
        "WINOGRAD_INPUT",
        "WINOGRAD_FILTER",
        "WINOGRAD_OUTPUT",
    ],
    start=0,
)


def _to_list(entries: Any) -> list[Any]:
    is_list = isinstance(entries, Iterable) and not isinstance(entries, str)
    return list(entries) if is_list else [entries]


def _to_formulas(name: str, entries: object) -> Formulas:
    return Formulas.of(
        [
            entry
            if isinstance(entry, str)
            else str(_library.to_int64(f"an entry of {name}", entry))
            for entry in _to_list(entries)
        ]
    )


def _set_padding(options: _library.WindowOptions, padding: Padding) -> None:
    # Padding modes, not names of sizes. The library rejects "same" with a clear error.
    if isinstance(padding, str) and padding.lower().startswith(("same", "valid")):
        options.padding_mode = Text.of("" if padding == "valid" else padding)
        return
    pairs = [_to_list(entry) for entry in _to_list(padding)]
    if any(len(pair) not in (1, 2) for pair in pairs):
        raise TypeError(f"padding is {padding!r}, but an axis takes one entry or (low, high)")
    options.padding_low = _to_formulas("padding", [pair[0] for pair in pairs])
    options.padding_high = _to_formulas("padding", [pair[-1] for pair in pairs])


def _calculate(
    rule: _Rule,
    input: Operand,
    filter: Operand = (),
    *,
    padding: Padding = (),
    groups: int = 1,
    rounding: str = "",
    data_layout: str = "",
    kernel_layout: str = "",
    **lists: PerAxis,
) -> Shape:
    options = _library.WindowOptions(
        rounding=Text.of(rounding),
        data_layout=Text.of(data_layout),
        kernel_layout=Text.of(kernel_layout),
        groups=ctypes.pointer(ctypes.c_int64(_library.to_int64("groups", groups))),
        **{name: _to_formulas(name, entries) for name, entries in lists.items()},
    )
    _set_padding(options, padding)
    operands = [
        _to_formulas(name, ["?" if extent is None else extent for extent in shape])
        for name, shape in (("input", input), ("filter", filter))
    ]
    return tuple(
        read_extent(extent.decode()) for extent in _library.calculate(rule, *operands, options)
    )


def conv_shape(
    input: Operand,
    filter: Operand,
    *,
    strides: PerAxis = 1,
    padding: Padding = 0,
    dilations: PerAxis = 1,
    groups: int = 1,
    data_layout: str = "",
    kernel_layout: str = "",
) -> Shape:
    """[N, C, in..] and [O, C/groups, k..] give [N, O, out..]."""
    return _calculate(
        _Rule.CONV,
        input,
        filter,
        strides=strides,
        padding=padding,
        dilations=dilations,
        groups=groups,
        data_layout=data_layout,
        kernel_layout=kernel_layout,
    )


def conv_transpose_shape(
    input: Operand,
    filter: Operand,
    *,
    strides: PerAxis = 1,
    padding: Padding = 0,
    dilations: PerAxis = 1,
    output_padding: PerAxis = (),
    output_size: PerAxis = (),
    groups: int = 1,
    data_layout: str = "",
    kernel_layout: str = "",
) -> Shape:
    """[N, C, in..] and [C, O/groups, k..] give [N, O, out..]."""
    return _calculate(
        _Rule.CONV_TRANSPOSE,
        input,
        filter,
        strides=strides,
        padding=padding,
        dilations=dilations,
        output_padding=output_padding,
        output_size=output_size,
        groups=groups,
        data_layout=data_layout,
        kernel_layout=kernel_layout,
    )


def pool_shape(
    input: Operand,
    window: PerAxis,
    *,
    strides: PerAxis = 1,
    padding: Padding = 0,
    dilations: PerAxis = 1,
    rounding: str = "floor",
    data_layout: str = "",
) -> Shape:
    """[N, C, in..] gives [N, C, out..]. The stride is 1 by default, as in ONNX."""
    return _calculate(
        _Rule.POOL,
        input,
        window=window,
        strides=strides,
        padding=padding,
        dilations=dilations,
        rounding=rounding,
        data_layout=data_layout,
    )


def im2col_shape(
    input: Operand,
    window: PerAxis,
    *,
    strides: PerAxis = 1,
    padding: Padding = 0,
    dilations: PerAxis = 1,
    groups: int = 1,
    data_layout: str = "",
) -> Shape:
    """[N, C, in..] gives [N, K, L], or [N, groups, K, L]: a column for each place of the window."""
    return _calculate(
        _Rule.IM2COL,
        input,
        window=window,
        strides=strides,
        padding=padding,
        dilations=dilations,
        groups=groups,
        data_layout=data_layout,
    )


def winograd_input_shape(
    input: Operand, tile: PerAxis, window: PerAxis, *, padding: Padding = 0, data_layout: str = ""
) -> Shape:
    """[N, C, in..] gives [N, T, P, C]: P tiles of T transformed elements."""
    return _calculate(
        _Rule.WINOGRAD_INPUT,
        input,
        tile=tile,
        window=window,
        padding=padding,
        data_layout=data_layout,
    )


def winograd_filter_shape(filter: Operand, tile: PerAxis, *, kernel_layout: str = "") -> Shape:
    """[O, I, k..] gives [T, I, O]."""
    return _calculate(_Rule.WINOGRAD_FILTER, filter, tile=tile, kernel_layout=kernel_layout)


def winograd_output_shape(
    products: Operand,
    tile: PerAxis,
    window: PerAxis,
    output_size: Sequence[Entry],
    *,
    data_layout: str = "",
) -> Shape:
    """[N, T, P, O] gives [N, O, output_size..]."""
    return _calculate(
        _Rule.WINOGRAD_OUTPUT,
        products,
        tile=tile,
        window=window,
        output_size=output_size,
        data_layout=data_layout,
    )
