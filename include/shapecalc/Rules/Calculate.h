//===- Calculate.h - The rules on plain integers --------------------------===//
//
// Calls the shape rules with plain integers, for programs that have no IR:
//
//   WindowOptions options;
//   options.strides = {2, 2};
//   llvm::Expected<Extents> result =
//       calculate(rules::conv, {1, 3, 224, 224}, {64, 3, 7, 7}, std::nullopt,
//                 options);
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_RULES_CALCULATE_H
#define SHAPECALC_RULES_CALCULATE_H

#include "shapecalc/Rules/Algebra.h"
#include "shapecalc/Rules/Convolution.h"
#include "shapecalc/Rules/Image.h"
#include "shapecalc/Rules/Indexing.h"
#include "shapecalc/Rules/Joining.h"
#include "shapecalc/Rules/Reshaping.h"
#include "shapecalc/Rules/Resizing.h"
#include "shapecalc/Rules/Signature.h"
#include "llvm/ADT/STLForwardCompat.h"
#include "llvm/Support/Error.h"

namespace mlir::shapecalc {
/// `Shape::dynamic` stands for an extent that is unknown.
using Extents = SmallVector<int64_t>;

/// A condition of a rule that does not hold.
class ShapeError : public llvm::ErrorInfo<ShapeError> {
public:
  static char ID; // NOLINT(readability-identifier-naming): `ErrorInfo` asks.

  explicit ShapeError(const Condition &condition)
      : label(condition.label), text(condition.str()) {}

  Label getLabel() const { return label; }
  void log(raw_ostream &os) const override;
  std::error_code convertToErrorCode() const override;

private:
  Label label;
  std::string text;
};

/// A list for the options of a rule, as in `options.strides = toDims(vector)`.
SmallVector<Dim, 4> toDims(ArrayRef<int64_t> entries);

namespace detail {
/// A shape or a list, from braces or from any array of `int64_t`.
struct Integers : Shape {
  Integers(std::initializer_list<int64_t> list) : Shape(ArrayRef(list)) {}
  template <
      typename Array,
      std::enable_if_t<std::is_convertible_v<const Array &, ArrayRef<int64_t>>,
                       int> = 0>
  Integers(const Array &array) : Shape(ArrayRef<int64_t>(array)) {}
  Integers(ArrayRef<Dim> list) : Shape(list) {}
  template <unsigned N>
  Integers(const SmallVector<Dim, N> &list) : Shape(ArrayRef(list)) {}
  Integers(Shape shape) : Shape(std::move(shape)) {}
};

/// An operand that may be `std::nullopt`.
struct OptionalShape : std::optional<Shape> {
  OptionalShape(std::nullopt_t) {}
  OptionalShape(std::optional<Shape> shape) : optional(std::move(shape)) {}
  OptionalShape(std::initializer_list<int64_t> list)
      : optional(Integers(list)) {}
  template <
      typename T,
      std::enable_if_t<std::is_convertible_v<const T &, Integers>, int> = 0>
  OptionalShape(const T &shape) : optional(Integers(shape)) {}
};

/// Any number of operands.
struct Shapes : SmallVector<Shape, 2> {
  Shapes(std::initializer_list<Integers> list) {
    llvm::append_range(*this, list);
  }
  template <
      typename Range,
      std::enable_if_t<
          std::is_convertible_v<typename Range::value_type, Integers>, int> = 0>
  Shapes(const Range &range) {
    for (const auto &shape : range)
      push_back(Integers(shape));
  }
};

/// What `calculate` takes for a parameter of a rule.
template <typename T> struct Argument : llvm::type_identity<T> {};
template <> struct Argument<Shape> : llvm::type_identity<Integers> {};
template <> struct Argument<ArrayRef<Dim>> : llvm::type_identity<Integers> {};
template <>
struct Argument<std::optional<Shape>> : llvm::type_identity<OptionalShape> {};
template <> struct Argument<ArrayRef<Shape>> : llvm::type_identity<Shapes> {};

void checkOperand(Checks &checks, const Shape &operand);
template <typename Parameter>
void checkArgument(Checks &checks,
                   const typename Argument<Parameter>::type &argument) {
  if constexpr (std::is_same_v<Parameter, Shape>) {
    checkOperand(checks, argument);
  } else if constexpr (std::is_same_v<Parameter, std::optional<Shape>>) {
    if (argument)
      checkOperand(checks, *argument);
  } else if constexpr (std::is_same_v<Parameter, ArrayRef<Shape>>) {
    for (const Shape &operand : argument)
      checkOperand(checks, operand);
  }
}
llvm::Expected<Extents> finish(Checks &checks, const Shape &result);
llvm::Expected<std::vector<Extents>> finish(Checks &checks,
                                            ArrayRef<Shape> results);
} // namespace detail

/// Calls any function of `rules`. Gives the extents of its result, or of each
/// of its results, or else a `ShapeError`. A shape or a list may be given in
/// braces, as a `Shape`, or as any array of `int64_t`.
template <typename Result, typename... Parameters>
auto calculate(
    Result (*rule)(Checks &, Parameters...),
    const typename detail::Argument<llvm::remove_cvref_t<Parameters>>::type
        &...arguments) {
  Checks checks;
  (detail::checkArgument<llvm::remove_cvref_t<Parameters>>(checks, arguments),
   ...);
  return detail::finish(
      checks, checks.getFailure() ? Result() : rule(checks, arguments...));
}

/// Whether `input` can be broadcast to `target` without `target` expanding.
bool canBroadcastTo(ArrayRef<int64_t> input, ArrayRef<int64_t> target);

/// Whether `part` lies inside `whole` when both start at the origin.
bool containsShape(ArrayRef<int64_t> whole, ArrayRef<int64_t> part);

/// Turns a negative axis into one counted from the front.
llvm::Expected<size_t> normalizeAxis(int64_t axis, size_t rank);

/// `input` with leading axes of extent 1, up to `rank`.
llvm::Expected<Extents> unsqueezeToRank(ArrayRef<int64_t> input, size_t rank);

/// `ceil(n / d)` on each axis, which undoes `rules::dilate`.
llvm::Expected<Extents> undilate(ArrayRef<int64_t> input,
                                 ArrayRef<int64_t> dilations);

/// The slice that takes a box of `extents` at `location`.
rules::SliceOptions getSliceAt(ArrayRef<int64_t> location,
                               ArrayRef<int64_t> extents);
} // namespace mlir::shapecalc

#endif // SHAPECALC_RULES_CALCULATE_H
