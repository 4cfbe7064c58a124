//===- PatternsTest.cpp - The patterns under a host's drivers -------------===//

#include "Registration.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/DialectConversion.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "shapecalc/Conversion/ToLinalg/Passes.h"
#include "shapecalc/Dialect/Transforms/Passes.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::shapecalc;

namespace {
struct Patterns : testing::Test {
  void SetUp() override {
    DialectRegistry registry;
    registerToolDialects(registry);
    context.appendDialectRegistry(registry);
    context.loadAllAvailableDialects();
    module = parseSourceString<ModuleOp>(R"(
      func.func @f(%x: tensor<?x2x?xui8>, %w: tensor<4x2x3xui8>, %s: index)
          -> tensor<?x4x?xui8> {
        %0 = shapecalc.conv %x, %w strides [%s] padding same_upper
            : (tensor<?x2x?xui8>, tensor<4x2x3xui8>) -> tensor<?x4x?xui8>
        %1 = shapecalc.pool avg %0 window [2] rounding ceil
            : (tensor<?x4x?xui8>) -> tensor<?x4x?xui8>
        %2 = shapecalc.elementwise add %1, %1
            : (tensor<?x4x?xui8>, tensor<?x4x?xui8>) -> tensor<?x4x?xui8>
        return %2 : tensor<?x4x?xui8>
      })",
                                         &context);
    ASSERT_TRUE(module);
    populateShapecalcToLinalgPatterns(patterns);
  }

  void expectLowered() {
    EXPECT_TRUE(succeeded(verify(*module)));
    module->walk([](Operation *op) {
      EXPECT_NE(op->getName().getDialectNamespace(), "shapecalc");
    });
  }

  MLIRContext context;
  OwningOpRef<ModuleOp> module;
  RewritePatternSet patterns{&context};
};
} // namespace

TEST_F(Patterns, WorkGreedily) {
  ASSERT_TRUE(succeeded(applyPatternsGreedily(*module, std::move(patterns))));
  expectLowered();
}

TEST_F(Patterns, WorkInAConversionWithTheDecompositions) {
  populateIm2colDecompositionPatterns(patterns);
  ConversionTarget target(context);
  target.markUnknownOpDynamicallyLegal([](Operation *) { return true; });
  target.addIllegalDialect("shapecalc");
  ASSERT_TRUE(
      succeeded(applyFullConversion(*module, target, std::move(patterns))));
  expectLowered();
}
