//===- Quantization.cpp - To and from quantized numbers, and ops on them --===//

#include "Operands.h"
#include "shapecalc/ONNX/Rules/RuleTable.h"
#include "shapecalc/Rules/Algebra.h"
#include "shapecalc/Rules/Joining.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

/// The scale and the zero point are one number each, or have one for each index
/// of an axis, or for each block along it.
static void requireParameters(Node &node) {
  if (!node.hasRank(1) || (node.has(2) && !node.hasRank(2)))
    return;
  const Shape &scale = node.getShape(1);
  const Shape &zero = node.has(2) ? node.getShape(2) : scale;
  int64_t block = node.getInt("block_size", 0);
  Predicate isPerTensor = isScalar(scale);
  node.require(!isPerTensor || (isScalar(zero) && block == 0),
               "with one scale there must be one zero point, and no blocks");
  if (isPerTensor.isTrue() || !node.hasRank(0))
    return;

  Shape expected = node.getShape(0);
  auto rank = int64_t(expected.size());
  int64_t axis = node.getInt("axis", 1);
  bool hasAxis = axis >= -rank && axis < rank;
  node.require(isPerTensor || hasAxis, Label::AxisRange, axis, rank);
  if (!hasAxis)
    return;
  Dim &extent = expected[axis < 0 ? axis + rank : axis];
  if (block > 0)
    extent = ceilDiv(extent, block);
  else
    expected = Shape{extent};
  for (const Shape *shape : {&scale, &zero}) {
    Predicate holds = isPerTensor || hasExtents(*shape, expected);
    if (!holds.isTrue())
      node.require(holds, "the {0} must have the shape {1}, but has {2}",
                   shape == &scale ? "scale" : "zero point", expected.str(),
                   shape->str());
  }
}

static void quantizeLinear(Node &node) {
  requireParameters(node);
  const Shape &input = node.getShape(0);
  // The kernel for blocks crashes on most empty inputs.
  if (node.getInt("block_size", 0))
    for (size_t axis = input.size() > 1; axis < input.size(); ++axis)
      requireNotEmpty(node, input, axis);
  node.setOutput(0, input,
                 node.has(2)
                     ? node.getType(2)
                     : node.getElementType("output_dtype", ElementType::U8));
}

static void dequantizeLinear(Node &node) {
  requireParameters(node);
  node.setOutput(0, node.getShape(0),
                 node.getElementType("output_dtype", node.getType(1)));
}

static void dynamicQuantizeLinear(Node &node) {
  node.setOutput(0, node.getShape(0), ElementType::U8);
  node.setOutput(1, Shape(), ElementType::F32);
  node.setOutput(2, Shape(), ElementType::U8);
}

// In the ops below, each quantized tensor is followed by its scale and its zero
// point. Those of the result come last, except in `QLinearConcat`.

static Shape broadcastInputs(Node &node, ArrayRef<size_t> inputs) {
  SmallVector<Shape, 3> shapes;
  for (size_t input : inputs) {
    if (!node.hasRank(input))
      return Shape::unranked();
    shapes.push_back(node.getShape(input));
  }
  return rules::elementwise(node, shapes);
}

static void qLinearUnary(Node &node) {
  requireScalars(node, {1, 2, 3, 4});
  keepShape(node);
}

static void qLinearSoftmax(Node &node) {
  if (node.hasRank(0))
    node.resolveAxis(node.getInt("axis", -1), node.getShape(0).size());
  // ONNX Runtime makes no output for an empty input.
  requireNotEmpty(node, 0, "the input");
  qLinearUnary(node);
}

static void qLinearBinary(Node &node) {
  requireRankZero(node, {1, 2, 4, 5, 6, 7});
  node.setOutput(0, broadcastInputs(node, {0, 3}));
}

static void qLinearWhere(Node &node) {
  requireScalars(node, {2, 3, 5, 6, 7, 8});
  node.setOutput(0, broadcastInputs(node, {0, 1, 4}), node.getType(1));
}

static void mulInteger(Node &node) {
  requireScalars(node, {1, 3});
  node.setOutput(0, broadcastInputs(node, {0, 2}), ElementType::I32);
}

