//===- SignatureOps.cpp - Importing ops as `custom` -----------------------===//

#include "OpTable.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::importer;
using llvm::formatv;

namespace {
/// The signature of a `custom`, with `;` between the patterns. Those of inputs
/// and outputs that a node leaves out are dropped. An output has the elements
/// of input 0, or those after its `:`.
struct Signature {
  std::string patterns;
  std::string where = {};
  /// The values of the names in a leading `[..]`.
  SmallVector<Dim> sizes = {};
  /// For outputs that have no `:`.
  Type elementType = {};
};
} // namespace

static Type parseElementType(StringRef name, Builder &builder, Type fallback) {
  return llvm::StringSwitch<Type>(name.trim())
      .Case("i1", builder.getI1Type())
      .Case("ui8", builder.getIntegerType(8, /*isSigned=*/false))
      .Case("i64", builder.getI64Type())
      .Case("f32", builder.getF32Type())
      .Default(fallback);
}

static void apply(Node &node, const Signature &signature) {
  auto [inputs, outputs] = StringRef(signature.patterns).split("->");
  StringRef sizeNames = inputs.take_front(inputs.find(']') + 1);
  SmallVector<StringRef> operands, results;
  size_t index = 0;
  for (StringRef pattern :
       llvm::split(inputs.drop_front(sizeNames.size()), ';'))
    if (node.has(index++))
      operands.push_back(pattern.trim());
  if (operands.size() != node.getInputs().size())
    return node.fail("has too many inputs");

  Type fallback = signature.elementType ? signature.elementType
                                        : node.getTensor(0).getElementType();
  SmallVector<Type> types;
  for (StringRef output : llvm::split(outputs, ';')) {
    if (results.size() == node.getNumOutputs())
      break;
    auto [pattern, type] = output.split(':');
    results.push_back(pattern.trim());
    types.push_back(parseElementType(type, node.getBuilder(), fallback));
  }
  node.setResults(node.createCustom(node.getInputs(),
                                    sizeNames + (sizeNames.empty() ? "" : " ") +
                                        llvm::join(operands, ", ") + " -> " +
                                        llvm::join(results, ", "),
                                    types, signature.sizes, signature.where));
}

/// `count` names, each followed by a comma: `a0, a1, `.
static std::string listNames(char letter, int64_t count) {
  std::string names;
  for (int64_t index = 0; index < count; ++index)
    names += formatv("{0}{1}, ", letter, index);
  return names;
}

/// A pattern with `entry`, if any, at `axis`. Its other names depend on `axis`
/// alone.
static std::string placeAt(Node &node, int64_t axis, StringRef entry) {
  if (axis < -int64_t(maxRank) || axis >= int64_t(maxRank))
    axis = node.resolveAxis(axis, node.getShape(node.getInput()).size());
  std::string item = entry.empty() ? "" : entry.str() + ", ";
  if (axis >= 0)
    return formatv("({0}{1}...)", listNames('a', axis), item);
  std::string list = "..., " + item + listNames('a', -axis - 1);
  return formatv("({0})", StringRef(list).drop_back(2));
}

/// For an op that keeps the shape, which must have its `axis`.
static void importAlongAxis(Node &node, int64_t defaultAxis) {
  std::string pattern = placeAt(node, node.getInt("axis", defaultAxis), "K");
  apply(node, {pattern + " -> " + pattern});
}

static void importTopK(Node &node) {
  int64_t axis = node.getInt("axis", -1);
  apply(node, {formatv("[K] {0}; * -> {1}; {1}: i64", placeAt(node, axis, "L"),
                       placeAt(node, axis, "K")),
               "K <= L",
               {node.getSize(1, "k")}});
}

static void importOneHot(Node &node) {
  int64_t axis = node.getInt("axis", -1);
  apply(node, {formatv("[D] {0}; *; (2) -> {1}", placeAt(node, axis, ""),
                       placeAt(node, axis, "D")),
               "D >= 1",
               {node.getSize(1)},
               node.getTensor(2).getElementType()});
}

