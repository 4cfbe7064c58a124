"""Ops that move, pick and place elements."""

import math

import numpy as np

from support.graph import noise

from . import generates


@generates("Reshape", effort=3)
def reshape(g):
    shape = g.shape()
    kept = g.int(0, len(shape))
    target = [g.pick(0, size) for size in shape[:kept]]
    target += g.pick([-1], [math.prod(shape[kept:])], [1, -1], [-1, shape[-1]][:1 + (kept == 0)])
    if g.opset < 5:
        g.expected = [[math.prod(shape)]]
        g.node(g.input(shape), shape=[-1])
    else:
        g.node(g.input(shape), g.list(target), allowzero=None if 0 in target else g.maybe(1))


@generates("Flatten")
def flatten(g):
    shape = g.shape(0)
    g.node(g.input(shape), axis=g.int(-len(shape) * (g.opset >= 11), len(shape)))


def with_axes(g, data, axes):
    g.node(data, axes and g.opset >= 13 and g.constant(axes), axes=axes)


@generates("Squeeze")
def squeeze(g):
    shape = g.shape()
    axes = g.axes(len(shape), g.opset >= 11)
    for axis in axes:
        shape[axis] = 1
    if g.opset < 11:
        # ONNX's inference for these versions takes the axes to be in order.
        axes.sort()
    if g.chance(0.2):
        g.waived, axes = "formulas", None
    with_axes(g, g.input(shape), axes)


@generates("Unsqueeze")
def unsqueeze(g):
    rank = g.int(1, 4)
    axes = g.axes(rank, g.opset >= 11)
    with_axes(g, g.input(g.sizes(rank - len(axes))), axes)


@generates("Transpose")
def transpose(g):
    shape = g.shape()
    g.node(g.input(shape), perm=g.maybe(g.random.sample(range(len(shape)), len(shape))))


def replaced(shape, axis, *sizes):
    axis %= len(shape)
    return shape[:axis] + list(sizes) + shape[axis + 1:]


@generates("Concat", effort=2)
def concat(g):
    shape = g.shape()
    axis = g.axis(len(shape), g.opset >= 11)
    parts = [g.input(replaced(shape, axis, g.size())) for _ in range(g.int(1, 3))]
    # An empty batch that all parts share is no excuse for other extents that differ.
    g.disregards(lambda arrays: all(arrays[part].size == 0 for part in parts) and len(
        {tuple(np.delete(arrays[part].shape, axis)) for part in parts}) > 1)
    g.node(*parts, axis=axis)


@generates("Split", effort=2)
def split(g):
    shape, count = g.shape(), g.int(1, 3)
    axis = g.axis(len(shape), g.opset >= 11)
    parts = g.maybe(g.ints(count, 0, 3))
    sizes = parts or [g.int(1, 3)] * count
    shape[axis] = sum(sizes)
    g.expected = [replaced(shape, axis, size) for size in sizes]
    g.node(g.input(shape), parts and g.opset >= 13 and g.constant(parts), outputs=count, axis=axis,
           split=parts, num_outputs=None if parts else count)


@generates("Slice", effort=4)
def slice_of(g):
    shape = g.shape()
    axes = g.axes(len(shape), g.opset >= 11)
    starts, ends = [[g.pick(g.int(-5, 5), g.int(-5, 5), g.size(), 2**63 - 1, -2**63)
                     for _ in axes] for _ in range(2)]
    if g.opset < 10:
        g.node(g.input(shape), starts=starts, ends=ends, axes=axes)
    else:
        steps = g.maybe(lambda: g.constant([g.pick(1, 2, -1, -2) for _ in axes]))
        g.node(g.input(shape), g.list(starts), g.list(ends), g.constant(axes), steps)


@generates("Pad", effort=4)
def pad(g):
    shape = g.sizes(g.int(1, 3), 3, 5)
    axes = g.maybe(g.axes(len(shape))) if g.opset >= 18 else None
    pads = g.ints(2 * len(axes or shape), -1 if g.opset > 1 else 0, 2)
    mode = g.pick("constant", "reflect", "edge", *["wrap"] * (g.opset >= 19))
    data = g.input(shape)
    if mode != "constant":
        # Once one axis is empty, ONNX Runtime asks for nothing to copy on the others.
        g.disregards(lambda arrays: arrays[data].size == 0
                     and any(0 < extent <= 2 for extent in arrays[data].shape))
    if g.opset < 11:
        g.node(data, pads=pads, paddings=pads, mode=mode)
    else:
        value = g.maybe(lambda: g.input([]))
        g.node(data, g.constant(pads), value, axes and g.constant(axes), mode=mode)


@generates("CenterCropPad")
def center_crop_pad(g):
    shape = g.shape()
    axes = g.maybe(g.axes(len(shape)))
    g.node(g.input(shape), g.list(g.sizes(len(axes or shape))), axes=axes)


