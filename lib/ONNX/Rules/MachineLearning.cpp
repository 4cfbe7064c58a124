//===- MachineLearning.cpp - The domain ai.onnx.ml ------------------------===//

#include "Operands.h"
#include "shapecalc/ONNX/Rules/RuleTable.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

static constexpr ElementType f32 = ElementType::F32;

namespace {
/// A table with a row for each sample. A vector is one sample.
struct Samples {
  Dim rows = Dim::unknown(), features = Dim::unknown();
};
} // namespace

static Samples readSamples(Node &node, size_t input = 0) {
  if (!hasRankBetween(node, input, 1, 2))
    return {};
  const Shape &shape = node.getShape(input);
  return {shape.size() == 2 ? shape[0] : 1, shape.back()};
}

/// The length of whichever of these lists the node has.
static int64_t countEither(Node &node, StringRef first, StringRef second) {
  return std::max(node.getListLength(first), node.getListLength(second));
}

static ArrayRef<int64_t> readList(Node &node, StringRef name) {
  return node.getInts(name).value_or(ArrayRef<int64_t>());
}

//===----------------------------------------------------------------------===//
// Features
//===----------------------------------------------------------------------===//

static void normalizer(Node &node) {
  readSamples(node);
  node.setOutput(0, node.getShape(0), f32);
}

static void scaler(Node &node) {
  if (!node.hasRankAtLeast(0, 1))
    return;
  const Shape &input = node.getShape(0);
  if (int64_t count = node.getListLength("scale"); count != 1)
    node.same(input[input.size() > 1], count,
              "the input has {0} features, but there are {1} scales");
  node.setOutput(0, input, f32);
}

static void imputer(Node &node) {
  node.hasRankAtLeast(0, 1);
  keepShape(node);
}

static void arrayFeatureExtractor(Node &node) {
  if (!node.hasRankAtLeast(0, 1) || !node.hasRank(1))
    return;
  Shape result = node.getShape(0);
  requireNotEmpty(node, 1, "the tensor of indices");
  requireIndicesBelow(node, 1, result.back(), result.size() - 1);
  result.back() = node.getShape(1).getElementCount();
  if (result.size() == 1)
    result.insert(result.begin(), 1);
  node.setOutput(0, std::move(result));
}

/// Each input is cut or padded to the width that is listed for it.
static void featureVectorizer(Node &node) {
  ArrayRef<int64_t> widths = readList(node, "inputdimensions");
  if (!node.require(widths.size() == node.getNumInputs(),
                    "needs an entry of 'inputdimensions' for each input") ||
      !node.hasRankAtLeast(0, 1))
    return;
  auto countRows = [](const Shape &shape) {
    return shape.size() > 1 ? shape[0] : 1;
  };
  Dim rows = countRows(node.getShape(0)), total;
  node.require(rows >= 1 || widths.size() == 1, Label::ExtentPositive,
               "the input", 0, rows);
  for (auto [input, width] : llvm::enumerate(widths)) {
    if (node.hasRankAtLeast(input, 1))
      node.same(countRows(node.getShape(input)), rows, Label::ExtentsMatch, 0);
    node.require(width >= 0, Label::EntryNonNegative, "inputdimensions", input,
                 width);
    total += width;
  }
  node.setOutput(0, {rows, total}, f32);
}

/// Strings become integers, and integers strings.
static void categoryMapper(Node &node) {
  ElementType type = node.getType(0);
  if (type != ElementType::Unknown)
    type = type == ElementType::String ? ElementType::I64 : ElementType::String;
  node.setOutput(0, node.getShape(0), type);
}

static void labelEncoder(Node &node) {
  ElementType type = ElementType::String;
  if (std::optional<Facts> values = node.getTensor("values_tensor"))
    type = values->type;
  else if (node.hasAttribute("values_floats"))
    type = f32;
  else if (node.hasAttribute("values_int64s"))
    type = ElementType::I64;
  node.setOutput(0, node.getShape(0), type);
}

static void oneHotEncoder(Node &node) {
  Shape result = node.getShape(0);
  if (node.hasRank(0))
    result.push_back(countEither(node, "cats_int64s", "cats_strings"));
  node.setOutput(0, std::move(result), f32);
}

static void dictVectorizer(Node &node) {
  node.setOutput(
          0, {1, countEither(node, "int64_vocabulary", "string_vocabulary")},
          ElementType::Unknown)
      .origin = Origin::Data;
}

static void castMap(Node &node) {
  StringRef target = node.getString("cast_to", "TO_FLOAT");
  Dim length = node.getString("map_form", "DENSE") == "DENSE"
                   ? node.createDataSize(0, Dim::unknown())
                   : readCount(node, "max_map", 1);
  node.setOutput(0, {1, length},
                 target == "TO_FLOAT"   ? f32
                 : target == "TO_INT64" ? ElementType::I64
                                        : ElementType::String);
}

static void zipMap(Node &node) {
  Samples samples = readSamples(node);
  node.same(samples.features,
            countEither(node, "classlabels_int64s", "classlabels_strings"),
            "there are {0} scores for {1} labels");
  Facts map;
  map.kind = Facts::Kind::Other;
  node.setOutput(0, Facts::ofSequence(samples.rows, map));
}

//===----------------------------------------------------------------------===//
// Models
//===----------------------------------------------------------------------===//

