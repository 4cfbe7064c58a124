//===- Number.cpp - The elements of tensors that hold sizes ---------------===//

#include "Number.h"
#include "mlir/IR/BuiltinTypes.h"
#include "shapecalc/Interfaces/DimEmitter.h"

#include <cmath>

using namespace mlir;
using namespace mlir::shapecalc;
using importer::Numeral;

/// The largest terms of a fraction that a constant is recognized as. A larger
/// numerator would leave too few exact bits for the size that it scales.
static constexpr int64_t maxNumerator = 256, maxDenominator = 1 << 20;

static bool isPowerOfTwo(Dim size) {
  return size.isConstant() && size.getConstant() > 0 &&
         llvm::isPowerOf2_64(size.getConstant());
}

static double roundTo(Type type, double value) {
  return type.isF32() ? float(value) : value;
}

Numeral::Numeral(Dim integer)
    : numerator(DimEmitter::canEmit(integer) ? integer : Dim::unknown()) {}

Numeral Numeral::fraction(Dim numerator, Dim denominator) {
  if (!DimEmitter::canEmit(denominator))
    return {};
  if (denominator.isConstant() && mod(numerator, denominator).is(0))
    return floorDiv(numerator, denominator);
  Numeral number(numerator);
  number.denominator = denominator;
  return number;
}

Numeral Numeral::fromFloat(double value, Type type) {
  if (!type.isF32() && !type.isF64())
    return {};
  value = roundTo(type, value);
  if (value < 0)
    return fromFloat(-value, type).negate();
  Numeral number;
  if (value < 0x1p63 && value == std::floor(value))
    number = Dim(int64_t(value));
  for (int64_t top = 1; top <= maxNumerator && !number.isKnown(); ++top) {
    double bottom = std::round(top / value);
    if (!(bottom >= 1 && bottom <= maxDenominator) ||
        roundTo(type, top / bottom) != value)
      continue;
    number = fraction(top, int64_t(bottom));
    // A smaller error is rounded away wherever a product should be an integer.
    double harmless = type.isF32() ? 0x1p-25 : 0x1p-54;
    double error = std::fma(value, bottom, -top) / top;
    number.isRounded = error != 0;
    number.mayFallShort = error <= -harmless;
    number.mayExceed = error >= harmless;
  }
  number.real = value;
  return number;
}

std::optional<double> Numeral::getConstant() const {
  Dim integer = getInteger();
  if (!real && integer.isConstant())
    return double(integer.getConstant());
  return real;
}

Dim Numeral::getInteger() const {
  return isExact() && denominator.is(1) ? numerator : Dim::unknown();
}

Numeral Numeral::withErrorOf(const Numeral &other) const {
  Numeral number = *this;
  number.isRounded |= other.isRounded;
  number.mayFallShort |= other.mayFallShort;
  number.mayExceed |= other.mayExceed;
  return number;
}

Numeral Numeral::negate() const {
  Numeral number = fraction(-numerator, denominator).withErrorOf(*this);
  std::swap(number.mayFallShort, number.mayExceed);
  if (real)
    number.real = -*real;
  return number;
}

Dim Numeral::floor() const {
  return mayFallShort ? Dim::unknown() : floorDiv(numerator, denominator);
}

Dim Numeral::truncate() const {
  if (real)
    return std::abs(*real) < 0x1p63 ? Dim(int64_t(*real)) : Dim::unknown();
  if ((numerator >= 0).isTrue())
    return floor();
  return mayFallShort || mayExceed ? Dim::unknown()
                                   : truncDiv(numerator, denominator);
}

