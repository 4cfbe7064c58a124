//===- Syntax.cpp - The custom directives of the formats ------------------===//

#include "Syntax.h"
#include "SizeLists.h"
#include "Storage.h"
#include "llvm/ADT/StringExtras.h"

#include <charconv>
#include <cmath>

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::syntax;

//===----------------------------------------------------------------------===//
// Scalars
//===----------------------------------------------------------------------===//

ParseResult syntax::parseInteger(AsmParser &parser, IntegerAttr &integer) {
  int64_t number;
  if (parser.parseInteger(number))
    return failure();
  integer = parser.getBuilder().getI64IntegerAttr(number);
  return success();
}

void syntax::printInteger(OpAsmPrinter &printer, Operation *,
                          IntegerAttr integer) {
  printer << integer.getInt();
}

/// MLIR's float syntax has no `2` or `inf`, but users write both.
ParseResult syntax::parseNumber(AsmParser &parser, Attribute &number) {
  Builder &builder = parser.getBuilder();
  int sign = succeeded(parser.parseOptionalMinus()) ? -1 : 1;
  uint64_t magnitude;
  double real;
  SMLoc location = parser.getCurrentLocation();
  if (OptionalParseResult parsed = parser.parseOptionalInteger(magnitude);
      parsed.has_value()) {
    if (failed(*parsed))
      return failure();
    if (magnitude > uint64_t(Interval::noUpper) + (sign < 0))
      return parser.emitError(location, "integer value too large");
    number = builder.getI64IntegerAttr(
        int64_t(sign < 0 ? 0 - magnitude : magnitude));
    return success();
  }
  if (succeeded(parser.parseOptionalKeyword("inf")))
    real = std::numeric_limits<double>::infinity();
  else if (succeeded(parser.parseOptionalKeyword("nan")))
    real = std::numeric_limits<double>::quiet_NaN();
  else if (parser.parseFloat(real))
    return failure();
  number = builder.getF64FloatAttr(sign * real);
  return success();
}

/// The shortest text that reads back the same, with the point that MLIR needs.
static void printFloat(raw_ostream &os, double number) {
  char buffer[32];
  StringRef text(buffer,
                 std::to_chars(buffer, std::end(buffer), number).ptr - buffer);
  size_t exponent = text.find('e');
  os << text.take_front(exponent);
  if (std::isfinite(number) && !text.contains('.'))
    os << ".0";
  os << text.substr(exponent);
}

void syntax::printNumber(OpAsmPrinter &printer, Operation *, Attribute number) {
  if (auto real = dyn_cast<FloatAttr>(number))
    return printFloat(printer.getStream(), real.getValueAsDouble());
  printer << cast<IntegerAttr>(number).getInt();
}

ParseResult syntax::parsePadValue(AsmParser &parser, Attribute &number) {
  if (parseNumber(parser, number))
    return failure();
  if (auto integer = dyn_cast<IntegerAttr>(number);
      integer && integer.getInt() == 0)
    number = parser.getBuilder().getF64FloatAttr(0);
  return success();
}

ParseResult syntax::parseText(AsmParser &parser, StringAttr &text) {
  std::string read;
  if (parser.parseString(&read))
    return failure();
  text = StringAttr::get(parser.getContext(), read);
  return success();
}

void syntax::printText(OpAsmPrinter &printer, Operation *, StringAttr text) {
  printer.printString(text);
}

ParseResult syntax::parseElementType(AsmParser &parser, TypeAttr &type) {
  Type read;
  if (parser.parseType(read))
    return failure();
  type = TypeAttr::get(read);
  return success();
}

void syntax::printElementType(OpAsmPrinter &printer, Operation *,
                              TypeAttr type) {
  printer.printType(type.getValue());
}

ParseResult syntax::parseOneOf(AsmParser &parser, StringRef (*spell)(unsigned),
                               unsigned &position) {
  SMLoc location = parser.getCurrentLocation();
  std::string word;
  (void)parser.parseOptionalKeywordOrString(&word);
  for (position = 0; !spell(position).empty(); ++position)
    if (spell(position) == word)
      return success();
  return parser.emitError(location, "expected one of: ")
         << llvm::join(llvm::map_range(llvm::seq(position), spell), ", ");
}

//===----------------------------------------------------------------------===//
// Lists
//===----------------------------------------------------------------------===//

