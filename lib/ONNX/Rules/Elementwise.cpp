//===- Elementwise.cpp - Ops on each element ------------------------------===//

#include "Contents.h"
#include "Operands.h"

#include "shapecalc/ONNX/Rules/RuleTable.h"
#include "shapecalc/Rules/Algebra.h"

#include <cmath>

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

using NumberOp = Number::Op;

/// Whether the result of an elementwise op can be bounded. An unknown float may
/// be NaN, which even `Min` and `Max` pass on, so both operands need bounds.
static bool canBound(const Facts &lhs, const Facts &rhs) {
  return isFloat(lhs.type) ? hasContents(lhs) && hasContents(rhs)
                           : hasContents(lhs) || hasContents(rhs);
}

static void computeContents(Node &node, NumberOp op, const Facts &lhs,
                            const Facts &rhs, Facts &result) {
  if (!canBound(lhs, rhs) || node.hasFailed())
    return;
  if (!lhs.elements.empty() && !rhs.elements.empty() &&
      computeElements(result, [&](const Position &position) {
        return Number::apply(node, op, getElement(lhs, position),
                             getElement(rhs, position), lhs.type);
      }))
    return;
  combineRanges(result, {&lhs, &rhs}, [&](ArrayRef<ElementRange> ranges) {
    return applyToRanges(node, op, ranges[0], ranges[1], lhs.type);
  });
}

/// Combines each element of `result` with the one element of `operand`.
static void update(Node &node, Facts &result, NumberOp op, Facts operand) {
  Facts before = std::move(result);
  result = Facts(before.shape, before.type, before.origin);
  operand.shape = Shape();
  if (operand.elements.size() <= 1 && operand.ranges.size() <= 1)
    computeContents(node, op, before, operand, result);
}

static Facts getScalar(Node &node, Number value, ElementType type) {
  Facts scalar(Shape(), type, Origin::Constants);
  setRange(scalar, ElementRange::filledWith(value.convert(node, type)));
  return scalar;
}

/// Sets the output to input 0, as the start of a computation.
static Facts &copyInput(Node &node) {
  const Facts &input = node.getInput(0);
  Facts &result = node.setOutput(0, input.shape);
  result.elements = input.elements;
  result.ranges = input.ranges;
  result.rangeAxis = input.rangeAxis;
  return result;
}

//===----------------------------------------------------------------------===//
// One operand
//===----------------------------------------------------------------------===//

static void classify(Node &node) {
  node.setOutput(0, node.getShape(0), ElementType::Bool);
}

static void applyUnary(Node &node, NumberOp op) {
  const Facts &input = node.getInput(0);
  Facts &result = node.setOutput(0, input.shape);
  if (!hasContents(input) ||
      computeElements(result, [&](const Position &position) {
        return Number::apply(node, op, getElement(input, position), input.type);
      }))
    return;
  combineRanges(result, &input, [&](ArrayRef<ElementRange> ranges) {
    return applyToRange(node, op, ranges[0], input.type);
  });
}

template <NumberOp Kind> static void unary(Node &node) {
  applyUnary(node, Kind);
}

/// Runtimes only approximate the logarithm, so it has bounds and no elements.
static void logarithm(Node &node) {
  const Facts &input = node.getInput(0);
  Facts &result = node.setOutput(0, input.shape);
  if (!hasContents(input))
    return;
  ElementRange range = input.getRange();
  std::optional<double> least = range.least.getConstant(),
                        greatest = range.greatest.getConstant();
  // A kernel may take a subnormal float for 0.
  constexpr double leastNormal = 0x1p-14, tolerance = 0x1p-10;
  if (!(least >= leastNormal && greatest >= least && std::isfinite(*greatest)))
    return;
  auto getBound = [&](double operand, double side) {
    double value = std::log(operand);
    return Number::getFloat(value + side * tolerance * (1 + std::abs(value)),
                            input.type);
  };
  setRange(result,
           ElementRange::within(getBound(*least, -1), getBound(*greatest, 1)));
}

static void relu(Node &node) {
  Facts &result = copyInput(node);
  if (hasContents(result) || isInteger(result.type))
    update(node, result, NumberOp::Max, getScalar(node, Dim(0), result.type));
}

static void reciprocal(Node &node) {
  const Facts &input = node.getInput(0);
  Facts &result = node.setOutput(0, input.shape);
  if (hasContents(input))
    computeContents(node, NumberOp::Div, getScalar(node, Dim(1), input.type),
                    input, result);
}

