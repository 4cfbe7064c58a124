"""Loops, branches and sequences that work on sizes, at every pair of small sizes."""

import itertools

import numpy as np
import onnx.parser
import pytest

from support.compare import Comparison
from support.oracles import run_in_runtime

MODEL = """
<ir_version: 8, opset_import: ["" : 18]>
model (float[L] x, float[M] y, float[L, M] table) => (float[] out)
    <int64 zero = {0}, int64 one = {1}, int64 two = {2}, int64 three = {3}, int64 back = {-1},
     int64 hundred = {100}, int64[1] first = {0}, int64[1] ones = {1}, int64[1] twos = {2},
     int64[1] end = {9223372036854775807}, bool yes = {1}, float[1] item = {0.0}> {
  l = Size (x)
  m = Size (y)
  BODY
}"""


def loop(body, trips="m", start="yes", value="x", out="out", stacked=""):
    """A loop whose body takes `i`, `go` and `v`, and gives `w`, and maybe `again` and `s`."""
    again = "" if "again =" in body else "again = Identity (go)"
    return f"""{"last, " if stacked else ""}{out} = Loop ({trips}, {start}, {value})
      <body = b (int64 i, bool go, float[] v) => (bool again, float[] w{stacked and ", " + stacked})
       {{ {body} {again} }}>"""


def branch(condition, if_true, if_false, out="out"):
    return f"""{out} = If ({condition}) <then_branch = t () => (float[] a) {{ {if_true} }},
                                         else_branch = e () => (float[] b) {{ {if_false} }}>"""


def collect(body, trips="m"):
    """Gives `list` the value `s` of each round."""
    return f"""none = SequenceEmpty ()
      list = Loop ({trips}, yes, none) <body = b (int64 i, bool go, seq(float[]) v)
          => (bool again, seq(float[]) w)
          {{ {body} w = SequenceInsert (v, s) again = Identity (go) }}>"""


GROW = "w = Concat <axis = 0> (v, y)"
KEEP = "w = Identity (v) "
FRAME = "from = Mul (i, twos) to = Add (from, twos) s = Slice (x, from, to)"
PREFIX = "to = Add (i, ones) s = Slice (x, first, to)"
INNER = """w = Loop (TRIPS, yes, v) <body = c (int64 j, bool on, float[] p)
    => (bool more, float[] q) { q = Concat <axis = 0> (p, item) more = Identity (on) }>"""
SHORTER = "less = Less (l, m) "

