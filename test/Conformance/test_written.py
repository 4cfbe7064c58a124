"""The models that --format=onnx writes: valid, true to what runs, and otherwise unchanged."""

import subprocess

import numpy as np
import onnx
import pytest
from onnx import helper
from onnx.parser import parse_model

from generators import GENERATORS
from support.graph import Graph
from support.oracles import errors, make_session, run_in_runtime

HEADER = '<ir_version: 8, opset_import: ["": 17]>'


def write(reporter, model, *options):
    data = model if isinstance(model, bytes) else model.SerializeToString()
    done = subprocess.run([reporter.program, "-", "--format=onnx", *options],
                          input=data, capture_output=True, timeout=120)
    assert done.returncode == 0, done.stderr.decode()
    return onnx.load_from_string(done.stdout)


def list_graphs(graph):
    yield graph
    for attribute in (a for node in graph.node for a in node.attribute if a.HasField("g")):
        yield from list_graphs(attribute.g)


def strip_shapes(model):
    copy = onnx.load_from_string(model.SerializeToString())
    copy.ClearField("metadata_props")
    for graph in list_graphs(copy.graph):
        graph.ClearField("value_info")
        for value in (*graph.input, *graph.output):
            value.ClearField("type")
    return copy


def get_shapes(graph):
    return {value.name: [getattr(axis, axis.WhichOneof("value") or "", None)
                         for axis in value.type.tensor_type.shape.dim]
            for value in (*graph.input, *graph.value_info, *graph.output)
            if value.type.tensor_type.HasField("shape")}


def get_metadata(model):
    return {entry.key: entry.value for entry in model.metadata_props}


def evaluate(extent, sizes):
    """None for an extent that is unknown, or that data decides."""
    try:
        return eval(str(extent), {"__builtins__": {}, "min": min, "max": max, "None": None}, sizes)
    except NameError:
        return None


def run(model, feed):
    return make_session(model).run(None, feed)


def loads_at(model, sizes):
    """With fixed inputs, ONNX Runtime folds `Shape`, and then may lose the type of a `Cast`."""
    fixed = onnx.load_from_string(model.SerializeToString())
    for axis in (axis for value in fixed.graph.input for axis in value.type.tensor_type.shape.dim):
        if axis.dim_param in sizes:
            axis.dim_value = sizes[axis.dim_param]
    try:
        return bool(make_session(fixed))
    except errors.Fail:
        return False


def are_same(first, second):
    try:
        np.testing.assert_equal(first, second)
    except AssertionError:
        return False
    return True


@pytest.mark.parametrize("domain, op", sorted(GENERATORS))
def test_random_graph(reporter, seeds, domain, op):
    for seed in seeds:
        graph = Graph(f"written {domain} {op} {seed}", op, domain)
        if domain == "" and onnx.defs.has(op) and not onnx.defs.has(op, graph.opset):
            graph = Graph(f"written {op} {seed}", op, domain, {"": 24})
        GENERATORS[domain, op].build(graph)
        model, sizes = graph.to_model(), graph.valid
        feed = graph.feed(sizes)
        if graph.skips_runtime or graph.has_odd_rank or graph.is_overrun(feed):
            continue
        outcome, = run_in_runtime(model, [feed]) or [None]
        if outcome and not outcome.error and loads_at(model, {}):
            break
    else:
        pytest.skip("ONNX Runtime runs none of these graphs")

    expected = run(model, feed)
    is_random = not are_same(expected, run(model, feed))
    for bound in {}, sizes:
        written = write(reporter, model, "--bind", ",".join(f"{k}={v}" for k, v in bound.items()))
        assert strip_shapes(written) == strip_shapes(model)
        stored = get_shapes(written.graph)
        for value, shape in zip(model.graph.output, outcome.shapes):
            if shape is not None and value.name in stored:
                extents = [evaluate(extent, dict(sizes)) for extent in stored[value.name]]
                assert len(extents) == len(shape)
                assert all(got in (None, want) for got, want in zip(extents, shape)), stored
        for condition in get_metadata(written).get("shapecalc.conditions", "").splitlines():
            assert evaluate(condition, dict(sizes)), condition
        # The checker asks for a rank of each output, which the generators don't declare.
        if all(value.name in stored for value in written.graph.output) and onnx.defs.has(
                op, graph.opset, domain) and not onnx.defs.get_schema(
                op, graph.opset, domain).deprecated:
            onnx.checker.check_model(written)
        if not is_random and loads_at(model, bound):
            assert are_same(run(written, feed), expected)


