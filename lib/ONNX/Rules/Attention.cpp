//===- Attention.cpp - Standard attention, and rotary embeddings ----------===//

#include "Heads.h"
#include "Operands.h"
#include "shapecalc/ONNX/Rules/RuleTable.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

/// Reads an operand as `[batch, heads, sequence, width]`. At rank 3 the heads
/// are concatenated on the last axis, and the attribute `name` gives their
/// number.
static Shape readHeads(Node &node, size_t input, const char *role, size_t rank,
                       StringRef name) {
  Shape shape = readShape(node, input, role, rank);
  if (rank == 4)
    return shape;
  Dim heads = readCount(node, name);
  return {shape[0], heads, shape[1],
          divideEvenly(node, shape[2], heads, "the hidden size")};
}

/// `groups` is the number of key heads.
static void requireMask(Node &node, const Heads &heads, Dim groups) {
  if (!node.has(3) || !hasRankBetween(node, 3, 1, 4))
    return;
  Shape mask = node.getShape(3);
  bool hasQueries = mask.size() >= 2;
  mask.insert(mask.begin(), 4 - mask.size(), 1);
  Shape scores = heads.getScores();

  // From opset 24 on, the mask may be shorter than the keys.
  Shape specified = scores;
  if (node.getOpset() >= 24)
    specified[3] = min(mask[3], heads.keys);
  Predicate isSpecified = expandsTo(mask, specified);
  Predicate runs =
      expandsTo(ArrayRef<Dim>(mask).take_front(2), {heads.batch, groups}) &&
      hasQueries && mask[2] == heads.queries && mask[3] == heads.keys;
  if (isSpecified.isTrue() && runs.isTrue())
    return;
  node.require(runs || (runs.isFalse() && isSpecified),
               "the mask has the shape {0}, which does not fit scores of {1}",
               node.getShape(3).str(), scores.str());
  if (runs.isFalse())
    requireImplemented(node, false, "a mask of this shape");
  node.requirePortable(isSpecified, "the mask should have 1 or {0} heads",
                       heads.count);
}

static void attention(Node &node) {
  if (!hasRankBetween(node, 0, 3, 4))
    return node.setMultiplyAdds(Dim::unknown());
  size_t rank = node.getShape(0).size();
  Shape query = readHeads(node, 0, "the query", rank, "q_num_heads");
  Shape key = readHeads(node, 1, "the key", rank, "kv_num_heads");
  Shape value = readHeads(node, 2, "the value", rank, "kv_num_heads");
  Heads heads = {query[0], query[1], query[2], key[2], query[3], value[3]};
  for (Dim batch : {key[0], value[0]})
    node.same(heads.batch, batch, "batches do not match: {0} and {1}");
  node.same(key[1], value[1], "keys have {0} heads, but values have {1}");
  node.same(key[2], value[2], "there are {0} keys, but {1} values");
  node.same(query[3], key[3], Label::Contraction);
  divideEvenly(node, query[1], key[1], "the count of the query's heads");

  node.require(node.has(4) == node.has(5),
               "needs both past keys and past values, or neither");
  if (node.has(4)) {
    Dim past = readShape(node, 4, "the past key", 4)[2];
    requireShape(node, 4, "the past key", {heads.batch, key[1], past, key[3]});
    requireShape(node, 5, "the past value",
                 {heads.batch, key[1], past, value[3]});
    heads.keys += past;
  }
  for (Dim size : {heads.batch, heads.count, heads.queries, key[2], heads.width,
                   heads.valueWidth})
    node.require(size >= 1, "cannot attend with an empty tensor");
  requireMask(node, heads, key[1]);
  requireShape(node, 6, "the list of lengths", heads.batch);

  node.setOutput(0, rank == 4 ? withLast(query, value[3])
                              : Shape{query[0], query[2], query[1] * value[3]});
  node.setOutput(1, {heads.batch, key[1], heads.keys, key[3]});
  node.setOutput(2, {heads.batch, key[1], heads.keys, value[3]},
                 node.getType(2));
  node.setOutput(3, heads.getScores());
  heads.countMultiplyAdds(node);
}

