//===- Padding.cpp - Ops that pad, crop and mask --------------------------===//

#include "Contents.h"
#include "Operands.h"

#include "shapecalc/ONNX/Rules/RuleTable.h"
#include "shapecalc/Rules/Resizing.h"
#include "llvm/ADT/Sequence.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

/// The axes that a node names, or else all. Nothing if they are not known.
static std::optional<SmallVector<size_t, 6>>
resolveAxes(Node &node, const std::optional<SmallVector<int64_t>> &given,
            size_t rank) {
  if (!given)
    return llvm::to_vector<6>(llvm::seq(rank));
  SmallVector<size_t, 6> axes;
  for (int64_t axis : *given) {
    std::optional<size_t> resolved = node.resolveAxis(axis, rank);
    if (!resolved)
      return std::nullopt;
    axes.push_back(*resolved);
  }
  return axes;
}

/// Whether the axes after `axis` are unpadded and have several elements. If
/// nothing is cropped, ONNX Runtime merges them with `axis` before it checks
/// that there is enough to reflect, so an extent of 1 passes.
static Predicate isBeforeBlock(ArrayRef<Dim> input, ArrayRef<Padding> padding,
                               size_t axis) {
  Predicate isPlain = true, hasSeveral = false;
  for (const Padding &ends : padding)
    isPlain = isPlain && ends.low >= 0 && ends.high >= 0;
  for (size_t inner = axis + 1; inner < input.size(); ++inner) {
    isPlain = isPlain && padding[inner].low == 0 && padding[inner].high == 0;
    hasSeveral = hasSeveral || input[inner] != 1;
  }
  return isPlain && hasSeveral;
}

/// Every mode but `constant` copies from what is left after cropping. Unlike
/// `rules::pad`, ONNX reflects repeatedly, so two elements are always enough.
static void requireSource(Node &node, StringRef mode,
                          ArrayRef<Padding> padding) {
  const Shape &input = node.getShape(0);
  bool wraps = mode == "wrap";
  // Only exempt a tensor that is always empty, and not one whose batch may be
  // 0.
  bool hasNoElements = !wraps && isEmpty(input).isTrue();
  for (auto [axis, extent, ends] : llvm::enumerate(input, padding)) {
    if (!wraps && ends.low.is(0) && ends.high.is(0))
      continue;
    Dim kept = extent + min(ends.low, 0) + min(ends.high, 0);
    Predicate grows = ends.low >= 1 || ends.high >= 1;
    Predicate hasSource = kept >= 1;
    if (mode == "reflect" && !(kept >= 2).isTrue())
      hasSource =
          kept >= 2 ||
          (hasSource && (!grows || isBeforeBlock(input, padding, axis)));
    if (hasNoElements)
      hasSource = extent >= 1;
    Predicate staysEmpty = !wraps && extent <= 0 && ends.low + ends.high <= 0;
    node.require(hasSource || staysEmpty,
                 "{0} padding has too few elements to copy on axis {1}: {2}",
                 mode, axis, kept);
    if (mode == "reflect" && !hasNoElements)
      node.requirePortable(kept != 1 || !grows,
                           "reflecting one element on axis {0} gives undefined "
                           "values",
                           axis);
  }
}

static void padContents(Node &node, Facts &result, ArrayRef<Padding> padding) {
  const Facts &input = node.getInput(0);
  if (!hasContents(input))
    return;
  Facts fill(Shape(), input.type);
  if (node.has(2))
    fill = node.getInput(2);
  else
    setRange(fill, ElementRange::filledWith(
                       Number::getFloat(node.getFloat("value").value_or(0),
                                        ElementType::F32)
                           .convert(node, input.type)));
  bool hasConstantPads = llvm::all_of(
      padding, [](const Padding &ends) { return ends.low.isConstant(); });
  if (hasConstantPads && !input.elements.empty() && fill.elements.size() == 1 &&
      computeElements(result, [&](Position position) {
        for (auto [index, ends, extent] :
             llvm::zip_equal(position, padding, input.shape)) {
          Dim source = Dim(index) - ends.low;
          if (!(source >= 0 && source < extent).isTrue())
            return fill.elements[0];
          index = source.getConstant();
        }
        return getElement(input, position);
      }))
    return;
  setRange(result, getLooseRange({&input, &fill}));
}

