//===- CalculateTest.cpp - The rules on plain integers --------------------===//

#include "Support.h"

namespace mlir::shapecalc::test {
TEST(Calculate, TakesAnyArrayOfIntegers) {
  std::vector<int64_t> input = {1, 3, 8, 8}, strides = {2, 2}, bias = {4};
  std::array<int64_t, 4> filter = {4, 3, 2, 2};
  WindowOptions options;
  options.strides = toDims(strides);
  EXPECT_RULE("1x4x4x4", conv, input, filter, bias, options);
  EXPECT_RULE("2x16", tile, Extents{1, 8}, strides);
  EXPECT_RULE("2x3x8x8", concat, std::vector{input, input}, 0);
}

TEST(Calculate, TakesShapesAndDims) {
  EXPECT_RULE("1x4x6", conv, Shape{1, 3, 8}, Shape{4, 3, 3},
              std::optional(Shape{4}), With());
  EXPECT_RULE("6", tile, Shape{2}, toDims({3}));
  EXPECT_RULE("4", concat, std::vector<Shape>{{1}, {3}}, 0);
}

TEST(Calculate, RefusesNegativeExtents) {
  EXPECT_RULE("[extent-non-negative]", flip, {2, -1}, {});
  EXPECT_RULE("[extent-non-negative]", concat, {{2}, {-1}}, 0);
  EXPECT_RULE("[extent-non-negative]", conv, {1, 1, 1}, {1, 1, 1}, {-1},
              With());
}

TEST(Calculate, NeedsTheRankOfTheResult) {
  EXPECT_RULE("[clause-missing]", squeezeAll, {any});
}

TEST(Calculate, MessageHasTheAxisAndTheNumbers) {
  EXPECT_EQ(
      llvm::toString(calculate(conv, {1, 3, 5, 9}, {8, 3, 7, 7}, noBias, With())
                         .takeError()),
      "window does not fit on axis H: it spans 7, but the padded input is 5 "
      "[window-fits]");
}

} // namespace mlir::shapecalc::test
