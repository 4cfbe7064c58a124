"""Matrix products, plain and quantised."""

import math

import numpy as np

from support.graph import MICROSOFT

from . import generates
from .windows import make_quantization, make_scalar


def make_operands(g, vectors=True):
    batch, (rows, inner, columns) = g.shape(0, 2), g.sizes(3)
    g.skips_checks_if_empty = True
    lhs, rhs = g.broadcastable(batch) + [rows, inner], g.broadcastable(batch) + [inner, columns]
    return [[inner] if vectors and g.chance(0.15) else shape for shape in (lhs, rhs)]


def disregard_vectors(g, a, b):
    """ONNX Runtime does not compare the lengths of two vectors."""
    g.disregards(lambda arrays: arrays[a].ndim == arrays[b].ndim == 1 and
                 len(arrays[a]) != len(arrays[b]))


def per_column(g, rhs):
    """The shape of a scale or a zero point of the right operand."""
    return g.pick([], [1], rhs[-1:] if len(rhs) == 2 else rhs[:-2] + [1, rhs[-1]])


@generates("MatMul", effort=4)
def matmul(g):
    lhs, rhs = make_operands(g)
    a, b = g.input(lhs), g.weight(rhs)
    disregard_vectors(g, a, b)
    g.node(a, b)


@generates("MatMulInteger16", MICROSOFT)
def matmul_integer16(g):
    operands = [g.input(shape, np.int16) for shape in make_operands(g)]
    disregard_vectors(g, *operands)
    g.node(*operands)


@generates("FusedMatMul TransposeMatMul FusedMatMulActivation", MICROSOFT, effort=3)
def fused_matmul(g):
    batch, (rows, inner, columns) = g.shape(0, 2), g.sizes(3)
    g.expected, g.skips_checks_if_empty = [batch + [rows, columns]], True
    operands, attributes = [], {"activation": "Relu"} if "Activation" in g.op else {}
    for side, matrix in (("A", [rows, inner]), ("B", [inner, columns])):
        if g.chance():
            attributes[f"trans{side}"], matrix = 1, matrix[::-1]
        shape = batch + matrix
        if batch and g.op != "TransposeMatMul" and g.chance(0.3):
            attributes[f"transBatch{side}"], shape = 1, matrix[:1] + batch + matrix[1:]
        operands.append(g.input(shape))
    g.disregards(lambda arrays: any(f"transBatch{side}" in attributes and not len(arrays[name])
                                    for side, name in zip("AB", operands)))
    g.node(*operands, **attributes)


@generates("GemmFastGelu", MICROSOFT)
def gemm_fast_gelu(g):
    outer, inner, columns = g.shape(), g.size(), g.size()
    g.expected = [outer + [columns]]
    g.node(g.input(outer + [inner]), g.input([inner, columns]), g.maybe(lambda: g.input([columns])))


@generates("MatMulInteger", effort=5)
def matmul_integer(g):
    lhs, rhs = make_operands(g, vectors=False)
    g.node(g.input(lhs, np.uint8), g.weight(rhs, np.uint8),
           g.maybe(lambda: make_scalar(g, np.uint8)),
           g.maybe(lambda: g.weight(per_column(g, rhs), np.uint8)))


@generates("QLinearMatMul", effort=4)
def qlinear_matmul(g):
    lhs, rhs = make_operands(g, vectors=False)
    shape = per_column(g, rhs)
    g.node(g.input(lhs, np.uint8), *make_quantization(g), g.weight(rhs, np.uint8), g.weight(shape),
           g.weight(shape, np.uint8), *make_quantization(g))


@generates("DynamicQuantizeMatMul MatMulIntegerToFloat", MICROSOFT, effort=3)
def matmul_to_float(g):
    outer, inner, columns = g.shape(1, 2), g.size(), g.size()
    shape, g.skips_checks_if_empty = g.pick([], [columns]), True
    w, scale = g.weight([inner, columns], np.uint8), g.fixed(shape)
    zero = g.maybe(lambda: g.fixed(shape, np.uint8))
    g.disregards(lambda arrays: arrays[scale].size not in (1, arrays[w].shape[-1]))
    bias = g.needs(g.maybe(lambda: g.weight([columns])), lambda arrays: arrays[w].shape[-1])
    if g.op == "DynamicQuantizeMatMul":
        g.node(g.input(outer + [inner]), w, scale, zero, bias)
    else:
        g.node(g.input(outer + [inner], np.uint8), w, g.fixed([]), scale,
               g.maybe(lambda: make_scalar(g, np.uint8)), zero, bias)


def make_gemm(g):
    """The shapes of the operands, the result and the bias, and the attributes."""
    rows, inner, columns = g.sizes(3)
    flips = {"transA": g.int(0, 1), "transB": g.int(0, 1)}
    lhs, rhs = [rows, inner][::1 - 2 * flips["transA"]], [inner, columns][::1 - 2 * flips["transB"]]
    # ONNX Runtime takes a vector on the left only if it can't infer that rank.
    g.keeps_ranks = True
    return lhs, rhs, [rows, columns], g.broadcastable([rows, columns]), flips


