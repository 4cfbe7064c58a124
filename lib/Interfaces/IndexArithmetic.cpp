//===- IndexArithmetic.cpp - Upstream ops that compute sizes --------------===//

#include "shapecalc/Interfaces/IndexArithmetic.h"
#include "Emission.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Index/IR/IndexOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "shapecalc/Interfaces/OverflowGuard.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::shapecalc;

static bool areNonNegative(Dim lhs, Dim rhs) {
  return (lhs >= 0).isTrue() && (rhs >= 0).isTrue();
}

/// Unsigned `<`, under which negative numbers are above all others.
static Predicate isBelowUnsigned(Dim lhs, Dim rhs) {
  return (lhs >= 0 && (rhs < 0 || lhs < rhs)) || (rhs < 0 && lhs < rhs);
}

/// An upper bound on `abs(size)`, assuming that each symbol is at most 2^20,
/// and that a product of distinct symbols is an element count of at most 2^31.
static double estimateMagnitude(Dim size) {
  constexpr double sizeLimit = 0x1p20, elementLimit = 0x1p31;
  constexpr unsigned maxTreeSize = 256;
  double total = std::abs(double(size.getOffset()));
  for (auto [coefficient, atom] : size.getTerms()) {
    double magnitude = atom.getKind() == DimKind::Symbol ? sizeLimit : 1;
    if (atom.getTreeSize() > maxTreeSize) {
      magnitude = elementLimit;
    } else if (atom.getKind() == DimKind::Product) {
      double excess = 1;
      size_t mentions = 0;
      for (Dim factor : atom.getOperands()) {
        double one = estimateMagnitude(factor);
        magnitude *= one;
        excess *= std::max(one / sizeLimit, 1.0);
        mentions += getSymbols(factor).size();
      }
      if (mentions == getSymbols(atom).size())
        magnitude = std::min(magnitude, excess * elementLimit);
    } else if (atom.getKind() == DimKind::FloorDiv) {
      int64_t divisor = atom.getOperands()[1].asConstant().value_or(1);
      magnitude =
          estimateMagnitude(atom.getOperands()[0]) / std::abs(double(divisor));
    } else {
      for (Dim operand : atom.getOperands())
        magnitude = std::max(magnitude, estimateMagnitude(operand));
    }
    total += std::abs(double(coefficient)) * magnitude;
  }
  return total;
}

/// Applies `apply` with 64-bit semantics. Constants wrap. A formula becomes
/// unknown if it could wrap at realistic sizes.
template <typename Apply> static Dim wrapping(Apply apply, Dim lhs, Dim rhs) {
  if (lhs.isConstant() && rhs.isConstant())
    return int64_t(
        apply(uint64_t(lhs.getConstant()), uint64_t(rhs.getConstant())));
  Dim result = apply(lhs, rhs);
  return result.isSymbolic() && estimateMagnitude(result) >= 0x1p63
             ? Dim::unknown()
             : result;
}

/// `size & 7` is `size mod 8`, and `size & -8` is `size - size mod 8`.
static Dim applyMask(Dim size, Dim mask) {
  if (size.isConstant())
    std::swap(size, mask);
  if (!mask.isConstant())
    return Dim::unknown();
  int64_t bits = mask.getConstant();
  if (size.isConstant())
    return size.getConstant() & bits;
  Dim period = Dim(bits < 0 ? ~bits : bits) + 1;
  if (!period.isConstant() || !llvm::isPowerOf2_64(period.getConstant()))
    return Dim::unknown();
  return bits < 0 ? size - mod(size, period) : mod(size, period);
}

static Dim evaluateAffine(AffineExpr expression, ArrayRef<Dim> operands,
                          unsigned dimCount, Checks &checks) {
  if (auto constant = dyn_cast<AffineConstantExpr>(expression))
    return constant.getValue();
  if (auto dim = dyn_cast<AffineDimExpr>(expression))
    return operands[dim.getPosition()];
  if (auto symbol = dyn_cast<AffineSymbolExpr>(expression))
    return operands[dimCount + symbol.getPosition()];
  auto binary = cast<AffineBinaryOpExpr>(expression);
  Dim lhs = evaluateAffine(binary.getLHS(), operands, dimCount, checks);
  Dim rhs = evaluateAffine(binary.getRHS(), operands, dimCount, checks);
  AffineExprKind kind = binary.getKind();
  if (kind == AffineExprKind::Add || kind == AffineExprKind::Mul)
    return kind == AffineExprKind::Add ? wrapping(std::plus(), lhs, rhs)
                                       : wrapping(std::multiplies(), lhs, rhs);
  if (!checks.require(rhs >= 1, Label::CountPositive, "divisor", rhs))
    return Dim::unknown();
  return kind == AffineExprKind::Mod        ? mod(lhs, rhs)
         : kind == AffineExprKind::FloorDiv ? floorDiv(lhs, rhs)
                                            : ceilDiv(lhs, rhs);
}

