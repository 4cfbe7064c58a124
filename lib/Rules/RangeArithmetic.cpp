//===- RangeArithmetic.cpp - Bounds through elementwise ops ---------------===//

#include "shapecalc/Rules/RangeArithmetic.h"

#include "shapecalc/Rules/Findings.h"
#include "llvm/ADT/STLFunctionalExtras.h"

#include <cmath>

using namespace mlir;
using namespace mlir::shapecalc;

using NumberOp = Number::Op;

static Dim getLeast(const ElementRange &range) {
  return range.least.getInteger();
}

static Dim getGreatest(const ElementRange &range) {
  return range.greatest.getInteger();
}

/// Whether both bounds are known and finite. Infinities could produce NaNs.
static bool isBounded(const ElementRange &range) {
  return llvm::all_of(std::array{&range.least, &range.greatest},
                      [](const Number *bound) {
                        return bound->isKnown() &&
                               std::isfinite(bound->getConstant().value_or(0));
                      });
}

ElementRange shapecalc::getProgression(Dim first, Dim step, Dim count,
                                       uint64_t axisBit) {
  if (step.is(0) || count.is(1))
    return ElementRange::filledWith(first);
  Dim last = first + (count - 1) * step;
  ElementRange range = ElementRange::reaching(select(step >= 0, first, last),
                                              select(step >= 0, last, first));
  range.varyingAxes = axisBit;
  range.step = isBounded(range) ? step.asConstant().value_or(0) : 0;
  return range;
}

ElementRange shapecalc::keepIfFits(Findings &findings,
                                   const ElementRange &range,
                                   ElementType type) {
  if (isBounded(range) && range.least.convert(findings, type).is(range.least) &&
      range.greatest.convert(findings, type).is(range.greatest))
    return range;
  return {};
}

/// Swaps the bounds, for a function that decreases in this operand.
static ElementRange mirror(ElementRange range) {
  std::swap(range.least, range.greatest);
  std::swap(range.reachesLeast, range.reachesGreatest);
  range.step = (-Dim(range.step)).asConstant().value_or(0);
  return range;
}

static bool stepTogether(const ElementRange &lhs, const ElementRange &rhs) {
  return lhs.step && rhs.step && lhs.varyingAxes == rhs.varyingAxes;
}

/// The range of a function that is non-decreasing in both operands.
static ElementRange
applyRising(const ElementRange &lhs, const ElementRange &rhs,
            llvm::function_ref<Number(const Number &, const Number &)> apply) {
  // A bound is reached only where both operands reach theirs at one position.
  bool endsMeet = !(lhs.varyingAxes & rhs.varyingAxes) ||
                  (stepTogether(lhs, rhs) && (lhs.step > 0) == (rhs.step > 0));
  return {apply(lhs.least, rhs.least), apply(lhs.greatest, rhs.greatest),
          endsMeet && lhs.reachesLeast && rhs.reachesLeast,
          endsMeet && lhs.reachesGreatest && rhs.reachesGreatest,
          lhs.varyingAxes | rhs.varyingAxes};
}

/// The same for unbounded integers. The caller checks for wrapping.
template <typename Function>
static ElementRange applyRisingToIntegers(const ElementRange &lhs,
                                          const ElementRange &rhs,
                                          Function apply) {
  return applyRising(lhs, rhs, [&](const Number &left, const Number &right) {
    return Number(apply(left.getInteger(), right.getInteger()));
  });
}

static ElementRange negate(const ElementRange &operand) {
  ElementRange result = mirror(operand);
  result.least = -getLeast(result);
  result.greatest = -getGreatest(result);
  result.isFromInput = false;
  return result;
}

static ElementRange add(const ElementRange &lhs, const ElementRange &rhs) {
  Dim step = Dim(lhs.step) + rhs.step;
  bool hasStep = stepTogether(lhs, rhs) || isFilled(lhs) || isFilled(rhs);
  // If one progression rises and the other falls, the steeper one decides at
  // which end the sum is least.
  auto align = [&](const ElementRange &operand) {
    bool runsAgainst =
        stepTogether(lhs, rhs) && (operand.step > 0) != (step >= 0).isTrue();
    return runsAgainst ? mirror(operand) : operand;
  };
  ElementRange sum =
      applyRisingToIntegers(align(lhs), align(rhs), std::plus<Dim>());
  sum.step = hasStep ? step.asConstant().value_or(0) : 0;
  return sum;
}

