"""Ops that resize, sample and rearrange images."""

import numpy as np

from support.graph import MICROSOFT

from . import generates


def make_scales(g, count, choices):
    scales = [g.pick(*choices) for _ in range(count)]
    if 1.3 in scales:
        g.waived = "formulas"
    return scales


@generates("Upsample", effort=3)
def upsample(g):
    shape, mode = g.sizes(4), g.pick("nearest", "linear")
    scales = [1.0, 1.0] + make_scales(g, 2, (1.0, 2.0, 1.5, 1.3))
    if g.opset < 7:
        g.expected = [shape[:2] + [2 * shape[2], 3 * shape[3]]]
    g.node(g.input(shape), g.opset >= 9 and g.constant(scales, np.float32), scales=scales,
           mode=mode if g.opset >= 7 else None, height_scale=2.0, width_scale=3.0)


@generates("Resize", effort=8)
def resize(g):
    mode = g.pick("nearest", "linear", *["cubic"] * (g.opset >= 11))
    rank = g.pick(2, 4) if mode == "cubic" else g.int(2, 5)
    shape, count = g.sizes(rank, 2, 6), 2 + (rank % 2 and mode == "linear")
    axes = g.maybe(list(range(rank - count, rank))) if g.opset >= 18 else None
    kept = [] if axes else shape[:-count]
    x, nothing = g.input(shape), g.constant([], np.float32) if g.opset < 13 else None
    if g.opset < 11 or g.chance():
        scales = [1] * len(kept) + make_scales(g, count, (1, 2, 0.5, 1.5, 0.7, 0.25, 1.3))
        g.node(x, *[nothing] * (g.opset >= 11), g.constant(scales, np.float32), mode=mode,
               axes=axes)
        return
    policy = g.pick("stretch", "not_larger", "not_smaller") if axes else None
    if policy in ("not_larger", "not_smaller"):
        g.waived = "formulas"
    sizes = kept + [g.pick(g.size(1, 9), g.int(1, 9)) for _ in range(count)]
    g.node(x, nothing, nothing, g.list(sizes), mode=mode, axes=axes,
           keep_aspect_ratio_policy=policy)


@generates("GridSample", effort=2)
@generates("GridSample", MICROSOFT)
def grid_sample(g):
    rank, batch = g.int(2, 3) if g.opset >= 20 else 2, g.size()
    g.node(g.input([batch] + g.sizes(rank + 1)), g.input([batch] + g.sizes(rank) + [rank]),
           padding_mode=g.pick("zeros", "border", "reflection"))


@generates("AffineGrid", effort=2)
def affine_grid(g):
    rank, batch = g.int(2, 3), g.size()
    g.node(g.fixed([batch, rank, rank + 1]), g.list([batch] + g.sizes(rank + 1)))


def make_boxes(g, dtype):
    """An image, boxes, and the image that each box is in."""
    boxes = g.size()
    x, corners = g.fixed(g.sizes(4)), g.input([boxes, 4])
    g.overruns(lambda arrays: arrays[corners].size and arrays[x].shape[1] and not arrays[x].size)
    g.disregards(lambda arrays: arrays[corners].size and not len(arrays[x]))
    return x, corners, g.input([boxes], dtype)


@generates("RoiAlign", effort=2)
def roi_align(g):
    g.node(*make_boxes(g, np.int64), output_height=g.maybe(2), output_width=g.maybe(3))


@generates("MaxRoiPool", effort=2)
def max_roi_pool(g):
    g.node(g.input(g.sizes(4)), g.input([g.size(), 5], fill=0), pooled_shape=g.ints(2, 1, 3))


@generates("CropAndResize", MICROSOFT, effort=2)
def crop_and_resize(g):
    g.node(*make_boxes(g, np.int32), g.list(g.sizes(2), np.int32))


@generates("DepthToSpace", effort=2)
def depth_to_space(g):
    block = g.int(1, 3)
    g.node(g.input([g.size(), block * block * g.int(1, 2)] + g.sizes(2)), blocksize=block)


@generates("SpaceToDepth", effort=2)
def space_to_depth(g):
    block = g.int(1, 3)
    g.node(g.input(g.sizes(2) + [block * g.int(1, 3) for _ in range(2)]), blocksize=block)


@generates("Crop", effort=2)
def crop(g):
    g.node(g.input(g.sizes(2) + g.sizes(2, 4, 7)), border=g.ints(4, 0, 2),
           scale=g.maybe(g.ints(2, 1, 2)))


@generates("ImageScaler")
def image_scaler(g):
    g.node(g.input([g.size(), 3] + g.sizes(2)), scale=2.0, bias=[1.0] * 3)


@generates("ImageDecoder")
def image_decoder(g):
    form = g.pick("RGB", "BGR", "Grayscale")
    g.expected, g.waived = [[None, None, 1 if form == "Grayscale" else 3]], "shapes"
    g.node(g.input([g.size()], np.uint8), pixel_format=form)
