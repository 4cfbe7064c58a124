//===- Node.cpp - What an ONNX rule reads and writes ----------------------===//

#include "shapecalc/ONNX/Rules/Node.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

const Facts &Node::failForMissing(size_t input) {
  static const Facts unknown;
  fail("needs input {0}", input);
  return unknown;
}

bool Node::hasRank(size_t input) {
  if (!getShape(input).hasRank())
    giveUp("the rank of its input " + Twine(input) + " is not known");
  return getShape(input).hasRank();
}

bool Node::hasRankAtLeast(size_t input, size_t rank) {
  return hasRank(input) &&
         require(getShape(input).size() >= rank,
                 "input {0} must have rank {1} or more, but has rank {2}",
                 input, rank, getShape(input).size());
}

Shape Node::getShape(size_t input, size_t rank) {
  const Shape &shape = getShape(input);
  if (hasRank(input) && shape.size() == rank)
    return shape;
  if (shape.hasRank())
    require(false, Label::Rank, "input " + std::to_string(input), rank,
            shape.size());
  return Shape::filled(rank, Dim::unknown());
}

std::optional<std::vector<Number>> Node::getNumbers(size_t input) {
  const Facts &facts = getInput(input);
  if (!facts.elements.empty())
    return facts.elements;
  if (std::optional<int64_t> count = facts.countIfSmall())
    return std::vector<Number>(*count);
  giveUp("the length of its input " + Twine(input) + " is not known");
  return std::nullopt;
}

/// Creates a symbol for an unknown element, within the bounds of its tensor.
Dim Node::createSize(size_t input, size_t position) {
  const Facts &facts = getInput(input);
  ElementRange range = facts.getRange();
  Dim least = range.least.getInteger(), most = range.greatest.getInteger();
  Dim size = facts.origin >= Origin::Input
                 ? findings.createDataSize(least, most)
                 : findings.createUnknown(
                       {least.getBounds().lower, most.getBounds().upper});
  if (isInteger(facts.type))
    nameElement(input, position, size);
  return size;
}

std::optional<SmallVector<Dim, 4>> Node::getSizes(size_t input,
                                                  StringRef name) {
  if (!has(input)) {
    std::optional<ArrayRef<int64_t>> list =
        name.empty() ? std::nullopt : getInts(name);
    if (!list)
      return std::nullopt;
    return SmallVector<Dim, 4>(list->begin(), list->end());
  }
  std::optional<SmallVector<Dim, 4>> sizes = getInput(input).getIntegers();
  if (!sizes) {
    giveUp("the length of its input " + Twine(input) + " is not known");
    return std::nullopt;
  }
  for (auto [position, size] : llvm::enumerate(*sizes))
    if (size.isUnknown())
      size = createSize(input, position);
  return sizes;
}

std::optional<SmallVector<int64_t>> Node::getConstants(size_t input,
                                                       StringRef name) {
  std::optional<SmallVector<Dim, 4>> sizes =
      has(input) ? getInput(input).getIntegers() : getSizes(input, name);
  if (sizes && llvm::all_of(*sizes, std::mem_fn(&Dim::isConstant)))
    return llvm::map_to_vector(*sizes, std::mem_fn(&Dim::getConstant));
  if (has(input))
    giveUp("its input " + Twine(input) + " is not constant");
  return std::nullopt;
}

Dim Node::getSize(size_t input) {
  const Facts &facts = getInput(input);
  Dim count = facts.shape.getElementCount();
  if (!require(count == 1, "input {0} must have one element, but has {1}",
               input, count))
    return 1;
  Dim size =
      facts.elements.empty() ? Dim::unknown() : facts.elements[0].getInteger();
  return size.isUnknown() ? createSize(input, 0) : size;
}

int64_t Node::getRequiredInt(StringRef name) {
  std::optional<int64_t> value = getInt(name);
  require(value.has_value(), "needs the attribute '{0}'", name);
  return value.value_or(1);
}

ElementType Node::getElementType(StringRef name, ElementType fallback) {
  int64_t number = getInt(name, 0);
  return number ? getElementTypeByNumber(number) : fallback;
}

void Node::requirePortable(Condition condition) {
  if (findings.isPortable())
    findings.require(std::move(condition));
  else if (!hasFailed())
    findings.remark(std::move(condition));
}

std::optional<size_t> Node::resolveAxis(int64_t axis, size_t rank) {
  if (!require(axis >= -int64_t(rank) && axis < int64_t(rank), Label::AxisRange,
               axis, rank))
    return std::nullopt;
  return axis < 0 ? axis + rank : axis;
}

Facts &Node::setOutput(size_t output, Facts facts) {
  return (output < outputs.size() ? outputs[output] : spare)
      .emplace(std::move(facts));
}

Facts &Node::setOutput(size_t output, Shape shape,
                       std::optional<ElementType> type) {
  Origin origin = Origin::Constants;
  for (const Facts *input : inputs)
    if (input)
      origin = std::max(origin, input->origin);
  return (output < outputs.size() ? outputs[output] : spare)
      .emplace(std::move(shape), type ? *type : getType(0),
               origin == Origin::Input ? Origin::Data : origin);
}

void Node::setMultiplyAdds(Dim count) {
  if (Resolution *resolution = findings.getResolution())
    resolution->multiplyAdds = count;
}
