//===- Printer.cpp - Expressions in the grammar of reports ----------------===//

#include "shapecalc/Symbolic/Printer.h"
#include "Node.h"
#include "llvm/ADT/APInt.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/ScopedPrinter.h"
#include "llvm/Support/raw_ostream.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::detail;

namespace {
/// A term of a sum: an atom, or `atom mod divisor`.
struct Summand {
  int64_t coefficient;
  Dim atom;
  std::optional<Dim> divisor = std::nullopt;
};

/// The precedence of the context, which decides on parentheses.
enum class Binding : uint8_t { Loose, Factor };

enum class Grammar : uint8_t { Report, Python };

class Printer {
public:
  explicit Printer(raw_ostream &os, Grammar grammar = Grammar::Report)
      : os(os), isPython(grammar == Grammar::Python) {}
  void print(Dim dim, Binding binding = Binding::Loose);
  void print(Predicate predicate, bool nested = false);

private:
  void printSum(ArrayRef<Summand> summands, Dim offset);
  void printSummand(const Summand &summand, bool negated);
  void printJoined(ArrayRef<Dim> operands, StringRef infix) {
    llvm::interleave(
        operands, os, [&](Dim operand) { print(operand, Binding::Factor); },
        infix);
  }

  raw_ostream &os;
  bool isPython;
};
} // namespace

/// Takes a multiple of `a mod b`, for an expression `b`, out of `sum`.
static std::optional<Summand> takeSymbolicRemainder(Dim &sum) {
  SmallVector<Dim::Term, 4> terms = sum.getTerms();
  for (auto [coefficient, atom] : terms) {
    if (atom.getKind() != DimKind::Product)
      continue;
    for (Dim factor : atom.getOperands()) {
      if (factor.getKind() != DimKind::FloorDiv ||
          !factor.getOperands()[1].isSymbolic())
        continue;
      Dim dividend = factor.getOperands()[0], divisor = factor.getOperands()[1];
      int64_t multiple = -coefficient / Factors(divisor).constant;
      Dim remainder = mod(dividend, divisor), rest = sum - remainder * multiple;
      if (rest.isUnknown() ||
          rest.getTerms().size() + dividend.getTerms().size() >= terms.size())
        continue;
      sum = rest;
      return Summand{multiple, dividend, divisor};
    }
  }
  return std::nullopt;
}

/// Takes a multiple of `(a floordiv b) mod c` out of `sum`, where the normal
/// form has merged the two divisions.
static std::optional<Summand> takeQuotientRemainder(Dim &sum) {
  constexpr size_t maxTerms = 8;
  SmallVector<Dim::Term, 4> terms = sum.getTerms();
  if (terms.size() > maxTerms)
    return std::nullopt;
  for (Dim::Term quotient : terms) {
    for (Dim::Term merged : terms) {
      int64_t divisor = -merged.coefficient / quotient.coefficient;
      if (divisor < 2 || merged.coefficient % quotient.coefficient ||
          !getConstantDivisor(Access::node(quotient.atom)) ||
          !floorDiv(quotient.atom, divisor).is(merged.atom))
        continue;
      Dim rest = sum - mod(quotient.atom, divisor) * quotient.coefficient;
      if (rest.isUnknown())
        continue;
      sum = rest;
      return Summand{quotient.coefficient, quotient.atom, divisor};
    }
  }
  return std::nullopt;
}

/// Removes and returns the terms of `sum`, leaving only its constant.
static SmallVector<Summand, 4> takeSummands(Dim &sum) {
  SmallVector<Summand, 4> summands;
  while (std::optional<Remainder> remainder = matchRemainder(sum)) {
    summands.push_back(
        {remainder->coefficient, remainder->dividend, remainder->divisor});
    sum = remainder->rest;
  }
  for (auto *take : {takeQuotientRemainder, takeSymbolicRemainder})
    while (std::optional<Summand> remainder = take(sum))
      summands.push_back(*remainder);
  SmallVector<Dim::Term, 4> terms = sum.getTerms();
  for (Dim::Term term : llvm::reverse(terms))
    summands.insert(summands.begin(), {term.coefficient, term.atom});
  sum = sum.getOffset();
  SmallVector<Summand, 4> positiveFirst;
  for (bool positive : {true, false})
    for (const Summand &summand : summands)
      if ((summand.coefficient > 0) == positive)
        positiveFirst.push_back(summand);
  return positiveFirst;
}

