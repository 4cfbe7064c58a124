//===- Subgraphs.cpp - If, Scan and SequenceMap ---------------------------===//

#include "Subgraphs.h"
#include "Contents.h"
#include "Operands.h"
#include "shapecalc/ONNX/Rules/RuleTable.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

Predicate onnx::getTruth(const Facts &facts) {
  return facts.elements.empty() ? Predicate::unknown()
                                : facts.elements[0].getInteger() != 0;
}

Predicate onnx::readTruth(Node &node, size_t input) {
  Dim count = node.getShape(input).getElementCount();
  node.require(count == 1, "the condition must have one element, but has {0}",
               count);
  return getTruth(node.getInput(input));
}

void onnx::setUnknownOutputs(Node &node) {
  for (size_t output = 0; output < node.getNumOutputs(); ++output)
    node.setOutput(output, Facts());
}

//===----------------------------------------------------------------------===//
// If
//===----------------------------------------------------------------------===//

static std::optional<std::vector<Facts>> runBranch(Node &node, StringRef name,
                                                   Predicate when) {
  std::optional<std::vector<Facts>> outputs = node.runGraph(name, {}, {when});
  if (!outputs)
    return outputs;
  // ONNX Runtime may allocate an output from its declaration.
  for (auto [output, declared] :
       llvm::zip_equal(*outputs, node.getDeclarations(name)))
    if (declared.shape.isStatic() && output.shape.hasRank())
      node.getFindings().requireForAnyData(
          !when || hasExtents(output.shape, declared.shape),
          "its " + name + " declares the shape " + declared.shape.str() +
              " for an output that may have another");
  return outputs;
}

/// If data picks the branch, an extent in which the two differ is
/// data-dependent.
static Facts chooseByData(Node &node, const Facts &ifTrue,
                          const Facts &ifFalse) {
  Facts chosen = Facts::choose(Predicate::unknown(), ifTrue, ifFalse);
  for (auto [extent, first, second] :
       llvm::zip(chosen.shape, ifTrue.shape, ifFalse.shape))
    if (extent.isUnknown())
      extent = node.createDataSize(min(first, second), max(first, second));
  return chosen;
}

static void ifThenElse(Node &node) {
  Predicate condition = readTruth(node, 0);
  if (!node.requireGraph("then_branch", 0, node.getNumOutputs()) ||
      !node.requireGraph("else_branch", 0, node.getNumOutputs()))
    return;
  auto ifTrue = runBranch(node, "then_branch", condition);
  auto ifFalse = runBranch(node, "else_branch", !condition);
  if (!ifTrue && !ifFalse) {
    // The branches' own conditions already report this, unless data picks the
    // branch.
    node.require(!condition.isOpaque(), "neither branch can run");
    return setUnknownOutputs(node);
  }
  bool dataDecides =
      condition.isOpaque() && node.getInput(0).origin >= Origin::Input;
  for (size_t output = 0; output < node.getNumOutputs(); ++output)
    if (!ifTrue || !ifFalse)
      node.setOutput(output, (ifTrue ? *ifTrue : *ifFalse)[output]);
    else if (dataDecides)
      node.setOutput(output,
                     chooseByData(node, (*ifTrue)[output], (*ifFalse)[output]));
    else
      node.setOutput(output, Facts::choose(condition, (*ifTrue)[output],
                                           (*ifFalse)[output]));
}

//===----------------------------------------------------------------------===//
// Scan and SequenceMap
//===----------------------------------------------------------------------===//

