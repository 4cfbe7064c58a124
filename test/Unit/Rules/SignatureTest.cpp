//===- SignatureTest.cpp - Rules that users state as text -----------------===//

#include "Support.h"

namespace mlir::shapecalc::test {
static SignatureOptions text(StringRef signature, StringRef where = "") {
  return {signature, where, {}};
}

TEST(Signature, NamesTakeExtents) {
  auto upsample = text("(N, C, H, W), (C) -> (N, C, 2 * H, 2 * W)");
  EXPECT_RULE("1x3x8x10", custom, {{1, 3, 4, 5}, {3}}, upsample);
  EXPECT_RULE("1x3x?x10", custom, {{1, any, any, 5}, {3}}, upsample);
  EXPECT_RULE("?x3x?x?", custom, {Shape::unranked(), {3}}, upsample);
  EXPECT_RULE("[extent-expected]", custom, {{1, 3, 4, 5}, {4}}, upsample);
  EXPECT_RULE("[rank]", custom, {{3, 4, 5}, {3}}, upsample);
}

TEST(Signature, ExpressionsAreConditions) {
  EXPECT_RULE("4 2x?", custom, {{8, 4, 7}},
              text("(2 * A, A, _) -> (A), (min(A, 2), ?)"));
  EXPECT_RULE("[extent-expected]", custom, {{9, 4}}, text("(2 * A, A) -> (A)"));
  EXPECT_RULE("[extent-expected]", custom, {{any, 9}, {4}},
              text("(A, 2 * A), (A) -> (A)"));
  EXPECT_RULE("[extent-non-negative]", custom, {{2}}, text("(A) -> (A - 3)"));
  EXPECT_RULE("[overflow]", custom, {{most}}, text("(A) -> (A + 1)"));
}

TEST(Signature, RunsOfAxes) {
  EXPECT_RULE("2x3x5", custom, {{2, 3, 4}, {4, 5}},
              text("(..., K), (K, N) -> (..., N)"));
  EXPECT_RULE("5", custom, {{4}, {4, 5}}, text("(..., K), (K, N) -> (..., N)"));
  EXPECT_RULE("2x3", custom, {{2, any}, {any, 3}},
              text("(b...), (b...) -> (b...)"));
  EXPECT_RULE("[min-rank]", custom, {{4}}, text("(..., A, B) -> (A)"));
}

TEST(Signature, SizesBesideTheOperands) {
  EXPECT_RULE("2x7", custom, {{2, 3}}, {"[K] (N, _) -> (N, K)", "", {7}});
  EXPECT_RULE("[signature]", custom, {{2, 3}}, text("[K] (N, _) -> (N, K)"));
}

TEST(Signature, Where) {
  EXPECT_RULE("3", custom, {{6}},
              text("(A) -> (A floordiv 2)", "A mod 2 == 0"));
  EXPECT_RULE("[assumed]", custom, {{7}},
              text("(A) -> (A floordiv 2)", "A mod 2 == 0"));
  EXPECT_RULE("[signature]", custom, {{7}}, text("(A) -> (A)", "B > 0"));
}

TEST(Signature, Malformed) {
  for (const char *signature :
       {"", "(A)", "A -> (A)", "(A -> (A)", "(A,) -> (A)", "(A), (B) -> (A)",
        "(A) -> (B)", "(A) -> (b...)", "(a..., b...) -> ()", "(1...) -> ()",
        "(A) -> (A +)", "(A) -> (A floordiv 0)"})
    EXPECT_RULE("[signature]", custom, {{4}}, text(signature)) << signature;
}

TEST(Signature, Assume) {
  EXPECT_RULE("2x32", assume, {2, 32}, "(N, H)", "H mod 16 == 0 and N <= 8");
  EXPECT_RULE("[assumed]", assume, {2, 40}, "(N, H)", "H mod 16 == 0");
  EXPECT_RULE("?x3", assume, Shape::unranked(), "(N, 3)", "");
  EXPECT_RULE("4x4", assume, {any, 4}, "(N, N)", "");
}

TEST(Signature, UnknownResultMayBeNegative) {
  Checks copies, shrinks;
  Shape operand = {Dim::unknown()};
  custom(copies, operand, text("(A) -> (A)"));
  custom(shrinks, operand, text("(A) -> (A - 3)"));
  EXPECT_TRUE(copies.isComplete());
  EXPECT_FALSE(shrinks.isComplete());
}

} // namespace mlir::shapecalc::test
