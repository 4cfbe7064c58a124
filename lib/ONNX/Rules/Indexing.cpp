//===- Indexing.cpp - Gathers and scatters --------------------------------===//

#include "Contents.h"
#include "Operands.h"

#include "shapecalc/ONNX/Rules/RuleTable.h"
#include "shapecalc/Rules/Indexing.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

/// Requires input 1 to hold indices of an axis of input 0. Returns that axis.
static std::optional<size_t> requireAxisIndices(Node &node) {
  const Facts &input = node.getInput(0), &indices = node.getInput(1);
  if (!node.hasRank(0) || !node.hasRank(1))
    return std::nullopt;
  std::optional<size_t> axis =
      node.resolveAxis(node.getInt("axis", 0), input.shape.size());
  if (!axis)
    return std::nullopt;
  Dim extent = input.shape[*axis];
  requireIndices(node, indices.getRange(), indices.origin,
                 isEmpty(indices.shape), -extent, extent, *axis);
  return node.hasFailed() ? std::nullopt : axis;
}

/// Counts a constant index from the front. Nothing unless it is in range.
static std::optional<int64_t> resolveIndex(const Number &number, Dim extent) {
  Dim index = number.getInteger();
  if (!index.isConstant() || !extent.isConstant() ||
      !(index >= -extent && index < extent).isTrue())
    return std::nullopt;
  return mod(index, extent).getConstant();
}

/// The element at `position`, with `index` in place of its entry for `axis`.
static Number pickElement(const Facts &input, Position position, size_t axis,
                          const Number &index) {
  Dim extent = input.shape[axis];
  if (std::optional<int64_t> constant = resolveIndex(index, extent)) {
    position[axis] = *constant;
    return getElement(input, position);
  }
  if (!index.getInteger().isSymbolic() || extent.getConstant() > maxColumns)
    return {};
  Number picked;
  for (int64_t at = 0; at < extent.getConstant(); ++at) {
    position[axis] = at;
    picked = Number::choose(at == 0 || mod(index.getInteger(), extent) == at,
                            getElement(input, position), picked);
  }
  return picked;
}

static void gatherRanges(Node &node, Facts &result, size_t axis) {
  const Facts &input = node.getInput(0), &indices = node.getInput(1);
  ElementRange picks = indices.getRange();
  if (indices.countIfSmall() == 1 && isFilled(picks)) {
    Dim index = picks.least.getInteger();
    Facts slice(input.shape, input.type);
    slice.shape[axis] = 1;
    Dim start = select(index < 0, index + input.shape[axis], index);
    sliceContents(slice, input, SliceAxis{axis, start, 1});
    return reshapeContents(result, slice);
  }

  // Gathering rows of a list of coordinates keeps each column's bounds.
  size_t rank = input.shape.size();
  if (input.ranges.size() > 1 && input.rangeAxis != axis) {
    std::vector<ElementRange> columns = input.ranges;
    for (ElementRange &column : columns)
      column.loosen();
    return setRanges(result, std::move(columns),
                     input.rangeAxis < axis
                         ? input.rangeAxis
                         : input.rangeAxis + indices.shape.size() - 1);
  }
  ElementRange range = input.getRange();
  if (!range.step || !range.variesAlong(axis, rank) || rank >= 64 ||
      !(picks.least.getInteger() >= 0).isTrue() || !picks.greatest.isKnown())
    return setRange(result, getLooseRange(&input));
  // Gathering from an arithmetic progression is `first + step * indices`.
  picks.varyingAxes <<= rank - 1 - axis;
  for (auto [op, operand] : {std::pair(Number::Op::Mul, Dim(range.step)),
                             std::pair(Number::Op::Add, getFirst(range))})
    picks = applyToRanges(node, op, picks, ElementRange::filledWith(operand),
                          ElementType::I64);
  setRange(result, picks);
}

static void gather(Node &node) {
  const Facts &input = node.getInput(0), &indices = node.getInput(1);
  std::optional<size_t> axis = requireAxisIndices(node);
  Facts &result =
      setMovedOutput(node, rules::gather(node, input.shape, indices.shape,
                                         node.getInt("axis", 0)));
  if (!axis || !hasContents(input))
    return;
  size_t rank = indices.shape.size();
  if (!input.elements.empty() && !indices.elements.empty() &&
      computeElements(result, [&](ArrayRef<int64_t> position) {
        Position source(position.take_front(*axis));
        source.push_back(0);
        llvm::append_range(source, position.drop_front(*axis + rank));
        return pickElement(input, source, *axis,
                           getElement(indices, position.slice(*axis, rank)));
      }))
    return;
  if (!isFloat(input.type) || input.elements.empty())
    gatherRanges(node, result, *axis);
}

