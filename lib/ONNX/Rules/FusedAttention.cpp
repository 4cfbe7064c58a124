//===- FusedAttention.cpp - The attention that ONNX Runtime fuses ---------===//

#include "Heads.h"
#include "Operands.h"
#include "shapecalc/ONNX/Rules/RuleTable.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

static void requireScoreBias(Node &node, size_t input, const Heads &heads) {
  if (!node.has(input))
    return;
  Shape bias = readShape(node, input, "the attention bias", 4);
  requireShape(node, input, "the attention bias",
               {bias[0], bias[1], heads.queries, heads.keys});
  requireExpandsTo(node, input, "the attention bias", heads.getScores());
}

/// A mask of rank 1 holds the sequences' lengths, and perhaps their starts.
static void requireMask(Node &node, size_t input, const Heads &heads,
                        bool hasMoreForms) {
  if (!node.has(input))
    return;
  Dim batch = heads.batch;
  SmallVector<Shape, 8> forms = {{batch, heads.keys},
                                 {batch, heads.queries, heads.keys},
                                 {batch},
                                 {batch * 3 + 2}};
  if (hasMoreForms)
    forms.append({{batch * 2}, {batch, 1}, {1, 1}});
  // A Megatron-style mask is sized for the longest possible sequence.
  if (const Shape &mask = node.getShape(input); mask.size() == 4) {
    forms = {{batch, 1, mask[2], mask[2]}};
    requireImplemented(node, false, "a mask of rank 4 on a CPU");
  }
  requireAnyShape(node, input, "the mask", forms);
}

//===----------------------------------------------------------------------===//
// Ops that project one input to queries, keys and values
//===----------------------------------------------------------------------===//

/// The weight has the columns of queries, keys and values side by side. Fills
/// in `heads`, and returns the multiply-adds for each token.
static Dim project(Node &node, Dim features, size_t weight, size_t bias,
                   Heads &heads) {
  Dim columns = readShape(node, weight, "the weight", 2)[1];
  requireShape(node, weight, "the weight", {features, columns});
  requireShape(node, bias, "the bias", columns);
  heads.count = readCount(node, "num_heads");
  Dim hidden, valueHidden;
  if (ArrayRef<int64_t> sizes =
          node.getInts("qkv_hidden_sizes").value_or(ArrayRef<int64_t>());
      sizes.empty()) {
    hidden = valueHidden = divideEvenly(node, columns, 3, "the weight's width");
  } else if (node.require(sizes.size() == 3 && sizes[0] == sizes[1],
                          "needs three hidden sizes, of which the first two "
                          "are equal")) {
    hidden = sizes[0];
    valueHidden = sizes[2];
    node.same(columns, hidden * 2 + valueHidden, Label::ExtentExpected,
              "the weight", 1);
  }
  heads.width = divideEvenly(node, hidden, heads.count, "the hidden size");
  heads.valueWidth =
      divideEvenly(node, valueHidden, heads.count, "the hidden size");
  return features * columns;
}

/// The length of the past in a cache of `room` tokens that is updated in place.
static Dim readSharedPast(Node &node, size_t input, Dim room, Dim added) {
  Dim past = node.getSize(input);
  node.require(past >= 0 && past + added <= room,
               "{0} past tokens and {1} new ones do not fit a cache of {2}",
               past, added, room);
  return past;
}

namespace {
/// The positions of an op's optional inputs.
struct SelfAttentionInputs {
  size_t mask, past, scoreBias, pastLength;
};
} // namespace

