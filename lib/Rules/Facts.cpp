//===- Facts.cpp - What is known of a value -------------------------------===//

#include "shapecalc/Rules/Facts.h"
#include <cmath>

using namespace mlir;
using namespace mlir::shapecalc;

/// With more cases than this, a value keeps only what they have in common.
static constexpr size_t maxCases = 8;

Facts Facts::ofSize(Dim size) {
  Facts facts = ofSizes(size);
  facts.shape.clear();
  return facts;
}

Facts Facts::ofSizes(ArrayRef<Dim> sizes) {
  Facts facts({int64_t(sizes.size())}, ElementType::I64, Origin::Sizes);
  if (facts.countIfSmall())
    facts.elements.assign(sizes.begin(), sizes.end());
  return facts;
}

Facts Facts::ofSequence(std::vector<Facts> items, ElementType type) {
  Facts sequence(Shape::unranked(), type, Origin::Constants);
  for (const Facts &item : items)
    sequence.origin = std::max(sequence.origin, item.origin);
  sequence.kind = Kind::Sequence;
  sequence.listsItems = true;
  sequence.length = int64_t(items.size());
  sequence.items = std::move(items);
  if (int64_t(sequence.items.size()) > maxFollowedElements)
    return ofSequence(sequence.length, sequence.getAnyItem());
  return sequence;
}

Facts Facts::ofSequence(Dim length, Facts item) {
  Facts sequence(Shape::unranked(), item.type, item.origin);
  sequence.kind = Kind::Sequence;
  sequence.length = length;
  sequence.items.push_back(std::move(item));
  return sequence;
}

Facts Facts::ofOptional(Predicate isPresent, Facts item) {
  Facts optional = ofSequence(select(isPresent, 1, 0), std::move(item));
  optional.kind = Kind::Optional;
  return optional;
}

static bool areSame(const Number &lhs, const Number &rhs) {
  if (!lhs.getInteger().isUnknown() || !lhs.isKnown())
    return lhs.isKnown() ? lhs.is(rhs) : !rhs.isKnown();
  return lhs.is(rhs) && std::signbit(lhs.getConstant().value_or(0)) ==
                            std::signbit(rhs.getConstant().value_or(0));
}

bool Facts::isSameAs(const Facts &other) const {
  auto areSameDims = DenseMapInfo<Dim>::isEqual;
  auto areSameRanges = [](const ElementRange &lhs, const ElementRange &rhs) {
    return areSame(lhs.least, rhs.least) &&
           areSame(lhs.greatest, rhs.greatest) &&
           lhs.reachesLeast == rhs.reachesLeast &&
           lhs.reachesGreatest == rhs.reachesGreatest &&
           lhs.varyingAxes == rhs.varyingAxes && lhs.step == rhs.step &&
           lhs.isFromInput == rhs.isFromInput;
  };
  auto areSameCases = [](const Case &lhs, const Case &rhs) {
    return lhs.when.is(rhs.when) && lhs.facts.isSameAs(rhs.facts);
  };
  return type == other.type && origin == other.origin && kind == other.kind &&
         listsItems == other.listsItems && rangeAxis == other.rangeAxis &&
         areSameDims(shape.getRank(), other.shape.getRank()) &&
         areSameDims(length, other.length) &&
         llvm::equal(shape, other.shape, areSameDims) &&
         llvm::equal(elements, other.elements, areSame) &&
         llvm::equal(ranges, other.ranges, areSameRanges) &&
         llvm::equal(items, other.items, std::mem_fn(&Facts::isSameAs)) &&
         llvm::equal(cases, other.cases, areSameCases);
}

Facts Facts::getAnyItem() const {
  if (items.empty())
    return Facts(Shape::unranked(), type);
  Facts common = items.front();
  for (const Facts &item : llvm::drop_begin(items))
    common = choose(Predicate::unknown(), common, item);
  return common;
}

std::optional<int64_t> Facts::countIfSmall() const {
  if (!shape.isStatic())
    return std::nullopt;
  std::optional<int64_t> count = shape.getElementCount().asConstant();
  return count >= 0 && count <= maxFollowedElements ? count : std::nullopt;
}

std::optional<SmallVector<Dim, 4>> Facts::getIntegers() const {
  std::optional<int64_t> count = countIfSmall();
  if (!count)
    return std::nullopt;
  SmallVector<Dim, 4> integers(*count, Dim::unknown());
  for (auto [integer, element] : llvm::zip(integers, elements))
    integer = element.getInteger();
  return integers;
}

