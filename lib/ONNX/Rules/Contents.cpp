//===- Contents.cpp - Elements and ranges of a node's outputs -------------===//

#include "Contents.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

Predicate onnx::isEmpty(ArrayRef<Dim> shape) {
  SmallVector<Predicate, 6> zeros;
  for (Dim extent : shape) {
    if (extent.is(0))
      return true;
    if (!extent.isConstant())
      zeros.push_back(extent <= 0);
  }
  return zeros.empty() ? Predicate(false) : Predicate::any(zeros);
}

void onnx::requireList(Node &node, size_t input) {
  if (node.has(input))
    node.getShape(input, 1);
}

void onnx::requireSameType(Node &node, size_t first, size_t second) {
  ElementType lhs = node.getType(first), rhs = node.getType(second);
  if (lhs != rhs && lhs != ElementType::Unknown && rhs != ElementType::Unknown)
    node.fail("input {0} has {1} elements, but input {2} has {3}", first,
              getElementTypeName(lhs), second, getElementTypeName(rhs));
}

/// Multiplies out products of sums, if that gives few terms.
static Dim multiplyOut(Dim sum) {
  constexpr unsigned maxTreeSize = 32;
  if (!sum.isSymbolic() || sum.getTreeSize() > maxTreeSize)
    return sum;
  Dim total = sum.getOffset();
  for (auto [coefficient, atom] : sum.getTerms()) {
    if (atom.getKind() != DimKind::Product) {
      total += atom * coefficient;
      continue;
    }
    SmallVector<Dim> products = {coefficient};
    for (Dim factor : atom.getOperands()) {
      SmallVector<Dim> next;
      for (Dim partial : products) {
        if (factor.getOffset())
          next.push_back(partial * factor.getOffset());
        for (Dim::Term term : factor.getTerms())
          next.push_back(partial * term.atom * term.coefficient);
      }
      products = std::move(next);
      if (products.size() > maxTreeSize)
        return sum;
    }
    for (Dim part : products)
      total += part;
  }
  return total;
}

void onnx::requireIndices(Node &node, ElementRange indices, Origin origin,
                          Predicate isSkipped, Dim least, Dim extent,
                          size_t axis) {
  // The last index into a flattened `[N, T]` is `(N - 1) * T + S - 1`. It is
  // below `N * T` if `S <= T`, but that only shows once the products are
  // multiplied out.
  Dim highest = indices.greatest.getInteger(), excess = highest - extent;
  if (Dim shorter = multiplyOut(excess);
      shorter.isSymbolic() ? shorter.getTreeSize() < excess.getTreeSize()
                           : shorter.isConstant()) {
    excess = shorter;
    indices.greatest = extent + shorter;
  }
  if ((excess < 0).isTrue() && (indices.least.getInteger() >= least).isTrue())
    return;
  // A bound input has a known value, which is checked and not assumed in range.
  if (origin == Origin::Input && indices.reachesGreatest && !highest.isOpaque())
    origin = Origin::Sizes;
  else if (indices.isFromInput)
    origin = Origin::Input;
  node.getFindings().requireIndices(indices, origin, isSkipped, least, extent,
                                    axis);
}

Facts &onnx::setMovedOutput(Node &node, Shape shape, size_t output) {
  Facts &result = node.setOutput(output, std::move(shape));
  if (node.getInput(0).origin == Origin::Input)
    result.origin = Origin::Input;
  return result;
}

size_t onnx::getOffset(const Facts &facts, ArrayRef<int64_t> position) {
  int64_t offset = 0;
  for (auto [extent, index] :
       llvm::zip_equal(facts.shape, position.take_back(facts.shape.size())))
    if (!extent.is(1))
      offset = offset * extent.getConstant() + index;
  return offset;
}

void onnx::forEachPosition(const Facts &facts,
                           function_ref<void(const Position &)> visit) {
  Position position(facts.shape.size(), 0);
  for (int64_t left = facts.countIfSmall().value_or(0); left > 0; --left) {
    visit(position);
    for (size_t axis = position.size(); axis-- > 0; position[axis] = 0)
      if (++position[axis] < facts.shape[axis].getConstant())
        break;
  }
}

