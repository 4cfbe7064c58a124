//===- Transformers.cpp - The other parts that ONNX Runtime fuses ---------===//

#include "Operands.h"
#include "shapecalc/ONNX/Rules/RuleTable.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

/// Adds up the embeddings of words, positions and segments, and normalizes.
static void embed(Node &node, std::optional<size_t> positions) {
  Shape tokens = readShape(node, 0, "the tensor of tokens", 2);
  requireShape(node, 1, "the tensor of segments", tokens);
  requireShape(node, 7, "the mask", tokens);
  Dim hidden = readShape(node, 2, "the table of words", 2)[1];
  auto readRows = [&](size_t input, const char *role) {
    Dim rows = readShape(node, input, role, 2)[0];
    requireShape(node, input, role, {rows, hidden});
    return rows;
  };
  requireIndicesBelow(node, 0, readRows(2, "the table of words"), 0);
  if (node.has(1))
    requireIndicesBelow(node, 1, readRows(4, "the table of segments"), 0);
  Dim longest = readRows(3, "the table of positions");
  if (positions && node.has(*positions)) {
    requireAnyShape(node, *positions, "the tensor of positions",
                    {tokens, {1, tokens[1]}});
    requireIndicesBelow(node, *positions, longest, 0);
  } else {
    node.require(tokens[1] <= longest || tokens[0] == 0, Label::IndexRange, 0,
                 tokens[1] - 1, longest);
  }
  requireShape(node, 5, "the scale", hidden);
  requireShape(node, 6, "the bias", hidden);

  for (size_t output : {0, 2})
    node.setOutput(output, {tokens[0], tokens[1], hidden},
                   node.getType(positions ? 2 : 8));
  node.setOutput(1, {tokens[0]}, ElementType::I32);
}

static void quantizedEmbed(Node &node) {
  embed(node, std::nullopt);
  requireScalars(node, {8, 9, 10, 11, 12, 13, 14, 15, 16, 17});
}

static void removePadding(Node &node) {
  Shape input = readShape(node, 0, "the input", 3);
  requireShape(node, 1, "the list of lengths", input[0]);
  node.setOutput(0, {node.createDataSize(0, input[0] * input[1]), input[2]});
  node.setOutput(1, {input[0], input[1]}, ElementType::I32);
  node.setOutput(2, {input[0] + 1}, ElementType::I32);
  node.setOutput(3, {1}, ElementType::I32);
}

static void restorePadding(Node &node) {
  Shape result = readShape(node, 1, "the tensor of offsets", 2);
  result.push_back(readShape(node, 0, "the input", 2)[1]);
  node.setOutput(0, std::move(result));
}

static void relativePositionBias(Node &node) {
  Dim heads = readShape(node, 0, "the table", 2)[1];
  Dim queries = node.getSize(1), keys = node.getSize(2);
  node.same(queries, keys,
            "needs as many queries as keys, but has {0} and {1}");
  node.setOutput(0, {1, heads, queries, keys});
}

static void gatedRelativePositionBias(Node &node) {
  // With offsets, the query is a list of tokens without their padding.
  bool isPacked = node.has(6);
  Shape query = readShape(node, 0, "the query", isPacked ? 2 : 3);
  Shape tokens =
      isPacked ? readShape(node, 6, "the tensor of offsets", 2) : query;
  Dim heads = readCount(node, "num_heads");
  Dim gates = readShape(node, 3, "the weight", 2)[1];
  Shape result = {1, heads, tokens[1], tokens[1]};
  requireShape(node, 1, "the query's bias", query.back());
  requireShape(node, 2, "the position bias", result);
  requireShape(
      node, 3, "the weight",
      {divideEvenly(node, query.back(), heads, "the hidden size"), gates});
  requireShape(node, 4, "the bias", gates);
  requireShape(node, 5, "the tensor of factors", {1, heads, 1, 1});
  result[0] = tokens[0];
  node.setOutput(0, std::move(result));
  if (node.countsMultiplyAdds())
    node.setMultiplyAdds(tokens[0] * tokens[1] * query.back() * gates);
}

