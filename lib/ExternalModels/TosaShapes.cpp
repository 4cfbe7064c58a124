//===- TosaShapes.cpp - Shape rules of TOSA's ops on !tosa.shape ----------===//

#include "Tosa.h"
#include "shapecalc/Interfaces/IndexArithmetic.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::tosa_rules;
using namespace mlir::tosa;

static void dimRule(DimOp op, RuleContext &context) {
  context.addFacts(Facts::ofSizes(evaluateExtent(
      context, read(context, op.getInput1()), op.getAxisAttr().getInt())));
}

static void concatRule(ConcatShapeOp op, RuleContext &context) {
  SmallVector<Dim> entries;
  for (Value list : op.getInput())
    entries.append(readList(context, list));
  context.addFacts(Facts::ofSizes(entries));
}

static void sliceRule(SliceShapeOp op, RuleContext &context) {
  SmallVector<Dim> list = readList(context, op.getInput());
  int64_t length = list.size(), count = cast<shapeType>(op.getType()).getRank();
  Dim start = upstream::readIndex(context, op.getStart()).value;
  context.same(upstream::readIndex(context, op.getSize()).value, count,
               Label::ExtentExpected, "the result", 0);
  SmallVector<Dim> part(count, Dim::unknown());
  if (context.require(start >= 0 && start + count <= length, Label::LiesInside,
                      "the slice", 0, start + count, length) &&
      start.isConstant())
    llvm::copy(ArrayRef(list).slice(start.getConstant(), count), part.begin());
  context.addFacts(Facts::ofSizes(part));
}

static Dim applyBinary(Operation *op, Checks &checks, Dim lhs, Dim rhs,
                       size_t axis) {
  if (isa<DivCeilShapeOp, DivFloorShapeOp, ModShapeOp>(op)) {
    checks.require(lhs >= 0, Label::EntryNonNegative, "input1", axis, lhs);
    checks.require(rhs >= 1, Label::EntryPositive, "input2", axis, rhs);
  }
  return llvm::TypeSwitch<Operation *, Dim>(op)
      .Case([&](AddShapeOp) { return lhs + rhs; })
      .Case([&](SubShapeOp) { return lhs - rhs; })
      .Case([&](MulShapeOp) { return lhs * rhs; })
      .Case([&](DivCeilShapeOp) { return ceilDiv(lhs, rhs); })
      .Case([&](DivFloorShapeOp) { return floorDiv(lhs, rhs); })
      .Case([&](ModShapeOp) { return mod(lhs, rhs); })
      .Case([&](MinShapeOp) { return min(lhs, rhs); })
      .Case([&](MaxShapeOp) { return max(lhs, rhs); });
}

static void binaryRule(Operation *op, RuleContext &context) {
  SmallVector<Dim> entries = readList(context, op->getOperand(0));
  for (auto [axis, entry, other] :
       llvm::enumerate(entries, readList(context, op->getOperand(1))))
    entry = context.fitting(applyBinary(op, context, entry, other, axis),
                            "an entry");
  context.addFacts(Facts::ofSizes(entries));
}

/// Formulas have no powers or logarithms, so these become chains of `select`.
static Dim applyUnary(Operation *op, Checks &checks, Dim value, size_t axis) {
  constexpr int64_t maxExponent = 62;
  if (isa<Exp2ShapeOp>(op)) {
    requireInRange(checks, "an exponent", 0, maxExponent, value);
    Dim power = int64_t(1) << maxExponent;
    for (int64_t exponent = maxExponent - 1; exponent >= 0; --exponent)
      power = select(value <= exponent, int64_t(1) << exponent, power);
    return power;
  }
  checks.require(value >= 1, Label::EntryPositive, "input", axis, value);
  bool roundsUp = isa<Log2CeilShapeOp>(op);
  Dim logarithm = maxExponent + roundsUp;
  for (int64_t exponent = maxExponent; exponent >= 0; --exponent) {
    int64_t power = int64_t(1) << exponent;
    logarithm = roundsUp ? select(value <= power, exponent, logarithm)
                         : select(value < power, exponent - 1, logarithm);
  }
  return logarithm;
}

static void unaryRule(Operation *op, RuleContext &context) {
  SmallVector<Dim> entries = readList(context, op->getOperand(0));
  for (auto [axis, entry] : llvm::enumerate(entries))
    entry = applyUnary(op, context, entry, axis);
  context.addFacts(Facts::ofSizes(entries));
}

void tosa_rules::attachListRules(MLIRContext &context) {
  attachShapeRule<binaryRule, AddShapeOp, DivCeilShapeOp, DivFloorShapeOp,
                  MaxShapeOp, MinShapeOp, ModShapeOp, MulShapeOp, SubShapeOp>(
      context);
  attachShapeRule<concatRule, ConcatShapeOp>(context);
  attachShapeRule<dimRule, DimOp>(context);
  attachShapeRule<sliceRule, SliceShapeOp>(context);
  attachShapeRule<unaryRule, Exp2ShapeOp, Log2CeilShapeOp, Log2FloorShapeOp>(
      context);
}
