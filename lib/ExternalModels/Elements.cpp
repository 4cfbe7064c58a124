//===- Elements.cpp - Tracking integers through upstream's ops ------------===//

#include "Elements.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"
#include "shapecalc/Rules/RangeArithmetic.h"
#include "shapecalc/Symbolic/Substitution.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::upstream;

bool upstream::holdsIntegers(Value value) {
  return getElementTypeOrSelf(value).isIntOrIndex();
}

static Dim getInteger(const Facts &scalar) {
  return scalar.elements.empty() ? Dim::unknown()
                                 : scalar.elements.front().getInteger();
}

Index upstream::readIndex(RuleContext &context, Value scalar) {
  const Facts &facts = context.getFacts(scalar);
  Index index{getInteger(facts), facts.origin};
  auto choice = scalar.getDefiningOp<arith::SelectOp>();
  if (!choice || index.origin != Origin::Data)
    return index;
  for (Value side : {choice.getTrueValue(), choice.getFalseValue()}) {
    const Facts &given = context.getFacts(side);
    Dim element = getInteger(given);
    if (given.origin != Origin::Input || element.getKind() != DimKind::Symbol)
      continue;
    Dim extent = Substitution(element, -1)(index.value) + 1;
    if (index.value.is(select(element < 0, element + extent, element)) ||
        index.value.is(select(element >= 0, element, element + extent)))
      index.wrapsAt = extent;
  }
  return index;
}

SmallVector<Index, 4> upstream::readIndices(RuleContext &context,
                                            ValueRange scalars) {
  return llvm::map_to_vector<4>(
      scalars, [&](Value scalar) { return readIndex(context, scalar); });
}

Facts upstream::toFacts(Index index) {
  Facts facts = Facts::ofSize(index.value);
  facts.origin = index.origin;
  return facts;
}

void upstream::requireElement(RuleContext &context, const Shape &whole,
                              ArrayRef<Index> place) {
  for (auto [axis, extent, index] : llvm::enumerate(whole, place)) {
    Origin origin = !index.value.isOpaque()    ? Origin::Sizes
                    : index.wrapsAt.is(extent) ? Origin::Input
                                               : index.origin;
    ElementRange range = ElementRange::filledWith(index.value);
    // An index that depends on data need not reach any particular value.
    if (origin > Origin::Sizes)
      range.loosen();
    if (origin == Origin::Input)
      context.noteAssumedRange(index.value >= 0 && index.value < extent);
    context.requireIndices(range, origin, /*isEmpty=*/false, 0, extent, axis);
  }
}

std::optional<SmallVector<Dim, 4>> upstream::readSizes(RuleContext &context,
                                                       Value list) {
  return context.getFacts(list).getIntegers();
}

/// The axis along which the elements rise or fall in equal steps, if any.
static std::optional<size_t> getSteppingAxis(const ElementRange &range,
                                             size_t rank) {
  if (range.step == 0 || !range.reachesLeast || !range.reachesGreatest)
    return std::nullopt;
  return rank - 1 - llvm::countr_zero(range.varyingAxes);
}

Facts upstream::getElement(RuleContext &context, const Facts &whole,
                           ArrayRef<Index> place) {
  Facts element(Shape(), whole.type,
                whole.origin == Origin::Input ? Origin::Input : Origin::Data);
  if (whole.isPlain() || whole.shape.size() != place.size() ||
      !(isInteger(whole.type) || whole.type == ElementType::Bool))
    return element;
  auto withValue = [&](Number value) {
    element.elements = {value};
    element.origin = std::max(whole.origin, Origin::Sizes);
    return element;
  };

  Dim position = 0;
  for (auto [extent, index] : llvm::zip_equal(whole.shape, place))
    position = position * extent + index.value;
  if (std::optional<int64_t> at = position.asConstant();
      at >= 0 && at < int64_t(whole.elements.size()))
    return withValue(whole.elements[*at]);

  ElementRange range = whole.getRange();
  Dim least = range.least.getInteger(), greatest = range.greatest.getInteger();
  if (least.is(greatest))
    return withValue(least);
  if (std::optional<size_t> axis = getSteppingAxis(range, place.size());
      axis && place[*axis].origin <= Origin::Sizes)
    return withValue(getFirst(range) + place[*axis].value * range.step);

  // Clamp a new symbol, since its own bounds can only be constants.
  Dim any = context.createUnknown(
      {least.getBounds().lower, greatest.getBounds().upper});
  if (!least.isUnknown() && !greatest.isUnknown())
    any = min(max(any, least), greatest);
  element.elements = {any};
  return element;
}

void upstream::addMoved(RuleContext &context, Value source, Shape shape,
                        Keeps keeps) {
  if (!holdsIntegers(source))
    return context.addResult(std::move(shape));
  const Facts &from = context.getFacts(source);
  Facts moved(std::move(shape), from.type, from.origin);
  if (keeps == Keeps::AllInOrder && !from.elements.empty() &&
      moved.countIfSmall() == int64_t(from.elements.size())) {
    moved.elements = from.elements;
  } else if (!from.isPlain()) {
    ElementRange range = from.getRange();
    if (keeps == Keeps::Some && range.varyingAxes != 0)
      range.loosen();
    else if (range.varyingAxes != 0 &&
             (keeps != Keeps::AllInOrder || !moved.shape.is(from.shape)))
      range = {range.least, range.greatest, range.reachesLeast,
               range.reachesGreatest};
    moved.setRange(range);
  }
  context.addFacts(std::move(moved));
}

