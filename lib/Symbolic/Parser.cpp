//===- Parser.cpp - Reading the grammar of reports ------------------------===//

#include "shapecalc/Symbolic/Parser.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

#include <variant>

using namespace mlir;
using namespace mlir::shapecalc;

static bool isWordCharacter(char c) { return llvm::isAlnum(c) || c == '_'; }

bool shapecalc::isSymbolName(StringRef name) {
  static constexpr StringRef reserved[] = {
      "and", "ceildiv", "floordiv", "max", "min", "mod", "not", "or", "select"};
  return !name.empty() && !llvm::isDigit(name.front()) &&
         llvm::all_of(name, isWordCharacter) &&
         !llvm::is_contained(reserved, name);
}

namespace {
/// Parentheses may hold a number or a truth value, so every level of the
/// grammar gives either.
using Operand = std::variant<Dim, Predicate>;

/// A recursive-descent parser that evaluates as it reads. After an error it
/// has no text left, so every loop ends.
class Parser {
public:
  Parser(StringRef text, NameLookup lookup, DivisorHandler onDivisor)
      : rest(text), lookup(lookup), onDivisor(onDivisor) {}

  template <typename T> llvm::Expected<T> parseAll() {
    T result = as<T>(parseOr());
    if (!rest.trim().empty())
      fail("expected an operator");
    if (!error.empty())
      return llvm::createStringError(error);
    return result;
  }

private:
  Operand parseJoined(StringRef keyword, Operand (Parser::*parsePart)());
  Operand parseOr() { return parseJoined("or", &Parser::parseAnd); }
  Operand parseAnd() { return parseJoined("and", &Parser::parseComparison); }
  Operand parseComparison();
  Operand parseSum();
  Operand parseProduct();
  Operand parsePrimary();
  Dim parseCall(StringRef function);

  Dim fail(const Twine &message) {
    rest = rest.trim();
    if (error.empty())
      error = (message + (rest.empty()
                              ? " at the end"
                              : " before '" + rest.take_front(20).str() + "'"))
                  .str();
    rest = {};
    return Dim::unknown();
  }

  template <typename T> T as(const Operand &operand) {
    if (const T *value = std::get_if<T>(&operand))
      return *value;
    fail(std::is_same_v<T, Dim> ? "expected a size, not a comparison,"
                                : "expected a comparison");
    return T::unknown();
  }

  bool accept(StringRef token) {
    rest = rest.ltrim();
    if (isWordCharacter(token.front()) &&
        rest.take_while(isWordCharacter) != token)
      return false;
    return rest.consume_front(token);
  }

  void expect(StringRef token) {
    if (!accept(token))
      fail("expected '" + token + "'");
  }

  static constexpr unsigned maxNesting = 200;
  StringRef rest;
  NameLookup lookup;
  DivisorHandler onDivisor;
  std::string error;
  unsigned nesting = 0;
};
} // namespace

/// Collects all parts and joins them once. Joining pair by pair is quadratic.
Operand Parser::parseJoined(StringRef keyword, Operand (Parser::*parsePart)()) {
  Operand last = (this->*parsePart)();
  SmallVector<Predicate> parts;
  while (accept(keyword)) {
    parts.push_back(as<Predicate>(last));
    last = (this->*parsePart)();
  }
  if (parts.empty())
    return last;
  parts.push_back(as<Predicate>(last));
  return keyword == "and" ? Predicate::all(parts) : Predicate::any(parts);
}

Operand Parser::parseComparison() {
  unsigned negations = 0;
  while (accept("not"))
    ++negations;

  using Compare = Predicate (*)(Dim, Dim);
  static constexpr std::pair<StringRef, Compare> comparisons[] = {
      {"==", operator== },
       {"!=", operator!= },
        {"<=", operator<= },
         {">=", operator>= }, {"<", operator<}, {">", operator> } };
  // `1 <= H <= 4` is a chain, as in mathematics.
  Operand result = parseSum(), previous = result;
  SmallVector<Predicate> chain;
  for (;;) {
    const auto *found = llvm::find_if(
        comparisons, [&](const auto &entry) { return accept(entry.first); });
    if (found == std::end(comparisons))
      break;
    Dim lhs = as<Dim>(previous);
    previous = parseSum();
    chain.push_back(found->second(lhs, as<Dim>(previous)));
  }
  if (!chain.empty())
    result = Predicate::all(chain);
  if (negations == 0)
    return result;
  return negations % 2 ? !as<Predicate>(result) : as<Predicate>(result);
}

Operand Parser::parseSum() {
  Operand result = parseProduct();
  for (bool adds; (adds = accept("+")) || accept("-");) {
    Dim lhs = as<Dim>(result), rhs = as<Dim>(parseProduct());
    result = adds ? lhs + rhs : lhs - rhs;
  }
  return result;
}

Operand Parser::parseProduct() {
  using Combine = Dim (*)(Dim, Dim);
  static constexpr std::pair<StringRef, Combine> divisions[] = {
      {"floordiv", floorDiv},
      {"ceildiv", ceilDiv},
      {"mod", mod},
      // As in Python, and in the formulas that a written ONNX model has.
      {"//", floorDiv},
      {"%", mod}};
  Operand result = parsePrimary();
  for (;;) {
    bool multiplies = accept("*");
    const auto *division = llvm::find_if(divisions, [&](const auto &entry) {
      return multiplies || accept(entry.first);
    });
    if (division == std::end(divisions))
      return result;
    Dim lhs = as<Dim>(result), rhs = as<Dim>(parsePrimary());
    if (!multiplies && rhs.is(0))
      return fail("division by zero");
    if (!multiplies && onDivisor)
      onDivisor(rhs);
    result = multiplies ? lhs * rhs : division->second(lhs, rhs);
  }
}

Dim Parser::parseCall(StringRef function) {
  expect("(");
  Operand first = parseOr();
  expect(",");
  Dim result = as<Dim>(parseOr());
  if (function == "select") {
    expect(",");
    auto condition = as<Predicate>(first);
    result = select(condition, result, as<Dim>(parseOr()));
  } else {
    auto *pick = function == "min" ? min : max;
    result = pick(as<Dim>(first), result);
    while (accept(","))
      result = pick(result, as<Dim>(parseOr()));
  }
  expect(")");
  return result;
}

Operand Parser::parsePrimary() {
  llvm::SaveAndRestore deeper(nesting, nesting + 1);
  if (nesting > maxNesting)
    return fail("nesting is deeper than " + Twine(maxNesting));
  if (accept("-"))
    return -as<Dim>(parsePrimary());
  if (accept("(")) {
    Operand inner = parseOr();
    expect(")");
    return inner;
  }
  for (StringRef function : {"min", "max", "select"})
    if (accept(function))
      return parseCall(function);

  StringRef word = rest.take_while(isWordCharacter);
  std::optional<Dim> value;
  if (int64_t number; !word.getAsInteger(10, number))
    value = number;
  else if (!isSymbolName(word))
    return fail("expected a name or a 64-bit integer");
  else if (!(value = lookup(word)))
    return fail("unknown name");
  rest = rest.drop_front(word.size());
  return *value;
}

llvm::Expected<Dim> shapecalc::parseDim(StringRef text, NameLookup lookup,
                                        DivisorHandler onDivisor) {
  return Parser(text, lookup, onDivisor).parseAll<Dim>();
}

llvm::Expected<Predicate> shapecalc::parsePredicate(StringRef text,
                                                    NameLookup lookup,
                                                    DivisorHandler onDivisor) {
  return Parser(text, lookup, onDivisor).parseAll<Predicate>();
}
