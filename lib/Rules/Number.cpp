//===- Number.cpp - The arithmetic of elements ----------------------------===//

#include "shapecalc/Rules/Number.h"
#include "FloatArithmetic.h"
#include "shapecalc/Rules/Findings.h"
#include <cmath>

using namespace mlir;
using namespace mlir::shapecalc;

Number::Number(Dim integer)
    : numerator(integer.fits() ? integer : Dim::unknown()) {}

bool Number::is(const Number &other) const {
  if (kind != other.kind)
    return false;
  // Two floats near one fraction may have been rounded differently.
  return kind == Kind::Real
             ? real == other.real
             : numerator.is(other.numerator) &&
                   denominator.is(other.denominator) && real == other.real &&
                   mayFallShort == other.mayFallShort &&
                   mayExceed == other.mayExceed &&
                   needsSizeLimit == other.needsSizeLimit;
}

std::optional<double> Number::getConstant() const {
  if (kind == Kind::Real)
    return real;
  if (std::optional<int64_t> integer = getInteger().asConstant())
    return double(*integer);
  return std::nullopt;
}

Number Number::choose(Predicate condition, const Number &ifTrue,
                      const Number &ifFalse) {
  if (condition.isTrue() || ifTrue.is(ifFalse))
    return ifTrue;
  if (condition.isFalse())
    return ifFalse;
  if (ifTrue.kind == Kind::Integer || ifFalse.kind == Kind::Integer)
    return select(condition, ifTrue.getInteger(), ifFalse.getInteger());

  // A choice between floats is only tracked if both are whole numbers.
  auto getWhole = [](const Number &number) {
    if (number.kind == Kind::Fraction)
      return number.real == 0 && number.denominator.is(1) ? number.numerator
                                                          : Dim::unknown();
    return std::abs(number.real) < 0x1p53 &&
                   number.real == std::floor(number.real)
               ? Dim(int64_t(number.real))
               : Dim::unknown();
  };
  Number chosen = select(condition, getWhole(ifTrue), getWhole(ifFalse));
  if (chosen.isKnown())
    chosen.kind = Kind::Fraction;
  chosen.needsSizeLimit = ifTrue.needsSizeLimit || ifFalse.needsSizeLimit;
  return chosen;
}

static Interval getLimits(ElementType type) {
  unsigned width = getBitWidth(type);
  if (isUnsigned(type))
    return {0, int64_t(llvm::maxUIntN(std::min(width, 63U)))};
  return {llvm::minIntN(width), llvm::maxIntN(width)};
}

/// The low bits of a constant, as an integer of `type`.
static Dim wrap(uint64_t bits, ElementType type) {
  unsigned width = getBitWidth(type);
  if (!isUnsigned(type))
    return llvm::SignExtend64(bits, width);
  auto value = int64_t(bits & llvm::maxUIntN(width));
  return value < 0 ? Dim::unknown() : value;
}

/// `value` as an integer of `type`. A formula is unknown unless it can't wrap.
static Dim narrow(Findings &findings, Dim value, ElementType type) {
  if (value.isConstant())
    return wrap(value.getConstant(), type);
  if (type == ElementType::I64 || !value.isSymbolic())
    return value;
  Interval limits = getLimits(type);
  auto fits = [&](Interval bounds) {
    return bounds.lower >= limits.lower && bounds.upper <= limits.upper;
  };
  if (fits(value.getBounds()))
    return value;
  if (fits({value.getBounds().lower, Findings::elementLimit - 1}) &&
      findings.isWithinElementLimit(value)) {
    findings.assume(Findings::Assumption::ElementLimit);
    return value;
  }
  if (!fits(findings.getBoundsWithinSizeLimit(value)))
    return Dim::unknown();
  findings.assume(Findings::Assumption::SizeLimit);
  return value;
}

/// For the ops that can wrap, and those that work on bits.
static std::optional<uint64_t> applyToBits(Number::Op op, uint64_t lhs,
                                           uint64_t rhs, unsigned width) {
  // clang-format off
  switch (op) {
  case Number::Op::Add: return lhs + rhs;
  case Number::Op::Sub: return lhs - rhs;
  case Number::Op::Mul: return lhs * rhs;
  case Number::Op::Neg: return -lhs;
  case Number::Op::And: return lhs & rhs;
  case Number::Op::Or: return lhs | rhs;
  case Number::Op::Xor: return lhs ^ rhs;
  case Number::Op::Not: return ~lhs;
  case Number::Op::ShiftLeft: return rhs < width ? std::optional(lhs << rhs) : std::nullopt;
  default: return std::nullopt;
  }
  // clang-format on
}

