//===- Containers.cpp - Sequences and optionals ---------------------------===//

#include "Contents.h"
#include "Operands.h"
#include "Subgraphs.h"
#include "shapecalc/ONNX/Rules/RuleTable.h"
#include "shapecalc/Rules/Joining.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

Facts onnx::getSequence(Node &node, size_t input) {
  const Facts &facts = node.getInput(input);
  if (facts.kind == Facts::Kind::Sequence)
    return facts;
  node.require(!facts.shape.hasRank(), "input {0} must be a sequence", input);
  node.giveUp("the items of its input " + Twine(input) + " are not known");
  return Facts::ofSequence(Dim::unknown(), Facts());
}

/// Reads a position in a sequence of `length` items, and counts a negative one
/// from the end. Requires it to be from `-length` to `limit - 1`.
static Dim readPosition(Node &node, size_t input, Dim length, Dim limit) {
  const Facts &position = node.getInput(input);
  // ONNX Runtime reads the first element of any tensor.
  requireNotEmpty(node, input, "the position");
  node.requirePortable(!position.shape.hasRank() || position.shape.empty(),
                       "the position is no scalar");
  Dim first = position.elements.empty() ? Dim::unknown()
                                        : position.elements[0].getInteger();
  ElementRange range = position.getRange();
  if (!first.isUnknown())
    range = ElementRange::filledWith(first);
  node.getFindings().requireIndices(range, position.origin, /*isEmpty=*/false,
                                    -length, limit, /*axis=*/0);
  return select(first < 0, first + length, first);
}

static void sequenceEmpty(Node &node) {
  node.setOutput(
      0, Facts::ofSequence({}, node.getElementType("dtype", ElementType::F32)));
}

static void sequenceConstruct(Node &node) {
  std::vector<Facts> items = {node.getInput(0)};
  for (size_t input = 1; input < node.getNumInputs(); ++input) {
    requireSameType(node, 0, input);
    items.push_back(node.getInput(input));
  }
  node.setOutput(0, Facts::ofSequence(std::move(items), node.getType(0)));
}

static void sequenceLength(Node &node) {
  node.setOutput(0, Facts::ofSize(getSequence(node, 0).length));
}

static void sequenceAt(Node &node) {
  // A longer chain of `select` would be unreadable.
  constexpr size_t maxChoices = 16;
  Facts sequence = getSequence(node, 0);
  Dim position = readPosition(node, 1, sequence.length, sequence.length);
  ArrayRef<Facts> items = sequence.items;
  if (node.hasFailed() || items.empty())
    return node.fail("the sequence is empty");
  if (sequence.listsItems && position.isConstant()) {
    node.setOutput(0, items[position.getConstant()]);
    return;
  }
  Facts item = items.size() > maxChoices ? sequence.getAnyItem() : items.back();
  for (size_t index = 0; index + 1 < items.size() && items.size() <= maxChoices;
       ++index)
    item = Facts::choose(sequence.listsItems ? position == int64_t(index)
                                             : position < sequence.length - 1,
                         items[index], item);
  node.setOutput(0, std::move(item));
}

static void sequenceInsert(Node &node) {
  Facts sequence = getSequence(node, 0);
  const Facts &item = node.getInput(1);
  requireSameType(node, 0, 1);
  Dim position =
      node.has(2) ? readPosition(node, 2, sequence.length, sequence.length + 1)
                  : sequence.length;
  if (node.hasFailed())
    return;
  if (sequence.length.is(0)) {
    node.setOutput(0, Facts::ofSequence({item}, item.type));
  } else if (sequence.listsItems && position.isConstant()) {
    sequence.items.insert(sequence.items.begin() + position.getConstant(),
                          item);
    node.setOutput(0, Facts::ofSequence(std::move(sequence.items), item.type));
  } else {
    node.setOutput(
        0, Facts::ofSequence(sequence.length + 1,
                             Facts::choose(Predicate::unknown(),
                                           sequence.getAnyItem(), item)));
  }
}

static void sequenceErase(Node &node) {
  Facts sequence = getSequence(node, 0);
  node.require(sequence.length >= 1, "the sequence is empty");
  Dim position = node.has(1)
                     ? readPosition(node, 1, sequence.length, sequence.length)
                     : sequence.length - 1;
  if (node.hasFailed())
    return;
  if (!sequence.listsItems || !position.isConstant()) {
    node.setOutput(
        0, Facts::ofSequence(sequence.length - 1, sequence.getAnyItem()));
    return;
  }
  sequence.items.erase(sequence.items.begin() + position.getConstant());
  node.setOutput(0,
                 Facts::ofSequence(std::move(sequence.items), sequence.type));
}