Numeral Numeral::convert(Type type) const {
  if (isa<FloatType>(type)) {
    if (std::optional<double> constant = getConstant())
      return fromFloat(*constant, type);
    // In a narrower type sizes are not exact.
    if (!type.isF32() && !type.isF64())
      return {};
    return *this;
  }
  if (type.isInteger(1)) {
    if (real)
      return Dim(*real != 0);
    return isExact() ? select(numerator != 0, 1, 0) : Dim::unknown();
  }
  if (!type.isInteger())
    return {};
  Dim integer = truncate();
  unsigned width = type.getIntOrFloatBitWidth();
  if (!integer.isConstant())
    return type.isSignlessInteger() && width >= 32 ? integer : Dim::unknown();
  int64_t value = integer.getConstant();
  bool fits = type.isUnsignedInteger()
                  ? value >= 0 && llvm::isUIntN(width, value)
                  : llvm::isIntN(width, value);
  return fits ? integer : Dim::unknown();
}

/// Nothing for a kind that is no comparison.
template <typename T, typename Truth = decltype(T() == T())>
static std::optional<Truth> compare(Kind kind, T lhs, T rhs) {
  // clang-format off
  switch (kind) {
  case Kind::Eq: return lhs == rhs;
  case Kind::Lt: return lhs < rhs;
  case Kind::Le: return lhs <= rhs;
  case Kind::Gt: return lhs > rhs;
  case Kind::Ge: return lhs >= rhs;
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

Numeral Numeral::applyToIntegers(Kind kind, Dim lhs, Dim rhs) {
  // clang-format off
  switch (kind) {
  case Kind::Add: return lhs + rhs;
  case Kind::Sub: return lhs - rhs;
  case Kind::Mul: return lhs * rhs;
  case Kind::Div: return truncDiv(lhs, rhs);
  case Kind::Mod: return mod(lhs, rhs);
  case Kind::Rem: return lhs - rhs * truncDiv(lhs, rhs);
  case Kind::Pow: return power(lhs, rhs);
  case Kind::Min: return min(lhs, rhs);
  case Kind::Max: return max(lhs, rhs);
  case Kind::Relu: return max(lhs, 0);
  case Kind::Neg: return -lhs;
  case Kind::Abs: return max(lhs, -lhs);
  case Kind::Not: return select(lhs == 0, 1, 0);
  case Kind::And: return select(lhs != 0 && rhs != 0, 1, 0);
  case Kind::Or: return select(lhs != 0 || rhs != 0, 1, 0);
  case Kind::Xor: return select(lhs != rhs, 1, 0);
  default: return {};
  }
  // clang-format on
}

static std::optional<double> applyToConstants(Kind kind, double lhs,
                                              double rhs) {
  // clang-format off
  switch (kind) {
  case Kind::Add: return lhs + rhs;
  case Kind::Sub: return lhs - rhs;
  case Kind::Mul: return lhs * rhs;
  case Kind::Div: return lhs / rhs;
  case Kind::Rem: return std::fmod(lhs, rhs);
  case Kind::Pow: return std::pow(lhs, rhs);
  case Kind::Min: return lhs < rhs || std::isnan(lhs) ? lhs : rhs;
  case Kind::Max: return lhs > rhs || std::isnan(lhs) ? lhs : rhs;
  case Kind::Neg: return -lhs;
  case Kind::Abs: return std::abs(lhs);
  case Kind::Sqrt: return std::sqrt(lhs);
  case Kind::Floor: return std::floor(lhs);
  case Kind::Ceil: return std::ceil(lhs);
  default: return std::nullopt;
  }
  // clang-format on
}

Numeral Numeral::multiply(Numeral lhs, Numeral rhs) {
  if (lhs.isRounded)
    std::swap(lhs, rhs);
  // A second rounding is only harmless after a constant's.
  bool isShift = isPowerOfTwo(lhs.numerator) && isPowerOfTwo(lhs.denominator);
  if (lhs.isRounded || (rhs.isRounded && !rhs.real && !isShift))
    return {};
  if (!(lhs.numerator >= 0).isTrue())
    rhs.mayFallShort = rhs.mayExceed = rhs.mayFallShort || rhs.mayExceed;
  return fraction(lhs.numerator * rhs.numerator,
                  lhs.denominator * rhs.denominator)
      .withErrorOf(rhs);
}

Numeral Numeral::divide(Numeral lhs, Numeral rhs) {
  if ((rhs.numerator < 0).isTrue())
    return divide(lhs.negate(), rhs.negate());
  if (!rhs.isExact() || rhs.numerator.is(0) || !(rhs.numerator >= 0).isTrue())
    return {};
  if (isPowerOfTwo(rhs.numerator))
    return multiply(lhs, fraction(rhs.denominator, rhs.numerator));
  if (!lhs.isExact())
    return {};
  Numeral quotient = fraction(lhs.numerator * rhs.denominator,
                              lhs.denominator * rhs.numerator);
  quotient.isRounded = !quotient.denominator.is(1);
  return quotient;
}

Numeral Numeral::applyToFloats(Kind kind, Numeral lhs, Numeral rhs) {
  switch (kind) {
  case Kind::Floor:
    return lhs.floor();
  case Kind::Ceil:
    return lhs.mayExceed ? Dim::unknown()
                         : ceilDiv(lhs.numerator, lhs.denominator);
  case Kind::Neg:
    return lhs.negate();
  case Kind::Mul:
    return multiply(lhs, rhs);
  case Kind::Div:
    return divide(lhs, rhs);
  case Kind::Add:
  case Kind::Sub:
    if (lhs.isRounded && rhs.isRounded)
      return {};
    rhs = kind == Kind::Sub ? rhs.negate() : rhs;
    kind = Kind::Add;
    break;
  case Kind::Min:
  case Kind::Max:
  case Kind::Rem:
  case Kind::Abs:
  case Kind::Relu:
    if (lhs.isRounded || rhs.isRounded)
      return {};
    break;
  default:
    return {};
  }
  // What is left does not mind a common denominator.
  Dim numerator = applyToIntegers(kind, lhs.numerator * rhs.denominator,
                                  rhs.numerator * lhs.denominator)
                      .numerator;
  return fraction(numerator, lhs.denominator * rhs.denominator)
      .withErrorOf(lhs)
      .withErrorOf(rhs);
}

Numeral Numeral::apply(Kind kind, ArrayRef<Numeral> operands, Type type) {
  if (kind == Kind::Select) {
    Predicate condition = operands[0].getInteger() != 0;
    if (condition.isTrue() || condition.isFalse())
      return operands[condition.isTrue() ? 1 : 2];
    return select(condition, operands[1].getInteger(),
                  operands[2].getInteger());
  }
  const Numeral &lhs = operands.front(), &rhs = operands.back();
  if (!lhs.isKnown() || !rhs.isKnown())
    return {};
  if (kind == Kind::Cast) {
    // A wider type shows the error that the narrower one would round away.
    if (type.isF64() && lhs.isRounded && !lhs.real)
      return {};
    return lhs.convert(type);
  }

  if (lhs.real && rhs.real)
    if (std::optional<bool> holds = compare(kind, *lhs.real, *rhs.real))
      return Dim(*holds);
  if (type.isInteger(1) && lhs.isExact() && rhs.isExact())
    if (auto holds = compare(kind, lhs.numerator * rhs.denominator,
                             rhs.numerator * lhs.denominator))
      return select(*holds, 1, 0);

  if (!isa<FloatType>(type)) {
    if (lhs.getInteger().isUnknown() || rhs.getInteger().isUnknown())
      return {};
    Numeral result = applyToIntegers(kind, lhs.numerator, rhs.numerator);
    return result.convert(type);
  }
  if (lhs.getConstant() && rhs.getConstant()) {
    auto value = applyToConstants(kind, *lhs.getConstant(), *rhs.getConstant());
    return value ? fromFloat(*value, type) : Numeral();
  }
  if (lhs.numerator.isUnknown() || rhs.numerator.isUnknown())
    return {};
  return applyToFloats(kind, lhs, rhs).convert(type);
}