static Dim power(Dim base, Dim exponent) {
  int64_t count = exponent.asConstant().value_or(-1);
  if (count < 0 || count >= 64)
    return Dim::unknown();
  return product(SmallVector<Dim>(count, base));
}

static Dim applyToIntegers(Number::Op op, Dim lhs, Dim rhs) {
  // clang-format off
  switch (op) {
  case Number::Op::Add: return lhs + rhs;
  case Number::Op::Sub: return lhs - rhs;
  case Number::Op::Mul: return lhs * rhs;
  case Number::Op::Div: return truncDiv(lhs, rhs);
  case Number::Op::Mod: return rhs.is(0) ? Dim::unknown() : mod(lhs, rhs);
  case Number::Op::Rem: return rhs.is(0) ? Dim::unknown() : lhs - rhs * truncDiv(lhs, rhs);
  case Number::Op::Pow: return power(lhs, rhs);
  case Number::Op::Min: return min(lhs, rhs);
  case Number::Op::Max: return max(lhs, rhs);
  case Number::Op::ShiftLeft: return lhs * power(2, rhs);
  case Number::Op::ShiftRight: return floorDiv(lhs, power(2, rhs));
  case Number::Op::Neg: return -lhs;
  case Number::Op::Abs: return max(lhs, -lhs);
  case Number::Op::Sign: return min(max(lhs, -1), 1);
  case Number::Op::Not: return -lhs - 1;
  default: return Dim::unknown();
  }
  // clang-format on
}

static Predicate applyToTruths(Number::Op op, Predicate lhs, Predicate rhs) {
  // clang-format off
  switch (op) {
  case Number::Op::Not: return !lhs;
  case Number::Op::And: case Number::Op::Min: return lhs && rhs;
  case Number::Op::Or: case Number::Op::Max: return lhs || rhs;
  case Number::Op::Xor: return (lhs && !rhs) || (!lhs && rhs);
  default: return Predicate::unknown();
  }
  // clang-format on
}

Number Number::apply(Findings &findings, Op op, const Number &lhs,
                     const Number &rhs, ElementType type) {
  Dim left = lhs.getInteger(), right = rhs.getInteger();
  if (type == ElementType::Bool && !compareNumbers(op, 0, 0))
    return select(applyToTruths(op, left != 0, right != 0), 1, 0);
  if (!lhs.isKnown() || !rhs.isKnown())
    return {};
  if (FloatArithmetic::covers(type))
    return FloatArithmetic(findings, type).apply(op, lhs, rhs);
  if (std::optional<Predicate> holds = compareNumbers(op, left, right))
    return select(*holds, 1, 0);
  if (!isInteger(type))
    return {};

  if (left.isConstant() && right.isConstant())
    if (auto bits = applyToBits(op, left.getConstant(), right.getConstant(),
                                getBitWidth(type)))
      return wrap(*bits, type);
  Dim result = applyToIntegers(op, left, right);
  // These can't overflow: the result is no further from 0 than an operand.
  if (!result.isConstant() &&
      llvm::is_contained({Number::Op::Div, Number::Op::Mod, Number::Op::Rem,
                          Number::Op::Min, Number::Op::Max},
                         op))
    return result;
  return narrow(findings, result, type);
}

Number Number::convert(Findings &findings, ElementType type) const {
  if (!isKnown())
    return {};
  if (FloatArithmetic::covers(type))
    return FloatArithmetic(findings, type).convert(*this);
  if (type == ElementType::Bool)
    return select(kind == Kind::Integer
                      ? numerator != 0
                      : FloatArithmetic::isNonZero(findings, *this),
                  1, 0);
  if (!isInteger(type))
    return {};
  if (kind == Kind::Integer)
    return narrow(findings, numerator, type);
  // Converting an out-of-range float is undefined, and runtimes differ in how
  // they round to integers of fewer than 8 bits.
  Dim whole = FloatArithmetic::truncate(findings, *this);
  return getBitWidth(type) >= 8 && narrow(findings, whole, type).is(whole)
             ? whole
             : Dim::unknown();
}
