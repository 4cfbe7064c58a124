"""Recurrent ops, and ops on signals."""

import numpy as np

from support.graph import MICROSOFT, Size

from . import generates


def make_recurrent(g, gates, states):
    """The inputs that all recurrent ops share, the shapes of the results, and the attributes."""
    steps, batch, inputs, hidden = g.size(), g.size(), g.size(), g.int(1, 3)
    direction = g.pick("forward", "reverse", "bidirectional")
    ways = 1 + (direction == "bidirectional")
    state = [ways, batch, hidden]
    weights = [[ways, gates * hidden, size] for size in (inputs, hidden)]
    rest = [g.maybe(lambda: g.weight([ways, 2 * gates * hidden])),
            g.maybe(lambda: g.input([batch], np.int32)),
            *[g.maybe(lambda: g.input(state)) for _ in range(states)]]
    if states == 2:
        rest.append(g.maybe(lambda: g.input([ways, 3 * hidden])))
    results = [[steps, ways, batch, hidden]] + [state] * states
    attributes = {"hidden_size": hidden, "direction": direction, "outputs": len(results)}
    return g.input([steps, batch, inputs]), weights, rest, results, attributes


@generates("RNN GRU LSTM", effort=4)
def recurrent(g):
    gates, states = {"RNN": (1, 1), "GRU": (3, 1), "LSTM": (4, 2)}[g.op]
    x, weights, rest, g.expected, attributes = make_recurrent(g, gates, states)
    w, r = map(g.weight, weights)
    # It does not check a weight that it has packed, nor any of an LSTM.
    g.overruns(lambda arrays: list(arrays[r].shape) != weights[1] or
               list(arrays[w].shape) != weights[0][:2] + [arrays[x].shape[2]])
    g.disregards(lambda arrays: g.op == "GRU" and not arrays[x].shape[2])
    g.node(x, w, r, *rest, output_sequence=1, **attributes)


@generates("DynamicQuantizeLSTM", MICROSOFT, effort=3)
def quantized_lstm(g):
    x, weights, rest, _, attributes = make_recurrent(g, 4, 2)
    shape = weights[0][:g.int(1, 2)]
    w, r = [g.weight([ways, size, gates], np.uint8) for ways, gates, size in weights]
    ways, gates, hidden = weights[1]
    g.overruns(lambda arrays: arrays[r].shape != (ways, hidden, gates) or
               arrays[w].shape != (ways, arrays[x].shape[2], gates))
    g.node(x, w, r, *rest,
           *[g.fixed(shape, dtype) for dtype in (np.float32, np.uint8) * 2], **attributes)


@generates("DFT", effort=5)
def dft(g):
    shape, parts = g.shape(2, 3), g.int(1, 2)
    axis = g.pick(g.int(1, len(shape) - 1), -2)
    length = g.maybe(lambda: g.scalar(g.pick(g.size(1, 6), 4)))
    onesided = g.maybe(1) if parts == 1 else None
    g.node(g.input(shape + [parts]), length, g.opset >= 20 and g.constant(axis), axis=axis,
           onesided=onesided, inverse=None if onesided else g.maybe(1))


@generates("STFT", effort=5)
def stft(g):
    frame, parts = g.size(2, 4), g.int(1, 2)
    window = g.maybe(lambda: g.input([frame]))
    g.disregards(lambda arrays: window and arrays[window].ndim != 1)
    length = g.scalar(frame) if not window or g.chance() else None
    g.node(g.input([g.size(), g.size(4, 12), parts]), g.scalar(g.pick(g.size(), 2)), window, length,
           onesided=g.int(0, 1) if parts == 1 else 0)


@generates("BlackmanWindow HammingWindow HannWindow")
def window(g):
    g.node(g.scalar(g.size()), periodic=g.int(0, 1))


@generates("MelWeightMatrix", effort=2)
def mel_weight_matrix(g):
    length = g.pick(g.size(8, 16), g.int(8, 16))
    g.waived = "exact" if isinstance(length, Size) else None
    g.node(g.scalar(g.size()), g.scalar(length), g.constant(8000),
           g.constant(0, np.float32), g.constant(g.pick(3000, 4000), np.float32))


@generates("Rfft Irfft", MICROSOFT)
def real_fft(g):
    outer, length = g.shape(1, 2), 2 * g.int(1, 4)
    shapes = [outer + [length], outer + [length // 2 + 1, 2]][::1 if g.op == "Rfft" else -1]
    g.expected = shapes[1:]
    g.node(g.input(shapes[0]), signal_ndim=1)


@generates("ComplexMul ComplexMulConj", MICROSOFT)
def complex_product(g):
    shape = g.shape()
    g.expected = [shape + [2]]
    g.node(g.input(shape + [2]), g.input(g.broadcastable(shape) + [2]))
