//===- Facts.h - What is known of a value ---------------------------------===//

#ifndef SHAPECALC_RULES_FACTS_H
#define SHAPECALC_RULES_FACTS_H

#include "shapecalc/Rules/Number.h"
#include "shapecalc/Rules/Shape.h"
#include <vector>

namespace mlir::shapecalc {
/// The most elements that a tensor may have for each of them to be followed.
inline constexpr int64_t maxFollowedElements = 256;
/// The same for a stored tensor of floats. Longer ones are weights, not scales.
inline constexpr int64_t maxFollowedFloats = 16;

/// What the elements of a tensor depend on.
enum class Origin : uint8_t {
  /// Constants and weights alone.
  Constants,
  /// The input sizes too.
  Sizes,
  /// Each is an element of an input, moved or cast at most.
  Input,
  /// They are computed from the inputs' elements, or at random.
  Data,
};

/// Bounds on the elements of a tensor. They say nothing of an empty one.
struct ElementRange {
  /// In `varyingAxes`, for a tensor of which nothing more is known.
  static constexpr uint64_t allAxes = ~uint64_t(0);

  /// Elements that lie within these bounds, and need not reach them.
  static ElementRange within(Number least, Number greatest) {
    return {least, greatest};
  }
  /// Elements among which both bounds are found, whatever the data.
  static ElementRange reaching(Number least, Number greatest) {
    return {least, greatest, true, true};
  }
  /// Elements that all equal `value`.
  static ElementRange filledWith(Number value) {
    return {value, value, true, true, 0};
  }

  /// For the elements of two tensors, of which neither is empty.
  static ElementRange unite(const ElementRange &lhs, const ElementRange &rhs);

  /// Makes this a range for any of the elements, in any order.
  void loosen() { *this = within(least, greatest); }

  bool variesAlong(size_t axis, size_t rank) const {
    return rank > 64 || (varyingAxes >> (rank - 1 - axis) & 1);
  }

  /// Either may be unknown.
  Number least, greatest;
  bool reachesLeast = false, reachesGreatest = false;
  /// Bit `i` is clear if elements are the same all along the `i`th axis from
  /// the end. Where two operands vary along different axes, each element of one
  /// meets each of the other, so the result reaches its bounds too.
  uint64_t varyingAxes = allAxes;
  /// If not 0, elements vary along one axis only, by this much at each index.
  int64_t step = 0;
  /// Whether these are an input's own elements, in a tensor that has others
  /// too.
  bool isFromInput = false;
};

/// All that is known of a value: a tensor, a scalar (of rank 0), or a container
/// of tensors.
struct Facts {
  enum class Kind : uint8_t { Tensor, Sequence, Optional, Other };
  struct Case;

  /// A tensor of which nothing is known.
  Facts() = default;
  Facts(Shape shape, ElementType type, Origin origin = Origin::Data)
      : shape(std::move(shape)), type(type), origin(origin) {}

  /// A scalar, and a tensor of rank 1, that hold these `i64` sizes.
  static Facts ofSize(Dim size);
  static Facts ofSizes(ArrayRef<Dim> sizes);

  /// A sequence of just these items.
  static Facts ofSequence(std::vector<Facts> items, ElementType type);
  /// A sequence of which `item` describes each. Extents in which the items
  /// differ are unknown there.
  static Facts ofSequence(Dim length, Facts item);
  static Facts ofOptional(Predicate isPresent, Facts item);

  /// `ifTrue` where `condition` holds, and otherwise `ifFalse`. With an unknown
  /// condition, what both have in common.
  static Facts choose(Predicate condition, const Facts &ifTrue,
                      const Facts &ifFalse);

  /// Whether both say the same, be it that the same parts are unknown.
  bool isSameAs(const Facts &other) const;

  bool isTensor() const { return kind == Kind::Tensor; }
  /// Whether the shape, the type and the origin are all that is known.
  bool isPlain() const {
    return isTensor() && elements.empty() && ranges.empty() && cases.empty();
  }

  /// The number of elements, if it is constant and they can be followed.
  std::optional<int64_t> countIfSmall() const;
  /// The elements as integers, some of which may be unknown. Nothing unless the
  /// tensor is small.
  std::optional<SmallVector<Dim, 4>> getIntegers() const;

  /// The best bounds that the elements, the ranges or the type give.
  ElementRange getRange() const;
  /// The same for the elements at one index of an axis.
  ElementRange getRange(size_t axis, size_t index) const;
  void setRange(ElementRange range) { ranges.assign(1, range); }

  /// What holds for each item of a container.
  Facts getAnyItem() const;

  /// A container has no rank.
  Shape shape = Shape::unranked();
  ElementType type = ElementType::Unknown;
  Origin origin = Origin::Data;
  Kind kind = Kind::Tensor;
  /// Whether `items` has one entry for each item. If not, it has one for all,
  /// or one for all but the last and one for that.
  bool listsItems = false;

  /// All elements in row-major order, or none. Only for a small, static shape.
  std::vector<Number> elements;
  /// None, one for all elements, or one for each index of `rangeAxis`, as for
  /// the columns of a list of coordinates.
  std::vector<ElementRange> ranges;
  size_t rangeAxis = 0;

  /// The number of items of a container. An optional has 0 or 1.
  Dim length;
  std::vector<Facts> items;

  /// For a value from branches that one shape can't describe, as when they
  /// differ in rank. The analysis calls a rule once for each case.
  std::vector<Case> cases;
};

struct Facts::Case {
  Predicate when;
  Facts facts;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_RULES_FACTS_H