bool onnx::computeElements(Facts &result,
                           function_ref<Number(const Position &)> compute) {
  std::optional<int64_t> count = result.countIfSmall();
  if (!count)
    return false;
  int64_t known = 0;
  result.elements.clear();
  result.elements.reserve(*count);
  forEachPosition(result, [&](const Position &position) {
    known += result.elements.emplace_back(compute(position)).isKnown();
  });
  if (known == 0)
    result.elements.clear();
  return known == *count;
}

static bool saysAnything(const ElementRange &range) {
  return range.least.isKnown() || range.greatest.isKnown() || range.isFromInput;
}

/// `ElementRange::varyingAxes` has a bit for each axis.
static bool canHaveRanges(const Facts &facts) {
  return facts.shape.hasRank() && facts.shape.size() < 64;
}

void onnx::setRange(Facts &result, const ElementRange &range) {
  if (!saysAnything(range) || !canHaveRanges(result))
    return;
  if (isFilled(range)) {
    if (std::optional<int64_t> count = result.countIfSmall())
      result.elements.assign(*count, range.least);
    else
      result.setRange(ElementRange::filledWith(range.least));
    return;
  }
  if (range.step && computeElements(result, [&](const Position &position) {
        size_t fromEnd = llvm::countr_zero(range.varyingAxes);
        return getFirst(range) + Dim(position.rbegin()[fromEnd]) * range.step;
      }))
    return;
  result.setRange(range);
}

void onnx::setRanges(Facts &result, std::vector<ElementRange> ranges,
                     size_t axis) {
  if (ranges.size() == 1)
    return setRange(result, ranges.front());
  if (!canHaveRanges(result) || llvm::none_of(ranges, saysAnything))
    return;
  result.ranges = std::move(ranges);
  result.rangeAxis = axis;
}

static bool hasColumns(const Facts &facts) { return facts.ranges.size() > 1; }

/// Clears the step of `range`, unless it varies along one axis that has the
/// same extent in both shapes.
static void checkStep(ElementRange &range, const Shape &from, const Shape &to) {
  size_t fromEnd = llvm::countr_zero(range.varyingAxes);
  if (!llvm::has_single_bit(range.varyingAxes) ||
      fromEnd >= std::min(from.size(), to.size()) ||
      !from.rbegin()[fromEnd].is(to.rbegin()[fromEnd]))
    range.step = 0;
}

void onnx::combineRanges(
    Facts &result, ArrayRef<const Facts *> operands,
    function_ref<ElementRange(ArrayRef<ElementRange>)> compute) {
  if (!canHaveRanges(result))
    return;
  size_t rank = result.shape.size(), axis = 0, columns = 1;
  for (const Facts *operand : operands) {
    if (hasColumns(*operand)) {
      axis = operand->rangeAxis + rank - operand->shape.size();
      columns = operand->ranges.size();
    }
  }
  std::vector<ElementRange> ranges;
  for (size_t column = 0; column < columns; ++column) {
    SmallVector<ElementRange, 3> parts;
    for (const Facts *operand : operands) {
      size_t skipped = rank - operand->shape.size();
      if (columns == 1 || axis < skipped ||
          operand->shape[axis - skipped].is(1))
        parts.push_back(operand->getRange());
      else
        parts.push_back(operand->getRange(axis - skipped, column));
      checkStep(parts.back(), operand->shape, result.shape);
    }
    checkStep(ranges.emplace_back(compute(parts)), result.shape, result.shape);
  }
  setRanges(result, std::move(ranges), axis);
}

void onnx::moveRanges(Facts &result, const Facts &input,
                      ArrayRef<size_t> targets) {
  if (!hasContents(input) || !canHaveRanges(input) || !canHaveRanges(result))
    return;
  size_t rank = result.shape.size();
  auto keepsExtent = [&](size_t axis) {
    return targets[axis] != noAxis &&
           input.shape[axis].is(result.shape[targets[axis]]);
  };
  uint64_t otherAxes = ElementRange::allAxes;
  for (size_t target : targets)
    if (target != noAxis)
      otherAxes &= ~getAxisBit(target, rank);

  std::vector<ElementRange> ranges;
  if (hasColumns(input) && keepsExtent(input.rangeAxis))
    ranges = input.ranges;
  else
    ranges.push_back(input.getRange());
  for (ElementRange &range : ranges) {
    uint64_t varyingAxes = 0;
    for (auto [axis, target] : llvm::enumerate(targets)) {
      if (!range.variesAlong(axis, targets.size()) || input.shape[axis].is(1))
        continue;
      varyingAxes |= target == noAxis ? otherAxes : getAxisBit(target, rank);
      if (!keepsExtent(axis))
        range.step = 0;
    }
    range.varyingAxes = varyingAxes;
    checkStep(range, result.shape, result.shape);
  }
  size_t axis = ranges.size() > 1 ? targets[input.rangeAxis] : 0;
  setRanges(result, std::move(ranges), axis);
}

