"""Convolutions and pools, with ONNX Runtime's fused, quantised and blocked forms."""

import math

import numpy as np

from support.graph import MICROSOFT, NCHWC

from . import generates


def make_sliding(g, kernel, dilates=True):
    """The attributes of a window, and an image that it fits in."""
    rank = len(kernel)
    mode = g.pick(None, None, None, "VALID", "SAME_UPPER", "SAME_LOWER")
    dilations = g.maybe(g.ints(rank, 1, 2)) if dilates and g.chance(0.7) else None
    attributes = {"auto_pad": mode, "strides": g.maybe(g.ints(rank, 1, 3)), "dilations": dilations}
    if not mode and g.chance(0.7):
        attributes["pads"] = [g.int(0, k - 1) for k in list(kernel) * 2]
    spans = [(k - 1) * d + 1 for k, d in zip(kernel, dilations or [1] * rank)]
    return attributes, [g.size(span, span + 3) for span in spans]


def lay_out(batch, channels, image, channels_last):
    return [batch, *image, channels] if channels_last else [batch, channels, *image]


def make_filter(g, shape, dtype=np.float32):
    w = g.weight(shape, dtype)
    g.overruns(lambda arrays: 0 in arrays[w].shape[2:])
    return w


def make_convolution(g, dtype=np.float32, channels_last=False):
    """The input, the filter, the count of output channels, and the attributes."""
    kernel, groups = g.ints(g.pick(1, 2, 2, 3), 1, 3), g.pick(1, 1, 2)
    attributes, image = make_sliding(g, kernel)
    inputs, outputs = g.int(1, 2), groups * g.int(1, 3)
    x = g.input(lay_out(g.size(), inputs * groups, image, channels_last), dtype)
    w = make_filter(g, [outputs, inputs] + kernel, dtype)
    return x, w, outputs, attributes | {"group": groups, "kernel_shape": g.maybe(kernel)}


def make_bias(g, w, outputs, dtype=np.float32):
    return g.needs(g.maybe(lambda: g.weight([outputs], dtype)), lambda arrays: len(arrays[w]))


def make_scalar(g, dtype=np.float32):
    # ONNX Runtime's own ops don't load unless the file says that this is one number.
    return g.fixed(g.pick(*[[]] * 9, [1]), dtype) if g.domain else g.weight(g.pick([], [1]), dtype)


def make_quantization(g, dtype=np.uint8):
    return make_scalar(g), make_scalar(g, dtype)


@generates("Conv", effort=6)
def conv(g):
    x, w, outputs, attributes = make_convolution(g)
    g.node(x, w, make_bias(g, w, outputs), **attributes)


@generates("FusedConv", MICROSOFT, effort=4)
def fused_conv(g):
    if g.chance():
        x, w, outputs, attributes = make_convolution(g)
        g.node(x, w, make_bias(g, w, outputs), activation="Relu", **attributes)
    else:
        batch, image, g.skips_checks_if_empty = g.size(), g.sizes(2), True
        g.node(g.input([batch, 2] + image), g.fixed([3, 2, 1, 1]), None,
               g.input([batch, 3] + image), activation="Relu")


@generates("NhwcConv NhwcFusedConv", MICROSOFT)
def nhwc_conv(g):
    batch, height, width = g.sizes(3, 3, 6)
    g.expected = [[batch, height - 2, width - 1, 4]]
    g.skips_runtime = True
    w = g.input([4, 3, 2, 5] if g.op == "NhwcConv" else [4, 5, 3, 2])
    g.node(g.input([batch, height, width, 5]), w, g.maybe(lambda: g.input([4])))


@generates("ConvInteger", effort=4)
def conv_integer(g):
    x, w, _, attributes = make_convolution(g, np.uint8)
    g.node(x, w, *[g.maybe(lambda: make_scalar(g, np.uint8)) for _ in range(2)], **attributes)


