//===- Reductions.cpp - Ops that work along an axis -----------------------===//

#include "Contents.h"
#include "Operands.h"

#include "shapecalc/ONNX/Rules/RuleTable.h"
#include "shapecalc/Rules/Algebra.h"
#include "llvm/ADT/Sequence.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

using NumberOp = Number::Op;

/// The attribute `axis`, counted from the front of input 0.
static std::optional<size_t> getAxis(Node &node, int64_t fallback) {
  if (!node.hasRank(0))
    return std::nullopt;
  return node.resolveAxis(node.getInt("axis", fallback),
                          node.getShape(0).size());
}

/// Sets the output of a reduction, and returns it. The distinct axes, counted
/// from the front, go into `axes`. Null if they are not known.
static Facts *setReduced(Node &node, SmallVector<int64_t> &axes) {
  const Shape &input = node.getShape(0);
  requireList(node, 1);
  std::optional<SmallVector<int64_t>> given = node.getConstants(1, "axes");
  bool keepDims = node.getInt("keepdims", 1);
  if (node.has(1) && !given) {
    node.setOutput(0, keepDims && input.hasRank()
                          ? Shape::filled(input.size(), Dim::unknown())
                          : Shape::unranked());
    return nullptr;
  }
  if (!given || given->empty()) {
    if (node.getInt("noop_with_empty_axes", 0))
      return &node.setOutput(0, input);
    llvm::append_range(axes, llvm::seq<int64_t>(input.size()));
    return &node.setOutput(0, rules::reduce(node, input, {{}, keepDims}));
  }
  if (!node.hasRank(0)) {
    node.setOutput(0, Shape::unranked());
    return nullptr;
  }
  // ONNX Runtime accepts a repeated axis.
  for (int64_t axis : *given)
    if (std::optional<size_t> resolved = node.resolveAxis(axis, input.size());
        resolved && !llvm::is_contained(axes, int64_t(*resolved)))
      axes.push_back(int64_t(*resolved));
  return &node.setOutput(0, rules::reduce(node, input, {axes, keepDims}));
}

static void reduce(Node &node) {
  SmallVector<int64_t> axes;
  setReduced(node, axes);
}

static void reduceElements(Node &node, NumberOp op, ArrayRef<int64_t> axes,
                           Facts &result) {
  const Facts &input = node.getInput(0);
  Facts kept(input.shape, input.type);
  for (int64_t axis : axes)
    kept.shape[axis] = 1;
  // In row-major order, each output is first reached in order too. So a new
  // offset starts an output, and any other continues one.
  forEachPosition(input, [&](const Position &position) {
    size_t offset = getOffset(kept, position);
    Number element = getElement(input, position);
    if (offset == result.elements.size())
      result.elements.push_back(element);
    else
      result.elements[offset] =
          Number::apply(node, op, result.elements[offset], element, input.type);
  });
}

/// The range of the results of combining `count` elements along `axisBits`.
static ElementRange reduceRange(Node &node, NumberOp op, ElementRange range,
                                Dim count, uint64_t axisBits) {
  ElementType type = node.getType(0);
  if (op == NumberOp::Add && isInteger(type)) {
    range.loosen();
    return applyToRanges(node, NumberOp::Mul, range,
                         ElementRange::filledWith(count), type);
  }
  if ((op != NumberOp::Min && op != NumberOp::Max) || !(count >= 1).isTrue())
    return {};
  bool isLeast = op == NumberOp::Min;
  if (!(range.varyingAxes & ~axisBits) &&
      (isLeast ? range.reachesLeast : range.reachesGreatest))
    return ElementRange::filledWith(isLeast ? range.least : range.greatest);
  range.loosen();
  return range;
}

