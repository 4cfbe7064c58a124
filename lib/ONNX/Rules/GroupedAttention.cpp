//===- GroupedAttention.cpp - Attention whose heads share keys ------------===//

#include "Heads.h"
#include "Operands.h"
#include "shapecalc/ONNX/Rules/RuleTable.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

namespace {
/// Grouped-query attention: `heads` query heads share `groups` key-value heads.
struct Groups {
  Dim heads, groups, width;
  /// The shape of the output.
  Shape result;
};
} // namespace

/// The heads are concatenated on the last axis. If there are no inputs for keys
/// and values, those are packed after the queries.
static Groups readGroups(Node &node, size_t rank) {
  Dim heads = readCount(node, "num_heads");
  Dim groups = readCount(node, "kv_num_heads");
  divideEvenly(node, heads, groups, "the count of the query's heads");
  node.require(node.has(1) == node.has(2),
               "needs both keys and values, or neither");
  Shape query = readShape(node, 0, "the query", rank);
  Dim width =
      divideEvenly(node, query.back(), node.has(1) ? heads : heads + groups * 2,
                   "the hidden size");
  divideEvenly(node, width, 8, "the width of a head");
  requireShape(node, 1, "the key", withLast(query, groups * width));
  requireShape(node, 2, "the value", withLast(query, groups * width));
  return {heads, groups, width, withLast(query, heads * width)};
}

/// The length of the caches of keys and values, which are inputs 3 and 4.
static Dim readPast(Node &node, const Groups &groups) {
  node.require(node.has(3) == node.has(4),
               "needs both past keys and past values, or neither");
  if (!node.has(3))
    return 0;
  Dim past = readShape(node, 3, "the past key", 4)[2];
  Shape cache = {groups.result[0], groups.groups, past, groups.width};
  requireShape(node, 3, "the past key", cache);
  requireShape(node, 4, "the past value", cache);
  return past;
}

static void requireRotaryCaches(Node &node, size_t cosines, Dim width,
                                Dim positions) {
  bool hasCaches = node.has(cosines);
  node.require(hasCaches == node.has(cosines + 1) &&
                   (hasCaches || !node.getInt("do_rotary", 0)),
               "needs both a cosine and a sine cache to rotate");
  if (!hasCaches)
    return;
  divideEvenly(node, width, 16, "the width of a head");
  Shape cache = readShape(node, cosines, "the cosine cache", 2);
  Shape sines = readShape(node, cosines + 1, "the sine cache", 2);
  node.same(cache[1], sines[1], Label::ExtentsMatch, 1);
  divideEvenly(node, cache[1], 8, "the width of the cosine cache");
  node.require(cache[1] * 2 <= width,
               "rotates {0} elements of a head of only {1}", cache[1] * 2,
               width);
  for (Dim rows : {cache[0], sines[0]})
    node.require(positions <= rows,
                 "there are {0} tokens, but the rotary caches have {1}",
                 positions, rows);
}

static void setOutputs(Node &node, const Groups &groups, Dim present) {
  node.setOutput(0, groups.result);
  for (size_t output : {1, 2})
    node.setOutput(output,
                   {groups.result[0], groups.groups, present, groups.width},
                   node.getType(node.has(3) ? 3 : 0));
}

/// Input 6 is the number of past and new tokens. Input 5 has that number minus
/// 1 for each sequence, without its padding.
static void groupQueryAttention(Node &node) {
  Groups groups = readGroups(node, 3);
  Dim batch = groups.result[0], length = groups.result[1];
  Dim past = readPast(node, groups), total = node.getSize(6);
  Dim present = max(past, total);
  requireNotEmpty(node, groups.result, 0, "the query");
  Predicate isPrompt = length == total;
  node.require(isPrompt || length == 1 || (length > 1 && batch == 1),
               "{0} new tokens of {1} need a batch of 1, but it is {2}", length,
               total, batch);
  requireRotaryCaches(node, 7, groups.width, total);

  // This input decides where in the cache the new tokens are written.
  requireUncheckedList(node, 5, "the list of lengths", batch);
  requireIndicesBelow(node, 5,
                      select(isPrompt, present, min(present, past + length)), 2,
                      select(isPrompt, 0, length - 1));

  Heads heads = {batch, groups.heads, length,
                 total, groups.width, groups.width};
  if (node.has(9)) {
    Shape positions = readShape(node, 9, "the tensor of positions", 2);
    node.require(positions[0] == batch && positions[1] >= length,
                 "needs a position for each token");
    if (node.has(7))
      requireIndicesBelow(node, 9, readShape(node, 7, "the cosine cache", 2)[0],
                          0);
  }
  if (node.has(10)) {
    Shape bias = readShape(node, 10, "the attention bias", 4);
    requireShape(node, 10, "the attention bias",
                 {bias[0], bias[1], length, total});
    requireExpandsTo(node, 10, "the attention bias", heads.getScores());
  }
  requireShape(node, 11, "the list of sinks", groups.heads);
  setOutputs(node, groups, present);
  node.setOutput(3, heads.getScores());
  heads.countMultiplyAdds(node);
}

/// Updates its caches in place. Which blocks of scores it computes depends on
/// data.
static void sparseAttention(Node &node) {
  Groups groups = readGroups(node, 3);
  Dim room = readPast(node, groups), total = node.getSize(7);
  node.require(total <= room, "there are {0} tokens, but the cache has {1}",
               total, room);
  requireShape(node, 8, "the list of lengths", groups.result[0]);
  requireRotaryCaches(node, 9, groups.width, total);
  node.giveUp("its layout of blocks is not followed");
  setOutputs(node, groups, room);
  node.setMultiplyAdds(Dim::unknown());
}

/// Has the tokens of all sequences in one list, and its caches in pages.
static void pagedAttention(Node &node) {
  Groups groups = readGroups(node, 2);
  Shape pages = readShape(node, 3, "the cache of keys", 4);
  for (size_t cache : {3, 4})
    requireShape(node, cache, "a cache",
                 {pages[0], pages[1], groups.groups, groups.width});
  Dim batch = readShape(node, 7, "the table of pages", 2)[0];
  requireShape(node, 5, "the list of starts", batch + 1);
  requireShape(node, 6, "the list of past lengths", batch);
  requireRotaryCaches(node, 8, groups.width, 0);
  node.giveUp("its table of pages is not followed");
  node.setOutput(0, groups.result);
  for (size_t output : {1, 2})
    node.setOutput(output, pages);
  node.setMultiplyAdds(Dim::unknown());
}

namespace mlir::shapecalc::onnx {
void addGroupedAttentionRules(RuleTable &table) {
  table.add("GroupQueryAttention", 1, groupQueryAttention, microsoftDomain);
  table.add("SparseAttention", 1, sparseAttention, microsoftDomain);
  table.add("PagedAttention", 1, pagedAttention, microsoftDomain);
}
} // namespace mlir::shapecalc::onnx
