// The map of accepted sizes: a strip for one size, and a grid for two.
/* exported SizeMap */
"use strict";

const mapMargin = { left: 46, right: 14, top: 18, bottom: 34 };

/** Each size in view is evaluated, so these bound the work of one drawing. */
const widestSpan = 1024;
const widestTiedSpan = 256;

/** The sizes in view along one side of the map. */
class MapAxis {
  /** @param {Answer} answer @param {string} name @param {number} span @param {number} length */
  constructor(answer, name, span, length) {
    const { conditions } = answer.model;
    this.name = name;
    this.span = span;
    this.cell = length / span;
    this.value = answer.sizes.get(name) || 0n;
    // The view moves in jumps of half its width, so that it mostly stands still.
    const half = BigInt(span / 2);
    const start = ((this.value - half / 2n) / half) * half;
    this.start = start > 0n ? start : 0n;
    this.own = conditions.filter((condition) => condition.names.has(name));
  }

  /**
   * The offsets at which the conditions hold.
   * @param {Formula[]} conditions @param {Sizes} sizes
   */
  findAccepted(conditions, sizes, offsets = [...Array(this.span).keys()]) {
    const trial = new Map(sizes);
    return offsets.filter((offset) => allHold(conditions, trial.set(this.name, this.start + BigInt(offset))));
  }

  /** @param {number} offset */
  getCentre(offset) {
    return (offset + 0.5) * this.cell;
  }
}

class SizeMap {
  /** @param {Model} model @param {MoveTo} moveTo */
  constructor(model, moveTo) {
    this.model = model;
    this.moveTo = moveTo;
    this.canvas = byId("map", HTMLCanvasElement);
    this.across = byId("map-across", HTMLSelectElement);
    this.up = byId("map-up", HTMLSelectElement);
    /** @type {Answer | null} */
    this.answer = null;
    /** @type {MapAxis[]} */
    this.axes = [];
    /**
     * The accepted offsets across, for each offset up.
     * @type {Map<number, number[]>}
     */
    this.rows = new Map();
    /** Chosen at the first drawing of each pair of sizes. */
    this.span = 0;

    const { symbols } = model.report;
    byId("map-section", HTMLElement).hidden = !symbols.length;
    byId("map-up-choice", HTMLElement).hidden = symbols.length < 2;
    const createOptions = () => symbols.map((name) => new Option(model.getLabel(name), name));
    this.across.replaceChildren(...createOptions());
    this.up.replaceChildren(new Option("none", ""), ...createOptions());
    [this.across.value, this.up.value] = this.chooseAxes();

    this.across.onchange = this.up.onchange = () => this.zoomTo(0);
    byId("map-in", HTMLButtonElement).onclick = () => this.zoomTo(this.span / 2);
    byId("map-out", HTMLButtonElement).onclick = () => this.zoomTo(this.span * 2);
    this.canvas.onclick = (event) => this.pick(event.offsetX, event.offsetY);
    this.canvas.onkeydown = (event) => this.step(event);
  }

  /** The two most constrained sizes, other than a batch size. */
  chooseAxes() {
    const { report, conditions } = this.model;
    /** @param {string} name */
    const getWeight = (name) => {
      const own = conditions.filter(({ names }) => names.has(name));
      const isBatch = report.arguments.some(({ shape }) => shape && shape.length > 1 && shape[0] === name);
      return own.reduce((sum, { names }) => sum + names.size, 0) - (isBatch ? 1e6 : 0);
    };
    const ranked = report.symbols.map((name) => ({ name, weight: getWeight(name) })).reverse();
    const [first, second] = ranked.sort((a, b) => b.weight - a.weight);
    return [first ? first.name : "", second && second.weight >= 0 ? second.name : ""];
  }

  /**
   * Wide enough to show a pattern about 16 times, or else a range.
   * @param {Answer} answer @param {string[]} names
   */
  chooseSpan(answer, names) {
    const spans = names.map((name) => {
      const sizes = new Map(answer.sizes);
      let widestGap = 1n;
      for (let count = 0, last = null, next; count < 64; ++count, last = next) {
        next = findNext(this.model.conditions, sizes, name, 1n);
        if (next === null) break;
        if (last !== null && next - last > widestGap) widestGap = next - last;
        sizes.set(name, next);
      }
      return Number(getReach(widestGap > 1n ? 4n * widestGap : answer.sizes.get(name) || 0n));
    });
    return Math.max(...spans);
  }

  /** @param {number} span */
  zoomTo(span) {
    this.span = span;
    if (this.answer) this.show(this.answer);
  }

