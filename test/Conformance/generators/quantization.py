"""Ops to and from quantised numbers, and ONNX Runtime's ops on them."""

import numpy as np
from onnx import TensorProto

from support.graph import MICROSOFT

from . import generates
from .movement import replaced
from .windows import make_quantization


@generates("QuantizeLinear DequantizeLinear", effort=3)
@generates("QuantizeLinear DequantizeLinear", MICROSOFT, effort=2)
def quantize(g):
    shape = g.shape()
    axis, block = g.axis(len(shape)), g.maybe(2) if g.opset >= 21 else None
    parameter = g.pick([], [1], [shape[axis]] if g.opset >= 13 or g.domain else [])
    if block:
        parameter = replaced(shape, axis, -(-shape[axis] // block))
    dtype = g.pick(np.uint8, np.int8)
    x = g.input(shape, np.float32 if g.op == "QuantizeLinear" else dtype)
    g.disregards(lambda arrays: block and not arrays[x].size)
    g.node(x, g.input(parameter), g.maybe(lambda: g.input(parameter, dtype)), axis=axis,
           block_size=block)


@generates("DynamicQuantizeLinear")
def dynamic_quantize(g):
    g.node(g.input(g.shape(0)), outputs=3)


def make_quantized(g, shape):
    return g.input(shape, np.uint8), *make_quantization(g)


@generates("QLinearAdd QLinearMul", MICROSOFT, effort=2)
def qlinear_binary(g):
    shape = g.shape(0)
    g.node(*make_quantized(g, g.broadcastable(shape)), *make_quantized(g, g.broadcastable(shape)),
           *make_quantization(g))


@generates("QLinearSigmoid QLinearLeakyRelu", MICROSOFT)
def qlinear_unary(g):
    g.node(*make_quantized(g, g.shape(0)), *make_quantization(g))


@generates("QLinearSoftmax", MICROSOFT)
def qlinear_softmax(g):
    shape = g.shape()
    g.node(g.input(shape, np.uint8), *[g.fixed([], dtype) for dtype in (np.float32, np.uint8) * 2],
           axis=g.axis(len(shape)), opset=g.pick(11, 13))


@generates("QLinearWhere", MICROSOFT, effort=2)
def qlinear_where(g):
    shape = g.shape(0)
    g.node(g.input(g.broadcastable(shape), bool), *make_quantized(g, g.broadcastable(shape)),
           *make_quantized(g, g.broadcastable(shape)), *make_quantization(g))


@generates("QLinearConcat", MICROSOFT, effort=2)
def qlinear_concat(g):
    shape, g.skips_checks_if_empty = g.shape(), True
    axis = g.axis(len(shape))
    parts = [make_quantized(g, replaced(shape, axis, g.size())) for _ in range(g.int(1, 3))]
    g.node(*make_quantization(g), *sum(parts, ()), axis=axis)


@generates("QLinearReduceMean ReduceSumInteger", MICROSOFT)
def quantized_reduction(g):
    shape, keeps = g.shape(), g.int(0, 1)
    axis = g.axis(len(shape))
    g.expected, g.skips_runtime = [replaced(shape, axis, *[1] * keeps)], True
    scales = [g.fixed([], dtype) for dtype in (np.float32, np.uint8) * 2 if "QLinear" in g.op]
    g.node(g.input(shape, np.uint8), *scales, axes=[axis], keepdims=keeps)


@generates("MulInteger", MICROSOFT)
def mul_integer(g):
    g.expected, g.skips_runtime = [g.shape()], True
    g.node(g.input(g.expected[0], np.uint8), g.input([], np.uint8),
           g.input(g.broadcastable(g.expected[0]), np.uint8))


@generates("GatherBlockQuantized", MICROSOFT, effort=3)
def gather_block_quantized(g):
    rows, blocks, bits = g.int(1, 4), g.int(1, 3), g.pick(4, 8)
    zeros = g.maybe(lambda: g.fixed([rows, -(-blocks * bits // 8)], np.uint8))
    g.node(g.input([rows, 2 * bits * blocks], np.uint8), g.input(g.shape(0, 2), np.int64),
           (g.fixed if zeros else g.input)([rows, blocks]), zeros, bits=bits, block_size=16,
           gather_axis=0, quantize_axis=1)


@generates("QuantizeWithOrder DequantizeWithOrder QOrderedGelu QOrderedLayerNormalization",
           MICROSOFT)
def ordered_unary(g):
    shape = g.shape(2, 3)
    g.expected = [shape]
    inputs = [g.input(shape, np.float32 if g.op == "QuantizeWithOrder" else np.int8), g.input([])]
    if "WithOrder" in g.op:
        g.node(*inputs, order_input=1, order_output=1,
               to=TensorProto.FLOAT if g.op == "DequantizeWithOrder" else None)
    else:
        g.node(*inputs, *[g.input(shape[-1:]) for _ in range(2 * ("Layer" in g.op))], g.input([]))


@generates("QOrderedMatMul", MICROSOFT)
def ordered_matmul(g):
    outer, inner, columns = g.shape(1, 2), g.size(), g.size()
    g.expected = [outer + [columns]]
    g.node(g.input(outer + [inner], np.int8), g.input([]), g.input([inner, columns], np.int8),
           g.input([]), g.input([]), g.input([columns]), order_A=1, order_B=0, order_Y=1)
