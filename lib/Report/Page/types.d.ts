// What HTML.cpp embeds in the page, and the types that the scripts share.

/** Each extent is a formula, or "?". Null if the rank is not known. */
type Shape = string[] | null;

interface Tensor {
  name: string;
  op?: string;
  shape: Shape;
  data_shape?: string[];
  type?: string;
  bytes?: string;
  multiply_adds?: string;
}

interface Note {
  name: string;
  op: string;
  message: string;
}

/** A function of the JSON report. */
interface FunctionReport {
  name: string;
  symbols: string[];
  written_as?: Record<string, string>;
  arguments: Tensor[];
  values: Tensor[];
  results: Shape[];
  accepts: {
    exact: boolean;
    conditions: string[];
    causes: { name: string; op: string; label: string }[][];
    assumes?: Note[];
  };
  data_sizes?: { name: string; from: string; min: string; max: string }[];
  remarks: Note[];
  cost: {
    multiply_adds: string;
    weight_bytes: string;
    peak_bytes: string;
    uncounted: string[];
    upper_bound: boolean;
  };
}

/** A condition of one op, before the conditions are solved together. */
interface Check {
  name: string;
  op: string;
  condition: string;
  /** Text and formulas in turn, beginning with text. */
  message: string[];
}

/** What the page needs of a function besides its JSON report. */
interface FunctionDetails {
  /** The position of the function in the report. */
  position: number;
  result_names: string[];
  inexact: Note[];
  /** Positions in `values`. The other values are the layers. */
  weights: number[];
  /** The answer says nothing of sizes that fail one of these. */
  limits: string[];
  /** In the order in which they run. */
  checks: Check[];
  /** The position among the layers, 1 to take memory or -1 to free it, and bytes. */
  memory: [number, number, string][];
}

interface PageData {
  title: string;
  report: { functions: FunctionReport[] };
  entries: FunctionDetails[];
}

/** A value for each name. One that is missing is not known. */
type Sizes = Map<string, bigint>;

/** Truth values are 0 and 1. Null is not known, as after a division by 0. */
type Evaluator = (sizes: Sizes) => bigint | null;

interface Formula {
  evaluate: Evaluator;
  names: Set<string>;
  /** The left side minus the right side, for each comparison within. */
  differences: Evaluator[];
}

/** Where an input size can be drawn or moved to. */
type MoveTo = (sizes: Sizes) => void;
