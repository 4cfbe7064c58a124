//===- Syntax.h - The custom directives of the formats --------------------===//

#ifndef SHAPECALC_LIB_DIALECT_IR_SYNTAX_H
#define SHAPECALC_LIB_DIALECT_IR_SYNTAX_H

#include "mlir/IR/OpImplementation.h"
#include "shapecalc/Dialect/IR/Attributes.h"

namespace mlir::shapecalc::syntax {
using Operand = OpAsmParser::UnresolvedOperand;
using Operands = SmallVectorImpl<Operand>;

/// `2`
ParseResult parseInteger(AsmParser &parser, IntegerAttr &integer);
void printInteger(OpAsmPrinter &printer, Operation *, IntegerAttr integer);

/// `2`, `0.5` or `-inf`
ParseResult parseNumber(AsmParser &parser, Attribute &number);
void printNumber(OpAsmPrinter &printer, Operation *, Attribute number);

/// The same, where `0` is the default `0.0`.
ParseResult parsePadValue(AsmParser &parser, Attribute &number);
inline constexpr auto printPadValue = printNumber;

/// `"NHWC"`
ParseResult parseText(AsmParser &parser, StringAttr &text);
void printText(OpAsmPrinter &printer, Operation *, StringAttr text);

/// `i32`
ParseResult parseElementType(AsmParser &parser, TypeAttr &type);
void printElementType(OpAsmPrinter &printer, Operation *, TypeAttr type);

/// `[2, 3]`
ParseResult parseIntegers(AsmParser &parser, DenseI64ArrayAttr &list);
void printIntegers(OpAsmPrinter &printer, Operation *, DenseI64ArrayAttr list);

/// `[2, 0.5]`
ParseResult parseFloats(AsmParser &parser, DenseF64ArrayAttr &list);
void printFloats(OpAsmPrinter &printer, Operation *, DenseF64ArrayAttr list);

/// `[2, %s]`
ParseResult parseSizes(OpAsmParser &parser, Operands &values,
                       DenseI64ArrayAttr &list);
void printSizes(OpAsmPrinter &printer, Operation *, ValueRange values,
                DenseI64ArrayAttr list);

/// `[3, [0, %p]]`, which is stored as `3, 3, 0, %p`.
ParseResult parsePads(OpAsmParser &parser, Operands &values,
                      DenseI64ArrayAttr &list);
void printPads(OpAsmPrinter &printer, Operation *, ValueRange values,
               DenseI64ArrayAttr list);

/// Those, or `same_upper` or `same_lower`.
ParseResult parsePadsOrMode(OpAsmParser &parser, Operands &values,
                            DenseI64ArrayAttr &list, PaddingModeAttr &mode);
void printPadsOrMode(OpAsmPrinter &printer, Operation *, ValueRange values,
                     DenseI64ArrayAttr list, PaddingModeAttr mode);

/// Parses sizes, or pads if `hasPairs`. `parseValue` parses a dynamic entry.
ParseResult parseList(AsmParser &parser, bool hasPairs,
                      function_ref<OptionalParseResult(Operand &)> parseValue,
                      Operands &values, DenseI64ArrayAttr &list);

/// Parses a word and sets `position` so that `spell(position)` equals it.
/// `spell` must return an empty string past its last word.
ParseResult parseOneOf(AsmParser &parser, StringRef (*spell)(unsigned),
                       unsigned &position);

/// A case of an enum, such as `ceil`.
template <typename Enum> ParseResult parseCase(AsmParser &parser, Enum &value) {
  unsigned position = 0;
  ParseResult parsed = parseOneOf(
      parser, [](unsigned next) { return stringifyEnum(Enum(next)); },
      position);
  value = Enum(position);
  return parsed;
}
template <typename Enum> void printCase(AsmPrinter &printer, Enum value) {
  printer << stringifyEnum(value);
}

/// The same, for an attribute.
template <typename EnumAttr>
ParseResult parseKeyword(AsmParser &parser, EnumAttr &attribute) {
  decltype(attribute.getValue()) value;
  if (parseCase(parser, value))
    return failure();
  attribute = EnumAttr::get(parser.getContext(), value);
  return success();
}
template <typename EnumAttr>
void printKeyword(OpAsmPrinter &printer, Operation *, EnumAttr attribute) {
  printCase(printer, attribute.getValue());
}

/// `"NKL"`
inline constexpr auto parseQuotedKeyword = parseKeyword<ColumnLayoutAttr>;
inline void printQuotedKeyword(OpAsmPrinter &printer, Operation *,
                               ColumnLayoutAttr layout) {
  printer.printString(stringifyEnum(layout.getValue()));
}

/// Parses the discardable attributes, and reports a misspelt clause.
ParseResult parseEndOfClauses(OpAsmParser &parser, OperationState &state);
template <typename Properties>
void printEndOfClauses(OpAsmPrinter &, Operation *, const Properties &) {}

/// Types with commas between them, or nothing.
ParseResult parseTypesIfAny(AsmParser &parser, SmallVectorImpl<Type> &types);
void printTypesIfAny(OpAsmPrinter &printer, Operation *, TypeRange types);

/// `-> type` or `-> (types)`
ParseResult parseResults(AsmParser &parser, Type &result);
ParseResult parseResults(AsmParser &parser, Type &result, Type &optional);
ParseResult parseResults(AsmParser &parser, SmallVectorImpl<Type> &results);
void printResults(OpAsmPrinter &printer, Operation *op);
template <typename... Types>
void printResults(OpAsmPrinter &printer, Operation *op, const Types &...) {
  printResults(printer, op);
}
} // namespace mlir::shapecalc::syntax

#endif // SHAPECALC_LIB_DIALECT_IR_SYNTAX_H