/// The lesser or the greater of two integers, or of two constant floats.
static Number getExtreme(const Number &lhs, const Number &rhs, bool isLeast) {
  if (!lhs.getInteger().isUnknown())
    return isLeast ? min(lhs.getInteger(), rhs.getInteger())
                   : max(lhs.getInteger(), rhs.getInteger());
  std::optional<double> left = lhs.getConstant(), right = rhs.getConstant();
  if (!left || !right || std::isnan(*left) || std::isnan(*right))
    return lhs.is(rhs) ? lhs : Number();
  return (*left < *right) == isLeast ? lhs : rhs;
}

ElementRange ElementRange::unite(const ElementRange &lhs,
                                 const ElementRange &rhs) {
  ElementRange both = within(getExtreme(lhs.least, rhs.least, true),
                             getExtreme(lhs.greatest, rhs.greatest, false));
  both.reachesLeast = (lhs.reachesLeast && rhs.reachesLeast) ||
                      (lhs.reachesLeast && both.least.is(lhs.least)) ||
                      (rhs.reachesLeast && both.least.is(rhs.least));
  both.reachesGreatest =
      (lhs.reachesGreatest && rhs.reachesGreatest) ||
      (lhs.reachesGreatest && both.greatest.is(lhs.greatest)) ||
      (rhs.reachesGreatest && both.greatest.is(rhs.greatest));
  return both;
}

/// The range of the elements for which `isWanted` holds of their position.
static ElementRange getElementsRange(ArrayRef<Number> elements,
                                     function_ref<bool(size_t)> isWanted) {
  std::optional<ElementRange> range;
  for (auto [position, element] : llvm::enumerate(elements)) {
    if (!isWanted(position))
      continue;
    ElementRange own = ElementRange::filledWith(element);
    range = range ? ElementRange::unite(*range, own) : own;
  }
  return range.value_or(ElementRange());
}

/// The step of `elements` if they are an arithmetic progression, or else 0.
static int64_t findStep(ArrayRef<Number> elements) {
  Dim step = elements[1].getInteger() - elements[0].getInteger();
  for (size_t index = 2; index < elements.size() && step.isConstant(); ++index)
    if (!step.is(elements[index].getInteger() -
                 elements[index - 1].getInteger()))
      return 0;
  return step.asConstant().value_or(0);
}

ElementRange Facts::getRange() const {
  ElementRange range;
  if (!elements.empty()) {
    range = getElementsRange(elements, [](size_t) { return true; });
    if (range.least.is(range.greatest))
      return ElementRange::filledWith(range.least);
  }
  bool hasOwnRange = range.least.isKnown() && range.greatest.isKnown();
  if (!hasOwnRange && !ranges.empty()) {
    range = ranges.front();
    for (const ElementRange &other : llvm::drop_begin(ranges))
      range = ElementRange::unite(range, other);
  }
  if (shape.hasRank() && shape.size() < 64) {
    range.varyingAxes &= llvm::maskTrailingOnes<uint64_t>(shape.size());
    for (auto [fromEnd, extent] : llvm::enumerate(llvm::reverse(shape)))
      if (extent.is(1))
        range.varyingAxes &= ~(uint64_t(1) << fromEnd);
  }
  if (!llvm::has_single_bit(range.varyingAxes))
    range.step = 0;
  else if (hasOwnRange)
    range.step = findStep(elements);

  unsigned width = getBitWidth(type);
  bool isNatural = type == ElementType::Bool || isUnsigned(type);
  if (!range.least.isKnown()) {
    range.reachesLeast = false;
    if (isNatural || (isInteger(type) && width < 32))
      range.least = Dim(isNatural ? 0 : llvm::minIntN(width));
  }
  if (!range.greatest.isKnown()) {
    range.reachesGreatest = false;
    if ((isNatural || isInteger(type)) && width < 32)
      range.greatest = Dim(isNatural ? int64_t(llvm::maxUIntN(width))
                                     : llvm::maxIntN(width));
  }
  return range;
}

ElementRange Facts::getRange(size_t axis, size_t index) const {
  if (!elements.empty()) {
    int64_t inner =
        product(ArrayRef<Dim>(shape).drop_front(axis + 1)).getConstant();
    ElementRange range = getElementsRange(elements, [&](size_t position) {
      return position / inner % shape[axis].getConstant() == index;
    });
    if (range.least.isKnown() && range.greatest.isKnown())
      return range;
  }
  if (ranges.size() > 1 && rangeAxis == axis)
    return ranges[index];
  ElementRange range = getRange();
  if (range.variesAlong(axis, shape.size()))
    range.loosen();
  return range;
}

