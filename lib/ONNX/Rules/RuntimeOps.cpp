//===- RuntimeOps.cpp - The rest of ONNX Runtime's own ops ----------------===//

#include "Operands.h"
#include "shapecalc/ONNX/Rules/RuleTable.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

/// For a contrib op that has since become a standard op with the same inputs.
static void runStandardRule(Node &node, StringRef opType) {
  RuleTable::get().find(defaultDomain, opType,
                        *getNewestOpset(defaultDomain))(node);
}

/// Input 1, if there is one, is added along the last axis.
static void addBias(Node &node) {
  if (node.hasRankAtLeast(0, 1))
    requireShape(node, 1, "the bias", node.getShape(0).back());
  requireNotEmpty(node, 1, "the bias");
  keepShape(node);
}

static void biasAdd(Node &node) {
  requireShape(node, 2, "the skip connection",
               readShape(node, 0, "the input", 3));
  addBias(node);
}

/// One half of the last axis gates the other.
static void biasSplitGelu(Node &node) {
  Shape input = readShape(node, 0, "the input", 3);
  requireShape(node, 1, "the bias", input[2]);
  node.setOutput(
      0, withLast(input, divideEvenly(node, input[2], 2, "the hidden size")));
}

static void biasSoftmax(Node &node) {
  if (node.hasRank(0)) {
    node.resolveAxis(node.getInt("axis", 1), node.getShape(0).size());
    requireExpandsTo(node, 1, "the bias", node.getShape(0));
  }
  keepShape(node);
}

/// The mask has a boolean for each element, or a bit in the `Bitmask` ops.
static void dropOut(Node &node) {
  const Shape &input = node.getShape(0);
  keepShape(node);
  if (node.getOpType().starts_with("Bitmask"))
    node.setOutput(1, {ceilDiv(input.getElementCount(), 32)}, ElementType::U32);
  else
    node.setOutput(1, input, ElementType::Bool);
}

static void biasDropout(Node &node) {
  if (node.hasRankAtLeast(0, 1)) {
    const Shape &input = node.getShape(0);
    requireAnyShape(node, 1, "the bias", {{input.back()}, input});
    requireShape(node, 2, "the residual", input);
  }
  dropOut(node);
}

static void isAllFinite(Node &node) {
  node.setOutput(0, Shape(), ElementType::Bool);
}

/// The windows along an axis, with their elements on a new last axis.
static void unfoldTensor(Node &node) {
  if (!node.hasRank(0))
    return;
  Shape result = node.getShape(0);
  std::optional<size_t> axis =
      node.resolveAxis(node.getInt("dim", -1), result.size());
  if (!axis)
    return;
  Dim window = readCount(node, "size"), &extent = result[*axis];
  node.require(window <= extent, Label::WindowFits, *axis, window, extent);
  extent = floorDiv(extent - window, readCount(node, "step", 1)) + 1;
  result.push_back(window);
  node.setOutput(0, std::move(result));
}

static void torchEmbedding(Node &node) {
  Shape table = readShape(node, 0, "the table", 2), result = node.getShape(1);
  requireIndicesBelow(node, 1, table[0], 0);
  if (node.hasRank(1))
    result.push_back(table[1]);
  node.setOutput(0, std::move(result));
}

static void range(Node &node) {
  if (node.has(2))
    return runStandardRule(node, "Range");
  if (!isInteger(node.getType(0)))
    return node.giveUp("it has floats but no step");
  node.setOutput(0, {max(node.getSize(1) - node.getSize(0), 0)});
}

/// The distinct elements, which of them each element is, and their counts.
static void unique(Node &node) {
  Dim length = readShape(node, 0, "the input", 1)[0];
  Dim distinct = node.createDataSize(min(length, 1), length);
  node.setOutput(0, {distinct});
  node.setOutput(1, {length}, ElementType::I64);
  node.setOutput(2, {distinct}, ElementType::I64);
}

namespace mlir::shapecalc::onnx {
void addRuntimeRules(RuleTable &table) {
  table.add("Affine ParametricSoftplus Scale ScaledTanh", 1, keepShape);
  table.add("DynamicSlice", 1,
            [](Node &node) { runStandardRule(node, "Slice"); });
  table.add("MemcpyFromHost MemcpyToHost", 1,
            [](Node &node) { node.setOutput(0, node.getInput(0)); });

  auto add = [&](StringRef opTypes, RuleTable::Rule rule) {
    table.add(opTypes, 1, rule, microsoftDomain);
  };
  add("Gelu QuickGelu SampleOp", keepShape);
  add("BiasGelu FastGelu", addBias);
  add("BiasAdd", biasAdd);
  add("BiasSplitGelu", biasSplitGelu);
  add("BiasSoftmax", biasSoftmax);
  add("BitmaskDropout", dropOut);
  add("BiasDropout BitmaskBiasDropout", biasDropout);
  add("GatherND Pad Trilu",
      [](Node &node) { runStandardRule(node, node.getOpType()); });
  add("ExpandDims", [](Node &node) { runStandardRule(node, "Unsqueeze"); });
  add("Range", range);
  add("Unique", unique);
  add("IsAllFinite", isAllFinite);
  add("UnfoldTensor", unfoldTensor);
  add("TorchEmbedding", torchEmbedding);
}
} // namespace mlir::shapecalc::onnx
