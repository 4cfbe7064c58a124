// A field, a slider and two buttons for one input size.
/* exported SizeControl, parseSize, getReach */
"use strict";

/** @param {string} text */
function parseSize(text) {
  return /^\s*\d+\s*$/.test(text) && BigInt(text) <= largestSize ? BigInt(text) : null;
}

/**
 * A round number well above `value`, for the end of a scale.
 * @param {bigint} value
 */
function getReach(value) {
  let reach = 32n;
  while (reach < 4n * value) reach *= 2n;
  return reach;
}

class SizeControl {
  /** @param {Model} model @param {string} name @param {MoveTo} moveTo */
  constructor(model, name, moveTo) {
    const label = model.getLabel(name);
    this.name = name;
    /** @type {Sizes} */
    this.sizes = new Map();
    this.field = create("input", { id: `size-${name}`, type: "text", inputmode: "numeric", autocomplete: "off" });
    this.slider = create("input", { type: "range", min: "0", max: "0", "aria-label": label });

    /** @param {bigint | null} value */
    const choose = (value) => value !== null && moveTo(new Map(this.sizes).set(name, value));
    this.field.oninput = () => {
      const value = parseSize(this.field.value);
      this.field.setAttribute("aria-invalid", String(value === null));
      choose(value);
    };
    this.field.onblur = () => this.show(this.sizes);
    this.field.onkeydown = (event) => {
      if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
      event.preventDefault();
      choose(parseSize(String((this.sizes.get(name) || 0n) + (event.key === "ArrowUp" ? 1n : -1n))));
    };
    this.slider.oninput = () => choose(parseSize(BigInt(this.slider.valueAsNumber).toString()));

    /** @param {string} sign @param {string} title @param {bigint} step */
    const createStep = (sign, title, step) => {
      const button = create("button", { type: "button", title, "aria-label": title }, sign);
      button.onclick = () => choose(findNext(model.conditions, this.sizes, name, step));
      return button;
    };
    this.element = create("div", { class: "size" },
      create("label", { for: this.field.id }, label),
      createStep("‹", `Previous accepted ${label}`, -1n),
      this.field,
      createStep("›", `Next accepted ${label}`, 1n),
      this.slider);
  }

  /** @param {Sizes} sizes */
  show(sizes) {
    const value = sizes.get(this.name) || 0n;
    this.sizes = sizes;
    // Rewriting what is being typed would move the caret.
    if (parseSize(this.field.value) !== value) this.field.value = String(value);
    this.field.removeAttribute("aria-invalid");
    if (value > Number(this.slider.max) || this.slider.max === "0") this.slider.max = String(getReach(value));
    this.slider.value = String(value);
  }
}
