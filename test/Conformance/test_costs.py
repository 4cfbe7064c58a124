"""The costs of seeded random networks, against a count on the arrays that ONNX Runtime makes."""

import random

import numpy as np
import onnx
import onnx.inliner
import pytest
from onnx import helper, numpy_helper
from onnx.parser import parse_model

from support.oracles import make_session
from support.report import evaluate

HEADER = '<ir_version: 8, opset_import: ["": 17, "own": 1]>'


def build_network(seed, is_padded):
    """Layers on any earlier value, so that lifetimes overlap in many ways. All are outputs of the
    second model, and the last one of the first."""
    choose = random.Random(seed)
    nodes, weights, channels = [], [], {"x": 3}

    def add(op, inputs, count, **attributes):
        name = f"v{len(nodes)}"
        nodes.append(helper.make_node(op, inputs, [name], **attributes))
        channels[name] = count
        return name

    def store(array):
        weights.append(numpy_helper.from_array(array, f"w{len(weights)}"))
        return weights[-1].name

    for _ in range(choose.randint(3, 25)):
        x = choose.choice(list(channels)[-6:])
        count, window = choose.randint(1, 9), choose.choice([1, 3])
        # No window fits the result of global pooling without padding.
        kind = choose.randrange(5 if is_padded else 4)
        if kind <= 1:
            weight = store(np.ones((count, channels[x], window, window), np.float32))
            if is_padded:
                add("Conv", [x, weight], count, pads=[choose.randint(1, 3)] * 4,
                    strides=[choose.randint(1, 2), choose.randint(1, 3)])
            else:
                add("Conv", [x, weight], count, dilations=[1, choose.randint(1, 2)])
        elif kind == 2:
            add("Concat", [x, add("Relu", [x], channels[x])], 2 * channels[x], axis=1)
        elif kind == 3:
            add("Tile", [x, store(np.array([1, 1, choose.randint(1, 2), 1]))], channels[x])
        else:
            add("Mul", [x, add("GlobalAveragePool", [x], channels[x])], channels[x])
    x = helper.make_tensor_value_info("x", onnx.TensorProto.FLOAT, ["N", 3, "H", "W"])
    names = [node.output[0] for node in nodes]

    def make_model(outputs):
        values = map(helper.make_empty_tensor_value_info, outputs)
        return helper.make_model(helper.make_graph(nodes, "net", [x], values, weights),
                                 ir_version=8, opset_imports=[helper.make_opsetid("", 17)])

    return make_model(names[-1:]), make_model(names)


def count_costs(graph, arrays):
    weights = {tensor.name: numpy_helper.to_array(tensor) for tensor in graph.initializer}
    nodes = list(graph.node)
    alive, peak, products = {"x"}, 0, 0
    for position, node in enumerate(nodes):
        alive.add(node.output[0])
        peak = max(peak, sum(arrays[name].nbytes for name in alive))
        alive &= {name for later in nodes[position + 1:] for name in later.input}
        if node.op_type == "Conv":
            products += arrays[node.output[0]].size * weights[node.input[1]][0].size
    return {"multiply_adds": products, "peak_bytes": peak,
            "weight_bytes": sum(weight.nbytes for weight in weights.values())}


def get_costs(report, sizes):
    cost = report.json["cost"]
    assert not cost["uncounted"]
    return {key: evaluate(cost[key], sizes)
            for key in ("multiply_adds", "peak_bytes", "weight_bytes")}


@pytest.mark.parametrize("variant", range(12))
def test_random_network(reporter, seeds, variant):
    is_padded = variant < 8
    for seed in seeds:
        model, probed = build_network(f"{variant} {seed}", is_padded)
        path, session = reporter.save(model), make_session(probed)
        free = reporter.run(path)
        for batch, height, width in (1, 1, 1), (2, 1, 40), (1, 33, 2), (3, 7, 6), (1, 64, 65):
            if not is_padded:
                height, width = height + 50, width + 100
            sizes = {"N": batch, "H": height, "W": width}
            arrays = {"x": np.zeros((batch, 3, height, width), np.float32)}
            arrays |= zip((node.output[0] for node in model.graph.node), session.run(None, arrays))
            assert get_costs(free, sizes) == count_costs(model.graph, arrays), (seed, sizes)
        assert get_costs(reporter.run(path, bind=sizes), {}) == get_costs(free, sizes)


def test_size_that_data_decides_counts_at_its_bound(reporter):
    report = reporter.run(reporter.save(parse_model(HEADER + """
        kept (float[N, 2] x, bool[N] keep) => (float[] y) <float[2, 3] w = {1, 2, 3, 4, 5, 6}> {
          rows = Compress <axis = 0> (x, keep)
          y = MatMul (rows, w)
        }""")))
    assert report.json["cost"]["upper_bound"]
    assert get_costs(report, {"N": 10}) == {
        "multiply_adds": 60, "weight_bytes": 24, "peak_bytes": 80 + 120}
    assert report.value("y")["shape"] == ["?", "3"]
    assert report.value("y")["data_shape"] == ["n", "3"]
    assert report.json["data_sizes"] == [{"name": "n", "from": "rows", "min": "0", "max": "N"}]


def test_function_counts_as_if_it_were_inlined(reporter):
    model = parse_model(HEADER + """
        twice (float[N, 2] x) => (float[] y)
            <float[2, 2] w = {1, 2, 3, 4}, int64[2] repeats = {3, 1}> {
          once = own.Layer (x, w, repeats)
          y = own.Layer (once, w, repeats)
        }
        <domain: "own", opset_import: ["": 17]>
        Layer (x, w, repeats) => (y) {
          tiled = Tile (x, repeats)
          y = MatMul (tiled, w)
        }""")
    costs = [get_costs(reporter.run(reporter.save(form)), {"N": 5})
             for form in (model, onnx.inliner.inline_local_functions(model))]
    assert costs[0] == costs[1] and costs[0]["multiply_adds"] == (15 + 45) * 4


def test_op_without_a_rule_is_named(reporter):
    report = reporter.run(reporter.save(parse_model(HEADER + """
        unknown (float[N] x) => (float[N] y) { y = own.Mystery (x) }""")))
    assert report.json["cost"]["uncounted"] == ["y"]
    inexact, = report.json["accepts"]["inexact"]
    assert (inexact["name"], inexact["op"]) == ("y", "Mystery") and inexact["remedy"]
