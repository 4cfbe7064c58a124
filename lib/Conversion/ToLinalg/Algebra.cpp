//===- Algebra.cpp - Lowering arithmetic on tensors -----------------------===//

#include "LoopNest.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "shapecalc/Dialect/IR/Shapecalc.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::lowering;
using Kind = ElementwiseKind;

static Tensor lowerMatmul(Lowering &l) {
  Tensor lhs = l.getOperand(0), rhs = l.getOperand(1);
  const Shape &shape = l.getResultShape();
  bool hasRows = lhs.getRank() > 1, hasColumns = rhs.getRank() > 1;
  size_t batchRank = shape.size() - hasRows - hasColumns;
  LoopNest nest(l, shape);
  Subscripts axes = nest.getAxes();
  AffineExpr inner = nest.addReduction(lhs.shape.back());

  Subscripts left = nest.broadcast(
      ArrayRef<Dim>(lhs.shape).drop_back(1 + hasRows), batchRank);
  if (hasRows)
    left.push_back(axes[batchRank]);
  left.push_back(inner);
  Subscripts right = nest.broadcast(
      ArrayRef<Dim>(rhs.shape).drop_back(1 + hasColumns), batchRank);
  right.push_back(inner);
  if (hasColumns)
    right.push_back(axes.back());
  nest.read(lhs, left);
  nest.read(rhs, right);
  return nest.multiplyAdd(l.fill(shape, l.getResultElementType(), 0));
}

//===----------------------------------------------------------------------===//
// elementwise
//===----------------------------------------------------------------------===//

/// Of the operands' type and the result's, the one that holds more.
static Type getCommonType(Type operands, Type result) {
  if (isa<FloatType>(operands) != isa<FloatType>(result))
    return isa<FloatType>(operands) ? operands : result;
  if (operands.isIndex() || result.isIndex() ||
      result.getIntOrFloatBitWidth() <= operands.getIntOrFloatBitWidth())
    return operands;
  // Use a signed type, so that negative operands stay negative.
  if (result.isUnsignedInteger() && !Scalar::isUnsigned(operands))
    return IntegerType::get(result.getContext(),
                            result.getIntOrFloatBitWidth());
  return result;
}

/// Applies the kinds that compute in the operands' type, whatever `out_dtype`
/// is. Returns nothing for the others.
static std::optional<Scalar> applyLogic(Kind kind, Scalar a, Scalar b) {
  auto getBits = [](Scalar x) { return x.isFloat() ? x.toTruth() : x; };
  auto combineBits = [&](auto op) {
    Scalar left = getBits(a);
    return left.apply<decltype(op)>(getBits(b));
  };
  // clang-format off
  switch (kind) {
  case Kind::Cast: return a;
  case Kind::Eq: return a == b;
  case Kind::Ne: return a != b;
  case Kind::Lt: return a < b;
  case Kind::Le: return a <= b;
  case Kind::Gt: return a > b;
  case Kind::Ge: return a >= b;
  case Kind::And: return combineBits(arith::AndIOp());
  case Kind::Or: return combineBits(arith::OrIOp());
  case Kind::Xor: return combineBits(arith::XOrIOp());
  case Kind::Not:
    if (a.isFloat()) return a == a.like(0);
    return a.apply<arith::XOrIOp>(a.like(a.isUnsigned() ? INFINITY : -1));
  default: return std::nullopt;
  }
  // clang-format on
}

/// The remainder that has the sign of the divisor.
static Scalar takeModulo(Scalar dividend, Scalar divisor) {
  Scalar rest = dividend % divisor, zero = rest.like(0);
  Scalar isNegative = rest < zero;
  Scalar signsDiffer = isNegative != (divisor < zero);
  Scalar wraps = signsDiffer & (rest != zero);
  return wraps.select(rest + divisor, rest);
}

static Scalar raise(Scalar base, Scalar exponent) {
  if (base.isFloat())
    return base.apply<math::PowFOp>(exponent);
  // `ipowi` is signed, and narrow unsigned integers fit the wide type.
  Type wide = getWideType(base.getType());
  base = base.to(wide);
  return base.apply<math::IPowIOp>(exponent.to(wide));
}

