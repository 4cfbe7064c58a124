"""Prints input that is at or past a limit. Usage: generate.py KIND COUNT"""

import json
import sys

T = "tensor<?xf32>"
U = "tensor<*xf32>"


def function(body, result, name="@main", argument=T, returned=T):
    return (
        f"func.func {name}(%v0: {argument}) -> {returned} {{\n"
        + "\n".join(body)
        + f"\nreturn {result} : {returned}\n}}\n"
    )


def chain(count, op):
    """`op` has `{x}` for the value before it."""
    body = [f"%v{i + 1} = " + op.format(x=f"%v{i}") for i in range(count)]
    return function(body, f"%v{count}")


def custom(signature):
    return f'shapecalc.custom {{x}} name "c" signature "{signature}" : ({T}) -> {T}'


def rank(count):
    big = "tensor<" + "?x" * count + "f32>"
    body = [f"%v1 = shapecalc.elementwise relu %v0 : ({big}) -> {U}"]
    return function(body, "%v1", argument=big, returned=U)


def axes(count):
    body = [f"%v1 = shapecalc.unsqueeze %v0 axes {list(range(count))} : ({T}) -> {U}"]
    return function(body, "%v1", returned=U)


def modules(count):
    return "module {\n" * count + "}\n" * count


def regions(count):
    opening = ["%t = arith.constant true"] + ["scf.if %t {"] * count
    op = f"%y = shapecalc.pad %v0 padding [-2] : ({T}) -> {T}"
    return function(opening + [op] + ["}"] * count, "%v0")


def squares(count):
    return chain(count, custom("(A) -> (A * A + 1)"))


def divisions(count):
    return chain(count, custom("(A) -> (A floordiv 2 + A floordiv 3 + A mod 7 - 1)"))


def parentheses(count):
    return chain(1, custom("(A) -> (" + "(" * count + "A" + ")" * count + ")"))


def periods(count):
    """Conditions whose common period is the product of `count` numbers."""
    where = " and ".join(f"(A floordiv 2) mod {n + 3} != 1" for n in range(count))
    return chain(1, f'shapecalc.assume {{x}} shape "(A)" where "{where}" : ({T}) -> {T}')


def functions(count):
    """Each crops more than the one before it."""
    crop = "%v1 = shapecalc.pad %v0 padding [-{}] : " + f"({T}) -> {T}"
    return "".join(function([crop.format(i)], "%v1", name=f"@f{i}") for i in range(count))


def call_tree(count, *pads):
    text = function([], "%v0", name="private @f0")
    for level in range(1, count + 1):
        body = []
        for i, op in enumerate(pads):
            body.append(f"%p{i} = shapecalc.{op.format(x=f'%v{i}')} : ({T}) -> {T}")
            body.append(f"%v{i + 1} = call @f{level - 1}(%p{i}) : ({T}) -> {T}")
        name = "@main" if level == count else f"private @f{level}"
        text += function(body, f"%v{len(pads)}", name=name)
    return text


def calls(count):
    return call_tree(count, "pad {x} padding [1]")


def tree(count):
    """2^count calls, each with a size of its own."""
    return call_tree(count, "pad {x} padding [1]", "pad {x} padding [1]")


def minuses(count):
    return f"#map = affine_map<()[s] -> ({'- ' * count}s)>"


def locations(count):
    """Functions whose layers are at the end of a long chain of calls."""
    links = (f'#l{i + 1} = loc(callsite(#l{i} at "b":1:1))' for i in range(count))
    layer = f"%y = tensor.cast %x : tensor<?xf32> to tensor<4xf32> loc(#l{count})"
    users = (f"func.func @f{i}(%x: tensor<?xf32>) {{\n{layer}\nreturn\n}}" for i in range(4))
    return "\n".join(['#l0 = loc("a":1:1)', *links, *users])


def editor(count):
    """An editor opens a file of nested modules."""
    document = {"uri": "test:///a.mlir", "languageId": "mlir", "version": 1}
    messages = [
        {"id": 0, "method": "initialize", "params": {"capabilities": {}}},
        {
            "method": "textDocument/didOpen",
            "params": {"textDocument": {**document, "text": modules(count)}},
        },
        {"id": 1, "method": "shutdown"},
        {"method": "exit"},
    ]
    return "\n// -----\n".join(json.dumps({"jsonrpc": "2.0", **one}) for one in messages)


print(globals()[sys.argv[1]](int(sys.argv[2])))
