//===- Support.h - What the tests of the rules share ----------------------===//

#ifndef SHAPECALC_TEST_UNIT_RULES_SUPPORT_H
#define SHAPECALC_TEST_UNIT_RULES_SUPPORT_H

#include "shapecalc/Rules/Calculate.h"
#include "llvm/ADT/StringExtras.h"
#include "gtest/gtest.h"

/// Expects `calculate` to give a shape such as `1x?x4`, several of them with
/// spaces between, or the error with a label such as `[window-fits]`.
#define EXPECT_RULE(expected, ...)                                             \
  EXPECT_EQ(show(calculate(__VA_ARGS__)), expected)

namespace mlir::shapecalc::test {
using namespace rules;

inline constexpr int64_t any = Shape::dynamic;
inline constexpr int64_t most = Interval::noUpper;
inline constexpr std::nullopt_t noBias = std::nullopt;
constexpr int64_t twoTo(unsigned power) { return int64_t(1) << power; }

inline std::string show(const Extents &extents) {
  auto toText = [](int64_t extent) {
    return extent == any ? "?" : std::to_string(extent);
  };
  return extents.empty() ? "scalar"
                         : llvm::join(llvm::map_range(extents, toText), "x");
}

inline std::string show(const std::vector<Extents> &shapes) {
  auto toText = [](const Extents &extents) { return show(extents); };
  return llvm::join(llvm::map_range(shapes, toText), " ");
}

inline std::string show(size_t axis) { return std::to_string(axis); }

template <typename T> std::string show(llvm::Expected<T> result) {
  if (result)
    return show(*result);
  std::string label;
  llvm::handleAllErrors(result.takeError(), [&](const ShapeError &error) {
    // Writing the message checks that the rule passed all that it refers to.
    label = "[" + getLabelName(error.getLabel()).str() + "]";
    EXPECT_TRUE(StringRef(error.message()).ends_with(label));
  });
  return label;
}

/// `WindowOptions` in one expression.
class With {
public:
  operator const WindowOptions &() const { return options; }

  With &window(ArrayRef<int64_t> list) {
    return set(options.window, toDims(list));
  }
  With &strides(ArrayRef<int64_t> list) {
    return set(options.strides, toDims(list));
  }
  With &dilations(ArrayRef<int64_t> list) {
    return set(options.dilations, toDims(list));
  }
  With &outputPadding(ArrayRef<int64_t> list) {
    return set(options.outputPadding, toDims(list));
  }
  With &outputSize(ArrayRef<int64_t> list) {
    return set(options.outputSize, toDims(list));
  }
  With &tile(ArrayRef<int64_t> list) { return set(options.tile, toDims(list)); }
  With &block(ArrayRef<int64_t> list) {
    return set(options.block, toDims(list));
  }
  With &padding(std::initializer_list<Padding> list) {
    return set(options.padding, list);
  }
  With &mode(PaddingMode mode) { return set(options.paddingMode, mode); }
  With &same() { return mode(PaddingMode::SameUpper); }
  With &rounding(Rounding mode) { return set(options.rounding, mode); }
  With &groups(int64_t count) { return set(options.groups, count); }
  With &data(Layout layout) { return set(options.dataLayout, layout); }
  With &kernel(Layout layout) { return set(options.kernelLayout, layout); }
  With &out(Layout layout) { return set(options.outLayout, layout); }
  With &columns(ColumnLayout layout) {
    return set(options.columnLayout, layout);
  }
  With &appendOnes() { return set(options.appendOnes, true); }

private:
  template <typename Field, typename T> With &set(Field &field, T value) {
    field = std::move(value);
    return *this;
  }

  WindowOptions options;
};

inline ReduceOptions over(ArrayRef<int64_t> axes, bool keepDims = false) {
  return {Extents(axes), keepDims};
}

inline SliceOptions between(ArrayRef<int64_t> starts, ArrayRef<int64_t> ends,
                            ArrayRef<int64_t> steps = {}) {
  return {toDims(starts), toDims(ends),
          steps.empty() ? std::nullopt : std::optional(toDims(steps)),
          std::nullopt};
}

inline ResizeOptions scaledBy(ArrayRef<double> scales) {
  return {std::nullopt, SmallVector<double, 4>(scales), std::nullopt};
}

/// The result of a step on the way to the shape that a test is about.
inline Extents valueOf(llvm::Expected<Extents> result) {
  if (result)
    return *result;
  ADD_FAILURE() << llvm::toString(result.takeError());
  return {};
}
} // namespace mlir::shapecalc::test

#endif // SHAPECALC_TEST_UNIT_RULES_SUPPORT_H