ParseResult
syntax::parseList(AsmParser &parser, bool hasPairs,
                  function_ref<OptionalParseResult(Operand &)> parseValue,
                  Operands &values, DenseI64ArrayAttr &list) {
  SmallVector<int64_t, 8> entries;
  // The positions of the integer -2^63.
  SmallVector<size_t, 2> least;
  auto parseEntry = [&](size_t copies) -> ParseResult {
    Operand value;
    int64_t number = ShapedType::kDynamic;
    OptionalParseResult parsed = parseValue(value);
    if (parsed.has_value() ? *parsed : parser.parseInteger(number))
      return failure();
    for (; copies; --copies) {
      if (parsed.has_value())
        values.push_back(value);
      else if (number == ShapedType::kDynamic)
        least.push_back(entries.size());
      entries.push_back(number);
    }
    return success();
  };
  auto parseElement = [&]() -> ParseResult {
    if (!hasPairs || parser.parseOptionalLSquare())
      return parseEntry(hasPairs ? 2 : 1);
    return failure(parseEntry(1) || parser.parseComma() || parseEntry(1) ||
                   parser.parseRSquare());
  };
  SMLoc location = parser.getCurrentLocation();
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, parseElement,
                                     " for a list"))
    return failure();
  if (!values.empty()) {
    if (hasPairs && !least.empty())
      return parser.emitError(location, "can't pad by -2^63 beside a value");
    for (size_t position : least)
      ++entries[position];
  }
  list = parser.getBuilder().getDenseI64ArrayAttr(entries);
  return success();
}

ParseResult syntax::parseIntegers(AsmParser &parser, DenseI64ArrayAttr &list) {
  SmallVector<Operand, 0> none;
  return parseList(
      parser, /*hasPairs=*/false, [](Operand &) { return std::nullopt; }, none,
      list);
}

void syntax::printIntegers(OpAsmPrinter &printer, Operation *op,
                           DenseI64ArrayAttr list) {
  printSizes(printer, op, {}, list);
}

ParseResult syntax::parseFloats(AsmParser &parser, DenseF64ArrayAttr &list) {
  SmallVector<double> floats;
  auto parseElement = [&]() -> ParseResult {
    Attribute number;
    if (parseNumber(parser, number))
      return failure();
    floats.push_back(shapecalc::detail::getNumber(number));
    return success();
  };
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::Square, parseElement,
                                     " for a list"))
    return failure();
  list = parser.getBuilder().getDenseF64ArrayAttr(floats);
  return success();
}

void syntax::printFloats(OpAsmPrinter &printer, Operation *,
                         DenseF64ArrayAttr list) {
  printer << '[';
  llvm::interleaveComma(list.asArrayRef(), printer, [&](double number) {
    printFloat(printer.getStream(), number);
  });
  printer << ']';
}

static ParseResult parseWithOperands(OpAsmParser &parser, bool hasPairs,
                                     Operands &values,
                                     DenseI64ArrayAttr &list) {
  return parseList(
      parser, hasPairs,
      [&](Operand &value) { return parser.parseOptionalOperand(value); },
      values, list);
}

ParseResult syntax::parseSizes(OpAsmParser &parser, Operands &values,
                               DenseI64ArrayAttr &list) {
  return parseWithOperands(parser, /*hasPairs=*/false, values, list);
}

ParseResult syntax::parsePads(OpAsmParser &parser, Operands &values,
                              DenseI64ArrayAttr &list) {
  return parseWithOperands(parser, /*hasPairs=*/true, values, list);
}

static void printList(OpAsmPrinter &printer, bool hasPairs, ValueRange values,
                      ArrayRef<int64_t> entries) {
  using Entry = std::pair<int64_t, Value>;
  raw_ostream &os = printer.getStream();
  size_t nextValue = 0;
  auto take = [&]() -> Entry {
    int64_t number = entries.consume_front();
    bool isValue = standsForValue(number, values.size() - nextValue);
    return {number, isValue ? values[nextValue++] : Value()};
  };
  auto print = [&](Entry entry) {
    if (entry.second)
      printer.printOperand(entry.second);
    else
      os << entry.first;
  };
  os << '[';
  for (llvm::ListSeparator separator; !entries.empty();) {
    os << separator;
    Entry low = take(), high = hasPairs && !entries.empty() ? take() : low;
    if (low == high) {
      print(low);
      continue;
    }
    os << '[';
    llvm::interleaveComma(ArrayRef({low, high}), os, print);
    os << ']';
  }
  os << ']';
}

void syntax::printSizes(OpAsmPrinter &printer, Operation *, ValueRange values,
                        DenseI64ArrayAttr list) {
  printList(printer, /*hasPairs=*/false, values, list);
}

