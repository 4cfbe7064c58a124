//===- Parser.cpp - Reading ops and clauses -------------------------------===//

#include "Syntax.h"
#include "mlir/IR/DialectImplementation.h"
#include "shapecalc/Dialect/IR/Shapecalc.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;
using Delimiter = AsmParser::Delimiter;

namespace mlir::shapecalc {
/// Reads the clauses of an op, or those of the attribute, which has `?` where
/// the op has a value.
class ClauseParser {
public:
  explicit ClauseParser(AsmParser &parser)
      : parser(parser), clauses(parser.getContext()) {}
  ClauseParser(OpAsmParser &parser, const OpForm &form, Kind kind)
      : parser(parser), opParser(&parser), form(&form),
        clauses(parser.getContext(), kind) {}

  ParseResult parseClauses();
  /// Appends the values in the order that the attribute gives them.
  ClausesAttr
  finish(SmallVectorImpl<OpAsmParser::UnresolvedOperand> &operands) {
    return clauses.getAttr(
        [&](int64_t number) { operands.push_back(values[number]); });
  }

private:
  ParseResult parseClause(StringRef keyword, SMLoc location);
  ParseResult parseList(Clause clause);
  ParseResult parseScalar(Clause clause);
  ParseResult parseWord(Clause clause);
  ParseResult parseEntry(bool mayBeValue);
  ParseResult parsePair();
  ParseResult parseNumber(Attribute &number);

  AsmParser &parser;
  OpAsmParser *opParser = nullptr;
  const OpForm *form = nullptr;
  Clauses clauses;
  ClauseSet seen;
  SmallVector<ClauseEntry, 8> entries;
  SmallVector<OpAsmParser::UnresolvedOperand, 4> values;
};
} // namespace mlir::shapecalc

ParseResult ClauseParser::parseEntry(bool mayBeValue) {
  if (mayBeValue) {
    OpAsmParser::UnresolvedOperand value;
    OptionalParseResult parsed;
    if (opParser)
      parsed = opParser->parseOptionalOperand(value);
    else if (succeeded(parser.parseOptionalQuestion()))
      parsed = success();
    if (parsed.has_value()) {
      entries.push_back({int64_t(values.size()), /*isValue=*/true});
      values.push_back(value);
      return *parsed;
    }
  }
  return parser.parseInteger(entries.emplace_back().number);
}

ParseResult ClauseParser::parsePair() {
  if (succeeded(parser.parseOptionalLSquare()))
    return failure(parseEntry(true) || parser.parseComma() ||
                   parseEntry(true) || parser.parseRSquare());
  if (parseEntry(true))
    return failure();
  entries.push_back(entries.back());
  return success();
}