static void qLinearConcat(Node &node) {
  size_t count = node.getNumInputs();
  if (!node.require(count >= 5 && count % 3 == 2,
                    "needs a scale and a zero point for each tensor"))
    return;
  requireScalars(node, {0, 1});
  SmallVector<Shape> parts;
  for (size_t input = 2; input < count; input += 3) {
    requireScalars(node, {input + 1, input + 2});
    if (!node.hasRank(input))
      return;
    parts.push_back(node.getShape(input));
  }
  node.setOutput(0, rules::concat(node, parts, node.getRequiredInt("axis")),
                 node.getType(1));
}

static Shape reduce(Node &node) {
  rules::ReduceOptions options;
  options.keepDims = node.getInt("keepdims", 1);
  if (node.getListLength("axes"))
    options.axes = node.getConstants(node.getNumInputs(), "axes");
  return node.hasRank(0) ? rules::reduce(node, node.getShape(0), options)
                         : Shape::unranked();
}

static void qLinearReduceMean(Node &node) {
  requireRankZero(node, {1, 2, 3, 4});
  node.setOutput(0, reduce(node));
}

static void reduceSumInteger(Node &node) {
  node.setOutput(0, reduce(node),
                 isUnsigned(node.getType(0)) ? ElementType::U32
                                             : ElementType::I32);
}

/// A `Gather` from a table that is quantized in blocks. A table of bytes may
/// pack several elements into each.
static void gatherBlockQuantized(Node &node) {
  if (!node.hasRankAtLeast(0, 1) || !node.hasRank(1))
    return;
  Shape table = node.getShape(0);
  std::optional<size_t> axis =
      node.resolveAxis(node.getInt("gather_axis", 0), table.size());
  std::optional<size_t> blocked =
      node.resolveAxis(node.getInt("quantize_axis", 1), table.size());
  if (!axis || !blocked)
    return;
  Dim packed = node.getType(0) == ElementType::U8
                   ? divideEvenly(node, 8, readCount(node, "bits", 4),
                                  "the width of a byte")
                   : 1;
  table.back() *= packed;
  Shape blocks = table;
  blocks[*blocked] =
      ceilDiv(table[*blocked], readCount(node, "block_size", 128));
  requireShape(node, 2, "the tensor of scales", blocks);
  blocks[*blocked] = ceilDiv(blocks[*blocked], packed);
  requireShape(node, 3, "the tensor of zero points", blocks);
  requireIndicesBelow(node, 1, table[*axis], *axis, -table[*axis]);

  const Shape &indices = node.getShape(1);
  table.insert(table.erase(table.begin() + *axis), indices.begin(),
               indices.end());
  node.setOutput(0, std::move(table), node.getType(2));
}

static void quantizeWithOrder(Node &node) {
  node.setOutput(0, node.getShape(0),
                 node.getElementType("to", ElementType::I8));
}

namespace mlir::shapecalc::onnx {
void addQuantizationRules(RuleTable &table) {
  table.add("QuantizeLinear", 10, quantizeLinear);
  table.add("DequantizeLinear", 10, dequantizeLinear);
  table.add("DynamicQuantizeLinear", 11, dynamicQuantizeLinear);

  auto add = [&](StringRef opTypes, RuleTable::Rule rule) {
    table.add(opTypes, 1, rule, microsoftDomain);
  };
  add("QuantizeLinear", quantizeLinear);
  add("DequantizeLinear", dequantizeLinear);
  add("QLinearLeakyRelu QLinearSigmoid QOrderedGelu", qLinearUnary);
  add("QLinearSoftmax", qLinearSoftmax);
  add("QLinearAdd QLinearMul", qLinearBinary);
  add("QLinearWhere", qLinearWhere);
  add("QLinearConcat", qLinearConcat);
  add("QLinearReduceMean", qLinearReduceMean);
  add("MulInteger", mulInteger);
  add("ReduceSumInteger", reduceSumInteger);
  add("GatherBlockQuantized", gatherBlockQuantized);
  add("QuantizeWithOrder DequantizeWithOrder", quantizeWithOrder);
}
} // namespace mlir::shapecalc::onnx
