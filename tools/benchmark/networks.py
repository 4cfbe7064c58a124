"""Generates large networks, each as lines of IR.

As in a real model, each convolution has its own weights as constants, and few layers are alike.
"""

import random
from collections.abc import Iterator

DYNAMIC = "tensor<?x?x?x?xf32>"


class Writer:
    """Writes the layers of one function on NHWC images, in shapecalc or in TOSA."""

    def __init__(self, tosa: bool, name: str = "net") -> None:
        self.tosa, self.name = tosa, name
        self.random = random.Random(name)
        #: The channels of each layer.
        self.widths = [16]

    @property
    def count(self) -> int:
        return len(self.widths) - 1

    def open(self, symbolic: bool = False) -> str:
        """Starts the function, whose first layer is %v0."""
        image = "tensor<?x?x?x16xf32>" if symbolic else "tensor<1x64x48x16xf32>"
        names = " {shapecalc.shape = #shapecalc.shape<N, H, W, 16>}" if symbolic else ""
        op = "tosa.tanh" if self.tosa else "shapecalc.elementwise tanh"
        return (
            f"func.func @{self.name}(%x: {image}{names}, %zero: tensor<1xf32>) -> {DYNAMIC} {{\n"
            f"%v0 = {op} %x : ({image}) -> {DYNAMIC}"
        )

    def close(self) -> str:
        return f"return %v{self.count} : {DYNAMIC}\n}}"

    def layer(self, op: str, width: int, types: str = DYNAMIC) -> str:
        self.widths.append(width)
        return f"%v{self.count} = {op} : ({types}) -> {DYNAMIC}"

    def conv(self, source: int, like: int | None = None) -> str:
        """It has the channels of the layer `like`, or else any number."""
        width = self.random.randrange(8, 513, 8) if like is None else self.widths[like]
        window, dilation = self.random.choice((1, 3, 5, 7)), self.random.choice((1, 1, 2))
        pad = window // 2 * dilation
        weights = {
            f"%w{self.count}": f"tensor<{width}x{window}x{window}x{self.widths[source]}xf32>",
            f"%b{self.count}": f"tensor<{width}xf32>",
        }
        operands = ", ".join([f"%v{source}", *weights])
        types = ", ".join([DYNAMIC, *weights.values()])
        if self.tosa:
            op = (
                f"tosa.conv2d {operands}, %zero, %zero {{acc_type = f32, "
                f"stride = array<i64: 1, 1>, dilation = array<i64: {dilation}, {dilation}>, "
                f"pad = array<i64: {pad}, {pad}, {pad}, {pad}>}}"
            )
            types += ", tensor<1xf32>, tensor<1xf32>"
        else:
            op = (
                f"shapecalc.conv {operands} padding [{pad}, {pad}] "
                f'dilations [{dilation}, {dilation}] data_layout "NHWC" kernel_layout "OHWI"'
            )
        constants = [
            f"{name} = arith.constant dense<0.5> : {kind}" for name, kind in weights.items()
        ]
        return "\n".join([*constants, self.layer(op, width, types)])

    def add(self, left: int, right: int) -> str:
        op = "tosa.add" if self.tosa else "shapecalc.elementwise add"
        return self.layer(f"{op} %v{left}, %v{right}", self.widths[left], f"{DYNAMIC}, {DYNAMIC}")


def chain(ops: int, tosa: bool = False, symbolic: bool = False, name: str = "net") -> Iterator[str]:
    """Residual blocks of four convolutions."""
    writer = Writer(tosa, name)
    yield writer.open(symbolic)
    while writer.count < ops:
        start = writer.count + 1
        for _ in range(3):
            yield writer.conv(writer.count)
        yield writer.conv(writer.count, like=start)
        yield writer.add(start, writer.count)
    yield writer.close()


def wide(ops: int, tosa: bool = False) -> Iterator[str]:
    """Branches of two convolutions on one image, summed."""
    writer = Writer(tosa)
    yield writer.open()
    while writer.count < ops:
        yield writer.conv(0)
        yield writer.conv(writer.count, like=0)
        yield writer.add(writer.count - 2, writer.count)
    yield writer.close()


def functions(ops: int, tosa: bool = False) -> Iterator[str]:
    """Chains of 50 layers."""
    for index in range(ops // 50):
        yield from chain(50, tosa, name=f"net{index}")


def encoder_decoders(ops: int) -> Iterator[str]:
    """U-Nets of four levels, one after another, on an image of unknown size."""
    writer = Writer(tosa=False)
    yield writer.open(symbolic=True)
    while writer.count < ops:
        skips = []
        for _ in range(4):
            yield writer.conv(writer.count)
            skips.append(writer.count)
            yield writer.layer(
                f"shapecalc.pool max %v{writer.count} window [2, 2] strides [2, 2] "
                'data_layout "NHWC"',
                writer.widths[-1],
            )
        for skip in reversed(skips):
            yield writer.conv(writer.count, like=skip)
            yield writer.layer(
                f"shapecalc.resize nearest %v{writer.count} scales [2.0, 2.0] axes [1, 2]",
                writer.widths[-1],
            )
            yield writer.add(skip, writer.count)
    yield writer.close()
