//===- Scalar.cpp - Arithmetic on one element -----------------------------===//

#include "Scalar.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/ADT/APSInt.h"

#include <cmath>

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::lowering;
using namespace mlir::arith;

static Type getSignlessType(Type type) {
  if (auto integer = dyn_cast<IntegerType>(type))
    return IntegerType::get(type.getContext(), integer.getWidth());
  return type;
}

static unsigned getWidth(Type type) {
  return type.isIndex() ? IndexType::kInternalStorageBitWidth
                        : type.getIntOrFloatBitWidth();
}

static TypedAttr getNumberAttr(Type type, double number) {
  if (auto real = dyn_cast<FloatType>(type)) {
    const llvm::fltSemantics &format = real.getFloatSemantics();
    if (std::isinf(number) && !APFloat::semanticsHasInf(format))
      return FloatAttr::get(type, APFloat::getLargest(format, number < 0));
    return FloatAttr::get(type, number);
  }
  llvm::APSInt integer(getWidth(type), Scalar::isUnsigned(type));
  bool isExact;
  APFloat(number).convertToInteger(integer, APFloat::rmTowardZero, &isExact);
  return IntegerAttr::get(getSignlessType(type), integer);
}

Scalar::Scalar(ImplicitLocOpBuilder &builder, Type type, double number)
    : builder(&builder) {
  value =
      withType(ConstantOp::create(builder, getNumberAttr(type, number)), type);
}

Scalar Scalar::withType(Value other, Type type) const {
  if (other.getType() == type)
    return {*builder, other};
  SmallVector<Value, 1> cast;
  builder->createOrFold<UnrealizedConversionCastOp>(cast, type, other);
  return {*builder, cast.front()};
}

Value Scalar::getSignless() const {
  return withType(value, getSignlessType(getType()));
}

Scalar Scalar::to(Type type) const {
  Type from = getType(), signless = getSignlessType(type);
  if (from == type)
    return *this;
  if (type.isInteger(1))
    return withType(*this != like(0), type);

  auto cast = [&](auto op) {
    return withType(
        builder->createOrFold<decltype(op)>(signless, getSignless()), type);
  };
  bool toFloat = isa<FloatType>(type), widens = getWidth(type) > getWidth(from);
  bool sameWidth = getWidth(type) == getWidth(from);
  if (from.isIndex() || type.isIndex()) {
    if (isFloat() || toFloat)
      return to(builder->getI64Type()).to(type);
    return isUnsigned() ? cast(IndexCastUIOp()) : cast(IndexCastOp());
  }
  if (isFloat() && toFloat) {
    if (sameWidth)
      return to(builder->getF64Type()).to(type);
    return widens ? cast(ExtFOp()) : cast(TruncFOp());
  }
  if (isFloat())
    return isUnsigned(type) ? cast(FPToUIOp()) : cast(FPToSIOp());
  if (toFloat)
    return isUnsigned() ? cast(UIToFPOp()) : cast(SIToFPOp());
  if (widens)
    return isUnsigned() ? cast(ExtUIOp()) : cast(ExtSIOp());
  return sameWidth ? withType(getSignless(), type) : cast(TruncIOp());
}

template <typename FloatOp, typename SignedOp, typename UnsignedOp>
Scalar Scalar::applyByType(Scalar other) const {
  if (isFloat())
    return apply<FloatOp>(other);
  return isUnsigned() ? apply<UnsignedOp>(other) : apply<SignedOp>(other);
}

Scalar Scalar::operator+(Scalar other) const {
  if (getType().isInteger(1))
    return *this | other;
  return applyByType<AddFOp, AddIOp, AddIOp>(other);
}
Scalar Scalar::operator-(Scalar other) const {
  return applyByType<SubFOp, SubIOp, SubIOp>(other);
}
Scalar Scalar::operator*(Scalar other) const {
  return applyByType<MulFOp, MulIOp, MulIOp>(other);
}
Scalar Scalar::operator/(Scalar other) const {
  return applyByType<DivFOp, DivSIOp, DivUIOp>(other);
}
Scalar Scalar::operator%(Scalar other) const {
  return applyByType<RemFOp, RemSIOp, RemUIOp>(other);
}
Scalar Scalar::operator&(Scalar other) const { return apply<AndIOp>(other); }
Scalar Scalar::operator|(Scalar other) const { return apply<OrIOp>(other); }
Scalar Scalar::min(Scalar other) const {
  return applyByType<MinimumFOp, MinSIOp, MinUIOp>(other);
}
Scalar Scalar::max(Scalar other) const {
  return applyByType<MaximumFOp, MaxSIOp, MaxUIOp>(other);
}

Scalar Scalar::select(Scalar ifTrue, Scalar ifFalse) const {
  return withType(builder->createOrFold<SelectOp>(value, ifTrue.getSignless(),
                                                  ifFalse.getSignless()),
                  ifTrue.getType());
}

struct Scalar::Comparison {
  CmpFPredicate ofFloats;
  CmpIPredicate ofSigned, ofUnsigned;
};

Scalar Scalar::compare(Comparison comparison, Scalar other) const {
  Value lhs = getSignless(), rhs = other.getSignless();
  if (isFloat())
    return {*builder, CmpFOp::create(*builder, comparison.ofFloats, lhs, rhs)};
  return {*builder,
          builder->createOrFold<CmpIOp>(isUnsigned() ? comparison.ofUnsigned
                                                     : comparison.ofSigned,
                                        lhs, rhs)};
}

Scalar Scalar::operator==(Scalar other) const {
  return compare({CmpFPredicate::OEQ, CmpIPredicate::eq, CmpIPredicate::eq},
                 other);
}
Scalar Scalar::operator!=(Scalar other) const {
  return compare({CmpFPredicate::UNE, CmpIPredicate::ne, CmpIPredicate::ne},
                 other);
}
Scalar Scalar::operator<(Scalar other) const {
  return compare({CmpFPredicate::OLT, CmpIPredicate::slt, CmpIPredicate::ult},
                 other);
}
Scalar Scalar::operator<=(Scalar other) const {
  return compare({CmpFPredicate::OLE, CmpIPredicate::sle, CmpIPredicate::ule},
                 other);
}

Type lowering::getWideType(Type type) {
  Builder builder(type.getContext());
  if (isa<FloatType>(type))
    return getWidth(type) < 32 ? builder.getF32Type() : type;
  return type.isIndex() || getWidth(type) < 64 ? builder.getI64Type() : type;
}

Type lowering::getRealType(Type type) {
  return isa<FloatType>(type) ? getWideType(type)
                              : Float64Type::get(type.getContext());
}