/// MLIR's floats can't be written `2` or `inf`, as people do write them.
ParseResult ClauseParser::parseNumber(Attribute &number) {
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

ParseResult ClauseParser::parseWord(Clause clause) {
  SMLoc location = parser.getCurrentLocation();
  std::string word;
  ArrayRef<StringLiteral> words = getWords(clause);
  const StringLiteral *found = words.end();
  if (succeeded(parser.parseOptionalKeywordOrString(&word)) && !word.empty())
    found = llvm::find(words, word);
  if (found == words.end())
    return parser.emitError(location, "expected '")
           << getKeyword(clause) << "' to have "
           << (clause == Clause::PaddingMode ? "a list or " : "") << "one of: "
           << llvm::join(words.drop_front(words.front().empty()), ", ");
  clauses.setInteger(clause, found - words.begin());
  return success();
}

ParseResult ClauseParser::parseScalar(Clause clause) {
  Attribute attribute;
  Syntax syntax = getSyntax(clause);
  if (syntax == Syntax::Word || syntax == Syntax::QuotedWord)
    return parseWord(clause);
  if (syntax == Syntax::Text) {
    std::string text;
    if (parser.parseString(&text))
      return failure();
    attribute = StringAttr::get(parser.getContext(), text);
  } else if (syntax == Syntax::Type) {
    Type type;
    if (parser.parseType(type))
      return failure();
    attribute = TypeAttr::get(type);
  } else if ((syntax == Syntax::Number && parseNumber(attribute)) ||
             (syntax == Syntax::Integer && parseEntry(false))) {
    return failure();
  }
  clauses.set(clause, entries, attribute);
  return success();
}

ParseResult ClauseParser::parseList(Clause clause) {
  Syntax syntax = getSyntax(clause);
  SmallVector<double> floats;
  auto parseElement = [&]() -> ParseResult {
    if (syntax != Syntax::Floats)
      return syntax == Syntax::Pads ? parsePair()
                                    : parseEntry(syntax == Syntax::Sizes);
    Attribute number;
    if (parseNumber(number))
      return failure();
    auto integer = dyn_cast<IntegerAttr>(number);
    floats.push_back(integer ? double(integer.getInt())
                             : cast<FloatAttr>(number).getValueAsDouble());
    return success();
  };
  if (parser.parseOptionalRSquare() &&
      (parser.parseCommaSeparatedList(parseElement) || parser.parseRSquare()))
    return failure();
  if (syntax == Syntax::Floats)
    clauses.setFloats(clause, floats);
  else
    clauses.set(clause, entries, {});
  return success();
}

static bool takesList(Clause clause) {
  return llvm::is_contained(
      {Syntax::Integers, Syntax::Sizes, Syntax::Pads, Syntax::Floats},
      getSyntax(clause));
}

ParseResult ClauseParser::parseClause(StringRef keyword, SMLoc location) {
  SmallVector<Clause, 2> choices = findClauses(
      keyword, form ? form->required | form->optional : ClauseSet::all());
  if (choices.empty())
    return parser.emitError(location)
           << (form ? describeWrongClause(*form, keyword)
                    : "there is no clause '" + keyword.str() + "'");
  if (seen.contains(choices.front()))
    return parser.emitError(location, "has the clause '")
           << keyword << "' twice";
  seen = seen | ClauseSet{choices.front()};

  entries.clear();

  if (takesList(choices.front()) && succeeded(parser.parseOptionalLSquare()))
    return parseList(choices.front());
  if (takesList(choices.back()))
    return parser.emitError(parser.getCurrentLocation(), "expected '")
           << keyword << "' to have a list, in square brackets";
  return parseScalar(choices.back());
}

ParseResult ClauseParser::parseClauses() {
  while (true) {
    SMLoc location = parser.getCurrentLocation();
    StringRef keyword;
    if (parser.parseOptionalKeyword(&keyword))
      return success();
    if (parseClause(keyword, location))
      return failure();
  }
}

Attribute ClausesAttr::parse(AsmParser &parser, Type) {
  ClauseParser clauses(parser);
  if (parser.parseLess() || clauses.parseClauses() || parser.parseGreater())
    return {};
  SmallVector<OpAsmParser::UnresolvedOperand> placeholders;
  return clauses.finish(placeholders);
}

ParseResult shapecalc::parseOp(OpAsmParser &parser, OperationState &state,
                               ArrayRef<OpForm> forms, ClausesAttr &clauses) {
  SMLoc location = parser.getCurrentLocation();
  Kind kind = Kind::None;
  StringRef keyword;
  if (!findForm(forms, kind) &&
      succeeded(parser.parseOptionalKeyword(&keyword))) {
    ArrayRef<StringLiteral> words = getWords(Clause::Kind);
    kind = Kind(llvm::find(words, keyword) - words.begin());
  }
  const OpForm *form = findForm(forms, kind);
  if (!form)
    return parser.emitError(location, describeWrongKind(forms));

  SmallVector<OpAsmParser::UnresolvedOperand, 4> tensors, sizes;
  SmallVector<Type, 4> types;
  ClauseParser clauseParser(parser, *form, kind);
  if (parser.parseOperandList(tensors) || clauseParser.parseClauses() ||
      parser.parseOptionalAttrDict(state.attributes) || parser.parseColon() ||
      parser.getCurrentLocation(&location) ||
      parser.parseCommaSeparatedList(
          Delimiter::Paren,
          [&] { return parser.parseType(types.emplace_back()); }) ||
      parser.parseArrowTypeList(state.types))
    return failure();
  if (state.attributes.get("clauses"))
    return parser.emitError(location,
                            "must not have 'clauses' among its attributes");
  clauses = clauseParser.finish(sizes);
  return failure(
      parser.resolveOperands(tensors, types, location, state.operands) ||
      parser.resolveOperands(sizes, parser.getBuilder().getIndexType(),
                             state.operands));
}