/// For the reductions that exporters apply to shapes and masks.
static void reduceWith(Node &node, NumberOp op) {
  const Facts &input = node.getInput(0);
  SmallVector<int64_t> axes;
  Facts *result = setReduced(node, axes);
  if (!result || !input.shape.hasRank() || node.hasFailed() ||
      (!hasContents(input) && isFloat(input.type)))
    return;
  Dim count = 1;
  uint64_t axisBits = 0;
  for (int64_t axis : axes) {
    count *= input.shape[axis];
    axisBits |= getAxisBit(axis, input.shape.size());
  }
  bool picks = op == NumberOp::Min || op == NumberOp::Max;
  if (count.is(0) && !picks)
    return setRange(
        *result,
        ElementRange::filledWith(
            Number(Dim(op == NumberOp::Mul)).convert(node, input.type)));
  // A sum of three or more floats depends on the runtime's order of addition.
  if (!input.elements.empty() &&
      (picks || !isFloat(input.type) || (count <= 2).isTrue()))
    reduceElements(node, op, axes, *result);
  if (result->elements.empty() ||
      !llvm::all_of(result->elements, std::mem_fn(&Number::isKnown)))
    setRange(*result, reduceRange(node, op, input.getRange(), count, axisBits));
}

template <NumberOp Kind> static void reduceWith(Node &node) {
  reduceWith(node, Kind);
}

static void argReduce(Node &node) {
  std::optional<size_t> axis = getAxis(node, 0);
  if (!axis) {
    node.setOutput(0, Shape::unranked(), ElementType::I64);
    return;
  }
  const Shape &input = node.getShape(0);
  Facts &result =
      node.setOutput(0,
                     rules::reduce(node, input,
                                   {SmallVector<int64_t>{int64_t(*axis)},
                                    node.getInt("keepdims", 1) != 0}),
                     ElementType::I64);
  Dim extent = input[*axis];
  if (!(extent >= 1).isTrue())
    node.require(extent >= 1 || isEmpty(result.shape), Label::ExtentPositive,
                 "the input", *axis, extent);
  setRange(result, ElementRange::within(Dim(0), extent - 1));
}

/// The range of the running sums along one axis.
static ElementRange accumulateRange(const ElementRange &range, Dim count,
                                    uint64_t axisBit, bool isExclusive,
                                    bool isReversed) {
  Dim least = range.least.getInteger(), greatest = range.greatest.getInteger();
  Dim fewest = isExclusive ? 0 : 1, most = count - 1 + fewest;
  if (isFilled(range))
    return isReversed ? getProgression(least * most, -least, count, axisBit)
                      : getProgression(least * fewest, least, count, axisBit);
  return ElementRange::within(least * select(least >= 0, fewest, most),
                              greatest * select(greatest >= 0, most, fewest));
}

/// The running sums of floats that are all 1, such as a mask that hides
/// nothing. Within the limit on sizes they are exact.
static ElementRange countOnes(Node &node, const ElementRange &counts) {
  constexpr int64_t maxExact = int64_t(1) << 24;
  Dim most = counts.greatest.getInteger();
  ElementType type = node.getType(0);
  if (getBitWidth(type) < 32 ||
      node.getFindings().getBoundsWithinSizeLimit(most).upper > maxExact)
    return {};
  return convertRange(node, counts, type);
}

