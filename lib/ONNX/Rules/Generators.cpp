//===- Generators.cpp - Ops that make a tensor from a few numbers ---------===//

#include "Contents.h"
#include "Operands.h"

#include "shapecalc/ONNX/Rules/RuleTable.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

using NumberOp = Number::Op;

static Shape requireExtents(Node &node, ArrayRef<Dim> sizes) {
  for (auto [axis, size] : llvm::enumerate(sizes))
    node.require(size >= 0, Label::EntryNonNegative, "shape", axis, size);
  return sizes;
}

static void constantOfShape(Node &node) {
  node.require(!node.getShape(0).hasRank() || !node.getShape(0).empty(),
               Label::MinRank, "the shape", 1, 0);
  std::optional<SmallVector<Dim, 4>> sizes = node.getSizes(0);
  std::optional<Facts> value = node.getTensor("value");
  if (value)
    node.require(value->shape.getElementCount() == 1,
                 "'value' must have one element, but has {0}",
                 value->shape.getElementCount());
  Facts &result = node.setOutput(
      0, sizes ? requireExtents(node, *sizes) : Shape::unranked(),
      value ? value->type : ElementType::F32);
  setRange(result, value ? value->getRange()
                         : ElementRange::filledWith(
                               Number::getFloat(0, ElementType::F32)));
}

static void integerRange(Node &node) {
  Dim start = node.getSize(0), limit = node.getSize(1), delta = node.getSize(2);
  if (!node.require(delta != 0, "'delta' must not be 0"))
    return;
  // The range needs no `max`, since the bounds of an empty tensor mean nothing.
  Dim count = ceilDiv(limit - start, delta);
  setRange(node.setOutput(0, {max(count, 0)}),
           getProgression(start, delta, count, getAxisBit(0, 1)));
}

/// ONNX Runtime subtracts in the element type and divides in `double`, so a
/// range from 0 to 1 in steps of `0.01f` has 101 elements.
static void floatRange(Node &node) {
  ElementType type = node.getType(0), wide = ElementType::F64;
  auto getOperand = [&](size_t input) {
    const std::vector<Number> &elements = node.getInput(input).elements;
    return elements.empty() ? Number() : elements[0];
  };
  Number start = getOperand(0), limit = getOperand(1), delta = getOperand(2);
  Dim isNonZero = delta.getConstant()
                      ? Dim(delta.getConstant() != 0)
                      : delta.convert(node, ElementType::Bool).getInteger();
  if (isNonZero.isUnknown())
    node.giveUp("its 'delta' is not known, and may be 0");
  else if (!node.require(isNonZero != 0, "'delta' must not be 0"))
    return;
  Number span = Number::apply(node, NumberOp::Sub, limit, start, type);
  Number steps = Number::apply(node, NumberOp::Div, span.convert(node, wide),
                               delta.convert(node, wide), wide);
  Dim count = Number::apply(node, NumberOp::Ceil, steps, wide)
                  .convert(node, ElementType::I64)
                  .getInteger();
  Facts &result = node.setOutput(0, {max(count, 0)});
  if (count.isUnknown() && result.origin == Origin::Data)
    result.shape[0] = node.createDataSize(0, Dim::unknown());

  // Each element is the previous one plus `delta`, so rounding errors add up.
  Number next = start;
  if (computeElements(result, [&](const Position &) {
        return std::exchange(
            next, Number::apply(node, NumberOp::Add, next, delta, type));
      }))
    return;
  auto getWhole = [&](const Number &number) {
    Number whole = number.convert(node, ElementType::I64);
    return number.getConstant() && number.getConstant() == whole.getConstant()
               ? whole.getInteger()
               : Dim::unknown();
  };
  ElementRange whole =
      getProgression(getWhole(start), getWhole(delta), count, getAxisBit(0, 1));
  constexpr double maxExact = 1 << 24;
  if (whole.least.getConstant().value_or(0) >= -maxExact &&
      whole.greatest.getConstant().value_or(0) <= maxExact)
    setRange(result, convertRange(node, whole, type));
}