BRANCHES = parse_model(HEADER + """
    branches (float[N, L] x, bool twice) => (float[?, ?] y) <int64[1] one = {1}> {
      y = If (twice) <
        then_branch = yes () => (float[?, ?] out) {
          inner = Concat <axis = 1> (x, x)
          out = Neg (inner)
        },
        else_branch = no () => (float[?, ?] out) {
          inner = Transpose (x)
          out = Transpose (inner)
        }>
    }""")


def test_subgraphs_keep_their_names_apart(reporter):
    written = write(reporter, BRANCHES)
    onnx.checker.check_model(written, full_check=True)
    main, yes, no = map(get_shapes, list_graphs(written.graph))
    assert yes == {"inner": ["N", "2 * L"], "out": ["N", "2 * L"]}
    assert no == {"inner": ["L", "N"], "out": ["N", "L"]}
    assert main["y"] == ["N", "n"]
    assert get_metadata(written)["shapecalc.data_sizes"] == "L <= n <= 2 * L"
    assert write(reporter, written) == written


def test_bound_scalar_becomes_an_initializer(reporter):
    written = write(reporter, BRANCHES, "--bind", "twice=1,L=3")
    onnx.checker.check_model(written, full_check=True)
    assert get_shapes(written.graph) == {"x": ["N", 3], "y": ["N", 6]}
    x = np.ones((2, 3), np.float32)
    assert are_same(run(written, {"x": x}), run(BRANCHES, {"x": x, "twice": np.array(True)}))


def test_freed_sizes_replace_the_stored_ones(reporter):
    model = onnx.shape_inference.infer_shapes(parse_model(HEADER + """
        fixed (float[1, 1, 8] x) => (float[1, 1, 5] y) <float[3] scales = {1, 1, 1.3}> {
          half = MaxPool <kernel_shape = [2], strides = [2]> (x)
          y = Resize (half, , scales)
        }"""))
    written = write(reporter, model, "--free", "2=L")
    shapes = get_shapes(written.graph)
    assert shapes["x"] == [1, 1, "L"] and shapes["y"] == [1, 1, None]
    assert evaluate(shapes["half"][2], {"L": 21}) == 10
    assert run(written, {"x": np.ones((1, 1, 21), np.float32)})[0].shape == (1, 1, 13)


def test_every_input_size_gets_a_name(reporter):
    model = parse_model(HEADER + """
        names (float[?, N] x) => (float[?] y) <int64[1] flat = {-1}> { y = Reshape (x, flat) }""")
    model.graph.input[0].type.tensor_type.shape.dim[1].dim_param = "batch size"
    written = write(reporter, model)
    assert get_shapes(written.graph) == {"x": ["arg0_0", "batch size"],
                                         "y": ["arg0_0 * batch_size"]}
    assert get_metadata(written)["shapecalc.names"] == "batch_size = batch size"


def test_all_else_is_preserved(reporter):
    model = onnx.load_from_string(BRANCHES.SerializeToString())
    helper.set_model_props(model, {"author": "someone", "shapecalc.conditions": "N == 0"})
    output = model.graph.output[0]
    output.doc_string, output.type.denotation = "the result", "IMAGE"
    output.type.tensor_type.shape.dim[0].denotation = "DATA_BATCH"
    unknown = b"\xfa\x3e\x05later"
    parts = (model, model.graph, model.graph.node[0], model.graph.node[0].attribute[0].g, output,
             output.type, output.type.tensor_type, output.type.tensor_type.shape.dim[1])
    for message in parts:
        message.MergeFromString(unknown)

    written = write(reporter, model)
    assert written.SerializeToString().count(unknown) == len(parts)
    assert get_metadata(written)["author"] == "someone"
    assert "shapecalc.conditions" not in get_metadata(written)
    output = written.graph.output[0]
    assert (output.doc_string, output.type.denotation) == ("the result", "IMAGE")
    assert output.type.tensor_type.shape.dim[0].denotation == "DATA_BATCH"
