"""Drives the page of --format=html in Chromium, and compares it with --bind."""

import itertools
import json
import os
import random
import re
import shutil
import subprocess
from pathlib import Path

import onnx
import pytest
from selenium import webdriver
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.ui import Select, WebDriverWait

EXAMPLES = Path(__file__).resolve().parents[2] / "docs/examples"

# Positions and a mask tie three sizes together, and data decides a fourth.
DECODER = """
    <ir_version: 10, opset_import: ["": 21]>
    decode (float[N, S, 8] x, float[N, P, 8] past, float[N, T] mask) => (int64[?, ?] found) {
      all = Concat <axis = 1> (past, x)
      length = Shape <start = 1, end = 2> (all)
      count = Squeeze (length)
      zero = Constant <value_int = 0> ()
      one = Constant <value_int = 1> ()
      positions = Range (zero, count, one)
      seen = Gather <axis = 1> (mask, positions)
      turned = Transpose <perm = [0, 2, 1]> (all)
      scores = MatMul (x, turned)
      found = NonZero (seen)
    }"""


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in (
        "headless",
        "disable-gpu",
        "disable-quic",
        "no-first-run",
        "disable-sync",
        "disable-background-networking",
        "disable-component-update",
        "window-size=1280,1400",
        *["no-sandbox"] * (os.geteuid() == 0),
    ):
        options.add_argument("--" + flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))) as driver:
        yield driver


class Page:
    def __init__(self, browser, reporter, model):
        if not isinstance(model, Path):
            model = reporter.save(
                onnx.parser.parse_model(model) if isinstance(model, str) else model
            )
        self.browser, self.model = browser, model
        self.file = reporter.folder / "page.html"
        subprocess.run([reporter.program, model, "--format=html", "-o", self.file], check=True)
        self.open()

    def open(self, address=""):
        self.browser.get("about:blank")
        self.browser.get(self.file.as_uri() + address)

    def __getitem__(self, element):
        return self.browser.find_element("id", element)

    def type(self, sizes):
        for name, size in sizes.items():
            self[f"size-{name}"].send_keys(Keys.CONTROL, "a", Keys.NULL, str(size))

    def sizes(self):
        return {
            field.get_attribute("id")[5:]: int(field.get_property("value"))
            for field in self.browser.find_elements("css selector", ".size [type=text]")
        }

    def rows(self):
        return self.browser.execute_script("""
            return [...document.querySelectorAll("#rows [aria-rowindex]")].map(
                (row) => [...row.cells].map((cell) => cell.title));""")

    def cost(self, name):
        return int(self[name].get_attribute("title").replace(",", ""))


@pytest.fixture
def show(browser, reporter):
    yield lambda model: Page(browser, reporter, model)
    assert browser.get_log("browser") == []


@pytest.mark.parametrize(
    "model, choices",
    [
        (EXAMPLES / "unet.mlir", [1, 15, 16, 48, 50, 572, 1024, 2**20]),
        (EXAMPLES / "alexnet.mlir", [1, 62, 63, 224, 227]),
        (DECODER, [1, 2, 5, 9]),
    ],
    ids=["unet", "alexnet", "decoder"],
)
def test_agrees_with_bind(show, reporter, model, choices):
    page, rng, verdicts = show(model), random.Random(0), set()
    assert page["status"].text.startswith("✓ Accepted") and 0 not in page.sizes().values()
    page["with-weights"].click()
    for _ in range(8):
        sizes = {name: rng.choice(choices) for name in page.sizes()}
        page.type(sizes)
        bound = reporter.run(page.model, bind=sizes)
        verdicts.add(bound.json is None)
        if bound.json is None:
            layer, message = re.search(r'at "(.*?)": .*? op (.*)', bound.diagnostics).groups()
            assert page["status"].text.startswith("✗ Refused")
            assert re.fullmatch(
                rf"{re.escape(layer)} \(.*\): {re.escape(message)}", page["reason"].text
            )
            page["nearest"].click()
            bound = reporter.run(page.model, bind=page.sizes())
        assert page["status"].text.startswith("✓ Accepted")
        rows, cost = page.rows(), bound.json["cost"]
        assert len(rows) > 10
        for row, value in zip(rows, bound.json["arguments"] + bound.json["values"]):
            assert row[0] == value["name"]
            assert re.sub(r"≤ \d+", "?", row[2]) == f"[{', '.join(value['shape'])}]"
        assert page.cost("multiply-adds") == int(cost["multiply_adds"])
        assert page.cost("peak-bytes") == int(cost["peak_bytes"])
        assert page["memory-hint"].text.startswith(
            "Peak of " + page["peak-bytes"].text.lstrip("≤ ")
        )
    assert verdicts == {False, True}