/// A mixture of experts sends each token through `k` of them. An expert has two
/// layers, and perhaps a third that gates the first.
static void mixExperts(Node &node, bool isQuantized) {
  if (!hasRankBetween(node, 0, 2, 3))
    return node.setMultiplyAdds(Dim::unknown());
  const Shape &input = node.getShape(0);
  Dim hidden = input.back(), tokens = product(ArrayRef<Dim>(input).drop_back());
  Dim experts = readShape(node, 1, "the router's scores", 2)[1];
  requireShape(node, 1, "the router's scores", {tokens, experts});
  Dim chosen = readCount(node, "k", 1);
  node.require(chosen <= experts, "picks {0} of only {1} experts", chosen,
               experts);

  // Each layer has a weight, a scale if it is quantized, and a bias.
  size_t step = isQuantized ? 3 : 2;
  Dim packed =
      isQuantized
          ? divideEvenly(node, 8, readCount(node, "expert_weight_bits", 4),
                         "the width of a byte")
          : 1;
  Shape second = readShape(node, 2 + step, "the second weight", 3);
  Dim inner = divideEvenly(node, second[1] * second[2] * packed, hidden,
                           "the size of an expert");
  Dim products;
  auto requireLayer = [&](size_t weight, Dim inputs, Dim outputs) {
    if (!node.has(weight))
      return;
    // Older files have the second form.
    requireAnyShape(node, weight, "a weight",
                    {{experts, outputs, floorDiv(inputs, packed)},
                     {experts, inputs, floorDiv(outputs, packed)}});
    if (isQuantized) {
      Shape scales = {experts, outputs};
      if (int64_t block = node.getInt("block_size", 0);
          block > 0 && node.getShape(weight + 1).size() == 3)
        scales.push_back(ceilDiv(inputs, block));
      requireShape(node, weight + 1, "the tensor of scales", scales);
    }
    requireShape(node, weight + step - 1, "a bias", {experts, outputs});
    products += inputs * outputs;
  };
  bool hasFusedGate = node.getString("activation_type", "") == "swiglu" &&
                      !node.has(2 + 2 * step);
  requireLayer(2, hidden, hasFusedGate ? inner * 2 : inner);
  requireLayer(2 + step, inner, hidden);
  requireLayer(2 + 2 * step, hidden, inner);
  keepShape(node);
  if (node.countsMultiplyAdds())
    node.setMultiplyAdds(tokens * chosen * products);
}

/// Generates tokens with the graphs in its attributes, up to a longest length.
/// Returns the batch and that length.
static Shape search(Node &node) {
  node.giveUp("its decoder is not followed");
  node.setMultiplyAdds(Dim::unknown());
  if (!hasRankBetween(node, 0, 2, 3))
    return Shape::filled(2, Dim::unknown());
  return {node.getShape(0)[0], node.getSize(1)};
}

static void beamSearch(Node &node) {
  Shape result = search(node);
  Dim beams = node.getSize(3), kept = node.getSize(4);
  node.require(kept <= beams, "returns {0} sequences of only {1} beams", kept,
               beams);
  node.setOutput(0, {result[0], kept, result[1]}, ElementType::I32);
  ElementType type = node.has(5) ? node.getType(5) : ElementType::Unknown;
  node.setOutput(1, {result[0], kept}, type);
  node.setOutput(2, {Dim::unknown(), result[0], beams, Dim::unknown()}, type);
}

static void greedySearch(Node &node) {
  node.setOutput(0, search(node), ElementType::I32);
}

static void nGramRepeatBlock(Node &node) {
  Shape scores = readShape(node, 1, "the tensor of scores", 2);
  Shape tokens = readShape(node, 0, "the tensor of tokens", 2);
  node.same(tokens[0], scores[0], Label::ExtentsMatch, 0);
  requireIndicesBelow(node, 0, scores[1], 1);
  node.setOutput(0, std::move(scores), node.getType(1));
}

/// The path through a matrix of costs, from one corner to the other.
static void dynamicTimeWarping(Node &node) {
  if (!hasRankBetween(node, 0, 2, 3))
    return;
  Shape costs = node.getShape(0);
  Dim columns = costs.pop_back_val(), rows = costs.pop_back_val();
  node.same(product(costs), 1, Label::ExtentExpected, "the matrix of costs", 0);
  node.setOutput(0,
                 {2, node.createDataSize(min(rows * columns, 1),
                                         max(rows + columns - 1, 0))},
                 ElementType::I32);
}

namespace mlir::shapecalc::onnx {
void addTransformerRules(RuleTable &table) {
  auto add = [&](StringRef opTypes, RuleTable::Rule rule) {
    table.add(opTypes, 1, rule, microsoftDomain);
  };
  add("EmbedLayerNormalization", [](Node &node) { embed(node, 8); });
  add("QEmbedLayerNormalization", quantizedEmbed);
  add("RemovePadding", removePadding);
  add("RestorePadding", restorePadding);
  add("RelativePositionBias", relativePositionBias);
  add("GatedRelativePositionBias", gatedRelativePositionBias);
  add("MoE", [](Node &node) { mixExperts(node, false); });
  add("QMoE", [](Node &node) { mixExperts(node, true); });
  add("BeamSearch WhisperBeamSearch", beamSearch);
  add("GreedySearch Sampling", greedySearch);
  add("NGramRepeatBlock", nGramRepeatBlock);
  add("DynamicTimeWarping", dynamicTimeWarping);
}
} // namespace mlir::shapecalc::onnx
