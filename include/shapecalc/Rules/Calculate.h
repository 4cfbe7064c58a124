//===- Calculate.h - The rules on plain integers --------------------------===//
//
// For programs that have no IR:
//
//   WindowOptions options;
//   options.strides = {2, 2};
//   llvm::Expected<Extents> result =
//       calculate(rules::conv, Shape{1, 3, 224, 224}, Shape{64, 3, 7, 7},
//                 std::nullopt, options);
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

namespace detail {
void checkOperand(Checks &checks, const Shape &operand);
template <typename T> void checkArgument(Checks &checks, const T &argument) {
  if constexpr (std::is_same_v<T, Shape>) {
    checkOperand(checks, argument);
  } else if constexpr (std::is_same_v<T, std::optional<Shape>>) {
    if (argument)
      checkOperand(checks, *argument);
  } else if constexpr (std::is_same_v<T, ArrayRef<Shape>>) {
    for (const Shape &operand : argument)
      checkOperand(checks, operand);
  }
}
llvm::Expected<Extents> finish(Checks &checks, const Shape &result);
llvm::Expected<std::vector<Extents>> finish(Checks &checks,
                                            ArrayRef<Shape> results);
} // namespace detail

/// Calls any function of `rules`. Gives the extents of its result, or of each
/// of its results, or else a `ShapeError`.
template <typename Result, typename... Parameters>
auto calculate(Result (*rule)(Checks &, Parameters...),
               const llvm::remove_cvref_t<Parameters> &...arguments) {
  Checks checks;
  (detail::checkArgument(checks, arguments), ...);
  return detail::finish(checks, checks.getFailure()
                                    ? Result()
                                    : rule(checks, arguments...));
}

/// Whether `input` expands one way to `target`.
bool canBroadcastTo(ArrayRef<int64_t> input, ArrayRef<int64_t> target);

/// Whether `part` lies inside `whole` when both start at the origin.
bool containsShape(ArrayRef<int64_t> whole, ArrayRef<int64_t> part);

/// An axis counted from the front.
llvm::Expected<size_t> normalizeAxis(int64_t axis, size_t rank);

/// `input` with leading axes of extent 1, up to `rank`.
llvm::Expected<Extents> unsqueezeToRank(ArrayRef<int64_t> input, size_t rank);

/// The extents that `rules::dilate` with these dilations maps to `input`, or
/// the largest that it maps to less.
llvm::Expected<Extents> undilate(ArrayRef<int64_t> input,
                                 ArrayRef<int64_t> dilations);

/// The slice that takes a box of `extents` at `location`.
rules::SliceOptions getSliceAt(ArrayRef<int64_t> location,
                               ArrayRef<int64_t> extents);
} // namespace mlir::shapecalc

#endif // SHAPECALC_RULES_CALCULATE_H