static void attendToSelf(Node &node, SelfAttentionInputs inputs) {
  Shape input = readShape(node, 0, "the input", 3);
  Heads heads = {input[0], {}, input[1], input[1], {}, {}};
  Dim projections = project(node, input[2], 1, 2, heads);

  Shape state = {2, heads.batch, heads.count, 0, heads.width};
  if (node.has(inputs.past)) {
    node.same(heads.width, heads.valueWidth,
              "a past needs keys and values of one width, but has {0} and {1}");
    node.require(node.hasOutput(1),
                 "has a past, but no output for the present");
    state[3] = readShape(node, inputs.past, "the past", 5)[3];
    requireShape(node, inputs.past, "the past", state);
    if (node.has(inputs.mask))
      requireNotEmpty(node, input, 1);
  }
  if (node.has(inputs.past) && node.getInt("past_present_share_buffer", 0)) {
    heads.keys += readSharedPast(node, inputs.pastLength, state[3], input[1]);
  } else {
    heads.keys += state[3];
    state[3] = heads.keys;
  }
  requireMask(node, inputs.mask, heads, /*hasMoreForms=*/true);
  requireScoreBias(node, inputs.scoreBias, heads);

  ElementType type = node.getType(node.has(2) ? 2 : 0);
  node.setOutput(0, withLast(input, heads.count * heads.valueWidth), type);
  node.setOutput(1, std::move(state), type);
  heads.countMultiplyAdds(node, projections);
}

static void qAttention(Node &node) {
  attendToSelf(node, {5, 8, 9, 9});
  requireNotEmpty(node, readShape(node, 0, "the input", 3), 0);
  requireScalars(node, {3, 6});
  Dim columns = readShape(node, 1, "the weight", 2)[1];
  requireAnyShape(node, 4, "the weight's scale", {{}, {1}, {columns}});
  requireAnyShape(node, 7, "the weight's zero point", {{}, {1}, {columns}});
}

static void decoderMaskedSelfAttention(Node &node) {
  node.same(readShape(node, 0, "the input", 3)[1], 1, Label::ExtentExpected,
            "the input", 1);
  attendToSelf(node, {3, 4, 5, 6});
}

/// For packed inputs, in which the tokens of all sequences are in one list
/// without padding. The multiply-adds then depend on data.
static void requirePacking(Node &node, size_t offsets) {
  Shape padded = readShape(node, offsets, "the tensor of offsets", 2);
  requireShape(node, offsets + 1, "the list of starts", padded[0] + 1);
  node.setMultiplyAdds(Dim::unknown());
}

static void packedAttention(Node &node) {
  Shape input = readShape(node, 0, "the input", 2);
  Heads heads;
  project(node, input[1], 1, 2, heads);
  requirePacking(node, 3);
  node.setOutput(0, {input[0], heads.count * heads.valueWidth});
}

/// Each token attends to a window on either side, and to the global tokens,
/// which data picks.
static void attendInWindows(Node &node, size_t weight, size_t mask,
                            size_t global) {
  Shape input = readShape(node, 0, "the input", 3);
  divideEvenly(node, input[1], Dim(readCount(node, "window")) * 2,
               "the length of the sequence");
  divideEvenly(node, input[2], readCount(node, "num_heads"), "the hidden size");
  requireAnyShape(node, weight, "the weight",
                  {{input[2], input[2] * 3}, {3, input[2], input[2]}});
  requireShape(node, mask, "the mask", {input[0], input[1]});
  requireShape(node, global, "the global mask", {input[0], input[1]});
  node.setOutput(0, std::move(input));
  node.setMultiplyAdds(Dim::unknown());
}

static void qOrderedAttention(Node &node) {
  Shape input = readShape(node, 0, "the input", 3);
  Dim hidden = readShape(node, 5, "the query's weight", 2)[1];
  Dim valueHidden = readShape(node, 7, "the value's weight", 2)[1];
  for (size_t weight : {5, 6, 7})
    requireShape(node, weight, "a weight",
                 {input[2], weight == 7 ? valueHidden : hidden});
  Dim count = readCount(node, "num_heads");
  Heads heads = {input[0],
                 count,
                 input[1],
                 input[1],
                 divideEvenly(node, hidden, count, "the hidden size"),
                 divideEvenly(node, valueHidden, count, "the hidden size")};
  requireMask(node, 17, heads, /*hasMoreForms=*/true);
  node.setOutput(0, withLast(input, valueHidden));
  heads.countMultiplyAdds(node, input[2] * (hidden * 2 + valueHidden));
}