static void gatherElements(Node &node) {
  const Facts &input = node.getInput(0), &indices = node.getInput(1);
  Facts &result = setMovedOutput(
      node, rules::gatherElements(node, input.shape, indices.shape,
                                  node.getInt("axis", 0)));
  std::optional<size_t> axis = requireAxisIndices(node);
  if (axis && (input.elements.empty() || indices.elements.empty() ||
               !computeElements(result, [&](const Position &position) {
                 return pickElement(input, position, *axis,
                                    getElement(indices, position));
               })))
    setRange(result, getLooseRange(&input));
}

/// How many coordinates each index in input 1 has, for the axes of input 0 from
/// `first` on. Nothing if that is not known, or too many.
static std::optional<size_t> getCoordinateCount(Node &node, size_t first) {
  if (!node.hasRankAtLeast(0, first) || !node.hasRankAtLeast(1, first + 1))
    return std::nullopt;
  Dim count = node.getShape(1).back();
  auto most = int64_t(node.getShape(0).size() - first);
  if (!node.require(count <= most,
                    "an index has {0} coordinates, but there are {1} axes",
                    count, most))
    return std::nullopt;
  if (count.isConstant())
    return count.getConstant();
  node.giveUp("the last extent of its indices is not constant",
              "bind that size");
  return std::nullopt;
}

static void requireCoordinates(Node &node, size_t first, size_t count,
                               Predicate isSkipped) {
  const Facts &indices = node.getInput(1);
  for (size_t column = 0; column < count; ++column) {
    Dim extent = node.getShape(0)[first + column];
    requireIndices(node,
                   count == 1
                       ? indices.getRange()
                       : indices.getRange(indices.shape.size() - 1, column),
                   indices.origin, isSkipped, -extent, extent, first + column);
  }
}

/// The position in input 0 that `position` of the gathered tensor, or of the
/// updates, stands for. Nothing unless its coordinates are constant.
static std::optional<Position> locate(Node &node, ArrayRef<int64_t> position,
                                      size_t count) {
  const Facts &indices = node.getInput(1);
  size_t outer = indices.shape.size() - 1;
  Position entry(position.take_front(outer)), located;
  for (entry.push_back(0); located.size() < count; ++entry.back()) {
    std::optional<int64_t> index = resolveIndex(
        getElement(indices, entry), node.getShape(0)[located.size()]);
    if (!index)
      return std::nullopt;
    located.push_back(*index);
  }
  llvm::append_range(located, position.drop_front(outer));
  return located;
}

/// ONNX Runtime splits the indices evenly among the input's batches, so only
/// the counts must agree, and not the batch shapes.
static void requireBatches(Node &node, size_t batchRank) {
  ArrayRef<Dim> input = node.getShape(0), indices = node.getShape(1);
  Predicate match = true;
  for (size_t axis = 0; axis < batchRank; ++axis)
    match = match && input[axis] == indices[axis];
  if (match.isTrue())
    return;
  Dim batches = product(input.take_front(batchRank)),
      count = product(indices.drop_back());
  node.require(match || count == 0 ||
                   (batches >= 1 && mod(count, batches) == 0),
               "{0} indices don't divide into {1} batches", count, batches);
  node.requirePortable(match, "the input and the indices differ in their "
                              "batch axes");
}

static void gatherND(Node &node) {
  const Facts &input = node.getInput(0), &indices = node.getInput(1);
  int64_t batchRank = node.getInt("batch_dims", 0);
  setMovedOutput(node, Shape::unranked());
  if (!node.require(batchRank >= 0 && batchRank < int64_t(maxRank),
                    Label::InRange, "'batch_dims'", 0, maxRank - 1, batchRank))
    return;
  std::optional<size_t> count = getCoordinateCount(node, batchRank);
  if (!count)
    return;
  requireBatches(node, batchRank);
  Shape shape = ArrayRef<Dim>(indices.shape).drop_back();
  llvm::append_range(shape, llvm::drop_begin(input.shape, batchRank + *count));
  requireCoordinates(node, batchRank, *count, isEmpty(shape));
  Facts &result = setMovedOutput(node, std::move(shape));
  if (input.elements.empty() || batchRank != 0 ||
      !computeElements(result, [&](const Position &position) {
        std::optional<Position> source = locate(node, position, *count);
        return source ? getElement(input, *source) : Number();
      }))
    setRange(result, getLooseRange(&input));
}

static void requireUpdates(Node &node, ArrayRef<Dim> expected) {
  requireSameType(node, 0, 2);
  requireShape(node, 2, "the updates", expected);
}