/// The caches have an angle for each pair of rotated elements. They are indexed
/// by position if positions are given, and otherwise by token.
static void rotaryEmbedding(Node &node) {
  if (!hasRankBetween(node, 0, 3, 4))
    return;
  Shape input =
      readHeads(node, 0, "the input", node.getShape(0).size(), "num_heads");
  Dim rotated = node.getInt("rotary_embedding_dim", 0);
  if (rotated.is(0))
    rotated = input[3];
  node.require(rotated <= input[3],
               "rotates {0} elements of a head of only {1}", rotated, input[3]);
  node.requirePortable(mod(rotated, 2) == 0,
                       "rotates an odd count of elements");
  Dim pairs = floorDiv(rotated, 2);

  Shape cache = {input[0], input[2], pairs};
  if (node.has(3)) {
    cache = {readShape(node, 1, "the cosine cache", 2)[0], pairs};
    requireShape(node, 3, "the tensor of positions", {input[0], input[2]});
    requireIndicesBelow(node, 3, cache[0], 0);
    requireImplemented(node, input[2] <= cache[0],
                       "a sequence that is longer than the caches");
  }
  requireShape(node, 1, "the cosine cache", cache);
  requireShape(node, 2, "the sine cache", cache);
  keepShape(node);
}

/// The `com.microsoft` form, which takes the positions before the caches. A
/// single position is that of the first token.
static void fusedRotaryEmbedding(Node &node) {
  if (!hasRankBetween(node, 0, 3, 4) || !node.hasRank(1))
    return;
  const Shape &input = node.getShape(0), &positions = node.getShape(1);
  Dim length = input[input.size() - 2];
  Shape cache = readShape(node, 2, "the cosine cache", 2);
  requireShape(node, 3, "the sine cache", cache);

  Dim rotated = node.getInt("rotary_embedding_dim", 0), width = cache[1] * 2;
  Dim hidden = input.size() == 4 ? input[1] * input[3] : input[2];
  if (!rotated.is(0)) {
    width = floorDiv(hidden, readCount(node, "num_heads"));
    node.require(rotated <= width, "rotates {0} elements of a head of only {1}",
                 rotated, width);
    node.require(cache[1] == floorDiv(rotated, 2) ||
                     cache[1] == floorDiv(width, 2),
                 Label::ExtentExpected, "the cosine cache", 1, cache[1],
                 floorDiv(rotated, 2));
  }
  divideEvenly(node, hidden, width, "the hidden size");

  if (!node.getInt("is_packed_batching", 0))
    node.require(length <= cache[0],
                 "the sequence has {0} tokens, but the caches have {1}", length,
                 cache[0]);
  if (positions.size() < 2) {
    requireScalars(node, {1});
    requireIndicesBelow(node, 1, cache[0] - length + 1, 0);
  } else {
    requireShape(node, 1, "the tensor of positions", {input[0], length});
    requireIndicesBelow(node, 1, cache[0], 0);
  }
  keepShape(node);
}

static void gemmaRotaryEmbedding(Node &node) {
  Shape query = readShape(node, 1, "the query", 4);
  requireShape(node, 0, "the tensor of angles", {query[0], query[2], query[3]});
  for (size_t input : {2, 3, 4})
    requireShape(node, input, "an operand", query);
  for (size_t output : {0, 1})
    node.setOutput(output, query, node.getType(1));
}

namespace mlir::shapecalc::onnx {
void addAttentionRules(RuleTable &table) {
  table.add("Attention", 23, attention);
  table.add("RotaryEmbedding", 23, rotaryEmbedding);
  table.add("RotaryEmbedding", 1, fusedRotaryEmbedding, microsoftDomain);
  table.add("GemmaRotaryEmbedding", 1, gemmaRotaryEmbedding, microsoftDomain);
}
} // namespace mlir::shapecalc::onnx