SmallVector<Dim, 4>
shapecalc::evaluateMap(AffineMap map, ArrayRef<Dim> operands, Checks &checks) {
  return llvm::map_to_vector<4>(map.getResults(), [&](AffineExpr expression) {
    return evaluateAffine(expression, operands, map.getNumDims(), checks);
  });
}

SmallVector<Dim, 4> shapecalc::evaluateMap(AffineMap map, ValueRange operands,
                                           RuleContext &context) {
  SmallVector<Dim, 4> sizes = llvm::map_to_vector<4>(
      operands, [&](Value operand) { return context.getSize(operand); });
  return evaluateMap(map, sizes, context);
}

Dim shapecalc::evaluateBound(AffineMap map, ValueRange operands,
                             Dim (*combine)(Dim, Dim), RuleContext &context) {
  std::optional<Dim> bound;
  for (Dim next : evaluateMap(map, operands, context))
    bound = bound ? combine(*bound, next) : next;
  return bound.value_or(Dim::unknown());
}

Dim shapecalc::evaluateExtent(Checks &checks, const Shape &shape, Dim axis) {
  Dim rank = shape.getRank();
  if (!checks.require(axis >= 0 && axis < rank, Label::AxisRange, axis, rank) ||
      shape.empty())
    return Dim::unknown();
  if (axis.isConstant())
    return shape[axis.getConstant()];
  Dim extent = shape.back();
  for (int64_t other = int64_t(shape.size()) - 2; other >= 0; --other)
    extent = select(axis <= other, shape[other], extent);
  return extent;
}

static Dim evaluateScaling(arith::FPToSIOp op, RuleContext &context) {
  std::optional<Scaling> scaling = matchScaling(op);
  if (!scaling)
    return Dim::unknown();
  Dim size = context.getSize(scaling->size);
  return (size >= 0).isTrue() ? floorScale(size, scaling->scale)
                              : Dim::unknown();
}

static std::optional<Dim> evaluateBinary(Operation *op, RuleContext &context) {
  Dim lhs = context.getSize(op->getOperand(0));
  Dim rhs = context.getSize(op->getOperand(1));
  auto divisor = [&](bool isSigned = true) {
    context.require(rhs != 0, Label::Asserted, "divides by 0");
    if (lhs.is(Interval::noLower) && isSigned)
      context.require(rhs != -1, Label::Overflow, "the quotient", -lhs);
    return rhs;
  };
  auto ifUnsigned = [&](Dim result) {
    return areNonNegative(lhs, rhs) ? result : Dim::unknown();
  };
  auto powerOfTwo = [&] {
    int64_t bits = rhs.asConstant().value_or(-1);
    return bits >= 0 && bits < 63 ? Dim(int64_t(1) << bits) : Dim::unknown();
  };
  using namespace arith;
  return llvm::TypeSwitch<Operation *, std::optional<Dim>>(op)
      .Case<AddIOp, index::AddOp>(
          [&](auto) { return wrapping(std::plus(), lhs, rhs); })
      .Case<SubIOp, index::SubOp>(
          [&](auto) { return wrapping(std::minus(), lhs, rhs); })
      .Case<MulIOp, index::MulOp>(
          [&](auto) { return wrapping(std::multiplies(), lhs, rhs); })
      .Case<AndIOp, index::AndOp>([&](auto) { return applyMask(lhs, rhs); })
      .Case<MinSIOp, index::MinSOp>([&](auto) { return min(lhs, rhs); })
      .Case<MaxSIOp, index::MaxSOp>([&](auto) { return max(lhs, rhs); })
      .Case<MinUIOp, index::MinUOp>([&](auto) {
        return areNonNegative(lhs, rhs)
                   ? min(lhs, rhs)
                   : select(isBelowUnsigned(lhs, rhs), lhs, rhs);
      })
      .Case<MaxUIOp, index::MaxUOp>([&](auto) {
        return areNonNegative(lhs, rhs)
                   ? max(lhs, rhs)
                   : select(isBelowUnsigned(lhs, rhs), rhs, lhs);
      })
      .Case<ShLIOp, index::ShlOp>(
          [&](auto) { return wrapping(std::multiplies(), lhs, powerOfTwo()); })
      .Case<ShRSIOp, index::ShrSOp>(
          [&](auto) { return floorDiv(lhs, powerOfTwo()); })
      .Case<ShRUIOp, index::ShrUOp>(
          [&](auto) { return ifUnsigned(floorDiv(lhs, powerOfTwo())); })
      .Case<FloorDivSIOp, index::FloorDivSOp>(
          [&](auto) { return floorDiv(lhs, divisor()); })
      .Case<CeilDivSIOp, index::CeilDivSOp>(
          [&](auto) { return ceilDiv(lhs, divisor()); })
      .Case<DivSIOp, index::DivSOp>(
          [&](auto) { return truncDiv(lhs, divisor()); })
      .Case<RemSIOp, index::RemSOp>(
          [&](auto) { return lhs - rhs * truncDiv(lhs, divisor()); })
      .Case<DivUIOp, index::DivUOp>(
          [&](auto) { return ifUnsigned(floorDiv(lhs, divisor(false))); })
      .Case<CeilDivUIOp, index::CeilDivUOp>(
          [&](auto) { return ifUnsigned(ceilDiv(lhs, divisor(false))); })
      .Case<RemUIOp, index::RemUOp>(
          [&](auto) { return ifUnsigned(mod(lhs, divisor(false))); })
      .Default(std::nullopt);
}

