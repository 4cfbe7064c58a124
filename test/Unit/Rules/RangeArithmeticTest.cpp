//===- RangeArithmeticTest.cpp - Bounds against the elements themselves ---===//

#include "shapecalc/Rules/RangeArithmetic.h"

#include "shapecalc/Rules/Findings.h"
#include "shapecalc/Symbolic/DimContext.h"
#include "gtest/gtest.h"

#include <random>

using namespace mlir::shapecalc;

namespace {
constexpr int side = 4;

/// A square matrix, and what the arithmetic of ranges says of it.
struct Matrix {
  std::array<int64_t, size_t(side) * side> elements;
  ElementRange range;
};

class RandomRanges : public testing::Test {
protected:
  int64_t between(int64_t least, int64_t most) {
    return least + int64_t(random() % uint64_t(most - least + 1));
  }

  Matrix makeProgression(int64_t first, int64_t step) {
    size_t axis = between(0, 1);
    Matrix matrix;
    for (auto [offset, element] : llvm::enumerate(matrix.elements))
      element = first + step * int64_t(axis ? offset % side : offset / side);
    matrix.range = getProgression(first, step, side, getAxisBit(axis, 2));
    return matrix;
  }

  Matrix make(int depth);

  std::mt19937_64 random{1};
  Findings findings;
};
} // namespace

static int64_t evaluate(Number::Op op, int64_t lhs, int64_t rhs) {
  // clang-format off
  switch (op) {
  case Number::Op::Add: return lhs + rhs;
  case Number::Op::Sub: return lhs - rhs;
  case Number::Op::Mul: return lhs * rhs;
  case Number::Op::Div: return lhs / rhs;
  case Number::Op::Rem: return lhs % rhs;
  case Number::Op::Mod: return (lhs % rhs + rhs) % rhs;
  case Number::Op::Min: return std::min(lhs, rhs);
  case Number::Op::Max: return std::max(lhs, rhs);
  case Number::Op::And: return lhs & rhs;
  case Number::Op::Equal: return lhs == rhs;
  case Number::Op::Less: return lhs < rhs;
  case Number::Op::GreaterOrEqual: return lhs >= rhs;
  case Number::Op::Neg: return -lhs;
  default: return std::abs(lhs);
  }
  // clang-format on
}

Matrix RandomRanges::make(int depth) {
  using Op = Number::Op;
  if (depth == 0)
    return makeProgression(between(-3, 3) * between(0, 1), between(-2, 2));
  static constexpr std::array ops = {
      Op::Add,  Op::Sub, Op::Mul, Op::Div,           Op::Rem,
      Op::Mod,  Op::Min, Op::Max, Op::And,           Op::Equal,
      Op::Less, Op::Neg, Op::Abs, Op::GreaterOrEqual};
  Op op = ops[between(0, ops.size() - 1)];
  Matrix lhs = make(depth - 1), rhs = make(int(between(0, depth - 1))), result;
  while (llvm::is_contained({Op::Div, Op::Rem, Op::Mod}, op) &&
         llvm::is_contained(rhs.elements, 0))
    rhs = make(0);
  for (auto [element, left, right] :
       llvm::zip_equal(result.elements, lhs.elements, rhs.elements))
    element = evaluate(op, left, right);
  result.range =
      op == Op::Neg || op == Op::Abs
          ? applyToRange(findings, op, lhs.range, ElementType::I64)
          : applyToRanges(findings, op, lhs.range, rhs.range, ElementType::I64);
  return result;
}

TEST_F(RandomRanges, SayOnlyWhatIsTrue) {
  int reached = 0;
  for (int round = 0; round < 5000; ++round) {
    SCOPED_TRACE(round);
    auto [elements, range] = make(int(between(1, 3)));
    int64_t least = *llvm::min_element(elements),
            greatest = *llvm::max_element(elements);
    if (auto bound = range.least.getInteger().asConstant()) {
      ASSERT_TRUE(range.reachesLeast ? *bound == least : *bound <= least);
    }
    if (auto bound = range.greatest.getInteger().asConstant()) {
      ASSERT_TRUE(range.reachesGreatest ? *bound == greatest
                                        : *bound >= greatest);
      reached += range.reachesGreatest;
    }
    for (int offset = 0; offset < side * side; ++offset) {
      int row = range.variesAlong(0, 2) ? offset / side : 0,
          column = range.variesAlong(1, 2) ? offset % side : 0;
      ASSERT_EQ(elements[offset], elements[row * side + column]);
      if (range.step) {
        ASSERT_TRUE((getFirst(range) + range.step * (row + column))
                        .is(elements[offset]));
      }
    }
  }
  EXPECT_GT(reached, 1000);
}

TEST(RangeArithmetic, FollowsPositionsAfterACache) {
  DimContext context;
  Findings findings;
  Dim past = context.createSymbol("P"), tokens = context.createSymbol("S");
  ElementRange positions =
      applyToRanges(findings, Number::Op::Add, getProgression(0, 1, tokens, 1),
                    ElementRange::filledWith(past), ElementType::I64);
  EXPECT_TRUE(positions.greatest.is(past + tokens - 1));
  EXPECT_TRUE(positions.reachesGreatest);
}

TEST(RangeArithmetic, KnowsNothingOfIntegersThatWrap) {
  Findings findings;
  ElementRange bytes = getProgression(0, 1, 200, 1);
  EXPECT_TRUE(convertRange(findings, bytes, ElementType::U8).least.is(Dim(0)));
  EXPECT_FALSE(convertRange(findings, bytes, ElementType::I8).least.isKnown());
  EXPECT_FALSE(
      applyToRanges(findings, Number::Op::Add, bytes, bytes, ElementType::U8)
          .least.isKnown());
}