/// Puts `N` before `H` and `W`, whichever factor was computed first.
static SmallVector<Dim> sortBySymbol(ArrayRef<Dim> factors) {
  SmallVector<Dim> sorted(factors);
  auto getKey = [](Dim factor) {
    const Node *node = Access::node(factor);
    return std::tuple((node->soleSymbol ? node->soleSymbol : node)->id,
                      node->id, factor.getOffset());
  };
  llvm::sort(sorted,
             [&](Dim lhs, Dim rhs) { return getKey(lhs) < getKey(rhs); });
  return sorted;
}

void Printer::printSummand(const Summand &summand, bool negated) {
  int64_t magnitude = std::abs(summand.coefficient);
  bool scaled = magnitude != 1 || negated;
  if (scaled)
    os << (negated ? "-" : "") << magnitude << " * ";
  if (!summand.divisor) {
    bool isProduct = summand.atom.getKind() == DimKind::Product;
    return print(summand.atom,
                 scaled && !isProduct ? Binding::Factor : Binding::Loose);
  }
  os << (scaled ? "(" : "");
  print(summand.atom, Binding::Factor);
  os << (isPython ? " % " : " mod ");
  print(*summand.divisor, Binding::Factor);
  os << (scaled ? ")" : "");
}

void Printer::printSum(ArrayRef<Summand> summands, Dim offset) {
  bool constantLeads = summands.empty() ||
                       (summands[0].coefficient < 0 && (offset > 0).isTrue());
  if (constantLeads)
    os << std::exchange(offset, 0);
  for (auto [position, summand] : llvm::enumerate(summands)) {
    bool leads = position == 0 && !constantLeads;
    if (!leads)
      os << (summand.coefficient < 0 ? " - " : " + ");
    printSummand(summand, leads && summand.coefficient < 0);
  }
  if ((offset > 0).isTrue())
    os << " + " << offset;
  else if (!offset.is(0))
    os << " - " << -offset;
}

void Printer::print(Dim dim, Binding binding) {
  DimKind kind = dim.getKind();
  ArrayRef<Dim> operands = dim.getOperands();
  bool isInfix = kind >= DimKind::Sum && kind <= DimKind::FloorDiv;
  if (binding == Binding::Factor && (isInfix || dim.getOffset() < 0)) {
    os << '(';
    print(dim);
    os << ')';
    return;
  }
  switch (kind) {
  case DimKind::Constant:
    os << dim.getConstant();
    return;
  case DimKind::Symbol:
    os << dim.getName();
    return;
  case DimKind::Sum: {
    SmallVector<Summand, 4> summands = takeSummands(dim);
    return printSum(summands, dim);
  }
  case DimKind::Product:
    return printJoined(sortBySymbol(operands), " * ");
  case DimKind::FloorDiv:
    return printJoined(operands, isPython ? " // " : " floordiv ");
  case DimKind::Min:
  case DimKind::Max:
    os << (kind == DimKind::Min ? "min(" : "max(");
    break;
  case DimKind::Select:
    if (isPython) {
      os << '(';
      print(operands[0]);
      os << " if ";
      print(dim.getCondition());
      os << " else ";
      print(operands[1]);
      os << ')';
      return;
    }
    os << "select(";
    print(dim.getCondition());
    os << ", ";
    break;
  case DimKind::Scale:
  case DimKind::Unknown:
    os << '?';
    return;
  }
  llvm::interleaveComma(operands, os, [&](Dim operand) { print(operand); });
  os << ')';
}

