//===- Linear.cpp - Sums and products being edited ------------------------===//

#include "Node.h"
#include "llvm/ADT/STLExtras.h"

#include <numeric>

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::detail;

/// Treats `INT64_MIN` as an overflow, so that every coefficient can be negated.
static bool mulAddOverflows(int64_t lhs, int64_t rhs, int64_t &accumulator) {
  Wide result = Wide(lhs) * rhs + accumulator;
  accumulator = int64_t(result);
  return result != accumulator || accumulator == Interval::noLower;
}

void Linear::add(Dim dim, int64_t factor) {
  const Node *node = Access::node(dim);
  lost |= !node && !dim.isConstant();
  lost |= mulAddOverflows(dim.getOffset(), factor, offset);
  if (!node || lost || factor == 0)
    return;

  auto addTerm = [&](int64_t coefficient, const Node *atom) {
    auto *term = llvm::partition_point(
        terms, [&](const Term &other) { return other.atom->id < atom->id; });
    if (term == terms.end() || term->atom != atom)
      term = terms.insert(term, {0, atom});
    lost |= mulAddOverflows(coefficient, factor, term->coefficient);
    if (term->coefficient == 0)
      terms.erase(term);
  };
  if (node->kind != NodeKind::Sum)
    return addTerm(1, node);
  for (Dim term : node->operands)
    addTerm(term.getOffset(), Access::node(term));
}

void Linear::scale(int64_t factor) {
  auto scaleNumber = [&](int64_t &number) {
    lost |= mulAddOverflows(std::exchange(number, 0), factor, number);
  };
  scaleNumber(offset);
  for (Term &term : terms)
    scaleNumber(term.coefficient);
}

Linear::Term Linear::take(size_t position) {
  Term term = terms[position];
  terms.erase(terms.begin() + position);
  return term;
}

int64_t Linear::getContent() const {
  int64_t content = 0;
  for (const Term &term : terms)
    content = std::gcd(content, term.coefficient);
  return terms.front().coefficient < 0 ? -content : content;
}

void Linear::divideTerms(int64_t divisor) {
  for (Term &term : terms)
    term.coefficient /= divisor;
}

Dim Linear::toDim() const {
  // Without a limit, a chain of `n` concats of distinct sizes would cost n^2.
  constexpr size_t maxTerms = 256;
  if (lost || terms.size() > maxTerms)
    return Dim::unknown();
  if (terms.empty())
    return offset;
  if (terms.size() == 1 && terms[0].coefficient == 1)
    return Access::make(terms[0].atom, offset);
  SmallVector<Dim, 4> operands;
  for (const Term &term : terms)
    operands.push_back(Access::make(term.atom, term.coefficient));
  const Node *sum = Access::node(getNode(NodeKind::Sum, operands));
  return sum ? Access::make(sum, offset) : Dim::unknown();
}

bool shapecalc::detail::eraseFactor(SmallVectorImpl<Dim> &factors, Dim factor) {
  auto *found =
      llvm::find_if(factors, [&](Dim other) { return other.is(factor); });
  if (found == factors.end())
    return false;
  factors.erase(found);
  return true;
}

static SmallVector<Dim, 4> getFactorsOfAtom(const Node *atom) {
  if (atom->kind == NodeKind::Product)
    return SmallVector<Dim, 4>(atom->operands);
  return {Access::make(atom)};
}

/// Divides every term of `sum` by a factor that all of them have, if any.
static std::optional<Dim> splitOffCommonFactor(const Linear &sum, Dim &rest) {
  for (Dim candidate : getFactorsOfAtom(sum.terms.front().atom)) {
    Dim quotient;
    bool isCommon = llvm::all_of(sum.terms, [&](const Linear::Term &term) {
      SmallVector<Dim, 4> parts = getFactorsOfAtom(term.atom);
      if (!eraseFactor(parts, candidate))
        return false;
      quotient += product(parts) * term.coefficient;
      return true;
    });
    if (isCommon && !quotient.isUnknown()) {
      rest = quotient;
      return candidate;
    }
  }
  return std::nullopt;
}

Factors::Factors(Dim dim, bool distribute) {
  while (dim.isSymbolic()) {
    Linear sum(dim);
    if (distribute && sum.offset == 0 && sum.terms.size() > 1) {
      if (std::optional<Dim> common = splitOffCommonFactor(sum, dim)) {
        parts.push_back(*common);
        continue;
      }
    }
    int64_t content = sum.getContent();
    constant = std::gcd(content, sum.offset) * (content < 0 ? -1 : 1);
    sum.divideTerms(constant);
    sum.offset /= constant;
    if (sum.offset == 0 && sum.terms.size() == 1)
      llvm::append_range(parts, getFactorsOfAtom(sum.terms[0].atom));
    else
      parts.push_back(sum.toDim());
    return;
  }
  constant = dim.getConstant();
}

Dim Factors::toDim() const {
  // Without a limit, squaring `n` times would give 2^n factors.
  constexpr size_t maxFactors = 128;
  if (parts.size() <= 1)
    return parts.empty() ? Dim(constant) : parts.front() * constant;
  if (parts.size() > maxFactors ||
      !llvm::all_of(parts, [](Dim part) { return part.isSymbolic(); }))
    return Dim::unknown();
  SmallVector<Dim, 4> sorted = parts;
  llvm::sort(sorted, [](Dim lhs, Dim rhs) {
    return std::pair(Access::node(lhs)->id, lhs.getOffset()) <
           std::pair(Access::node(rhs)->id, rhs.getOffset());
  });
  return getNode(NodeKind::Product, sorted) * constant;
}
