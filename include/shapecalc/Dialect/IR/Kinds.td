//===- Kinds.td - The word that some ops have before their operands -------===//

#ifndef SHAPECALC_DIALECT_IR_KINDS_TD
#define SHAPECALC_DIALECT_IR_KINDS_TD

include "mlir/IR/EnumAttr.td"

def Shapecalc_PoolKind : I32Enum<"PoolKind", "reduction of a window", [
  I32EnumCase<"Max", 0, "max">,
  I32EnumCase<"Avg", 1, "avg">,
  I32EnumCase<"L2", 2, "l2">,
]> {
  let cppNamespace = "::mlir::shapecalc";
}

def Shapecalc_WinogradKind : I32Enum<"WinogradKind", "tensor that is transformed", [
  I32EnumCase<"Filter", 0, "filter">,
  I32EnumCase<"Input", 1, "input">,
  I32EnumCase<"Output", 2, "output">,
]> {
  let cppNamespace = "::mlir::shapecalc";
}

def Shapecalc_GemmPackKind : I32Enum<"GemmPackKind", "operand that is packed", [
  I32EnumCase<"Lhs", 0, "lhs">,
  I32EnumCase<"Rhs", 1, "rhs">,
]> {
  let cppNamespace = "::mlir::shapecalc";
}

def Shapecalc_ReduceKind : I32Enum<"ReduceKind", "reduction", [
  I32EnumCase<"Sum", 0, "sum">,
  I32EnumCase<"Mean", 1, "mean">,
  I32EnumCase<"Prod", 2, "prod">,
  I32EnumCase<"Max", 3, "max">,
  I32EnumCase<"Min", 4, "min">,
]> {
  let cppNamespace = "::mlir::shapecalc";
}

def Shapecalc_ResizeKind : I32Enum<"ResizeKind", "interpolation", [
  I32EnumCase<"Nearest", 0, "nearest">,
  I32EnumCase<"Linear", 1, "linear">,
  I32EnumCase<"Cubic", 2, "cubic">,
]> {
  let cppNamespace = "::mlir::shapecalc";
}

// Ordered by number of operands, which `computeShapes` relies on.
def Shapecalc_ElementwiseKind : I32Enum<"ElementwiseKind", "function of elements", [
  I32EnumCase<"Relu", 0, "relu">,
  I32EnumCase<"Sigmoid", 1, "sigmoid">,
  I32EnumCase<"Tanh", 2, "tanh">,
  I32EnumCase<"Exp", 3, "exp">,
  I32EnumCase<"Log", 4, "log">,
  I32EnumCase<"Sqrt", 5, "sqrt">,
  I32EnumCase<"Erf", 6, "erf">,
  I32EnumCase<"Floor", 7, "floor">,
  I32EnumCase<"Ceil", 8, "ceil">,
  I32EnumCase<"Neg", 9, "neg">,
  I32EnumCase<"Abs", 10, "abs">,
  I32EnumCase<"Not", 11, "not">,
  I32EnumCase<"Cast", 12, "cast">,
  I32EnumCase<"Add", 13, "add">,
  I32EnumCase<"Sub", 14, "sub">,
  I32EnumCase<"Mul", 15, "mul">,
  I32EnumCase<"Div", 16, "div">,
  I32EnumCase<"Mod", 17, "mod">,
  I32EnumCase<"Rem", 18, "rem">,
  I32EnumCase<"Pow", 19, "pow">,
  I32EnumCase<"Min", 20, "min">,
  I32EnumCase<"Max", 21, "max">,
  I32EnumCase<"Prelu", 22, "prelu">,
  I32EnumCase<"And", 23, "and">,
  I32EnumCase<"Or", 24, "or">,
  I32EnumCase<"Xor", 25, "xor">,
  I32EnumCase<"Eq", 26, "eq">,
  I32EnumCase<"Ne", 27, "ne">,
  I32EnumCase<"Lt", 28, "lt">,
  I32EnumCase<"Le", 29, "le">,
  I32EnumCase<"Gt", 30, "gt">,
  I32EnumCase<"Ge", 31, "ge">,
  I32EnumCase<"Select", 32, "select">,
]> {
  let cppNamespace = "::mlir::shapecalc";
}

#endif // SHAPECALC_DIALECT_IR_KINDS_TD
