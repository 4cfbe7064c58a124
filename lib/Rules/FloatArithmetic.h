//===- FloatArithmetic.h - Floats that are constants or depend on sizes ---===//

#ifndef SHAPECALC_LIB_RULES_FLOATARITHMETIC_H
#define SHAPECALC_LIB_RULES_FLOATARITHMETIC_H

#include "shapecalc/Rules/Number.h"

namespace mlir::shapecalc {
/// Nothing for an op that is no comparison.
template <typename T, typename Truth = decltype(T() == T())>
std::optional<Truth> compareNumbers(Number::Op op, T lhs, T rhs) {
  // clang-format off
  switch (op) {
  case Number::Op::Equal: return lhs == rhs;
  case Number::Op::Less: return lhs < rhs;
  case Number::Op::LessOrEqual: return lhs <= rhs;
  case Number::Op::Greater: return lhs > rhs;
  case Number::Op::GreaterOrEqual: return lhs >= rhs;
  default: return std::nullopt;
  }
  // clang-format on
}

/// The part of `Number` that computes in one floating-point type.
///
/// A float that depends on sizes is `(numerator + error) / denominator`, where
/// the denominator is positive and `abs(error) < 1`. So it lies between the
/// same two integers as the exact fraction, and has the same `floor` and
/// `ceil`.
///
/// The exception is a fraction that is an integer, where any error changes one
/// of those. Correct rounding leaves no error there, unless an operand was
/// itself inexact. `mayFallShort` and `mayExceed` record that case.
class FloatArithmetic {
public:
  FloatArithmetic(Findings &findings, ElementType type);

  /// Whether floats of this type are tracked.
  static bool covers(ElementType type);

  Number apply(Number::Op op, const Number &lhs, const Number &rhs);
  /// Converts an integer, or a float of any type.
  Number convert(const Number &number);

  static Dim truncate(Findings &findings, const Number &number);
  static Predicate isNonZero(Findings &findings, const Number &number);

private:
  static Number getFraction(Dim numerator, Dim denominator);
  static Number negate(Number number);
  static Dim floor(const Number &number);
  static Dim ceil(const Number &number) { return -floor(negate(number)); }
  Number recognize(const Number &constant) const;
  double getMagnitude(Dim value, Number &result) const;
  Number round(Number exact) const;
  Number add(const Number &lhs, const Number &rhs) const;
  Number multiply(Number lhs, Number rhs, bool scalesByConstant) const;
  Number divide(const Number &lhs, const Number &rhs) const;
  Number applyToExact(Number::Op op, const Number &lhs,
                      const Number &rhs) const;
  Number applyToFractions(Number::Op op, const Number &lhs, const Number &rhs,
                          bool hasConstant) const;

  Findings &findings;
  ElementType type;
  /// The bits of the significand.
  int precision;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_RULES_FLOATARITHMETIC_H