static void clip(Node &node) {
  Facts &result = copyInput(node);
  for (auto [input, name, op] : {std::tuple(1, "min", NumberOp::Max),
                                 std::tuple(2, "max", NumberOp::Min)}) {
    requireScalars(node, input);
    if (!hasContents(result) && !isInteger(result.type))
      continue;
    if (node.has(input))
      update(node, result, op, node.getInput(input));
    else if (std::optional<double> bound = node.getFloat(name))
      update(node, result, op,
             getScalar(node, Number::getFloat(*bound, ElementType::F32),
                       result.type));
  }
}

static void dropout(Node &node) {
  for (size_t input : {1, 2})
    if (node.has(input))
      node.require(node.getShape(input).getElementCount() == 1,
                   "input {0} must have one element, but has {1}", input,
                   node.getShape(input).getElementCount());
  if (node.has(1) && !node.getInput(1).elements.empty())
    if (std::optional<double> rate = node.getInput(1).elements[0].getConstant())
      node.require(*rate >= 0 && *rate < 1,
                   "the ratio must be at least 0 and below 1, but is {0}",
                   *rate);
  node.setOutput(0, node.getShape(0)).origin = Origin::Data;
  ElementType mask = node.getOpset() < 10 ? node.getType(0) : ElementType::Bool;
  node.setOutput(1, node.getShape(0), mask).origin = Origin::Data;
}

//===----------------------------------------------------------------------===//
// Several operands
//===----------------------------------------------------------------------===//

static Shape broadcast(Node &node, const Shape &lhs, const Shape &rhs) {
  if (lhs.is(rhs) || (rhs.hasRank() && rhs.empty()))
    return lhs;
  if (lhs.hasRank() && lhs.empty())
    return rhs;
  return rules::elementwise(node, {lhs, rhs});
}

/// For the opsets in which an op does not broadcast.
static Shape requireSameShape(Node &node, Shape shape, size_t input) {
  if (!shape.hasRank()) {
    node.hasRank(0);
    return shape;
  }
  Shape other = node.getShape(input, shape.size());
  for (auto [axis, extent] : llvm::enumerate(shape))
    extent = node.same(extent, other[axis], Label::ExtentsMatch, axis);
  return shape;
}

/// Before opset 7, only the second operand broadcasts, and only if `broadcast`
/// is set. It is aligned with the first at `axis`.
static Shape broadcastAtAxis(Node &node) {
  const Shape &lhs = node.getShape(0), &rhs = node.getShape(1);
  if (!node.getInt("broadcast", 0))
    return requireSameShape(node, lhs, 1);
  if (!node.hasRank(1) || !node.hasRankAtLeast(0, rhs.size()))
    return lhs;
  auto spare = int64_t(lhs.size() - rhs.size());
  int64_t axis = node.getInt("axis", spare);
  if (!node.require(axis >= 0 && axis <= spare, Label::InRange, "'axis'", 0,
                    spare, axis))
    return lhs;
  Shape aligned = rhs;
  aligned.append(spare - axis, 1);
  return rules::broadcast(node, aligned, lhs);
}

static Facts &setBinaryOutput(Node &node, ElementType type) {
  return node.setOutput(
      0,
      node.getOpset() < 7 ? broadcastAtAxis(node)
                          : broadcast(node, node.getShape(0), node.getShape(1)),
      type);
}

/// Whether the operands' elements are paired as NumPy pairs them.
static bool alignsAtEnd(Node &node) {
  return node.getOpset() >= 7 || !node.hasAttribute("axis");
}

/// Integer division by 0 is fatal. A divisor computed from sizes gives a
/// condition. One computed from data doesn't, since it is no matter of shapes.
static void requireDivisor(Node &node, const Shape &result) {
  const Facts &divisor = node.getInput(1);
  if (!isInteger(divisor.type) || divisor.origin >= Origin::Input)
    return;
  Predicate isNonZero = divisor.elements.empty() ? Predicate::unknown() : true;
  for (const Number &element : divisor.elements)
    isNonZero = isNonZero && element.getInteger() != 0;
  if (isNonZero.isTrue())
    return;
  if (isNonZero.isUnknown()) {
    ElementRange range = divisor.getRange();
    Dim least = range.least.getInteger();
    isNonZero = least >= 1 || range.greatest.getInteger() <= -1;
    if (!isFilled(range) && !(range.reachesLeast && (least >= 0).isTrue()))
      return node.getFindings().requireForAnyData(isEmpty(result) || isNonZero,
                                                  "a divisor may be 0");
  }
  node.require(isEmpty(result) || isNonZero, "divides by 0");
}

