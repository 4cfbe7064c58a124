"""Random nests of loops, branches and sequences. The answer may be vague, but never wrong."""

import itertools
import random

import numpy as np
import onnx.parser

from support.compare import Comparison
from support.oracles import run_in_runtime


class Program:
    """Writes nodes on three kinds of value: vectors, lists of one integer, and sequences."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.numbers = itertools.count()

    def name(self):
        return f"v{next(self.numbers)}"

    def pick(self, values):
        """Prefers recent values, so that the nodes of a body depend on its inputs."""
        return self.random.choice(values + values[-2:] * 2)

    def write(self, scope, count, depth):
        lines = []
        for _ in range(count):
            kind, node = self.make_node(scope, lines, depth)
            name = self.name()
            lines.append(f"{name} = {node}")
            scope[kind].append(name)
        return " ".join(lines)

    def make_node(self, scope, lines, depth):
        v, w = self.pick(scope["vector"]), self.pick(scope["vector"])
        i, j = self.pick(scope["integer"]), self.pick(scope["integer"])
        s = self.pick(scope["sequence"])
        if depth < 2 and self.random.random() < (0.4, 0.2)[depth]:
            make = self.random.choice([self.make_loop, self.make_loop, self.make_branch])
            kind = self.random.choice(["vector", "vector", "integer", "sequence"])
            return kind, make(scope, kind, lines, depth + 1)
        return self.random.choice([
            ("vector", f"Concat <axis = 0> ({v}, {w})"), ("vector", f"Slice ({v}, {i}, {j})"),
            ("vector", f"Concat <axis = 0> ({v}, item)"), ("vector", f"Add ({v}, {w})"),
            ("vector", f"Gather ({v}, {i})"), ("vector", f"ConstantOfShape ({i})"),
            ("vector", f"ConcatFromSequence <axis = 0> ({s})"),
            ("vector", f"SequenceAt ({s}, {i})"), ("sequence", f"SequenceInsert ({s}, {v})"),
            ("sequence", f"SequenceErase ({s})"), ("sequence", f"SplitToSequence ({v}, two)"),
            ("integer", f"Shape ({v})"), ("integer", f"Add ({i}, {j})"),
            ("integer", f"Sub ({i}, {j})"), ("integer", f"Min ({i}, {j})")])

    def compare(self, scope):
        op = self.random.choice(["Less", "Less", "Equal", "Greater"])
        return f"{op} ({self.pick(scope['integer'])}, {self.pick(scope['integer'])})"

    def make_body(self, scope, kind, depth):
        """The nodes of a subgraph, and the declaration of its output."""
        text, out = self.write(scope, self.random.randint(1, 3), depth), self.name()
        return f"{text} {out} = Identity ({scope[kind][-1]})", f"{TYPES[kind]} {out}"

    def make_branch(self, scope, kind, lines, depth):
        condition = self.name()
        lines.append(f"{condition} = {self.compare(scope)}")
        branches = []
        for side in ("then", "else"):
            text, out = self.make_body({k: list(v) for k, v in scope.items()}, kind, depth)
            branches.append(f"{side}_branch = b () => ({out}) {{ {text} }}")
        return f"If ({condition}) <{', '.join(branches)}>"

    def make_loop(self, scope, kind, lines, depth):
        counter, listed, go, again, carried = (self.name() for _ in range(5))
        inner = {k: list(v) for k, v in scope.items()}
        inner["integer"].append(listed)
        inner[kind].append(carried)
        text, out = self.make_body(inner, kind, depth)
        goes_on = self.compare(inner) if self.random.random() < 0.3 else f"Identity ({go})"
        trips = self.random.choice(scope["integer"][:5] + [scope["integer"][-1]] * (depth > 1))
        return (f"Loop ({trips}, yes, {self.pick(scope[kind])}) <body = b (int64 {counter}, "
                f"bool {go}, {TYPES[kind]} {carried}) => (bool[] {again}, {out}) {{ "
                f"{listed} = Unsqueeze ({counter}, i0) {text} {again} = {goes_on} }}>")

    def to_model(self):
        scope = {"vector": ["x", "y"], "integer": ["i0", "i1", "i2", "l", "m"], "sequence": ["s"]}
        text = self.write(scope, self.random.randint(2, 4), 0)
        return onnx.parser.parse_model(f"""
          <ir_version: 8, opset_import: ["" : 18]>
          model (float[L] x, float[M] y) => (float[] out, float[] counted, float[] listed)
              <int64[1] i0 = {{0}}, int64[1] i1 = {{1}}, int64[1] i2 = {{2}}, int64 two = {{2}},
               bool yes = {{1}}, float[1] item = {{0.0}}> {{
            l = Shape (x) m = Shape (y) s = SequenceConstruct (x, y) {text}
            out = Identity ({scope["vector"][-1]})
            count = Abs ({scope["integer"][-1]}) counted = ConstantOfShape (count)
            all = SequenceInsert ({scope["sequence"][-1]}, item)
            listed = ConcatFromSequence <axis = 0> (all)
          }}""")


TYPES = {"vector": "float[]", "integer": "int64[]", "sequence": "seq(float[])"}


def test_random_control_flow(reporter, seeds):
    points = [{"L": length, "M": width} for length, width in itertools.product(range(5), repeat=2)]
    feeds = [{"x": np.zeros(p["L"], "f"), "y": np.zeros(p["M"], "f")} for p in points]
    ran = 0
    for seed in range(10 * seeds.start, 10 * seeds.stop):
        model = Program(seed).to_model()
        runs = list(zip(points, run_in_runtime(model, feeds)))
        Comparison(reporter, model, f"flow-{seed}", waived="shapes").check(runs)
        ran += any(not outcome.error for _, outcome in runs)
    assert ran >= 5 * len(seeds), "too few of the programs run at any size"
