//===- Facts.h - What is known of a value ---------------------------------===//

#ifndef SHAPECALC_RULES_FACTS_H
#define SHAPECALC_RULES_FACTS_H

#include "shapecalc/Rules/Number.h"
#include "shapecalc/Rules/Shape.h"
#include <vector>

namespace mlir::shapecalc {
/// The analysis tracks each element of a tensor that has at most this many.
inline constexpr int64_t maxFollowedElements = 256;
/// The same for a float constant. Larger ones are weights, and not scales.
inline constexpr int64_t maxFollowedFloats = 16;

/// What the elements of a tensor depend on.
enum class Origin : uint8_t {
  /// Constants and weights alone.
  Constants,
  /// The input sizes too, as for the result of `Shape`.
  Sizes,
  /// Each is an element of an input, which has at most been moved or cast.
  Input,
  /// They are computed from the inputs' elements, or are random.
  Data,
};

/// Bounds on the elements of a tensor. A bound is "reached" if some element is
/// certain to equal it. For an empty tensor the bounds mean nothing.
struct ElementRange {
  /// The value of `varyingAxes` when the elements may vary along any axis.
  static constexpr uint64_t allAxes = ~uint64_t(0);

  /// Bounds that need not be reached.
  static ElementRange within(Number least, Number greatest) {
    return {least, greatest};
  }
  /// Bounds that are both reached, whatever the input data.
  static ElementRange reaching(Number least, Number greatest) {
    return {least, greatest, true, true};
  }
  /// Elements that all equal `value`.
  static ElementRange filledWith(Number value) {
    return {value, value, true, true, 0};
  }

  /// The range of the elements of two non-empty tensors together.
  static ElementRange unite(const ElementRange &lhs, const ElementRange &rhs);

  /// Keeps only the bounds, so that the range holds for any subset of the
  /// elements, in any order.
  void loosen() { *this = within(least, greatest); }

  bool variesAlong(size_t axis, size_t rank) const {
    return rank > 64 || (varyingAxes >> (rank - 1 - axis) & 1);
  }

  /// Either may be unknown.
  Number least, greatest;
  bool reachesLeast = false, reachesGreatest = false;
  /// Bit `i` is clear if the elements are constant along the `i`th axis from
  /// the end. This shows when a result reaches its bounds: in the sum of a row
  /// and a column every pair of elements occurs, including the two greatest.
  uint64_t varyingAxes = allAxes;
  /// If not 0, the elements are an arithmetic progression with this step, along
  /// the one axis on which they vary.
  int64_t step = 0;
  /// Whether this range covers only elements taken directly from an input, in a
  /// tensor that has others too, as after a `Concat`.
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

  /// A sequence of exactly these items.
  static Facts ofSequence(std::vector<Facts> items, ElementType type);
  /// A sequence in which every item matches `item`. An extent in which the
  /// items differ must be unknown in `item`.
  static Facts ofSequence(Dim length, Facts item);
  static Facts ofOptional(Predicate isPresent, Facts item);

  /// `select` for facts. If `condition` is unknown, the result is what both
  /// sides have in common.
  static Facts choose(Predicate condition, const Facts &ifTrue,
                      const Facts &ifFalse);

  /// Structural equality. Unlike in `Dim::is`, unknown equals unknown.
  bool isSameAs(const Facts &other) const;

  bool isTensor() const { return kind == Kind::Tensor; }
  /// Whether the shape, the type and the origin are all that is known.
  bool isPlain() const {
    return isTensor() && elements.empty() && ranges.empty() && cases.empty();
  }

  /// The number of elements, if it is static and at most `maxFollowedElements`.
  std::optional<int64_t> countIfSmall() const;
  /// The elements as integers, some of which may be unknown. Nothing unless the
  /// tensor is small.
  std::optional<SmallVector<Dim, 4>> getIntegers() const;

  /// The tightest bounds that follow from `elements`, `ranges` or `type`.
  ElementRange getRange() const;
  /// The same for the elements at one index of an axis.
  ElementRange getRange(size_t axis, size_t index) const;
  void setRange(ElementRange range) { ranges.assign(1, range); }

  /// What holds for each item of a container.
  Facts getAnyItem() const;

  /// Unranked for a container.
  Shape shape = Shape::unranked();
  ElementType type = ElementType::Unknown;
  Origin origin = Origin::Data;
  Kind kind = Kind::Tensor;
  /// Whether `items` has an entry for each item. If not, `items[0]` describes
  /// them all, except that `items[1]`, if present, describes the last.
  bool listsItems = false;

  /// All elements in row-major order, or empty if they are not tracked.
  std::vector<Number> elements;
  /// Empty, or one range for the whole tensor, or one for each index along
  /// `rangeAxis`. A list of coordinates has one for each column, for example.
  std::vector<ElementRange> ranges;
  size_t rangeAxis = 0;

  /// The number of items of a container. An optional has 0 or 1.
  Dim length;
  std::vector<Facts> items;

  /// Alternatives for a value that comes from branches which one shape can't
  /// describe, as when they differ in rank. The analysis runs the rule of each
  /// user once for each case.
  std::vector<Case> cases;
};

struct Facts::Case {
  Predicate when;
  Facts facts;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_RULES_FACTS_H