static ElementRange multiply(const ElementRange &lhs, const ElementRange &rhs) {
  if (isFilled(lhs) && !isFilled(rhs))
    return multiply(rhs, lhs);
  if (isFilled(rhs) && (getLeast(rhs) < 0).isTrue())
    return negate(multiply(lhs, negate(rhs)));
  if ((getLeast(rhs) >= 0).isTrue() &&
      (isFilled(rhs) || (getLeast(lhs) >= 0).isTrue())) {
    ElementRange result =
        applyRisingToIntegers(lhs, rhs, std::multiplies<Dim>());
    if (isFilled(rhs))
      result.step = (getLeast(rhs) * lhs.step).asConstant().value_or(0);
    return result;
  }
  Dim least = getLeast(lhs) * getLeast(rhs), greatest = least;
  for (Dim corner :
       {getLeast(lhs) * getGreatest(rhs), getGreatest(lhs) * getLeast(rhs),
        getGreatest(lhs) * getGreatest(rhs)}) {
    least = min(least, corner);
    greatest = max(greatest, corner);
  }
  return ElementRange::within(least, greatest);
}

static ElementRange divide(const ElementRange &lhs, const ElementRange &rhs) {
  // The op fails on a divisor of 0.
  if (!isFilled(rhs) || !(getLeast(rhs) >= 0).isTrue())
    return {};
  return applyRisingToIntegers(
      lhs, rhs, (getLeast(lhs) >= 0).isTrue() ? floorDiv : truncDiv);
}

static ElementRange takeRemainder(NumberOp op, const ElementRange &lhs,
                                  const ElementRange &rhs) {
  if (!(getLeast(rhs) >= 0).isTrue())
    return {};
  Dim most = getGreatest(rhs) - 1;
  if (!(getLeast(lhs) >= 0).isTrue())
    return ElementRange::within(op == NumberOp::Mod ? 0 : -most, most);
  ElementRange result = ElementRange::within(
      Dim(0), lhs.greatest.isKnown() ? min(getGreatest(lhs), most) : most);
  // 0, 1, 2, .. reaches both the least and the greatest remainder.
  if (isFilled(rhs) && lhs.step == 1 && getLeast(lhs).is(0)) {
    result.reachesLeast = result.reachesGreatest = true;
    result.varyingAxes = lhs.varyingAxes;
  }
  return result;
}

static ElementRange takeGreater(const ElementRange &lhs,
                                const ElementRange &rhs) {
  ElementRange result = applyRisingToIntegers(
      lhs, rhs, [](Dim left, Dim right) { return max(left, right); });
  result.reachesGreatest = lhs.reachesGreatest && rhs.reachesGreatest;
  if (!result.least.isKnown()) {
    result.least = lhs.least.isKnown() ? lhs.least : rhs.least;
    result.reachesLeast = false;
  }
  return result;
}

/// All true if `holds`, all false if `fails`, and otherwise unknown.
static ElementRange decide(Predicate holds, Predicate fails) {
  return holds.isTrue() || fails.isTrue()
             ? ElementRange::filledWith(Dim(holds.isTrue()))
             : ElementRange();
}

static ElementRange compare(NumberOp op, const ElementRange &lhs,
                            const ElementRange &rhs) {
  if (op == NumberOp::Less)
    return decide(getGreatest(lhs) < getLeast(rhs),
                  getLeast(lhs) >= getGreatest(rhs));
  if (op == NumberOp::LessOrEqual)
    return decide(getGreatest(lhs) <= getLeast(rhs),
                  getLeast(lhs) > getGreatest(rhs));
  return decide(false, (getGreatest(lhs) < getLeast(rhs)).isTrue() ||
                           (getLeast(lhs) > getGreatest(rhs)).isTrue());
}

/// Rounding is monotonic, so applying the op to the bounds gives the new
/// bounds.
static ElementRange applyToFloats(Findings &findings, NumberOp op,
                                  const ElementRange &lhs,
                                  const ElementRange &rhs, ElementType type) {
  if (!isBounded(lhs) || !isBounded(rhs))
    return {};
  auto apply = [&](const Number &left, const Number &right) {
    return Number::apply(findings, op, left, right, type);
  };
  ElementRange result;
  if (op == NumberOp::Add || op == NumberOp::Min || op == NumberOp::Max)
    result = applyRising(lhs, rhs, apply);
  else if (op == NumberOp::Sub)
    result = applyRising(lhs, mirror(rhs), apply);
  else if (op == NumberOp::Mul && isFilled(lhs))
    return applyToFloats(findings, op, rhs, lhs, type);
  else if (std::optional<double> factor = rhs.least.getConstant();
           (op == NumberOp::Mul || op == NumberOp::Div) && isFilled(rhs) &&
           factor)
    result = applyRising(std::signbit(*factor) ? mirror(lhs) : lhs, rhs, apply);
  return isBounded(result) ? result : ElementRange();
}