@generates("QLinearConv", effort=5)
@generates("QLinearConv", MICROSOFT, effort=3)
def qlinear_conv(g):
    channels_last = g.maybe(1) if g.domain else None
    x, w, outputs, attributes = make_convolution(g, np.uint8, channels_last)
    shape = g.pick([], [outputs])
    g.node(x, *make_quantization(g), w, g.weight(shape), g.weight(shape, np.uint8),
           *make_quantization(g), make_bias(g, w, outputs, np.int32), channels_last=channels_last,
           **attributes)


@generates("ConvTranspose", effort=8)
@generates("ConvTransposeWithDynamicPads", MICROSOFT, effort=2)
def conv_transpose(g):
    kernel, groups = g.ints(2 if g.domain else g.pick(1, 2, 2, 3), 1, 3), g.pick(1, 1, 2)
    attributes, image = make_sliding(g, kernel)
    strides = attributes["strides"] or [1] * len(kernel)
    inputs, outputs = groups * g.int(1, 2), g.int(1, 3)
    x, w = g.input([g.size(), inputs] + image), make_filter(g, [inputs, outputs] + kernel)
    g.disregards(lambda arrays: 0 in arrays[x].shape[2:])
    bias = g.needs(g.maybe(lambda: g.weight([outputs * groups])),
                   lambda arrays: arrays[w].shape[1] * groups)
    attributes |= {"group": groups, "kernel_shape": g.maybe(kernel),
                   "output_padding": g.maybe([g.int(0, stride - 1) for stride in strides])}
    if g.domain:
        g.node(x, w, g.constant(attributes.pop("pads", [0] * 4)), bias, **attributes)
        return
    if g.chance(0.3):
        attributes["output_shape"] = [size * stride for size, stride in zip(image, strides)]
    g.node(x, w, bias, **attributes)


@generates("DeformConv", effort=2)
def deform_conv(g):
    kernel, groups, batch = g.ints(2, 1, 3), g.int(1, 2), g.size()
    places = g.ints(2, 1, 3)
    samples = groups * math.prod(kernel)
    image = [count + k - 1 for count, k in zip(places, kernel)]
    g.node(g.input([batch, 4] + image), g.input([3, 4] + kernel),
           g.input([batch, 2 * samples] + places), g.maybe(lambda: g.input([3])),
           g.maybe(lambda: g.input([batch, samples] + places)), offset_group=groups)


def make_pool(g, dtype=np.float32, channels_last=False, dilates=True):
    kernel = g.ints(g.pick(1, 2, 2, 3), 1, 3)
    attributes, image = make_sliding(g, kernel, dilates)
    x = g.input(lay_out(g.size(), g.size(), image, channels_last), dtype)
    return x, attributes | {"kernel_shape": kernel, "ceil_mode": g.maybe(1)}


def disregard_overhang(g, x, first_axis, attributes):
    """For a kernel that crashes on some empty results."""
    kernel = attributes["kernel_shape"]
    spans = [(k - 1) * d + 1 for k, d in zip(kernel, attributes["dilations"] or [1] * 3)]
    g.disregards(lambda arrays: any(map(int.__lt__, arrays[x].shape[first_axis:], spans)))


@generates("MaxPool AveragePool LpPool", effort=5)
def pool(g):
    x, attributes = make_pool(g)
    if g.opset == 1:
        attributes["auto_pad"] = None
    # Before opset 22, ONNX's inference contradicts its text on `ceil_mode` with SAME padding.
    if g.opset < 22 and "SAME" in str(attributes["auto_pad"]):
        attributes["ceil_mode"] = None
    g.node(x, outputs=g.int(1, 2) if g.op == "MaxPool" and g.opset >= 8 else 1,
           count_include_pad=g.maybe(1), **attributes)


@generates("NhwcMaxPool", MICROSOFT, effort=4)
def nhwc_max_pool(g):
    x, attributes = make_pool(g, np.uint8, channels_last=True)
    g.node(x, **attributes)


@generates("QLinearAveragePool", MICROSOFT, effort=4)
def qlinear_average_pool(g):
    channels_last = g.int(0, 1)
    x, attributes = make_pool(g, np.uint8, channels_last, dilates=False)
    if channels_last:
        disregard_overhang(g, x, 1, attributes)
    g.node(x, *make_quantization(g), *make_quantization(g), channels_last=channels_last,
           **attributes)


