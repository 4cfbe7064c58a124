"""Sequences, optionals and control flow. Each graph ends in tensors, which have shapes."""

import numpy as np
from onnx import TensorProto, helper

from . import generates


def make_sequence(g, tail):
    items = [g.input([g.size()] + tail) for _ in range(g.int(2, 3))]
    return g.add("SequenceConstruct", *items)


def join(g, sequence):
    g.add("ConcatFromSequence", sequence, axis=0)


@generates("SequenceConstruct SequenceAt")
def sequence_at(g):
    g.add("SequenceAt", make_sequence(g, g.shape(0, 2)), g.constant(g.int(-3, 2)))


@generates("ConcatFromSequence")
def concat_from_sequence(g):
    shape, stacks = g.shape(), g.int(0, 1)
    sequence = g.add("SequenceConstruct", *[g.input(shape) for _ in range(g.int(1, 3))])
    g.node(sequence, axis=g.axis(len(shape) + stacks), new_axis=stacks)


@generates("SequenceEmpty SequenceInsert")
def sequence_insert(g):
    tail = g.shape(0, 2)
    sequence = g.add("SequenceEmpty") if g.op == "SequenceEmpty" else make_sequence(g, tail)
    position = g.maybe(lambda: g.constant(g.pick(0, 0, -1, 2)))
    join(g, g.add("SequenceInsert", sequence, g.input([g.size()] + tail), position))


@generates("SequenceErase")
def sequence_erase(g):
    join(g, g.node(make_sequence(g, g.shape(0, 2)), g.maybe(lambda: g.constant(g.int(-3, 2)))))


@generates("SequenceLength")
def sequence_length(g):
    sequence = g.add("SplitToSequence", g.input(g.shape()))
    g.add("Range", g.constant(0), g.node(sequence), g.constant(1))


@generates("SplitToSequence", effort=3)
def split_to_sequence(g):
    shape = g.shape()
    axis = g.axis(len(shape))
    split = g.pick(None, 2, [1, shape[axis] - 1])
    sequence = g.node(g.input(shape), split and g.constant(split), axis=axis, keepdims=g.int(0, 1))
    g.add("SequenceAt", sequence, g.constant(g.int(-1, 0)))


@generates("SequenceMap")
def sequence_map(g):
    body = g.subgraph({"item": (np.float32, None)},
                      lambda item: [g.add("Concat", item, item, axis=0)])
    body.output[0].type.tensor_type.elem_type = TensorProto.FLOAT
    g.add("SequenceAt", g.node(make_sequence(g, g.shape(0, 2)), body=body), g.constant(g.int(0, 1)))


@generates("Optional OptionalGetElement")
def optional_get_element(g):
    g.add("OptionalGetElement", g.add("Optional", g.input(g.shape(0))))


@generates("OptionalHasElement")
def optional_has_element(g):
    empty = {"type": helper.make_tensor_type_proto(TensorProto.FLOAT, [2])}
    g.node(g.add("Optional", g.input(g.shape(0))) if g.chance() else g.add("Optional", **empty))


@generates("If")
def branch(g):
    shape = g.shape()
    x = g.input(shape)
    if g.opset >= 11:
        condition = g.add("Greater", g.scalar(shape[0]), g.constant(2))
        other = g.subgraph({}, lambda: [g.add("Concat", x, x, axis=0)])
    else:
        condition, other = g.fixed([], bool), g.subgraph({}, lambda: [g.add("Abs", x)])
    g.node(condition, then_branch=g.subgraph({}, lambda: [g.add("Neg", x)]), else_branch=other)


@generates("Loop")
def loop(g):
    # Where the two differ on another axis, which one counts depends on which is empty, and has no
    # formula of the trips. test_control_flow.py requires formulas where they don't differ.
    g.waived, g.skips_checks_if_empty = "formulas", True
    tail = g.shape(0, 2)
    start, step = g.input([g.size()] + tail), g.input([g.size()] + tail)
    # Only the check at loading refuses an empty operand of another rank, and it sees no ranks here.
    g.disregards(lambda arrays: arrays[start].ndim != arrays[step].ndim
                 and 0 in (arrays[start].size, arrays[step].size))
    inputs = {"round": (np.int64, []), "go": (bool, []), "carried": (np.float32, None)}
    body = g.subgraph(inputs, lambda _, go, carried: [go, g.add("Concat", carried, step, axis=0)])
    g.node(g.scalar(g.size()), g.constant(True, bool), start, body=body)


@generates("Scan", effort=2)
def scan(g):
    shape, steps = g.shape(1, 2), g.size()
    body = g.subgraph({"state": (np.float32, None), "item": (np.float32, None)},
                      lambda state, item: [g.add("Neg", state), g.add("Neg", item)])
    if g.opset < 9:
        batch = g.size()
        g.node(None, g.input([batch] + shape), g.input([batch, steps] + shape), outputs=2,
               body=body, num_scan_inputs=1)
        return
    axis = g.int(0, len(shape))
    items = g.input(shape[:axis] + [steps] + shape[axis:])
    g.node(g.input(shape), items, outputs=2, body=body, num_scan_inputs=1, scan_input_axes=[axis],
           scan_output_axes=[g.axis(len(shape) + 1, g.opset >= 11)])
