//===- FloatArithmetic.cpp - Floats that are constants or depend on sizes -===//

#include "FloatArithmetic.h"
#include "shapecalc/Rules/Findings.h"
#include "llvm/ADT/APFloat.h"
#include <cmath>

using namespace mlir;
using namespace mlir::shapecalc;

static const llvm::fltSemantics *getSemantics(ElementType type) {
  // clang-format off
  switch (type) {
  case ElementType::F16: return &APFloat::IEEEhalf();
  case ElementType::BF16: return &APFloat::BFloat();
  case ElementType::F32: return &APFloat::IEEEsingle();
  case ElementType::F64: return &APFloat::IEEEdouble();
  default: return nullptr;
  }
  // clang-format on
}

static bool isPowerOfTwo(Dim size) {
  return size.isConstant() && size.getConstant() > 0 &&
         llvm::isPowerOf2_64(size.getConstant());
}

bool FloatArithmetic::covers(ElementType type) { return getSemantics(type); }

FloatArithmetic::FloatArithmetic(Findings &findings, ElementType type)
    : findings(findings), type(type),
      precision(int(APFloat::semanticsPrecision(*getSemantics(type)))) {}

Number Number::getFloat(double value, ElementType type) {
  if (!FloatArithmetic::covers(type))
    return {};
  if (type != ElementType::F64 && type != ElementType::F32) {
    APFloat narrow(value);
    bool losesInfo;
    narrow.convert(*getSemantics(type), APFloat::rmNearestTiesToEven,
                   &losesInfo);
    value = narrow.convertToDouble();
  }
  Number number;
  number.kind = Kind::Real;
  number.real = type == ElementType::F32 ? float(value) : value;
  return number;
}

Number FloatArithmetic::getFraction(Dim numerator, Dim denominator) {
  Number number(numerator);
  if (!number.isKnown() || !Number(denominator).isKnown())
    return {};
  number.kind = Number::Kind::Fraction;
  number.denominator = denominator;
  return number;
}

Number FloatArithmetic::negate(Number number) {
  number.numerator = -number.numerator;
  std::swap(number.mayFallShort, number.mayExceed);
  return number;
}

Dim FloatArithmetic::floor(const Number &number) {
  return number.mayFallShort ? Dim::unknown()
                             : floorDiv(number.numerator, number.denominator);
}

/// Converts a float constant to the simple fraction that it stands for, such as
/// 7/10 for 0.7, with its rounding error. Unknown if there is none.
Number FloatArithmetic::recognize(const Number &constant) const {
  if (constant.kind != Number::Kind::Real)
    return constant;
  constexpr double maxNumerator = 256, maxDenominator = 1 << 20;
  constexpr int64_t maxShift = 1 << 10;
  double value = constant.real;
  if (!(std::abs(value) < 0x1p52))
    return {};
  for (int64_t shift = 1; shift <= maxShift; shift *= 2)
    if (double top = value * double(shift); top == std::floor(top))
      return getFraction(int64_t(top), shift);
  if (value < 0)
    return negate(recognize(Number::getFloat(-value, type)));

  // A double may have been widened from a float.
  double tolerance = std::ldexp(1, -std::min(precision, 24));
  for (double top = 1; top <= maxNumerator; ++top) {
    double bottom = std::round(top / value);
    double error = std::fma(value, bottom, -top);
    if (bottom < 1 || bottom > maxDenominator ||
        std::abs(error) > top * tolerance)
      continue;
    Number number = getFraction(int64_t(top), int64_t(bottom));
    number.real = std::abs(error);
    // A smaller error than this is rounded away whenever the exact product is
    // representable, so it can't move the product off an integer.
    double harmless = std::ldexp(top, -precision - 1);
    number.mayFallShort = error <= -harmless;
    number.mayExceed = error >= harmless;
    return number;
  }
  return {};
}

