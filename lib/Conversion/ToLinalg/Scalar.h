//===- Scalar.h - Arithmetic on one element -------------------------------===//

#ifndef SHAPECALC_LIB_CONVERSION_TOLINALG_SCALAR_H
#define SHAPECALC_LIB_CONVERSION_TOLINALG_SCALAR_H

#include "mlir/IR/Builders.h"

namespace mlir::shapecalc::lowering {
/// A float, an integer or an `index`, whose operators build the `arith` op that
/// its type calls for. A signless integer counts as signed, and an `i1` as a
/// truth value.
class Scalar {
public:
  Scalar(ImplicitLocOpBuilder &builder, Value value)
      : builder(&builder), value(value) {}
  /// A constant. For an integer type, `number` is truncated and saturated, so
  /// the infinities give the least and greatest value of any type.
  Scalar(ImplicitLocOpBuilder &builder, Type type, double number);

  operator Value() const { return value; }
  Type getType() const { return value.getType(); }
  bool isFloat() const { return isa<FloatType>(getType()); }
  bool isUnsigned() const { return isUnsigned(getType()); }
  static bool isUnsigned(Type type) {
    return type.isUnsignedInteger() || type.isInteger(1);
  }

  /// A constant of this type.
  Scalar like(double number) const { return {*builder, getType(), number}; }
  /// Converts as C does.
  Scalar to(Type type) const;
  Scalar toIndex() const { return to(builder->getIndexType()); }
  Scalar toTruth() const { return to(builder->getI1Type()); }

  /// Any op on operands of this type.
  template <typename Op, typename... Scalars>
  Scalar apply(Scalars... others) const {
    return withType(
        builder->createOrFold<Op>(getSignless(), others.getSignless()...),
        getType());
  }

  Scalar operator+(Scalar other) const;
  Scalar operator-(Scalar other) const;
  Scalar operator*(Scalar other) const;
  /// As in C, integers divide towards 0.
  Scalar operator/(Scalar other) const;
  Scalar operator%(Scalar other) const;
  Scalar operator&(Scalar other) const;
  Scalar operator|(Scalar other) const;
  Scalar operator==(Scalar other) const;
  Scalar operator!=(Scalar other) const;
  Scalar operator<(Scalar other) const;
  Scalar operator<=(Scalar other) const;
  Scalar operator>(Scalar other) const { return other < *this; }
  Scalar operator>=(Scalar other) const { return other <= *this; }

  /// These return NaN if either operand is NaN.
  Scalar min(Scalar other) const;
  Scalar max(Scalar other) const;
  Scalar clamp(Scalar least, Scalar most) const { return max(least).min(most); }
  Scalar select(Scalar ifTrue, Scalar ifFalse) const;

private:
  /// `arith` only takes signless integers. The casts vanish in lowering to
  /// LLVM.
  Value getSignless() const;
  Scalar withType(Value other, Type type) const;
  template <typename FloatOp, typename SignedOp, typename UnsignedOp>
  Scalar applyByType(Scalar other) const;
  struct Comparison;
  Scalar compare(Comparison comparison, Scalar other) const;

  ImplicitLocOpBuilder *builder;
  Value value;
};

/// A type wide enough to accumulate many elements of `type`.
Type getWideType(Type type);
/// The float type in which to compute functions such as `exp` of `type`.
Type getRealType(Type type);
} // namespace mlir::shapecalc::lowering

#endif // SHAPECALC_LIB_CONVERSION_TOLINALG_SCALAR_H
