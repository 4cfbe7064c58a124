//===- WindowPropertyTest.cpp - Windows against a count by hand -----------===//
//
// The oracles here move a window one place at a time, and never divide.
//
//===----------------------------------------------------------------------===//

#include "Support.h"
#include "llvm/ADT/SmallSet.h"

#include <random>

namespace mlir::shapecalc::test {
namespace {
struct Axis {
  /// Where the last tap is, if the first is at `start`.
  int64_t getLastTap(int64_t start) const {
    return start + (window - 1) * dilation;
  }
  With getClauses() const {
    return With().window({window}).strides({stride}).dilations({dilation});
  }
  With getPaddedClauses() const { return getClauses().padding({{low, high}}); }

  int64_t input, window, stride, dilation, low, high;
};

std::ostream &operator<<(std::ostream &os, const Axis &axis) {
  return os << "input " << axis.input << ", window " << axis.window
            << ", stride " << axis.stride << ", dilation " << axis.dilation
            << ", padding " << axis.low << " and " << axis.high;
}
} // namespace

static std::vector<Axis> drawAxes() {
  std::mt19937 random(1);
  auto draw = [&](int64_t from, int64_t to) {
    return from + int64_t(random() % (to - from + 1));
  };
  std::vector<Axis> axes(1500);
  for (Axis &axis : axes)
    axis = {draw(1, 14), draw(1, 5), draw(1, 5),
            draw(1, 3),  draw(0, 4), draw(0, 4)};
  return axes;
}

static int64_t countWindows(const Axis &axis, Rounding rounding) {
  int64_t count = 0, start = -axis.low, last = axis.input + axis.high - 1;
  for (; axis.getLastTap(start) <= last; start += axis.stride)
    ++count;
  bool overhangsByLessThanAStride = axis.getLastTap(start) - last < axis.stride;
  bool isKept = rounding == Rounding::CeilAll ||
                (rounding == Rounding::Ceil && start < axis.input);
  return count + (overhangsByLessThanAStride && isKept);
}

/// One past the last place that a transposed window writes to, before cropping.
static int64_t scatter(const Axis &axis) {
  int64_t end = 0;
  for (int64_t element = 0; element < axis.input; ++element)
    end = axis.getLastTap(element * axis.stride) + 1;
  return end;
}

static std::string showLine(int64_t extent, const char *errorIfEmpty) {
  return extent >= 1 ? show(Extents{1, 1, extent}) : errorIfEmpty;
}

TEST(WindowProperty, EveryRounding) {
  for (const Axis &axis : drawAxes()) {
    for (Rounding rounding :
         {Rounding::Floor, Rounding::Ceil, Rounding::CeilAll}) {
      With clauses = axis.getPaddedClauses().rounding(rounding);
      std::string expected =
          showLine(countWindows(axis, rounding), "[window-fits]");
      EXPECT_RULE(expected, pool, {1, 1, axis.input}, clauses) << axis;
      EXPECT_RULE(expected, conv, {1, 1, axis.input}, {1, 1, axis.window},
                  noBias, clauses)
          << axis;
    }
  }
}

TEST(WindowProperty, UnknownWindowGivesWhatAllWindowsAgreeOn) {
  for (Axis axis : drawAxes()) {
    for (Rounding rounding :
         {Rounding::Floor, Rounding::Ceil, Rounding::CeilAll}) {
      llvm::SmallSet<int64_t, 8> counts;
      for (axis.window = 1; int64_t count = countWindows(axis, rounding);
           ++axis.window)
        counts.insert(count);
      int64_t agreed = counts.size() == 1 ? *counts.begin() : any;
      EXPECT_RULE(show(Extents{1, 1, agreed}), conv, {1, 1, axis.input},
                  {1, 1, any}, noBias,
                  axis.getPaddedClauses().rounding(rounding))
          << axis;
    }
  }
}

TEST(WindowProperty, SamePaddingIsTheLeastThatStartsAWindowAtEachStride) {
  for (Axis axis : drawAxes()) {
    int64_t count = 0;
    for (int64_t start = 0; start < axis.input; start += axis.stride)
      ++count;
    for (PaddingMode mode : {PaddingMode::SameUpper, PaddingMode::SameLower}) {
      int64_t &first = mode == PaddingMode::SameUpper ? axis.high : axis.low;
      int64_t &second = mode == PaddingMode::SameUpper ? axis.low : axis.high;
      first = second = 0;
      while (countWindows(axis, Rounding::Floor) < count)
        ++(first == second ? first : second);

      Checks checks;
      Resolution resolution;
      checks.resolveInto(&resolution);
      Shape result =
          pool(checks, {1, 1, axis.input}, axis.getClauses().mode(mode));
      EXPECT_EQ(result.getExtents(), Extents({1, 1, count})) << axis;
      ASSERT_EQ(resolution.windows.size(), 1U);
      EXPECT_EQ(resolution.windows[0].low.asConstant(), axis.low) << axis;
      EXPECT_EQ(resolution.windows[0].high.asConstant(), axis.high) << axis;
    }
  }
}

TEST(WindowProperty, Transposed) {
  for (const Axis &axis : drawAxes()) {
    Extents input = {1, 1, axis.input}, filter = {1, 1, axis.window};
    int64_t cropped = scatter(axis) - axis.low - axis.high;
    for (int64_t extra = -1; extra <= 5; ++extra) {
      bool isAllowed =
          extra >= 0 && (extra < axis.stride || extra < axis.dilation);
      int64_t output = cropped + extra;
      EXPECT_RULE(isAllowed ? showLine(output, "[extent-positive]")
                            : "[output-padding]",
                  convTranspose, input, filter, noBias,
                  axis.getPaddedClauses().outputPadding({extra}))
          << axis;
      if (output < 1)
        continue;
      With sized = axis.getPaddedClauses().outputSize({output});
      EXPECT_RULE(showLine(isAllowed ? output : 0, "[output-size]"),
                  convTranspose, input, filter, noBias, sized)
          << axis;
      if (!isAllowed)
        continue;
      Axis plain = {valueOf(calculate(deconvUpsample, input, sized)).back(),
                    axis.window,
                    1,
                    axis.dilation,
                    0,
                    0};
      EXPECT_EQ(countWindows(plain, Rounding::Floor), output) << axis;
    }
  }
}

TEST(WindowProperty, TransposedWithSamePadding) {
  for (const Axis &axis : drawAxes()) {
    Extents input = {1, 1, axis.input}, filter = {1, 1, axis.window};
    With clauses = axis.getClauses().same();
    EXPECT_RULE(show(Extents{1, 1, axis.input * axis.stride}), convTranspose,
                input, filter, noBias, clauses)
        << axis;
    int64_t longest = scatter(axis) + std::max(axis.stride, axis.dilation) - 1;
    for (int64_t output : {int64_t(1), longest, longest + 1})
      EXPECT_RULE(showLine(output <= longest ? output : 0, "[output-size]"),
                  convTranspose, input, filter, noBias,
                  clauses.outputSize({output}))
          << axis;
  }
}

TEST(WindowProperty, ColumnsFoldBackIntoTheirImage) {
  for (const Axis &axis : drawAxes()) {
    int64_t count = countWindows(axis, Rounding::Floor);
    if (count == 0)
      continue;
    Extents image = {2, 6, axis.input},
            columns = {2, 2, 3 * axis.window, count};
    With clauses = axis.getPaddedClauses().groups(2);
    EXPECT_RULE(show(columns), im2col, image, clauses) << axis;
    EXPECT_RULE(show(image), col2im, columns, clauses.outputSize({axis.input}))
        << axis;
  }
}
} // namespace mlir::shapecalc::test
