"""The C API, through ctypes, so that one wheel serves every version of Python."""

from __future__ import annotations

import ctypes
import operator
from collections.abc import Callable, Mapping, Sequence
from ctypes import POINTER, c_bool, c_char_p, c_int, c_int64, c_size_t, c_ssize_t, c_void_p
from pathlib import Path
from typing import Any

from ._errors import Error, ShapeError

FOLDER = Path(__file__).resolve().parent
LARGEST_SIZE = 2**63 - 1

# As `ctypes.string_at`, which takes no more than 2 GB.
_copy_bytes = ctypes.PYFUNCTYPE(ctypes.py_object, c_void_p, c_ssize_t)(
    ("PyBytes_FromStringAndSize", ctypes.pythonapi)
)


class Text(ctypes.Structure):
    """An `MlirStringRef` that keeps its bytes alive."""

    _fields_ = [("data", c_char_p), ("length", c_size_t)]

    @classmethod
    def of(cls, text: str | bytes) -> Text:
        data = text.encode(errors="surrogateescape") if isinstance(text, str) else text
        return cls(data, len(data))


class BorrowedText(ctypes.Structure):
    """An `MlirStringRef` from the library, which need not end in a null character."""

    _fields_ = [("data", c_void_p), ("length", c_size_t)]

    def __bytes__(self) -> bytes:
        return bytes(_copy_bytes(self.data, self.length))

    def __str__(self) -> str:
        return bytes(self).decode(errors="replace")


class Handle(ctypes.Structure):
    _fields_ = [("ptr", c_void_p)]


class Size(ctypes.Structure):
    _fields_ = [("name", Text), ("value", c_int64)]


class Formulas(ctypes.Structure):
    _fields_ = [("size", c_ssize_t), ("formulas", POINTER(Text))]

    @classmethod
    def of(cls, formulas: Sequence[str]) -> Formulas:
        return cls(len(formulas), (Text * len(formulas))(*map(Text.of, formulas)))


class WindowOptions(ctypes.Structure):
    _fields_ = [
        *(
            (name, Formulas)
            for name in (
                "window",
                "strides",
                "dilations",
                "padding_low",
                "padding_high",
                "output_padding",
                "output_size",
                "tile",
            )
        ),
        *((name, Text) for name in ("padding_mode", "rounding", "data_layout", "kernel_layout")),
        ("groups", POINTER(c_int64)),
    ]


class ReportOptions(ctypes.Structure):
    _fields_ = [
        *((name, Text) for name in ("bind", "args", "entry", "assume", "free", "signatures")),
        ("portable", c_bool),
        ("allow_unregistered_dialect", c_bool),
    ]


_Callback = ctypes.CFUNCTYPE(None, BorrowedText, c_void_p)
_library = ctypes.CDLL(str(FOLDER / "libshapecalc.so"))


def _declare(name: str, result: Any, *parameters: Any) -> Callable[..., Any]:
    function = _library["shapecalc" + name]
    function.restype, function.argtypes = result, parameters
    return function


_get_message = _declare("ErrorGetMessage", BorrowedText, Handle)
_get_label = _declare("ErrorGetLabel", BorrowedText, Handle)
_destroy_error = _declare("ErrorDestroy", None, Handle)


def _declare_fallible(name: str, *parameters: Any) -> Callable[..., None]:
    """Wraps a C function so that it raises the error that it returns."""
    function = _declare(name, Handle, *parameters)

    def call(*arguments: Any) -> None:
        error = function(*arguments)
        if error.ptr:
            message, label = str(_get_message(error)), str(_get_label(error))
            _destroy_error(error)
            raise ShapeError(message, label) if label else Error(message)

    return call


def _declare_writer(name: str, *parameters: Any) -> Callable[..., list[bytes]]:
    """Wraps a C function so that it returns the pieces that it passes to its callback."""
    function = _declare_fallible(name, *parameters, _Callback, c_void_p)

    def call(*arguments: Any) -> list[bytes]:
        pieces: list[bytes] = []
        # ctypes would print and drop an exception in a callback, and a piece would be lost.
        problems: list[BaseException] = []

        def take(piece: BorrowedText, _: object) -> None:
            try:
                pieces.append(bytes(piece))
            except BaseException as problem:
                problems.append(problem)

        function(*arguments, _Callback(take), None)
        if problems:
            raise problems[0]
        return pieces

    return call


_SIZES = (c_ssize_t, POINTER(Size))
_VALUES = POINTER(c_int64)

evaluate = _declare_writer("Evaluate", Text, *_SIZES)
calculate = _declare_writer("Calculate", c_int, Formulas, Formulas, POINTER(WindowOptions))
is_onnx = _declare("IsONNX", c_bool, Text, Text)
analyze = _declare_fallible("AnalyzeBytes", Text, Text, POINTER(ReportOptions), POINTER(Handle))
destroy_report = _declare("ReportDestroy", None, Handle)
write_report = _declare_writer("ReportWrite", Handle, Text)
get_warnings = _declare("ReportGetWarnings", BorrowedText, Handle)
is_exact = _declare("ReportIsExact", c_bool, Handle)
count_conditions = _declare("ReportGetNumConditions", c_ssize_t, Handle)
get_condition = _declare("ReportGetCondition", BorrowedText, Handle, c_ssize_t)
accepts = _declare_fallible("ReportAccepts", Handle, *_SIZES, POINTER(c_bool))
find_nearest = _declare_fallible(
    "ReportFindNearest", Handle, *_SIZES, _VALUES, _VALUES, POINTER(c_bool)
)
get_range = _declare_fallible("ReportGetRange", Handle, Text, _VALUES, _VALUES)


def to_int64(name: str, value: int) -> int:
    """ctypes would silently wrap an integer that is too large."""
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} is {value!r}, which is no integer") from None
    if abs(number) > LARGEST_SIZE:
        raise Error(f"{name} is {number}, which is past the limit of 2^63 - 1")
    return int(number)


def to_sizes(sizes: Mapping[str, int]) -> tuple[int, ctypes.Array[Size]]:
    entries = [Size(Text.of(name), to_int64(name, value)) for name, value in sizes.items()]
    return len(entries), (Size * len(entries))(*entries)


def quote(name: str) -> str:
    """A name as it goes into the lists `bind` and `free`, whatever it contains."""
    return '"' + name.replace("\\", "\\\\").replace('"', '\\"') + '"'