void onnx::reshapeContents(Facts &result, const Facts &input) {
  if (!hasContents(input))
    return;
  if (result.countIfSmall() == int64_t(input.elements.size())) {
    result.elements = input.elements;
    if (input.ranges.empty())
      return;
  }
  // Match up the leading and the trailing axes that the reshape leaves alone.
  auto listLongAxes = [](const Shape &shape) {
    SmallVector<size_t, 6> axes;
    for (auto [axis, extent] : llvm::enumerate(shape))
      if (!extent.is(1))
        axes.push_back(axis);
    return axes;
  };
  SmallVector<size_t, 6> from = listLongAxes(input.shape),
                         to = listLongAxes(result.shape),
                         targets(input.shape.size(), noAxis);
  auto match = [&](size_t source, size_t target) {
    if (input.shape[source].is(result.shape[target]))
      targets[source] = target;
    return targets[source] != noAxis;
  };
  size_t front = 0, common = std::min(from.size(), to.size());
  while (front < common && match(from[front], to[front]))
    ++front;
  for (size_t back = 0; front + back < common; ++back)
    if (!match(from.rbegin()[back], to.rbegin()[back]))
      break;
  moveRanges(result, input, targets);
}

/// Narrows `range` to `count` indices of one axis of `shape`.
static void sliceRange(ElementRange &range, const Shape &shape,
                       const SliceAxis &slice, Dim count) {
  if (!range.variesAlong(slice.axis, shape.size()))
    return;
  if (range.step) {
    range = getProgression(getFirst(range) + slice.start * range.step,
                           slice.step * range.step, count, range.varyingAxes);
  } else if (!count.is(shape[slice.axis])) {
    range.reachesLeast = range.reachesGreatest = false;
  }
}

void onnx::sliceContents(Facts &result, const Facts &input,
                         ArrayRef<SliceAxis> slices) {
  if (!hasContents(input) || !result.shape.hasRank())
    return;
  auto isConstant = [](const SliceAxis &slice) {
    return slice.start.isConstant() && slice.step.isConstant();
  };
  if (!input.elements.empty() && llvm::all_of(slices, isConstant) &&
      computeElements(result, [&](Position position) {
        for (auto [axis, start, step] : slices)
          position[axis] = (start + step * position[axis]).getConstant();
        return getElement(input, position);
      }))
    return;

  std::vector<ElementRange> ranges = input.ranges;
  if (!hasColumns(input))
    ranges = {input.getRange()};
  for (const SliceAxis &slice : slices) {
    Dim count = result.shape[slice.axis];
    if (ranges.size() == 1 || slice.axis != input.rangeAxis) {
      for (ElementRange &range : ranges)
        sliceRange(range, input.shape, slice, count);
      continue;
    }
    if (!isConstant(slice) || !count.isConstant())
      return setRange(result, getLooseRange(&input));
    std::vector<ElementRange> columns;
    for (int64_t index = 0; index < count.getConstant(); ++index)
      columns.push_back(
          ranges[(slice.start + slice.step * index).getConstant()]);
    ranges = std::move(columns);
  }
  setRanges(result, std::move(ranges), input.rangeAxis);
}

ElementRange onnx::getLooseRange(ArrayRef<const Facts *> sources) {
  if (!llvm::all_of(sources,
                    [](const Facts *source) { return hasContents(*source); }))
    return {};
  ElementRange range = sources.front()->getRange();
  for (const Facts *source : sources.drop_front())
    range = ElementRange::unite(range, source->getRange());
  range.loosen();
  return range;
}
