"""Ops on each element, reductions, and ops that make a tensor from numbers."""

import numpy as np
from onnx import TensorProto, numpy_helper

from support.graph import element_type

from . import generates


@generates("Abs Acos Acosh Asin Asinh Atan Atanh Ceil Celu Cos Cosh Elu Erf Exp Floor Gelu "
           "HardSigmoid HardSwish Identity IsInf IsNaN LeakyRelu Log Mish Neg Reciprocal Relu "
           "Round Selu Shrink Sigmoid Sign Sin Sinh Softplus Softsign Sqrt Swish Tan Tanh "
           "ThresholdedRelu")
def unary(g):
    g.node(g.input(g.shape(0)))


@generates("Not BitwiseNot")
def unary_on_bits(g):
    g.node(g.input(g.shape(0), bool if g.op == "Not" else np.int32))


def binary(g, dtype, **attributes):
    shape = g.shape(0)
    if g.opset < 7:
        other = shape[g.int(0, len(shape)):]
        attributes["broadcast"] = int(len(other) < len(shape))
        g.node(g.input(shape, dtype, 1), g.input(other, dtype, 1), **attributes)
    else:
        g.node(*[g.input(g.broadcastable(shape), dtype, 1) for _ in range(2)], **attributes)


@generates("Add Sub Mul Div Pow Greater GreaterOrEqual Less LessOrEqual")
def arithmetic(g):
    binary(g, np.float32)


@generates("Equal Mod BitwiseAnd BitwiseOr BitwiseXor")
def integer_arithmetic(g):
    binary(g, np.int32)


@generates("And Or Xor")
def logic(g):
    binary(g, bool)


@generates("BitShift")
def bit_shift(g):
    binary(g, np.uint8, direction="LEFT")


@generates("Sum Mean Max Min")
def variadic(g):
    shape = g.shape(0)
    g.node(*[g.input(g.broadcastable(shape) if g.opset >= 8 else shape)
             for _ in range(g.int(1, 3))])


@generates("PRelu")
def prelu(g):
    shape = g.shape()
    g.node(g.input(shape), g.input(g.broadcastable(shape) if g.opset >= 7 else [1]))


@generates("Where")
def where(g):
    shape = g.shape(0)
    g.node(*[g.input(g.broadcastable(shape), dtype) for dtype in (bool, np.float32, np.float32)])


@generates("Clip")
def clip(g):
    bounds = [g.maybe(lambda: g.input(g.pick([], [1]))) for _ in range(2 * (g.opset >= 11))]
    shape = g.shape(0)
    g.expected = [shape]
    g.node(g.input(shape), *bounds, min=0.0)


@generates("Cast")
def cast(g):
    to = element_type(g.pick(np.int64, np.float16, bool, np.uint8))
    shape = g.shape(0)
    g.expected, g.skips_runtime = [shape], g.opset < 6
    g.node(g.input(shape), to=to if g.opset >= 6 else TensorProto.DataType.Name(to))


@generates("BitCast")
def bit_cast(g):
    g.node(g.input(g.shape(0)), to=TensorProto.INT32)


@generates("CastLike")
def cast_like(g):
    g.node(g.input(g.shape(0)), g.input(g.shape(0), np.int32))


def disregard_if_empty(g, data):
    """Given an empty tensor, ONNX Runtime overlooks negative axes and `noop_with_empty_axes`."""
    g.disregards(lambda arrays: arrays[data].size == 0)


@generates("ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceMax ReduceMean ReduceMin "
           "ReduceProd ReduceSum ReduceSumSquare")
def reduction(g):
    shape = g.shape()
    axes = g.maybe(g.axes(len(shape), g.opset >= 11))
    has_input = g.opset >= (13 if g.op == "ReduceSum" else 18)
    data, is_noop = g.input(shape), g.maybe(1)
    if min(axes) < 0 if axes else is_noop:
        disregard_if_empty(g, data)
    g.node(data, axes and has_input and g.constant(axes), axes=axes, keepdims=g.int(0, 1),
           noop_with_empty_axes=is_noop)


@generates("ArgMax ArgMin")
def arg_reduction(g):
    shape = g.shape()
    data, axis = g.input(shape), g.axis(len(shape), g.opset >= 11)
    if axis < 0:
        disregard_if_empty(g, data)
    g.node(data, axis=axis, keepdims=g.int(0, 1))


@generates("CumSum CumProd")
def cumulative(g):
    shape = g.shape()
    g.node(g.input(shape), g.constant(g.axis(len(shape))), exclusive=g.int(0, 1))


@generates("Shape")
def shape_of(g):
    shape = g.node(g.input(g.shape(0)), start=g.maybe(g.int(-3, 3)), end=g.maybe(g.int(-3, 5)))
    if g.opset >= 9:
        g.add("ConstantOfShape", shape)


@generates("Size")
def size_of(g):
    size = g.node(g.input(g.shape(0)))
    if g.opset >= 11:
        g.add("Range", g.constant(0), size, g.constant(1))


@generates("Range", effort=3)
def range_of(g):
    dtype = g.pick(np.int64, np.int32, np.float32)
    ends = [g.pick(g.size(), g.int(-3, 3)), g.size(2, 9)]
    g.random.shuffle(ends)
    g.node(*[g.scalar(value, dtype) for value in ends + [g.pick(1, 2, -1, -3)]])


@generates("Constant")
def constant(g):
    forms = [{"value": numpy_helper.from_array(np.ones(g.ints(g.int(0, 2), 0, 3), np.float32))}]
    if g.opset >= 12:
        forms += [{"value_ints": [1, 2]}, {"value_float": 1.0}, {"value_strings": ["a"]}]
    g.add("Identity", g.node(**g.pick(*forms)))


@generates("ConstantOfShape")
def constant_of_shape(g):
    g.node(g.list(g.shape()), value=g.maybe(numpy_helper.from_array(np.ones(1, np.int32))))


@generates("EyeLike")
def eye_like(g):
    g.node(g.input(g.sizes(2)), dtype=g.maybe(TensorProto.INT64), k=g.int(-1, 1))


@generates("Trilu")
def trilu(g):
    g.node(g.input(g.shape(2)), g.maybe(lambda: g.input([], np.int64)))
