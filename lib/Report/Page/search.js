// Finds accepted sizes near given ones, by evaluating the report's conditions.
/* exported findNearest, findNext, allHold, largestSize */
"use strict";

const largestSize = 2n ** 63n - 1n;

/** How far a scan looks, and how many points the search for a closer one tries. */
const scanLength = 8192n;
const searchBudget = 20000;

/** @param {bigint} lhs @param {bigint} rhs */
const distance = (lhs, rhs) => (lhs < rhs ? rhs - lhs : lhs - rhs);

/** @param {Formula[]} conditions @param {Sizes} sizes */
function allHold(conditions, sizes) {
  return conditions.every((condition) => condition.evaluate(sizes) === 1n);
}

/**
 * Values of `name` beyond its own at which a comparison may change. They let a
 * scan jump, as from H = 1000000 to the bound in `H <= 512`.
 * @param {Formula[]} conditions @param {Sizes} sizes @param {string} name @param {bigint} step
 */
function findCrossings(conditions, sizes, name, step) {
  const start = sizes.get(name) || 0n;
  const trial = new Map(sizes);
  const crossings = [];
  for (const difference of conditions.flatMap((condition) => condition.differences)) {
    /** @param {bigint} value */
    const signAt = (value) => Math.sign(Number(difference(trial.set(name, value))));
    const sign = signAt(start);
    let near = start;
    let far = step > 0n ? largestSize : 0n;
    if (signAt(far) === sign) continue;
    while (distance(near, far) > 1n) {
      const middle = (near + far) / 2n;
      if (signAt(middle) === sign) near = middle;
      else far = middle;
    }
    crossings.push(far);
  }
  return crossings.sort((a, b) => Number((a - b) * step));
}

/**
 * The next value of `name`, up (1) or down (-1), at which the conditions on it
 * hold while the other sizes stay.
 * @param {Formula[]} conditions @param {Sizes} sizes @param {string} name @param {bigint} step
 */
function findNext(conditions, sizes, name, step) {
  const own = conditions.filter((condition) => condition.names.has(name));
  const trial = new Map(sizes);
  let value = (sizes.get(name) || 0n) + step;
  /** @param {bigint} from */
  const scan = (from) => {
    if ((from - value) * step > 0n) value = from;
    for (; distance(value, from) < scanLength && value >= 0n && value <= largestSize; value += step)
      if (allHold(own, trial.set(name, value))) return true;
    return false;
  };
  return scan(value) || findCrossings(own, sizes, name, step).some(scan) ? value : null;
}

/**
 * Splits the conditions into groups that share no name.
 * @param {Formula[]} conditions
 */
function groupConditions(conditions) {
  /** @type {{names: Set<string>, conditions: Formula[]}[]} */
  let groups = [];
  for (const condition of conditions) {
    const merged = { names: new Set(condition.names), conditions: [condition] };
    groups = groups.filter((group) => {
      if (![...condition.names].some((name) => group.names.has(name))) return true;
      group.names.forEach((name) => merged.names.add(name));
      merged.conditions.push(...group.conditions);
      return false;
    });
    groups.push(merged);
  }
  return groups;
}

/** The values of one size that meet the conditions on it alone, nearest first. */
class Candidates {
  /** @param {Formula[]} conditions @param {string} name @param {bigint} start */
  constructor(conditions, name, start) {
    this.conditions = conditions.filter((one) => one.names.size === 1 && one.names.has(name));
    this.name = name;
    this.start = start;
    /** @type {bigint[]} */
    this.found = [];
    this.above = this.next(start - 1n, 1n);
    this.below = this.next(start, -1n);
  }

  /** @param {bigint} value @param {bigint} step */
  next(value, step) {
    return findNext(this.conditions, new Map([[this.name, value]]), this.name, step);
  }

  /** @param {number} rank @returns {bigint | undefined} */
  get(rank) {
    while (this.found.length <= rank) {
      const { above, below, start } = this;
      if (above !== null && (below === null || above - start <= start - below)) {
        this.found.push(above);
        this.above = this.next(above, 1n);
      } else if (below !== null) {
        this.found.push(below);
        this.below = this.next(below, -1n);
      } else {
        break;
      }
    }
    return this.found[rank];
  }
}

/**
 * Moves one size at a time, each time to where the most conditions hold. This
 * reaches far, but need not end at the nearest point.
 * @param {Formula[]} conditions @param {Sizes} start @param {(sizes: Sizes) => bigint} cost
 */
