//===- Attributes.cpp - The dialect's attributes --------------------------===//

#include "shapecalc/Dialect/IR/Attributes.h"
#include "Syntax.h"
#include "Version1.h"
#include "mlir/IR/DialectImplementation.h"
#include "shapecalc/Dialect/IR/Dialect.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::syntax;

#include "shapecalc/Dialect/IR/Kinds.cpp.inc"
#include "shapecalc/Dialect/IR/Modes.cpp.inc"

#define GET_ATTRDEF_CLASSES
#include "shapecalc/Dialect/IR/Attributes.cpp.inc"

void ShapecalcDialect::registerAttributes() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "shapecalc/Dialect/IR/Attributes.cpp.inc"
      >();
}

Attribute ShapecalcDialect::parseAttribute(DialectAsmParser &parser,
                                           Type type) const {
  if (succeeded(parser.parseOptionalKeyword(version1::attrName)))
    return version1::parseClauses(parser);
  SMLoc location = parser.getCurrentLocation();
  StringRef mnemonic;
  Attribute attribute;
  if (!generatedAttributeParser(parser, &mnemonic, type, attribute).has_value())
    parser.emitError(location, "the 'shapecalc' dialect has no attribute '")
        << mnemonic << "'";
  return attribute;
}

void ShapecalcDialect::printAttribute(Attribute attribute,
                                      DialectAsmPrinter &printer) const {
  (void)generatedAttributePrinter(attribute, printer);
}

double shapecalc::detail::getNumber(Attribute number) {
  if (auto integer = dyn_cast<IntegerAttr>(number))
    return double(integer.getInt());
  return cast<FloatAttr>(number).getValueAsDouble();
}

Attribute ShapeAttr::parse(AsmParser &parser, Type) {
  SmallVector<Attribute> entries;
  auto parseEntry = [&]() -> ParseResult {
    Attribute &entry = entries.emplace_back();
    if (succeeded(parser.parseOptionalQuestion()))
      return success();
    std::string name;
    if (succeeded(parser.parseOptionalKeywordOrString(&name))) {
      entry = parser.getBuilder().getStringAttr(name);
      return success();
    }
    int64_t extent = 0;
    ParseResult parsed = parser.parseInteger(extent);
    entry = parser.getBuilder().getIndexAttr(extent);
    return parsed;
  };
  if (parser.parseCommaSeparatedList(AsmParser::Delimiter::LessGreater,
                                     parseEntry))
    return {};
  return get(parser.getContext(), entries);
}

void ShapeAttr::print(AsmPrinter &printer) const {
  printer << '<';
  llvm::interleaveComma(getEntries(), printer, [&](Attribute entry) {
    if (!entry)
      printer << '?';
    else if (auto name = dyn_cast<StringAttr>(entry))
      printer.printKeywordOrString(name);
    else
      printer << cast<IntegerAttr>(entry).getInt();
  });
  printer << '>';
}
