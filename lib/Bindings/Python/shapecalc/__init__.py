"""The shapes, the accepted input sizes and the costs of a network.

report = shapecalc.analyze("unet.onnx")
report.conditions, report.results[0], report.nearest(H=720, W=1280)
"""

from ._analysis import analyze, infer_shapes
from ._calculators import (
    conv_shape,
    conv_transpose_shape,
    im2col_shape,
    pool_shape,
    winograd_filter_shape,
    winograd_input_shape,
    winograd_output_shape,
)
from ._errors import Error, Nearest, ShapeError
from ._formula import Extent, Formula, Shape
from ._report import Cost, DataSize, Note, Report, Tensor

__all__ = [
    "Cost",
    "DataSize",
    "Error",
    "Extent",
    "Formula",
    "Nearest",
    "Note",
    "Report",
    "Shape",
    "ShapeError",
    "Tensor",
    "analyze",
    "conv_shape",
    "conv_transpose_shape",
    "im2col_shape",
    "infer_shapes",
    "pool_shape",
    "winograd_filter_shape",
    "winograd_input_shape",
    "winograd_output_shape",
]
