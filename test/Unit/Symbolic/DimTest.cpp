//===- DimTest.cpp - Arithmetic, predicates and their text ----------------===//

#include "Fixture.h"
#include "shapecalc/Symbolic/Printer.h"

using namespace mlir;
using namespace mlir::shapecalc;

namespace {
constexpr int64_t most = Interval::noUpper, least = Interval::noLower;
using Texts = std::initializer_list<std::pair<StringRef, const char *>>;

struct DimTest : testing::Test, test::Symbols {};

TEST_F(DimTest, DivisionsOfConstantsRoundAsNamed) {
  EXPECT_EQ(floorDiv(Dim(-7), 2).str(), "-4");
  EXPECT_EQ(floorDiv(Dim(7), -2).str(), "-4");
  EXPECT_EQ(ceilDiv(-7, 2).str(), "-3");
  EXPECT_EQ(truncDiv(-7, 2).str(), "-3");
  EXPECT_EQ(truncDiv(-7, -2).str(), "3");
  EXPECT_EQ(mod(-7, 4).str(), "1");
  EXPECT_EQ(mod(7, -4).str(), "-1");
  EXPECT_TRUE(floorDiv(h, 0).isUnknown());
}

TEST_F(DimTest, PrintsAsPython) {
  EXPECT_EQ(printAsPython(dim("3 * (H floordiv 2) + 1")), "3 * (H // 2) + 1");
  EXPECT_EQ(printAsPython(dim("select(H mod 3 == 0, N, W) + 1")),
            "(N if H % 3 == 0 else W) + 1");
  EXPECT_EQ(printAsPython(h + context.createOpaque()), std::nullopt);
}

TEST_F(DimTest, NumbersNeverWrap) {
  Dim beyond = Dim(most) + 1;
  EXPECT_FALSE(beyond.fits());
  EXPECT_EQ(beyond.str(), "9223372036854775808");
  EXPECT_TRUE((beyond - 2).is(most - 1));
  EXPECT_TRUE(floorDiv(Dim(least), -1).is(beyond));
  EXPECT_TRUE((beyond > most).isTrue());
  EXPECT_FALSE((beyond * beyond * beyond).fits());
  EXPECT_TRUE((h * most * 2).isUnknown());
  EXPECT_TRUE((h + most + 1).isUnknown());
}

TEST_F(DimTest, ExpressionsHaveANormalForm) {
  for (auto [text, normal] :
       Texts{{"W + H - W", "H"},
             {"W * N * 2 * H", "2 * N * H * W"},
             {"(4 * H + 6) floordiv 2", "2 * H + 3"},
             {"H floordiv 2 floordiv 4", "H floordiv 8"},
             {"(H ceildiv 2) ceildiv 2", "(H + 3) floordiv 4"},
             {"H - 8 * (H floordiv 8)", "H mod 8"},
             {"(6 * N * H) floordiv (3 * N)", "2 * H"},
             {"max(H, 0) + min(H, H + 1)", "2 * H"},
             {"select(H == W, H, W)", "W"},
             {"W * (H floordiv 2)", "(H floordiv 2) * W"},
             {"5 - H", "5 - H"}})
    EXPECT_EQ(dim(text).str(), normal) << text.str();
}

TEST_F(DimTest, FiftyHalvingsAreOneDivision) {
  Dim size = h;
  for (int layer = 0; layer < 50; ++layer)
    size = floorDiv(size - 1, 2) + 1;
  EXPECT_TRUE(size.is(ceilDiv(h, int64_t(1) << 50)));
}

TEST_F(DimTest, PredicatesHaveANormalForm) {
  for (auto [text, normal] :
       Texts{{"2 * H > 6", "H >= 4"},
             {"H floordiv 4 >= 2", "H >= 8"},
             {"2 * H == 7", "0 == 1"},
             {"H mod 4 < 4", "0 == 0"},
             {"H >= 3 and H >= 5", "H >= 5"},
             {"H >= 3 or H < 3", "0 == 0"},
             {"not (H == 2 or W > 4)", "H != 2 and W <= 4"},
             {"H * W >= 1", "H >= 1 and W >= 1"},
             {"(H + 1) * (W + 1) == H * W + H + W + 1", "0 == 0"},
             {"H mod 2 != 1", "H mod 2 == 0"},
             {"H mod (2 * W) == 0", "H mod (2 * W) == 0"},
             {"H - W >= 2", "H >= W + 2"}})
    EXPECT_EQ(predicate(text).str(), normal) << text.str();
}

TEST_F(DimTest, UnknownSpreadsUnlessItCannotMatter) {
  Dim unknown = Dim::unknown();
  EXPECT_TRUE((unknown + h).isUnknown());
  EXPECT_TRUE((unknown == unknown).isUnknown());
  EXPECT_TRUE((unknown * 0).is(0));
  EXPECT_TRUE((Predicate::unknown() && false).isFalse());
  EXPECT_TRUE((Predicate::unknown() || true).isTrue());
}

TEST_F(DimTest, AssumptionsLastUntilForgotten) {
  DimContext::assume(h >= 8);
  EXPECT_TRUE(max(h - 4, 0).is(h - 4));
  EXPECT_EQ(floorDiv(h, 2).getBounds().lower, 4);
  context.forgetAssumptions();
  EXPECT_EQ(max(h - 4, 0).str(), "max(H - 4, 0)");
  EXPECT_EQ(floorDiv(h, 2).getBounds().lower, 0);
}

TEST_F(DimTest, ScalingAgreesWithDoubles) {
  for (double scale : {0.3, 0.5, 0.7, 1.1, 1.0 / 3, 2.0, 2.3}) {
    Dim scaled = floorScale(h, scale);
    for (int64_t size = 0; size < 400; ++size)
      ASSERT_TRUE(
          Substitution(h, size)(scaled).is(int64_t(double(size) * scale)))
          << size << " * " << scale;
  }
  EXPECT_EQ(floorScale(h, 0.5).str(), "H floordiv 2");
}

TEST_F(DimTest, OpaqueAndDeepExpressionsPrintAsUnknown) {
  EXPECT_EQ((context.createOpaque() + h).str(), "?");
  Dim size = h;
  for (unsigned level = 0; level <= DimContext::maxDepth; ++level)
    size = floorDiv(size * size + 1, w + 1);
  EXPECT_TRUE(size.isUnknown());
}

TEST_F(DimTest, SubstitutionReplacesAllSymbolsAtOnce) {
  Substitution swap(h, w);
  swap.set(w, h);
  EXPECT_EQ(swap(dim("H + 2 * W")).str(), "2 * H + W");
  EXPECT_EQ(Substitution(h, 4 * n)(dim("H floordiv 2")).str(), "2 * N");
  EXPECT_TRUE(
      Substitution(w, 0)(predicate("W >= 1 and H mod W == 0")).isFalse());
}

TEST_F(DimTest, ParserKnowsPrecedence) {
  EXPECT_EQ(dim("2 + 3 * 5 mod 4 - -1").str(), "6");
  EXPECT_EQ(dim("max(1, 7, 3) floordiv 2").str(), "3");
  EXPECT_TRUE(predicate("1 == 1 or 1 == 2 and not 1 == 1").isTrue());
  EXPECT_EQ(predicate("1 <= H < 5").str(), "H >= 1 and H <= 4");
}

TEST_F(DimTest, ParserTakesPythonsDivisions) {
  EXPECT_EQ(dim("H // 2 + W % 3 * N").str(),
            dim("H floordiv 2 + W mod 3 * N").str());
}

TEST_F(DimTest, PrintsAResidueWithoutAnOffset) {
  EXPECT_EQ(predicate("(W + 3) mod 4 == 3").str(), "W mod 4 == 0");
  EXPECT_EQ(predicate("(W + 3) mod 8 != 2").str(), "W mod 8 != 7");
}

static_assert(!std::is_convertible_v<const char *, Predicate>);

TEST_F(DimTest, ParserSaysWhatIsWrong) {
  std::string deep(1000, '(');
  for (auto [text, message] : Texts{
           {"H +", "expected a name or a 64-bit integer at the end"},
           {"H W", "expected an operator before 'W'"},
           {"Q + 1", "unknown name before 'Q + 1'"},
           {"(H", "expected ')' at the end"},
           {"H mod 0", "division by zero at the end"},
           {"H > 1", "expected a size, not a comparison, at the end"},
           {"9223372036854775808",
            "expected a name or a 64-bit integer before '9223372036854775808'"},
           {deep, "nesting is deeper than 200 before '(((((((((((((((((((('"}})
    EXPECT_EQ(llvm::toString(parseDim(text, *this).takeError()), message);
  EXPECT_TRUE(isSymbolName("batch_2"));
  EXPECT_FALSE(isSymbolName("mod"));
  EXPECT_FALSE(isSymbolName("2d"));
}
} // namespace
