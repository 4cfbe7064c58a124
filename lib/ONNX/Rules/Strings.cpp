//===- Strings.cpp - Ops on text ------------------------------------------===//

#include "Operands.h"
#include "shapecalc/ONNX/Rules/RuleTable.h"
#include "shapecalc/Rules/Algebra.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

static void stringConcat(Node &node) {
  if (node.hasRank(0) && node.hasRank(1))
    node.setOutput(
        0, rules::elementwise(node, {node.getShape(0), node.getShape(1)}));
}

static void regexFullMatch(Node &node) {
  node.setOutput(0, node.getShape(0), ElementType::Bool);
}

/// Each string's pieces go on a new axis, padded to the most that any has.
static void setPieces(Node &node, Dim most) {
  Shape result = node.getShape(0);
  if (node.hasRank(0))
    result.push_back(node.createDataSize(0, most));
  node.setOutput(0, std::move(result));
}

static void stringSplit(Node &node) {
  int64_t splits = node.getInt("maxsplit", -1);
  setPieces(node, splits < 0 ? Dim::unknown() : Dim(splits) + 1);
  node.setOutput(1, node.getShape(0), ElementType::I64);
}

/// An empty input gives `[0]` or `[rows, 0]`, without the new axis.
static void tokenizer(Node &node) {
  if (!hasRankBetween(node, 0, 1, 2))
    return;
  Predicate isEmpty = node.getShape(0).getElementCount() == 0;
  if (!isEmpty.isTrue())
    setPieces(node, Dim::unknown());
  if (!isEmpty.isFalse())
    node.setOutput(0, Facts(Shape::unranked(), ElementType::String));
}

/// If all strings are stop words, one empty string is left.
static void stringNormalizer(Node &node) {
  if (!hasRankBetween(node, 0, 1, 2))
    return;
  Shape result = node.getShape(0);
  requireNotEmpty(node, 0, "the input");
  if (result.size() == 2)
    result[0] = node.same(result[0], 1, Label::ExtentExpected, "the input", 0);
  if (node.getListLength("stopwords"))
    result.back() = node.createDataSize(1, result.back());
  node.setOutput(0, std::move(result));
}

static void tfIdfVectorizer(Node &node) {
  ArrayRef<int64_t> places =
      node.getInts("ngram_indexes").value_or(ArrayRef<int64_t>());
  if (!node.require(!places.empty() && *llvm::min_element(places) >= 0,
                    "needs 'ngram_indexes' of at least 0") ||
      !hasRankBetween(node, 0, 1, 2))
    return;
  const Shape &input = node.getShape(0);
  if (input.size() == 2)
    requireNotEmpty(node, input, 0);
  node.setOutput(0, withLast(input, Dim(*llvm::max_element(places)) + 1),
                 ElementType::F32);
}

static void murmurHash(Node &node) {
  node.setOutput(0, node.getShape(0),
                 node.getInt("positive", 1) ? ElementType::U32
                                            : ElementType::I32);
}

/// Convolves the embeddings of each word's characters. Data decides how long a
/// word is.
static void wordConvEmbedding(Node &node) {
  Shape words = readShape(node, 0, "the list of words", 2);
  Shape filter = readShape(node, 1, "the filter", 4);
  Dim characters = readShape(node, 3, "the table", 2)[0];
  requireShape(node, 3, "the table", {characters, filter[3]});
  requireIndicesBelow(node, 0, characters, 0);
  requireUncheckedList(node, 2, "the bias", filter[0]);
  node.require(filter[2] <= words[1], Label::WindowFits, 1, filter[2],
               words[1]);
  node.setOutput(0, {words[0], filter[0]}, node.getType(1));
  node.setMultiplyAdds(Dim::unknown());
}

namespace mlir::shapecalc::onnx {
void addStringRules(RuleTable &table) {
  table.add("StringConcat", 20, stringConcat);
  table.add("RegexFullMatch", 20, regexFullMatch);
  table.add("StringSplit", 20, stringSplit);
  table.add("StringNormalizer", 10, stringNormalizer);
  table.add("TfIdfVectorizer", 9, tfIdfVectorizer);
  table.add("Tokenizer", 1, tokenizer, microsoftDomain);
  table.add("MurmurHash3", 1, murmurHash, microsoftDomain);
  table.add("WordConvEmbedding", 1, wordConvEmbedding, microsoftDomain);
}
} // namespace mlir::shapecalc::onnx
