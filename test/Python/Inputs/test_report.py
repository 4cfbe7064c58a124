import concurrent.futures
import copy
import doctest
import json
import subprocess
import sys
from pathlib import Path

import pytest

import shapecalc

ROOT = Path(__file__).resolve().parents[3]
UNET = ROOT / "docs/examples/unet.mlir"
PROGRAM = Path(shapecalc.__file__).with_name("shapecalc-report")


@pytest.fixture(scope="module")
def unet():
    return shapecalc.analyze(UNET)


def test_answer(unet):
    assert unet.exact and unet.assumes == [] and unet.about is None
    assert unet.conditions == ["H >= 16", "H mod 16 == 0", "W >= 16", "W mod 16 == 0"]
    assert unet.results == [("N", 2, "H", "W")]
    assert unet.shape("pool") == ("N", 32, "H floordiv 2", "W floordiv 2")
    assert unet.range("H") == (16, None) and unet.range("N") == (0, None)
    assert "H mod 16 == 0" in str(unet) and "H mod 16 == 0" in repr(unet)
    with pytest.raises(KeyError):
        unet.shape("no such layer")


@pytest.mark.parametrize(
    "read",
    [
        str,
        Path.read_bytes,
        Path.read_text,
        lambda path: bytearray(b"\xef\xbb\xbf" + path.read_bytes()),
    ],
)
def test_forms_of_a_model(unet, read):
    assert shapecalc.analyze(read(UNET)).conditions == unet.conditions


def test_accepts(unet):
    accepted = [size for size in range(100) if unet.accepts(H=size, W=32)]
    assert accepted == [16, 32, 48, 64, 80, 96]
    assert unet.nearest(H=721, W=1281) == ({"H": 720, "W": 1280}, {"H": 736, "W": 1296})
    assert unet.nearest(H=3) == (None, {"H": 16})


def test_formulas_agree_with_bound_sizes(unet):
    sizes = {"N": 3, "H": 48, "W": 80}
    bound = shapecalc.analyze(UNET, bind=sizes)

    def evaluate(extent):
        return extent if isinstance(extent, int) else extent.evaluate(**sizes)

    assert len(unet.values) > 40
    for free, fixed in zip(unet.values, bound.values):
        assert tuple(map(evaluate, free.shape)) == fixed.shape
    assert tuple(map(evaluate, unet.cost[:3])) == bound.cost[:3]


def test_evaluation_is_exact():
    formula = shapecalc.Formula
    assert formula("H * W").evaluate(H=2**40, W=2**40 + 1) == 2**80 + 2**40
    assert formula("(H - 9) floordiv 2").evaluate(H=0) == -5
    assert formula("select(H == 0, 7, 8 floordiv H)").evaluate(H=0) == 7
    assert formula("H mod 16 == 0").evaluate(H=17) is False
    assert formula("self + 1").evaluate(self=1) == 2
    with pytest.raises(shapecalc.Error, match="W"):
        formula("H * W").evaluate(H=1)
    with pytest.raises(shapecalc.Error, match="divides by 0"):
        formula("8 floordiv H").evaluate(H=0)


def test_assume():
    assert shapecalc.analyze(UNET, assume=["H <= 4096", "W <= 8 or W == 32"]).range("H") == (
        16,
        4096,
    )


def test_refusal():
    with pytest.raises(ValueError, match="71 and 70") as caught:
        shapecalc.analyze(UNET, bind={"H": 572})
    for error in (caught.value, copy.deepcopy(caught.value)):
        assert isinstance(error, shapecalc.ShapeError) and error.label == "extents-match"
        assert error.nearest == ({"H": 560}, {"H": 576})


def test_refusal_of_all_sizes():
    with pytest.raises(shapecalc.ShapeError, match=r"<model>:3:\d+: error") as caught:
        shapecalc.analyze("""
            func.func @f(%x: tensor<1x1x2xf32>) {
              %0 = shapecalc.pool max %x window [3] : (tensor<1x1x2xf32>) -> tensor<*xf32>
              return
            }""")
    assert (caught.value.label, caught.value.nearest) == ("window-fits", None)