static Facts &applyBinary(Node &node, NumberOp op) {
  requireSameType(node, 0, 1);
  bool compares = op >= NumberOp::Equal && op <= NumberOp::GreaterOrEqual;
  ElementType type = node.getType(node.getType(0) == ElementType::Unknown);
  Facts &result = setBinaryOutput(node, compares ? ElementType::Bool : type);
  if (op == NumberOp::Div || op == NumberOp::Mod || op == NumberOp::Rem)
    requireDivisor(node, result.shape);
  if (alignsAtEnd(node))
    computeContents(node, op, node.getInput(0), node.getInput(1), result);
  return result;
}

template <NumberOp Kind> static void binary(Node &node) {
  applyBinary(node, Kind);
}

/// Torch writes `x // 2` as `Div(x, 2) - (Sign(x) != 1 and Mod(x, 2) != 0)`. If
/// no `x` is negative, either operand of the `And` may be true, but never both.
static void conjunction(Node &node) {
  Facts &result = applyBinary(node, NumberOp::And);
  if (node.hasFailed() || node.getOpset() < 7 || !result.elements.empty())
    return;
  if (node.getRangeWhere(1, 0, /*truth=*/true).greatest.getInteger().is(0))
    setRange(result, ElementRange::filledWith(Dim(0)));
}

static void modulo(Node &node) {
  applyBinary(node, node.getInt("fmod", 0) ? NumberOp::Rem : NumberOp::Mod);
}

static void bitShift(Node &node) {
  StringRef direction = node.getString("direction", "");
  node.require(direction == "LEFT" || direction == "RIGHT",
               "'direction' must be LEFT or RIGHT");
  applyBinary(node,
              direction == "LEFT" ? NumberOp::ShiftLeft : NumberOp::ShiftRight);
}

/// The exponent has a type of its own.
static void power(Node &node) {
  const Facts &base = node.getInput(0), &exponent = node.getInput(1);
  Facts &result = setBinaryOutput(node, base.type);
  if (base.elements.empty() || exponent.elements.empty() ||
      !alignsAtEnd(node) || node.hasFailed())
    return;
  ElementType type = isInteger(base.type) && isFloat(exponent.type)
                         ? ElementType::F64
                         : base.type;
  computeElements(result, [&](const Position &position) {
    return Number::apply(node, NumberOp::Pow,
                         getElement(base, position).convert(node, type),
                         getElement(exponent, position).convert(node, type),
                         type)
        .convert(node, base.type);
  });
}

static Facts &applyVariadic(Node &node, NumberOp op) {
  Facts &result = copyInput(node);
  for (size_t input = 1; input < node.getNumInputs(); ++input) {
    requireSameType(node, 0, input);
    Facts before = std::move(result);
    result = Facts(node.getOpset() < 8
                       ? requireSameShape(node, before.shape, input)
                       : broadcast(node, before.shape, node.getShape(input)),
                   before.type, before.origin);
    computeContents(node, op, before, node.getInput(input), result);
  }
  return result;
}

template <NumberOp Kind> static void variadic(Node &node) {
  applyVariadic(node, Kind);
}

/// ONNX Runtime multiplies by the reciprocal of the count.
static void mean(Node &node) {
  Facts &sum = applyVariadic(node, NumberOp::Add);
  Number share =
      Number::getFloat(1 / double(node.getNumInputs()), ElementType::F32);
  update(node, sum, NumberOp::Mul, getScalar(node, share, sum.type));
}

static void prelu(Node &node) {
  const Shape &input = node.getShape(0);
  Shape result = broadcast(node, input, node.getShape(1));
  if (result.hasRank() && !result.is(input)) {
    Predicate keepsShape = result.size() == input.size();
    for (auto [before, after] : llvm::zip(input, result))
      keepsShape = keepsShape && before == after;
    node.requirePortable(keepsShape,
                         "the slope expands the input from {0} to {1}",
                         input.str(), result.str());
  }
  node.setOutput(0, std::move(result));
}

/// The bounds on those elements of an operand of `Where` that it picks.
static ElementRange getPickedRange(Node &node, size_t input,
                                   ElementRange whole) {
  // The bounds of one column may be tighter than those of all that are picked.
  bool isColumn = node.getInput(input).ranges.size() > 1;
  if (!isInteger(node.getType(input)) || isFilled(whole) || isColumn)
    return whole;
  ElementRange picked = node.getRangeWhere(input, 0, /*truth=*/input == 1);
  return ElementRange::within(
      picked.least.isKnown() ? picked.least : whole.least,
      picked.greatest.isKnown() ? picked.greatest : whole.greatest);
}

