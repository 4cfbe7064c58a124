// One function's report, and what it says at given input sizes.
/* exported Model, Answer */
"use strict";

class Model {
  /** @param {FunctionReport} report @param {FunctionDetails} details */
  constructor(report, details) {
    this.report = report;
    this.details = details;
    this.conditions = report.accepts.conditions.map(parseFormula);
    this.weights = new Set(details.weights.map((position) => report.values[position]));
    this.layers = report.values.filter((value) => !this.weights.has(value));
    this.labels = new Map(Object.entries(report.written_as || {}));
    this.tensorsByName = new Map([...report.arguments, ...report.values].map((one) => [one.name, one]));
    const distinct = new Map([...this.tensorsByName.values()].map(({ shape }) => [String(shape), shape || []]));
    this.distinctShapes = [...distinct.values()];
  }

  /**
   * An input size as the model spells it.
   * @param {string} name
   */
  getLabel(name) {
    return this.labels.get(name) || name;
  }

  /** @param {Sizes} sizes @param {string[]} names */
  describe(sizes, names) {
    return names.map((name) => `${this.getLabel(name)} = ${sizes.get(name)}`).join(", ");
  }

  /** Accepted sizes that look like a real input: one image, or one short sequence. */
  getStartingSizes() {
    /** @type {Sizes} */
    const usual = new Map(this.report.symbols.map((name) => [name, 64n]));
    for (const { shape } of this.report.arguments)
      if (shape && shape.length === 4 && shape.slice(1).filter((extent) => usual.has(extent)).length > 1)
        for (const extent of shape) if (usual.has(extent)) usual.set(extent, 256n);
    for (const { shape } of this.report.arguments)
      if (shape && shape.length > 1 && usual.has(shape[0])) usual.set(shape[0], 1n);
    // Sizes that are tied should grow to fit, since one that shrinks may end at 0.
    const floors = [...usual].map(([name, value]) => parseFormula(`${name} >= ${value}`));
    const nearest = findNearest([...this.conditions, ...floors], usual) || findNearest(this.conditions, usual);
    return nearest ? nearest.sizes : usual;
  }
}

class Answer {
  /** @param {Model} model @param {Sizes} sizes */
  constructor(model, sizes) {
    this.model = model;
    this.sizes = sizes;
    /** @type {Map<string, bigint | null>} */
    this.values = new Map();
    this.broken = model.conditions.map((condition) => condition.evaluate(sizes) !== 1n);
    this.isTooLarge = !this.broken.includes(true) && model.distinctShapes.some((shape) => this.overflows(shape));
    this.isRefused = this.isTooLarge || this.broken.includes(true);
  }

  /** @param {string} formula */
  evaluate(formula) {
    let value = this.values.get(formula);
    if (value === undefined) {
      value = parseFormula(formula).evaluate(this.sizes);
      this.values.set(formula, value);
    }
    return value;
  }

  /** @param {string[]} shape */
  overflows(shape) {
    const extents = shape.map((extent) => this.evaluate(extent) || 0n);
    return [...extents, extents.reduce((a, b) => a * b, 1n)].some((size) => size > largestSize);
  }

  /**
   * The most that a size which data decides can be.
   * @param {string} extent
   */
  getUpperBound(extent) {
    const size = (this.model.report.data_sizes || []).find(({ name }) => name === extent);
    return size ? this.evaluate(size.max) : null;
  }

  /**
   * The first op that refuses the sizes, and why.
   * @returns {Note | null}
   */
  findRefusal() {
    const { report, details } = this.model;
    const check = details.checks.find(({ condition }) => this.evaluate(condition) === 0n);
    if (check) {
      const parts = check.message.map((part, i) => {
        const value = i % 2 ? this.evaluate(part) : null;
        return value === null ? part : value;
      });
      return { name: check.name, op: check.op, message: parts.join("") };
    }
    const position = this.broken.indexOf(true);
    const [cause] = report.accepts.causes[position] || [];
    return cause ? { ...cause, message: `needs ${report.accepts.conditions[position]}` } : null;
  }

  /** The most bytes that are in use while each layer is computed. */
  traceMemory() {
    const count = this.model.layers.length;
    /** @type {bigint[]} */
    const trace = new Array(count).fill(0n);
    let inUse = 0n;
    let reached = -1;
    for (const [row, sign, bytes] of this.model.details.memory) {
      while (reached < row) trace[++reached] = inUse;
      inUse += BigInt(sign) * (this.evaluate(bytes) || 0n);
      if (reached >= 0 && inUse > trace[reached]) trace[reached] = inUse;
    }
    return trace.fill(inUse, reached + 1);
  }
}
