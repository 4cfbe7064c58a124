//===- Checks.h - The conditions that a rule states -----------------------===//

#ifndef SHAPECALC_RULES_CHECKS_H
#define SHAPECALC_RULES_CHECKS_H

#include "shapecalc/Rules/Shape.h"
#include "llvm/ADT/StringRef.h"

#include <vector>

namespace mlir::shapecalc {
enum class Label : uint8_t {
#define SHAPECALC_LABEL(enumerator, name, message) enumerator,
#include "shapecalc/Rules/Labels.def"
};

/// The stable name, such as `window-fits`.
StringRef getLabelName(Label label);

/// An axis as messages name it: by its letter in a layout, or else by number.
struct AxisName {
  AxisName(size_t number, char letter = 0) : number(number), letter(letter) {}
  /// Spatial axes are `W`, `HW` or `DHW`, and numbered from 2 beyond that.
  static AxisName spatial(size_t axis, size_t spatialRank) {
    return {axis + 2, spatialRank <= 3 ? "DHW"[3 - spatialRank + axis] : '\0'};
  }
  size_t number;
  char letter;
};

/// An argument for the message of a condition: a number or a piece of text.
struct Detail {
  Detail(Dim number) : number(number) {}
  template <typename T, std::enable_if_t<std::is_integral_v<T>, int> = 0>
  Detail(T number) : number(int64_t(number)) {}
  Detail(double number);
  Detail(AxisName axis);
  Detail(std::string text) : text(std::move(text)) {}
  Detail(StringRef text) : text(text.str()) {}
  Detail(const char *text) : text(text) {}

  Dim number;
  /// Shown in place of the number.
  std::optional<std::string> text;
};

/// Something that must hold for an op to be valid.
struct Condition {
  /// The message, followed by the label in brackets.
  std::string str() const;

  Label label;
  Predicate predicate;
  std::vector<Detail> details;
  /// If set, replaces the label's message.
  const char *message = nullptr;
};

/// One spatial axis of a sliding-window op, with all defaults and padding modes
/// resolved. `input` and `output` are the op's own, so in a transposed op the
/// window slides over `output`.
struct WindowAxis {
  Dim getSpan() const { return (window - 1) * dilation + 1; }

  Dim input, output, window, stride, dilation, low, high;
};

/// One sliced axis, after clamping.
struct SliceAxis {
  size_t axis;
  Dim start, step;
};

/// Intermediate results of a rule, such as the pads that `same_upper` stands
/// for. Lowerings and reports read them, and so repeat no shape arithmetic.
struct Resolution {
  SmallVector<WindowAxis, 3> windows;
  SmallVector<SliceAxis, 3> slices;
  /// The first result's extents in the default layout, before any blocking.
  /// Empty for ops that have no layout.
  Shape logicalResult;
  Dim multiplyAdds;
  /// The symbolic sizes passed to `Checks::fitting`. Runtime checks must guard
  /// them against overflow.
  std::vector<Dim> limitedSizes;
};

/// Collects the conditions of one call of a rule. A condition that holds costs
/// one comparison and is not kept.
class Checks {
public:
  virtual ~Checks() = default;

  /// Returns false if `predicate` is known to be false.
  template <typename... Details>
  bool require(Predicate predicate, Label label, const Details &...details) {
    if (LLVM_LIKELY(predicate.isTrue()))
      return true;
    if (predicate.isUnknown())
      giveUp();
    else
      record(predicate, label, details...);
    return !predicate.isFalse();
  }

  /// The same for a `Condition` that is already built.
  bool require(Condition condition);

  /// Requires two sizes to be equal, and returns the more precise of them. The
  /// message gets `details`, and then the two sizes.
  template <typename... Details>
  Dim same(Dim lhs, Dim rhs, Label label, const Details &...details) {
    if (LLVM_LIKELY(lhs.is(rhs)))
      return lhs;
    require(lhs == rhs, label, details..., lhs, rhs);
    return getBetterKnown(lhs, rhs);
  }

  /// Requires a size to fit `int64_t`. Returns it, or unknown if it overflows.
  Dim fitting(Dim size, const char *what) {
    if (resolution && size.isSymbolic())
      resolution->limitedSizes.push_back(size);
    return require(size.fits(), Label::Overflow, what, size) ? size
                                                             : Dim::unknown();
  }

  /// Requires `shape` to have `rank`. The result has that rank even if the
  /// requirement fails, so the rule can index it without checking.
  Shape withRank(const Shape &shape, size_t rank, const char *role) {
    if (LLVM_LIKELY(shape.hasRank() && shape.size() == rank))
      return shape;
    return requireOtherRank(shape, rank, role);
  }

  /// Requires a result to be a shape that a tensor can have.
  void requireValidResult(const Shape &result);

  /// Records that the op has a condition which the rule can't express.
  void giveUp() { complete = false; }

  /// The first condition that is false.
  const Condition *getFailure() const { return failure ? &*failure : nullptr; }
  /// The conditions that are neither true nor false yet, because they depend on
  /// symbols. They are in the order in which the rule stated them, and one may
  /// divide by a value that an earlier one shows to be non-zero.
  ArrayRef<Condition> getOpenConditions() const { return open; }
  /// Whether every condition could be expressed, so `giveUp` was not called.
  bool isComplete() const { return complete; }

  /// Lets each open condition simplify the expressions built after it.
  void assumeOpenConditions() { assumes = true; }
  /// Asks rules to fill in `target`.
  void resolveInto(Resolution *target) { resolution = target; }
  Resolution *getResolution() const { return resolution; }

  static Dim getBetterKnown(Dim lhs, Dim rhs);

protected:
  /// Supplies the extents of an unranked shape, once `withRank` has required it
  /// to have `rank`.
  virtual Shape getExtentsAtRank(const Shape &, size_t rank) {
    return Shape::filled(rank, Dim::unknown());
  }

private:
  template <typename... Details>
  LLVM_ATTRIBUTE_NOINLINE void record(Predicate predicate, Label label,
                                      Details... details) {
    add({label, predicate, {Detail(std::move(details))...}});
  }
  void add(Condition condition);
  Shape requireOtherRank(const Shape &shape, size_t rank, const char *role);

  std::optional<Condition> failure;
  std::vector<Condition> open;
  Resolution *resolution = nullptr;
  bool complete = true;
  bool assumes = false;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_RULES_CHECKS_H
