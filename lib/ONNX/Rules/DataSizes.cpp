//===- DataSizes.cpp - Ops with an extent that data decides ---------------===//

#include "Contents.h"

#include "shapecalc/ONNX/Rules/RuleTable.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

/// Sets the ranges of a list of positions in a tensor of `shape`.
static void setCoordinateRanges(Facts &result, ArrayRef<Dim> shape,
                                size_t axis) {
  std::vector<ElementRange> columns;
  for (Dim extent : shape)
    columns.push_back(ElementRange::within(Dim(0), extent - 1));
  setRanges(result, std::move(columns), axis);
}

static Predicate isNonZero(Node &node, const Number &number) {
  return number.convert(node, ElementType::Bool).getInteger() != 0;
}

/// The positions of the elements that are not 0, if all elements are known.
static std::optional<std::vector<Position>> findNonZeros(Node &node,
                                                         const Facts &input) {
  if (input.elements.empty())
    return std::nullopt;
  std::vector<Position> positions;
  bool isKnown = true;
  forEachPosition(input, [&](const Position &position) {
    Predicate counts = isNonZero(node, getElement(input, position));
    isKnown &= counts.isTrue() || counts.isFalse();
    if (counts.isTrue())
      positions.push_back(position);
  });
  return isKnown ? std::optional(std::move(positions)) : std::nullopt;
}

static void nonZero(Node &node) {
  const Facts &input = node.getInput(0);
  if (!input.shape.hasRank()) {
    node.setOutput(0, {Dim::unknown(), node.createDataSize(0, Dim::unknown())},
                   ElementType::I64);
    return;
  }
  node.requirePortable(!input.shape.empty(),
                       "a scalar gives one row, where the specification gives "
                       "none");
  Shape shape = input.shape.empty() ? Shape{1} : input.shape;
  auto setCount = [&](Dim count) -> Facts & {
    return node.setOutput(0, {shape.getRank(), count}, ElementType::I64);
  };
  Dim most = shape.getElementCount();

  if (std::optional<std::vector<Position>> found = findNonZeros(node, input)) {
    Facts &result = setCount(int64_t(found->size()));
    if (!computeElements(result, [&](const Position &at) {
          return Dim(input.shape.empty() ? 0 : (*found)[at[1]][at[0]]);
        }))
      setCoordinateRanges(result, shape, 0);
    return;
  }
  // Before `Range` existed, exporters wrote it as `NonZero` of a tensor of
  // ones.
  if (ElementRange range = input.getRange();
      isFilled(range) && isNonZero(node, range.least).isTrue()) {
    std::vector<ElementRange> rows;
    for (Dim extent : shape)
      rows.push_back(shape.size() == 1
                         ? getProgression(0, 1, extent, getAxisBit(1, 2))
                         : ElementRange::reaching(Dim(0), extent - 1));
    return setRanges(setCount(most), std::move(rows), 0);
  }
  // `boxes[mask]` and `scores[mask]` each get their own `NonZero` on export.
  // Give the two the same size.
  Dim least = 0;
  if (const Facts *twin = node.findTwinOutput();
      twin && twin->shape.size() == 2)
    least = most = twin->shape[1];
  setCoordinateRanges(setCount(node.createDataSize(least, most)), shape, 0);
}

/// The shape of input 0 and the op's optional `axis`. Without one, the input is
/// flattened. Fails or gives up, and returns nothing, if the axis is unusable.
static std::optional<std::pair<Shape, size_t>> getShapeAndAxis(Node &node) {
  const Shape &input = node.getShape(0);
  std::optional<int64_t> given = node.getInt("axis");
  if (!given)
    return std::pair(Shape{input.getElementCount()}, 0);
  if (node.hasRank(0))
    if (std::optional<size_t> axis = node.resolveAxis(*given, input.size()))
      return std::pair(input, *axis);
  return std::nullopt;
}

static void compress(Node &node) {
  const Facts &input = node.getInput(0), &mask = node.getInput(1);
  auto view = getShapeAndAxis(node);
  if (!view)
    return;
  auto &[shape, axis] = *view;
  // ONNX Runtime stops at the end of the shorter of the two.
  Dim extent = shape[axis], most = min(extent, mask.shape.getElementCount());
  std::optional<std::vector<Position>> kept = findNonZeros(node, mask);
  if (!kept || mask.shape.size() != 1) {
    shape[axis] = node.createDataSize(0, most);
    return setRange(setMovedOutput(node, shape), getLooseRange(&input));
  }
  shape[axis] = 0;
  for (const Position &position : *kept)
    shape[axis] += select(extent > position[0], 1, 0);
  Facts &result = setMovedOutput(node, shape);
  if (input.elements.empty() || shape.size() != 1 ||
      !computeElements(result, [&](const Position &at) {
        return input.elements[(*kept)[at[0]][0]];
      }))
    setRange(result, getLooseRange(&input));
}

static void unique(Node &node) {
  auto view = getShapeAndAxis(node);
  if (!view)
    return;
  auto &[shape, axis] = *view;
  Dim extent = shape[axis];
  node.require(extent <= 0 ||
                   !isEmpty(ArrayRef<Dim>(shape).drop_front(axis + 1)),
               "the axes after axis {0} must not be empty", axis);
  Dim count = shape[axis] =
      node.createDataSize(extent.isUnknown() ? 0 : min(extent, 1), extent);
  setRange(setMovedOutput(node, shape), getLooseRange(&node.getInput(0)));
  // The outputs `indices`, `inverse_indices` and `counts`.
  for (auto [output, length, least, greatest] :
       {std::tuple(1, count, 0, extent - 1),
        std::tuple(2, extent, 0, count - 1), std::tuple(3, count, 1, extent)})
    setRange(node.setOutput(output, {length}, ElementType::I64),
             ElementRange::within(Dim(least), greatest));
}

static void nonMaxSuppression(Node &node) {
  Shape boxes = node.getShape(0, 3), scores = node.getShape(1, 3);
  node.same(boxes[2], 4, Label::ExtentExpected, "the boxes", 2);
  Dim batch = node.same(boxes[0], scores[0],
                        "the boxes have a batch of {0}, and the scores of {1}");
  Dim count =
      node.same(boxes[1], scores[2], "there are {0} boxes, but scores for {1}");
  for (size_t input : {2, 3, 4})
    if (node.has(input))
      node.require(node.getShape(input).getElementCount() >= 1,
                   "input {0} must not be empty", input);
  Dim perClass = 0;
  if (node.has(2)) {
    Dim limit = node.getInput(2).getRange().greatest.getInteger();
    perClass = limit.isOpaque() ? count : min(max(limit, 0), count);
  }
  if (node.has(3) && !node.getInput(3).elements.empty())
    if (auto overlap = node.getInput(3).elements[0].getConstant())
      node.require(*overlap >= 0 && *overlap <= 1, Label::InRange,
                   "the IoU threshold", 0, 1, *overlap);
  Dim selected = node.createDataSize(0, batch * scores[1] * perClass);
  setCoordinateRanges(node.setOutput(0, {selected, 3}, ElementType::I64),
                      {batch, scores[1], count}, 1);
}

namespace mlir::shapecalc::onnx {
void addDataSizeRules(RuleTable &table) {
  table.add("NonZero", 9, nonZero);
  table.add("Compress", 9, compress);
  table.add("Unique", 11, unique);
  table.add("NonMaxSuppression", 10, nonMaxSuppression);
}
} // namespace mlir::shapecalc::onnx
