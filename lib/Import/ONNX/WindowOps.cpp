//===- WindowOps.cpp - Importing ops on images ----------------------------===//

#include "OpTable.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::importer;

/// Copies a list unless all its entries are the default. Its length is checked
/// here, since the op's rule may not see it.
static void copyList(Node &node, StringRef name, Clauses &clauses,
                     Clause clause, int64_t standard) {
  auto list = node.getInts(name).value_or(SmallVector<int64_t>());
  size_t perAxis = clause == Clause::Padding ? 2 : 1;
  size_t count = list.size() / perAxis;
  if (list.size() % perAxis)
    return node.fail("needs two pads for each axis");
  if (llvm::count(list, standard) == int64_t(list.size()) &&
      (list.empty() || count + 2 == node.getShape(node.getInput()).size()))
    return;
  // ONNX lists all low pads before the high ones.
  SmallVector<int64_t> entries;
  for (size_t axis = 0; axis < count; ++axis)
    for (size_t end = 0; end < perAxis; ++end)
      entries.push_back(list[end * count + axis]);
  clauses.setIntegers(clause, entries);
}

static bool hasExplicitPads(Node &node) {
  StringRef mode = node.getString("auto_pad");
  return mode.empty() || mode == "NOTSET";
}

static Clauses readSliding(Node &node, Kind kind = Kind::None) {
  Clauses clauses = node.getClauses(kind);
  copyList(node, "strides", clauses, Clause::Strides, 1);
  copyList(node, "dilations", clauses, Clause::Dilations, 1);
  StringRef mode = node.getString("auto_pad");
  if (hasExplicitPads(node))
    copyList(node, "pads", clauses, Clause::Padding, 0);
  else if (mode == "SAME_UPPER")
    clauses.setWord(Clause::PaddingMode, PaddingMode::SameUpper);
  else if (mode == "SAME_LOWER")
    clauses.setWord(Clause::PaddingMode, PaddingMode::SameLower);
  else if (mode != "VALID")
    node.fail("has the unknown auto_pad " + quote(mode));
  return clauses;
}

namespace {
/// Which inputs are a convolution's filter and bias.
struct FilterInputs {
  size_t filter;
  std::optional<size_t> bias;
};
} // namespace

/// `sumType` is null unless the convolution is quantized.
template <typename Op>
static Value createConvolution(Node &node, Clauses clauses, FilterInputs inputs,
                               Type sumType = {}) {
  Type type = node.getTensor(0).getElementType();
  if (int64_t groups = node.getInt("group", 1); groups != 1)
    clauses.setInteger(Clause::Groups, groups);
  if (sumType)
    clauses.setType(Clause::OutDtype, sumType);
  SmallVector<Value> operands = {
      node.getInput(), node.convert(node.getInput(inputs.filter), type)};
  if (inputs.bias && node.has(*inputs.bias))
    operands.push_back(
        node.convert(node.getInput(*inputs.bias), sumType ? sumType : type));

  if (auto kernel = node.getInts("kernel_shape"); kernel && !kernel->empty()) {
    Shape filter = node.getShape(operands[1]);
    if (filter.size() != kernel->size() + 2 ||
        !Shape(ArrayRef<Dim>(filter).drop_front(2)).is(ArrayRef(*kernel))) {
      auto extents = llvm::map_range(*kernel, llvm::itostr);
      operands[1] = node.create<AssumeOp>(
          operands[1],
          node.getClauses().setText(
              Clause::Shape, "(_, _, " + llvm::join(extents, ", ") + ")"));
    }
  }
  return node.create<Op>(operands, clauses);
}