static void where(Node &node) {
  requireSameType(node, 1, 2);
  const Facts &mask = node.getInput(0), &ifTrue = node.getInput(1),
              &ifFalse = node.getInput(2);
  Shape shape = broadcast(node, mask.shape, ifTrue.shape);
  Facts &result =
      node.setOutput(0, broadcast(node, shape, ifFalse.shape),
                     node.getType(ifTrue.type == ElementType::Unknown ? 2 : 1));
  if (ifTrue.origin == Origin::Input && ifFalse.origin == Origin::Input)
    result.origin = Origin::Input;
  if (node.hasFailed() || !canBound(ifTrue, ifFalse) ||
      computeElements(result, [&](const Position &position) {
        return Number::choose(getElement(mask, position).getInteger() != 0,
                              getElement(ifTrue, position),
                              getElement(ifFalse, position));
      }))
    return;
  combineRanges(result, {&mask, &ifTrue, &ifFalse},
                [&](ArrayRef<ElementRange> ranges) {
                  if (isFilled(ranges[0]) && ranges[0].least.getConstant())
                    return ranges[ranges[0].least.getConstant() == 0 ? 2 : 1];
                  ElementRange both =
                      ElementRange::unite(getPickedRange(node, 1, ranges[1]),
                                          getPickedRange(node, 2, ranges[2]));
                  both.loosen();
                  return both;
                });
}

namespace mlir::shapecalc::onnx {
void addElementwiseRules(RuleTable &table) {
  table.add("Elu Exp HardSigmoid LeakyRelu PRelu Selu Sigmoid Softplus "
            "Softsign Tanh",
            1, keepShape);
  table.add("Acos Asin Atan Cos Sin Tan", 7, keepShape);
  table.add("Acosh Asinh Atanh Cosh Erf Shrink Sinh", 9, keepShape);
  // It was an experimental op before opset 10.
  table.add("ThresholdedRelu", 1, keepShape);
  table.add("Celu", 12, keepShape);
  table.add("HardSwish", 14, keepShape);
  table.add("Mish", 18, keepShape);
  table.add("Gelu", 20, keepShape);
  table.add("Swish", 24, keepShape);
  table.add("IsNaN", 9, classify);
  table.add("IsInf", 10, classify);
  table.add("Abs", 1, unary<NumberOp::Abs>);
  table.add("Ceil", 1, unary<NumberOp::Ceil>);
  table.add("Floor", 1, unary<NumberOp::Floor>);
  table.add("Neg", 1, unary<NumberOp::Neg>);
  table.add("Not", 1, unary<NumberOp::Not>);
  table.add("BitwiseNot", 18, unary<NumberOp::Not>);
  table.add("Round", 11, unary<NumberOp::Round>);
  table.add("Sign", 9, unary<NumberOp::Sign>);
  table.add("Sqrt", 1, unary<NumberOp::Sqrt>);
  table.add("Log", 1, logarithm);
  table.add("Relu", 1, relu);
  table.add("Reciprocal", 1, reciprocal);
  table.add("Clip", 1, clip);
  table.add("Dropout", 1, dropout);

  table.add("Add", 1, binary<NumberOp::Add>);
  table.add("Sub", 1, binary<NumberOp::Sub>);
  table.add("Mul", 1, binary<NumberOp::Mul>);
  table.add("Div", 1, binary<NumberOp::Div>);
  table.add("And", 1, conjunction);
  table.add("Or", 1, binary<NumberOp::Or>);
  table.add("Xor", 1, binary<NumberOp::Xor>);
  table.add("BitwiseAnd", 18, binary<NumberOp::And>);
  table.add("BitwiseOr", 18, binary<NumberOp::Or>);
  table.add("BitwiseXor", 18, binary<NumberOp::Xor>);
  table.add("Equal", 1, binary<NumberOp::Equal>);
  table.add("Less", 1, binary<NumberOp::Less>);
  table.add("Greater", 1, binary<NumberOp::Greater>);
  table.add("LessOrEqual", 12, binary<NumberOp::LessOrEqual>);
  table.add("GreaterOrEqual", 12, binary<NumberOp::GreaterOrEqual>);
  table.add("Mod", 10, modulo);
  table.add("BitShift", 11, bitShift);
  table.add("Pow", 1, power);
  table.add("Sum", 1, variadic<NumberOp::Add>);
  table.add("Min", 1, variadic<NumberOp::Min>);
  table.add("Max", 1, variadic<NumberOp::Max>);
  table.add("Mean", 1, mean);
  table.add("PRelu", 7, prelu);
  table.add("Where", 9, where);
}
} // namespace mlir::shapecalc::onnx
