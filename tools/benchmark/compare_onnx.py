#!/usr/bin/env python3
"""Prints a table of the Python package's times on ONNX models, beside ONNX's own inference."""

import argparse
import contextlib
import timeit
from collections.abc import Callable
from pathlib import Path

import onnx
import onnx_graphs
import shapecalc
from compare import print_row
# `onnx.shape_inference` would add the time of parsing the result in Python.
from onnx.onnx_cpp2py_export.shape_inference import InferenceError, infer_shapes


def infer_with_onnx(model: bytes) -> None:
    with contextlib.suppress(InferenceError):
        infer_shapes(model, False, False, True)


JOBS: dict[str, Callable[[bytes], object]] = {
    "ONNX's inference": infer_with_onnx,
    "Shapes and conditions": lambda model: shapecalc.analyze(model).conditions,
    "JSON with costs": lambda model: shapecalc.analyze(model).format("json"),
    "The page": lambda model: shapecalc.analyze(model).format("html"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", type=Path, help="in place of the generated ones")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    models = {path.name: path.read_bytes() for path in options.models} or {
        "U-Net": onnx_graphs.encoder_decoders(1),
        "Llama, 8 layers": onnx_graphs.llama(8),
        "Llama, 80 layers": onnx_graphs.llama(80),
        "400 U-Nets in a row": onnx_graphs.encoder_decoders(400 * 32),
        "3,125 U-Nets in a row": onnx_graphs.encoder_decoders(100_000),
    }
    print_row("Model", "Nodes", *(f"{job} (ms)" for job in JOBS))
    print("|---" * (len(JOBS) + 2) + "|")
    for name, model in models.items():
        seconds = [min(timeit.repeat(lambda: job(model), number=1, repeat=options.rounds))
                   for job in JOBS.values()]
        nodes = len(onnx.load_model_from_string(model).graph.node)
        print_row(name, f"{nodes:,}", *(f"{1000 * time:,.1f}" for time in seconds))


if __name__ == "__main__":
    main()
