"""Exports a torch module to ONNX, and describes accepted sizes to `torch.export`."""

from __future__ import annotations

import inspect
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ._errors import Error


class _Input(NamedTuple):
    """A tensor among a module's arguments, by its name in the export."""

    name: str


class Export(NamedTuple):
    """How a module became ONNX."""

    description: str
    #: The names of the dynamic axes of each input.
    free: dict[str, dict[int, str]]
    #: The arguments of `forward` by name, with an `_Input` for each tensor and None for the rest.
    arguments: dict[str, Any]


def is_module(model: object) -> bool:
    # Whoever has a module has imported torch, and nobody else should wait for it.
    torch = sys.modules.get("torch")
    return torch is not None and isinstance(model, torch.nn.Module)


def _map_leaves(tree: Any, companion: Any, change: Callable[[Any, Any], Any]) -> Any:
    """Goes through lists, tuples and dicts, beside a `companion` that may lack any part."""
    if isinstance(tree, _Input) or not isinstance(tree, (list, tuple, dict)):
        return change(tree, companion)
    parts = dict(enumerate(companion) if isinstance(companion, (list, tuple)) else companion or {})
    keys = list(tree if isinstance(tree, dict) else range(len(tree)))
    for key in parts:
        if key not in keys:
            raise Error(f"dynamic names {key!r}, but the example inputs have {keys}")
    changed = [_map_leaves(tree[key], parts.get(key), change) for key in keys]
    if isinstance(tree, dict):
        return dict(zip(keys, changed))
    return changed if isinstance(tree, list) else tuple(changed)


def export(module: Any, example_inputs: Any, dynamic: Mapping[str, Any], path: Path) -> Export:
    """Writes `module` to `path`. The examples are one argument, a tuple, or a dict by name."""
    import torch
    from torch.utils._pytree import tree_map_only

    # The exporter takes a tensor that is given twice, as in `(x, x)`, for one input.
    example_inputs = tree_map_only(torch.Tensor, torch.Tensor.detach, example_inputs)
    signature = inspect.signature(module.forward)
    if isinstance(example_inputs, Mapping):
        bound = signature.bind(**example_inputs)
    elif isinstance(example_inputs, (tuple, list)):
        bound = signature.bind(*example_inputs)
    else:
        bound = signature.bind(example_inputs)
    free: list[tuple[str, int, str]] = []
    names: list[str] = []

    def name_input(parameter: str, value: Any, axes: Mapping[int, str] | None) -> _Input | None:
        if not isinstance(value, torch.Tensor):
            return None
        is_whole = value is bound.arguments[parameter]
        names.append(parameter if is_whole else f"{parameter}_{len(names)}")
        axes = axes or {}
        if not isinstance(axes, Mapping) or not all(isinstance(one, str) for one in axes.values()):
            raise TypeError(f"dynamic names the axes of '{parameter}' as in {{2: 'H'}}: {axes!r}")
        for axis, size in axes.items():
            if not -value.dim() <= axis < value.dim():
                raise Error(f"dynamic names axis {axis} of '{parameter}', of rank {value.dim()}")
            free.append((names[-1], axis % value.dim(), size))
        return _Input(names[-1])

    for parameter in dynamic:
        if parameter not in bound.arguments:
            raise Error(f"dynamic names '{parameter}', but the inputs are {list(bound.arguments)}")
    arguments = {
        parameter: _map_leaves(
            value, dynamic.get(parameter), lambda leaf, axes: name_input(parameter, leaf, axes)
        )
        for parameter, value in bound.arguments.items()
    }
    unbounded = {
        name: {axis: (0, None) for owner, axis, _ in free if owner == name} for name in names
    }

    # The exporter would take a dict at the end for keyword arguments.
    ends_in_dict = bool(bound.args) and isinstance(bound.args[-1], dict)
    program = torch.onnx.export(
        module,
        () if ends_in_dict else bound.args,
        kwargs=dict(bound.arguments) if ends_in_dict else bound.kwargs,
        input_names=names,
        dynamo=True,
        verbose=False,
        dynamic_shapes=_describe(arguments, unbounded) if free else None,
    )
    shapes = {value.name: value.shape for value in program.model.graph.inputs}
    # An axis may keep its name in the file, although the code was traced for one value of it.
    fixed = {
        str(symbol)
        for symbol, bounds in program.exported_program.range_constraints.items()
        if bounds.lower == bounds.upper
    }
    for name, axis, size in free:
        if isinstance(shapes[name][axis], int) or str(shapes[name][axis]) in fixed:
            raise Error(
                f"torch's exporter fixed {size}, axis {axis} of '{name}', at the example's size"
            )
    program.save(path)
    return Export(
        f"This answer is about {type(module).__name__} as torch {torch.__version__} exports it to "
        "ONNX, with the branches that the example inputs take.",
        {name: {axis: size for owner, axis, size in free if owner == name} for name in names},
        arguments,
    )


def _describe(
    arguments: dict[str, Any], ranges: Mapping[str, Mapping[int, tuple[int, int | None]]]
) -> dict[str, Any]:
    from torch.export import Dim

    # A named `Dim` can only state one progression, such as 32 * k, and torch refuses it unless it
    # can prove all its own guards from that. A hint keeps the guards as checks at run time, so it
    # admits every remainder that works.
    def describe(leaf: _Input | None, _: None) -> Any:
        axes = {} if leaf is None else ranges.get(leaf.name, {})
        return {
            axis: Dim.STATIC if least == greatest else Dim.AUTO(min=least, max=greatest)
            for axis, (least, greatest) in axes.items()
        } or None

    return {name: _map_leaves(tree, None, describe) for name, tree in arguments.items()}


def describe_dynamic_shapes(
    ranges: Mapping[str, Mapping[int, tuple[int, int | None]]], export: Export | None
) -> dict[str, Any]:
    """`ranges` has the least and the greatest value of each dynamic axis of each input."""
    arguments = {name: _Input(name) for name in ranges} if export is None else export.arguments
    return _describe(arguments, ranges)