# The body, and what is waived: "exact", "formulas", or "shapes" even of bound sizes.
# "empty" waives only the other extents of a stack of no values.
CASES = {
    "grows": (loop(GROW), None),
    "grows_for_long": (loop(GROW, trips="hundred"), None),
    "starts_or_not": (SHORTER + loop(GROW, start="less"), None),
    "negative_trips": ("d = Sub (m, three) " + loop(GROW, trips="d"), None),
    "doubles": (loop("w = Concat <axis = 0> (v, v)"), "formulas"),
    "doubles_thrice": (loop("w = Concat <axis = 0> (v, v)", trips="three"), None),
    "shrinks": (loop("w = Slice (v, ones, end)"), "formulas"),
    "changes_once": (loop("w = Add (v, x)", value="item"), "formulas"),
    "is_replaced": (loop("w = Relu (y)", trips="l"), None),
    "gains_axes": (loop("w = Unsqueeze (v, first)"), "formulas"),
    "until_long": (loop("w = Concat <axis = 0> (v, item, item) n = Size (w) again = Less (n, m)",
                        trips='""'), None),
    "until_counted": (loop(GROW + " again = Less (i, l)"), None),
    "until_equal": (loop(GROW + " e = Equal (i, l) again = Not (e)"), "formulas"),
    "until_doubled": (loop("w = Concat <axis = 0> (v, v, item) n = Size (w) again = Less (n, m)",
                           trips='""'), "formulas"),
    "stops_by_sizes": (loop(GROW + " again = Less (l, two)"), None),
    "indexes": (loop("e = Gather (x, i) w = Add (v, e)"), None),
    "indexes_in_steps": (loop("j = Mul (i, two) e = Gather (x, j) w = Add (v, e)"), None),
    "fails_if_it_runs": (loop("w = Transpose <perm = [1, 0]> (v)"), "formulas"),
    "stacks_rows": (loop(KEEP + "s = Gather (table, i)", stacked="float[M] s"), "empty"),
    "stacks_frames": (loop(KEEP + FRAME, stacked="float[K] s"), "empty"),
    "stacks_whole_frames": ("n = Div (l, two) " + loop(KEEP + FRAME, trips="n",
                                                       stacked="float[2] s"), None),
    "stacks_undeclared": (loop(KEEP + "s = Relu (v)", stacked="float[] s"), "shapes"),
    "nests": (loop(INNER.replace("TRIPS", "l")), None),
    "nests_a_triangle": (loop(INNER.replace("TRIPS", "i")), "formulas"),
    "branches_in_a_loop": (loop("early = Less (i, two) " + branch(
        "early", "a = Concat <axis = 0> (v, item)", "b = Identity (v)", out="w")), "formulas"),
    "counts": ("""n = Loop (m, yes, first) <body = b (int64 i, bool go, int64[] v)
                  => (bool again, int64[] w) { w = Add (v, l) again = Identity (go) }>
                  out = ConstantOfShape (n)""", None),
    "collects": (collect("s = Relu (x)") + " out = ConcatFromSequence <axis = 0> (list)", None),
    "collects_prefixes": (collect(PREFIX) + " out = ConcatFromSequence <axis = 0> (list)",
                          "formulas"),
    "picks_a_prefix": (collect(PREFIX) + " out = SequenceAt (list, one)", "formulas"),
    "takes_the_last_piece": ("s = SplitToSequence (x, three) out = SequenceAt (s, back)", None),
    "takes_the_second_piece": ("s = SplitToSequence (x, m) out = SequenceAt (s, one)", None),
    "joins_the_pieces": ("s = SplitToSequence (x, two) out = ConcatFromSequence <axis = 0> (s)",
                         None),
    "stacks_the_pieces": ("""s = SplitToSequence (x, two)
                          out = ConcatFromSequence <axis = 0, new_axis = 1> (s)""", None),
    "picks_by_a_size": ("s = SequenceConstruct (x, y, item) out = SequenceAt (s, m)", None),
    "maps_rows": ("""s = SplitToSequence (table)
                  t = SequenceMap (s, x) <body = b (float[] r, float[] o) => (float[] p)
                                          { p = Add (r, o) }>
                  out = SequenceAt (t, zero)""", None),
    "refuses_a_rank": (SHORTER + branch("less", "a = Relu (x)", "b = Relu (table)", out="either")
                       + " out = Transpose <perm = [1, 0]> (either)", None),
    "follows_a_rank": (SHORTER + branch("less", "a = Relu (x)", "b = Relu (table)", out="either")
                       + """ s = Shape (either) r = Shape (s) flat = Equal (r, ones) """
                       + branch("flat", "a = Unsqueeze (either, first)", "b = Identity (either)"),
                       None),
    "needs_more_in_a_branch": (SHORTER + branch("less", "a = Add (x, y)", "b = Gather (x, twos)"),
                               None),
}


@pytest.mark.parametrize("name", CASES)
def test_control_flow(reporter, name):
    body, waived = CASES[name]
    model = onnx.parser.parse_model(MODEL.replace("BODY", body))
    points = [{"L": length, "M": width} for length, width in itertools.product(range(6), repeat=2)]
    feeds = [{"x": np.zeros(p["L"], "f"), "y": np.zeros(p["M"], "f"),
              "table": np.zeros([p["L"], p["M"]], "f")} for p in points]
    runs = list(zip(points, run_in_runtime(model, feeds)))
    assert not all(outcome.error for _, outcome in runs), runs[0][1].error
    if waived == "empty":
        Comparison(reporter, model, name, "shapes").check([run for run in runs if run[0]["M"] == 0])
        runs, waived = [run for run in runs if run[0]["M"] > 0], None
    Comparison(reporter, model, name, waived).check(runs, bound_runs=6)
