// Reads the formulas of a report, and evaluates them in exact integers.
/* exported parseFormula */
"use strict";

/** @param {bigint} lhs @param {bigint} rhs */
function floorDiv(lhs, rhs) {
  const quotient = lhs / rhs;
  return lhs % rhs !== 0n && lhs < 0n !== rhs < 0n ? quotient - 1n : quotient;
}

/** @typedef {(lhs: bigint, rhs: bigint) => bigint | null} Operator */

/** @type {Map<string, Operator>} */
const operators = new Map([
  ["+", /** @type {Operator} */ ((a, b) => a + b)],
  ["-", (a, b) => a - b],
  ["*", (a, b) => a * b],
  ["floordiv", (a, b) => (b === 0n ? null : floorDiv(a, b))],
  ["ceildiv", (a, b) => (b === 0n ? null : -floorDiv(-a, b))],
  ["mod", (a, b) => (b === 0n ? null : a - b * floorDiv(a, b))],
  ["min", (a, b) => (a < b ? a : b)],
  ["max", (a, b) => (a > b ? a : b)],
  ["==", (a, b) => (a === b ? 1n : 0n)],
  ["!=", (a, b) => (a !== b ? 1n : 0n)],
  ["<=", (a, b) => (a <= b ? 1n : 0n)],
  [">=", (a, b) => (a >= b ? 1n : 0n)],
  ["<", (a, b) => (a < b ? 1n : 0n)],
  [">", (a, b) => (a > b ? 1n : 0n)],
]);

/**
 * Applies `symbols[i]` between the operands, from the left. A loop, because a
 * sum may have more terms than the stack has room for.
 * @param {Evaluator[]} operands @param {string[]} symbols @returns {Evaluator}
 */
function foldOperands(operands, symbols) {
  if (operands.length === 1) return operands[0];
  const steps = symbols.map((symbol) => /** @type {Operator} */ (operators.get(symbol)));
  return (sizes) => {
    let result = operands[0](sizes);
    for (let i = 0; i < steps.length && result !== null; ++i) {
      const next = operands[i + 1](sizes);
      result = next === null ? null : steps[i](result, next);
    }
    return result;
  };
}

/**
 * One part that equals `decisive` settles the whole, even if others are not known.
 * @param {Evaluator[]} parts @param {bigint} decisive @returns {Evaluator}
 */
function joinTruths(parts, decisive) {
  if (parts.length === 1) return parts[0];
  return (sizes) => {
    let isKnown = true;
    for (const part of parts) {
      const truth = part(sizes);
      if (truth === decisive) return decisive;
      isKnown = isKnown && truth !== null;
    }
    return isKnown ? 1n - decisive : null;
  };
}

class FormulaParser {
  /** @param {string} text */
  constructor(text) {
    /** @type {string[]} */
    this.tokens = text.match(/\w+|[<>=!]=|\S/g) || [];
    this.position = 0;
    /** @type {Set<string>} */
    this.names = new Set();
    /** @type {Evaluator[]} */
    this.differences = [];
  }

  /** @param {string[]} choices */
  accept(...choices) {
    return choices.includes(this.tokens[this.position]) ? this.tokens[this.position++] : "";
  }

  /** @param {() => Evaluator} parseOperand @param {string[]} separators */
  parseList(parseOperand, ...separators) {
    const operands = [parseOperand()];
    const symbols = [];
    for (let symbol; (symbol = this.accept(...separators)); operands.push(parseOperand()))
      symbols.push(symbol);
    return { operands, symbols };
  }

  /** @returns {Evaluator} */
  parseOr() {
    const parseAnd = () => joinTruths(this.parseList(() => this.parseComparison(), "and").operands, 0n);
    return joinTruths(this.parseList(parseAnd, "or").operands, 1n);
  }

  /** @returns {Evaluator} */
  parseComparison() {
    if (this.accept("not")) return foldOperands([() => 1n, this.parseComparison()], ["-"]);
    const { operands, symbols } = this.parseList(() => this.parseSum(), "==", "!=", "<=", ">=", "<", ">");
    if (!symbols.length) return operands[0];
    const links = symbols.map((symbol, i) => {
      const sides = operands.slice(i, i + 2);
      this.differences.push(foldOperands(sides, ["-"]));
      return foldOperands(sides, [symbol]);
    });
    return joinTruths(links, 0n);
  }

  /** @returns {Evaluator} */
  parseSum() {
    const parseProduct = () => {
      const factors = this.parseList(() => this.parsePrimary(), "*", "floordiv", "ceildiv", "mod");
      return foldOperands(factors.operands, factors.symbols);
    };
    const terms = this.parseList(parseProduct, "+", "-");
    return foldOperands(terms.operands, terms.symbols);
  }

  /** @returns {Evaluator} */
  parsePrimary() {
    if (this.accept("-")) return foldOperands([() => 0n, this.parsePrimary()], ["-"]);
    const callee = this.accept("min", "max", "select");
    if (this.accept("(")) {
      const { operands } = this.parseList(() => this.parseOr(), ",");
      this.accept(")");
      if (callee !== "select") return foldOperands(operands, operands.slice(1).map(() => callee));
      return (sizes) => {
        const truth = operands[0](sizes);
        return truth === null ? null : operands[truth ? 1 : 2](sizes);
      };
    }
    const word = this.tokens[this.position++];
    if (word === "?") return () => null;
    if (/^\d/.test(word)) {
      const value = BigInt(word);
      return () => value;
    }
    this.names.add(word);
    return (sizes) => {
      const value = sizes.get(word);
      return value === undefined ? null : value;
    };
  }
}

/** @type {Map<string, Formula>} */
const parsedFormulas = new Map();

/** @param {string} text @returns {Formula} */
function parseFormula(text) {
  let formula = parsedFormulas.get(text);
  if (!formula) {
    const parser = new FormulaParser(text);
    formula = { evaluate: parser.parseOr(), names: parser.names, differences: parser.differences };
    parsedFormulas.set(text, formula);
  }
  return formula;
}
