"""Compares --shapecalc-infer-shapes with mlir-opt --tosa-infer-shapes on seeded programs.

A program is grown on concrete shapes, so the true shape of each value is known too. Then all
results lose their extents, and in two programs of three the arguments lose some too.
"""

import argparse
import math
import random
import re
import subprocess
import sys


def tensor(shape, elements="f32"):
    extents = ["*"] if shape is None else ["?" if n is None else str(n) for n in shape]
    return f"tensor<{'x'.join(extents + [elements])}>"


def array(numbers, width=64):
    return f"array<i{width}: {', '.join(map(str, numbers))}>"


class Program:
    """Each method named `add_*` may append one op to the value that it is given."""

    def __init__(self, rng, hidden_share):
        self.rng, self.hidden_share = rng, hidden_share
        self.arguments, self.lines, self.types, self.shapes, self.results = [], [], {}, {}, []
        self.zero = self.define(
            '"tosa.const"() {values = dense<0.0> : tensor<1xf32>} : ()', "tensor<1xf32>"
        )

    def define(self, text, type_):
        name = f"%v{len(self.types)}"
        self.lines.append(f"{name} = {text} -> {type_}")
        self.types[name] = type_
        return name

    def argument(self, shape, elements="f32", may_hide=True):
        name = f"%a{len(self.types)}"
        shown = [None if may_hide and self.rng.random() < self.hidden_share else n for n in shape]
        self.types[name], self.shapes[name] = tensor(shown, elements), shape
        self.arguments.append(f"{name}: {self.types[name]}")
        return name

    def sizes(self, numbers):
        values = f"dense<{list(numbers)}> : tensor<{len(numbers)}xindex>"
        return self.define(
            f'"tosa.const_shape"() {{values = {values}}} : ()', f"!tosa.shape<{len(numbers)}>"
        )

    def op(self, kind, operands, shape, elements="f32", **attributes):
        types = ", ".join(self.types[operand] for operand in operands)
        listed = ", ".join(f"{key} = {value}" for key, value in attributes.items())
        text = f'"tosa.{kind}"({", ".join(operands)}) {{{listed}}} : ({types})'
        shape = list(shape)
        # Upstream crashes on a pool whose input it could not give a rank.
        shown = [None] * len(shape) if self.hidden_share else None
        name = self.define(text, tensor(shown, elements))
        self.shapes[name] = shape
        self.results.append((kind, name))
        return name

    def small(self, least=1, most=3):
        return self.rng.randint(least, most)

    def windows(self, image, is_pool=False):
        """Draws each axis until its stride divides exactly."""
        axes = []
        for extent in image:
            while True:
                size, stride, dilation = self.small(), self.small(), 1 if is_pool else self.small()
                low, high = (self.small(0, size - 1) for _ in range(2))
                travel = extent + low + high - (size - 1) * dilation - 1
                if travel >= 0 and travel % stride == 0:
                    break
            axes.append((size, stride, dilation, [low, high], travel // stride + 1))
        window, strides, dilations, pads, out = map(list, zip(*axes))
        attributes = {"stride": array(strides), "pad": array(sum(pads, []))}
        attributes.update({"kernel": array(window)} if is_pool else {"dilation": array(dilations)})
        return window, out, attributes

    def convolve(self, kind, x, filter_shape, shape, attributes):
        # Upstream takes unknown channels from a bias of size 1, which may be broadcast.
        size = self.rng.choice([1, shape[-1], shape[-1]])
        bias = self.argument([None if size == 1 and self.hidden_share else size])
        # If a transposed filter's channels are unknown, it takes them from the input's batch.
        weights = self.argument(filter_shape, may_hide=kind != "transpose_conv2d")
        operands = [x, weights, bias, self.zero, self.zero]
        return self.op(kind, operands, shape, acc_type="f32", **attributes)

    def add_conv(self, x, shape):
        if len(shape) in (4, 5):
            window, out, attributes = self.windows(shape[1:-1])
            filters = self.small()
            return self.convolve(f"conv{len(out)}d", x, [filters, *window, shape[-1]],
                                 [shape[0], *out, filters], attributes)

    def add_depthwise_conv(self, x, shape):
        if len(shape) == 4:
            window, out, attributes = self.windows(shape[1:3])
            copies = self.small()
            return self.convolve("depthwise_conv2d", x, [*window, shape[3], copies],
                                 [shape[0], *out, shape[3] * copies], attributes)

    def add_transpose_conv(self, x, shape):
        if len(shape) == 4:
            window, strides = ([self.small(), self.small()] for _ in range(2))
            pads = [[self.small(1 - size, 2) for _ in range(2)] for size in window]
            out = [(n - 1) * s + k + sum(p)
                   for n, s, k, p in zip(shape[1:3], strides, window, pads)]
            if min(out) >= 1:
                return self.convolve("transpose_conv2d", x, [2, *window, shape[3]],
                                     [shape[0], *out, 2],
                                     {"stride": array(strides), "out_pad": array(sum(pads, []))})

    def add_pool(self, x, shape):
        if len(shape) == 4:
            _, out, attributes = self.windows(shape[1:3], is_pool=True)
            shape = [shape[0], *out, shape[3]]
            if self.small(0, 1):
                return self.op("max_pool2d", [x], shape, **attributes)
            operands = [x, self.zero, self.zero]
            return self.op("avg_pool2d", operands, shape, acc_type="f32", **attributes)

    def add_resize(self, x, shape):
        if len(shape) == 4:
            up, down, offset = self.small(1, 4), self.small(1, 2), self.small(-1, 0)
            border = self.small(-2, up - 1)
            travels = [(n - 1) * up - offset + border for n in shape[1:3]]
            if all(travel >= 0 and travel % down == 0 for travel in travels):
                lists = [self.sizes(entry * 2) for entry in ([up, down], [offset], [border])]
                out = [travel // down + 1 for travel in travels]
                return self.op("resize", [x, *lists], [shape[0], *out, shape[3]],
                               mode="#tosa.resize_mode<BILINEAR>")

    def add_unary(self, x, shape):
        if self.small() == 1:
            return self.op("reverse", [x], shape, axis=f"{self.small(0, len(shape) - 1)} : i32")
        return self.op(self.rng.choice(["abs", "exp", "tanh", "identity"]), [x], shape)

    def add_broadcast(self, x, shape):
        other = [self.small() if n == 1 else self.rng.choice([1, n]) for n in shape]
        operands = self.rng.sample([x, self.argument(other)], 2)
        shape = map(max, shape, other)
        if self.small() == 1:
            return self.op("select", [self.argument(other, "i1"), *operands], shape)
        return self.op(self.rng.choice(["add", "sub", "maximum", "pow"]), operands, shape)

    def add_matmul(self, x, shape):
        if len(shape) == 3:
            rhs = [shape[0], shape[2], self.small()]
            operands = [x, self.argument(rhs), self.zero, self.zero]
            return self.op("matmul", operands, shape[:2] + rhs[2:])

    def add_gather(self, x, shape):
        if len(shape) == 3:
            count = self.small(1, shape[1])
            indices, part = self.argument([shape[0], count], "i32"), [shape[0], count, shape[2]]
            if self.small(0, 1):
                return self.op("gather", [x, indices], part)
            return self.op("scatter", [x, indices, self.argument(part)], shape)

    def add_reduce(self, x, shape):
        axis = self.small(0, len(shape) - 1)
        before, after = shape[:axis], shape[axis + 1:]
        self.op("argmax", [x], before + after, "i32", axis=f"{axis} : i32")
        kind = self.rng.choice(["reduce_sum", "reduce_max"])
        return self.op(kind, [x], before + [1] + after, axis=f"{axis} : i32")

    def add_concat(self, x, shape):
        axis, other, joined = self.small(0, len(shape) - 1), list(shape), list(shape)
        other[axis] = self.small()
        joined[axis] = 2 * shape[axis] + other[axis]
        return self.op("concat", [x, self.argument(other), x], joined, axis=f"{axis} : i32")

    def add_pad(self, x, shape):
        pads = [[self.small(0, 2), self.small(0, 2)] for _ in shape]
        operands = [x, self.sizes(sum(pads, [])), self.zero]
        return self.op("pad", operands, [n + sum(ends) for n, ends in zip(shape, pads)])

    def add_reshape(self, x, shape):
        target, rest = [], math.prod(shape)
        for _ in range(self.small(2, 4)):
            target.append(self.rng.choice([n for n in range(1, 9) if rest % n == 0]))
            rest //= target[-1]
        return self.op("reshape", [x, self.sizes(target + [self.rng.choice([rest, -1])])],
                       target + [rest])

    def add_slice(self, x, shape):
        starts = [self.small(0, n - 1) for n in shape]
        sizes = [self.small(1, n - start) for n, start in zip(shape, starts)]
        written = [-1 if start + size == n and self.small(0, 1) else size
                   for n, start, size in zip(shape, starts, sizes)]
        return self.op("slice", [x, self.sizes(starts), self.sizes(written)], sizes)

    def add_tile(self, x, shape):
        repeats = [self.small(1, 2) for _ in shape]
        return self.op("tile", [x, self.sizes(repeats)], [n * r for n, r in zip(shape, repeats)])

    def add_transpose(self, x, shape):
        order = self.rng.sample(range(len(shape)), len(shape))
        return self.op("transpose", [x], [shape[axis] for axis in order], perms=array(order, 32))

    def grow(self, name, length):
        steps = [getattr(self, method) for method in dir(self) if method.startswith("add_")]
        x = self.argument([self.small(1, 9) for _ in range(self.rng.choice([3, 4, 4, 4, 5]))])
        while len(self.results) < length:
            x = self.rng.choice(steps)(x, self.shapes[x]) or x
        return "\n".join([f"func.func @{name}({', '.join(self.arguments)}) {{",
                          *self.lines, "return", "}"])


def infer(command, text):
    """The result shape of each op, with None for what is unknown."""
    output = subprocess.run(command, input=text, text=True, stdout=subprocess.PIPE, check=True)
    shapes = []
    for extents in re.findall(r'= "?tosa\.(?!const).*-> tensor<(.*?)[fi]32>$', output.stdout, re.M):
        entries = extents.split("x")[:-1]
        shapes.append(None if entries == ["*"] else [None if n == "?" else int(n) for n in entries])
    return shapes


def refines(precise, vague):
    if vague is None or precise is None:
        return vague is None
    return len(precise) == len(vague) and all(v in (None, p) for p, v in zip(precise, vague))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--programs", type=int, required=True)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    programs = [Program(rng, [0, 0.15, 0.5][number % 3]) for number in range(options.programs)]
    texts = [program.grow(f"f{number}", 8) for number, program in enumerate(programs)]
    ours = infer(["shapecalc-opt", "--shapecalc-infer-shapes"], "\n".join(texts))
    theirs = infer(["mlir-opt", "--tosa-infer-shapes"], "\n".join(texts))

    ops = [(program, text, *result)
           for program, text in zip(programs, texts) for result in program.results]
    better = 0
    for (program, text, kind, name), our, their in zip(ops, ours, theirs, strict=True):
        truth = program.shapes[name]
        least = their if program.hidden_share else truth
        if not (refines(truth, our) and refines(our, their) and refines(our, least)):
            sys.exit(f"{text}\n{name} = tosa.{kind} is {truth}: ours {our}, upstream's {their}")
        better += our != their
    print(f"{len(ops)} ops agree, and {better} of them are more precise than upstream's")


main()
