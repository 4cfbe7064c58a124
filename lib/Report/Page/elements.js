// Builds elements and words. Text goes into the page as text, never as markup.
/* exported byId, create, formatBytes, formatCount, showFormulas, showExtents, Surface */
"use strict";

/**
 * @template {HTMLElement} T
 * @param {string} id @param {new () => T} type @returns {T}
 */
function byId(id, type) {
  const element = document.getElementById(id);
  if (element instanceof type) return element;
  throw new Error(`the page has no '${id}'`);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string>} attributes @param {(Node | string)[]} children
 */
function create(tag, attributes, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

/** @param {bigint} value @param {number} base @param {string[]} units */
function formatScaled(value, base, units) {
  let scaled = Number(value);
  let unit = 0;
  for (; scaled >= 999.5 && unit + 1 < units.length; ++unit) scaled /= base;
  return `${unit ? scaled.toPrecision(3) : value} ${units[unit]}`.trim();
}

/** @param {bigint} value */
const formatBytes = (value) => formatScaled(value, 1024, ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"]);

/** @param {bigint} value */
const formatCount = (value) => formatScaled(value, 1000, ["", "k", "M", "G", "T", "P", "E"]);

const showUnknown = () => create("span", { class: "unknown", title: "Not known" }, "?");

/** @param {Shape} shape @param {(extent: string) => Node | string} showExtent */
function showShape(shape, showExtent) {
  if (!shape) return [create("span", { class: "unknown" }, "rank not known")];
  return ["[", ...shape.flatMap((extent, axis) => [axis ? ", " : "", showExtent(extent)]), "]"];
}

/** @param {Tensor} tensor */
function showFormulas(tensor) {
  return showShape(tensor.data_shape || tensor.shape, (extent) => (extent === "?" ? showUnknown() : extent));
}

/** @param {Tensor} tensor @param {Answer} answer */
function showExtents(tensor, answer) {
  return showShape(tensor.data_shape || tensor.shape, (extent) => {
    const value = answer.evaluate(extent);
    if (value !== null) return String(value);
    const bound = answer.getUpperBound(extent);
    return bound === null ? showUnknown() : create("span", { class: "bounded" }, `≤ ${bound}`);
  });
}

/** A cleared canvas, measured in CSS pixels, with the colours of the style sheet. */
class Surface {
  /** @param {HTMLCanvasElement} canvas @param {number} height */
  constructor(canvas, height) {
    canvas.style.height = `${height}px`;
    this.width = canvas.clientWidth;
    this.height = height;
    canvas.width = this.width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    this.style = getComputedStyle(canvas);
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
    this.pen.scale(devicePixelRatio, devicePixelRatio);
    this.pen.font = `11px ${this.style.fontFamily}`;
    this.pen.textBaseline = "middle";
  }

  /** @param {string} colour */
  use(colour) {
    this.pen.fillStyle = this.pen.strokeStyle = this.style.getPropertyValue(`--${colour}`);
    return this.pen;
  }

  /** @param {string} text @param {number} x @param {number} y @param {CanvasTextAlign} align */
  write(text, x, y, align, colour = "muted") {
    this.pen.textAlign = align;
    this.use(colour).fillText(text, x, y);
  }
}