/// An upper bound on `abs(value)`. Sets `result.needsSizeLimit` if the bound
/// relies on the limit on input sizes.
double FloatArithmetic::getMagnitude(Dim value, Number &result) const {
  auto measure = [](Interval bounds) {
    return std::max(-double(bounds.lower), double(bounds.upper));
  };
  double always = measure(value.getBounds());
  if (always <= double(Findings::sizeLimit))
    return always;
  result.needsSizeLimit = true;
  return measure(findings.getBoundsWithinSizeLimit(value));
}

/// Adds the error of rounding `exact` to this type. Unknown if the error could
/// reach the next fraction with the same denominator.
Number FloatArithmetic::round(Number exact) const {
  if (!exact.isKnown())
    return {};
  if (std::optional<int64_t> divisor = exact.denominator.asConstant();
      divisor && mod(exact.numerator, *divisor).is(0)) {
    exact.numerator = floorDiv(exact.numerator, *divisor);
    exact.denominator = 1;
    exact.real /= double(*divisor);
  }
  // Factors of two go into the exponent, so they cost no precision.
  Dim odd = exact.numerator;
  while (exact.real == 0 && exact.denominator.is(1) && precision >= 24 &&
         odd.isSymbolic() && mod(odd, 2).is(0))
    odd = floorDiv(odd, 2);
  double magnitude = getMagnitude(odd, exact);
  if (magnitude > std::ldexp(1, precision))
    return {};
  if (exact.real == 0 && isPowerOfTwo(exact.denominator))
    return exact;
  magnitude += exact.real;
  if (std::optional<int64_t> divisor = exact.denominator.asConstant())
    exact.real += std::ldexp(
        *divisor,
        std::ilogb(std::max(magnitude, 1.0) / double(*divisor)) - precision);
  else
    exact.real += std::ldexp(magnitude, -precision);
  return exact.real < 1 ? exact : Number();
}

/// The sum before it is rounded.
Number FloatArithmetic::add(const Number &lhs, const Number &rhs) const {
  if (lhs.real != 0 && rhs.real != 0)
    return {};
  if (lhs.real != 0)
    return add(rhs, lhs);
  // The denominator of the error-free operand is a power of two. Find the least
  // factor that makes the other denominator a multiple of it.
  Dim scale = lhs.denominator;
  while (!scale.is(1) &&
         mod(rhs.denominator * floorDiv(scale, 2), lhs.denominator).is(0))
    scale = floorDiv(scale, 2);
  Number sum = rhs;
  sum.denominator = rhs.denominator * scale;
  sum.numerator = rhs.numerator * scale +
                  lhs.numerator * floorDiv(sum.denominator, lhs.denominator);
  sum.real *= double(scale.getConstant());
  sum.needsSizeLimit |= lhs.needsSizeLimit;
  return Number(sum.numerator).isKnown() ? sum : Number();
}

/// The product before it is rounded.
Number FloatArithmetic::multiply(Number lhs, Number rhs,
                                 bool scalesByConstant) const {
  if (lhs.real != 0)
    std::swap(lhs, rhs);
  Number product = getFraction(lhs.numerator * rhs.numerator,
                               lhs.denominator * rhs.denominator);
  if (lhs.real != 0 || !product.isKnown())
    return {};
  product.needsSizeLimit = lhs.needsSizeLimit || rhs.needsSizeLimit;
  if (rhs.real == 0)
    return product;
  // The product can be on the wrong side of an integer only where `rhs` can, if
  // `rhs` is a constant or is scaled by a power of two. Otherwise assume that
  // it can be on either side.
  bool keepsFlags = (scalesByConstant && rhs.numerator.isConstant()) ||
                    isPowerOfTwo(lhs.numerator);
  bool mayFlip = !(lhs.numerator >= 0).isTrue();
  product.mayFallShort =
      !keepsFlags || rhs.mayFallShort || (mayFlip && rhs.mayExceed);
  product.mayExceed =
      !keepsFlags || rhs.mayExceed || (mayFlip && rhs.mayFallShort);
  product.real = getMagnitude(lhs.numerator, product) * rhs.real;
  return product;
}

