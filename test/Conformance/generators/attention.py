"""Attention, rotary embeddings, and the other parts of transformers that ONNX Runtime fuses."""

import numpy as np

from support.graph import MICROSOFT, element_type

from . import generates


@generates("Attention", effort=8)
def attention(g):
    batch, queries, keys = g.sizes(3)
    groups, width, value_width = g.ints(3, 1, 2)
    heads, past = groups * g.int(1, 2), g.maybe(g.size)
    parts = [(heads, queries, width), (groups, keys, width), (groups, keys, value_width)]
    if g.chance():
        inputs, counts = [g.input([batch, *part]) for part in parts], {}
    else:
        inputs = [g.input([batch, parts[0][1], heads * width])]
        inputs += [g.fixed([batch, length, count * size]) for count, length, size in parts[1:]]
        counts = {"q_num_heads": heads, "kv_num_heads": groups}
        g.overruns(lambda arrays: arrays[inputs[0]].shape[2] != heads * width)
    mask = g.broadcastable([batch, heads]) + [queries, past + keys if past else keys]
    inputs.append(g.maybe(lambda: g.input(mask, g.pick(bool, np.float32), 1)))
    if inputs[3]:
        g.overruns(lambda arrays: arrays[inputs[3]].shape[-2] != arrays[inputs[0]].shape[-2])
    if past:
        inputs += [g.input([batch, groups, past, size]) for size in (width, value_width)]
    g.node(*inputs, outputs=[True, bool(past), bool(past), g.chance(0.3)], is_causal=g.int(0, 1),
           **counts)


