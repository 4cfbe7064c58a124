//===- rewrite.cpp - Applies patterns to a network ------------------------===//

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/PDL/IR/PDL.h"
#include "mlir/Dialect/PDLInterp/IR/PDLInterp.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "shapecalc/Dialect/IR/Shapecalc.h"

using namespace mlir;
using namespace mlir::shapecalc;

namespace {
/// A window of one element has no gaps, so its dilation may as well be 1.
struct DropIdleDilations : OpInterfaceRewritePattern<SlidingWindowOpInterface> {
  using Base::Base;

  LogicalResult matchAndRewrite(SlidingWindowOpInterface op,
                                PatternRewriter &rewriter) const override {
    if (op.isTransposed())
      return rewriter.notifyMatchFailure(op, "dilations limit output padding");
    SmallVector<OpFoldResult> dilations = op.getMixedDilations();
    for (auto [extent, dilation] : llvm::zip(op.getWindowShape(), dilations))
      if (extent == 1 && isa<Attribute>(dilation))
        dilation = rewriter.getIndexAttr(1);
    if (dilations == op.getMixedDilations())
      return failure();
    rewriter.modifyOpInPlace(op, [&] { op.setMixedDilations(dilations); });
    return success();
  }
};

#include "Reductions.inc"
#include "Transposes.inc"
} // namespace

int main(int argc, char **argv) {
  MLIRContext context;
  context.loadDialect<func::FuncDialect, pdl::PDLDialect,
                      pdl_interp::PDLInterpDialect, ShapecalcDialect>();
  auto module = parseSourceFile<ModuleOp>(argc > 1 ? argv[1] : "-", &context);

  RewritePatternSet patterns(&context);
  patterns.add<DropIdleDilations>(&context);
  populateWithGenerated(patterns);
  populateGeneratedPDLLPatterns(patterns);
  if (!module || failed(applyPatternsGreedily(*module, std::move(patterns))) ||
      failed(verify(*module)))
    return EXIT_FAILURE;
  module->print(llvm::outs());
}