  /** @param {Answer} answer */
  show(answer) {
    this.answer = answer;
    const names = [...new Set([this.across.value, this.up.value])].filter((name) => name);
    if (!names.length) return;
    const isGrid = names.length === 2;
    const tied = this.model.conditions.filter((one) => isGrid && names.every((name) => one.names.has(name)));
    const limit = tied.length ? widestTiedSpan : widestSpan;
    this.span = Math.max(16, Math.min(this.span || this.chooseSpan(answer, names), limit));
    byId("map-in", HTMLButtonElement).disabled = this.span === 16;
    byId("map-out", HTMLButtonElement).disabled = this.span === limit;

    const surface = new Surface(this.canvas, isGrid ? 290 : 96);
    const lengths = [surface.width - mapMargin.left - mapMargin.right, surface.height - mapMargin.top - mapMargin.bottom];
    this.axes = names.map((name, i) => new MapAxis(answer, name, this.span, lengths[i]));
    const others = this.model.conditions.filter((one) => !names.some((name) => one.names.has(name)));
    const isPossible = allHold(others, answer.sizes);
    this.rows = isPossible ? this.findRows(answer.sizes, tied) : new Map();
    this.draw(surface, lengths[0], lengths[1]);

    const kind = this.model.report.accepts.exact ? "accepted" : "not ruled out";
    this.canvas.setAttribute("aria-label", `Map of accepted sizes, at ${this.model.describe(answer.sizes, names)}`);
    byId("map-hint", HTMLElement).textContent = isPossible
      ? `Filled marks are ${kind}, and the ring is your choice. Click, or use the arrow keys, to choose another.`
      : "Nothing here is accepted, because a size that the map does not show is refused.";
  }

  /** @param {Sizes} sizes @param {Formula[]} tied */
  findRows(sizes, tied) {
    const [across, up] = this.axes;
    const [columns, rows] = this.axes.map((axis) => axis.findAccepted(axis.own.filter((one) => !tied.includes(one)), sizes));
    if (!up) return new Map([[0, columns]]);
    return new Map(rows.map((row) => {
      const trial = new Map(sizes).set(up.name, up.start + BigInt(row));
      return [row, tied.length ? across.findAccepted(tied, trial, columns) : columns];
    }));
  }

  /** @param {Surface} surface @param {number} width @param {number} height */
  draw(surface, width, height) {
    const [across, up] = this.axes;
    const pen = surface.use("sunken");
    pen.translate(mapMargin.left, mapMargin.top);
    pen.fillRect(0, 0, width, height);
    /** @param {number} row */
    const getY = (row) => (up ? height - up.getCentre(row) : height / 2);

    // An isolated size gets a mark that is large enough to see and click.
    surface.use("accent").beginPath();
    const rowHeight = up ? up.cell : height;
    for (const [row, columns] of this.rows) {
      const tall = this.rows.has(row - 1) || this.rows.has(row + 1) ? rowHeight : Math.max(rowHeight, 4);
      for (let first = 0, last = 0; first < columns.length; first = ++last) {
        while (columns[last + 1] === columns[last] + 1) ++last;
        const wide = Math.max((last - first + 1) * across.cell, first === last ? 4 : 0);
        pen.rect(across.getCentre((columns[first] + columns[last]) / 2) - wide / 2, getY(row) - tall / 2, wide, tall);
      }
    }
    pen.fill();

    const tickStep = this.span / (width < 500 ? 4 : 8);
    for (let offset = 0; offset < this.span; offset += tickStep) {
      surface.write(String(across.start + BigInt(offset)), across.getCentre(offset), height + 11, "center");
      if (up) surface.write(String(up.start + BigInt(offset)), -6, getY(offset), "right");
    }
    surface.write(`${this.model.getLabel(across.name)} →`, width, height + 26, "right", "text");
    if (up) surface.write(`↑ ${this.model.getLabel(up.name)}`, -24, -11, "left", "text");

    pen.beginPath();
    pen.arc(across.getCentre(Number(across.value - across.start)), getY(up ? Number(up.value - up.start) : 0), 7, 0, 7);
    pen.lineWidth = 5;
    surface.use("card").stroke();
    pen.lineWidth = 2;
    surface.use("text").stroke();
  }

  /**
   * Chooses the size under the pointer, or an accepted one close by.
   * @param {number} x @param {number} y
   */
  pick(x, y) {
    const [across, up] = this.axes;
    const column = (x - mapMargin.left) / across.cell - 0.5;
    const row = up ? (this.canvas.clientHeight - mapMargin.bottom - y) / up.cell - 0.5 : 0;
    let chosen = [column, row].map((offset) => Math.min(Math.max(Math.round(offset), 0), this.span - 1));
    let closest = 8;
    for (const [otherRow, columns] of this.rows) {
      for (const otherColumn of columns) {
        const pixels = Math.hypot((otherColumn - column) * across.cell, up ? (otherRow - row) * up.cell : 0);
        if (pixels < closest) [closest, chosen] = [pixels, [otherColumn, otherRow]];
      }
    }
    const sizes = new Map(this.answer ? this.answer.sizes : []);
    this.axes.forEach((axis, i) => sizes.set(axis.name, axis.start + BigInt(chosen[i])));
    this.moveTo(sizes);
  }

  /** @param {KeyboardEvent} event */
  step(event) {
    const direction = ["ArrowLeft", "ArrowRight", "ArrowDown", "ArrowUp"].indexOf(event.key);
    const axis = this.axes[direction >> 1];
    if (!axis || !this.answer) return;
    event.preventDefault();
    const next = findNext(this.model.conditions, this.answer.sizes, axis.name, direction % 2 ? 1n : -1n);
    if (next !== null) this.moveTo(new Map(this.answer.sizes).set(axis.name, next));
  }
}
