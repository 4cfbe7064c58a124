"""The Python package beside onnx, sympy and torch. test/Python has the tests that need none."""

import doctest
import importlib
import re
import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
import sympy
import torch

ROOT = Path(__file__).resolve().parents[2]


@pytest.fixture(scope="module")
def shapecalc(build):
    sys.path.insert(0, str(build / "python"))
    return importlib.import_module("shapecalc")


@pytest.fixture
def model():
    return onnx.parser.parse_model("""
        <ir_version: 10, opset_import: ["": 21]>
        skip (float[N, 3, 64, 64] image) => (float[?, ?, ?, ?] joined) {
          pool = MaxPool <kernel_shape = [2, 2], strides = [2, 2]> (image)
          scales = Constant <value_floats = [1.0, 1.0, 2.0, 2.0]> ()
          up = Resize (pool, , scales)
          joined = Concat <axis = 1> (up, image)
        }""")


class Pyramid(torch.nn.Module):
    """As a YOLO's neck, this accepts 8 heights of every 32."""

    def __init__(self):
        super().__init__()
        self.stages = torch.nn.ModuleList(torch.nn.Conv2d(3, 3, 3, 2, 1) for _ in range(5))

    def forward(self, x, scale=1.0):
        levels = []
        for stage in self.stages:
            levels.append(x := stage(x))
        for level in levels[3], levels[2]:
            x = torch.cat([torch.nn.functional.interpolate(x, scale_factor=2.0), level], 1)
        return x * scale


def runs(function, *arguments):
    try:
        function(*arguments)
    except (RuntimeError, AssertionError):
        return False
    return True


def test_onnx_in_every_form(shapecalc, model, tmp_path):
    onnx.save(model, tmp_path / "model")
    for form in model, model.SerializeToString(), tmp_path / "model", str(tmp_path / "model"):
        report = shapecalc.analyze(form, bind={"N": 1}, assume="H <= 4096", free="2=H,3=W")
        assert report.exact and "H mod 2 == 0" in report.conditions
        assert report.accepts(H=224, W=224) is True and report.accepts(H=4098, W=2) is False
        assert report.nearest(H=721, W=1280).above == {"H": 722, "W": 1280}
        assert report.nearest(H=5000, W=1280).above is None
        assert report.results[0] == (1, 6, "H", "W")
        height = report.shape("pool")[2]
        assert (str(height), height.evaluate(H=10)) == ("H floordiv 2", 5)
        assert height.to_sympy() == sympy.floor(sympy.Symbol("H", integer=True) / 2)
        # The input, its copy from Resize, and both joined.
        assert report.cost.peak_bytes.evaluate(H=8, W=10) == 4 * 8 * 10 * (3 + 3 + 6)


def test_assumptions_and_data_sizes(shapecalc):
    report = shapecalc.analyze(
        onnx.parser.parse_model("""
        <ir_version: 10, opset_import: ["": 21]>
        pick (float[9] table, int64[S] ids) => (int64[?, ?] found) {
          rows = Gather (table, ids)
          found = NonZero (rows)
        }""")
    )
    assert [note.op for note in report.assumes] == ["Gather"]
    (size,) = report.data_sizes
    assert (size.min, size.max) == (0, "S")
    assert report.results == [(1, None)] and report.values[-1].data_shape == (1, size.name)


def test_an_op_without_a_rule(shapecalc):
    model = onnx.parser.parse_model("""
        <ir_version: 10, opset_import: ["": 21, "mine": 1]>
        own (float[N, 4] x) => (float y) { y = mine.Fold (x) }""")
    model.graph.output[0].type.tensor_type.ClearField("shape")
    report = shapecalc.analyze(model)
    assert not report.exact and [note.name for note in report.inexact] == ["y"]
    assert shapecalc.analyze(model, signatures="mine.Fold: (N, C) -> (N * C)").results == [
        ("4 * N",)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "-(lambda - 7) floordiv 2 * 3 - W mod 4",
        "(lambda - 9) ceildiv 4",
        "min(lambda, W, 5) + max(W, 3)",
        "select(lambda >= 3 and not W == 2, lambda, W)",
        "2 <= lambda <= W or W mod 3 != 1",
    ],
)
def test_sympy_agrees_with_evaluate(shapecalc, text):
    formula = shapecalc.Formula(text)
    for first in range(8):
        for second in range(8):
            sizes = {"lambda": first, "W": second}
            values = {sympy.Symbol(name, integer=True): size for name, size in sizes.items()}
            assert formula.to_sympy().subs(values) == formula.evaluate(**sizes)


