"""Small networks, as written and as ONNX Runtime's optimiser and quantiser rewrite them."""

import itertools

import numpy as np
import onnx
import pytest
from onnx import numpy_helper
from onnxruntime import quantization

from support.compare import Comparison
from support.oracles import Level, make_session, run_in_runtime

# The first input is the data, and the others become weights.
NETWORKS = {
    "unet": """(float[N, 3, H, W] x, float[16, 3, 3, 3] w1, float[16] b, float[16, 16, 3, 3] w2,
                float[16, 16, 2, 2] w3, float[2, 32, 1, 1] w4, float[16] s)
               => (float[N, 2, ?, ?] y) {
        c1 = Conv <pads = [1, 1, 1, 1]> (x, w1, b)
        n1 = BatchNormalization (c1, s, s, s, s)
        skip = Relu (n1)
        down = MaxPool <kernel_shape = [2, 2], strides = [2, 2]> (skip)
        c2 = Conv <pads = [1, 1, 1, 1]> (down, w2, b)
        sum = Add (c2, down)
        low = LeakyRelu (sum)
        up = ConvTranspose <strides = [2, 2]> (low, w3)
        both = Concat <axis = 1> (up, skip)
        y = Conv (both, w4)
    }""",
    "classifier": """(float[N, 3, H, W] x, float[16, 3, 3, 3] w1, float[16, 1, 3, 3] w2,
                      float[5, 16] w3, float[5] b) => (float[N, 5] y)
                     <float[4] scales = {1.0, 1.0, 2.0, 2.0}> {
        c1 = Conv <strides = [2, 2]> (x, w1)
        gate = Sigmoid (c1)
        swish = Mul (c1, gate)
        small = AveragePool <kernel_shape = [3, 3], strides = [2, 2], ceil_mode = 1> (swish)
        large = Resize <coordinate_transformation_mode = "asymmetric", nearest_mode = "floor">
                       (small, , scales)
        c2 = Conv <group = 16> (large, w2)
        mean = GlobalAveragePool (c2)
        flat = Flatten (mean)
        scores = Gemm <transB = 1> (flat, w3, b)
        positive = Relu (scores)
        y = Softmax (positive)
    }""",
    "speech": """(float[N, H, 1] x, float[8] window, float[6, 5, 3] w1, float[2, 16, 6] w2,
                  float[2, 16, 4] r, float[4, 3] w3, float[3] b) => (float[?, 2, N, 3] y)
                 <int64 step = {3}> {
        spectrum = STFT (x, step, window)
        power = ReduceSumSquare <axes = [3], keepdims = 0> (spectrum)
        bands = Transpose <perm = [0, 2, 1]> (power)
        c1 = Conv <strides = [2]> (bands, w1)
        frames = Transpose <perm = [2, 0, 1]> (c1)
        states = LSTM <hidden_size = 4, direction = "bidirectional"> (frames, w2, r)
        scores = MatMul (states, w3)
        y = Add (scores, b)
    }""",
    "encoder": """(float[N, H, 32] x, float[32, 32] w1, float[32, 32] w2, float[32, 32] w3,
                   float[32] b) => (float[N, H, 32] y)
                  <float root = {1.4142135}, float one = {1.0}, float half = {0.5}> {
        query = MatMul (x, w1)
        key = Transpose <perm = [0, 2, 1]> (x)
        scores = MatMul (query, key)
        scaled = Mul (scores, half)
        weights = Softmax (scaled)
        mixed = MatMul (weights, x)
        projected = MatMul (mixed, w2)
        biased = Add (projected, b)
        sum = Add (biased, x)
        normal = LayerNormalization (sum, b, b)
        product = MatMul (normal, w3)
        hidden = Add (product, b)
        ratio = Div (hidden, root)
        erf = Erf (ratio)
        gate = Add (erf, one)
        gated = Mul (hidden, gate)
        y = Mul (gated, half)
    }""",
}
SIZES = {"N": (2,), "H": (0, 1, 2, 3, 6, 7, 9, 13, 14, 20), "W": (7, 12)}


def make_network(name):
    model = onnx.parser.parse_model(
        f'<ir_version: 9, opset_import: ["": 17]> {name} {NETWORKS[name]}')
    random = np.random.default_rng(0)
    for value in model.graph.input[1:]:
        shape = [axis.dim_value for axis in value.type.tensor_type.shape.dim]
        weight = random.random(shape, np.float32)
        model.graph.initializer.append(numpy_helper.from_array(weight, value.name))
    del model.graph.input[1:]
    return model


def make_feed(model, sizes):
    axes = model.graph.input[0].type.tensor_type.shape.dim
    shape = [sizes.get(axis.dim_param, axis.dim_value) for axis in axes]
    return {"x": np.random.default_rng(0).random(shape, np.float32)}


class Calibration(quantization.CalibrationDataReader):
    def __init__(self, model):
        self.feeds = iter([make_feed(model, {"N": 1, "H": 20, "W": 20})])

    def get_next(self):
        return next(self.feeds, None)


def optimize(level):
    return lambda model, path: make_session(model, level, save_to=path)


def quantize(form):
    return lambda model, path: quantization.quantize_static(
        model, path, Calibration(model), form, per_channel=True,
        activation_type=quantization.QuantType.QUInt8)


def quantize_dynamically(model, path):
    quantization.quantize_dynamic(model, path, weight_type=quantization.QuantType.QUInt8)


TOOLS = {
    "none": [],
    "extended": [optimize(Level.ORT_ENABLE_EXTENDED)],
    "all": [optimize(Level.ORT_ENABLE_ALL)],
    "operators": [quantize(quantization.QuantFormat.QOperator)],
    "pairs": [quantize(quantization.QuantFormat.QDQ)],
    "pairs-all": [quantize(quantization.QuantFormat.QDQ), optimize(Level.ORT_ENABLE_ALL)],
    "dynamic-all": [quantize_dynamically, optimize(Level.ORT_ENABLE_ALL)],
}


@pytest.mark.parametrize("tools", TOOLS)
@pytest.mark.parametrize("network", NETWORKS)
def test_network(reporter, tmp_path, network, tools):
    model = make_network(network)
    for tool in TOOLS[tools]:
        tool(model, tmp_path / "rewritten.onnx")
        model = onnx.load(tmp_path / "rewritten.onnx")
    names = [axis.dim_param for axis in model.graph.input[0].type.tensor_type.shape.dim
             if axis.dim_param]
    points = [dict(zip(names, sizes))
              for sizes in itertools.product(*(SIZES[name] for name in names))]
    points.append(points[-1] | {"N": 0})
    outcomes = run_in_runtime(model, [make_feed(model, sizes) for sizes in points])
    assert not all(outcome.error for outcome in outcomes), outcomes[-1].error
    Comparison(reporter, model).check(list(zip(points, outcomes)))