@generates("Gemm", effort=3)
@generates("FusedGemm GemmFloat8", MICROSOFT, effort=2)
def gemm(g):
    lhs, rhs, result, bias, attributes = make_gemm(g)
    g.expected = [result] if g.domain or g.opset < 6 else None
    has_bias = g.opset < 11 or g.chance(0.7)
    g.node(g.input(lhs), g.weight(rhs), has_bias and g.input(bias), **attributes,
           **{"activation": "Relu"} if g.op == "FusedGemm" else {}
           if g.domain else {"broadcast": 1})


@generates("QGemm", MICROSOFT, effort=4)
def qgemm(g):
    lhs, rhs, result, bias, attributes = make_gemm(g)
    shape = g.pick([], result[1:])
    g.node(g.input(lhs, np.uint8), *make_quantization(g), g.weight(rhs, np.uint8), g.weight(shape),
           g.weight(shape, np.uint8), g.maybe(lambda: g.input(bias, np.int32)),
           *(g.maybe(lambda: make_quantization(g)) or ()), **attributes)


@generates("MatMulNBits", MICROSOFT, effort=3)
def matmul_nbits(g):
    inner, columns, block, bits = g.pick(16, 40, 64), g.int(1, 4), g.pick(16, 32), g.pick(4, 8)
    blocks = -(-inner // block)
    zeros = -(-blocks * bits // 8)
    g.node(g.input(g.shape(0, 2) + [inner]),
           g.fixed([columns, blocks, block * bits // 8], np.uint8),
           g.input(g.pick([columns * blocks], [columns, blocks])),
           g.maybe(lambda: g.input(g.pick([columns * zeros], [columns, zeros]), np.uint8)), None,
           g.maybe(lambda: g.fixed([columns])), K=inner, N=columns, bits=bits, block_size=block)


@generates("MatMulBnb4", MICROSOFT)
def matmul_bnb4(g):
    inner, columns = 16 * g.int(1, 2), g.int(1, 4)
    g.node(g.input(g.shape(0, 2) + [inner]), g.fixed([inner * columns // 2], np.uint8),
           g.fixed([inner * columns // 16]), K=inner, N=columns, block_size=16, quant_type=1)


@generates("MatMulFpQ4", MICROSOFT)
def matmul_fp_q4(g):
    outer, columns = g.shape(1, 2), g.int(1, 3)
    g.expected, g.skips_runtime = [outer + [columns]], True
    g.node(g.input(outer + [32]), g.fixed([21 * columns], np.uint8), g.constant([32, columns]))


EQUATIONS = ["ij,jk->ik", "bij,bjk", "ii->i", "...ii", "i,j", "ij->", "bhqd,bhkd->bhqk",
             "ij,ij,j->i",
             "...ij,...jk->...ik", "i...,i...->...", "ab, bC", "...i->...", "i,i", "ij->ji"]


@generates("Einsum", effort=10)
def einsum(g):
    equation, batch, sizes = g.pick(*EQUATIONS), g.shape(0, 2), {}
    operands = []
    for term in equation.replace(" ", "").replace("...", ".").partition("->")[0].split(","):
        operands.append(g.input([size for letter in term for size in (
            batch if letter == "." else [sizes.setdefault(letter, g.size())])]))
    g.disregards(lambda arrays: not all(arrays[name].size for name in operands))
    g.node(*operands, equation=equation)


@generates("Det")
@generates("Inverse", MICROSOFT)
def square_matrices(g):
    x = g.input(g.shape(0, 2) + [g.size()] * 2)
    g.overruns(lambda arrays: arrays[x].shape[-1] != arrays[x].shape[-2])
    g.node(x)


@generates("CDist", MICROSOFT)
def distances(g):
    inner = g.size()
    g.node(g.input([g.size(), inner]), g.input([g.size(), inner]), metric="sqeuclidean")


@generates("MoE QMoE", MICROSOFT, effort=3)
def experts(g):
    outer, count, hidden, inner = g.shape(1, 2), g.int(2, 3), 32, 16
    x, router = g.input(outer + [hidden]), g.input([math.prod(outer), count])
    biases = [g.maybe(lambda: g.input([count, size])) for size in (2 * inner, hidden)]
    attributes = {"k": g.int(1, 2), "activation_type": "swiglu", "swiglu_fusion": 1}
    if g.op == "MoE":
        g.node(x, router, g.fixed([count, 2 * inner, hidden]), biases[0],
               g.fixed([count, hidden, inner]), biases[1], **attributes)
        return
    bits = g.pick(4, 8)
    g.node(x, router, g.fixed([count, 2 * inner, hidden * bits // 8], np.uint8),
           g.input([count, 2 * inner]), biases[0],
           g.fixed([count, hidden, inner * bits // 8], np.uint8), g.input([count, hidden]),
           biases[1], expert_weight_bits=bits, **attributes)