@generates("RotaryEmbedding", effort=6)
def rotary_embedding(g):
    batch, length, heads, width = g.size(), g.size(), g.int(1, 2), 2 * g.int(1, 3)
    rotated = g.maybe(2)
    shape = g.pick([batch, heads, length, width], [batch, length, heads * width])
    positions = g.maybe(lambda: g.input([batch, length], np.int64))
    cache = ([g.size(length, 6)] if positions else [batch, length]) + [(rotated or width) // 2]
    x = g.input(shape)
    g.disregards(lambda arrays: len(shape) == 3 and arrays[x].shape[-1] % heads)
    g.node(x, g.input(cache), g.input(cache), positions, rotary_embedding_dim=rotated,
           num_heads=heads if len(shape) == 3 or rotated else None)


@generates("RotaryEmbedding", MICROSOFT, effort=5)
def fused_rotary_embedding(g):
    batch, length, heads, width = g.size(), g.size(), g.int(1, 2), 2 * g.int(1, 3)
    rotated = g.maybe(2)
    shape = g.pick([batch, heads, length, width], [batch, length, heads * width])
    cache = [g.size(length, 6), (rotated or width) // 2]
    positions = g.fixed([1], np.int64) if g.chance(0.3) else g.input([batch, length], np.int64)
    g.node(g.fixed(shape), positions, g.fixed(cache), g.input(cache), rotary_embedding_dim=rotated,
           num_heads=heads if rotated else None)


def make_mask(g, batch, length, total, forms=4):
    shapes = [[batch], [batch, total], [batch, length, total], [2 * batch]]
    return g.maybe(lambda: g.input(g.pick(*shapes[:forms]), np.int32, 1))


def make_attention_bias(g, batch, heads, length, total):
    return g.maybe(lambda: g.input([g.pick(batch, 1), g.pick(heads, 1), length, total]))


@generates("Attention QAttention", MICROSOFT, effort=6)
def fused_attention(g):
    batch, length, inputs = g.sizes(3)
    heads, width, past = g.int(1, 2), g.int(1, 2), g.maybe(g.size)
    sizes = [heads * width] * 2 + [heads * (width if past or g.op != "Attention" else g.int(1, 3))]
    total = past + length if past else length
    dtype = np.float32 if g.op == "Attention" else np.uint8
    common = [g.input([batch, length, inputs], dtype), g.weight([inputs, sum(sizes)], dtype),
              g.weight([sum(sizes)])]
    mask, state = make_mask(g, batch, length,
                            total), past and g.input([2, batch, heads, past, width])
    g.disregards(lambda arrays: past and mask and not arrays[common[0]].shape[1])
    attributes = {"num_heads": heads, "outputs": 2 if past else 1, "unidirectional": g.int(0, 1)}
    if g.op == "QAttention":
        shape = g.pick([], [sum(sizes)])
        g.node(*common, g.input([]), g.fixed(shape), mask, g.input([], dtype),
               g.fixed(shape, dtype),
               state, **attributes)
    else:
        g.node(*common, mask, state,
               not past and make_attention_bias(g, batch, heads, length, total),
               qkv_hidden_sizes=sizes if sizes[1] != sizes[2] else g.maybe(sizes), **attributes)


@generates("MultiHeadAttention", MICROSOFT, effort=8)
def multi_head_attention(g):
    batch, length, keys = g.sizes(3)
    heads, width = g.ints(2, 1, 2)
    is_cross = g.chance(0.25)
    past = None if is_cross else g.maybe(g.size)
    value_width, total = width if past or is_cross else g.int(1, 2), past + keys if past else keys
    pair = [g.input([batch, heads, keys, size] if is_cross else [batch, keys, heads * size])
            for size in (width, value_width)]
    query = g.input([batch, length, heads * width])
    g.disregards(lambda arrays: not all(arrays[name].size for name in [query] + pair))
    g.node(query, *pair,
           g.maybe(lambda: g.input([heads * (2 * width + value_width)])),
           make_mask(g, batch, length, total, 3),
           make_attention_bias(g, batch, heads, length, total),
           *[g.input([batch, heads, past, width]) for _ in range(2) if past], num_heads=heads,
           outputs=3 if past or not is_cross and g.chance() else 1)


@generates("GroupQueryAttention", MICROSOFT, effort=8)
def group_query_attention(g):
    groups, width, length = g.int(1, 2), 16, g.size()
    heads, past = groups * g.int(1, 2), g.size(0, 3)
    batch = g.size(1, 1 if past and length > 1 else 3)
    if g.chance():
        inputs = [g.input([batch, length, count * width]) for count in (heads, groups, groups)]
    else:
        inputs = [g.input([batch, length, (heads + 2 * groups) * width]), None, None]
    inputs += [g.input([batch, groups, past, width]) for _ in range(2)]
    # As ONNX Runtime's GenAI model builder writes it.
    mask = g.fixed([batch, g.size(past + length, past + length)], np.int64)
    total = g.add("Cast", g.add("Shape", mask, start=1), to=element_type(np.int32))
    last = g.add("Sub", total, g.constant(1, np.int32))
    inputs += [g.add("Expand", last, g.add("Shape", mask, end=1)), total]

    def misses_the_past(arrays):
        masks, tokens = arrays[mask].shape
        rows, new = len(arrays[inputs[0]]), arrays[inputs[0]].shape[1]
        return masks < rows or not max(new, 1) <= tokens <= arrays[inputs[3]].shape[2] + new

    g.overruns(misses_the_past)
    rotates = g.int(0, 1)
    cache = [g.size(8, 9), 8]
    inputs += [g.input(cache) for _ in range(2 * rotates)]
    g.node(*inputs, outputs=3, num_heads=heads, kv_num_heads=groups, do_rotary=rotates)


@generates("SparseAttention", MICROSOFT)
def sparse_attention(g):
    batch, length, cache = g.size(), g.int(1, 4), [2, 16, 16]
    g.waived = "exact"
    g.node(*[g.fixed([batch, length, 32]) for _ in range(3)],
           *[g.fixed([batch] + cache) for _ in range(2)], g.constant([[0, 1]], np.int32),
           g.constant([[0]], np.int32), g.constant(length, np.int32),
           g.fixed([batch], np.int32, length), outputs=3, num_heads=2, kv_num_heads=2,
           sparse_block_size=16)
    # It insists that the caller binds the cache and the new cache to one buffer.
    g.expected, g.skips_runtime = [[batch, length, 32], [batch] + cache, [batch] + cache], True


@generates("PagedAttention", MICROSOFT)
def paged_attention(g):
    tokens, batch, cache = g.size(), g.int(1, 3), [g.size(), 256, 1, 8]
    g.expected, g.waived, g.skips_runtime = [[tokens, 16], cache, cache], "exact", True
    g.node(*[g.input(shape, np.float16) for shape in ([tokens, 16], [tokens, 8], [tokens, 8])],
           *[g.input(cache, np.float16) for _ in range(2)],
           *[g.input(shape, np.int32) for shape in ([batch + 1], [batch], [batch, 2])],
           outputs=3, num_heads=2, kv_num_heads=1)


@generates("DecoderMaskedMultiHeadAttention", MICROSOFT, effort=2)
def decoder_masked_attention(g):
    batch, room = g.size(), g.size(3, 5)
    g.expected, g.skips_runtime = [[batch, 1, 8]] + [[batch, 2, room, 4]] * 2, True
    g.node(*[g.input([batch, 1, 8]) for _ in range(3)], None, None,
           *[g.input([batch, 2, room, 4]) for _ in range(2)], g.constant([1], np.int32),
           outputs=3, num_heads=2, past_present_share_buffer=1)


@generates("DecoderMaskedSelfAttention", MICROSOFT)
def decoder_masked_self_attention(g):
    batch, room = g.size(), g.size(3, 5)
    g.expected = [[batch, 1, 64], [2, batch, 2, room, 32]]
    g.node(g.input([batch, 1, 64]), g.input([64, 192]), g.input([192]), None,
           g.input(g.expected[1]),
           None, g.constant([1], np.int32), outputs=2, num_heads=2, past_present_share_buffer=1)


@generates("DecoderAttention", MICROSOFT)
def decoder_attention(g):
    length, keys, batch = g.sizes(3)
    g.expected = [[length, batch, 4]] + [[batch, 2, keys, 2]] * 2
    g.node(g.input([length, batch, 4]), g.input([keys, batch, 4]), g.input([4, 4]), g.input([4, 8]),
           g.input([12]), None, None, None,
           *[g.constant([flag], bool) for flag in (True, False, True, False)], outputs=3,
           num_heads=2)


@generates("LongformerAttention", MICROSOFT)
def longformer_attention(g):
    shape = [g.size(), 4 * g.int(1, 3), 4]
    g.expected = [shape]
    g.node(g.input(shape), g.input([4, 12]), g.input([12]), g.input(shape[:2]), g.input([4, 12]),
           g.input([12]), g.input(shape[:2], np.int32), num_heads=2, window=2)


@generates("QOrderedLongformerAttention", MICROSOFT)
def ordered_longformer_attention(g):
    shape, scale = [g.size(), 4 * g.int(1, 3), 4], g.input([])
    g.expected, g.skips_runtime = [shape], True
    w, bias = g.input([4, 12], np.int8), g.input([12])
    g.node(g.input(shape, np.int8), scale, w, scale, bias, scale, scale,
           g.input(shape[:2], np.float16), w, scale, bias, scale, g.input(shape[:2], np.int32),
           scale,
           num_heads=2, window=2, order_input=1, order_output=1, order_weight=0,
           order_global_weight=0)


@generates("QOrderedAttention", MICROSOFT)
def ordered_attention(g):
    shape, scale = g.sizes(2) + [4], g.input([])
    g.expected = [shape]
    g.node(g.input(shape, np.int8), *[scale] * 4, *[g.input([4, 4], np.int8)] * 3, *[scale] * 3,
           *[g.input([4])] * 3, *[scale] * 3, g.input(shape[:2], np.int32), num_heads=2,
           qkv_hidden_sizes=[4, 4, 4], order_input=1, order_output=1, order_weight=0)


@generates("PackedAttention PackedMultiHeadAttention", MICROSOFT)
def packed_attention(g):
    batch, length = g.ints(2, 1, 3)
    tokens = g.size(1, batch * length)
    g.expected = [[tokens, 4]]
    if g.op == "PackedAttention":
        inputs = [g.input([tokens, 3]), g.input([3, 12])]
    else:
        inputs = [g.input([tokens, 4]) for _ in range(3)]
    g.node(*inputs, g.input([12]), g.input([batch, length], np.int32),
           g.input([batch + 1], np.int32), num_heads=2)


@generates("RemovePadding RestorePadding", MICROSOFT)
def padding(g):
    shape = g.sizes(3)
    g.expected, g.has_data_sizes = [[shape[0] + 1], [1], shape], True
    tokens, offsets, _, _ = g.add("RemovePadding", g.input(shape), g.input(shape[:1], np.int32),
                                  domain=MICROSOFT, outputs=4)
    g.add("RestorePadding", tokens, offsets, domain=MICROSOFT)


@generates("RelativePositionBias", MICROSOFT)
def relative_position_bias(g):
    heads, length = g.sizes(2)
    g.expected = [[1, heads, length, length]]
    g.node(g.input([8, heads]), g.scalar(length), g.scalar(length), max_distance=8)


@generates("GatedRelativePositionBias", MICROSOFT)
def gated_relative_position_bias(g):
    batch, length = g.sizes(2)
    g.expected = [[batch, 2, length, length]]
    g.node(*map(g.input, ([batch, length, 6], [6], [1, 2, length, length], [3, 4], [4],
                          [1, 2, 1, 1])), num_heads=2)


@generates("GemmaRotaryEmbedding", MICROSOFT)
def gemma_rotary_embedding(g):
    shape = g.sizes(4)
    g.expected, g.skips_runtime = [shape] * 2, True
    g.node(g.input(shape[:1] + shape[2:]), *[g.input(shape, np.float16) for _ in range(4)],
           outputs=2)


@generates("EmbedLayerNormalization QEmbedLayerNormalization", MICROSOFT, effort=4)
def embed_layer_normalization(g):
    shape, hidden, has_segments = g.sizes(2), g.int(1, 3), g.chance()
    dtype = np.uint8 if g.op[0] == "Q" else np.float32
    tables = [[g.size(), hidden], [g.size(4, 6), hidden], has_segments and [2, hidden]]
    tables += [[hidden]] * 2
    inputs = [g.input(shape, np.int32), has_segments and g.input(shape, np.int32)]
    inputs += [table and g.fixed(table, dtype) for table in tables]
    inputs.append(g.maybe(lambda: g.input(shape, np.int32, 1)))
    if g.op[0] == "Q":
        inputs += [table and g.input([], kind) for kind in (np.float32, dtype) for table in tables]
    else:
        inputs.append(g.maybe(lambda: g.fixed([g.pick(shape[0], 1), shape[1]], np.int32)))
    g.node(*inputs, outputs=2 if g.op[0] == "Q" else g.int(2, 3))
