"""Generates large networks, each as lines of IR."""

from collections.abc import Iterator

DYNAMIC = "tensor<?x?x?x?xf32>"
IMAGE = "tensor<1x64x48x16xf32>"
WINDOWS = (1, 3, 5, 7)


class Writer:
    """Writes layers on NHWC images of 16 channels, in shapecalc or in TOSA."""

    def __init__(self, tosa: bool) -> None:
        self.tosa = tosa
        self.count = 0

    def open(self, name: str, symbolic: bool = False) -> Iterator[str]:
        """Starts a function, whose first layer is %v0."""
        image = "tensor<?x?x?x16xf32>" if symbolic else IMAGE
        names = " {shapecalc.shape = #shapecalc.shape<N, H, W, 16>}" if symbolic else ""
        filters = "".join(f", %w{k}: tensor<16x{k}x{k}x16xf32>" for k in WINDOWS)
        yield (f"func.func @{name}(%x: {image}{names}{filters}, %b: tensor<16xf32>, "
               f"%zero: tensor<1xf32>) -> {DYNAMIC} {{")
        self.count = 0
        op = "tosa.tanh" if self.tosa else "shapecalc.elementwise tanh"
        yield f"%v0 = {op} %x : ({image}) -> {DYNAMIC}"

    def close(self) -> str:
        return f"return %v{self.count} : {DYNAMIC}\n}}"

    def layer(self, op: str, types: str = DYNAMIC) -> str:
        self.count += 1
        return f"%v{self.count} = {op} : ({types}) -> {DYNAMIC}"

    def conv(self, source: int) -> str:
        window = WINDOWS[self.count % len(WINDOWS)]
        dilation = 1 + self.count % 3
        pad = window // 2 * dilation
        operands = f"%v{source}, %w{window}, %b"
        types = f"{DYNAMIC}, tensor<16x{window}x{window}x16xf32>, tensor<16xf32>"
        if self.tosa:
            return self.layer(
                f"tosa.conv2d {operands}, %zero, %zero {{acc_type = f32, "
                f"stride = array<i64: 1, 1>, dilation = array<i64: {dilation}, {dilation}>, "
                f"pad = array<i64: {pad}, {pad}, {pad}, {pad}>}}",
                types + ", tensor<1xf32>, tensor<1xf32>")
        return self.layer(
            f"shapecalc.conv {operands} padding [{pad}, {pad}] dilations [{dilation}, {dilation}] "
            'data_layout "NHWC" kernel_layout "OHWI"', types)

    def add(self, left: int, right: int) -> str:
        op = "tosa.add" if self.tosa else "shapecalc.elementwise add"
        return self.layer(f"{op} %v{left}, %v{right}", f"{DYNAMIC}, {DYNAMIC}")


def chain(ops: int, tosa: bool = False, symbolic: bool = False, name: str = "net") -> Iterator[str]:
    """Residual blocks of four convolutions."""
    writer = Writer(tosa)
    yield from writer.open(name, symbolic)
    while writer.count < ops:
        start = writer.count
        for _ in range(4):
            yield writer.conv(writer.count)
        yield writer.add(start, writer.count)
    yield writer.close()


def wide(ops: int, tosa: bool = False) -> Iterator[str]:
    """Convolutions of one image, summed."""
    writer = Writer(tosa)
    yield from writer.open("net")
    while writer.count < ops:
        yield writer.conv(0)
        yield writer.add(writer.count - 1, writer.count)
    yield writer.close()


def functions(ops: int, tosa: bool = False) -> Iterator[str]:
    """Chains of 50 layers."""
    for index in range(ops // 50):
        yield from chain(50, tosa, name=f"net{index}")


def encoder_decoders(ops: int) -> Iterator[str]:
    """U-Nets of four levels, one after another, on an image of unknown size."""
    writer = Writer(tosa=False)
    yield from writer.open("net", symbolic=True)
    while writer.count < ops:
        skips = []
        for _ in range(4):
            yield writer.conv(writer.count)
            skips.append(writer.count)
            yield writer.layer(f"shapecalc.pool max %v{writer.count} window [2, 2] strides [2, 2] "
                               'data_layout "NHWC"')
        for skip in reversed(skips):
            yield writer.layer(f"shapecalc.resize nearest %v{writer.count} scales [2.0, 2.0] "
                               "axes [1, 2]")
            yield writer.add(skip, writer.count)
    yield writer.close()