static Scalar applyArithmetic(Kind kind, Scalar a, Scalar b) {
  auto real = [&] { return a.to(getRealType(a.getType())); };
  // clang-format off
  switch (kind) {
  case Kind::Add: return a + b;
  case Kind::Sub: return a - b;
  case Kind::Mul: return a * b;
  case Kind::Div: return a / b;
  case Kind::Rem: return a % b;
  case Kind::Mod: return takeModulo(a, b);
  case Kind::Pow: return raise(a, b);
  case Kind::Min: return a.min(b);
  case Kind::Max: return a.max(b);
  case Kind::Relu: return a.max(a.like(0));
  case Kind::Tanh: return real().apply<math::TanhOp>();
  case Kind::Exp: return real().apply<math::ExpOp>();
  case Kind::Log: return real().apply<math::LogOp>();
  case Kind::Sqrt: return real().apply<math::SqrtOp>();
  case Kind::Erf: return real().apply<math::ErfOp>();
  case Kind::Floor: return a.isFloat() ? a.apply<math::FloorOp>() : a;
  case Kind::Ceil: return a.isFloat() ? a.apply<math::CeilOp>() : a;
  case Kind::Neg: return a.isFloat() ? a.apply<arith::NegFOp>() : a.like(0) - a;
  case Kind::Abs:
    if (a.isFloat()) return a.apply<math::AbsFOp>();
    return a.isUnsigned() ? a : a.max(a.like(0) - a);
  case Kind::Prelu: {
    Scalar isNegative = a < a.like(0);
    return isNegative.select(a * b, a);
  }
  case Kind::Sigmoid: {
    Scalar x = real(), one = x.like(1);
    return one / (one + x.apply<arith::NegFOp>().apply<math::ExpOp>());
  }
  default: llvm_unreachable("not a kind of elementwise arithmetic");
  }
  // clang-format on
}

static Tensor lowerElementwise(Lowering &l, ElementwiseOp op) {
  const Shape &shape = l.getResultShape();
  LoopNest nest(l, shape);
  for (const Tensor &operand : l.getOperands())
    nest.read(operand, nest.broadcast(operand.shape, shape.size()));
  Kind kind = op.getKind();
  Type result = l.getResultElementType();
  return nest.compute(result, [&](ArrayRef<Scalar> operands) {
    Scalar a = operands.front(), b = operands.back();
    if (kind == Kind::Select)
      return a.toTruth().select(operands[1], b);
    if (std::optional<Scalar> answer = applyLogic(kind, a, b))
      return *answer;
    Type common = getCommonType(a.getType(), result);
    a = a.to(common);
    b = b.to(common);
    if (op.canFailOnElements() && !b.isFloat())
      l.check(
          [&] {
            if (kind != Kind::Pow)
              return b != b.like(0);
            Scalar isPositive = b >= b.like(0);
            return isPositive | (a != a.like(0));
          },
          "divides by 0");
    return applyArithmetic(kind, a, b);
  });
}

//===----------------------------------------------------------------------===//
// reduce
//===----------------------------------------------------------------------===//

/// How a reduction takes in one more element.
static Kind getStep(ReduceKind kind) {
  switch (kind) {
  case ReduceKind::Prod:
    return Kind::Mul;
  case ReduceKind::Max:
    return Kind::Max;
  case ReduceKind::Min:
    return Kind::Min;
  default:
    return Kind::Add;
  }
}

static Tensor lowerReduce(Lowering &l, ReduceOp op) {
  Tensor input = l.getOperand();
  const Shape &shape = l.getResultShape();
  SmallVector<int64_t> reduced = normalizeAxes(op.getAxes(), input.getRank());
  LoopNest nest(l, shape);
  Subscripts axes = nest.getAxes(), source;
  size_t next = 0;
  Dim count = 1;
  for (auto [axis, extent] : llvm::enumerate(input.shape)) {
    if (op.getAxes() && !llvm::is_contained(reduced, int64_t(axis))) {
      source.push_back(axes[next++]);
      continue;
    }
    source.push_back(nest.addReduction(extent));
    count *= extent;
    next += op.getKeepDims();
  }
  nest.read(input, source);

  bool isMean = op.getKind() == ReduceKind::Mean;
  Type given = input.getElementType();
  Type type = isMean ? getWideType(given) : given;
  Kind step = getStep(op.getKind());
  double identity = step == Kind::Max   ? -INFINITY
                    : step == Kind::Min ? INFINITY
                                        : step == Kind::Mul;
  Tensor totals = nest.accumulate(
      l.fill(shape, type, identity), [&](ArrayRef<Scalar> elements) {
        return applyArithmetic(step, elements[1], elements[0].to(type));
      });
  if (!isMean)
    return totals;

  // The mean of no elements is NaN for floats, and 0 for integers.
  if (!isa<FloatType>(type))
    count = max(count, 1);
  LoopNest division(l, shape);
  division.read(totals, axes);
  return division.compute(given, [&](ArrayRef<Scalar> total) {
    return total[0] / l.getIndex(count).to(type);
  });
}

void lowering::addAlgebraLowerings(LoweringTable &table) {
  addLowering<MatmulOp>(table, lowerMatmul);
  addLowering(table, lowerElementwise);
  addLowering(table, lowerReduce);
}