ElementRange shapecalc::applyToRanges(Findings &findings, NumberOp op,
                                      const ElementRange &lhs,
                                      const ElementRange &rhs,
                                      ElementType type) {
  if (isFilled(lhs) && isFilled(rhs))
    return ElementRange::filledWith(
        Number::apply(findings, op, lhs.least, rhs.least, type));
  // If the bounds are equal, all elements are, so the range is a splat.
  auto isLoose = [](const ElementRange &range) {
    return isFilled(range) && range.varyingAxes;
  };
  if (isLoose(lhs) || isLoose(rhs))
    return applyToRanges(
        findings, op, isLoose(lhs) ? ElementRange::filledWith(lhs.least) : lhs,
        isLoose(rhs) ? ElementRange::filledWith(rhs.least) : rhs, type);
  if (isFloat(type))
    return applyToFloats(findings, op, lhs, rhs, type);
  if (type == ElementType::Bool && (op == NumberOp::And || op == NumberOp::Or))
    op = op == NumberOp::And ? NumberOp::Min : NumberOp::Max;

  switch (op) {
  case NumberOp::Add:
    return keepIfFits(findings, add(lhs, rhs), type);
  case NumberOp::Sub:
    return keepIfFits(findings, add(lhs, negate(rhs)), type);
  case NumberOp::Mul:
    return keepIfFits(findings, multiply(lhs, rhs), type);
  case NumberOp::Div:
    return divide(lhs, rhs);
  case NumberOp::Mod:
  case NumberOp::Rem:
    return takeRemainder(op, lhs, rhs);
  case NumberOp::Max:
    return takeGreater(lhs, rhs);
  case NumberOp::Min:
    return negate(takeGreater(negate(lhs), negate(rhs)));
  case NumberOp::And:
    // A mask of bits, as in a hash table.
    if (!(getLeast(rhs) >= 0).isTrue())
      return {};
    return ElementRange::within(Dim(0), rhs.greatest);
  case NumberOp::Equal:
  case NumberOp::Less:
  case NumberOp::LessOrEqual:
    return compare(op, lhs, rhs);
  case NumberOp::Greater:
    return compare(NumberOp::Less, rhs, lhs);
  case NumberOp::GreaterOrEqual:
    return compare(NumberOp::LessOrEqual, rhs, lhs);
  default:
    return {};
  }
}

ElementRange shapecalc::applyToRange(Findings &findings, NumberOp op,
                                     const ElementRange &operand,
                                     ElementType type) {
  auto apply = [&](const Number &number, const Number &) {
    return Number::apply(findings, op, number, type);
  };
  if (isFilled(operand))
    return ElementRange::filledWith(apply(operand.least, operand.least));
  if (!isBounded(operand))
    return {};
  const ElementRange none = ElementRange::filledWith(Dim(0));
  switch (op) {
  case NumberOp::Floor:
  case NumberOp::Ceil:
  case NumberOp::Round:
  case NumberOp::Sign:
    return applyRising(operand, none, apply);
  case NumberOp::Neg:
    return isFloat(type) ? applyRising(mirror(operand), none, apply)
                         : keepIfFits(findings, negate(operand), type);
  case NumberOp::Abs:
    return keepIfFits(findings,
                      takeGreater(takeGreater(operand, negate(operand)), none),
                      type);
  default:
    return {};
  }
}

ElementRange shapecalc::convertRange(Findings &findings,
                                     const ElementRange &range,
                                     ElementType type) {
  if (isFilled(range))
    return ElementRange::filledWith(range.least.convert(findings, type));
  if (type == ElementType::Bool)
    return decide(getLeast(range) >= 1,
                  getLeast(range) >= 0 && getGreatest(range) <= 0);
  ElementRange result;
  if (isInteger(type) && !getLeast(range).isUnknown()) {
    result = keepIfFits(findings, range, type);
  } else if (isBounded(range)) {
    result = {range.least.convert(findings, type),
              range.greatest.convert(findings, type), range.reachesLeast,
              range.reachesGreatest, range.varyingAxes};
    if (!isBounded(result))
      result = {};
  }
  result.isFromInput = range.isFromInput;
  return result;
}