void upstream::addJoined(RuleContext &context, ValueRange parts, int64_t axis,
                         Shape shape) {
  if (parts.empty() || !holdsIntegers(parts.front()))
    return context.addResult(std::move(shape));
  const Facts &first = context.getFacts(parts.front());
  Facts joined(std::move(shape), first.type, first.origin);
  std::optional<int64_t> count = joined.countIfSmall();
  for (Value part : parts) {
    const Facts &facts = context.getFacts(part);
    bool mixes =
        (facts.origin == Origin::Input) != (first.origin == Origin::Input);
    joined.origin =
        mixes ? Origin::Data : std::max(joined.origin, facts.origin);
    if (auto integers = facts.getIntegers(); integers && count && axis == 0)
      llvm::append_range(joined.elements, *integers);
  }
  if (count != int64_t(joined.elements.size()))
    joined.elements.clear();
  context.addFacts(std::move(joined));
}

//===----------------------------------------------------------------------===//
// Regions
//===----------------------------------------------------------------------===//

std::optional<std::vector<Facts>>
upstream::runWithArguments(RuleContext &context, Region &region,
                           ArrayRef<Facts> arguments, const RegionRun &run) {
  std::vector<Facts> passed;
  for (auto [type, argument] :
       llvm::zip(region.getArgumentTypes(), arguments)) {
    Facts &facts = passed.emplace_back(argument);
    Shape stated = getTypeShape(type);
    if (!stated.hasRank())
      continue;
    Predicate fits = facts.shape.getRank() == stated.getRank();
    if (!fits.isTrue())
      facts = getTypeFacts(type);
    for (auto [extent, wanted] : llvm::zip_equal(facts.shape, stated))
      if (wanted.isConstant())
        fits = fits && std::exchange(extent, wanted) == wanted;
    if (!run.isTrial)
      context.require(!run.when || fits, Label::Asserted,
                      "an operand must have the shape that its region states");
  }
  return context.runRegion(region, passed, run);
}

void upstream::addBranches(RuleContext &context, Operation *op,
                           Predicate condition, ArrayRef<Facts> arguments) {
  auto run = [&](Region &region,
                 Predicate when) -> std::optional<std::vector<Facts>> {
    if (region.empty())
      return std::nullopt;
    RegionRun branch;
    branch.when = when;
    return runWithArguments(context, region, arguments, branch);
  };
  std::optional<std::vector<Facts>> ifTrue = run(op->getRegion(0), condition);
  std::optional<std::vector<Facts>> ifFalse = run(op->getRegion(1), !condition);
  // A branch that always fails gives no results.
  for (auto [index, type] : llvm::enumerate(op->getResultTypes()))
    if (ifTrue && ifFalse)
      context.addFacts(
          Facts::choose(condition, (*ifTrue)[index], (*ifFalse)[index]));
    else if (ifTrue || ifFalse)
      context.addFacts((ifTrue ? *ifTrue : *ifFalse)[index]);
    else
      context.addFacts(getTypeFacts(type));
}

Points::Points(RuleContext &context, const Shape &extents)
    : context(context), extents(extents) {
  for (Dim extent : extents)
    place.push_back(
        {context.createUnknown({0, max(extent - 1, 0).getBounds().upper})});
}

std::optional<std::vector<Facts>>
Points::run(Region &body, ArrayRef<Facts> arguments, Predicate when) {
  RegionRun run;
  run.when = when;
  for (auto [extent, index] : llvm::zip_equal(extents, place))
    run.loops.push_back({index.value, extent});
  return context.runRegion(body, arguments, run);
}

Facts Points::collect(const Facts &element, ArrayRef<unsigned> axes) const {
  Facts whole(Shape(), element.type, element.origin);
  for (unsigned axis : axes)
    whole.shape.push_back(extents[axis]);
  Dim value = getInteger(element);
  if (value.isUnknown())
    return whole;
  auto at = [&](function_ref<Dim(size_t)> getCoordinate) {
    Substitution point;
    for (auto [position, axis] : llvm::enumerate(axes))
      point.set(place[axis].value, getCoordinate(position));
    return point(value);
  };
  // A value read from data may differ at each point, so keep only its bounds.
  Dim first = at([](size_t) { return 0; });
  if (element.origin > Origin::Sizes || first.isOpaque()) {
    Interval bounds = value.getBounds();
    auto toNumber = [](int64_t bound, int64_t none) {
      return bound == none ? Dim::unknown() : bound;
    };
    whole.setRange(
        ElementRange::within(toNumber(bounds.lower, Interval::noLower),
                             toNumber(bounds.upper, Interval::noUpper)));
    return whole;
  }

  if (std::optional<int64_t> count = whole.countIfSmall()) {
    SmallVector<int64_t> strides = computeStrides(whole.shape.getExtents());
    for (int64_t position = 0; position < *count; ++position) {
      SmallVector<int64_t> point = delinearize(position, strides);
      Dim one = at([&](size_t axis) { return point[axis]; });
      whole.elements.emplace_back(one.isOpaque() ? Dim::unknown() : one);
    }
    return whole;
  }

  // A linear formula has its extremes at corners of the iteration space.
  Dim least = first, greatest = first, linear = first;
  ElementRange range = ElementRange::filledWith(first);
  for (auto [position, axis] : llvm::enumerate(axes)) {
    Dim step = at([&, moved = position](size_t other) {
                 return int64_t(other == moved);
               }) -
               first;
    if (step.is(0))
      continue;
    linear += step * place[axis].value;
    least += min(step, 0) * (extents[axis] - 1);
    greatest += max(step, 0) * (extents[axis] - 1);
    range.step = range.varyingAxes ? 0 : step.asConstant().value_or(0);
    range.varyingAxes |= getAxisBit(position, axes.size());
  }
  range.least = least;
  range.greatest = greatest;
  if (linear.is(value) && !least.isOpaque() && axes.size() < 64)
    whole.setRange(range);
  return whole;
}