/// Scale and bias broadcast to the input, and statistics are over `axis` on.
static void importLayerNormalization(Node &node) {
  Value input = node.getInput();
  int64_t axis = node.getInt("axis", -1);
  SmallVector<Value> inputs = node.getInputs();
  for (Value operand : llvm::drop_begin(inputs))
    broadcastLike(node, operand, input);
  std::string pattern = placeAt(node, axis, "K"), statistics = "*";
  if (Shape shape = node.getShape(input);
      shape.hasRank() && node.getNumOutputs() > 1) {
    size_t first = node.resolveAxis(axis, shape.size());
    pattern = placeAt(node, first, "K");
    statistics = formatv(
        "({0}{1})", listNames('a', first),
        llvm::join(SmallVector<StringRef>(shape.size() - first, "1"), ", "));
  }
  apply(node,
        {formatv("{0}; *; * -> {0}; {1}: f32; {1}: f32", pattern, statistics)});
}

static void importGroupNormalization(Node &node) {
  // Scale and bias were for each group, and are now for each channel.
  apply(node, {formatv("[G] (N, C, ...); ({0}); ({0}) -> (N, C, ...)",
                       node.getOpset() < 21 ? "G" : "C"),
               "G >= 1 and C mod G == 0",
               {node.getRequiredInt("num_groups")}});
}

static void importRecurrent(Node &node, int gates) {
  int directions = node.getString("direction") == "bidirectional" ? 2 : 1;
  bool isBatchFirst = node.getInt("layout", 0);
  std::string state =
      formatv(isBatchFirst ? "(N, {0}, H)" : "({0}, N, H)", directions);
  std::string steps =
      formatv(isBatchFirst ? "(N, T, {0}, H)" : "(T, {0}, N, H)", directions);
  Signature signature = {formatv(
      "{0}; ({1}, {2} * H, I); ({1}, {2} * H, H); ({1}, {3} * H); (N); {4}; "
      "{4}; ({1}, 3 * H) -> {5}; {4}; {4}",
      isBatchFirst ? "(N, T, I)" : "(T, N, I)", directions, gates, 2 * gates,
      state, steps)};
  if (node.findAttribute("hidden_size")) {
    signature.patterns.insert(0, "[H] ");
    signature.sizes = {node.getRequiredInt("hidden_size")};
  }
  apply(node, signature);
}

/// A scale is for the whole tensor, for each index of an axis, or for blocks.
static void importQuantization(Node &node, Type type) {
  Shape scale = node.getShape(node.getInput(1));
  Signature signature = {"(...); *; * -> (...)", "", {}, type};
  int64_t axis = node.getInt("axis", 1), block = node.getInt("block_size", 0);
  if (block) {
    signature.patterns =
        formatv("[B] {0}; {1}; {1} -> {0}", placeAt(node, axis, "K"),
                placeAt(node, axis, "K ceildiv B"));
    signature.sizes = {block};
  } else if (scale.size() == 1 && !scale[0].is(1)) {
    signature.patterns =
        formatv("{0}; (S); (S) -> {0}", placeAt(node, axis, "K"));
    signature.where = "S == K or S == 1";
  }
  apply(node, signature);
}

/// The last extent of the indices is how many axes they address. Gives the
/// patterns of the data, of the indices and of the slices that they address.
static std::array<std::string, 3> describeSlices(Node &node) {
  Shape indices = node.getRankedShape(node.getInput(1)).value_or(Shape());
  int64_t batch = node.getInt("batch_dims", 0);
  if (batch < 0 || batch >= int64_t(indices.size()))
    node.fail("the indices have too few axes");
  else if (!(indices.back() <= int64_t(maxRank)).isTrue())
    node.giveUp("the length of an index is not known");
  if (node.isStopped())
    return {"*", "*", "*"};
  int64_t depth = indices.back().getConstant();
  Shape data = node.getShape(node.getInput());
  if (const auto &elements = node.getTensor(1).elements;
      elements && batch + depth <= int64_t(data.size()))
    for (auto [position, element] : llvm::enumerate(*elements)) {
      Dim index = element.getInteger(), extent = data[batch + position % depth];
      if (element.isKnown())
        node.require(index >= -extent && index < extent,
                     "an index is out of range");
    }
  std::string outer = listNames('i', indices.size() - 1);
  return {formatv("({0}{1}...)", listNames('i', batch), listNames('a', depth)),
          formatv("({0}{1})", outer, depth), formatv("({0}...)", outer)};
}