def test_infer_shapes(shapecalc, model):
    model.graph.input[0].type.tensor_type.shape.dim[2].dim_param = "H"
    before = model.SerializeToString()
    inferred = shapecalc.infer_shapes(model, strict_mode=True)
    assert model.SerializeToString() == before
    onnx.checker.check_model(inferred)
    (pool,) = (value for value in inferred.graph.value_info if value.name == "pool")
    assert [d.dim_param or d.dim_value for d in pool.type.tensor_type.shape.dim] == [
        "N",
        3,
        "H // 2",
        32,
    ]
    session = onnxruntime.InferenceSession(inferred.SerializeToString())
    assert session.run(None, {"image": np.ones((2, 3, 6, 64), "f")})[0].shape == (2, 6, 6, 64)


def test_infer_shapes_of_an_invalid_model(shapecalc, model):
    model.graph.input[0].type.tensor_type.shape.dim[2].dim_value = 7
    with pytest.warns(UserWarning, match="no shapes are stored"):
        assert shapecalc.infer_shapes(model) == model
    with pytest.raises(shapecalc.ShapeError):
        shapecalc.infer_shapes(model, strict_mode=True)


def test_torch_module(shapecalc):
    module, example = Pyramid().eval(), (torch.zeros(1, 3, 128, 96), 2.0)
    report = shapecalc.analyze(module, example, dynamic={"x": {2: "H", -1: "W"}})
    assert report.exact and "Pyramid as torch" in report.about and report.about in str(report)
    images = {height: torch.zeros(1, 3, height, 64) for height in range(1, 193)}
    accepted = [height for height, image in images.items() if runs(module, image)]
    assert len(accepted) == 48
    assert [height for height in images if report.accepts(H=height, W=64)] == accepted

    exported = torch.export.export(
        module, example, dynamic_shapes=report.torch_dynamic_shapes()
    ).module()
    # torch takes a dynamic extent to be at least 2, which the last stage's is from 33 on.
    assert [height for height, image in images.items() if runs(exported, image, 2.0)] == accepted[
        8:
    ]


def test_torch_module_with_nested_inputs(shapecalc):
    class Join(torch.nn.Module):
        def forward(self, pair, extra):
            return torch.cat(pair) + extra["bias"]

    example = {"pair": [torch.zeros(2, 4), torch.zeros(3, 4)], "extra": {"bias": torch.zeros(4)}}
    report = shapecalc.analyze(Join().eval(), example, dynamic={"pair": [{0: "A"}, {0: "B"}]})
    assert report.results == [("A + B", 4)]
    exported = torch.export.export(
        Join(), (), example, dynamic_shapes=report.torch_dynamic_shapes()
    )
    example["pair"][0] = torch.zeros(9, 4)
    assert exported.module()(**example).shape == (12, 4)
    with pytest.raises(shapecalc.Error, match="'pairs'"):
        shapecalc.analyze(Join(), example, dynamic={"pairs": {0: "A"}})


def test_one_example_for_two_inputs(shapecalc):
    class Join(torch.nn.Module):
        def forward(self, a, b):
            return torch.cat([a, b])

    both = (torch.zeros(3, 4),) * 2
    report = shapecalc.analyze(Join().eval(), both, dynamic={"a": {0: "A"}, "b": {0: "B"}})
    assert report.results == [("A + B", 4)]
    with pytest.raises(TypeError, match="names the axes of 'a'"):
        shapecalc.analyze(Join().eval(), both, dynamic={"a": {0: torch.export.Dim("A")}})


def test_names_of_freed_sizes_stay_text(shapecalc):
    model = onnx.parser.parse_model("""<ir_version: 10, opset_import: ["": 21]>
        same (float[2, 3] x) => (float[2, 3] y) { y = Relu (x) }""")
    model.graph.input[0].name = model.graph.node[0].input[0] = "x=1,y:0"
    report = shapecalc.analyze(model, free={"x=1,y:0": {0: "A,1=B"}}, bind={"A,1=B": 7})
    assert report.results == [(7, 3)]


def test_a_size_that_torch_fixes(shapecalc):
    class Count(torch.nn.Module):
        def forward(self, x):
            return sum(row for row in x)

    with pytest.raises(shapecalc.Error, match="fixed C"):
        shapecalc.analyze(Count().eval(), torch.zeros(3, 4), dynamic={"x": {0: "C"}})


def test_manual(shapecalc, tmp_path, monkeypatch):
    (tmp_path / "docs").symlink_to(ROOT / "docs")
    monkeypatch.chdir(tmp_path)
    text = re.sub(r"^```.*", "", (ROOT / "docs/python.md").read_text(), flags=re.MULTILINE)
    examples = doctest.DocTestParser().get_doctest(text, {}, "python.md", "python.md", 0)
    results = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(examples)
    assert results.attempted > 20 and not results.failed