void Printer::print(Predicate predicate, bool nested) {
  PredicateKind kind = predicate.getKind();
  if (kind >= PredicateKind::And) {
    os << (nested ? "(" : "");
    llvm::interleave(
        predicate.getParts(), os, [&](Predicate part) { print(part, true); },
        kind == PredicateKind::And ? " and " : " or ");
    os << (nested ? ")" : "");
    return;
  }

  // Negative terms read better on the other side.
  Dim offset = predicate.getSubject();
  SmallVector<Summand, 4> left = takeSummands(offset), right;
  Dim bound = predicate.getBound() - offset;
  while (!left.empty() && left.back().coefficient < 0) {
    right.insert(right.begin(), left.pop_back_val());
    right.front().coefficient *= -1;
  }
  // Prefer `T >= P + S` to `P + S <= T`: the single term goes on the left.
  bool mirrored = left.empty() || (left.size() > 1 && right.size() == 1);
  if (mirrored) {
    std::swap(left, right);
    bound = -bound;
  }
  bool isAtLeast = (kind == PredicateKind::AtLeast) != mirrored;
  bool isOrder = kind <= PredicateKind::AtMost;
  bool isAlone = left.size() == 1 && right.empty() && left[0].coefficient == 1;
  bool isResidue = isAlone && left[0].divisor && left[0].divisor->isConstant();
  // Print `(N + 7) mod 8 >= 7`, which comes from `ceildiv`, as `N mod 8 == 0`.
  if (isOrder && isResidue) {
    Dim last = *left[0].divisor - 1;
    if (last.is(left[0].atom.getOffset()) &&
        bound.is(isAtLeast ? last : last - 1)) {
      left[0].atom -= last;
      isAtLeast = !isAtLeast;
      bound = int64_t(isAtLeast);
    }
  }
  // Likewise `(N + 3) mod 4 == 3` is `N mod 4 == 0`.
  if (!isOrder && isResidue &&
      (bound >= 0 && bound < *left[0].divisor).isTrue()) {
    Dim shift = left[0].atom.getOffset();
    left[0].atom -= shift;
    bound = mod(bound - shift, *left[0].divisor);
  }

  printSum(left, 0);

  if (kind == PredicateKind::Equal || kind == PredicateKind::NotEqual) {
    os << (kind == PredicateKind::Equal ? " == " : " != ");
    return printSum(right, bound);
  }
  if (isResidue && bound.is(isAtLeast)) {
    os << (isAtLeast ? " != 0" : " == 0");
    return;
  }
  if (isAlone && !isAtLeast && bound.is(0) && !left[0].divisor &&
      left[0].atom.getKind() == DimKind::Symbol &&
      llvm::cast<SymbolNode>(Access::node(left[0].atom))->declared.lower == 0) {
    os << " == 0";
    return;
  }
  if (!right.empty() && bound.is(isAtLeast ? 1 : -1)) {
    os << (isAtLeast ? " > " : " < ");
    return printSum(right, 0);
  }
  os << (isAtLeast ? " >= " : " <= ");
  printSum(right, bound);
}

static bool canPrint(const Node *node) {
  return node && !node->opaque && !node->hasScale &&
         node->treeSize <= DimContext::maxPrintedSize;
}

void Dim::print(raw_ostream &os) const {
  if (isConstant())
    os << number;
  else if (std::optional<Wide> wide = Access::toWide(*this))
    os << APInt(128, {uint64_t(*wide), uint64_t(*wide >> 64)});
  else if (Access::isOverflow(*this))
    os << "more than 2^126";
  else if (canPrint(Access::node(*this)))
    Printer(os).print(*this);
  else
    os << '?';
}

bool Predicate::isPrintable() const {
  return isTrue() || isFalse() || canPrint(Access::node(*this));
}

void Predicate::print(raw_ostream &os) const {
  // The grammar has no literals for truth values.
  if (isTrue() || isFalse())
    os << (isTrue() ? "0 == 0" : "0 == 1");
  else if (isPrintable())
    Printer(os).print(*this);
  else
    os << '?';
}

std::string Dim::str() const { return llvm::to_string(*this); }
std::string Predicate::str() const { return llvm::to_string(*this); }

template <typename Expression>
static std::optional<std::string> toPython(Expression expression) {
  if (!canPrint(Access::node(expression)))
    return std::nullopt;
  std::string text;
  llvm::raw_string_ostream os(text);
  Printer(os, Grammar::Python).print(expression);
  return text;
}

std::optional<std::string> shapecalc::printAsPython(Dim dim) {
  return dim.isConstant() ? dim.str() : toPython(dim);
}

std::optional<std::string> shapecalc::printAsPython(Predicate predicate) {
  return predicate.isTrue() || predicate.isFalse() ? predicate.str()
                                                   : toPython(predicate);
}
