//===- Modes.td - The modes of windows and of padding ---------------------===//
//
// These enums are declared in C++ by the rules library, which does not depend
// on IR. Only their `stringify` and `symbolize` functions are generated.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_DIALECT_IR_MODES_TD
#define SHAPECALC_DIALECT_IR_MODES_TD

include "mlir/IR/EnumAttr.td"

def Shapecalc_PaddingMode : I32Enum<"PaddingMode", "padding mode", [
  I32EnumCase<"Explicit", 0, "explicit">,
  I32EnumCase<"SameUpper", 1, "same_upper">,
  I32EnumCase<"SameLower", 2, "same_lower">,
]> {
  let cppNamespace = "::mlir::shapecalc";
}

def Shapecalc_Rounding : I32Enum<"Rounding", "rounding of a count of windows", [
  I32EnumCase<"Floor", 0, "floor">,
  I32EnumCase<"Ceil", 1, "ceil">,
  I32EnumCase<"CeilAll", 2, "ceil_all">,
]> {
  let cppNamespace = "::mlir::shapecalc";
}

def Shapecalc_ColumnLayout : I32Enum<"ColumnLayout", "layout of columns", [
  I32EnumCase<"NKL", 0, "NKL">,
  I32EnumCase<"NLK", 1, "NLK">,
  I32EnumCase<"NGKL", 2, "NGKL">,
  I32EnumCase<"NGLK", 3, "NGLK">,
]> {
  let cppNamespace = "::mlir::shapecalc";
}

def Shapecalc_PadMode : I32Enum<"PadMode", "source of padding", [
  I32EnumCase<"Constant", 0, "constant">,
  I32EnumCase<"Reflect", 1, "reflect">,
  I32EnumCase<"Edge", 2, "edge">,
]> {
  let cppNamespace = "::mlir::shapecalc::rules";
}

#endif // SHAPECALC_DIALECT_IR_MODES_TD
