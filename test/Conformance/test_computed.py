"""Sizes and indices that a graph computes, from its inputs' sizes or from their elements."""

import numpy as np
import pytest
from onnx import TensorProto, numpy_helper

from support.compare import Comparison
from support.graph import Graph, noise
from support.oracles import run_in_runtime

END = 2**63 - 1
ONE = numpy_helper.from_array(np.ones(1, np.int64))


def compare(reporter, g, name, points, **options):
    """Checks a graph at these points, and returns its report and the number that ran."""
    model = g.to_model()
    points = [{size: point[size] for size in g.valid} for point in points]
    outcomes = run_in_runtime(model, [g.feed(point) for point in points])
    comparison = Comparison(reporter, model, name, **options)
    runs = [(point, outcome) for point, outcome in zip(points, outcomes)
            if outcome.error or not g.is_disregarded(point, g.feed(point))]
    g.random.shuffle(runs)
    comparison.check(runs, bound_runs=2)
    return comparison.free, sum(not outcome.error for outcome in outcomes)


def each_seed(seeds, effort):
    return range(seeds.start * effort, seeds.stop * effort)


def cut(g, value, start, end, axis=0, step=1):
    return g.add("Slice", value, g.list([start]), g.list([end]), g.list([axis]), g.list([step]))


def unsqueeze(g, value, axis):
    return g.add("Unsqueeze", value, g.constant([axis]))


def cast(g, value, *types):
    for to in types:
        value = g.add("Cast", value, to=to)
    return value


def gather_nd(g, shape, indices):
    """ONNX Runtime overlooks an index of 0 into an empty axis, and reads out of bounds."""
    table = g.fixed(shape)
    g.disregards(lambda arrays: arrays[table].size == 0)
    g.add("GatherND", table, indices)


def count(g, limit, start=0, step=1):
    return g.add("Range", g.scalar(start), g.scalar(limit), g.scalar(step))


class Indices:
    """Builds integer matrices whose extents are `rows` or 1, and `columns` or 1."""

    def __init__(self, g, rows, columns):
        self.g, self.extents = g, [rows, columns]

    def number(self, least=-3):
        return self.g.scalar(self.g.pick(self.g.int(least, 4), self.g.pick(*self.extents)))

    def source(self):
        g = self.g
        axis = g.int(0, 1)
        size = self.extents[axis]
        line = g.pick(
            lambda: count(g, size),
            lambda: count(g, 0, size, -1),
            lambda: cut(g, g.constant(np.arange(g.pick(8, 300))), 0, size),
            lambda: g.add("CumSum", g.add("ConstantOfShape", g.list([size]), value=ONE),
                          g.constant(0), exclusive=g.int(0, 1), reverse=g.int(0, 1)),
            lambda: g.add("CumSum", cast(g, g.fixed([size], bool, noise), TensorProto.INT64),
                          g.constant(0), exclusive=g.int(0, 1)))()
        return unsqueeze(g, line, 1 - axis)

    def through_floats(self, value):
        g = self.g
        scaled = g.add(g.pick("Mul", "Div", "Add", "Sub"), cast(g, value, TensorProto.FLOAT),
                       g.constant(g.pick(2, 0.5, -1, 1.5, 3), np.float32))
        return cast(g, g.add(g.pick("Floor", "Ceil", "Neg"), scaled), TensorProto.INT64)

    def by_cases(self, value):
        """A function of `value` on each side of a threshold, as T5 has for its buckets."""
        g = self.g

        def logarithm():
            real = g.add("Div", cast(g, value, TensorProto.FLOAT), g.constant(2, np.float32))
            whole = cast(g, g.add("Mul", g.add("Log", real), g.constant(3, np.float32)),
                         TensorProto.INT64)
            return g.add("Min", whole, self.number(0))

        def side():
            return g.pick(lambda: value, self.number, logarithm,
                          lambda: g.add(g.pick("Add", "Sub", "Mul"), self.number(), value),
                          lambda: g.add("Add", value, self.source()))()

        operands = g.random.sample([value, g.pick(self.number, self.source)()], 2)
        mask = g.add(g.pick("Less", "LessOrEqual", "Greater", "GreaterOrEqual"), *operands)
        return g.add("Where", g.add("Not", mask) if g.chance(0.3) else mask, side(), side())

    def floor_divide(self, value):
        g, divisor = self.g, self.g.constant(self.g.pick(2, 3, -2))
        differs = g.add("Not", g.add("Equal", g.add("Sign", value), g.add("Sign", divisor)))
        rounds = g.add("And", differs, cast(g, g.add("Mod", value, divisor), TensorProto.BOOL))
        return g.add("Sub", g.add("Div", value, divisor), cast(g, rounds, TensorProto.INT64))

    def arithmetic(self, depth):
        g = self.g
        if depth == 0:
            return self.source()
        value = self.arithmetic(depth - 1)
        operations = "Add", "Sub", "Mul", "Min", "Max"
        return g.pick(
            lambda: g.add(g.pick(*operations), value, self.number()),
            lambda: g.add(g.pick(*operations), self.number(), value),
            lambda: g.add(g.pick(*operations), value, self.arithmetic(depth - 1)),
            lambda: g.add(g.pick("Add", "Sub"), value, self.source()),
            lambda: g.add(g.pick("Div", "Mod"), value, g.constant(g.pick(2, 3, -2))),
            lambda: g.add(g.pick("Neg", "Abs"), value),
            lambda: g.add("Clip", value, self.number(), self.number(0)),
            lambda: g.add("Where", g.add(g.pick("Less", "GreaterOrEqual", "Equal"), value,
                                         self.number()), value, self.source()),
            lambda: cast(g, value, g.pick(TensorProto.INT32, TensorProto.UINT8), TensorProto.INT64),
            lambda: self.by_cases(value),
            lambda: self.floor_divide(value),
            lambda: self.through_floats(value))()

    def move(self, value):
        g = self.g
        axis = g.int(0, 1)
        return g.pick(
            lambda: g.add("Transpose", value),
            lambda: cut(g, value, g.int(-3, 2), g.pick(END, 3, -1, self.extents[0]), axis,
                        g.int(1, 2)),
            lambda: cut(g, value, g.int(-2, 2), -END, axis, -g.int(1, 2)),
            lambda: g.add("Expand", value, g.list(self.extents)),
            lambda: g.add("Tile", value, g.constant(g.ints(2, 1, 2))),
            lambda: g.add("Flatten", value, axis=g.int(0, 2)),
            lambda: g.add("Concat", value, g.add("Add", cut(g, value, 1, END, axis), self.number()),
                          axis=axis),
            lambda: g.add("Gather", value, g.pick(g.constant([g.int(-2, 1)]), count(g, 2)),
                          axis=axis),
            lambda: g.add("Pad", value, g.constant(g.ints(4, 0, 1)), self.number()),
            lambda: g.add(g.pick("ReduceMax", "ReduceMin", "ReduceSum"), value, g.constant([axis])),
            lambda: g.add("Add", value, self.number()))()

    def any(self):
        value = self.arithmetic(self.g.int(0, 2))
        for _ in range(self.g.int(0, 2)):
            value = self.move(value)
        return value


