// The table of layers. Only the rows in view exist, so its length costs nothing.
/* exported LayerTable */
"use strict";

/** As in the style sheet. */
const rowHeight = 30;
const rowsInView = 24;

class LayerTable {
  /** @param {Model} model */
  constructor(model) {
    this.all = [...model.report.arguments, ...model.report.values];
    this.weights = model.weights;
    this.matching = this.all;
    /**
     * Made at the first search.
     * @type {string[]}
     */
    this.searchTexts = [];
    /** @type {Answer | null} */
    this.answer = null;
    /** @type {Tensor | null} */
    this.chosen = null;
    this.refusingName = "";
    this.scroller = byId("scroller", HTMLElement);
    this.search = byId("search", HTMLInputElement);
    this.scroller.onscroll = () => this.draw();
    this.withWeights = byId("with-weights", HTMLInputElement);
    this.search.oninput = this.withWeights.onchange = () => this.filter();
    this.search.value = "";
    this.filter();
  }

  filter() {
    const words = this.search.value.toLowerCase().split(/\s+/).filter((word) => word);
    if (words.length && !this.searchTexts.length)
      this.searchTexts = this.all.map(({ name, op, shape, type }) => [name, op || "input", shape, type].join(" ").toLowerCase());
    this.matching = this.all.filter((tensor, i) =>
      (this.withWeights.checked || !this.weights.has(tensor)) && words.every((word) => this.searchTexts[i].includes(word)));
    const counts = [...new Set([this.matching.length, this.all.length])];
    byId("layer-count", HTMLElement).textContent = `${counts.map((count) => count.toLocaleString("en")).join(" of ")} tensors`;
    byId("layers", HTMLElement).setAttribute("aria-rowcount", String(this.matching.length + 1));
    this.scroller.scrollTop = 0;
    this.draw();
  }

  /** @param {Tensor} tensor */
  reveal(tensor) {
    this.chosen = tensor;
    this.search.value = "";
    this.filter();
    this.scroller.scrollTop = (this.matching.indexOf(tensor) - 3) * rowHeight;
    this.scroller.focus();
  }

  /** @param {Answer} answer */
  show(answer) {
    const refusal = answer.isRefused ? answer.findRefusal() : null;
    this.refusingName = refusal ? refusal.name : "";
    this.answer = answer;
    this.draw();
  }

  /** @param {Answer} answer @param {Tensor} tensor @param {number} position */
  createRow(answer, tensor, position) {
    /** @param {(Node | string)[]} content */
    const createCell = (...content) => {
      const cell = create("td", {}, ...content);
      cell.title = cell.textContent || "";
      return cell;
    };
    /** @param {string | undefined} formula @param {(value: bigint) => string} format */
    const createCost = (formula, format) => {
      if (!formula || formula === "0" || answer.isRefused) return create("td", {});
      const value = answer.evaluate(formula);
      if (value === null) return create("td", { class: "number" }, showUnknown());
      return create("td", { class: "number", title: value.toLocaleString("en") }, `${tensor.data_shape ? "≤ " : ""}${format(value)}`);
    };
    const refuses = tensor.name === this.refusingName;
    const mood = refuses ? "bad" : tensor === this.chosen ? "chosen" : "";
    return create("tr", { class: mood, "aria-rowindex": String(position + 2) },
      createCell(tensor.name),
      createCell((tensor.op || "input").replace(/^shapecalc\./, "")),
      // The formulas hold for accepted sizes only.
      answer.isRefused && tensor.op ? createCell(refuses ? "✗ refuses" : "–") : createCell(...showExtents(tensor, answer)),
      createCell(...showFormulas(tensor)),
      createCell(tensor.type || ""),
      createCost(tensor.bytes, formatBytes),
      createCost(tensor.multiply_adds, formatCount));
  }

  draw() {
    const { answer, matching } = this;
    if (!answer) return;
    const first = Math.max(0, Math.floor(this.scroller.scrollTop / rowHeight) - 3);
    const shown = matching.slice(first, first + rowsInView);
    /** @param {number} rows */
    const createSpacer = (rows) => create("tr", { "aria-hidden": "true", style: `height: ${rows * rowHeight}px` });
    byId("rows", HTMLElement).replaceChildren(
      createSpacer(first),
      ...shown.map((tensor, i) => this.createRow(answer, tensor, first + i)),
      createSpacer(matching.length - first - shown.length));
  }
}