static void setClasses(Node &node, Dim rows, Dim scores) {
  node.setOutput(0, {rows},
                 node.getListLength("classlabels_strings") ? ElementType::String
                                                           : ElementType::I64);
  node.setOutput(1, {rows, scores}, f32);
}

/// ONNX Runtime reads as many coefficients as the input needs, without checking
/// that they exist. Returns the number of samples.
static Dim applyCoefficients(Node &node, Dim targets) {
  Samples samples = readSamples(node);
  Dim needed = samples.features * targets;
  Dim given = node.getListLength("coefficients");
  node.require(needed <= given,
               "{0} features need {1} coefficients, but there are {2}",
               samples.features, needed, given);
  node.requirePortable(needed == given,
                       "{0} features use only {1} of {2} coefficients",
                       samples.features, needed, given);
  node.setMultiplyAdds(samples.rows * needed);
  return samples.rows;
}

static void linearClassifier(Node &node) {
  int64_t labels = countEither(node, "classlabels_ints", "classlabels_strings");
  int64_t classes = node.getListLength("intercepts");
  requireImplemented(node, classes != 0, "this op without 'intercepts'");
  if (!classes)
    classes = labels;
  // A binary classifier has one set of coefficients, but two scores.
  setClasses(node, applyCoefficients(node, classes),
             classes == 1 && labels == 2 ? 2 : classes);
}

static void linearRegressor(Node &node) {
  Dim targets = readCount(node, "targets", 1);
  node.setOutput(0, {applyCoefficients(node, targets), targets}, f32);
}

/// Compares each sample with `vectors` support vectors. Without any, there are
/// coefficients for each of `targets`. Returns the count of samples.
static Dim applyKernel(Node &node, Dim vectors, Dim targets) {
  Samples samples = readSamples(node);
  bool isLinear = vectors.is(0);
  Dim coefficients = node.getListLength("coefficients");
  Dim stored = isLinear ? 0 : node.getListLength("support_vectors");
  node.same(samples.features,
            isLinear ? floorDiv(coefficients, targets)
                     : floorDiv(stored, vectors),
            "the input has {0} features, but the model takes {1}");
  node.setMultiplyAdds(samples.rows * (stored + coefficients));
  return samples.rows;
}

static void svmRegressor(Node &node) {
  node.setOutput(0, {applyKernel(node, node.getInt("n_supports", 0), 1), 1},
                 f32);
}

static void svmClassifier(Node &node) {
  Dim classes = std::max<int64_t>(
      countEither(node, "classlabels_ints", "classlabels_strings"), 1);
  Dim vectors;
  for (int64_t count : readList(node, "vectors_per_class"))
    vectors += count;
  // Without `prob_a`, there is a score for each pair of classes.
  bool scoresPairs = !vectors.is(0) && !node.getListLength("prob_a");
  setClasses(node, applyKernel(node, vectors, classes),
             scoresPairs ? max(floorDiv(classes * (classes - 1), 2), 2)
                         : classes);
}

/// Returns the count of samples.
static Dim applyTrees(Node &node) {
  Samples samples = readSamples(node);
  // Given a vector, ONNX Runtime reads only its first feature.
  if (node.getShape(0).size() == 1)
    samples.features = min(samples.features, 1);
  if (ArrayRef<int64_t> used = readList(node, "nodes_featureids");
      !used.empty()) {
    int64_t last = *llvm::max_element(used);
    node.require(last < samples.features,
                 "the trees read feature {0}, but the input has only {1}", last,
                 samples.features);
  }
  return samples.rows;
}

static void treeClassifier(Node &node) {
  if (node.getOpset() >= 3)
    readShape(node, 0, "the input", 2);
  setClasses(node, applyTrees(node),
             countEither(node, "classlabels_int64s", "classlabels_strings"));
}

static void treeRegressor(Node &node) {
  readShape(node, 0, "the input", 2);
  node.setOutput(0, {applyTrees(node), readCount(node, "n_targets")}, f32);
}

static void treeEnsemble(Node &node) {
  readShape(node, 0, "the input", 2);
  node.setOutput(0, {applyTrees(node), readCount(node, "n_targets")});
}

namespace mlir::shapecalc::onnx {
void addMachineLearningRules(RuleTable &table) {
  auto add = [&](StringRef opTypes, RuleTable::Rule rule, int64_t since = 1) {
    table.add(opTypes, since, rule, mlDomain);
  };
  add("Binarizer", keepShape);
  add("Normalizer", normalizer);
  add("Scaler", scaler);
  add("Imputer", imputer);
  add("ArrayFeatureExtractor", arrayFeatureExtractor);
  add("FeatureVectorizer", featureVectorizer);
  add("CategoryMapper LabelEncoder", categoryMapper);
  add("LabelEncoder", labelEncoder, 2);
  add("OneHotEncoder", oneHotEncoder);
  add("DictVectorizer", dictVectorizer);
  add("CastMap", castMap);
  add("ZipMap", zipMap);
  add("LinearClassifier", linearClassifier);
  add("LinearRegressor", linearRegressor);
  add("SVMClassifier", svmClassifier);
  add("SVMRegressor", svmRegressor);
  add("TreeEnsembleClassifier", treeClassifier);
  add("TreeEnsembleRegressor", treeRegressor);
  add("TreeEnsemble", treeEnsemble, 5);
}
} // namespace mlir::shapecalc::onnx
