//===- OverflowGuard.cpp - Catching arithmetic that wraps -----------------===//

#include "OverflowGuard.h"
#include "Comparison.h"

using namespace mlir;
using namespace mlir::shapecalc;
using llvm::DynamicAPInt;

/// What a size is taken to stay below if no clause has a part in it. This
/// leaves room to add a few, as the extents of tensors in memory do.
static constexpr int64_t largestExtent = int64_t(1) << 56;

/// The least multiple of 64 bits that holds both as signed integers.
static unsigned getWidth(const DynamicAPInt &lower, const DynamicAPInt &upper) {
  unsigned width = 64;
  DynamicAPInt half = -DynamicAPInt(Interval::noLower), word = half * 2;
  for (DynamicAPInt limit = half; lower < -limit || upper >= limit;
       limit *= word)
    width += 64;
  return width;
}

static void clampTo(DynamicAPInt &end, const DynamicAPInt &least,
                    const DynamicAPInt &most) {
  end = std::clamp(end, least, most);
}

OverflowGuard::Range OverflowGuard::getRange(Dim size) {
  int64_t offset = size.getOffset();
  if (size.isConstant())
    return {DynamicAPInt(offset), DynamicAPInt(offset)};
  Dim variable = size - offset;
  auto known = ranges.find(variable);
  Range range = known != ranges.end() ? known->second : computeRange(variable);
  if (!range.dependsOnClause)
    for (DynamicAPInt *end : {&range.lower, &range.upper})
      clampTo(*end, DynamicAPInt(-largestExtent), DynamicAPInt(largestExtent));
  // Bounds tighten with each condition that is asserted.
  auto [lower, upper] = variable.getBounds();
  if (lower != Interval::noLower && range.lower < lower)
    range.lower = DynamicAPInt(lower);
  if (upper != Interval::noUpper && range.upper > upper)
    range.upper = DynamicAPInt(upper);
  ranges[variable] = range;
  return {range.lower + offset, range.upper + offset, range.dependsOnClause};
}

/// `select(i < 0, i + n, i)` can't wrap, though `i + n` can.
OverflowGuard::Range OverflowGuard::getBranchRange(Dim branch,
                                                   Predicate condition) {
  Range range = getRange(branch);
  PredicateKind kind = condition.getKind();
  if (kind != PredicateKind::AtMost && kind != PredicateKind::AtLeast)
    return range;
  Dim rest = branch - condition.getSubject();
  if (!DimEmitter::canEmit(rest))
    return range;
  if (kind == PredicateKind::AtMost)
    range.upper =
        std::min(range.upper, getRange(rest).upper + condition.getBound());
  else
    range.lower =
        std::max(range.lower, getRange(rest).lower + condition.getBound());
  return range;
}

OverflowGuard::Range OverflowGuard::computeRange(Dim size) {
  auto multiply = [](const Range &lhs, const Range &rhs) -> Range {
    auto [lower, upper] =
        std::minmax({lhs.lower * rhs.lower, lhs.lower * rhs.upper,
                     lhs.upper * rhs.lower, lhs.upper * rhs.upper});
    return {lower, upper, lhs.dependsOnClause || rhs.dependsOnClause};
  };
  DimKind kind = size.getKind();
  if (kind == DimKind::Sum) {
    Range total = getRange(0);
    for (auto [coefficient, atom] : size.getTerms()) {
      Range term = multiply(getRange(atom), getRange(coefficient));
      total = {total.lower + term.lower, total.upper + term.upper,
               total.dependsOnClause || term.dependsOnClause};
    }
    return total;
  }
  if (kind == DimKind::Product) {
    Range total = getRange(1);
    for (Dim factor : size.getOperands())
      total = multiply(total, getRange(factor));
    // `d * (n floordiv d)`, as in a remainder, is at most `n`.
    ArrayRef<Dim> factors = size.getOperands();
    if (factors.size() == 2 && factors[1].getKind() == DimKind::FloorDiv &&
        factors[1].getOperands()[1].is(factors[0]) &&
        getRange(factors[0]).lower > 0)
      total.upper = getRange(factors[1].getOperands()[0]).upper;
    return total;
  }
  if (kind == DimKind::Symbol || kind == DimKind::Scale)
    return {DynamicAPInt(Interval::noLower), DynamicAPInt(Interval::noUpper),
            kind == DimKind::Symbol &&
                rule.getSource(size).kind == LocalShapes::Source::Size};

  Dim first = size.getOperands()[0], second = size.getOperands()[1];
  Range lhs, rhs;
  if (kind == DimKind::Select) {
    guard(size.getCondition());
    lhs = getBranchRange(first, size.getCondition());
    rhs = getBranchRange(second, !size.getCondition());
  } else {
    guard(first);
    guard(second);
    lhs = getRange(first);
    rhs = getRange(second);
  }
  bool dependsOnClause = lhs.dependsOnClause || rhs.dependsOnClause;
  if (kind != DimKind::FloorDiv)
    return {kind == DimKind::Max ? std::max(lhs.lower, rhs.lower)
                                 : std::min(lhs.lower, rhs.lower),
            kind == DimKind::Min ? std::min(lhs.upper, rhs.upper)
                                 : std::max(lhs.upper, rhs.upper),
            dependsOnClause};
  if (second.isConstant() && rhs.lower > 0)
    return {floorDiv(lhs.lower, rhs.lower), floorDiv(lhs.upper, rhs.lower),
            dependsOnClause};
  // A quotient is no larger than its dividend.
  return multiply(lhs, {DynamicAPInt(rhs.lower < 0 ? -1 : 0), DynamicAPInt(1)});
}