/// Sets the output of a scatter. `findTarget` says where an update goes.
static void setScattered(
    Node &node,
    function_ref<std::optional<Position>(const Position &)> findTarget) {
  const Facts &input = node.getInput(0), &updates = node.getInput(2);
  Facts &result = node.setOutput(0, input.shape);
  if (node.hasFailed() || node.getString("reduction", "none") != "none")
    return;
  if (!input.elements.empty() && updates.countIfSmall() &&
      node.getInput(1).countIfSmall()) {
    bool isKnown = true;
    result.elements = input.elements;
    forEachPosition(updates, [&](const Position &position) {
      std::optional<Position> target = findTarget(position);
      isKnown &= target.has_value();
      if (target)
        result.elements[getOffset(input, *target)] =
            getElement(updates, position);
    });
    if (isKnown)
      return;
    result.elements.clear();
  }
  setRange(result, getLooseRange({&input, &updates}));
}

static void scatterElements(Node &node) {
  const Facts &input = node.getInput(0), &indices = node.getInput(1);
  rules::gatherElements(node, input.shape, indices.shape,
                        node.getInt("axis", 0));
  std::optional<size_t> axis = requireAxisIndices(node);
  if (!axis) {
    node.setOutput(0, input.shape);
    return;
  }
  requireUpdates(node, indices.shape);
  setScattered(node, [&](Position position) -> std::optional<Position> {
    std::optional<int64_t> index =
        resolveIndex(getElement(indices, position), input.shape[*axis]);
    if (!index)
      return std::nullopt;
    position[*axis] = *index;
    return position;
  });
}

static void scatterND(Node &node) {
  const Shape &input = node.getShape(0);
  std::optional<size_t> count = getCoordinateCount(node, 0);
  if (!count || !node.hasRankAtLeast(0, 1)) {
    node.setOutput(0, input);
    return;
  }
  ArrayRef<Dim> outer = ArrayRef<Dim>(node.getShape(1)).drop_back();
  Shape updates = outer;
  llvm::append_range(updates, llvm::drop_begin(input, *count));
  requireUpdates(node, updates);
  requireCoordinates(node, 0, *count, isEmpty(outer));
  setScattered(node, [&](const Position &position) {
    return locate(node, position, *count);
  });
}

static void tensorScatter(Node &node) {
  const Shape &cache = node.getShape(0);
  node.setOutput(0, cache);
  StringRef mode = node.getString("mode", "linear");
  node.require(mode == "linear" || mode == "circular",
               "has the unknown mode '{0}'", mode);
  if (!node.hasRankAtLeast(0, 2))
    return;
  std::optional<size_t> axis =
      node.resolveAxis(node.getInt("axis", -2), cache.size());
  if (!axis || !node.require(*axis != 0, "'axis' must not be the batch axis"))
    return;
  Shape update = node.getShape(1, cache.size());
  for (size_t other = 0; other < cache.size(); ++other)
    if (other != axis)
      node.same(cache[other], update[other], Label::ExtentsMatch, other);
  Dim length = update[*axis], room = cache[*axis];
  node.require(length <= room, Label::LiesInside, "the update", *axis, length,
               room);
  if (!node.has(2))
    return;
  requireShape(node, 2, "the indices", cache[0]);
  if (mode == "linear")
    requireIndices(node, node.getInput(2).getRange(), node.getInput(2).origin,
                   isEmpty(update), 0, room - length + 1, *axis);
}

static void reverseSequence(Node &node) {
  const Facts &input = node.getInput(0);
  setRange(setMovedOutput(node, input.shape), getLooseRange(&input));
  int64_t batch = node.getInt("batch_axis", 1),
          time = node.getInt("time_axis", 0);
  if (!node.require((batch == 0 && time == 1) || (batch == 1 && time == 0),
                    "the batch and the time must be axes 0 and 1") ||
      !node.hasRankAtLeast(0, 2))
    return;
  requireShape(node, 1, "the lengths", input.shape[batch]);
  requireIndicesBelow(node, 1, input.shape[time] + 1, time);
}

namespace mlir::shapecalc::onnx {
void addIndexingRules(RuleTable &table) {
  table.add("Gather", 1, gather);
  table.add("GatherElements", 11, gatherElements);
  table.add("GatherND", 11, gatherND);
  table.add("Scatter", 9, scatterElements);
  table.add("ScatterElements", 11, scatterElements);
  table.add("ScatterND", 11, scatterND);
  table.add("TensorScatter", 24, tensorScatter);
  table.add("ReverseSequence", 10, reverseSequence);
}
} // namespace mlir::shapecalc::onnx
