// The signature, the conditions, the verdict on the chosen sizes, and their costs.
/* exported showSummary, showStatus, showCosts */
"use strict";

/** @param {string} id @param {Tensor[]} tensors @param {Answer} answer */
function showTensors(id, tensors, answer) {
  const entries = tensors.flatMap((tensor) => {
    const formulas = create("code", {}, ...showFormulas(tensor));
    const now = create("code", { class: "now" }, ...showExtents(tensor, answer));
    const isTelling = (id === "inputs" || !answer.isRefused) && now.textContent !== formulas.textContent;
    now.prepend("= ");
    return [create("dt", {}, tensor.name), create("dd", {}, formulas, isTelling ? now : "")];
  });
  byId(id, HTMLElement).replaceChildren(...entries);
}

/**
 * Notes with one message are shown once.
 * @param {string} title @param {Note[]} notes
 */
function showNotes(title, notes) {
  /** @type {Map<string, {first: Note, count: number}>} */
  const groups = new Map();
  for (const note of notes) {
    const group = groups.get(note.message) || { first: note, count: 0 };
    ++group.count;
    groups.set(note.message, group);
  }
  const items = [...groups.values()].map(({ first, count }) => {
    const place = `${first.name} (${first.op})${count > 1 ? ` and ${count - 1} more` : ""}`;
    return create("li", {}, first.message, " ", create("span", { class: "hint" }, place));
  });
  return items.length ? [create("h2", {}, title), create("ul", {}, ...items)] : [];
}

/** @param {Answer} answer */
function showSummary(answer) {
  const { report, details, tensorsByName } = answer.model;
  const { exact, conditions, causes, assumes = [] } = report.accepts;
  const verdict = byId("verdict", HTMLElement);
  verdict.className = `badge ${exact ? "good" : "doubt"}`;
  verdict.textContent = exact ? "✓ Exact" : "? Not exact";

  showTensors("inputs", report.arguments, answer);
  const results = details.result_names.map((name, i) => ({ ...tensorsByName.get(name), name, shape: report.results[i] }));
  showTensors("results", results, answer);

  byId("conditions-title", HTMLElement).textContent = exact
    ? "Runs at just these sizes"
    : "Needs these sizes, and may need more";
  const items = conditions.map((condition, i) => {
    const isBroken = answer.broken[i];
    return create("li", isBroken ? { class: "bad" } : {},
      create("span", { class: "mark", role: "img", "aria-label": isBroken ? "Fails" : "Holds" }, isBroken ? "✗" : "✓"),
      create("code", {}, condition),
      create("span", { class: "hint" }, [...new Set(causes[i].map(({ name }) => name))].join(", ")));
  });
  if (!items.length) items.push(create("li", {}, exact ? "Any sizes" : "No condition is known"));
  byId("conditions", HTMLElement).replaceChildren(...items);

  const dataSizes = (report.data_sizes || []).map(({ name, from, min, max }) =>
    create("li", {}, create("code", {}, max === "?" ? `${min} <= ${name}` : `${min} <= ${name} <= ${max}`), " ",
      create("span", { class: "hint" }, from)));
  byId("notes", HTMLElement).replaceChildren(
    ...showNotes("Not exact, because", details.inexact),
    ...showNotes("Assumes", assumes),
    ...(dataSizes.length ? [create("h2", {}, "Data decides"), create("ul", {}, ...dataSizes)] : []),
    ...showNotes("Remarks", report.remarks));
}

/** @param {Answer} answer @param {MoveTo} moveTo */
function offerNearest(answer, moveTo) {
  const nearest = findNearest(answer.model.conditions, answer.sizes);
  if (!nearest) return create("p", {}, "No accepted sizes were found nearby.");
  const moved = [...answer.sizes.keys()].filter((name) => nearest.sizes.get(name) !== answer.sizes.get(name));
  const button = create("button", { type: "button", id: "nearest" },
    `${nearest.isNearest ? "Go to nearest" : "Go to"}: ${answer.model.describe(nearest.sizes, moved)}`);
  button.onclick = () => {
    moveTo(nearest.sizes);
    // The button has been removed, so move the keyboard focus.
    byId(`size-${moved[0]}`, HTMLInputElement).focus();
  };
  return button;
}

/** @param {Answer} answer @param {MoveTo} moveTo */
function showStatus(answer, moveTo) {
  /** @param {string} mood @param {string} title @param {Node[]} more */
  const show = (mood, title, ...more) => {
    const status = byId("status", HTMLElement);
    status.className = `status ${mood}`;
    status.replaceChildren(create("strong", {}, title), ...more);
  };
  if (!answer.isTooLarge && answer.model.details.limits.some((limit) => answer.evaluate(limit) === 0n))
    return show("doubt", "? Not known", create("p", {}, "These sizes are past a limit that the answer assumes. --bind decides them."));
  if (answer.isTooLarge) return show("bad", "✗ Refused", create("p", {}, "A tensor would have 2⁶³ elements or more."));
  if (answer.isRefused) {
    const refusal = answer.findRefusal();
    const reason = refusal ? [create("b", {}, refusal.name), ` (${refusal.op}): ${refusal.message}`] : [];
    return show("bad", "✗ Refused", create("p", { id: "reason" }, ...reason), offerNearest(answer, moveTo));
  }
  const { exact, assumes = [] } = answer.model.report.accepts;
  if (!exact) return show("doubt", "? Not ruled out", create("p", {}, "All known conditions hold, but the answer is not exact."));
  show("good", "✓ Accepted", ...(assumes.length ? [create("p", {}, "As long as the assumptions hold.")] : []));
}

/** @param {Answer} answer */
function showCosts(answer) {
  const { cost } = answer.model.report;
  /** @param {string} id @param {string} formula @param {(value: bigint) => string} format @param {boolean} isBound */
  const show = (id, formula, format, isBound) => {
    const element = byId(id, HTMLElement);
    const value = answer.isRefused ? null : answer.evaluate(formula);
    element.title = value === null ? "" : value.toLocaleString("en");
    if (value === null) element.replaceChildren(answer.isRefused ? "–" : showUnknown());
    else element.replaceChildren(`${isBound ? "≤ " : ""}${format(value)}${cost.uncounted.length ? " *" : ""}`);
  };
  show("multiply-adds", cost.multiply_adds, formatCount, cost.upper_bound);
  show("peak-bytes", cost.peak_bytes, formatBytes, cost.upper_bound);
  show("weight-bytes", cost.weight_bytes, formatBytes, false);
  const more = cost.uncounted.length - 3;
  byId("uncounted", HTMLElement).textContent = cost.uncounted.length
    ? `* Leaves out ${cost.uncounted.slice(0, 3).join(", ")}${more > 0 ? ` and ${more} more` : ""}.`
    : "";
}