/// The sequence axis comes before the batch. The last four inputs are flags.
static void decoderAttention(Node &node) {
  Shape query = readShape(node, 0, "the query", 3);
  Dim batch = query[1], hidden = query[2], count = readCount(node, "num_heads");
  Dim width = divideEvenly(node, hidden, count, "the hidden size");
  Dim given = readShape(node, 1, "the key", 3)[0];
  requireShape(node, 1, "the key", {given, batch, hidden});
  requireShape(node, 2, "the query's weight", {hidden, hidden});
  requireShape(node, 3, "the weight of keys and values", {hidden, hidden * 2});
  requireShape(node, 4, "the bias", hidden * 3);
  Dim past = node.has(6) ? readShape(node, 6, "the past key", 4)[2] : 0;
  for (size_t cache : {6, 7})
    requireShape(node, cache, "a cache", {batch, count, past, width});

  Predicate isCross = node.getSize(8) != 0;
  Predicate usesPast = node.getSize(9) != 0 && node.getSize(10) != 0;
  Dim added = select(isCross, select(usesPast, 0, given), query[0]);
  Dim keys = select(usesPast, past, 0) + added;
  node.setOutput(0, query);
  for (size_t output : {1, 2})
    node.setOutput(output, {batch, count, keys, width});
  if (node.countsMultiplyAdds())
    node.setMultiplyAdds(batch * hidden *
                         (query[0] * (hidden + keys * 2) + added * hidden * 2));
}

//===----------------------------------------------------------------------===//
// Ops that are given queries, keys and values
//===----------------------------------------------------------------------===//

/// Keys and values may be packed with the query, packed with each other, or
/// already split into heads, as in a decoder's cross-attention.
static std::optional<Heads> readOperands(Node &node) {
  Dim count = readCount(node, "num_heads");
  if (!node.has(1)) {
    if (!hasRankBetween(node, 0, 3, 5))
      return std::nullopt;
    Shape query = node.getShape(0);
    Dim width = query.back();
    if (query.size() == 3)
      width = divideEvenly(node, width, count * 3, "the packed hidden size");
    else
      requireShape(node, 0, "the query", {query[0], query[1], count, 3, width});
    requireImplemented(node, query.size() == 3, "packed operands on a CPU");
    return Heads{query[0], count, query[1], query[1], width, width};
  }

  Shape query = readShape(node, 0, "the query", 3);
  if (!hasRankBetween(node, 1, 3, 5))
    return std::nullopt;
  const Shape &key = node.getShape(1);
  Dim width = divideEvenly(node, query[2], count, "the hidden size");
  Heads heads = {query[0], count, query[1], key[1], width, width};
  if (key.size() == 5) {
    requireShape(node, 1, "the key", {query[0], key[1], count, 2, width});
    requireImplemented(node, false, "packed operands on a CPU");
    return heads;
  }
  if (key.size() == 4) {
    heads.keys = key[2];
    requireShape(node, 1, "the key", {query[0], count, key[2], width});
    requireShape(node, 2, "the value", key);
    return heads;
  }
  Dim hidden = readShape(node, 2, "the value", 3)[2];
  heads.valueWidth = divideEvenly(node, hidden, count, "the hidden size");
  requireShape(node, 1, "the key", {query[0], key[1], query[2]});
  requireShape(node, 2, "the value", withLast(key, hidden));
  return heads;
}

namespace {
/// The positions of an op's optional inputs. The mask is followed by the
/// attention bias, the past keys, the past values, and the length of the past.
struct MultiHeadInputs {
  size_t mask, bias;
};
} // namespace