def sweep(g, rows, columns, table):
    """Every length of the table for a few shapes of the indices, so that no limit is missed."""
    return [{rows.name: a, columns.name: b, table.name: length}
            for a, b in [(1, 1), (0, 2), g.ints(2, 2, 5), g.ints(2, 1, 9)]
            for length in [*range(20), 1000]]


def test_random_indices_are_never_wrong(reporter, seeds):
    ran = exact = 0
    for seed in each_seed(seeds, 8):
        g = Graph(f"indices {seed}")
        rows, columns, length = g.sizes(3)
        indices = Indices(g, rows, columns).any()
        if g.chance(0.7):
            g.add("Gather", g.fixed([length]), indices)
        else:
            column = unsqueeze(g, indices, -1)
            pairs = g.add("Concat", column, g.add("Mul", column, g.constant(2)), axis=-1)
            gather_nd(g, [length, 9], g.add("Sub", pairs, g.constant([0, 1])))
        report, runs = compare(reporter, g, f"indices-{seed}", sweep(g, rows, columns, length),
                               waived="shapes")
        ran, exact = ran + runs, exact + report.exact
    assert ran and exact, "nothing was put to the test"


def learned_positions(g, past, new, length):
    g.add("Gather", g.fixed([length, 2]), g.add("Add", count(g, new), g.scalar(past)))


def stored_positions(g, batch, new, length):
    positions = cut(g, g.constant([np.arange(512)]), 0, new, axis=1)
    g.add("Gather", g.fixed([length, 2]), g.add("Expand", positions, g.list([batch, new])))


def counted_positions(g, past, new, length):
    ones = g.add("ConstantOfShape", g.list([1, new]), value=ONE)
    positions = g.add("Mul", g.add("CumSum", ones, g.constant(1)), ones)
    g.add("Gather", g.fixed([length, 2]), cut(g, positions, past, END, axis=1))


def flattened_mask(g, batch, new, length):
    starts = g.add("Mul", unsqueeze(g, count(g, batch), 1), g.scalar(length))
    g.add("Gather", g.add("Reshape", g.fixed([batch, length]), g.constant([-1])),
          g.add("Add", starts, count(g, new)))


def coordinates(g, rows, columns):
    lines = unsqueeze(g, count(g, rows), 1), count(g, columns)
    return g.add("Concat", *[unsqueeze(g, g.add("Expand", line, g.list([rows, columns])), -1)
                             for line in lines], axis=-1)


def indexed_mask(g, batch, new, length):
    gather_nd(g, [4, length], coordinates(g, batch, new))


def assigned_block(g, rows, columns, length):
    g.add("ScatterND", g.fixed([length, 6]), coordinates(g, rows, columns),
          g.fixed([rows, columns]))


def relative_positions(g, queries, keys, length):
    distances = g.add("Sub", unsqueeze(g, count(g, queries), 1), count(g, keys))
    g.add("Gather", g.fixed([length]), g.add("Clip", distances, g.constant(-4), g.constant(6)))