static void splitToSequence(Node &node) {
  const Facts &input = node.getInput(0);
  node.setOutput(0, Facts::ofSequence(Dim::unknown(),
                                      Facts(Shape::unranked(), input.type)));
  if (!node.hasRank(0) || (node.has(1) && !hasRankBetween(node, 1, 0, 1)))
    return;
  std::optional<size_t> axis =
      node.resolveAxis(node.getInt("axis", 0), input.shape.size());
  if (!axis)
    return;
  Dim extent = input.shape[*axis];
  bool hasList = node.has(1) && !node.getShape(1).empty();
  bool dropsAxis = !hasList && node.getInt("keepdims", 1) == 0;
  auto getPiece = [&](Dim start, Dim size) {
    Facts piece(input.shape, input.type, input.origin);
    piece.shape[*axis] = size;
    if (!start.isUnknown())
      sliceContents(piece, input, SliceAxis{*axis, start, 1});
    if (!dropsAxis)
      return piece;
    Facts squeezed(piece.shape, piece.type, piece.origin);
    squeezed.shape.erase(squeezed.shape.begin() + *axis);
    if (size.is(1))
      reshapeContents(squeezed, piece);
    return squeezed;
  };

  std::optional<SmallVector<Dim, 4>> sizes;
  if (hasList) {
    if (!(sizes = node.getSizes(1)))
      return;
    rules::split(node, input.shape, int64_t(*axis), *sizes);
  } else {
    Dim chunk = node.has(1) ? node.getSize(1) : 1;
    if (!node.require(chunk >= 1, Label::CountPositive, "split", chunk))
      return;
    // The specification ignores `keepdims` where a size is given.
    if (dropsAxis && node.has(1)) {
      node.require(chunk == 1 || extent == 1 || isEmpty(input.shape),
                   "cannot drop the axis of pieces of {0}", chunk);
      node.requirePortable(false, "the axis is dropped although it is split");
    }
    Dim count = ceilDiv(extent, chunk), last = extent - (count - 1) * chunk;
    if (!count.isConstant() || count.getConstant() > maxFollowedElements) {
      Facts &sequence = node.setOutput(
          0, Facts::ofSequence(count, getPiece(Dim::unknown(), chunk)));
      if (!last.is(chunk))
        sequence.items.push_back(getPiece(Dim::unknown(), last));
      return;
    }
    sizes.emplace(count.getConstant(), chunk);
    if (!sizes->empty())
      sizes->back() = last;
  }
  if (node.hasFailed())
    return;
  std::vector<Facts> pieces;
  Dim start;
  for (Dim size : *sizes)
    pieces.push_back(getPiece(std::exchange(start, start + size), size));
  node.setOutput(0, Facts::ofSequence(std::move(pieces), input.type));
}

static void concatFromSequence(Node &node) {
  Facts sequence = getSequence(node, 0);
  int64_t axis = node.getRequiredInt("axis");
  bool stacks = node.getInt("new_axis", 0);
  Facts &result = node.setOutput(0, Shape::unranked(), sequence.type);
  if (!node.require(sequence.length >= 1, "the sequence is empty"))
    return;
  SmallVector<Shape, 4> shapes;
  for (const Facts &item : sequence.items)
    shapes.push_back(item.shape);
  if (!llvm::all_of(shapes, std::mem_fn(&Shape::hasRank)))
    return node.giveUp("the rank of the items is not known");
  std::optional<size_t> joined =
      node.resolveAxis(axis, shapes.front().size() + stacks);
  if (!joined)
    return;
  for (Shape &shape : shapes)
    if (stacks && *joined <= shape.size())
      shape.insert(shape.begin() + *joined, 1);

  // The first shape stands for all items, or for all but the last.
  if (!sequence.listsItems) {
    Shape &first = shapes.front();
    for (auto [other, extent] : llvm::enumerate(first))
      if (other != *joined && extent.isUnknown())
        node.getFindings().requireForAnyData(sequence.length <= 1,
                                             "its items may differ in shape");
    first[*joined] *= sequence.length - int64_t(shapes.size() - 1);
    for (auto [other, extent] : llvm::enumerate(first))
      if (other != *joined && shapes.size() == 2)
        extent = select(sequence.length >= 2, extent, shapes.back()[other]);
  }
  if (llvm::all_equal(llvm::map_range(shapes, std::mem_fn(&Shape::size))))
    excuseEmptyOperands(node, shapes, *joined);
  result.shape = shapes.size() == 1
                     ? shapes.front()
                     : rules::concat(node, shapes, int64_t(*joined));
  if (!sequence.listsItems || *joined != 0 || !result.countIfSmall())
    return;
  for (const Facts &item : sequence.items)
    llvm::append_range(result.elements, item.elements);
  if (int64_t(result.elements.size()) != result.countIfSmall())
    result.elements.clear();
}

static void optional(Node &node) {
  std::optional<Facts> item =
      node.has(0) ? node.getInput(0) : node.getTensor("type");
  if (node.require(item.has_value(), "needs an input or a type"))
    node.setOutput(0, Facts::ofOptional(node.has(0), std::move(*item)));
}

/// From opset 18 on, a tensor or a sequence counts as a present optional.
static Predicate isPresent(const Facts &facts) {
  if (facts.kind == Facts::Kind::Optional)
    return facts.length == 1;
  return !facts.isTensor() || facts.shape.hasRank() ? true
                                                    : Predicate::unknown();
}

static void optionalHasElement(Node &node) {
  Predicate present = node.has(0) ? isPresent(node.getInput(0)) : false;
  Facts &result = node.setOutput(0, Shape(), ElementType::Bool);
  result.elements = {select(present, 1, 0)};
  result.origin = present.isOpaque() ? Origin::Data : Origin::Sizes;
}

static void optionalGetElement(Node &node) {
  const Facts &input = node.getInput(0);
  node.require(isPresent(input), "the optional is empty");
  node.setOutput(0, input.kind == Facts::Kind::Optional ? input.getAnyItem()
                                                        : input);
}

namespace mlir::shapecalc::onnx {
void addContainerRules(RuleTable &table) {
  table.add("ConcatFromSequence", 11, concatFromSequence);
  table.add("Optional", 15, optional);
  table.add("OptionalGetElement", 15, optionalGetElement);
  table.add("OptionalHasElement", 15, optionalHasElement);
  table.add("SequenceAt", 11, sequenceAt);
  table.add("SequenceConstruct", 11, sequenceConstruct);
  table.add("SequenceEmpty", 11, sequenceEmpty);
  table.add("SequenceErase", 11, sequenceErase);
  table.add("SequenceInsert", 11, sequenceInsert);
  table.add("SequenceLength", 11, sequenceLength);
  table.add("SplitToSequence", 11, splitToSequence);
}
} // namespace mlir::shapecalc::onnx