static void importConvTranspose(Node &node) {
  Clauses clauses = readSliding(node);
  if (auto size = node.getInts("output_shape"); size && !size->empty()) {
    // This picks the padding. Some exporters list the batch and channels too.
    ArrayRef<int64_t> spatial = *size;
    if (spatial.size() > 2 &&
        spatial.size() == node.getShape(node.getInput(1)).size())
      spatial = spatial.drop_front(2);
    clauses.erase({Clause::Padding})
        .setIntegers(Clause::OutputSize, spatial)
        .setWord(Clause::PaddingMode, node.getString("auto_pad") == "SAME_UPPER"
                                          ? PaddingMode::SameUpper
                                          : PaddingMode::SameLower);
  } else if (!node.getString("auto_pad").starts_with("SAME")) {
    copyList(node, "output_padding", clauses, Clause::OutputPadding, 0);
  }
  node.setResult(createConvolution<ConvTransposeOp>(node, clauses, {1, 2}));
}

/// Offsets and the mask have an entry for each place of the output.
static void importDeformConv(Node &node) {
  Value result = createConvolution<ConvOp>(node, readSliding(node), {1, 3});
  Shape filter = node.getRankedShape(node.getInput(1)).value_or(Shape());
  if (node.isStopped())
    return;
  ArrayRef<Dim> window = ArrayRef<Dim>(filter).drop_front(2);
  Dim samples = product(window) * node.getInt("offset_group", 1);
  SmallVector<Value> operands = {result, node.getInput(2)};
  if (node.has(4))
    operands.push_back(node.getInput(4));
  node.setResults(node.createCustom(
      operands,
      Twine("[K, R] (N, C, ...), (N, K * R, ...)") +
          (node.has(4) ? ", (N, K, ...)" : "") + " -> (N, C, ...)",
      node.getTensor(0).getElementType(), {samples, int64_t(window.size())}));
}

static SmallVector<int64_t> getKernel(Node &node) {
  std::optional<SmallVector<int64_t>> kernel = node.getInts("kernel_shape");
  if (!kernel)
    node.fail("needs the attribute 'kernel_shape'");
  return kernel.value_or(SmallVector<int64_t>());
}

static void importPool(Node &node, Kind kind) {
  Clauses clauses = readSliding(node, kind);
  clauses.setIntegers(Clause::Window, getKernel(node));
  if (node.getInt("ceil_mode", 0) && hasExplicitPads(node))
    clauses.setWord(Clause::Rounding, Rounding::Ceil);
  if (node.getInt("count_include_pad", 0))
    clauses.setFlag(Clause::CountPadding);
  bool hasIndices = kind == Kind::Max && node.hasOutput(1);
  if (hasIndices)
    clauses.setFlag(Clause::WithIndices);
  node.setResults(
      node.createAll<PoolOp>(node.getInput(), clauses, 1 + hasIndices));
}

static void importGlobalPool(Node &node, Kind kind) {
  std::optional<Shape> shape = node.getRankedShape(node.getInput());
  if (!shape)
    return;
  if (shape->size() < 2)
    return node.fail("the input must have a batch and channels");
  auto axes = llvm::to_vector(llvm::seq<int64_t>(2, shape->size()));
  node.setResult(node.create<ReduceOp>(node.getInput(),
                                       node.getClauses(kind)
                                           .setIntegers(Clause::Axes, axes)
                                           .setFlag(Clause::KeepDims)));
}

static void importMaxUnpool(Node &node) {
  SmallVector<int64_t> kernel = getKernel(node);
  size_t rank = kernel.size();
  auto strides =
      node.getInts("strides").value_or(SmallVector<int64_t>(rank, 1));
  auto pads = node.getInts("pads").value_or(SmallVector<int64_t>(2 * rank, 0));
  std::optional<SmallVector<Dim>> given = node.getSizes(2);
  std::optional<Shape> input = node.getRankedShape(node.getInput());
  if (!input || input->size() != rank + 2 || strides.size() != rank ||
      pads.size() != 2 * rank || (given && given->size() != rank + 2))
    return node.fail("the input and the lists differ in rank");
  if (given)
    node.require((*given)[0] == (*input)[0] && (*given)[1] == (*input)[1],
                 "the output must have the input's batch and channels");

  // `unpool` has no window, and is always told its size.
  SmallVector<Dim> sizes;
  for (size_t axis = 0; axis < rank; ++axis)
    sizes.push_back(given ? (*given)[axis + 2]
                          : ((*input)[axis + 2] - 1) * strides[axis] +
                                kernel[axis] - pads[axis] - pads[rank + axis]);
  Value indices =
      node.convert(node.getInput(1), node.getBuilder().getI64Type());
  node.setResult(node.create<UnpoolOp>(
      {node.getInput(), indices},
      node.getClauses().setSizes(Clause::OutputSize, node.emit(sizes))));
}