function repair(conditions, start, cost) {
  /** @param {Sizes} sizes */
  const findBroken = (sizes) => conditions.filter((one) => one.evaluate(sizes) !== 1n);
  const seen = new Set();
  const open = [{ sizes: start, broken: findBroken(start) }];
  for (let round = 0; round < 16 + 4 * conditions.length && open.length; ++round) {
    open.sort((a, b) => b.broken.length - a.broken.length || Number(cost(b.sizes) - cost(a.sizes)));
    const [{ sizes, broken }] = open.splice(-1);
    if (!broken.length) return sizes;
    for (const name of broken[0].names) {
      const own = conditions.filter((one) => one === broken[0] || one.names.size === 1);
      for (const value of [1n, -1n].flatMap((step) => [conditions, own].map((some) => findNext(some, sizes, name, step)))) {
        if (value === null) continue;
        const moved = new Map(sizes).set(name, value);
        const key = [...moved.values()].join();
        if (!seen.has(key)) open.push({ sizes: moved, broken: findBroken(moved) });
        seen.add(key);
      }
    }
  }
  return null;
}

/**
 * @param {Formula[]} conditions @param {string[]} names @param {Sizes} start
 * @returns {{sizes: Sizes, isNearest: boolean} | null}
 */
function findNearestOfGroup(conditions, names, start) {
  const candidates = names.map((name) => new Candidates(conditions, name, start.get(name) || 0n));
  if (candidates.some((list) => list.get(0) === undefined)) return null;
  /** @param {Sizes} sizes */
  const cost = (sizes) => candidates.reduce((sum, list) => sum + distance(sizes.get(list.name) || 0n, list.start), 0n);
  const trial = new Map(candidates.map((list) => [list.name, list.found[0]]));
  let best = repair(conditions, new Map(trial), cost);
  let bound = best ? cost(best) : null;
  let budget = searchBudget;

  /**
   * Tries all points within `radius` that are closer than the best so far.
   * @param {number} axis @param {bigint} spent @param {bigint} radius
   */
  const visit = (axis, spent, radius) => {
    if (axis === names.length) {
      if (allHold(conditions, trial)) [best, bound] = [new Map(trial), spent];
      return;
    }
    const list = candidates[axis];
    for (let rank = 0, value; --budget > 0 && (value = list.get(rank)) !== undefined; ++rank) {
      const total = spent + distance(value, list.start);
      if (total > radius || (bound !== null && total >= bound)) break;
      trial.set(list.name, value);
      visit(axis + 1, total, radius);
    }
  };
  for (let radius = 1n; budget > 0; radius *= 2n) {
    visit(0, 0n, radius);
    if (bound !== null && bound <= radius) break;
  }
  return best && { sizes: best, isNearest: budget > 0 };
}

/**
 * Grows or shrinks all sizes in proportion, until a comparison changes. No one
 * size can reach `H * W == 16` from H = W = 256, but both together can.
 * @param {Formula[]} conditions @param {string[]} names @param {Sizes} start
 */
function findProportionalStarts(conditions, names, start) {
  const unit = 1n << 20n;
  /** @param {Sizes} sizes @returns {Sizes} */
  const scale = (sizes) => new Map(names.map((name) => [name, ((start.get(name) || 1n) * (sizes.get("factor") || 0n)) / unit]));
  const broken = conditions.filter((condition) => condition.evaluate(start) !== 1n).map((condition) => ({
    ...condition,
    differences: condition.differences.map((difference) => (/** @type {Sizes} */ sizes) => difference(scale(sizes))),
  }));
  const factors = [-1n, 1n].flatMap((step) => findCrossings(broken, new Map([["factor", unit]]), "factor", step).slice(0, 2));
  return factors.map((factor) => scale(new Map([["factor", factor]])));
}

/**
 * Accepted sizes whose distances from `start` have the least sum. `isNearest`
 * is false if the search ended before it had ruled out all closer ones.
 * @param {Formula[]} conditions @param {Sizes} start
 */
function findNearest(conditions, start) {
  const nearest = { sizes: new Map(start), isNearest: true };
  for (const group of groupConditions(conditions)) {
    if (allHold(group.conditions, start)) continue;
    const names = [...group.names];
    let found = findNearestOfGroup(group.conditions, names, start);
    if (!found) nearest.isNearest = false;
    for (const other of found ? [] : findProportionalStarts(group.conditions, names, start))
      found = found || findNearestOfGroup(group.conditions, names, other);
    if (!found) return null;
    found.sizes.forEach((value, name) => nearest.sizes.set(name, value));
    nearest.isNearest = nearest.isNearest && found.isNearest;
  }
  return nearest;
}