static void importShape(Node &node) {
  Shape shape = node.getShape(node.getInput());
  auto rank = int64_t(shape.size());
  auto place = [&](int64_t axis) {
    return std::clamp<int64_t>(axis < 0 ? axis + rank : axis, 0, rank);
  };
  int64_t start = place(node.getInt("start", 0));
  int64_t length =
      std::max<int64_t>(place(node.getInt("end", rank)) - start, 0);
  apply(node, {formatv("* -> ({0}): i64",
                       shape.hasRank() ? llvm::itostr(length) : "?")});
  node.computeElements(
      [&](ArrayRef<int64_t> position) { return shape[start + position[0]]; });
  for (Tensor &result : node.getResults())
    result.origin = shape.isStatic() ? Provenance::File : Provenance::Sizes;
}

static void importSize(Node &node) {
  apply(node, {"* -> (): i64"});
  node.computeElements([&](ArrayRef<int64_t>) {
    return node.getShape(node.getInput()).getElementCount();
  });
  for (Tensor &result : node.getResults())
    result.origin = Provenance::Sizes;
}

static void importRange(Node &node) {
  Type type = node.getTensor(0).getElementType();
  auto read = [&](size_t index) -> Numeral {
    if (type.isInteger())
      return node.getSize(index);
    const auto &elements = node.getTensor(index).elements;
    return elements && elements->size() == 1 ? elements->front() : Numeral();
  };
  auto compute = [&](Kind kind, ArrayRef<Numeral> operands) {
    return Numeral::apply(kind, operands, type);
  };
  Numeral start = read(0), limit = read(1), step = read(2);
  Dim first = start.getInteger(), stride = step.getInteger(), count;
  if (!stride.isUnknown())
    node.require(stride != 0, "the step must not be 0");
  if (type.isInteger())
    count = ceilDiv(limit.getInteger() - first, stride);
  else
    count =
        compute(Kind::Ceil,
                compute(Kind::Div, {compute(Kind::Sub, {limit, start}), step}))
            .getInteger();
  count = count.isUnknown() ? node.getUnknownSize() : max(count, 0);
  node.setResults(node.createCustom({}, "[L] -> (L)", type, count));
  if (node.isStopped() || !type.isInteger())
    return;
  Dim last = first + (count - 1) * stride;
  node.getResults()[0].extremes = {select(stride > 0, first, last),
                                   select(stride > 0, last, first)};
  node.computeElements(
      [&](ArrayRef<int64_t> position) { return first + stride * position[0]; });
}