static void importCol2Im(Node &node) {
  Clauses clauses = readSliding(node);
  clauses.setSizes(Clause::OutputSize, node.emit(node.getRequiredSizes(1)));
  clauses.setSizes(Clause::Window, node.emit(node.getRequiredSizes(2)));
  node.setResult(node.create<Col2imOp>(node.getInput(), clauses));
}

template <typename Op> static void importBlocks(Node &node) {
  int64_t block = node.getRequiredInt("blocksize");
  node.setResult(node.create<Op>(
      node.getInput(),
      node.getClauses().setIntegers(Clause::Block, {block, block})));
}

/// Scales all of `extents` alike, so that they just fit in `sizes` or just
/// cover them, and rounds to the nearest.
static SmallVector<Dim> keepAspectRatio(ArrayRef<Dim> extents,
                                        ArrayRef<Dim> sizes, bool covers) {
  // Rounding keeps order, so each axis can take the extreme of all scales.
  SmallVector<Dim> results;
  for (auto [own, extent] : llvm::enumerate(extents)) {
    Dim result = sizes[own];
    for (auto [other, from, to] : llvm::enumerate(extents, sizes)) {
      if (other == own)
        continue;
      Dim scaled = floorDiv(extent * to * 2 + from, max(from, 1) * 2);
      result = covers ? max(result, scaled) : min(result, scaled);
    }
    results.push_back(result);
  }
  return results;
}

/// Runtimes multiply in `f32`, so that 10 times 0.7 is 7, where `resize` would
/// give 6.
static SmallVector<Dim> applyScales(Node &node, ArrayRef<Dim> extents,
                                    ArrayRef<Numeral> scales) {
  Builder &builder = node.getBuilder();
  Type f32 = builder.getF32Type();
  SmallVector<Dim> sizes;
  for (auto [extent, scale] : llvm::zip(extents, scales)) {
    if (scale.getInteger().is(1)) {
      sizes.push_back(extent);
      continue;
    }
    Numeral scaled = Numeral::apply(
        Kind::Mul, {Numeral::apply(Kind::Cast, Numeral(extent), f32), scale},
        f32);
    sizes.push_back(
        Numeral::apply(Kind::Cast, scaled, builder.getI64Type()).getInteger());
  }
  return sizes;
}

/// The extents that `Resize` gives the axes that have `extents`.
static SmallVector<Dim> readResizeSizes(Node &node, ArrayRef<Dim> extents) {
  // `Upsample` and the first `Resize` have no `roi` before the scales.
  size_t scalesInput = node.getNumInputs() == 2 ? 1 : 2;
  std::vector<Numeral> scales;
  if (node.has(scalesInput)) {
    auto elements = node.getElements(scalesInput);
    if (!elements)
      node.giveUp("the number of scales is not known");
    scales = elements.value_or(std::vector<Numeral>());
  }
  for (double scale : node.getFloats("scales").value_or(SmallVector<double>()))
    scales.push_back(Numeral::fromFloat(scale, node.getBuilder().getF32Type()));
  SmallVector<Dim> sizes = node.getSizes(3).value_or(SmallVector<Dim>());
  if (sizes.size() + scales.size() != extents.size() ||
      (!sizes.empty() && !scales.empty()))
    node.fail("needs either a scale or a size for each axis");
  if (node.isStopped())
    return {};

  if (!scales.empty()) {
    // The specification scales the region, but runtimes scale the whole.
    if (node.getString("coordinate_transformation_mode") ==
        "tf_crop_and_resize")
      node.giveUp("it both crops and scales");
    return applyScales(node, extents, scales);
  }
  StringRef policy = node.getString("keep_aspect_ratio_policy", "stretch");
  if (policy == "stretch")
    return sizes;
  if (policy != "not_larger" && policy != "not_smaller")
    node.fail("has the unknown policy " + quote(policy));
  return keepAspectRatio(extents, sizes, policy == "not_smaller");
}

