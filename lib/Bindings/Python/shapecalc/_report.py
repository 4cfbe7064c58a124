"""The answer for one model."""

from __future__ import annotations

import ctypes
import json
import os
import warnings
import weakref
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from . import _library, _torch
from ._errors import Error, Nearest
from ._formula import Extent, Formula, Shape, read_extent, read_shape
from ._library import Text


class Note(NamedTuple):
    """A remark or an assumption about one op."""

    name: str
    op: str
    message: str


class Tensor(NamedTuple):
    """An input, or a result of an op. `op` is empty for an input."""

    name: str
    op: str
    type: str
    #: None if the rank is not known.
    shape: Shape | None
    #: The shape with the names of `Report.data_sizes`, where `shape` has None.
    data_shape: Shape | None
    bytes: Extent
    multiply_adds: Extent


class DataSize(NamedTuple):
    """A size that data decides, such as the number of detections."""

    name: str
    source: str
    min: Extent
    max: Extent


class Cost(NamedTuple):
    """What one run takes."""

    multiply_adds: Extent
    weight_bytes: Extent
    peak_bytes: Extent
    #: The names that the totals leave out.
    uncounted: list[str]
    #: Whether data decides a size, so that a run may take less.
    upper_bound: bool


def _read_tensor(value: Mapping[str, Any]) -> Tensor:
    return Tensor(
        value["name"],
        value.get("op", ""),
        value["type"],
        read_shape(value["shape"]),
        read_shape(value.get("data_shape", value["shape"])),
        read_extent(value["bytes"]),
        read_extent(value.get("multiply_adds", "0")),
    )


class Report:
    """The shapes, the accepted input sizes and the costs of a model. `analyze` makes one.

    For a module of several functions it is about the first public one, unless `entry` chose
    another. Threads may share a report.
    """

    def __init__(self, handle: _library.Handle, model: bytes, export: _torch.Export | None) -> None:
        self._handle = handle
        # The library reads the model where it is.
        self._model = model
        self._export = export
        # At exit another thread may still be using the report.
        weakref.finalize(self, _library.destroy_report, handle).atexit = False

    def __reduce__(self) -> NoReturn:
        raise TypeError("a report can't be copied or pickled; store report.format('json')")

    @property
    def about(self) -> str | None:
        """For a torch module, a sentence that says which export the answer is about."""
        return None if self._export is None else self._export.description

    @property
    def exact(self) -> bool:
        """Whether the conditions are both necessary and sufficient for the model to run."""
        return bool(_library.is_exact(self._handle))

    @property
    def conditions(self) -> list[Formula]:
        """What the input sizes must all meet."""
        return [
            Formula(_library.get_condition(self._handle, position))
            for position in range(_library.count_conditions(self._handle))
        ]

    @cached_property
    def _json(self) -> Any:
        return json.loads(self.format("json"))["functions"][0]

    @property
    def symbols(self) -> list[str]:
        """The names of the input sizes that are not bound."""
        return list(self._json["symbols"])

    @property
    def assumes(self) -> list[Note]:
        """What the answer takes for granted."""
        return [
            Note(note["name"], note["op"], note["message"])
            for note in self._json["accepts"].get("assumes", [])
        ]

    @property
    def inexact(self) -> list[Note]:
        """Each op that makes the answer not exact, with the reason."""
        return [
            Note(note["name"], note["op"], note["reason"])
            for note in self._json["accepts"].get("inexact", [])
        ]

    @property
    def remarks(self) -> list[Note]:
        """Sizes that are accepted, but may not be meant, such as an accidental broadcast."""
        return [Note(note["name"], note["op"], note["message"]) for note in self._json["remarks"]]

    @property
    def cost(self) -> Cost:
        cost = self._json["cost"]
        return Cost(
            read_extent(cost["multiply_adds"]),
            read_extent(cost["weight_bytes"]),
            read_extent(cost["peak_bytes"]),
            list(cost["uncounted"]),
            cost["upper_bound"],
        )

    @property
    def data_sizes(self) -> list[DataSize]:
        return [
            DataSize(size["name"], size["from"], read_extent(size["min"]), read_extent(size["max"]))
            for size in self._json.get("data_sizes", [])
        ]

    @cached_property
    def inputs(self) -> list[Tensor]:
        return [_read_tensor(value) for value in self._json["arguments"]]

    @cached_property
    def values(self) -> list[Tensor]:
        """The results of all ops, in the order of the file."""
        return [_read_tensor(value) for value in self._json["values"]]

    @property
    def results(self) -> list[Shape | None]:
        """The shape of each result. None if it has no known rank, or is no tensor."""
        return [read_shape(shape) for shape in self._json["results"]]

    @cached_property
    def _shapes(self) -> dict[str, Shape | None]:
        return {tensor.name: tensor.shape for tensor in reversed(self.inputs + self.values)}

    def shape(self, name: str) -> Shape | None:
        """The shape of the input or the value of this name. Raises KeyError if there is none."""
        return self._shapes[name]

    def accepts(self, /, **sizes: int) -> bool:
        """Whether the model runs at these sizes, with some positive values for those left out.

        Raises `Error` if that can't be decided, as where the answer is not exact.
        """
        accepts = ctypes.c_bool()
        _library.accepts(self._handle, *_library.to_sizes(sizes), accepts)
        return accepts.value

    def nearest(self, /, **sizes: int) -> Nearest:
        """The closest accepted sizes at or below these, and at or above them."""
        below, above = ((ctypes.c_int64 * len(sizes))() for _ in range(2))
        is_proved = ctypes.c_bool()
        _library.find_nearest(self._handle, *_library.to_sizes(sizes), below, above, is_proved)
        if not is_proved:
            warnings.warn("these are not proved to be the nearest accepted sizes", stacklevel=2)
        return Nearest(*(None if -1 in side else dict(zip(sizes, side)) for side in (below, above)))

    def range(self, name: str) -> tuple[int, int | None]:
        """Bounds on the accepted values of an input size. None if there is no upper one."""
        least, greatest = ctypes.c_int64(), ctypes.c_int64()
        _library.get_range(self._handle, Text.of(name), least, greatest)
        return least.value, None if greatest.value == _library.LARGEST_SIZE else greatest.value

    def torch_dynamic_shapes(self) -> dict[str, Any]:
        """The argument `dynamic_shapes` of `torch.export.export`, by the names of the inputs."""
        symbols = set(self.symbols)
        ranges = {
            tensor.name: {
                axis: self.range(extent) if extent in symbols else (0, None)
                for axis, extent in enumerate(tensor.shape or ())
                if not isinstance(extent, int)
            }
            for tensor in self.inputs
        }
        return _torch.describe_dynamic_shapes(ranges, self._export)

    def _write(self, format: str) -> bytes:
        return b"".join(_library.write_report(self._handle, Text.of(format)))

    def format(self, format: str = "text") -> str:
        """What `shapecalc-report --format` prints: "text", "summary", "json", "dot" or "html"."""
        if format == "onnx":
            raise Error("a model is no text; use infer_shapes")
        return self._write(format).decode(errors="replace")

    def save_html(self, path: str | os.PathLike[str]) -> None:
        """Writes the page on which the sizes can be explored."""
        Path(path).write_bytes(self._write("html"))

    def __str__(self) -> str:
        return "\n".join(filter(None, [self.about, self.format("summary").rstrip()]))

    def __repr__(self) -> str:
        verdict = "exact" if self.exact else "not exact"
        return f"<shapecalc.Report, {verdict}: {', '.join(self.conditions) or 'no conditions'}>"
