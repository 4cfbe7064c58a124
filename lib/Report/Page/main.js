// Keeps the chosen sizes, also in the URL, and updates each part of the page with them.
"use strict";

/** No input size has this name, which is no identifier. */
const functionKey = "@";

class Explorer {
  /** @param {Model} model */
  constructor(model) {
    /** @type {MoveTo} */
    const moveTo = (sizes) => {
      this.show(sizes);
      this.writeAddress();
    };
    this.model = model;
    this.moveTo = moveTo;
    this.startingSizes = model.getStartingSizes();
    this.sizes = this.startingSizes;
    this.controls = model.report.symbols.map((name) => new SizeControl(model, name, moveTo));
    const table = new LayerTable(model);
    this.views = [new SizeMap(model, moveTo), new MemoryPlot(model, (tensor) => table.reveal(tensor)), table];
    const fields = this.controls.map(({ element }) => element);
    byId("sizes", HTMLElement).replaceChildren(...(fields.length ? fields : ["All sizes are fixed."]));
  }

  /** @param {Sizes} sizes */
  show(sizes) {
    const answer = new Answer(this.model, sizes);
    this.sizes = sizes;
    for (const control of this.controls) control.show(sizes);
    showSummary(answer);
    showStatus(answer, this.moveTo);
    showCosts(answer);
    for (const view of this.views) view.show(answer);
  }

  /** @param {URLSearchParams} address */
  readAddress(address) {
    const sizes = new Map(this.startingSizes);
    for (const [name, text] of address) {
      const value = parseSize(text);
      if (sizes.has(name) && value !== null) sizes.set(name, value);
    }
    this.show(sizes);
  }

  writeAddress() {
    const address = new URLSearchParams([...this.sizes].map(([name, value]) => [name, String(value)]));
    if (!byId("function-choice", HTMLElement).hidden) address.set(functionKey, this.model.report.name);
    // Browsers refuse more than a few changes of the URL each second.
    clearTimeout(Explorer.pendingWrite);
    Explorer.pendingWrite = window.setTimeout(() => history.replaceState(null, "", `#${address}`), 150);
  }
}
Explorer.pendingWrite = 0;

function start() {
  /** @type {PageData} */
  const data = JSON.parse(byId("data", HTMLScriptElement).text);
  const reports = data.entries.map(({ position }) => data.report.functions[position]);
  const choice = byId("function", HTMLSelectElement);
  for (const { name } of reports) choice.add(new Option(name));
  byId("function-choice", HTMLElement).hidden = reports.length < 2;
  /** @type {Explorer | null} */
  let explorer = null;

  const followAddress = () => {
    const address = new URLSearchParams(location.hash.slice(1));
    const entry = Math.max(0, reports.findIndex(({ name }) => name === address.get(functionKey)));
    const title = data.title || reports[entry].name;
    clearTimeout(Explorer.pendingWrite);
    choice.selectedIndex = entry;
    byId("title", HTMLElement).textContent = title;
    document.title = `${title} · shapecalc`;
    if (!explorer || explorer.model.report !== reports[entry])
      explorer = new Explorer(new Model(reports[entry], data.entries[entry]));
    explorer.readAddress(address);
  };
  const redraw = () => explorer && explorer.show(explorer.sizes);

  choice.onchange = () => {
    location.hash = String(new URLSearchParams([[functionKey, reports[choice.selectedIndex].name]]));
  };
  window.addEventListener("hashchange", followAddress);
  window.addEventListener("resize", redraw);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  followAddress();
}

start();