static void attendWithHeads(Node &node, MultiHeadInputs inputs) {
  std::optional<Heads> heads = readOperands(node);
  if (!heads)
    return node.setMultiplyAdds(Dim::unknown());
  requireShape(node, inputs.bias, "the bias",
               heads->count * (heads->width * 2 + heads->valueWidth));
  for (Dim size :
       {heads->batch, heads->queries, heads->width, heads->valueWidth})
    node.require(size >= 1, "cannot attend with an empty tensor");
  node.require(heads->keys >= 1 ||
                   (!node.has(inputs.bias) && node.has(inputs.mask + 2)),
               "cannot attend with an empty tensor");

  size_t pastKey = inputs.mask + 2, pastLength = pastKey + 2;
  node.require(node.has(pastKey) == node.has(pastKey + 1),
               "needs both past keys and past values, or neither");
  Shape state = {heads->batch, heads->count, heads->keys, heads->width};
  if (node.has(pastKey)) {
    state[2] = readShape(node, pastKey, "the past key", 4)[2];
    requireShape(node, pastKey, "the past key", state);
    requireShape(node, pastKey + 1, "the past value", state);
    if (node.has(pastLength)) {
      heads->keys += readSharedPast(node, pastLength, state[2], heads->keys);
    } else {
      heads->keys += state[2];
      state[2] = heads->keys;
    }
  }
  // With an in-place cache, the mask and the bias may be sized for all of it.
  if (node.has(pastLength) && (node.has(inputs.mask) || node.has(pastKey - 1)))
    node.giveUp("it masks a cache that it updates in place");
  else {
    requireMask(node, inputs.mask, *heads, /*hasMoreForms=*/false);
    requireScoreBias(node, inputs.mask + 1, *heads);
  }

  node.setOutput(
      0, {heads->batch, heads->queries, heads->count * heads->valueWidth});
  node.setOutput(2, withLast(state, heads->valueWidth));
  node.setOutput(1, std::move(state));
  node.setOutput(3, heads->getScores());
  heads->countMultiplyAdds(node);
}

static void decoderMaskedMultiHeadAttention(Node &node) {
  node.same(readShape(node, 0, "the query", 3)[1], 1, Label::ExtentExpected,
            "the query", 1);
  attendWithHeads(node, {3, 10});
}

static void packedMultiHeadAttention(Node &node) {
  Dim count = readCount(node, "num_heads");
  Shape query = readShape(node, 0, "the query", node.has(1) ? 2 : 4);
  Dim hidden = count * query.back();
  if (node.has(1)) {
    divideEvenly(node, query[1], count, "the hidden size");
    hidden = readShape(node, 2, "the value", 2)[1];
    requireShape(node, 1, "the key", query);
    requireShape(node, 2, "the value", {query[0], hidden});
  } else {
    requireShape(node, 0, "the query", {query[0], count, 3, query[3]});
  }
  requirePacking(node, 4);
  node.setOutput(0, {query[0], hidden});
}

namespace mlir::shapecalc::onnx {
void addFusedAttentionRules(RuleTable &table) {
  auto add = [&](StringRef opTypes, RuleTable::Rule rule) {
    table.add(opTypes, 1, rule, microsoftDomain);
  };
  add("Attention", [](Node &node) { attendToSelf(node, {3, 4, 5, 6}); });
  add("QAttention", qAttention);
  add("DecoderMaskedSelfAttention", decoderMaskedSelfAttention);
  add("PackedAttention", packedAttention);
  add("LongformerAttention",
      [](Node &node) { attendInWindows(node, 1, 3, 6); });
  add("QOrderedLongformerAttention",
      [](Node &node) { attendInWindows(node, 2, 7, 12); });
  add("QOrderedAttention", qOrderedAttention);
  add("DecoderAttention", decoderAttention);
  add("MultiHeadAttention", [](Node &node) { attendWithHeads(node, {4, 3}); });
  add("DecoderMaskedMultiHeadAttention", decoderMaskedMultiHeadAttention);
  add("PackedMultiHeadAttention", packedMultiHeadAttention);
}
} // namespace mlir::shapecalc::onnx
