"""The rest of ONNX Runtime's own ops, and those that ONNX has retired."""

import numpy as np
from onnx import TensorProto, helper

from support.graph import MICROSOFT, noise

from . import generates


@generates("Affine ParametricSoftplus ScaledTanh")
def retired_activation(g):
    g.node(g.input(g.shape(0)), alpha=1.0, beta=1.0)


@generates("Scale")
def scale(g):
    g.node(g.input(g.shape(0)), scale=2.0)


@generates("MemcpyFromHost MemcpyToHost")
@generates("Gelu QuickGelu SampleOp", MICROSOFT)
def unary(g):
    g.node(g.input(g.shape(0)))


@generates("BiasGelu FastGelu", MICROSOFT, effort=2)
def bias_gelu(g):
    shape = g.shape()
    g.node(g.input(shape), (g.op == "BiasGelu" or g.chance()) and g.input(shape[-1:]))


@generates("BiasAdd BiasSplitGelu", MICROSOFT)
def diffusion_bias(g):
    outer = g.sizes(2)
    if g.op == "BiasAdd":
        g.expected = [outer + [320]]
        g.node(g.input(outer + [320]), g.input([320]), g.input(outer + [320]))
    else:
        g.expected = [outer + [1280]]
        g.node(g.input(outer + [2560]), g.input([2560]))


@generates("BiasSoftmax", MICROSOFT)
def bias_softmax(g):
    g.expected = [g.sizes(3)]
    g.node(g.input(g.expected[0]), g.input([1] + g.expected[0][1:]), axis=2, is_inner_broadcast=0)


@generates("IsAllFinite", MICROSOFT)
def is_all_finite(g):
    g.expected = [[]]
    g.node(g.input(g.shape()), g.input(g.shape()))


@generates("DynamicSlice", effort=2)
def dynamic_slice(g):
    shape = g.shape()
    axes = g.axes(len(shape), negative=False)
    g.node(g.input(shape), *[g.list([g.pick(g.int(-5, 5), g.size()) for _ in axes])
                             for _ in range(2)], g.constant(axes))


@generates("ExpandDims", MICROSOFT)
def expand_dims(g):
    shape = g.shape(0)
    # ONNX Runtime crashes on an axis in `raw_data`, and on some negative ones.
    g.initializers.append(helper.make_tensor("axis", TensorProto.INT32, [],
                                             [g.int(0, len(shape))]))
    g.node(g.input(shape), "axis")


@generates("GatherND", MICROSOFT)
def gather_nd(g):
    shape = g.shape()
    x = g.input(shape)
    g.disregards(lambda arrays: not arrays[x].size)
    g.node(x, g.fixed(g.shape(0, 2) + [g.int(1, len(shape))], np.int64))


@generates("Pad", MICROSOFT)
def pad(g):
    shape = g.shape()
    g.node(g.input(shape), g.constant(g.ints(2 * len(shape), 0, 2)))


@generates("Range", MICROSOFT)
def range_of(g):
    g.node(g.constant(1), g.scalar(g.size(2, 9)), g.maybe(lambda: g.constant(2)))


@generates("Trilu", MICROSOFT)
def trilu(g):
    g.node(g.input(g.shape(2)), g.maybe(lambda: g.input([], np.int64)))


@generates("Unique", MICROSOFT)
def unique(g):
    g.has_data_sizes = True
    g.node(g.input([g.size()], fill=noise), outputs=3)


@generates("UnfoldTensor", MICROSOFT, effort=2)
def unfold_tensor(g):
    shape = g.sizes(g.int(1, 3), 3, 6)
    g.node(g.input(shape), dim=g.axis(len(shape)), size=g.int(1, 3), step=g.int(1, 2))


@generates("TorchEmbedding", MICROSOFT)
def torch_embedding(g):
    table, indices = g.sizes(2), g.shape()
    g.expected = [indices + table[1:]]
    g.node(g.input(table), g.input(indices, np.int64))


@generates("MurmurHash3", MICROSOFT)
def murmur_hash(g):
    g.node(g.input(g.shape(), np.int32), positive=g.int(0, 1))


@generates("NGramRepeatBlock", MICROSOFT)
def ngram_repeat_block(g):
    batch = g.size()
    tokens, scores = g.input([batch, g.size()], np.int64), g.input([batch, g.size()])
    g.disregards(lambda arrays: not arrays[scores].size)
    g.node(tokens, scores, ngram_size=2)


@generates("DynamicTimeWarping", MICROSOFT)
def dynamic_time_warping(g):
    g.has_data_sizes = True
    g.node(g.input([1] * g.int(0, 1) + g.sizes(2), fill=noise))


@generates("Tokenizer", MICROSOFT)
def tokenizer(g):
    g.waived = "shapes"
    g.node(g.input(g.shape(1, 2), object, "a b"), mark=0, mincharnum=1, pad_value="#",
           separators=[" "])


@generates("WordConvEmbedding", MICROSOFT)
def word_conv_embedding(g):
    g.node(g.fixed([g.size(), 5], np.int32, 1), g.fixed([3, 1, 2, 4]), g.fixed([3]),
           g.fixed([6, 4]))


def make_decoder(g):
    """A GPT-2 of one layer with 8 tokens, in the form that the search ops demand."""
    def tensor(name, kind, shape):
        return helper.make_tensor_value_info(name, kind, shape)

    table = helper.make_tensor("table", TensorProto.FLOAT, [8, 8], np.sin(np.arange(64)))
    w = helper.make_tensor("w", TensorProto.FLOAT, [8, 24], np.cos(np.arange(192)))
    bias = helper.make_tensor("bias", TensorProto.FLOAT, [24], np.zeros(24))
    nodes = [helper.make_node("Gather", ["table", "input_ids"], ["tokens"]),
             helper.make_node("Attention", ["tokens", "w", "bias", "attention_mask", "past_0"],
                              ["logits", "present_0"], domain=MICROSOFT, num_heads=2)]
    inputs = [tensor(name, TensorProto.INT32, ["batch", length]) for name, length in
              (("input_ids", "length"), ("position_ids", "length"), ("attention_mask", "total"))]
    inputs.append(tensor("past_0", TensorProto.FLOAT, [2, "batch", 2, "past", 4]))
    outputs = [tensor("logits", TensorProto.FLOAT, ["batch", "length", 8]),
               tensor("present_0", TensorProto.FLOAT, [2, "batch", 2, "total", 4])]
    return helper.make_graph(nodes, "decoder", inputs, outputs, [table, w, bias])


@generates("BeamSearch GreedySearch Sampling", MICROSOFT)
def search(g):
    g.waived = "exact"
    counts = [g.size(5, 8), 1] + [2, g.int(1, 2)] * (g.op == "BeamSearch")
    g.node(g.fixed(g.sizes(2), np.int32, 1), *[g.list([count], np.int32) for count in counts],
           *[g.constant([1], np.float32)] * (1 + (g.op == "BeamSearch")),
           outputs=g.int(1, 2) if g.op == "BeamSearch" else 1, decoder=make_decoder(g),
           eos_token_id=7, pad_token_id=0)


@generates("WhisperBeamSearch", MICROSOFT)
def whisper_search(g):
    batch, longest = g.size(), g.size(5, 8)
    g.expected, g.waived, g.skips_runtime = [[batch, 1, longest]], "exact", True
    g.node(g.fixed([batch, 80, 30]), *[g.list([count], np.int32) for count in (longest, 1, 2, 1)],
           decoder=make_decoder(g), eos_token_id=7, pad_token_id=0, model_type=2)
