//===- LayoutTest.cpp - Orders of axes, with blocks -----------------------===//

#include "Support.h"

namespace mlir::shapecalc::test {
TEST(Layout, ListsKeepTheirOrder) {
  EXPECT_RULE("1x3x5x4", conv, {1, 10, 7, 3}, {4, 3, 3, 2}, noBias,
              With().strides({1, 3}).data("NWHC"));
}

TEST(Layout, BlocksNeedNotAgree) {
  EXPECT_RULE("1x8x6x6x2", conv, {1, 2, 8, 8, 4}, {2, 2, 3, 3, 4, 8}, noBias,
              With().data("NCHW4c").kernel("OIHW4i8o").out("NCHW2c"));
}

TEST(Layout, AnyAxisHasABlockAnywhere) {
  // 6 images of width 12 give 6 of width 10, which takes 3 blocks.
  EXPECT_RULE("4x3x2x5x3", pool, {4, 3, 2, 5, 3},
              With().window({3}).data("4wN2nCW"));
}

TEST(Layout, BlockHasItsExtent) {
  EXPECT_RULE("[block-extent]", pool, {1, 2, 8, 8},
              With().window({1}).data("NCW16c"));
  EXPECT_RULE("1x2x8x16", pool, {1, 2, 8, any},
              With().window({1}).data("NCW16c"));
  EXPECT_RULE("1x?x8x16", pool, {1, any, 8, 16},
              With().window({1}).data("NCW16c"));
}

TEST(Layout, Malformed) {
  for (const char *text : {"", "NCHH", "NCH", "NCDW", "NCHWX", "nchw", "NCHW0c",
                           "NCHW4", "NCHWc", "NCHW4C", "NCHW4c2c", "NCW4h",
                           "NCHW-4c", "NCHW9223372036854775808c", "OIHW"})
    EXPECT_RULE("[layout]", pool, {1, 2, 8, 8},
                With().window({1, 1}).data(text))
        << text;
  EXPECT_RULE("[layout]", conv, {1, 1, 8}, {1, 1, 1}, noBias,
              With().kernel("NCW"));
}

TEST(Layout, EveryPermutationMovesExtentsWithTheirLetters) {
  std::string letters = "CDHNW";
  auto arrange = [&](const Extents &logical) {
    Extents extents;
    for (char letter : letters)
      extents.push_back(logical[StringRef("NCDHW").find(letter)]);
    return extents;
  };
  do {
    EXPECT_RULE(show(arrange({2, 3, 9, 18, 27})), pool,
                arrange({2, 3, 10, 20, 30}),
                With().window({2, 3, 4}).data(StringRef(letters)))
        << letters;
  } while (std::next_permutation(letters.begin(), letters.end()));
}

} // namespace mlir::shapecalc::test