@generates("Tile")
def tile(g):
    shape = g.shape()
    if g.opset < 6:
        g.expected = [[shape[0] * 2] + shape[1:]]
        g.node(g.input(shape), g.constant(2, np.float32), g.constant(0, np.float32))
    else:
        g.node(g.input(shape), g.list([g.pick(g.size(), g.int(0, 2)) for _ in shape]))


@generates("Expand", effort=2)
def expand(g):
    shape = g.shape()
    g.node(g.input(g.broadcastable(shape)), g.list(g.broadcastable(shape)))


@generates("ReverseSequence")
def reverse_sequence(g):
    shape, batch = g.shape(2), g.int(0, 1)
    g.node(g.input(shape), g.input([shape[batch]], np.int64), batch_axis=batch, time_axis=1 - batch)


def make_indices(g, shape, extent, negative):
    """An input, or constants that set a least extent."""
    if g.chance():
        return g.input(shape, np.int64)
    values = g.ints(math.prod(shape), -extent if negative else 0, extent - 1)
    return g.constant(np.reshape(values, shape))


@generates("Gather", effort=2)
def gather(g):
    shape = g.shape()
    axis = g.axis(len(shape))
    g.node(g.input(shape), make_indices(g, g.shape(0, 2), shape[axis], g.opset >= 11), axis=axis)


@generates("GatherElements Scatter ScatterElements", effort=2)
def by_elements(g):
    shape = g.shape(1, 3)
    axis = g.axis(len(shape))
    picks = replaced([g.pick(size, g.size(1, size)) for size in shape], axis, g.size())
    updates = g.op != "GatherElements" and g.input(picks)
    g.node(g.input(shape), make_indices(g, picks, shape[axis], g.opset >= 11), updates, axis=axis)


@generates("GatherND", effort=2)
def gather_nd(g):
    batch = g.sizes(g.int(0, 1) if g.opset >= 12 else 0)
    shape = g.shape(1, 3)
    indices = g.fixed(batch + g.shape(0, 2) + [g.int(1, len(shape))], np.int64)
    data = g.input(batch + shape)
    # ONNX Runtime overlooks an index of 0 into an empty axis, and reads out of bounds.
    g.disregards(lambda arrays: arrays[data].size == 0)
    if batch:
        # It does so too with the indices that are left over when each batch has had its share.
        g.disregards(lambda arrays: math.prod(arrays[indices].shape[:-1]) % len(arrays[data]))
    g.node(data, indices, batch_dims=len(batch))


@generates("ScatterND", effort=2)
def scatter_nd(g):
    shape, outer = g.shape(1, 3), g.shape(0, 2)
    depth = g.int(1, len(shape))
    g.node(g.input(shape), g.fixed(outer + [depth], np.int64), g.input(outer + shape[depth:]))


@generates("TensorScatter", effort=2)
def tensor_scatter(g):
    shape = g.shape(3)
    axis = g.int(1, len(shape) - 1)
    g.node(g.input(shape), g.input(replaced(shape, axis, g.size(1, shape[axis]))),
           g.maybe(lambda: g.input(shape[:1], np.int64)), axis=axis - g.pick(0, len(shape)),
           mode=g.pick("linear", "circular"))


@generates("OneHot")
def one_hot(g):
    shape = g.shape(1, 3)
    g.node(g.input(shape, np.int64), g.scalar(g.pick(g.size(), 3)), g.input([2]),
           axis=g.axis(len(shape) + 1))


@generates("TopK", effort=2)
def top_k(g):
    shape = g.shape()
    axis = g.axis(len(shape))
    k = g.size(1, shape[axis])
    g.node(g.input(shape), g.opset >= 10 and g.list([g.pick(k, int(k))]), outputs=2, axis=axis, k=k)


@generates("NonZero")
def non_zero(g):
    g.has_data_sizes = True
    g.node(g.input(g.shape(0), fill=noise))


@generates("Compress", effort=2)
def compress(g):
    g.has_data_sizes = True
    shape = g.shape()
    axis = g.maybe(g.axis(len(shape), g.opset >= 11))
    g.node(g.input(shape), g.input([shape[axis or 0]], bool, noise), axis=axis)


@generates("Unique", effort=2)
def unique(g):
    g.has_data_sizes = True
    shape = g.shape()
    g.node(g.input(shape, fill=noise), outputs=g.int(1, 4), axis=g.maybe(g.axis(len(shape))))


@generates("NonMaxSuppression", effort=2)
def non_max_suppression(g):
    g.has_data_sizes = True
    batch, classes, boxes = g.sizes(3)
    g.node(g.input([batch, boxes, 4], fill=noise), g.input([batch, classes, boxes]),
           g.maybe(lambda: g.list([g.size()])), g.maybe(lambda: g.constant([0.5], np.float32)))
