//===- Number.h - The arithmetic of elements ------------------------------===//
//
// One element of a tensor, for models that compute sizes in floats or narrow
// integers, as in `Ceil(Cast(H) / 2.0)`.
//
// Constants are evaluated as at run time: floats round and integers wrap. A
// float that depends on symbols is kept as an exact fraction with a bound on
// the rounding error, so the example becomes `H ceildiv 2`. The result is
// unknown if the error could change it, or if a narrow integer could wrap.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_RULES_NUMBER_H
#define SHAPECALC_RULES_NUMBER_H

#include "shapecalc/Rules/ElementType.h"
#include "shapecalc/Symbolic/Dim.h"

namespace mlir::shapecalc {
class Findings;

/// An integer, a truth value as 0 or 1, a float, or unknown.
class Number {
public:
  enum class Op : uint8_t {
    Add,
    Sub,
    Mul,
    /// Integers round towards zero.
    Div,
    /// `Mod` has the sign of the divisor, and `Rem` that of the dividend.
    Mod,
    Rem,
    Pow,
    Min,
    Max,
    And,
    Or,
    Xor,
    ShiftLeft,
    ShiftRight,
    Equal,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    // These have one operand.
    Neg,
    Abs,
    Sign,
    Not,
    Floor,
    Ceil,
    /// Rounds half to even.
    Round,
    Sqrt,
  };

  Number(Dim integer = Dim::unknown());
  /// `value`, rounded to `type`.
  static Number getFloat(double value, ElementType type);

  /// `type` is that of the operands. Comparisons give 0 or 1.
  static Number apply(Findings &findings, Op op, const Number &lhs,
                      const Number &rhs, ElementType type);
  static Number apply(Findings &findings, Op op, const Number &operand,
                      ElementType type) {
    return apply(findings, op, operand, operand, type);
  }
  static Number choose(Predicate condition, const Number &ifTrue,
                       const Number &ifFalse);

  /// Casts to `type`. A float becomes an integer by rounding towards zero.
  Number convert(Findings &findings, ElementType type) const;

  bool isKnown() const { return kind == Kind::Real || !numerator.isUnknown(); }
  /// Whether both are the same constant or the same formula.
  bool is(const Number &other) const;
  std::optional<double> getConstant() const;
  /// Unknown for a float, which has to be converted first.
  Dim getInteger() const {
    return kind == Kind::Integer ? numerator : Dim::unknown();
  }

private:
  enum class Kind : uint8_t { Integer, Real, Fraction };
  friend class FloatArithmetic;

  Dim numerator, denominator = 1;
  /// For a `Real`, its value. For a `Fraction`, a bound on the rounding error,
  /// multiplied by the denominator.
  double real = 0;
  Kind kind = Kind::Integer;
  /// Whether the float may be below, or above, the fraction even where the
  /// fraction is an integer. `floor`, or `ceil`, could then be off by one.
  bool mayFallShort = false, mayExceed = false;
  /// Whether the error bound assumes input sizes within `Findings::sizeLimit`.
  bool needsSizeLimit = false;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_RULES_NUMBER_H