Value OverflowGuard::emitWide(Dim size, Type type) {
  if (Value known = wideValues.lookup({size, type}))
    return known;
  Value wide;
  DimKind kind = size.getKind();
  auto accumulate = [&](Dim operand, bool multiplies) {
    Value next = emitWide(operand, type);
    if (!wide)
      wide = next;
    else if (multiplies)
      wide = arith::MulIOp::create(builder, location, wide, next);
    else
      wide = arith::AddIOp::create(builder, location, wide, next);
  };
  if (kind == DimKind::Constant) {
    APInt number(type.getIntOrFloatBitWidth(), size.getConstant(),
                 /*isSigned=*/true);
    wide = arith::ConstantOp::create(builder, location,
                                     IntegerAttr::get(type, number));
  } else if (kind == DimKind::Product) {
    for (Dim factor : size.getOperands())
      accumulate(factor, /*multiplies=*/true);
  } else if (kind == DimKind::Select) {
    Value condition = emitter.emitTruth(size.getCondition());
    Value ifTrue = emitWide(size.getOperands()[0], type);
    wide = arith::SelectOp::create(builder, location, condition, ifTrue,
                                   emitWide(size.getOperands()[1], type));
  } else if (kind != DimKind::Sum) {
    wide = arith::IndexCastOp::create(builder, location, type,
                                      emitter.emitValue(size));
  } else if (int64_t offset = size.getOffset()) {
    accumulate(size - offset, /*multiplies=*/false);
    accumulate(offset, /*multiplies=*/false);
  } else if (auto terms = size.getTerms(); terms.size() == 1) {
    accumulate(terms[0].atom, /*multiplies=*/true);
    accumulate(terms[0].coefficient, /*multiplies=*/true);
  } else {
    for (auto [coefficient, atom] : terms)
      accumulate(atom * coefficient, /*multiplies=*/false);
  }
  wideValues[{size, type}] = wide;
  return wide;
}

void OverflowGuard::guard(Dim size) {
  if (!size.isSymbolic())
    return;
  Range range = getRange(size);
  unsigned width = getWidth(range.lower, range.upper);
  if (!range.dependsOnClause || width == 64)
    return;

  Type type = builder.getIntegerType(width);
  Value computed = arith::IndexCastOp::create(builder, location, type,
                                              emitter.emitValue(size));
  require(arith::CmpIOp::create(builder, location, arith::CmpIPredicate::eq,
                                computed, emitWide(size, type)));
  int64_t offset = size.getOffset();
  Range &checked = ranges[size - offset];
  for (DynamicAPInt *end : {&checked.lower, &checked.upper})
    clampTo(*end, DynamicAPInt(Interval::noLower) - offset,
            DynamicAPInt(Interval::noUpper) - offset);
}

void OverflowGuard::guard(Predicate predicate) {
  if (!predicate.isSymbolic() || !guardedPredicates.insert(predicate).second)
    return;
  PredicateKind kind = predicate.getKind();
  if (kind == PredicateKind::And || kind == PredicateKind::Or) {
    for (Predicate part : predicate.getParts())
      guard(part);
    return;
  }
  Comparison sides = splitComparison(predicate);
  guard(sides.lhs);
  guard(sides.rhs);
}
