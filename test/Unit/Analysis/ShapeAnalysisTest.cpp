//===- ShapeAnalysisTest.cpp - The analysis as a compiler uses it ---------===//

#include "shapecalc/Analysis/ShapeAnalysis.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/AnalysisManager.h"
#include "shapecalc/Analysis/Explanations.h"
#include "shapecalc/Dialect/IR/Shapecalc.h"
#include "shapecalc/Symbolic/Substitution.h"
#include "llvm/Support/FormatVariadic.h"
#include "gtest/gtest.h"

#include <random>

using namespace mlir;
using namespace mlir::shapecalc;

namespace {
class AnalysisTest : public testing::Test {
protected:
  AnalysisTest() { context.loadDialect<ShapecalcDialect, func::FuncDialect>(); }

  /// `body` goes from `%0`, which is `[1, 1, L]`, to `%last`.
  func::FuncOp parse(const std::string &body, int last) {
    module = parseSourceString<ModuleOp>(
        "func.func @net(%0: tensor<*xf32> {shapecalc.shape = "
        "#shapecalc.shape<1, 1, L>})"
        " -> tensor<*xf32> {\n" +
            body + "return %" + std::to_string(last) + " : tensor<*xf32>\n}",
        &context);
    return *module->getOps<func::FuncOp>().begin();
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  OwningOpRef<ModuleOp> module;
};

/// Layers on one axis, as IR and as plain loops that count windows.
struct EncoderDecoder {
  struct Level {
    int64_t window, stride, padding, crop;
    bool broadcasts;
  };

  explicit EncoderDecoder(unsigned seed) {
    std::mt19937 random(seed);
    auto pick = [&](int64_t least, int64_t most) {
      return least + int64_t(random() % (most - least + 1));
    };
    levels.resize(pick(1, 4));
    for (Level &level : levels)
      level = {pick(1, 4), pick(1, 3), pick(0, 1), pick(0, 2), pick(0, 1) == 1};

    auto add = [&](const std::string &op, bool isBinary = false) {
      body += llvm::formatv(
          "%{0} = shapecalc.{1} : (tensor<*xf32>{2}) -> tensor<*xf32>\n",
          ++last, op, isBinary ? ", tensor<*xf32>" : "");
    };
    for (const Level &level : levels)
      add(llvm::formatv(
          "pool max %{0} window [{1}] strides [{2}] padding [{3}]", last,
          level.window, level.stride, level.padding));
    for (int skip = int(levels.size()) - 1; skip >= 0; --skip) {
      add(llvm::formatv("tile %{0} repeats [1, 1, {1}]", last,
                        levels[skip].stride));
      add(llvm::formatv("pad %{0} padding [0, 0, [0, -{1}]]", last,
                        levels[skip].crop));
      add(llvm::formatv(levels[skip].broadcasts ? "elementwise add %{0}, %{1}"
                                                : "concat %{0}, %{1} axis 1",
                        last, skip),
          true);
      add(llvm::formatv("reduce sum %{0} axes [1] keep_dims", last));
    }
  }

  std::optional<int64_t> run(int64_t size) const {
    SmallVector<int64_t> skips;
    for (const Level &level : levels) {
      skips.push_back(size);
      int64_t count = 0;
      for (int64_t at = -level.padding;
           at + level.window <= size + level.padding; at += level.stride)
        ++count;
      if (size == 0 || count == 0)
        return std::nullopt;
      size = count;
    }
    for (const Level &level : llvm::reverse(levels)) {
      int64_t skip = skips.pop_back_val();
      size = size * level.stride - level.crop;
      if (size < 0 ||
          (size != skip && !(level.broadcasts && (size == 1 || skip == 1))))
        return std::nullopt;
      size = size == 1 ? skip : size;
    }
    return size;
  }

  SmallVector<Level> levels;
  std::string body;
  int last = 0;
};
} // namespace

TEST_F(AnalysisTest, AnswersThroughTheAnalysisManager) {
  func::FuncOp function = parse(R"(
    %1 = shapecalc.pool max %0 window [2] strides [2] : (tensor<*xf32>) -> tensor<*xf32>
    %2 = shapecalc.tile %1 repeats [1, 1, 2] : (tensor<*xf32>) -> tensor<*xf32>
    %3 = shapecalc.concat %0, %2 axis 1 : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  )",
                                3);
  ModuleAnalysisManager manager(*module, /*passInstrumentor=*/nullptr);
  auto &analysis =
      AnalysisManager(manager).getChildAnalysis<ShapeAnalysis>(function);

  Value input = function.getArgument(0),
        pooled = function.front().front().getResult(0);
  Value tiled = *function.getOps<TileOp>().begin();
  EXPECT_EQ(analysis.getShape(pooled).str(), "[1, 1, L floordiv 2]");
  EXPECT_EQ(analysis.getResultShape(0)->str(), "[1, 2, L]");
  EXPECT_TRUE(analysis.areEqual(input, 2, tiled, -1));
  EXPECT_FALSE(analysis.areEqual(input, 2, pooled, 2));
  EXPECT_FALSE(analysis.areEqual(input, 3, tiled, 3));
  EXPECT_TRUE(analysis.proves(analysis.getShape(pooled)[2] <
                              analysis.getShape(input)[2]));
  EXPECT_EQ(describeAcceptedSizes(analysis), "L >= 2, L mod 2 == 0");
  EXPECT_TRUE(analysis.isExact());
}

TEST_F(AnalysisTest, AgreesWithCountingOnRandomEncoderDecoders) {
  size_t acceptedCount = 0, emptyCount = 0;
  for (unsigned seed = 0; seed < 400; ++seed) {
    EncoderDecoder network(seed);
    SCOPED_TRACE(network.body);
    ShapeAnalysis analysis(parse(network.body, network.last));
    ASSERT_TRUE(analysis.isExact());
    emptyCount += analysis.acceptsNothing();
    for (int64_t size = 0; size < 250; ++size) {
      Substitution at(analysis.getInputs().back().size, size);
      bool accepts = !analysis.acceptsNothing();
      for (const Solver::Condition &condition :
           analysis.getSolver().getConditions())
        accepts = accepts && at(condition.predicate).isTrue();
      std::optional<int64_t> expected = network.run(size);
      ASSERT_EQ(accepts, expected.has_value()) << "L = " << size;
      if (expected) {
        ASSERT_EQ(at(analysis.getResultShape(0)->back()).asConstant(), expected)
            << "L = " << size;
      }
      acceptedCount += accepts;
    }
  }
  EXPECT_GT(acceptedCount, 1000U);
  EXPECT_GT(emptyCount, 10U);
}