@pytest.mark.parametrize(
    "model, message",
    [
        (b"", "no function"),
        (b"func.func @f(", "error"),
        (b"\x08\x07\x3a\xff\xff", "error"),
        (b"ML\xefR\x0d" + bytes(range(200)), "bytecode"),
        (b"module {" * 100_000, "nesting"),
        (b"#a = affine_map<(d0) -> (" + b"(" * 200_000 + b"d0" + b")" * 200_000 + b")>", "nesting"),
    ],
    ids=["empty", "cut text", "cut ONNX", "damaged bytecode", "deep regions", "deep expression"],
)
def test_bad_models_raise(model, message):
    with pytest.raises(shapecalc.Error, match=message):
        shapecalc.analyze(model)


def test_bad_arguments_raise(unet):
    for call, kind, message in [
        (lambda: shapecalc.analyze(ROOT / "missing.onnx"), FileNotFoundError, "missing"),
        (lambda: shapecalc.analyze(3), TypeError, "int"),
        (lambda: shapecalc.analyze(UNET, bind={"Q": 1}), shapecalc.Error, "Q"),
        (lambda: shapecalc.analyze(UNET, bind={"H": 1.5}), TypeError, "H"),
        (lambda: shapecalc.analyze(UNET, assume="H <="), shapecalc.Error, "expected"),
        (lambda: unet.accepts(H=-16), shapecalc.Error, "-16"),
        (lambda: unet.accepts(Q=1), shapecalc.Error, "Q"),
        (lambda: unet.accepts(H=2**64 + 16), shapecalc.Error, "limit"),
        (lambda: unet.format("yaml"), shapecalc.Error, "yaml"),
        (lambda: copy.copy(unet), TypeError, "copied"),
    ]:
        with pytest.raises(kind, match=message):
            call()


def test_formats_are_those_of_the_program(unet, tmp_path):
    def run(*flags):
        return subprocess.check_output([PROGRAM, UNET, *flags], text=True)

    assert json.loads(unet.format("json")) == json.loads(run("--format=json"))
    assert unet.format() == run("--costs")
    unet.save_html(tmp_path / "page.html")
    assert (tmp_path / "page.html").read_text() == run("--format=html")


def test_entry_point():
    command = [sys.executable, "-c", "from shapecalc._program import main; main()", UNET]
    assert "H mod 16 == 0" in subprocess.check_output(command, text=True)
    assert subprocess.run([*command, "--bind=H=17"], capture_output=True).returncode == 1


def test_threads(unet):
    def work(size):
        own = shapecalc.analyze(UNET, bind={"H": 16 * size})
        return own.results[0][2], unet.nearest(H=16 * size + 1).below["H"]

    with concurrent.futures.ThreadPoolExecutor(4) as pool:
        assert list(pool.map(work, range(1, 13))) == [(16 * n, 16 * n) for n in range(1, 13)]


def test_no_optional_package_is_imported():
    script = "import shapecalc, sys; print({'onnx', 'torch', 'sympy', 'numpy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_readme(monkeypatch):
    monkeypatch.chdir(ROOT)
    text = (ROOT / "README.md").read_text().replace("```", "")
    results = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text, {}, "README", "", 0)
    )
    assert results.attempted and not results.failed


def test_names_stay_text():
    name = 'N=1,H "\\'
    model = f"""func.func @f(%x: tensor<?x?x?xf32>
        {{shapecalc.shape = #shapecalc.shape<N, H, {json.dumps(name)}>}}) -> tensor<?x?x?xf32> {{
    return %x : tensor<?x?x?xf32>
    }}"""
    assert shapecalc.analyze(model, bind={name: 4}).results == [("N", "H", 4)]
    assert shapecalc.analyze(model).range(name) == (0, None)
    with pytest.raises(shapecalc.Error, match="'N=1,H', which is no input size"):
        shapecalc.analyze(model, bind={"N=1,H": 4})
    with pytest.raises(TypeError, match="bind maps names to sizes"):
        shapecalc.analyze(model, bind="N=1")