static void range(Node &node) {
  for (size_t input : {0, 1, 2}) {
    requireSameType(node, 0, input);
    requireScalars(node, input);
  }
  if (isInteger(node.getType(0)))
    integerRange(node);
  else
    floatRange(node);
}

static void eyeLike(Node &node) {
  Facts &result = node.setOutput(0, node.getShape(0, 2),
                                 node.getElementType("dtype", node.getType(0)));
  result.origin = std::min(result.origin, Origin::Sizes);
  if (isInteger(result.type))
    setRange(result, ElementRange::within(Dim(0), Dim(1)));
}

static void oneHot(Node &node) {
  requireScalars(node, 1);
  requireShape(node, 2, "the values", Dim(2));
  const Facts &given = node.getInput(1);
  Dim depth =
      isFloat(given.type) && given.elements.size() == 1
          ? given.elements[0].convert(node, ElementType::I64).getInteger()
          : node.getSize(1);
  node.require(depth >= 1, Label::CountPositive, "depth", depth);
  const Facts &indices = node.getInput(0), &values = node.getInput(2);
  Facts &result = node.setOutput(0, indices.shape, values.type);
  if (!node.hasRank(0))
    return;
  std::optional<size_t> axis =
      node.resolveAxis(node.getInt("axis", -1), indices.shape.size() + 1);
  if (!axis)
    return;
  // ONNX Runtime divides by the product of these extents.
  node.require(!isEmpty(ArrayRef<Dim>(indices.shape).take_front(*axis)),
               "the axes before axis {0} must not be empty", *axis);
  result.shape.insert(result.shape.begin() + *axis, depth);
  if (indices.elements.empty() || values.elements.size() != 2 ||
      !computeElements(result, [&](Position position) {
        int64_t place = position[*axis];
        position.erase(position.begin() + *axis);
        Dim index = getElement(indices, position)
                        .convert(node, ElementType::I64)
                        .getInteger();
        return Number::choose(index == place || index == place - depth,
                              values.elements[1], values.elements[0]);
      }))
    setRange(result, getLooseRange(&values));
}

static void randomOfShape(Node &node) {
  std::optional<SmallVector<Dim, 4>> sizes = node.getSizes(0, "shape");
  if (node.require(sizes.has_value(), "needs the attribute 'shape'"))
    node.setOutput(0, Facts(requireExtents(node, *sizes),
                            node.getElementType("dtype", ElementType::F32)));
}

static void randomLike(Node &node) {
  node.setOutput(0, Facts(node.getShape(0),
                          node.getElementType("dtype", node.getType(0))));
}

static void multinomial(Node &node) {
  Shape input = node.getShape(0, 2);
  for (auto [axis, extent] : llvm::enumerate(input))
    node.require(extent >= 1, Label::ExtentPositive, "the input", axis, extent);
  int64_t samples = node.getInt("sample_size", 1);
  node.require(samples >= 1, Label::CountPositive, "sample_size", samples);
  setRange(
      node.setOutput(0, Facts({input[0], samples},
                              node.getElementType("dtype", ElementType::I32))),
      ElementRange::within(Dim(0), input[1] - 1));
}

namespace mlir::shapecalc::onnx {
void addGeneratorRules(RuleTable &table) {
  table.add("ConstantOfShape", 9, constantOfShape);
  table.add("Range", 11, range);
  table.add("EyeLike", 9, eyeLike);
  table.add("OneHot", 9, oneHot);
  table.add("RandomNormal RandomUniform", 1, randomOfShape);
  table.add("RandomNormalLike RandomUniformLike", 1, randomLike);
  table.add("Bernoulli", 15, randomLike);
  table.add("Multinomial", 7, multinomial);
}
} // namespace mlir::shapecalc::onnx