void syntax::printPads(OpAsmPrinter &printer, Operation *, ValueRange values,
                       DenseI64ArrayAttr list) {
  printList(printer, /*hasPairs=*/true, values, list);
}

ParseResult syntax::parsePadsOrMode(OpAsmParser &parser, Operands &values,
                                    DenseI64ArrayAttr &list,
                                    PaddingModeAttr &mode) {
  SMLoc location = parser.getCurrentLocation();
  std::string word;
  if (parser.parseOptionalKeywordOrString(&word))
    return parsePads(parser, values, list);
  PaddingMode named =
      symbolizePaddingMode(word).value_or(PaddingMode::Explicit);
  if (named == PaddingMode::Explicit)
    return parser.emitError(
        location, "expected a list or one of: same_upper, same_lower");
  mode = PaddingModeAttr::get(parser.getContext(), named);
  return success();
}

void syntax::printPadsOrMode(OpAsmPrinter &printer, Operation *op,
                             ValueRange values, DenseI64ArrayAttr list,
                             PaddingModeAttr mode) {
  if (list)
    printPads(printer, op, values, list);
  else
    printKeyword(printer, op, mode);
}

//===----------------------------------------------------------------------===//
// What follows the clauses
//===----------------------------------------------------------------------===//

ParseResult syntax::parseEndOfClauses(OpAsmParser &parser,
                                      OperationState &state) {
  // The `attr-dict` that follows only prints. If it parsed the attributes, it
  // would check one with the name of a clause against that clause's type.
  if (parser.parseOptionalAttrDict(state.attributes))
    return failure();
  SMLoc location = parser.getCurrentLocation();
  auto emitError = [&] { return parser.emitError(location); };
  if (succeeded(parser.parseOptionalLBrace()))
    return emitError() << "expected ':' after the attributes";
  StringRef keyword;
  if (parser.parseOptionalKeyword(&keyword)) {
    warnOfClauseNames(state);
    setAsideClauseNames(state.name, state.attributes);
    return success();
  }
  if (!state.attributes.empty())
    return emitError() << "expected ':' after the attributes";
  auto isClause = [](StringRef name) {
    return name != "kind" && name != "padding_mode" &&
           name != "operandSegmentSizes";
  };
  emitError() << "has no clause '" << keyword << "'; it takes: "
              << llvm::join(
                     llvm::filter_to_vector(llvm::to_vector_of<StringRef>(
                                                state.name.getAttributeNames()),
                                            isClause),
                     ", ");
  return failure();
}

ParseResult syntax::parseTypesIfAny(AsmParser &parser,
                                    SmallVectorImpl<Type> &types) {
  Type first;
  OptionalParseResult parsed = parser.parseOptionalType(first);
  if (!parsed.has_value())
    return success();
  types.push_back(first);
  return failure(*parsed || (succeeded(parser.parseOptionalComma()) &&
                             parser.parseTypeList(types)));
}

void syntax::printTypesIfAny(OpAsmPrinter &printer, Operation *,
                             TypeRange types) {
  printer << types;
}

/// Parses from 1 to `results.size()` result types.
static ParseResult parseFewResults(AsmParser &parser,
                                   ArrayRef<Type *> results) {
  SMLoc location = parser.getCurrentLocation();
  SmallVector<Type, 2> types;
  if (parser.parseArrowTypeList(types))
    return failure();
  if (types.empty() || types.size() > results.size())
    return parser.emitError(location, "gives 1")
           << (results.size() == 1 ? "" : " or 2") << " results, but declares "
           << types.size() << " [" << getLabelName(Label::ResultCount) << "]";
  for (auto [type, result] : llvm::zip_first(types, results))
    *result = type;
  return success();
}

ParseResult syntax::parseResults(AsmParser &parser, Type &result) {
  return parseFewResults(parser, &result);
}

ParseResult syntax::parseResults(AsmParser &parser, Type &result,
                                 Type &optional) {
  return parseFewResults(parser, {&result, &optional});
}

ParseResult syntax::parseResults(AsmParser &parser,
                                 SmallVectorImpl<Type> &results) {
  return parser.parseArrowTypeList(results);
}

void syntax::printResults(OpAsmPrinter &printer, Operation *op) {
  bool hasOne = op->getNumResults() == 1;
  printer << (hasOne ? "-> " : "-> (") << op->getResultTypes()
          << (hasOne ? "" : ")");
}
