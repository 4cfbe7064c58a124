"""Normalisations, softmaxes, dropouts, losses and optimisers."""

import math

import numpy as np
from onnx import TensorProto

from support.graph import MICROSOFT, TRAINING

from . import generates


@generates("BatchNormalization", effort=2)
def batch_normalization(g):
    shape = g.shape(2)
    is_spatial = g.opset not in (7, 8) or g.chance()
    trains = g.opset >= 14 and g.chance(0.3)
    parameters = [g.input(shape[1:2] if is_spatial else shape[1:]) for _ in range(4)]
    g.expected = [shape] if g.opset < 7 else None
    g.node(g.input(shape), *parameters, outputs=3 if trains else 1, training_mode=int(trains),
           spatial=int(is_spatial), consumed_inputs=[0, 0, 0, 1, 1])


@generates("InstanceNormalization", effort=2)
def instance_normalization(g):
    shape = g.shape(3)
    g.node(g.input(shape), g.input(shape[1:2]), g.input(shape[1:2]))


@generates("GroupNormalization", effort=3)
def group_normalization(g):
    groups = g.int(1, 2)
    channels = groups * g.int(1, 3)
    g.node(g.input([g.size(), channels] + g.shape(1, 2)), g.input([channels]), g.input([channels]),
           num_groups=groups)


@generates("LayerNormalization RMSNormalization SimplifiedLayerNormalization", effort=5)
def layer_normalization(g):
    shape = g.shape()
    axis = g.axis(len(shape))
    parameter = g.pick(shape[axis:], shape[axis:], g.broadcastable(shape))
    most = {"LayerNormalization": 3, "RMSNormalization": 1}.get(g.op, 2)
    g.node(g.input(shape), g.weight(parameter), most == 3 and g.maybe(lambda: g.weight(parameter)),
           outputs=g.int(1, most), axis=axis)


@generates("SkipLayerNormalization SkipSimplifiedLayerNormalization", MICROSOFT, effort=4)
def skip_layer_normalization(g):
    shape = g.shape(2, 3)
    extras = [g.maybe(lambda: g.weight(shape[-1:])) for _ in range(1 if "Simpl" in g.op else 2)]
    skip = g.pick(shape, shape, shape[-2:], [1] * (len(shape) - 2) + shape[-2:])
    g.node(g.input(shape), g.input(skip), g.weight(shape[-1:]), *extras,
           outputs=[True, False, False, g.chance()])


@generates("GroupNorm SkipGroupNorm", MICROSOFT)
def fused_group_normalization(g):
    shape = g.sizes(3) + [4]
    inputs = [g.input(shape), g.input([4]), g.input([4])]
    if g.op == "SkipGroupNorm":
        inputs += [g.input(g.pick(shape, [shape[0], 4], [shape[0], 1, 1, 4])), g.input([4])]
    g.expected = [shape] * (1 + (g.op == "SkipGroupNorm"))
    g.node(*inputs, outputs=len(g.expected), groups=2, activation=0)


@generates("LRN")
def local_response_normalization(g):
    g.node(g.input(g.sizes(4)), size=3)


@generates("MeanVarianceNormalization", effort=2)
def mean_variance_normalization(g):
    # ONNX's inference fails on the default axes from opset 13 on.
    axes = g.axes(3, negative=False) if g.opset >= 13 or g.chance() else None
    g.node(g.input(g.sizes(3 if axes else 4)), axes=axes)


@generates("Softmax LogSoftmax Hardmax LpNormalization", effort=2)
def along_axis(g):
    shape = g.shape(2)
    g.node(g.input(shape), axis=g.maybe(g.axis(len(shape))))


@generates("Dropout")
def dropout(g):
    extras = [g.maybe(lambda: g.input([], dtype)) for dtype in (np.float32, bool) if g.opset >= 12]
    shape, outputs = g.shape(0), g.int(1, 2)
    g.expected = [shape] * outputs
    g.node(g.input(shape), *extras, outputs=outputs)


@generates("BiasDropout BitmaskDropout BitmaskBiasDropout", MICROSOFT)
def fused_dropout(g):
    shape = g.shape()
    g.expected = [shape, [-(-math.prod(shape) // 32)] if "Bitmask" in g.op else shape]
    extras = [g.input(shape[-1:]), g.maybe(lambda: g.input(shape))] if "Bias" in g.op else []
    g.node(g.input(shape), *extras, outputs=2)


@generates("NegativeLogLikelihoodLoss SoftmaxCrossEntropyLoss", effort=3)
def loss(g):
    batch, classes, rest = g.size(), g.size(), g.shape(0, 2)
    g.node(g.input([batch, classes] + rest), g.input([batch] + rest, np.int64),
           g.maybe(lambda: g.input([classes])), outputs=g.int(1, 1 + ("Softmax" in g.op)),
           reduction=g.pick("none", "sum", "mean"), ignore_index=g.maybe(-1))


@generates("Adagrad Momentum Adam", TRAINING)
def optimizer(g):
    shapes, states = [g.shape() for _ in range(g.int(1, 2))], 2 if g.op == "Adam" else 1
    g.expected = shapes * (1 + states)
    g.node(g.input([]), g.input([], np.int64), *map(g.input, shapes * (2 + states)),
           outputs=len(g.expected), alpha=0.5, beta=0.5, mode="standard", norm_coefficient=0.0)


@generates("Gradient", TRAINING)
def gradient(g):
    shape = g.shape()
    g.expected, g.waived = [shape, shape[-1:]], "exact"
    names = [g.input(size) for size in g.expected]
    total = g.add("Add", *names)
    g.expected.insert(0, shape)
    g.node(*names, outputs=2, xs=names, y=total)


@generates("RandomNormal RandomUniform")
def random_tensor(g):
    g.node(shape=g.ints(g.int(1, 3), 0, 3), dtype=g.maybe(TensorProto.DOUBLE))


@generates("RandomNormalLike RandomUniformLike Bernoulli")
def random_like(g):
    g.node(g.input(g.shape(0)), dtype=g.maybe(TensorProto.DOUBLE))


@generates("Multinomial")
def multinomial(g):
    g.node(g.input(g.sizes(2)), sample_size=g.maybe(3), dtype=g.maybe(TensorProto.INT64))