/// The quotient before it is rounded.
Number FloatArithmetic::divide(const Number &lhs, const Number &rhs) const {
  if ((rhs.numerator < 0).isTrue())
    return divide(negate(lhs), negate(rhs));
  if (rhs.real != 0 || !(rhs.numerator >= 1).isTrue())
    return {};
  Number inverse = getFraction(rhs.denominator, rhs.numerator);
  inverse.needsSizeLimit = rhs.needsSizeLimit;
  Number quotient = multiply(inverse, lhs, /*scalesByConstant=*/false);
  // Only dividing by a power of two is exact. Any other divisor may move an
  // already rounded dividend to either side of an integer.
  if (lhs.real != 0 && !isPowerOfTwo(rhs.numerator))
    quotient.mayFallShort = quotient.mayExceed = true;
  return quotient;
}

/// Applies an op such as `Min` or `Abs` to error-free operands, by applying it
/// to their numerators over a common denominator.
Number FloatArithmetic::applyToExact(Number::Op op, const Number &lhs,
                                     const Number &rhs) const {
  if (lhs.real != 0 || rhs.real != 0)
    return {};
  Dim common = max(lhs.denominator, rhs.denominator);
  auto scale = [&](const Number &number) {
    return number.numerator * floorDiv(common, number.denominator);
  };
  Dim top =
      Number::apply(findings, op, scale(lhs), scale(rhs), ElementType::I64)
          .getInteger();
  return getFraction(top, op == Number::Op::Sign ? 1 : common);
}

Number FloatArithmetic::applyToFractions(Number::Op op, const Number &lhs,
                                         const Number &rhs,
                                         bool hasConstant) const {
  switch (op) {
  case Number::Op::Floor:
    return getFraction(floor(lhs), 1);
  case Number::Op::Ceil:
    return getFraction(ceil(lhs), 1);
  case Number::Op::Round: {
    Number up = add(getFraction(1, 2), lhs);
    if (up.real >= 1 || up.mayExceed)
      return {};
    Dim nearest = floor(up);
    Predicate isTie = mod(up.numerator, up.denominator) == 0;
    return getFraction(nearest - select(isTie, mod(nearest, 2), 0), 1);
  }
  case Number::Op::Neg:
    return negate(lhs);
  case Number::Op::Add:
    return round(add(lhs, rhs));
  case Number::Op::Sub:
    return round(add(lhs, negate(rhs)));
  case Number::Op::Mul:
    return round(multiply(lhs, rhs, hasConstant));
  case Number::Op::Div:
    return round(divide(lhs, rhs));
  case Number::Op::Pow:
    if (rhs.real != 0 || !rhs.denominator.is(1))
      return {};
    if (rhs.numerator.is(2))
      return round(multiply(lhs, lhs, /*scalesByConstant=*/false));
    return rhs.numerator.is(1) ? lhs : Number();
  case Number::Op::Min:
  case Number::Op::Max:
  case Number::Op::Rem:
  case Number::Op::Abs:
  case Number::Op::Sign:
    return applyToExact(op, lhs, rhs);
  default:
    return {};
  }
}

