//===- QuantifierTest.cpp - Eliminating loop counters ---------------------===//

#include "shapecalc/Symbolic/Quantifier.h"
#include "Fixture.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::test;

/// The conditions on sizes for `condition` to hold with `W` from 0 to `limit`.
static std::string solveForAll(StringRef condition, StringRef limit) {
  Symbols symbols;
  Counter counter{symbols.w, 0, symbols.dim(limit)};
  std::optional<Predicate> answer =
      forAll(counter.limit < 0 || symbols.predicate(condition), counter,
             symbols.context);
  return answer ? printConditions(Solver({*answer})) : "none";
}

TEST(Quantifier, WholeTilesNeedAMultiple) {
  EXPECT_EQ(solveForAll("8 * W + 8 <= N", "(N - 1) floordiv 8"),
            "N mod 8 == 0");
}

TEST(Quantifier, ARemainderTileNeedsNothing) {
  EXPECT_EQ(solveForAll("min(8, N - 8 * W) >= 1", "(N - 1) floordiv 8"), "");
}

TEST(Quantifier, TheLastTileEndsAtTheEndWhateverTheStep) {
  Symbols symbols;
  Dim step = symbols.context.createOpaque({1, Interval::noUpper});
  Dim end = symbols.w + min(step, symbols.n - symbols.w);
  std::optional<Predicate> answer = forAll(
      end <= symbols.h, {symbols.w, 0, symbols.n - 1, step}, symbols.context);
  EXPECT_TRUE(answer && answer->is(symbols.n <= symbols.h));
}

TEST(Quantifier, ABranchNarrowsTheRange) {
  EXPECT_EQ(solveForAll("W >= 5 or W < H", "9"), "H >= 5");
}

TEST(Quantifier, ARemainderRepeats) {
  EXPECT_EQ(solveForAll("W mod 100 < H", "999"), "H >= 100");
}

TEST(Quantifier, GivesUpOnASquare) {
  EXPECT_EQ(solveForAll("W * W != H", "N"), "none");
}

static Dim makeIndex(Random &random, Symbols &symbols, Dim counter, int depth) {
  auto operand = [&] { return makeIndex(random, symbols, counter, depth - 1); };
  int64_t kind = random.between(0, depth == 0 ? 3 : 13);
  if (kind <= 1)
    return counter * random.between(-1, 3) + random.between(-2, 4);
  if (kind <= 3)
    return (kind == 2 ? symbols.n : symbols.h) + random.between(-2, 2);
  Dim lhs = operand(), rhs = operand();
  switch (kind) {
  case 4:
    return lhs + rhs;
  case 5:
    return lhs - rhs;
  case 6:
    return lhs * rhs;
  case 7:
    return min(lhs, rhs);
  case 8:
    return max(lhs, rhs);
  case 9:
    return floorDiv(lhs, random.between(2, 5));
  case 10:
    return mod(lhs, random.between(2, 5));
  case 11:
    return mod(lhs, symbols.h + 1);
  case 12:
    return floorDiv(lhs, symbols.h + 1);
  default:
    return select(operand() >= 2, lhs, rhs);
  }
}

static Predicate makeCondition(Random &random, Symbols &symbols, Dim counter,
                               int depth) {
  int64_t kind = random.between(0, depth == 0 ? 5 : 9);
  if (kind > 5) {
    Predicate lhs = makeCondition(random, symbols, counter, depth - 1);
    Predicate rhs = makeCondition(random, symbols, counter, depth - 1);
    return kind == 6 ? lhs && rhs : lhs || rhs;
  }
  Dim lhs = makeIndex(random, symbols, counter, 2);
  Dim rhs = makeIndex(random, symbols, counter, 0);
  return kind == 0 ? lhs == rhs : kind == 1 ? lhs != rhs : lhs <= rhs;
}

TEST(Quantifier, AgreesWithTryingEveryTrip) {
  constexpr unsigned count = 300;
  unsigned answered = 0;
  for (unsigned seed = 0; seed < count; ++seed) {
    Random random(seed);
    Symbols symbols;
    Counter counter{symbols.context.createSymbol("i", Interval()),
                    random.between(-2, 2), symbols.n + random.between(-2, 2)};
    if (seed % 4 == 0)
      counter.step = symbols.h + 1;
    Predicate condition = makeCondition(random, symbols, counter.symbol, 2);
    std::optional<Predicate> answer = forAll(
        counter.first > counter.limit || condition, counter, symbols.context);
    answered += answer.has_value();
    for (int sample = 0; answer && sample < 16; ++sample) {
      int64_t n = random.between(0, 12), h = random.between(0, 8);
      Substitution sizes(symbols.n, n);
      sizes.set(symbols.h, h);
      Predicate onTrip = sizes(condition);
      bool holds = true;
      for (Dim i = counter.first; (i <= sizes(counter.limit)).isTrue();
           i += sizes(counter.step))
        holds &= Substitution(counter.symbol, i)(onTrip).isTrue();
      ASSERT_TRUE(sizes(*answer).is(holds))
          << "seed " << seed << ": " << condition.str() << " at N = " << n
          << ", H = " << h << " gives " << answer->str();
    }
  }
  EXPECT_GE(answered, count * 3 / 4);
}