@generates("MaxpoolWithMask", MICROSOFT)
def max_pool_with_mask(g):
    shape = g.sizes(4, 2, 5)
    g.node(g.fixed(shape), g.fixed(shape, np.int32, 1), kernel_shape=[2, 2], strides=[2, 1])


@generates("GlobalAveragePool GlobalMaxPool GlobalLpPool", effort=2)
def global_pool(g):
    shape = g.shape(3, 5)
    g.expected = [shape[:2] + [1] * len(shape[2:])]
    g.node(g.input(shape))


@generates("QLinearGlobalAveragePool", MICROSOFT, effort=2)
def qlinear_global_pool(g):
    g.node(g.input(g.shape(3, 5), np.uint8), *make_quantization(g), *make_quantization(g),
           channels_last=g.int(0, 1))


@generates("MaxUnpool", effort=3)
def max_unpool(g):
    rank = g.int(1, 3)
    shape, kernel, strides = g.sizes(rank + 2), g.ints(rank, 2, 3), g.ints(rank, 1, 2)
    given = shape[:2] + [(n - 1) * s + k + g.int(0, 1) for n, s,
                         k in zip(shape[2:], strides, kernel)]
    g.node(g.input(shape), g.input(shape, np.int64), g.maybe(lambda: g.list(given)),
           kernel_shape=kernel, strides=strides, pads=g.maybe(g.ints(rank, 0, 1) + [0] * rank))


@generates("Col2Im", effort=3)
def col2im(g):
    rank = g.int(1, 3)
    block, strides, pads = g.ints(rank, 1, 2), g.ints(rank, 1, 2), g.ints(2 * rank, 0, 1)
    image = g.sizes(rank, 2, 4)
    places = math.prod((n + low + high - k) // s + 1
                       for n, low, high, k, s in zip(image, pads, pads[rank:], block, strides))
    elements = g.int(1, 2) * math.prod(block)
    # It checks neither the count of columns nor their length.
    g.node(g.fixed([g.size(), elements, places]), g.constant(image), g.constant(block),
           strides=strides, pads=pads)


# A multiple of the block of channels on every processor.
BLOCK = 16


@generates("ReorderInput ReorderOutput", NCHWC)
def reorder(g):
    batch, image, channels_last = g.size(), g.sizes(2), g.int(0, 1)
    if g.op == "ReorderInput":
        g.node(g.fixed(lay_out(batch, BLOCK, image, channels_last)), channels_last=channels_last)
    else:
        g.node(g.fixed([batch, BLOCK] + image), channels=g.int(1, BLOCK),
               channels_last=channels_last)


@generates("Conv", NCHWC, effort=2)
def blocked_conv(g):
    kernel = g.ints(2, 1, 3)
    attributes, image = make_sliding(g, kernel)
    g.node(g.fixed([g.size(), g.pick(3, BLOCK)] + image), g.fixed([BLOCK, BLOCK] + kernel),
           g.maybe(lambda: g.fixed([BLOCK])), **attributes)
    g.inputs[1].axes[1] = g.inputs[0].axes[1]


@generates("MaxPool AveragePool GlobalMaxPool GlobalAveragePool", NCHWC, effort=2)
def blocked_pool(g):
    kernel = g.ints(2, 1, 3)
    attributes, image = make_sliding(g, kernel, dilates=g.op == "MaxPool")
    attributes |= {"kernel_shape": kernel, "ceil_mode": g.maybe(1)}
    x = g.fixed([g.size(), BLOCK] + image)
    disregard_overhang(g, x, 2, attributes)
    g.node(x, **({} if "Global" in g.op else attributes))


@generates("Upsample", NCHWC)
def blocked_upsample(g):
    g.node(g.fixed([g.size(), BLOCK] + g.sizes(2)), scales=[1, 1] + g.ints(2, 1, 3))
