//===- SolverTest.cpp - The solver's answers to single questions ----------===//

#include "Fixture.h"

#include <fstream>

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::test;

namespace {
using Positions = SmallVector<size_t, 2>;

struct SolverTest : testing::Test, Symbols {
  /// Takes conditions that semicolons separate.
  Solver solve(StringRef text) {
    std::vector<Predicate> conditions;
    for (StringRef part : llvm::split(text, ';'))
      DimContext::assume(conditions.emplace_back(predicate(part)));
    context.forgetAssumptions();
    return Solver(conditions);
  }
  void expectConditions(StringRef conditions, const std::string &answer) {
    Solver solver = solve(conditions);
    EXPECT_EQ(printConditions(solver), answer) << conditions.str();
    EXPECT_TRUE(solver.isExact()) << conditions.str();
  }
};

TEST_F(SolverTest, WritesSetsAsAPersonWould) {
  expectConditions("H >= 0", "");
  expectConditions("W >= 2; H >= 3; H floordiv 4 >= 2", "H >= 8; W >= 2");
  expectConditions("H mod 4 == 0; H mod 6 == 0; H >= 1",
                   "H >= 12; H mod 12 == 0");
  expectConditions("H mod 4 == 1; H mod 3 == 2", "H mod 12 == 5");
  expectConditions("H mod 8 != 3", "H mod 8 != 3");
  expectConditions("(H + 1) floordiv 16 == 2", "H >= 31; H <= 46");
  expectConditions("H >= 2; H != 5", "H >= 2; H != 5");
  expectConditions("H * H == 49", "H == 7");
  expectConditions("H >= 1; 9 mod H == 0", "H == 1 or H == 3 or H == 9");
  expectConditions("max(H - 4, 0) == min(H, 3)", "H == 0 or H == 7");
}

TEST_F(SolverTest, GivesTheAnswersInTheManual) {
  std::ifstream page(SHAPECALC_DOCS "/solver.md");
  unsigned examples = 0;
  for (std::string line; std::getline(page, line);) {
    StringRef row = line;
    if (!row.consume_front("| `") || !row.consume_back("` |"))
      continue;
    auto [conditions, answer] = row.split("` | `");
    expectConditions(conditions, answer.str());
    ++examples;
  }
  EXPECT_GT(examples, 0U);
}

TEST_F(SolverTest, SolvesBoundsOnAnInexactScale) {
  Dim scaled = floorScale(h, 0.7);
  Solver bounded(scaled >= 3), unsolved(mod(scaled, 2) == 0);
  EXPECT_EQ(printConditions(bounded), "H >= 5");
  EXPECT_TRUE(bounded.isExact());
  EXPECT_FALSE(unsolved.isExact());
}

TEST_F(SolverTest, NeedsNoWalkToLargeNumbers) {
  expectConditions("H mod 1000000007 == 5; H >= 6",
                   "H >= 1000000012; H mod 1000000007 == 5");
  expectConditions("H - H floordiv 3 >= 2000000000000", "H >= 2999999999999");
  expectConditions("H mod 4611686018427387904 == 0; H >= 1",
                   "H == 4611686018427387904");
}

TEST_F(SolverTest, LetsASumExceedTheLargestInteger) {
  Predicate differs = h + w != Interval::noUpper;
  Substitution at(h, Interval::noUpper);
  at.set(w, 3);
  EXPECT_TRUE(at(differs).isTrue());
}

TEST_F(SolverTest, KeepsTiesAsEquations) {
  Solver solver = solve(
      "H >= 32; W >= 32; 256 * (H floordiv 32) * (W floordiv 32) == 9216");
  EXPECT_EQ(printConditions(solver), "(H floordiv 32) * (W floordiv 32) == 36");
  EXPECT_TRUE(solver.isExact());
  EXPECT_EQ(solver.simplify(dim("N * (H floordiv 32) * (W floordiv 32)")).str(),
            "36 * N");
  Solver::Binding width = {w, 200};
  auto [below, above] = solver.findNeighbours(h, 230, width);
  EXPECT_EQ(below, 223);
  EXPECT_EQ(above, std::nullopt);
}

TEST_F(SolverTest, RewritesByEqualities) {
  Solver solver = solve("W mod 4 == 0; H == W; H >= 3");
  EXPECT_EQ(printConditions(solver), "H >= 4; H mod 4 == 0; H == W");
  EXPECT_EQ(solver.simplify(dim("4 * (W floordiv 4)")).str(), "H");
  EXPECT_TRUE(solver.proves(h == w));
  EXPECT_FALSE(solver.proves(h == n));
}

TEST_F(SolverTest, WritesTiesAsAPersonWould) {
  expectConditions("N < 1 or N + H <= W", "N == 0 or W >= N + H");
  expectConditions("8 * ((H - W) ceildiv 8) <= H - W", "(H - W) mod 8 == 0");
  expectConditions("8 * ((H - W) ceildiv 8) > H - W", "(H - W) mod 8 != 0");
}

TEST_F(SolverTest, SolvesARatio) {
  expectConditions("9 * W == 16 * H", "16 * H == 9 * W");
  Solver solver = solve("9 * W == 16 * H; W mod 64 == 0");
  EXPECT_EQ(printConditions(solver), "H mod 36 == 0; 16 * H == 9 * W");
}

TEST_F(SolverTest, DropsTiesThatOthersImply) {
  expectConditions(
      "H >= 1; W >= 1; H == W or H == 1 or W == 1; max(H, W) == W or W == 1",
      "H >= 1; W >= 1; H == W or H == 1 or W == 1");
}

TEST_F(SolverTest, FindsConstants) {
  EXPECT_EQ(solve("32 <= H <= 47").simplify(dim("H floordiv 16")).str(), "2");
  EXPECT_EQ(solve("H + W == 10").simplify(dim("2 * H + 2 * W")).str(), "20");
  EXPECT_EQ(solve("H mod 6 == 1").simplify(dim("H mod 3")).str(), "1");
}

TEST_F(SolverTest, NamesTheCauses) {
  Solver solver = solve("H >= 2; W >= 1; H >= 8; H mod 4 == 0");
  ASSERT_EQ(printConditions(solver), "H >= 8; H mod 4 == 0; W >= 1");
  EXPECT_EQ(solver.getConditions()[0].causes, Positions{2});
  EXPECT_EQ(solver.getConditions()[1].causes, Positions{3});
  EXPECT_EQ(solver.getConditions()[2].causes, Positions{1});
}

TEST_F(SolverTest, NamesTheConditionsThatConflict) {
  Solver solver = solve("W >= 1; H mod 4 == 0; H >= 9; H mod 6 == 1");
  ASSERT_TRUE(solver.acceptsNothing());
  EXPECT_EQ(printConditions(solver), "0 == 1");
  EXPECT_EQ(solver.getConditions()[0].causes, (Positions{1, 3}));
  EXPECT_TRUE(solve("H >= 2; W >= 2; H * W == 7").acceptsNothing());
}

TEST_F(SolverTest, IsNotExactWithoutEveryCondition) {
  for (Predicate unusable :
       {Predicate::unknown(), context.createOpaque() >= h}) {
    Solver solver({h >= 3, unusable});
    EXPECT_EQ(printConditions(solver), "H >= 3");
    EXPECT_FALSE(solver.isExact());
  }
}

TEST_F(SolverTest, IsExactWithAnOpaqueConditionThatOthersImply) {
  Dim count = context.createOpaque({0, 300});
  EXPECT_TRUE(Solver({count <= h, h >= 300}).isExact());
  EXPECT_FALSE(Solver({count <= h, h >= 299}).isExact());
}

TEST_F(SolverTest, RestatesWhatIsPastTheWorkLimit) {
  expectConditions("H >= 2; H mod 10007 + H mod 10009 >= 9000",
                   "H >= 2; 2 * H >= 10007 * (H floordiv 10007) + 10009 * (H "
                   "floordiv 10009) + 9000");
  EXPECT_TRUE(solve("H mod 10007 + H mod 10009 == 9000; H mod 10007 > 9000")
                  .acceptsNothing());
}

TEST_F(SolverTest, FindsConflictsAmongTies) {
  for (StringRef conditions :
       {"H > 2 * W; W > H", "N < H; H < W; W < N",
        "(H + W) mod 2 == 1; (H - W) mod 4 == 2",
        "3 * H == 5 * W + 1; W mod 3 == 0", "H floordiv 4 > W; 4 * W >= H",
        "min(H, W) > N; H + W <= 2 * N", "H != W; H <= W; 2 * W <= 2 * H + 1",
        "W >= 1; H * W < H"})
    EXPECT_TRUE(solve(conditions).acceptsNothing()) << conditions.str();
  EXPECT_FALSE(solve("H + 2147483648 >= W; W >= H + 2147483647; H + W > 999999")
                   .acceptsNothing());
  EXPECT_FALSE(solve("H > 2 * W; 3 * W > H + 1000000").acceptsNothing());
}

TEST_F(SolverTest, FindsAConflictInALongCycle) {
  std::vector<Predicate> conditions;
  Dim previous = h;
  for (int count = 0; count < 60; ++count) {
    Dim next = context.createSymbol("S");
    conditions.push_back(std::exchange(previous, next) < next);
  }
  conditions.push_back(previous <= h + 59);
  EXPECT_TRUE(Solver(conditions).acceptsNothing());
  conditions.back() = previous <= h + 60;
  EXPECT_FALSE(Solver(conditions).acceptsNothing());
}

TEST_F(SolverTest, DropsConditionsThatTiesImply) {
  expectConditions("N >= 1; W >= 1; W >= N + H; W >= H", "N >= 1; W >= N + H");
  expectConditions("H <= 64; H + W <= 64", "H + W <= 64");
  expectConditions("N <= H; H <= W; N <= W", "N <= H; H <= W");
  expectConditions("(H + W) mod 4 == 0; (H - W) mod 2 == 0",
                   "(H + W) mod 4 == 0");
  // The division says nothing where its divisor is 0.
  expectConditions("W >= 1; H mod W == 0", "W >= 1; H mod W == 0");
}

TEST_F(SolverTest, WritesTiesWithoutSelect) {
  expectConditions("N == select(N == 0, H, N)", "N >= 1 or H == 0");
  expectConditions("H >= 33; N == select(N == 0, H, N)", "N >= 1; H >= 33");
  expectConditions("min(W, N + H) == N + H", "W >= N + H");
  expectConditions("min(W, N + H) == W", "W <= N + H");
  expectConditions("max(H, W) == N", "N == max(H, W)");
  expectConditions("H == W or H == 1 or W == 1; N == 1 or "
                   "select(H == 1, W, H) == 1 or select(H == 1, W, H) == N",
                   "H == W or H == 1 or W == 1; "
                   "N == 1 or W == 1 or N == W; H == 1 or N == 1 or N == H");
  expectConditions("H >= 1; select(H mod 8 != 0, 1, select(W mod 8 != 0, 1, "
                   "0)) == 0 or 8 * (H ceildiv 8) - H < H",
                   "H >= 5");
  expectConditions("W >= 1; (128 * H + W) floordiv (2 * W) >= 1",
                   "W >= 1; 128 * H >= W");
}

TEST_F(SolverTest, ComparesProductsByTheirFactors) {
  expectConditions("N * H <= N * W", "N == 0 or H <= W");
  expectConditions("N * H < N * W", "N >= 1; H < W");
  expectConditions(
      "H >= 1; W >= 1; H * W == 16 * (H ceildiv 4) * (W ceildiv 4)",
      "H >= 4; H mod 4 == 0; W >= 4; W mod 4 == 0");
  // One side may round up and the other down, as in 3 * 8 == 4 * 6.
  expectConditions(
      "H >= 1; W >= 6; H * W == 24 * (H ceildiv 4) * (W floordiv 6)",
      "H >= 1; W >= 6; H * W == 24 * ((H + 3) floordiv 4) * (W floordiv 6)");
}

TEST_F(SolverTest, MergesPoolsThatKeepOneElement) {
  EXPECT_EQ(dim("max((max(H floordiv 2, 1) - 1) floordiv 3, 1)").str(),
            "max((H + 4) floordiv 6 - 1, 1)");
}

TEST_F(SolverTest, RelatesTheLevelsOfAPyramid) {
  Solver solver = solve("(H + 7) mod 32 <= 7; (W + 7) mod 32 <= 7");
  EXPECT_EQ(solver
                .simplify(dim("(H ceildiv 8) * (W ceildiv 8) + "
                              "(H ceildiv 16) * (W ceildiv 16) + "
                              "(H ceildiv 32) * (W ceildiv 32)"))
                .str(),
            "21 * ((H + 31) floordiv 32) * ((W + 31) floordiv 32)");
}

TEST_F(SolverTest, GivesRangesOfValues) {
  auto ranges = solve("H >= 1; H <= 4 or (H + 3) mod 32 <= 3").getRanges(h);
  ASSERT_TRUE(ranges && ranges->size() == 2);
  EXPECT_EQ(ranges->front().min, 1);
  EXPECT_EQ(ranges->front().max, 4);
  EXPECT_EQ(ranges->front().modulus, 1);
  EXPECT_EQ(ranges->back().min, 29);
  EXPECT_EQ(ranges->back().max, std::nullopt);
  EXPECT_EQ(ranges->back().modulus, 32);
  EXPECT_EQ(ranges->back().remainders, (SmallVector<int64_t>{0, 29, 30, 31}));
}

TEST_F(SolverTest, FindsTheBestSizes) {
  auto findBest = [&](StringRef conditions, ArrayRef<Dim> objectives) {
    Example best = findSizes({h, w}, predicate(conditions), objectives);
    EXPECT_TRUE(best.isFound() && best.isOptimal) << conditions.str();
    return std::vector<int64_t>(best.values.begin(), best.values.end());
  };
  using Values = std::vector<int64_t>;
  EXPECT_EQ(findBest("9 * W == 16 * H and H mod 32 == 0 and H >= 700", h + w),
            (Values{864, 1536}));
  EXPECT_EQ(findBest("H == W and 3 * H * W + 40 * (H ceildiv 32) * "
                     "(W ceildiv 32) <= 2147483648",
                     -w),
            (Values{26582, 26582}));
  // An odd size costs more than the even one above it.
  EXPECT_EQ(findBest("H * H + 1000000 * (H mod 2) <= 1000000", {-h, w}),
            (Values{1000, 0}));
  EXPECT_EQ(findBest("H * W == 720", {h + w, h}), (Values{24, 30}));
}

TEST_F(SolverTest, KeepsWhatIsNotPeriodicAsAnEquation) {
  expectConditions("H >= 1; 1000000000000 mod H == 0",
                   "H >= 1; 1000000000000 mod H == 0");
}

TEST_F(SolverTest, FindsNeighbours) {
  Solver solver = solve("H >= 16; H mod 16 == 0");
  auto [below, above] = solver.findNeighbours(h, 224);
  EXPECT_EQ(below, 208);
  EXPECT_EQ(above, 240);
  EXPECT_EQ(solver.findNeighbours(h, 3).below, std::nullopt);
  EXPECT_EQ(solver.findNeighbours(h, Interval::noUpper).above, std::nullopt);
}

TEST_F(SolverTest, DescribesWhereAPredicateHolds) {
  Solver solver = solve("H >= 4; H mod 4 == 0");
  auto where = solver.describeWhere(predicate("H floordiv 8 == 1"));
  ASSERT_TRUE(where);
  EXPECT_EQ(Predicate::all(*where).str(), "H == 8 or H == 12");
  EXPECT_FALSE(solver.describeWhere(h == 6));
}
} // namespace
