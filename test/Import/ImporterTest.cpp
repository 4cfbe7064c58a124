//===- ImporterTest.cpp - Float sizes against floats, and the manual ------===//

#include "OpTable.h"
#include "shapecalc/Symbolic/Substitution.h"
#include "llvm/Support/MemoryBuffer.h"

#include <gmock/gmock.h>

#include <cmath>
#include <random>
#include <set>

using namespace mlir;
using namespace mlir::shapecalc;
using importer::Number;

namespace {
struct Step {
  Kind kind;
  float operand;
};

class FloatSizes : public testing::Test {
protected:
  /// The size cast to `f32`, taken through `steps`, and cast back.
  Dim follow(ArrayRef<Step> steps) {
    Number number = Number::apply(Kind::Cast, Number(size), f32);
    for (auto [kind, operand] : steps) {
      SmallVector<Number> operands = {number};
      if (kind != Kind::Floor && kind != Kind::Ceil && kind != Kind::Neg)
        operands.push_back(Number::fromFloat(operand, f32));
      number = Number::apply(kind, operands, f32);
    }
    return Number::apply(Kind::Cast, number, IntegerType::get(&context, 64))
        .getInteger();
  }

  static int64_t run(ArrayRef<Step> steps, float value) {
    for (auto [kind, operand] : steps)
      value = kind == Kind::Add     ? value + operand
              : kind == Kind::Sub   ? value - operand
              : kind == Kind::Mul   ? value * operand
              : kind == Kind::Div   ? value / operand
              : kind == Kind::Max   ? std::max(value, operand)
              : kind == Kind::Floor ? std::floor(value)
              : kind == Kind::Ceil  ? std::ceil(value)
                                    : -value;
    return int64_t(value);
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  Type f32 = Float32Type::get(&context);
  DimContext symbols;
  Dim size = symbols.createSymbol("H");
};
} // namespace

TEST_F(FloatSizes, KnowsWhatExportersWrite) {
  EXPECT_TRUE(follow({{Kind::Div, 3}, {Kind::Ceil, 0}}).is(ceilDiv(size, 3)));
  EXPECT_TRUE(follow({{Kind::Mul, 0.7F}}).is(floorDiv(size * 7, 10)));
  EXPECT_TRUE(follow({{Kind::Mul, 1.5F}, {Kind::Add, 0.5F}, {Kind::Floor, 0}})
                  .is(floorDiv(size * 3 + 1, 2)));
}

TEST_F(FloatSizes, DoesNotGuessWhereRoundingShows) {
  Step scale = {Kind::Mul, 1.3F};
  ASSERT_EQ(run(scale, 90), 116);
  EXPECT_TRUE(follow(scale).isUnknown());
}

TEST_F(FloatSizes, AgreeWithFloats) {
  const Kind kinds[] = {Kind::Add, Kind::Sub,   Kind::Mul,  Kind::Div,
                        Kind::Max, Kind::Floor, Kind::Ceil, Kind::Neg};
  const float operands[] = {1,    2,    3,    7,    -2,   -3,   0.5,     1.5,
                            0.1F, 0.6F, 0.7F, 0.9F, 1.1F, 1.3F, 1.F / 3, -0.3F};
  std::mt19937 random(8);
  int known = 0;
  for (int trial = 0; trial < 2000; ++trial) {
    SmallVector<Step> steps(1 + random() % 4);
    std::string text;
    for (Step &step : steps) {
      step = {kinds[random() % std::size(kinds)],
              operands[random() % std::size(operands)]};
      text += (getKeyword(step.kind) + " " + std::to_string(step.operand) + " ")
                  .str();
    }
    Dim formula = follow(steps);
    if (formula.isUnknown())
      continue;
    ++known;
    for (int64_t value = 0; value < 700; value += value < 130 ? 1 : 10)
      ASSERT_EQ(Substitution(size, value)(formula).asConstant(),
                run(steps, value))
          << text << "at " << value << " as " << formula.str();
  }
  EXPECT_GT(known, 1000);
}

TEST(Manual, ListsJustTheSupportedOps) {
  auto manual = llvm::MemoryBuffer::getFile(MANUAL);
  ASSERT_TRUE(manual);
  StringRef section = (*manual)
                          ->getBuffer()
                          .split("## Supported ops")
                          .second.split("\n## ")
                          .first;
  std::set<std::string> listed, supported = {"If"};
  for (StringRef line : llvm::split(section, '\n'))
    if (line.consume_front("| `"))
      for (StringRef name : llvm::split(line.split("` |").first, "`, `"))
        listed.insert(name.str());
  importer::OpTable table;
  for (StringRef name : table.getOpTypes())
    supported.insert(name.str());
  EXPECT_THAT(listed, testing::ContainerEq(supported));
}