static std::optional<double> applyToConstants(Number::Op op, double lhs,
                                              double rhs) {
  // clang-format off
  switch (op) {
  case Number::Op::Add: return lhs + rhs;
  case Number::Op::Sub: return lhs - rhs;
  case Number::Op::Mul: return lhs * rhs;
  case Number::Op::Div: return lhs / rhs;
  case Number::Op::Rem: return std::fmod(lhs, rhs);
  case Number::Op::Pow: return std::pow(lhs, rhs);
  case Number::Op::Min: return lhs < rhs || std::isnan(lhs) ? lhs : rhs;
  case Number::Op::Max: return lhs > rhs || std::isnan(lhs) ? lhs : rhs;
  case Number::Op::Neg: return -lhs;
  case Number::Op::Abs: return std::abs(lhs);
  case Number::Op::Sign: return lhs > 0 ? 1 : lhs < 0 ? -1 : lhs;
  case Number::Op::Floor: return std::floor(lhs);
  case Number::Op::Ceil: return std::ceil(lhs);
  case Number::Op::Round: return std::nearbyint(lhs);
  case Number::Op::Sqrt: return std::sqrt(lhs);
  default: return std::nullopt;
  }
  // clang-format on
}

Number FloatArithmetic::apply(Number::Op op, const Number &lhs,
                              const Number &rhs) {
  bool lhsIsConstant = lhs.kind == Number::Kind::Real,
       rhsIsConstant = rhs.kind == Number::Kind::Real;
  if (lhsIsConstant && rhsIsConstant) {
    if (std::optional<bool> holds = compareNumbers(op, lhs.real, rhs.real))
      return Dim(*holds);
    std::optional<double> value = applyToConstants(op, lhs.real, rhs.real);
    return value ? Number::getFloat(*value, type) : Number();
  }

  Number left = recognize(lhs), right = recognize(rhs);
  if (left.kind != Number::Kind::Fraction ||
      right.kind != Number::Kind::Fraction)
    return {};
  // `recognize` ignores a tiny error in a constant because a product rounds it
  // away. Other ops don't.
  for (auto [number, isConstant] :
       {std::pair(&left, lhsIsConstant), std::pair(&right, rhsIsConstant)})
    if (isConstant && number->real != 0 && op != Number::Op::Mul)
      number->mayFallShort = number->mayExceed = true;
  bool needsSizeLimit = left.needsSizeLimit || right.needsSizeLimit;

  if (compareNumbers(op, 0, 0)) {
    Number lead = add(left, negate(right));
    if (!lead.isKnown() || lead.real >= 1 || lead.mayFallShort ||
        lead.mayExceed)
      return {};
    if (needsSizeLimit)
      findings.assume(Findings::Assumption::SizeLimit);
    return select(*compareNumbers(op, lead.numerator, Dim(0)), 1, 0);
  }
  bool hasRoundedConstant =
      (lhsIsConstant && left.real != 0) || (rhsIsConstant && right.real != 0);
  Number result = applyToFractions(op, left, right, hasRoundedConstant);
  result.needsSizeLimit |= needsSizeLimit;
  return result;
}

Number FloatArithmetic::convert(const Number &number) {
  // Convert directly: going through `double` would round a large integer twice.
  if (std::optional<int64_t> integer = number.getInteger().asConstant())
    return Number::getFloat(
        type == ElementType::F32 ? float(*integer) : double(*integer), type);
  if (number.kind == Number::Kind::Real)
    return Number::getFloat(number.real, type);
  return round(number.kind == Number::Kind::Integer
                   ? getFraction(number.numerator, 1)
                   : number);
}

Dim FloatArithmetic::truncate(Findings &findings, const Number &number) {
  if (number.kind == Number::Kind::Real)
    return std::abs(number.real) < 0x1p63 ? Dim(int64_t(number.real))
                                          : Dim::unknown();
  Dim whole = select(number.numerator >= 0, floor(number), ceil(number));
  if (number.needsSizeLimit && !whole.isUnknown())
    findings.assume(Findings::Assumption::SizeLimit);
  return whole;
}

Predicate FloatArithmetic::isNonZero(Findings &findings, const Number &number) {
  if (number.kind == Number::Kind::Real)
    return number.real != 0;
  if (number.mayFallShort || number.mayExceed)
    return Predicate::unknown();
  if (number.needsSizeLimit)
    findings.assume(Findings::Assumption::SizeLimit);
  return number.numerator != 0;
}
