//===- Attributes.h - The dialect's enums and attributes ------------------===//

#ifndef SHAPECALC_DIALECT_IR_ATTRIBUTES_H
#define SHAPECALC_DIALECT_IR_ATTRIBUTES_H

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/OpImplementation.h"
#include "shapecalc/Interfaces/ShapeRuleOpInterface.h"
#include "shapecalc/Rules/Resizing.h"
#include "shapecalc/Rules/WindowOptions.h"

#include "shapecalc/Dialect/IR/Kinds.h.inc"

// ODS would declare these along with the enums of Modes.td, but the rules
// library declares those enums itself.
#define SHAPECALC_DECLARE_SPELLING(Enum)                                       \
  StringRef stringify##Enum(Enum value);                                       \
  std::optional<Enum> symbolize##Enum(StringRef word);                         \
  std::optional<Enum> symbolize##Enum(uint32_t value);                         \
  inline StringRef stringifyEnum(Enum value) { return stringify##Enum(value); }

namespace mlir::shapecalc {
SHAPECALC_DECLARE_SPELLING(PaddingMode)
SHAPECALC_DECLARE_SPELLING(Rounding)
SHAPECALC_DECLARE_SPELLING(ColumnLayout)
namespace rules {
SHAPECALC_DECLARE_SPELLING(PadMode)
} // namespace rules

namespace detail {
/// The value of an integer or a float.
double getNumber(Attribute number);
} // namespace detail
} // namespace mlir::shapecalc

#undef SHAPECALC_DECLARE_SPELLING

#define GET_ATTRDEF_CLASSES
#include "shapecalc/Dialect/IR/Attributes.h.inc"

#endif // SHAPECALC_DIALECT_IR_ATTRIBUTES_H
