//===- Scalars.cpp - Upstream's arithmetic on other types than index ------===//
//
// Sizes also pass through `i32`, through floats and through small tensors. This
// maps the ops of `arith` and `math` to `Number`, which knows how they round
// and wrap.
//
//===----------------------------------------------------------------------===//

#include "Interpreter.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/BuiltinOps.h"
#include "shapecalc/Interfaces/RuleDialectInterface.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::arith;
using namespace mlir::shapecalc;
using shapecalc::detail::Interpreter;

using Kind = Number::Op;

static std::optional<Kind> getComparison(StringRef predicate) {
  return llvm::StringSwitch<std::optional<Kind>>(predicate.take_back(2))
      .Cases({"eq", "ne"}, Kind::Equal)
      .Case("lt", Kind::Less)
      .Case("le", Kind::LessOrEqual)
      .Case("gt", Kind::Greater)
      .Case("ge", Kind::GreaterOrEqual)
      .Default(std::nullopt);
}

static std::optional<Kind> getKind(Operation *op) {
  auto is = [](Kind kind) { return [=](auto) { return kind; }; };
  return llvm::TypeSwitch<Operation *, std::optional<Kind>>(op)
      .Case<AddIOp, AddFOp>(is(Kind::Add))
      .Case<SubIOp, SubFOp>(is(Kind::Sub))
      .Case<MulIOp, MulFOp>(is(Kind::Mul))
      .Case<DivSIOp, DivUIOp, DivFOp>(is(Kind::Div))
      .Case<RemSIOp, RemUIOp>(is(Kind::Rem))
      .Case<MinSIOp, MinUIOp>(is(Kind::Min))
      .Case<MaxSIOp, MaxUIOp>(is(Kind::Max))
      .Case<AndIOp>(is(Kind::And))
      .Case<OrIOp>(is(Kind::Or))
      .Case<XOrIOp>(is(Kind::Xor))
      .Case<ShLIOp>(is(Kind::ShiftLeft))
      .Case<ShRSIOp, ShRUIOp>(is(Kind::ShiftRight))
      .Case<math::AbsIOp>(is(Kind::Abs))
      .Case<math::CeilOp>(is(Kind::Ceil))
      .Case<math::FloorOp>(is(Kind::Floor))
      .Case<math::RoundEvenOp>(is(Kind::Round))
      .Case([](CmpIOp compare) {
        return getComparison(stringifyEnum(compare.getPredicate()));
      })
      .Default(std::nullopt);
}

static bool isConversion(Operation *op) {
  // Lowerings use this to drop the sign from an integer's type.
  if (isa<UnrealizedConversionCastOp>(op))
    return op->getNumOperands() == 1 && op->getNumResults() == 1 &&
           op->getOperand(0).getType().isInteger() &&
           op->getResult(0).getType().isInteger(
               op->getOperand(0).getType().getIntOrFloatBitWidth());
  return isa<ExtFOp, ExtSIOp, ExtUIOp, FPToSIOp, FPToUIOp, IndexCastOp,
             IndexCastUIOp, SIToFPOp, TruncFOp, TruncIOp, UIToFPOp>(op);
}

/// Whether `op` is unsigned. It equals the signed op on non-negative operands.
static bool readsUnsigned(Operation *op) {
  if (auto compare = dyn_cast<CmpIOp>(op))
    return stringifyEnum(compare.getPredicate()).starts_with("u");
  return isa<DivUIOp, ExtUIOp, IndexCastUIOp, MaxUIOp, MinUIOp, RemUIOp,
             ShRUIOp, UIToFPOp>(op);
}

/// One element of the result. `lhs` and `rhs` are of type `from`.
static Number evaluate(Operation *op, Findings &findings, const Number &lhs,
                       const Number &rhs, ElementType from, ElementType to) {
  if (readsUnsigned(op)
          ? !(lhs.getInteger() >= 0 && rhs.getInteger() >= 0).isTrue()
          // As a signed integer, true is -1.
          : from == ElementType::Bool && !isa<AndIOp, OrIOp, XOrIOp>(op))
    return {};
  // `Number` can't model these. It always rounds to nearest, and it casts to
  // `i1` by comparing with 0, whereas `trunci` keeps the low bit.
  if (op->hasAttr("roundingmode") ||
      (isConversion(op) && to == ElementType::Bool))
    return {};
  if (isConversion(op))
    return lhs.convert(findings, to);
  Number result = Number::apply(findings, *getKind(op), lhs, rhs, from);
  if (auto compare = dyn_cast<CmpIOp>(op);
      compare && compare.getPredicate() == CmpIPredicate::ne)
    return Number(Dim(1) - result.getInteger());
  return result;
}

/// Sets a scalar's value. Its origin is `Sizes` if that is a formula that does
/// not depend on data, and else `otherwise`.
void Interpreter::setScalar(Value scalar, Number value, Origin otherwise) {
  Facts facts(Shape(), convertElementType(scalar.getType()), otherwise);
  Dim integer = value.getInteger();
  if (value.isKnown()) {
    facts.elements = {value};
    if (!integer.isUnknown() && !dependsOnData(integer))
      facts.origin = Origin::Sizes;
  }
  set(scalar, complete(std::move(facts), scalar.getType()));
}

/// A cast of an input's element is still that element.
Origin Interpreter::getOriginOfResult(Operation *op) {
  return (isConversion(op) || isa<index::CastSOp, index::CastUOp>(op)) &&
                 lookUp(op->getOperand(0))->origin == Origin::Input
             ? Origin::Input
             : Origin::Data;
}

/// Adds what is known of the elements to the result of an elementwise op.
void Interpreter::evaluateElements(Operation *op, Call &call) {
  if (call.getFailure() || !(isConversion(op) || getKind(op)))
    return;
  Value result = op->getResult(0);
  bool isScalar = !isa<ShapedType>(result.getType());
  auto read = [&](Value operand) {
    // Give an unknown integer a symbol, so that a later clamp can bound it.
    const Facts *facts = lookUp(operand);
    unsigned width = getBitWidth(facts->type);
    if (isScalar && isInteger(facts->type) && !isUnsigned(facts->type) &&
        (facts->elements.empty() || !facts->elements[0].isKnown()))
      call.nameElement(
          operand, 0,
          createOpaque({llvm::minIntN(width), llvm::maxIntN(width)}));
    return lookUp(operand);
  };
  const Facts *lhs = read(op->getOperands().front());
  const Facts *rhs = read(op->getOperands().back());
  Origin origin = getOriginOfResult(op);
  if ((lhs->elements.empty() || rhs->elements.empty()) &&
      origin == Origin::Data)
    return;

  // A type must hold at any size, so inference may not assume the size limits.
  Findings unlimited;
  Findings &findings = goal == Goal::Types || origin == Origin::Input
                           ? unlimited
                           : static_cast<Findings &>(call);
  Facts facts(isScalar ? Shape() : lookUp(result)->shape,
              convertElementType(getElementTypeOrSelf(result)), origin);
  if (facts.countIfSmall() == int64_t(lhs->elements.size()))
    for (auto [one, other] : llvm::zip(lhs->elements, rhs->elements))
      facts.elements.push_back(
          evaluate(op, findings, one, other, lhs->type, facts.type));
  if (facts.countIfSmall() != int64_t(facts.elements.size()))
    facts.elements.clear();
  if (isScalar)
    return setScalar(
        result, facts.elements.empty() ? Number() : facts.elements[0], origin);
  if (std::max(lhs->origin, rhs->origin) <= Origin::Sizes)
    facts.origin = Origin::Sizes;
  set(result, complete(std::move(facts), result.getType()));
}
