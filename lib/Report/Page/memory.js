// The plot of the memory in use along the network.
/* exported MemoryPlot */
"use strict";

const plotMargin = { left: 62, right: 14, top: 22, bottom: 22 };

class MemoryPlot {
  /** @param {Model} model @param {(value: Tensor) => void} reveal Shows a layer in the table. */
  constructor(model, reveal) {
    this.values = model.layers;
    this.canvas = byId("memory", HTMLCanvasElement);
    /**
     * Empty at refused sizes.
     * @type {bigint[]}
     */
    this.trace = [];
    /** The layer that is pointed at, or -1 for the peak. */
    this.cursor = -1;
    this.peak = 0;

    /** @param {number} layer */
    const point = (layer) => {
      this.cursor = Math.max(0, Math.min(layer, this.trace.length - 1));
      this.draw();
    };
    this.canvas.onpointermove = (event) => {
      const width = this.canvas.clientWidth - plotMargin.left - plotMargin.right;
      point(Math.floor(((event.offsetX - plotMargin.left) / width) * this.trace.length));
    };
    this.canvas.onpointerleave = () => {
      this.cursor = -1;
      this.draw();
    };
    this.canvas.onclick = () => this.trace.length && reveal(this.values[this.getLayer()]);
    this.canvas.onkeydown = (event) => {
      const layer = this.getLayer();
      const target = new Map([["ArrowLeft", layer - 1], ["ArrowRight", layer + 1], ["Home", 0], ["End", Infinity]]).get(event.key);
      if (event.key === "Enter") this.canvas.click();
      if (target === undefined) return;
      event.preventDefault();
      point(target);
    };
  }

  getLayer() {
    return this.cursor < 0 ? this.peak : this.cursor;
  }

  /** @param {Answer} answer */
  show(answer) {
    const trace = answer.isRefused ? [] : answer.traceMemory();
    this.trace = trace;
    this.peak = trace.reduce((peak, bytes, layer) => (bytes > trace[peak] ? layer : peak), 0);
    this.draw();
  }

  draw() {
    const { trace } = this;
    const surface = new Surface(this.canvas, 150);
    const width = surface.width - plotMargin.left - plotMargin.right;
    const height = surface.height - plotMargin.top - plotMargin.bottom;
    const hint = byId("memory-hint", HTMLElement);
    const { pen } = surface;
    pen.translate(plotMargin.left, plotMargin.top);
    if (!trace.length || width <= 0) {
      surface.use("sunken").fillRect(0, 0, width, height);
      hint.textContent = this.values.length ? "Choose accepted sizes to see this." : "There are no layers.";
      return;
    }

    const top = trace[this.peak];
    /** @param {bigint} bytes */
    const getY = (bytes) => height * (1 - Number(bytes) / (Number(top) || 1));
    for (const bytes of [0n, top / 2n, top]) {
      surface.use("line").fillRect(0, Math.round(getY(bytes)), width, 1);
      surface.write(formatBytes(bytes), -6, getY(bytes), "right");
    }

    // Layers that share a pixel are drawn as the greatest of them, so no peak is lost.
    const steps = Math.min(trace.length, Math.ceil(width));
    pen.beginPath();
    pen.moveTo(0, height);
    for (let step = 0; step < steps; ++step) {
      const layers = trace.slice(Math.floor((step * trace.length) / steps), Math.floor(((step + 1) * trace.length) / steps));
      const y = getY(layers.reduce((a, b) => (a > b ? a : b)));
      pen.lineTo((step * width) / steps, y);
      pen.lineTo(((step + 1) * width) / steps, y);
    }
    pen.lineTo(width, height);
    surface.use("accent-soft").fill();
    surface.use("accent").stroke();
    surface.write("first layer", 0, height + 12, "left");
    surface.write("last layer", width, height + 12, "right");

    const layer = this.getLayer();
    const x = ((layer + 0.5) * width) / trace.length;
    const amount = `${trace[layer] === top ? "Peak of " : ""}${formatBytes(trace[layer])}`;
    surface.use("text").fillRect(x - 0.5, -6, 1, height + 6);
    surface.write(amount, x, -13, x < width / 2 ? "left" : "right", "text");
    hint.textContent = `${amount} at ${this.values[layer].name} (${this.values[layer].op}). Click, or press Enter, to find it below.`;
  }
}