void OpTable::addSignatureOps() {
  auto addFixed = [&](StringRef opTypes, unsigned required,
                      StringRef patterns) {
    add(opTypes, required, [=](Node &node) { apply(node, {patterns.str()}); });
  };
  addFixed("Acos Acosh Asin Asinh Atan Atanh BitwiseNot Celu Cos Cosh Elu Gelu "
           "HardSigmoid HardSwish LeakyRelu Mish Reciprocal Round Selu Shrink "
           "Sign Sin Sinh Softplus Softsign Tan ThresholdedRelu "
           "MeanVarianceNormalization",
           1, "(...) -> (...)");
  addFixed("IsInf IsNaN", 1, "(...) -> (...): i1");
  addFixed("Dropout", 1, "(...); *; * -> (...); (...): i1");
  addFixed("CumSum", 2, "(a, ...); * -> (a, ...)");
  addFixed("Trilu", 1, "(..., R, C); * -> (..., R, C)");
  addFixed("Det", 1, "(..., K, K) -> (...)");
  addFixed("ReverseSequence", 2, "(a, b, ...); (_) -> (a, b, ...)");
  addFixed("LRN", 1, "(N, C, ...) -> (N, C, ...)");
  addFixed("InstanceNormalization", 3, "(N, C, ...); (C); (C) -> (N, C, ...)");
  addFixed(
      "BatchNormalization", 5,
      "(N, C, ...); (C); (C); (C); (C) -> (N, C, ...); (C); (C); (C); (C)");
  addFixed("DynamicQuantizeLinear", 1, "(...) -> (...): ui8; (): f32; (): ui8");
  add("Scatter ScatterElements", 3, [](Node &node) {
    apply(node, {"(...); (picks...); (picks...) -> (...)"});
    requireIndices(node, node.getInt("axis", 0));
  });
  addFixed("NonMaxSuppression", 2,
           "(N, B, 4); (N, _, B); *; *; * -> (?, 3): i64");
  add("NonZero", 1, [](Node &node) {
    Shape shape = node.getShape(node.getInput());
    apply(node, {formatv("* -> ({0}, ?): i64",
                         shape.empty() ? "?" : llvm::utostr(shape.size()))});
  });
  add("Bernoulli RandomNormalLike RandomUniformLike", 1, [](Node &node) {
    apply(node,
          {"(...) -> (...)",
           "",
           {},
           node.getElementType("dtype", node.getTensor(0).getElementType())});
  });
  add("GridSample", 2, [](Node &node) {
    size_t rank =
        node.getRankedShape(node.getInput(1)).value_or(Shape()).size();
    int64_t spatial = std::max<int64_t>(rank, 3) - 2;
    apply(node, {formatv("(N, C, {0}_); (N, ..., {1}) -> (N, C, ...)",
                         listNames('a', spatial - 1), spatial)});
  });
  add("AffineGrid", 2, [](Node &node) {
    SmallVector<Dim> size = node.getRequiredSizes(1);
    apply(node,
          {size.size() == 5 ? "[N, C, D, H, W] (N, 3, 4); * -> (N, D, H, W, 3)"
                            : "[N, C, H, W] (N, 2, 3); * -> (N, H, W, 2)",
           "", size});
  });
  add("RoiAlign", 3, [](Node &node) {
    apply(node,
          {"[H, W] (_, C, _, _); (R, 4); (R) -> (R, C, H, W)",
           "",
           {node.getInt("output_height", 1), node.getInt("output_width", 1)}});
  });
  add("GatherND", 2, [](Node &node) {
    auto [data, indices, slices] = describeSlices(node);
    apply(node, {formatv("{0}; {1} -> {2}", data, indices, slices)});
  });
  add("ScatterND", 3, [](Node &node) {
    auto [data, indices, slices] = describeSlices(node);
    apply(node, {formatv("{0}; {1}; {2} -> {0}", data, indices, slices)});
  });
  add("QuantizeLinear", 2, [](Node &node) {
    Type type = node.has(2) ? node.getTensor(2).getElementType()
                            : node.getBuilder().getIntegerType(8, false);
    importQuantization(node, node.getElementType("output_dtype", type));
  });
  add("DequantizeLinear", 2, [](Node &node) {
    Type type = node.getTensor(1).getElementType();
    importQuantization(node, node.getElementType("output_dtype", type));
  });
  add("Softmax LogSoftmax Hardmax", 1,
      [](Node &node) { importAlongAxis(node, node.getOpset() < 13 ? 1 : -1); });
  add("LpNormalization", 1, [](Node &node) { importAlongAxis(node, -1); });
  add("LayerNormalization RMSNormalization", 2, importLayerNormalization);
  add("GroupNormalization", 3, importGroupNormalization);
  add("RNN", 3, [](Node &node) { importRecurrent(node, 1); });
  add("GRU", 3, [](Node &node) { importRecurrent(node, 3); });
  add("LSTM", 3, [](Node &node) { importRecurrent(node, 4); });
  add("TopK", 1, importTopK);
  add("OneHot", 3, importOneHot);
  add("Shape", 1, importShape);
  add("Size", 1, importSize);
  add("Range", 3, importRange);
}
