//===- Normalizations.cpp - Normalizations --------------------------------===//

#include "Operands.h"
#include "shapecalc/ONNX/Rules/RuleTable.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

static void batchNormalization(Node &node) {
  if (!node.hasRankAtLeast(0, 1))
    return;
  const Shape &input = node.getShape(0);
  requireImplemented(node, input.size() >= 2, "an input without channels");
  Shape statistics = {input.size() >= 2 ? input[1] : 1};
  if (!node.getInt("spatial", 1) && node.getOpset() >= 7)
    statistics = ArrayRef<Dim>(input).drop_front();
  requireShape(node, 1, "the scale", statistics);
  requireShape(node, 2, "the bias", statistics);
  requireShape(node, 3, "the mean", statistics);
  requireShape(node, 4, "the variance", statistics);
  keepShape(node);
  for (size_t output = 1; output < node.getNumOutputs(); ++output)
    node.setOutput(output, statistics, node.getType(3));
}

static void instanceNormalization(Node &node) {
  if (!node.hasRankAtLeast(0, 3))
    return;
  requireShape(node, 1, "the scale", node.getShape(0)[1]);
  requireShape(node, 2, "the bias", node.getShape(0)[1]);
  keepShape(node);
}

/// Before opset 21 there is a scale for each group, and not for each channel.
static void groupNormalization(Node &node) {
  if (!node.hasRankAtLeast(0, 2))
    return;
  Dim channels = node.getShape(0)[1], groups = readCount(node, "num_groups");
  divideEvenly(node, channels, groups, "the count of channels");
  Dim count = node.getOpset() < 21 ? groups : channels;
  for (auto [input, role] : {std::pair(1, "the scale"), {2, "the bias"}}) {
    // ONNX Runtime has no kernel, and runs the op as reshapes and broadcasts.
    Dim given = node.getShape(input).getElementCount();
    node.require(given == count || given == 1,
                 "{0} needs {1} elements, but has {2}", role, count, given);
    node.requirePortable(hasExtents(node.getShape(input), count),
                         "{0} should be a list of {1} elements", role, count);
  }
  requireNotEmpty(node, 0, "the input");
  keepShape(node);
}

/// The shape of the statistics, where the axes from `axis` on are normalized.
static Shape normalizeLayer(Node &node, size_t scale, size_t bias) {
  if (!node.hasRank(0))
    return Shape::unranked();
  Shape statistics = node.getShape(0);
  requireExpandsTo(node, scale, "the scale", statistics);
  requireExpandsTo(node, bias, "the bias", statistics);
  std::optional<size_t> first =
      node.resolveAxis(node.getInt("axis", -1), statistics.size());
  for (size_t axis = first.value_or(0); axis < statistics.size(); ++axis) {
    requireNotEmpty(node, statistics, axis);
    statistics[axis] = 1;
  }
  return statistics;
}

static void layerNormalization(Node &node) {
  Shape statistics = normalizeLayer(node, 1, 2);
  node.setOutput(0, node.getShape(0), node.getType(1));
  for (size_t output = 1; output < node.getNumOutputs(); ++output)
    node.setOutput(output, statistics,
                   node.getElementType("stash_type", ElementType::F32));
}

static void orderedLayerNormalization(Node &node) {
  normalizeLayer(node, 2, 3);
  keepShape(node);
}

/// Adds input 1 and a bias, and normalizes the last axis.
static void skipLayerNormalization(Node &node) {
  if (!hasRankBetween(node, 0, 2, 3) ||
      !hasRankBetween(node, 1, 2, node.getShape(0).size()))
    return;
  const Shape &input = node.getShape(0);
  Shape skip = node.getShape(1);
  llvm::copy(ArrayRef<Dim>(input).take_back(2), skip.end() - 2);
  requireShape(node, 1, "the skip connection", skip);
  if (skip.size() == 3 && !skip[0].is(input[0])) {
    // ONNX Runtime repeats or cuts the skip connection to any batch.
    node.require(skip[0] >= 1 || input.getElementCount() == 0,
                 Label::ExtentPositive, "the skip connection", 0, skip[0]);
    node.requirePortable(skip[0] == input[0] || skip[0] == 1,
                         "the skip connection has a batch of {0} for {1}",
                         skip[0], input[0]);
  }
  requireNotEmpty(node, input, input.size() - 1);
  requireShape(node, 2, "the scale", input.back());
  for (size_t bias : {3, 4})
    requireShape(node, bias, "the bias", input.back());
  for (size_t output : {0, 3})
    node.setOutput(output, input);
  for (size_t output : {1, 2})
    node.setOutput(output, withLast(input, 1), ElementType::F32);
}

static void fusedGroupNormalization(Node &node) {
  Shape image = readShape(node, 0, "the input", 4);
  Dim channels = image[node.getInt("channels_last", 1) ? 3 : 1];
  divideEvenly(node, channels, readCount(node, "groups"),
               "the count of channels");
  requireShape(node, 1, "the scale", channels);
  for (size_t bias : {2, 4})
    requireShape(node, bias, "the bias", channels);
  requireAnyShape(node, 3, "the skip connection",
                  {image, {image[0], channels}, {image[0], 1, 1, channels}});
  for (size_t output : {0, 1})
    node.setOutput(output, image);
}

static void localResponseNormalization(Node &node) {
  if (!node.hasRankAtLeast(0, 2))
    return;
  const Shape &input = node.getShape(0);
  requireImplemented(node, input.size() == 4, "this op at any rank but 4");
  requireNotEmpty(node, input, 1);
  requireImplemented(node, readCount(node, "size") % 2 == 1, "an even size");
  keepShape(node);
}

static void meanVarianceNormalization(Node &node) {
  static constexpr int64_t allButChannels[] = {0, 2, 3};
  if (node.hasRank(0))
    for (int64_t axis : node.getInts("axes").value_or(allButChannels))
      node.resolveAxis(axis, node.getShape(0).size());
  keepShape(node);
}

static void lpNormalization(Node &node) {
  const Shape &input = node.getShape(0);
  if (node.hasRank(0))
    if (auto axis = node.resolveAxis(node.getInt("axis", -1), input.size()))
      requireNotEmpty(node, input, *axis);
  keepShape(node);
}

namespace mlir::shapecalc::onnx {
void addNormalizationRules(RuleTable &table) {
  table.add("BatchNormalization", 1, batchNormalization);
  table.add("InstanceNormalization", 1, instanceNormalization);
  table.add("GroupNormalization", 18, groupNormalization);
  // ONNX Runtime had these two ops before ONNX defined `LayerNormalization`.
  table.add("LayerNormalization SimplifiedLayerNormalization", 1,
            layerNormalization);
  table.add("RMSNormalization", 23, layerNormalization);
  table.add("LRN", 1, localResponseNormalization);
  table.add("MeanVarianceNormalization", 1, meanVarianceNormalization);
  table.add("LpNormalization", 1, lpNormalization);

  table.add("SkipLayerNormalization SkipSimplifiedLayerNormalization", 1,
            skipLayerNormalization, microsoftDomain);
  table.add("GroupNorm SkipGroupNorm", 1, fusedGroupNormalization,
            microsoftDomain);
  table.add("QOrderedLayerNormalization", 1, orderedLayerNormalization,
            microsoftDomain);
}
} // namespace mlir::shapecalc::onnx