static void accumulate(Node &node, NumberOp op) {
  const Facts &input = node.getInput(0);
  Facts &result = node.setOutput(0, input.shape);
  requireScalars(node, 1);
  node.getInput(1);
  std::optional<SmallVector<int64_t>> axes = node.getConstants(1);
  if (!node.hasRankAtLeast(0, 1) || !axes || axes->size() != 1)
    return;
  std::optional<size_t> axis =
      node.resolveAxis(axes->front(), input.shape.size());
  bool isExclusive = node.getInt("exclusive", 0),
       isReversed = node.getInt("reverse", 0);
  if (!axis || !hasContents(input))
    return;

  Dim count = input.shape[*axis];
  auto sum = [&](const ElementRange &terms) {
    return accumulateRange(terms, count, getAxisBit(*axis, input.shape.size()),
                           isExclusive, isReversed);
  };
  if (!isInteger(input.type)) {
    ElementRange terms = input.getRange();
    if (op == NumberOp::Add && isFilled(terms) &&
        terms.least.getConstant() == 1)
      setRange(result, countOnes(node, sum(ElementRange::filledWith(Dim(1)))));
  } else if (!input.elements.empty()) {
    result.elements.resize(input.elements.size());
    forEachPosition(input, [&](Position position) {
      if (position[*axis] != 0)
        return;
      Number total = Dim(op == NumberOp::Mul);
      for (int64_t index = 0; index < count.getConstant(); ++index) {
        position[*axis] = isReversed ? count.getConstant() - 1 - index : index;
        size_t offset = getOffset(input, position);
        Number next =
            Number::apply(node, op, total, input.elements[offset], input.type);
        result.elements[offset] = isExclusive ? total : next;
        total = next;
      }
    });
  } else if (op == NumberOp::Add) {
    setRange(result, keepIfFits(node, sum(input.getRange()), input.type));
  }
}

static void softmax(Node &node) {
  getAxis(node, node.getOpset() < 13 ? 1 : -1);
  node.setOutput(0, node.getShape(0));
}

/// How many elements `TopK` takes from an axis of `extent`.
static Dim getTopCount(Node &node, Dim extent) {
  if (node.getOpset() < 10) {
    int64_t count = node.getRequiredInt("k");
    node.require(count >= 1, Label::CountPositive, "k", count);
    return count;
  }
  requireShape(node, 1, "'k'", Dim(1));
  const Facts &given = node.getInput(1);
  ElementRange range = given.getRange();
  if (isFilled(range) || given.origin < Origin::Input)
    return node.getSize(1);
  Dim least = range.least.getInteger(), most = range.greatest.getInteger();
  node.getFindings().requireForAnyData(least >= 0 && most <= extent,
                                       "'k' is computed from data");
  return node.createDataSize(least.isUnknown() ? 0 : max(least, 0),
                             most.isUnknown() ? extent : min(most, extent));
}

static void topK(Node &node) {
  const Facts &input = node.getInput(0);
  Shape shape = input.shape;
  std::optional<size_t> axis = getAxis(node, -1);
  Dim extent = axis ? shape[*axis] : Dim::unknown();
  if (axis) {
    Dim count = shape[*axis] = getTopCount(node, extent);
    node.require(count >= 0 && count <= extent, Label::InRange, "'k'", 0,
                 extent, count);
    // ONNX Runtime divides its work by the number of rows.
    node.require(count <= 0 || !isEmpty(ArrayRef<Dim>(shape).take_front(*axis)),
                 "the axes before axis {0} must not be empty", *axis);
  }
  setRange(setMovedOutput(node, shape), getLooseRange(&input));
  setRange(node.setOutput(1, shape, ElementType::I64),
           ElementRange::within(Dim(0), extent - 1));
}

namespace mlir::shapecalc::onnx {
void addReductionRules(RuleTable &table) {
  table.add("ReduceL1 ReduceL2 ReduceLogSum ReduceLogSumExp ReduceMean "
            "ReduceSumSquare",
            1, reduce);
  table.add("ReduceSum", 1, reduceWith<NumberOp::Add>);
  table.add("ReduceProd", 1, reduceWith<NumberOp::Mul>);
  table.add("ReduceMin", 1, reduceWith<NumberOp::Min>);
  table.add("ReduceMax", 1, reduceWith<NumberOp::Max>);
  table.add("ArgMax ArgMin", 1, argReduce);
  table.add("CumSum", 11, [](Node &node) { accumulate(node, NumberOp::Add); });
  table.add("CumProd", 26, [](Node &node) { accumulate(node, NumberOp::Mul); });
  table.add("Softmax LogSoftmax Hardmax", 1, softmax);
  table.add("TopK", 1, topK);
}
} // namespace mlir::shapecalc::onnx
