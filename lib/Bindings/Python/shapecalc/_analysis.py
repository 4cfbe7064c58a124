"""From a model, in any of its forms, to a report."""

from __future__ import annotations

import os
import re
import tempfile
import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from . import _library, _program, _torch
from ._errors import Error, Nearest, ShapeError
from ._library import ReportOptions, Text, quote, to_int64
from ._report import Report


def _read(model: object) -> tuple[bytes, str]:
    """The bytes of a model, and its path if it has one."""
    if isinstance(model, (bytes, bytearray, memoryview)):
        return bytes(model), ""
    # No path has a line break or the brace of a function's body.
    if isinstance(model, str) and re.search(r"\n|\bfunc\.func\b.*\{", model):
        return model.encode(), ""
    if isinstance(model, (str, os.PathLike)):
        # A mapped file would crash the interpreter if it were rewritten while the report lives.
        return Path(model).read_bytes(), os.fspath(model)
    if hasattr(model, "SerializeToString"):
        return model.SerializeToString(), ""
    raise TypeError(
        "a model is a path, bytes, MLIR text, an onnx.ModelProto or a "
        f"torch.nn.Module, not {type(model).__name__}"
    )


def _create_report(
    data: bytes, path: str, options: ReportOptions, export: _torch.Export | None = None
) -> Report:
    handle = _library.Handle()
    _library.analyze(Text.of(data), Text.of(path), options, handle)
    return Report(handle, data, export)


def _find_nearest(
    data: bytes, path: str, options: ReportOptions, bind: Mapping[str, int]
) -> Nearest | None:
    options.bind = Text()
    try:
        nearest = _create_report(data, path, options).nearest(**bind)
    except Error:
        return None
    return nearest if any(nearest) else None


def _join(parts: str | Iterable[str], separator: str) -> str:
    return parts if isinstance(parts, str) else separator.join(parts)


def _write_free(names: Mapping[str, Mapping[int, str]]) -> str:
    return ",".join(
        f"{quote(tensor)}:{to_int64('an axis', axis)}={quote(name)}"
        for tensor, axes in names.items()
        for axis, name in axes.items()
    )


def analyze(
    model: object,
    example_inputs: object = None,
    *,
    dynamic: Mapping[str, Any] | None = None,
    bind: Mapping[str, int] | None = None,
    assume: str | Iterable[str] = "",
    free: str | Mapping[str, Mapping[int, str]] = "",
    signatures: str | Iterable[str] = "",
    portable: bool = False,
    entry: str = "",
    args: str = "",
    allow_unregistered_dialect: bool = False,
) -> Report:
    """Finds every shape of a model, the input sizes that it accepts, and what they cost.

    `model` is ONNX or MLIR, as a path or bytes, or else MLIR text, an `onnx.ModelProto` or a
    `torch.nn.Module`. A module goes through torch's ONNX exporter, so the answer is about that
    export. It needs `example_inputs`, and `dynamic` names its axes: `{"x": {2: "H", 3: "W"}}`.
    The other arguments are the flags of `shapecalc-report`. `free` may also have the form of
    `dynamic`.

    Raises `ShapeError` if the model refuses the bound sizes or all sizes, and `Error` for a model
    or an argument that makes no sense.
    """
    if not isinstance(bind, Mapping | None):
        raise TypeError(f"bind maps names to sizes, as in {{'N': 1}}; it is not {bind!r}")
    export = None
    sizes = [f"{quote(name)}={to_int64(name, value)}" for name, value in (bind or {}).items()]
    if not isinstance(free, str):
        free = _write_free(free)
    if not isinstance(assume, str):
        assume = " and ".join(f"({condition})" for condition in assume)
    options = ReportOptions(
        Text.of(",".join(sizes)),
        Text.of(args),
        Text.of(entry),
        Text.of(assume),
        Text.of(free),
        Text.of(_join(signatures, "\n")),
        portable,
        allow_unregistered_dialect,
    )

    def run(data: bytes, path: str) -> Report:
        try:
            return _create_report(data, path, options, export)
        except ShapeError as refusal:
            refusal.nearest = _find_nearest(data, path, options, bind) if bind else None
            raise

    if _torch.is_module(model):
        if example_inputs is None:
            raise TypeError("a torch module needs example_inputs")
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, type(model).__name__ + ".onnx")
            export = _torch.export(model, example_inputs, dynamic or {}, file)
            options.free = Text.of(",".join([_write_free(export.free), free]))
            report = run(*_read(file))
    elif example_inputs is not None or dynamic is not None:
        raise TypeError("example_inputs and dynamic are for a torch module; a file takes free")
    else:
        data, path = _read(model)
        if not _library.is_onnx(Text.of(data), Text.of(path)):
            flags = [
                f"--entry={entry}",
                f"--allow-unregistered-dialect={int(allow_unregistered_dialect)}",
            ]
            _program.check_ir(data, path or "<model>", flags)
        report = run(data, path)

    for warning in str(_library.get_warnings(report._handle)).splitlines():
        warnings.warn(warning, stacklevel=2)
    return report


def infer_shapes(
    model: Any, check_type: bool = False, strict_mode: bool = False, data_prop: bool = False
) -> Any:
    """A copy of an `onnx.ModelProto`, or of its bytes, as a ModelProto with every shape stored.

    It takes the place of `onnx.shape_inference.infer_shapes`. As there, a model that no sizes can
    run raises only in `strict_mode`. Otherwise it comes back as it is, with a warning. Elements
    are always followed, so `data_prop` changes nothing, and neither does `check_type`.
    """
    import onnx

    if not isinstance(model, (bytes, onnx.ModelProto)):
        raise TypeError(f"infer_shapes takes a ModelProto or bytes, not {type(model).__name__}")
    data, _ = _read(model)
    if not _library.is_onnx(Text.of(data), Text()):
        raise Error("this is no ONNX model")
    try:
        data = analyze(data)._write("onnx")
    except ShapeError as refusal:
        if strict_mode:
            raise
        warnings.warn(f"no shapes are stored: {refusal}", stacklevel=2)
    return onnx.load_model_from_string(data)
