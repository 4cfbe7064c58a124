//===- SizeRanges.cpp - Bounds that may pass 64 bits ----------------------===//

#include "shapecalc/Interfaces/SizeRanges.h"

using namespace mlir;
using namespace mlir::shapecalc;
using llvm::DynamicAPInt;

unsigned WideRange::getBitWidth() const {
  unsigned width = 64;
  DynamicAPInt half = -DynamicAPInt(Interval::noLower), word = half * 2;
  for (DynamicAPInt limit = half; lower < -limit || upper >= limit;
       limit *= word)
    width += 64;
  return width;
}

WideRange WideRange::operator*(const WideRange &other) const {
  auto [least, most] = std::minmax({lower * other.lower, lower * other.upper,
                                    upper * other.lower, upper * other.upper});
  return {least, most};
}

/// One call of `get`, which visits a shared subexpression once.
class SizeRanges::Query {
public:
  explicit Query(const SizeRanges &ranges) : ranges(ranges) {}
  WideRange get(Dim size);

private:
  WideRange compute(Dim size);
  WideRange computeProduct(ArrayRef<Dim> factors);
  WideRange getBranch(Dim branch, Predicate condition);

  const SizeRanges &ranges;
  llvm::SmallDenseMap<Dim, WideRange> computed;
};

WideRange SizeRanges::Query::get(Dim size) {
  int64_t offset = size.getOffset();
  if (size.isConstant())
    return offset;
  Dim variable = size - offset;
  if (auto known = computed.find(variable); known != computed.end())
    return known->second + offset;

  WideRange range = compute(variable);
  auto [lower, upper] = variable.getBounds();
  if (lower != Interval::noLower && range.lower < lower)
    range.lower = lower;
  if (upper != Interval::noUpper && range.upper > upper)
    range.upper = upper;
  if (auto restriction = ranges.restrictions.find(variable);
      restriction != ranges.restrictions.end())
    range = range.intersect(restriction->second);
  computed.try_emplace(variable, range);
  return range + offset;
}

/// The range of one operand of a select, given the condition that picks it.
/// This shows that `select(i < 0, i + n, i)` can't overflow, though `i + n`
/// can.
WideRange SizeRanges::Query::getBranch(Dim branch, Predicate condition) {
  WideRange range = get(branch);
  PredicateKind kind = condition.getKind();
  if (kind != PredicateKind::AtMost && kind != PredicateKind::AtLeast)
    return range;
  Dim rest = branch - condition.getSubject();
  if (!rest.isConstant() && !rest.isSymbolic())
    return range;
  WideRange atBound = get(rest) + condition.getBound();
  if (kind == PredicateKind::AtMost)
    range.upper = std::min(range.upper, atBound.upper);
  else
    range.lower = std::max(range.lower, atBound.lower);
  return range;
}

WideRange SizeRanges::Query::computeProduct(ArrayRef<Dim> factors) {
  WideRange total = 1;
  for (Dim factor : factors)
    total = total * get(factor);
  // `d * (n floordiv d)`, as in a remainder, is at most `n`.
  if (factors.size() == 2 && factors[1].getKind() == DimKind::FloorDiv &&
      factors[1].getOperands()[1].is(factors[0]) && get(factors[0]).lower > 0)
    total.upper = get(factors[1].getOperands()[0]).upper;
  return total;
}

WideRange SizeRanges::Query::compute(Dim size) {
  DimKind kind = size.getKind();
  if (kind == DimKind::Symbol)
    return WideRange::ofInt64();
  if (kind == DimKind::Sum) {
    WideRange total = 0;
    for (auto [coefficient, atom] : size.getTerms())
      total = total + get(atom) * coefficient;
    return total;
  }
  ArrayRef<Dim> operands = size.getOperands();
  if (kind == DimKind::Product)
    return computeProduct(operands);
  // `OverflowGuard::guardScaling` checks this conversion separately.
  if (kind == DimKind::Scale)
    return WideRange::ofInt64();

  bool selects = kind == DimKind::Select;
  WideRange lhs =
      selects ? getBranch(operands[0], size.getCondition()) : get(operands[0]);
  WideRange rhs =
      selects ? getBranch(operands[1], !size.getCondition()) : get(operands[1]);
  if (kind != DimKind::FloorDiv)
    return {kind == DimKind::Max ? std::max(lhs.lower, rhs.lower)
                                 : std::min(lhs.lower, rhs.lower),
            kind == DimKind::Min ? std::min(lhs.upper, rhs.upper)
                                 : std::max(lhs.upper, rhs.upper)};
  if (operands[1].isConstant() && rhs.lower > 0)
    return {floorDiv(lhs.lower, rhs.lower), floorDiv(lhs.upper, rhs.lower)};
  // A quotient is no larger than its dividend.
  return lhs * WideRange(rhs.lower < 0 ? -1 : 0, 1);
}

WideRange SizeRanges::get(Dim size) const { return Query(*this).get(size); }

void SizeRanges::restrict(Dim size, const WideRange &range) {
  if (!size.isSymbolic())
    return;
  int64_t offset = size.getOffset();
  Dim variable = size - offset;
  WideRange shifted(range.lower - offset, range.upper - offset);

  // Store a bound on `2 * H` as one on `H`, so that it also applies to `3 * H`.
  SmallVector<Dim::Term, 4> terms = variable.getTerms();
  if (terms.size() == 1 && terms[0].coefficient > 1) {
    DynamicAPInt factor(terms[0].coefficient);
    variable = terms[0].atom;
    shifted = {ceilDiv(shifted.lower, factor), floorDiv(shifted.upper, factor)};
  }
  auto [entry, isNew] = restrictions.try_emplace(variable, shifted);
  changes.emplace_back(variable,
                       isNew ? std::nullopt : std::optional(entry->second));
  entry->second = entry->second.intersect(shifted);
}

void SizeRanges::restrict(Predicate fact) {
  PredicateKind kind = fact.getKind();
  if (kind != PredicateKind::AtLeast && kind != PredicateKind::AtMost &&
      kind != PredicateKind::Equal)
    return;
  WideRange range = get(fact.getSubject());
  if (kind != PredicateKind::AtMost)
    range.lower = fact.getBound();
  if (kind != PredicateKind::AtLeast)
    range.upper = fact.getBound();
  restrict(fact.getSubject(), range);

  // If `N mod 16 == 0`, then `N + 15` can't overflow.
  std::optional<Remainder> remainder = matchRemainder(fact.getSubject());
  if (!remainder || remainder->coefficient != 1 ||
      !remainder->rest.isConstant() || range.lower != range.upper)
    return;
  WideRange dividend = get(remainder->dividend);
  dividend.upper -=
      mod(dividend.upper - range.upper + remainder->rest.getConstant(),
          DynamicAPInt(remainder->divisor));
  restrict(remainder->dividend, dividend);
}

void SizeRanges::rollBack(size_t mark) {
  for (; changes.size() > mark; changes.pop_back()) {
    auto &[size, before] = changes.back();
    if (before)
      restrictions.insert_or_assign(size, *before);
    else
      restrictions.erase(size);
  }
}