/// Analyses `body` for `trips` iterations. An extent that may differ between
/// iterations is unknown in the outputs.
static std::optional<std::vector<Facts>>
runRounds(Node &node, ArrayRef<Facts> inputs, Dim trips) {
  Dim counter = node.getFindings().createUnknown({0, Interval::noUpper});
  auto outputs = node.runGraph("body", inputs, {true, {{counter, trips}}});
  auto hasOpaque = [](const Facts &facts) {
    return llvm::any_of(facts.shape, std::mem_fn(&Dim::isOpaque));
  };
  if (!outputs)
    return outputs;
  // Run the body again to find the symbols that it creates, which will differ.
  std::optional<std::vector<Facts>> again = outputs;
  if (llvm::any_of(*outputs, hasOpaque))
    again = node.runGraph("body", inputs, {true, {}, /*isTrial=*/true});
  for (auto [index, output] : llvm::enumerate(*outputs)) {
    output = Facts(output.shape.hasRank() ? output.shape : Shape::unranked(),
                   output.type);
    for (auto [axis, extent] : llvm::enumerate(output.shape))
      if (!again || (*again)[index].shape.size() <= axis ||
          !extent.is((*again)[index].shape[axis]))
        extent = Dim::unknown();
  }
  return outputs;
}

/// The axis that the list `name` gives to one of `count` tensors, or else 0.
static std::optional<size_t> readAxis(Node &node, StringRef name, size_t index,
                                      size_t count, size_t rank) {
  std::optional<ArrayRef<int64_t>> axes = node.getInts(name);
  if (axes && !node.require(axes->size() == count, Label::ListLength, name,
                            count, axes->size()))
    return std::nullopt;
  return node.resolveAxis(axes ? (*axes)[index] : 0, rank);
}

/// ONNX Runtime transposes the scanned axis between `axis` and the front.
/// Unless that is just a reshape, it divides by the size of the axes from
/// `first` on.
static void requireMovable(Node &node, ArrayRef<Dim> slice, Dim trips,
                           size_t axis, size_t first) {
  Predicate crossesOnlyOnes = true;
  for (Dim extent : slice.take_front(axis))
    crossesOnlyOnes = crossesOnlyOnes && extent == 1;
  node.require(crossesOnlyOnes || trips == 1 ||
                   !isEmpty(slice.drop_front(first)),
               "cannot move the scanned axis of an empty tensor");
}

/// At opset 8 the first input has the length of each sequence, and every other
/// tensor has a batch axis in front.
static void scan(Node &node) {
  bool hasBatch = node.getOpset() < 9;
  auto scanned = size_t(readCount(node, "num_scan_inputs"));
  size_t count = node.getNumInputs() - (hasBatch && node.getNumInputs());
  size_t states = count - scanned;
  if (!node.require(scanned <= count && states <= node.getNumOutputs(),
                    "'num_scan_inputs' is {0}, which does not fit {1} inputs "
                    "and {2} outputs",
                    scanned, count, node.getNumOutputs()) ||
      !node.requireGraph("body", count, node.getNumOutputs()))
    return;

  std::vector<Facts> inputs;
  std::optional<Dim> batch, trips;
  auto takeAxis = [&](Shape &shape, size_t axis, std::optional<Dim> &common) {
    common = node.same(common.value_or(shape[axis]), shape[axis],
                       Label::ExtentsMatch, axis);
    shape.erase(shape.begin() + axis);
  };
  for (size_t index = 0; index < count; ++index) {
    const Facts &input = node.getInput(index + hasBatch);
    Facts &slice = inputs.emplace_back(input.shape, input.type);
    if (!node.hasRankAtLeast(index + hasBatch, hasBatch + (index >= states)))
      return;
    if (hasBatch)
      takeAxis(slice.shape, 0, batch);
    if (index < states)
      continue;
    std::optional<size_t> axis = readAxis(
        node, "scan_input_axes", index - states, scanned, slice.shape.size());
    if (!axis)
      return;
    takeAxis(slice.shape, *axis, trips);
    requireMovable(node, slice.shape, *trips, *axis, *axis);
    slice.origin = input.origin;
    ElementRange range = input.getRange();
    slice.setRange(ElementRange::within(range.least, range.greatest));
  }
  // ONNX Runtime can't slice an empty axis.
  node.require(batch.value_or(*trips) >= 1, "scans an axis of extent {0}",
               batch.value_or(*trips));
  // At opset 8 it runs with no iterations, but leaves the scan outputs unset.
  if (hasBatch && node.getNumOutputs() > states)
    node.require(*trips >= 1, "scans an axis of extent {0}", *trips);
  if (hasBatch && node.has(0)) {
    requireShape(node, 0, "the lengths", {*batch});
    requireIndicesBelow(node, 0, *trips + 1, 0, /*least=*/1);
  }
  if (node.hasFailed())
    return;

  std::optional<std::vector<Facts>> outputs =
      runRounds(node, inputs, *trips * batch.value_or(1));
  if (!outputs) {
    setUnknownOutputs(node);
    for (size_t index = 0; index < states; ++index)
      node.setOutput(index, node.getShape(index + hasBatch),
                     inputs[index].type);
    return;
  }
  for (auto [index, output] : llvm::enumerate(*outputs)) {
    Shape &shape = output.shape;
    if (index < states) {
      node.require(*trips <= 0 || hasExtents(shape, inputs[index].shape),
                   "state {0} changes its shape from {1} to {2}", index,
                   inputs[index].shape.str(), shape.str());
      shape = inputs[index].shape;
    } else if (!shape.hasRank() ||
               llvm::any_of(shape, std::mem_fn(&Dim::isUnknown))) {
      node.giveUp("the shape of an output may differ from round to round");
    }
    if (index >= states && shape.hasRank())
      if (auto axis = readAxis(node, "scan_output_axes", index - states,
                               outputs->size() - states, shape.size() + 1)) {
        requireMovable(node, shape, *trips, *axis, *axis == 1 ? 0 : *axis);
        shape.insert(shape.begin() + *axis, *trips);
      }
    if (hasBatch && shape.hasRank())
      shape.insert(shape.begin(), *batch);
    node.setOutput(index, std::move(output));
  }
}