std::optional<Dim> shapecalc::evaluateSize(Operation *op,
                                           RuleContext &context) {
  if (op->getNumResults() != 1 || !isSizeType(op->getResult(0).getType()))
    return std::nullopt;
  auto evaluateCast = [&](bool isSigned) -> Dim {
    Value source = op->getOperand(0);
    if (source.getType().isInteger(1))
      return select(context.getTruth(source), isSigned ? -1 : 1, 0);
    Dim size = context.getSize(source);
    bool keepsValue =
        isSigned || isSizeType(source.getType()) || (size >= 0).isTrue();
    return keepsValue ? size : Dim::unknown();
  };
  return llvm::TypeSwitch<Operation *, std::optional<Dim>>(op)
      .Case<memref::DimOp, tensor::DimOp>([&](auto dim) {
        Shape shape = context.getShape(dim.getSource());
        return evaluateExtent(context, shape, context.getSize(dim.getIndex()));
      })
      .Case<memref::RankOp, tensor::RankOp>(
          [&](auto) { return context.getShape(op->getOperand(0)).getRank(); })
      .Case<arith::IndexCastOp, arith::ExtSIOp, index::CastSOp>(
          [&](auto) { return evaluateCast(/*isSigned=*/true); })
      .Case<arith::IndexCastUIOp, arith::ExtUIOp, index::CastUOp>(
          [&](auto) { return evaluateCast(/*isSigned=*/false); })
      .Case([&](arith::FPToSIOp whole) {
        return evaluateScaling(whole, context);
      })
      .Case([&](arith::SelectOp choice) {
        Predicate condition = context.getTruth(choice.getCondition());
        Dim ifTrue = context.getSize(choice.getTrueValue());
        return select(condition, ifTrue,
                      context.getSize(choice.getFalseValue()));
      })
      .Case<affine::AffineApplyOp, affine::AffineMinOp, affine::AffineMaxOp>(
          [&](auto affine) {
            return evaluateBound(affine.getMap(), op->getOperands(),
                                 isa<affine::AffineMinOp>(op) ? min : max,
                                 context);
          })
      .Default([&](Operation *) {
        return op->getNumOperands() == 2 &&
                       isSizeType(op->getOperand(0).getType())
                   ? evaluateBinary(op, context)
                   : std::nullopt;
      });
}

/// `name` is a predicate as both `arith` and `index` spell it, such as `sle`.
static Predicate evaluateComparison(Operation *op, StringRef name,
                                    RuleContext &context) {
  auto read = [&](Value operand) {
    return isSizeType(operand.getType())
               ? context.getSize(operand)
               : evaluateWideInteger(operand, context);
  };
  Dim lhs = read(op->getOperand(0)), rhs = read(op->getOperand(1));
  if (name == "eq" || name == "ne")
    return name == "eq" ? lhs == rhs : lhs != rhs;
  if (name[1] == 'l')
    std::swap(lhs, rhs);
  if (name[0] == 'u')
    return name[2] == 't' ? isBelowUnsigned(rhs, lhs)
                          : !isBelowUnsigned(lhs, rhs);
  return name[2] == 't' ? lhs > rhs : lhs >= rhs;
}

std::optional<Predicate> shapecalc::evaluateTruth(Operation *op,
                                                  RuleContext &context) {
  if (op->getNumResults() != 1 || !op->getResult(0).getType().isInteger(1))
    return std::nullopt;
  if (auto compare = dyn_cast<arith::CmpIOp>(op))
    return evaluateComparison(op, stringifyEnum(compare.getPredicate()),
                              context);
  if (auto compare = dyn_cast<index::CmpOp>(op))
    return evaluateComparison(op, stringifyEnum(compare.getPred()), context);
  if (!isa<arith::AndIOp, arith::OrIOp, arith::XOrIOp, arith::SelectOp>(op))
    return std::nullopt;
  Predicate first = context.getTruth(op->getOperand(0));
  Predicate second = context.getTruth(op->getOperand(1));
  if (isa<arith::AndIOp>(op))
    return first && second;
  if (isa<arith::OrIOp>(op))
    return first || second;
  if (isa<arith::XOrIOp>(op))
    return (first && !second) || (!first && second);
  return (first && second) || (!first && context.getTruth(op->getOperand(2)));
}