def sliding_frames(g, frames, window, length):
    starts = unsqueeze(g, g.add("Mul", count(g, frames), g.constant(2)), 1)
    g.add("Gather", g.fixed([length]), g.add("Add", starts, count(g, window)))


def halved_positions(g, batch, new, length):
    """`arange(new) // 2`, as torch's exporter writes it."""
    positions, two = count(g, new), g.constant(2)
    differs = g.add("Not", g.add("Equal", g.add("Sign", positions), g.constant(1)))
    rounds = g.add("And", differs, cast(g, g.add("Mod", positions, two), TensorProto.BOOL))
    halves = g.add("Sub", g.add("Div", positions, two), cast(g, rounds, TensorProto.INT64))
    g.add("Gather", g.fixed([length]), g.add("Expand", halves, g.list([batch, new])))


def chosen_token(g, batch, new, length):
    columns = [unsqueeze(g, line, 1) for line in (count(g, batch), g.fixed([batch], np.int64))]
    gather_nd(g, [length, new], g.add("Concat", *columns, axis=1))


@pytest.mark.parametrize("pattern", [
    learned_positions, stored_positions, counted_positions, flattened_mask, indexed_mask,
    assigned_block, relative_positions, sliding_frames, halved_positions, chosen_token])
def test_usual_indices_give_exact_conditions(reporter, pattern):
    g = Graph(pattern.__name__)
    sizes = g.sizes(3)
    pattern(g, *sizes)
    _, ran = compare(reporter, g, pattern.__name__, sweep(g, *sizes))
    assert ran


def test_bound_sizes_round_and_wrap_as_at_run_time(reporter, seeds):
    for seed in each_seed(seeds, 6):
        g = Graph(f"arithmetic {seed}")
        size = g.size()
        dtype = g.pick(np.float32, np.float32, np.float64, np.int32, np.int64)
        is_float = np.issubdtype(dtype, np.floating)
        value = g.list([size], dtype)
        for _ in range(g.int(1, 3)):
            if is_float and g.chance(0.3):
                value = g.add(g.pick("Floor", "Ceil", "Round"), value)
            else:
                numbers = (0.5, 0.7, 1.3, 3, 10, 1e-6, 1 / 3) if is_float else (2, 3, -7, 40000)
                value = g.add(g.pick("Add", "Sub", "Mul", "Div", "Max"), value,
                              g.constant(g.pick(*numbers), dtype))
        extent = g.add("Mod", cast(g, value, TensorProto.INT64), g.constant(1009))
        g.add("ConstantOfShape", extent)
        points = [{size.name: n} for n in [*range(40), *g.ints(30, 40, 100000)]]
        compare(reporter, g, f"arithmetic-{seed}", points, waived="formulas")


def find_rows(g, scores):
    """The indices of some scores, as detectors pick them."""
    def above():
        mask = g.add("Greater", scores, g.constant(0.5, np.float32))
        return g.add("Squeeze", g.add("NonZero", mask), g.constant([0]))

    def best():
        k = g.add("Min", g.add("Shape", scores), g.constant([g.int(1, 4)]))
        return g.add("TopK", scores, k, outputs=2)[1]

    def distinct():
        return g.add("Unique", scores, outputs=2)[1]

    def suppressed():
        boxes = g.add("Mul", g.add("Reshape", scores, g.constant([1, -1, 1])),
                      g.constant([1, 1, 2, 2], np.float32))
        kept = g.add("NonMaxSuppression", boxes, g.add("Reshape", scores, g.constant([1, 1, -1])),
                     g.constant([g.pick(3, END)]), g.constant([0.5], np.float32))
        return g.add("Gather", kept, g.constant(2), axis=1)

    return g.pick(above, best, distinct, suppressed)()


def test_sizes_that_data_decides_have_names_and_bounds(reporter, seeds):
    for seed in each_seed(seeds, 3):
        g = Graph(f"detector {seed}")
        size = g.size()
        scores, boxes = g.fixed([size], fill=noise), g.fixed([size, 4])
        for _ in range(g.int(1, 3)):
            rows = find_rows(g, scores)
            if g.chance(0.3):
                rows = cut(g, rows, 0, 2)
            scores, boxes = g.add("Gather", scores, rows), g.add("Gather", boxes, rows)
        g.add("Concat", boxes, unsqueeze(g, scores, 1), axis=1)
        _, ran = compare(reporter, g, f"detector-{seed}", [{size.name: n} for n in range(12)],
                         has_data_sizes=True)
        assert ran


@pytest.mark.parametrize("shift", [1, 3, -3, "size"])
def test_a_roll_keeps_its_extent(reporter, shift):
    g = Graph("roll")
    size, other = g.sizes(2)
    value, shift = g.fixed([size]), other if shift == "size" else shift
    g.add("Concat", cut(g, value, shift, END), cut(g, value, 0, shift), axis=0)
    points = [{size.name: n, other.name: m} for n in range(6) for m in range(6)]
    report, _ = compare(reporter, g, "roll", points)
    assert report.json["results"][-1] == [size.name]