static Facts chooseContainer(Predicate condition, const Facts &ifTrue,
                             const Facts &ifFalse) {
  Facts chosen = ifTrue.length.is(0) ? ifFalse : ifTrue;
  chosen.length = select(condition, ifTrue.length, ifFalse.length);
  chosen.listsItems = ifTrue.listsItems && ifFalse.listsItems &&
                      ifTrue.length.is(ifFalse.length);
  if (chosen.listsItems)
    for (auto [item, other] : llvm::zip_equal(chosen.items, ifFalse.items))
      item = Facts::choose(condition, item, other);
  else if (ifTrue.length.is(0) || ifFalse.length.is(0))
    chosen.items = {chosen.getAnyItem()};
  else
    chosen.items = {
        Facts::choose(condition, ifTrue.getAnyItem(), ifFalse.getAnyItem())};
  return chosen;
}

static void addCases(Facts &chosen, Predicate when, const Facts &side) {
  if (side.cases.empty())
    chosen.cases.push_back({when, side});
  for (const Facts::Case &inner : side.cases)
    if (Predicate both = when && inner.when; !both.isFalse())
      chosen.cases.push_back({both, inner.facts});
}

static Facts chooseTensor(Predicate condition, const Facts &ifTrue,
                          const Facts &ifFalse) {
  Facts chosen;
  Dim rank = select(condition, ifTrue.shape.getRank(), ifFalse.shape.getRank());
  if (!rank.isConstant() || !ifTrue.shape.hasRank() ||
      !ifFalse.shape.hasRank() || ifTrue.shape.size() != ifFalse.shape.size()) {
    chosen.shape = Shape::unranked(rank.isConstant() ? Dim::unknown() : rank);
  } else {
    chosen.shape = ifTrue.shape;
    for (auto [extent, other] : llvm::zip_equal(chosen.shape, ifFalse.shape))
      extent = select(condition, extent, other);
  }

  bool hasElements = !ifTrue.elements.empty() || !ifFalse.elements.empty();
  bool hasCases = !ifTrue.cases.empty() || !ifFalse.cases.empty();
  if (chosen.shape.isStatic() && ifTrue.shape.is(ifFalse.shape))
    for (auto [first, second] : llvm::zip(ifTrue.elements, ifFalse.elements))
      chosen.elements.push_back(Number::choose(condition, first, second));
  else if (!condition.isOpaque() &&
           (!chosen.shape.hasRank() || hasElements || hasCases) &&
           !rank.isUnknown()) {
    addCases(chosen, condition, ifTrue);
    addCases(chosen, !condition, ifFalse);
    if (chosen.cases.size() > maxCases)
      chosen.cases.clear();
  }

  if (hasElements || !ifTrue.ranges.empty() || !ifFalse.ranges.empty()) {
    // An empty tensor does not affect the bounds.
    auto isEmpty = [](const Facts &side) { return side.countIfSmall() == 0; };
    ElementRange first = (isEmpty(ifTrue) ? ifFalse : ifTrue).getRange(),
                 second = (isEmpty(ifFalse) ? ifTrue : ifFalse).getRange();
    ElementRange range = ElementRange::unite(first, second);
    range.loosen();
    if (!condition.isOpaque())
      range = {Number::choose(condition, first.least, second.least),
               Number::choose(condition, first.greatest, second.greatest),
               first.reachesLeast && second.reachesLeast,
               first.reachesGreatest && second.reachesGreatest};
    chosen.setRange(range);
  }
  return chosen;
}

Facts Facts::choose(Predicate condition, const Facts &ifTrue,
                    const Facts &ifFalse) {
  // Assumptions made since the condition was built may now decide it.
  if (Dim holds = select(condition, 1, 0); holds.isConstant())
    return holds.is(1) ? ifTrue : ifFalse;
  Facts chosen;
  if (ifTrue.kind == ifFalse.kind)
    chosen = ifTrue.isTensor() ? chooseTensor(condition, ifTrue, ifFalse)
                               : chooseContainer(condition, ifTrue, ifFalse);
  chosen.type =
      ifTrue.type == ElementType::Unknown ? ifFalse.type : ifTrue.type;
  chosen.origin = std::max({ifTrue.origin, ifFalse.origin, Origin::Sizes});
  if (condition.isOpaque() &&
      std::min(ifTrue.origin, ifFalse.origin) != Origin::Input)
    chosen.origin = Origin::Data;
  else if ((ifTrue.origin == Origin::Input) !=
           (ifFalse.origin == Origin::Input))
    chosen.origin = Origin::Data;
  return chosen;
}