static void pad(Node &node) {
  const Facts &input = node.getInput(0);
  StringRef mode = node.getString("mode", "constant");
  node.require(
      llvm::is_contained({"constant", "reflect", "edge", "wrap"}, mode),
      "has the unknown mode '{0}'", mode);
  if (node.has(1)) {
    const Shape &list = node.getShape(1);
    if (list.size() != 2 || !list[0].is(1))
      requireList(node, 1);
  }
  if (node.has(2))
    node.require(node.getShape(2).getElementCount() == 1,
                 "the value must have one element, but has {0}",
                 node.getShape(2).getElementCount());
  requireList(node, 3);
  auto pads = node.getSizes(1, node.getOpset() < 2 ? "paddings" : "pads");
  node.require(pads || node.has(1), Label::ClauseMissing, "'pads'");
  std::optional<SmallVector<int64_t>> named = node.getConstants(3);
  if (!node.hasRankAtLeast(0, 1))
    return;
  size_t rank = input.shape.size();
  auto axes = resolveAxes(node, named, rank);
  if (!pads || !axes || (node.has(3) && !named) ||
      !node.require(pads->size() == 2 * axes->size(),
                    "has {0} pads for {1} axes", pads->size(), axes->size())) {
    node.setOutput(0, Shape::filled(rank, Dim::unknown()));
    return;
  }

  SmallVector<Padding, 6> padding(rank);
  for (auto [entry, axis] : llvm::enumerate(*axes))
    padding[axis] = {(*pads)[entry], (*pads)[axes->size() + entry]};
  if (mode != "constant")
    requireSource(node, mode, padding);
  Shape shape =
      rules::pad(node, input.shape, padding, rules::PadMode::Constant);
  if (node.hasFailed())
    return;
  if (mode == "constant")
    padContents(node, node.setOutput(0, std::move(shape)), padding);
  else
    setRange(setMovedOutput(node, std::move(shape)), getLooseRange(&input));
}

static void centerCropPad(Node &node) {
  node.getShape(1, 1);
  std::optional<SmallVector<Dim, 4>> sizes = node.getSizes(1);
  if (!node.hasRankAtLeast(0, 1) || !sizes)
    return;
  Shape result = node.getShape(0);
  std::optional<SmallVector<int64_t>> named;
  if (std::optional<ArrayRef<int64_t>> given = node.getInts("axes"))
    named.emplace(*given);
  auto axes = resolveAxes(node, named, result.size());
  if (!axes || !node.require(sizes->size() == axes->size(), Label::ListLength,
                             "shape", axes->size(), sizes->size()))
    return;
  for (auto [axis, size] : llvm::zip_equal(*axes, *sizes)) {
    node.require(size >= 0, Label::EntryNonNegative, "shape", axis, size);
    result[axis] = size;
  }
  node.setOutput(0, std::move(result));
}

static void trilu(Node &node) {
  node.hasRankAtLeast(0, 2);
  requireScalars(node, 1);
  const Facts &input = node.getInput(0);
  Facts &result = node.setOutput(0, input.shape);
  Facts zero = Facts::ofSize(0);
  if (isInteger(input.type))
    setRange(result, getLooseRange({&input, &zero}));
}

namespace mlir::shapecalc::onnx {
void addPaddingRules(RuleTable &table) {
  table.add("Pad", 1, pad);
  table.add("CenterCropPad", 18, centerCropPad);
  table.add("Trilu", 14, trilu);
}
} // namespace mlir::shapecalc::onnx
