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

TEST_F(SolverTest, KeepsTiesAsEquations) {
  Solver solver = solve(
      "H >= 32; W >= 32; 256 * (H floordiv 32) * (W floordiv 32) == 9216");
  EXPECT_EQ(printConditions(solver),
            "H >= 32; W >= 32; (H floordiv 32) * (W floordiv 32) == 36");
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

TEST_F(SolverTest, IsNotExactPastTheWorkLimit) {
  Solver solver = solve("H >= 2; H mod 10007 + H mod 10009 >= 9000");
  EXPECT_FALSE(solver.isExact());
  EXPECT_EQ(solver.getConditions()[0].predicate.str(), "H >= 2");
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
