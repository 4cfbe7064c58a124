//===- NumberTest.cpp - Sizes computed in floats, against floats ----------===//

#include "shapecalc/Rules/Number.h"

#include "shapecalc/Rules/Findings.h"
#include "shapecalc/Symbolic/DimContext.h"
#include "shapecalc/Symbolic/Substitution.h"
#include "gtest/gtest.h"

#include <cmath>
#include <random>

using namespace mlir::shapecalc;

namespace {
using Kind = Number::Op;

struct Step {
  Kind kind;
  float operand = 0;
};

class FloatSizes : public testing::Test {
protected:
  /// `start` cast to `type`, taken through `steps`, and cast back.
  Dim follow(Dim start, llvm::ArrayRef<Step> steps,
             ElementType type = ElementType::F32) {
    Number number = Number(start).convert(findings, type);
    for (auto [kind, operand] : steps)
      number = kind >= Kind::Neg
                   ? Number::apply(findings, kind, number, type)
                   : Number::apply(findings, kind, number,
                                   Number::getFloat(operand, type), type);
    return number.convert(findings, ElementType::I64).getInteger();
  }

  static constexpr int64_t limit = 20000;
  Findings findings;
  DimContext symbols;
  Dim size = symbols.createSymbol("H", {0, limit});
};
} // namespace

static float run(Step step, float value) {
  // clang-format off
  switch (step.kind) {
  case Kind::Add: return value + step.operand;
  case Kind::Sub: return value - step.operand;
  case Kind::Mul: return value * step.operand;
  case Kind::Div: return value / step.operand;
  case Kind::Max: return std::max(value, step.operand);
  case Kind::Floor: return std::floor(value);
  case Kind::Ceil: return std::ceil(value);
  case Kind::Round: return std::nearbyint(value);
  default: return -value;
  }
  // clang-format on
}

TEST_F(FloatSizes, KnowsWhatExportersWrite) {
  EXPECT_TRUE(
      follow(size, {{Kind::Div, 3}, {Kind::Ceil}}).is(ceilDiv(size, 3)));
  EXPECT_TRUE(follow(size, {{Kind::Mul, 0.7F}}).is(floorDiv(size * 7, 10)));
  EXPECT_TRUE(
      follow(size, {{Kind::Mul, 1.5F}, {Kind::Add, 0.5F}, {Kind::Floor}})
          .is(floorDiv(size * 3 + 1, 2)));
}

TEST_F(FloatSizes, DoesNotGuessWhereRoundingShows) {
  Step scale = {Kind::Mul, 1.3F};
  EXPECT_TRUE(follow(size, scale).isUnknown());
  EXPECT_TRUE(follow(90, scale).is(116));
}

TEST_F(FloatSizes, RoundsToTheElementType) {
  EXPECT_TRUE(follow(2051, {}, ElementType::F16).is(2052));
  EXPECT_TRUE(follow(257, {}, ElementType::BF16).is(256));
  EXPECT_TRUE(follow(size, {}, ElementType::F16).isUnknown());
}

TEST_F(FloatSizes, AgreeWithFloats) {
  const std::array kinds = {Kind::Add,  Kind::Sub,   Kind::Mul,
                            Kind::Div,  Kind::Max,   Kind::Floor,
                            Kind::Ceil, Kind::Round, Kind::Neg};
  const std::array operands = {1.F,  2.F,  3.F,   7.F,   -2.F,   -3.F,
                               0.5F, 1.5F, 0.1F,  0.6F,  0.7F,   0.9F,
                               1.1F, 1.3F, 1e-6F, -0.3F, 1.F / 3};
  std::mt19937 random(8);
  int known = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    llvm::SmallVector<Step> steps(1 + random() % 4);
    for (Step &step : steps)
      step = {kinds[random() % kinds.size()],
              operands[random() % operands.size()]};
    Dim formula = follow(size, steps);
    known += !formula.isUnknown();
    for (int64_t value = 0; value <= limit; value += value < 100 ? 1 : 630) {
      auto real = float(value);
      for (Step step : steps)
        real = run(step, real);
      Dim computed = formula.isUnknown() ? follow(value, steps)
                                         : Substitution(size, value)(formula);
      ASSERT_EQ(computed.asConstant(), int64_t(real))
          << "trial " << trial << " at " << value << " as " << formula.str();
    }
  }
  EXPECT_GT(known, 900);
}

TEST(IntegerSizes, WrapAsAtRunTime) {
  Findings findings;
  EXPECT_TRUE(Number::apply(findings, Kind::Mul, Dim(1080) * 2048, Dim(1000),
                            ElementType::I32)
                  .is(Dim(-2083127296)));
  EXPECT_TRUE(Number(Dim(-1)).convert(findings, ElementType::U8).is(Dim(255)));
}