static void sequenceMap(Node &node) {
  Dim length = getSequence(node, 0).length;
  if (!node.requireGraph("body", node.getNumInputs(), node.getNumOutputs()))
    return;
  bool listsItems = true;
  for (size_t input = 0; input < node.getNumInputs(); ++input) {
    const Facts &facts = node.getInput(input);
    if (facts.kind != Facts::Kind::Sequence)
      continue;
    node.require(facts.length >= length, "a sequence has {0} items, not {1}",
                 facts.length, length);
    node.requirePortable(facts.length == length,
                         "the sequences differ in length");
    listsItems &= facts.listsItems;
  }
  if (node.hasFailed())
    return;
  auto getInputs = [&](std::optional<size_t> position) {
    std::vector<Facts> inputs;
    for (size_t input = 0; input < node.getNumInputs(); ++input) {
      const Facts &facts = node.getInput(input);
      inputs.push_back(facts.kind != Facts::Kind::Sequence ? facts
                       : position ? facts.items[*position]
                                  : facts.getAnyItem());
    }
    return inputs;
  };

  size_t count = node.getNumOutputs();
  if (!listsItems || !length.isConstant() || length.is(0)) {
    std::vector<Facts> items = runRounds(node, getInputs(std::nullopt), length)
                                   .value_or(std::vector<Facts>(count));
    for (auto [output, item] : llvm::enumerate(items))
      node.setOutput(output, Facts::ofSequence(length, item));
    return;
  }
  std::vector<std::vector<Facts>> lists(count);
  for (int64_t position = 0; position < length.getConstant(); ++position) {
    auto items = node.runGraph("body", getInputs(position), {});
    if (!items)
      return setUnknownOutputs(node);
    for (auto [list, item] : llvm::zip_equal(lists, *items))
      list.push_back(std::move(item));
  }
  for (auto [output, list] : llvm::enumerate(lists))
    node.setOutput(output, Facts::ofSequence(list, list.front().type));
}

namespace mlir::shapecalc::onnx {
void addSubgraphRules(RuleTable &table) {
  table.add("If", 1, ifThenElse);
  table.add("Scan", 8, scan);
  table.add("SequenceMap", 17, sequenceMap);
}
} // namespace mlir::shapecalc::onnx
