"""Generates large ONNX models, with the nodes that torch's exporter writes."""

import random
from typing import Any

import onnx
from onnx import helper


class Builder:
    def __init__(self) -> None:
        self.nodes: list[Any] = []
        self.inputs: list[Any] = []
        self.weights: list[Any] = []

    def weight(self, *shape: int) -> str:
        """Its data is in a file that is never opened."""
        tensor = onnx.TensorProto(name=f"weight{len(self.weights)}", dims=shape,
                                  data_type=onnx.TensorProto.FLOAT,
                                  data_location=onnx.TensorProto.EXTERNAL)
        tensor.external_data.add(key="location", value="weights.bin")
        self.weights.append(tensor)
        return str(tensor.name)

    def input(self, *shape: int | str, kind: int = onnx.TensorProto.FLOAT) -> str:
        self.inputs.append(helper.make_tensor_value_info(f"input{len(self.inputs)}", kind, shape))
        return str(self.inputs[-1].name)

    def op(self, kind: str, *operands: str, **attributes: Any) -> str:
        name = f"/model/{kind}_{len(self.nodes)}_output_0"
        self.nodes.append(helper.make_node(kind, operands, [name], **attributes))
        return name

    def integers(self, *values: int) -> str:
        return self.op("Constant", value_ints=values)

    def extent(self, tensor: str, axis: int) -> str:
        return self.op("Gather", self.op("Shape", tensor), self.integers(axis))

    def reshape(self, tensor: str, *tail: int) -> str:
        """Keeps the first two extents."""
        extents = [self.extent(tensor, 0), self.extent(tensor, 1), self.integers(*tail)]
        return self.op("Reshape", tensor, self.op("Concat", *extents, axis=0))

    def finish(self, *results: str) -> bytes:
        outputs = [helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None)
                   for name in results]
        graph = helper.make_graph(self.nodes, "main", self.inputs, outputs, self.weights)
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 18)])
        return bytes(model.SerializeToString())


def llama(layers: int, heads: int = 64, depth: int = 128) -> bytes:
    """A decoder with rotary positions, a mask and a cache of keys and values."""
    graph, width = Builder(), heads * depth
    op = graph.op

    def normalize(x: str) -> str:
        mean = op("ReduceMean", op("Mul", x, x), graph.integers(-1))
        root = op("Sqrt", op("Add", mean, op("Constant", value_float=1e-5)))
        return op("Mul", op("Div", x, root), graph.weight(width))

    def project(x: str) -> str:
        parts = graph.reshape(op("MatMul", x, graph.weight(width, width)), heads, depth)
        return op("Transpose", parts, perm=[0, 2, 1, 3])

    def rotate(x: str) -> str:
        low, high = (op("Slice", x, *map(graph.integers, (start, start + depth // 2, 3)))
                     for start in (0, depth // 2))
        turned = op("Concat", op("Neg", high), low, axis=3)
        return op("Add", op("Mul", x, cosines), op("Mul", turned, sines))

    tokens = graph.input("N", "S", kind=onnx.TensorProto.INT64)
    caches = [graph.input("N", heads, "P", depth) for _ in range(2 * layers)]
    past = op("Squeeze", graph.extent(caches[0], 2))
    total = op("Add", past, op("Squeeze", graph.extent(tokens, 1)))
    zero, one = (op("Constant", value_int=value) for value in (0, 1))
    positions = op("Range", past, total, one)
    cosines, sines = (op("Gather", graph.weight(8192, depth), positions) for _ in range(2))
    seen = op("Gather", graph.input("N", "T"), op("Range", zero, total, one), axis=1)
    mask = op("Unsqueeze", seen, graph.integers(1, 2))

    x, results = op("Gather", graph.weight(32000, width), tokens), []
    for layer in range(layers):
        normal = normalize(x)
        keys = op("Concat", caches[2 * layer], rotate(project(normal)), axis=2)
        values = op("Concat", caches[2 * layer + 1], project(normal), axis=2)
        results += [keys, values]
        scores = op("MatMul", rotate(project(normal)), op("Transpose", keys, perm=[0, 1, 3, 2]))
        mixed = op("MatMul", op("Softmax", op("Add", scores, mask)), values)
        merged = graph.reshape(op("Transpose", mixed, perm=[0, 2, 1, 3]), -1)
        x = op("Add", x, op("MatMul", merged, graph.weight(width, width)))
        normal = normalize(x)
        gate, up = (op("MatMul", normal, graph.weight(width, 28672)) for _ in range(2))
        hidden = op("Mul", op("Mul", gate, op("Sigmoid", gate)), up)
        x = op("Add", x, op("MatMul", hidden, graph.weight(28672, width)))
    return graph.finish(op("MatMul", normalize(x), graph.weight(width, 32000)), *results)


def encoder_decoders(nodes: int) -> bytes:
    """U-Nets of four levels one after another, with few layers alike."""
    graph, choices = Builder(), random.Random(0)
    x, width = graph.input("N", 3, "H", "W"), 3

    def convolve(image: str, channels: int) -> tuple[str, int]:
        out, window = choices.randrange(8, 513, 8), choices.choice((1, 3, 5))
        weights = graph.weight(out, channels, window, window), graph.weight(out)
        return graph.op("Relu", graph.op("Conv", image, *weights, pads=[window // 2] * 4)), out

    while len(graph.nodes) < nodes:
        skips = []
        for _ in range(4):
            x, width = convolve(x, width)
            skips.append((x, width))
            x = graph.op("MaxPool", x, kernel_shape=[2, 2], strides=[2, 2])
        for skip, channels in reversed(skips):
            x = graph.op("Resize", x, "", graph.op("Constant", value_floats=[1.0, 1.0, 2.0, 2.0]))
            x, width = convolve(graph.op("Concat", x, skip, axis=1), width + channels)
    return graph.finish(x)