static void importResize(Node &node) {
  std::optional<Shape> input = node.getRankedShape(node.getInput());
  if (!input)
    return;
  SmallVector<int64_t> listed = node.getInts("axes").value_or(
      llvm::to_vector(llvm::seq<int64_t>(input->size())));
  if (listed.size() > input->size())
    return node.fail("lists more axes than the input has");
  SmallVector<Dim> extents;
  for (int64_t &axis : listed) {
    axis = node.resolveAxis(axis, input->size());
    extents.push_back((*input)[axis]);
  }

  Value result = node.getInput();
  Type type = node.getTensor(0).getElementType();
  SmallVector<int64_t> axes;
  SmallVector<Dim> sizes;
  for (auto [axis, extent, size] :
       llvm::zip(listed, extents, readResizeSizes(node, extents))) {
    if (size.is(extent))
      continue;
    if (size.isUnknown())
      size = node.getUnknownSize();
    if (axis > 0 || extent.isConstant() || input->size() < 3) {
      axes.push_back(axis);
      sizes.push_back(size);
      continue;
    }
    // Most likely the batch, by another name. Unlike an image it may be empty.
    for (Value batch :
         node.createCustom(result, "[M] (N, rest...) -> (M, rest...)", type,
                           size, "N == M or N >= 1 and M >= 1"))
      result = batch;
  }
  Kind kind = llvm::StringSwitch<Kind>(node.getString("mode"))
                  .EndsWith("linear", Kind::Linear)
                  .Case("cubic", Kind::Cubic)
                  .Default(Kind::Nearest);
  if (!axes.empty())
    result = node.create<ResizeOp>(
        result, node.getClauses(kind)
                    .setSizes(Clause::Sizes, node.emit(sizes))
                    .setIntegers(Clause::Axes, axes));
  node.setResult(result);
}

void OpTable::addWindowOps() {
  add("Conv", 2, [](Node &node) {
    node.setResult(createConvolution<ConvOp>(node, readSliding(node), {1, 2}));
  });
  add("ConvInteger", 2, [](Node &node) {
    node.setResult(createConvolution<ConvOp>(node, readSliding(node), {1, {}},
                                             node.getBuilder().getI32Type()));
  });
  add("QLinearConv", 8, [](Node &node) {
    Value sums = createConvolution<ConvOp>(node, readSliding(node), {3, 8},
                                           node.getBuilder().getI32Type());
    node.setResult(node.convert(sums, node.getTensor(7).getElementType()));
  });
  add("ConvTranspose", 2, importConvTranspose);
  add("DeformConv", 3, importDeformConv);
  add("MaxPool", 1, [](Node &node) { importPool(node, Kind::Max); });
  add("AveragePool", 1, [](Node &node) { importPool(node, Kind::Avg); });
  add("LpPool", 1, [](Node &node) { importPool(node, Kind::L2); });
  add("GlobalMaxPool", 1,
      [](Node &node) { importGlobalPool(node, Kind::Max); });
  add("GlobalAveragePool GlobalLpPool", 1,
      [](Node &node) { importGlobalPool(node, Kind::Mean); });
  add("MaxUnpool", 2, importMaxUnpool);
  add("Col2Im", 3, importCol2Im);
  add("DepthToSpace", 1, importBlocks<DepthToSpaceOp>);
  add("SpaceToDepth", 1, importBlocks<SpaceToDepthOp>);
  add("Resize Upsample", 1, importResize);
}