def test_nearest_is_the_closest(show, browser):
    show(EXAMPLES / "unet.mlir")
    rng = random.Random(0)
    for conditions, holds in [
        (
            ["H mod 7 == 3", "W mod 4 <= 1", "W >= 9"],
            lambda h, w: h % 7 == 3 and w % 4 <= 1 and w >= 9,
        ),
        (["H == 2 * W", "W mod 3 == 0"], lambda h, w: h == 2 * w and w % 3 == 0),
        (["(H floordiv 4) * (W floordiv 4) == 12"], lambda h, w: (h // 4) * (w // 4) == 12),
    ]:
        accepted = [point for point in itertools.product(range(130), repeat=2) if holds(*point)]
        for start in ((rng.randrange(50), rng.randrange(50)) for _ in range(10)):
            found = browser.execute_script(
                """
                const [conditions, [h, w]] = arguments;
                const start = new Map([["H", BigInt(h)], ["W", BigInt(w)]]);
                const { sizes } = findNearest(conditions.map(parseFormula), start);
                return [...sizes.values()].map(Number);
                """,
                conditions,
                start,
            )

            def distance(point):
                return abs(point[0] - start[0]) + abs(point[1] - start[1])

            assert holds(*found) and distance(found) == min(map(distance, accepted))


def test_far_and_huge_sizes(show):
    page = show(DECODER)
    page.type({"N": 1, "S": 3, "P": 2**55 + 1, "T": 1})
    page["nearest"].click()
    sizes = page.sizes()
    assert sizes["T"] >= sizes["P"] + sizes["S"]
    page.type({"S": 2, "P": 2**55 + 1, "T": 2**56})
    assert page.rows()[3][2] == f"[1, {2**55 + 3}, 8]"
    page.type({"N": 2**20})
    assert "2⁶³" in page["status"].text


def test_sizes_that_must_all_move(show):
    page = show("""<ir_version: 10, opset_import: ["": 21]>
        flatten (float[1, 1, H, W] x) => (float[?] y) <int64[1] shape = {16}> {
          y = Reshape (x, shape)
        }""")
    assert page["status"].text.startswith("✓ Accepted")
    page.type({"H": 3000, "W": 3000})
    page["nearest"].click()
    assert page.sizes()["H"] * page.sizes()["W"] == 16


def test_sizes_past_an_assumed_limit(show):
    page = show("""<ir_version: 10, opset_import: ["": 21]>
        stretch (float[1, 1, L] x) => (float[?, ?, ?] y) <float[3] scales = {1.0, 1.0, 1.5}> {
          y = Resize (x, , scales)
        }""")
    assert [row[0] for row in page.rows()] == ["x", "y"]
    page.type({"L": 2**20})
    assert page["status"].text.startswith("✓ Accepted")
    page.type({"L": 2**24 + 1})
    assert page["status"].text.startswith("? Not known")


def test_address_keeps_the_sizes(show, browser):
    page = show(EXAMPLES / "unet.mlir")
    page.type({"H": 100, "W": 48})
    WebDriverWait(browser, 10).until(lambda _: browser.current_url.endswith("#N=1&H=100&W=48"))
    page.open("#H=100&W=48&N=oops&Q=1")
    assert page.sizes() == {"N": 1, "H": 100, "W": 48} and "Refused" in page["status"].text


def test_keyboard_and_map(show, browser):
    page = show(EXAMPLES / "unet.mlir")
    page["map"].send_keys(Keys.RIGHT, Keys.DOWN, Keys.DOWN)
    assert page.sizes() == {"N": 1, "H": 224, "W": 272}
    page["size-H"].send_keys(Keys.UP)
    page["nearest"].send_keys(Keys.ENTER)
    assert page.sizes()["H"] == 224 and browser.switch_to.active_element == page["size-H"]

    # On a strip, a click close to a mark chooses it.
    Select(page["map-up"]).select_by_value("")
    picked = set()
    for x in range(-100, 100, 10):
        ActionChains(browser, duration=0).move_to_element_with_offset(
            page["map"], x, 0
        ).click().perform()
        picked.add((page.sizes()["W"] % 16 == 0, page["status"].text.startswith("✓")))
    assert picked == {(True, True), (False, False)}

    page.type({"W": 32})
    page["memory"].send_keys(Keys.END, Keys.ENTER)
    WebDriverWait(browser, 10).until(lambda _: page.rows()[-1][0] == "head")


def test_narrow_and_dark(show, browser):
    page = show(EXAMPLES / "unet.mlir")
    light = page["summary"].value_of_css_property("background-color")
    browser.execute_cdp_cmd(
        "Emulation.setEmulatedMedia",
        {"features": [{"name": "prefers-color-scheme", "value": "dark"}]},
    )
    browser.execute_cdp_cmd(
        "Emulation.setDeviceMetricsOverride",
        {"width": 340, "height": 700, "deviceScaleFactor": 2, "mobile": False},
    )
    dark = page["summary"].value_of_css_property("background-color")
    width = browser.execute_script("return document.documentElement.scrollWidth")
    browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {})
    browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    assert dark != light and width <= 340


def test_names_stay_text(show, browser):
    name = "</script><img src=x onerror=alert(1)><!--<script>\"'&amp;@PAGE_DATA@\u2028"
    shape = ["__proto__", name]
    graph = onnx.helper.make_graph(
        [onnx.helper.make_node(name, ["x"], [name], domain="mine")],
        name,
        [onnx.helper.make_tensor_value_info("x", onnx.TensorProto.FLOAT, shape)],
        [onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, None)],
    )
    opsets = [onnx.helper.make_opsetid("", 21), onnx.helper.make_opsetid("mine", 1)]
    page = show(onnx.helper.make_model(graph, opset_imports=opsets))
    assert page.rows()[1][0] == name and page.rows()[1][2] == "rank not known"
    labels = browser.find_elements("css selector", ".size label")
    assert [label.get_property("textContent") for label in labels] == shape
    assert browser.find_elements("tag name", "img") == []
    assert page["verdict"].text == "? Not exact" and page["status"].text.startswith(
        "? Not ruled out"
    )
    assert "Not exact, because" in page["notes"].text


def test_long_table(show, browser):
    nodes = "\n".join(f"x{n + 1} = {'Tanh' if n == 7000 else 'Relu'} (x{n})" for n in range(10_000))
    page = show(f"""<ir_version: 10, opset_import: ["": 21]>
                    chain (float[N] x0) => (float[?] x10000) {{{nodes}}}""")
    browser.execute_script("arguments[0].scrollTop = 1e9", page["scroller"])
    WebDriverWait(browser, 10).until(lambda _: page.rows()[-1][0] == "x10000")
    assert len(page.rows()) < 50
    page["search"].send_keys("TANH")
    assert [row[0] for row in page.rows()] == ["x7001"] and page[
        "layer-count"
    ].text == "1 of 10,001 tensors"


def test_several_functions(show, tmp_path):
    file = tmp_path / "two.mlir"
    file.write_text("".join((EXAMPLES / name).read_text() for name in ("unet.mlir", "dcgan.mlir")))
    page = show(file)
    names = [
        function["name"]
        for function in json.loads(page["data"].get_property("text"))["report"]["functions"]
    ]
    Select(page["function"]).select_by_visible_text(names[1])
    WebDriverWait(page.browser, 10).until(lambda _: "H mod 16 == 0" not in page["conditions"].text)
