//===- Pass.cpp - The patterns and the pass of the lowering ---------------===//

#include "Lowering.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "shapecalc/Conversion/ToLinalg/Passes.h"
#include "shapecalc/Interfaces/LoopInputs.h"
#include "llvm/Support/ScopedPrinter.h"

namespace mlir::shapecalc {
#define GEN_PASS_DEF_CONVERTSHAPECALCTOLINALGPASS
#include "shapecalc/Conversion/ToLinalg/Passes.h.inc"
} // namespace mlir::shapecalc

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::lowering;

static std::optional<std::string> findObstacle(ClauseOpInterface op,
                                               const LocalShapes &shapes) {
  for (TypeRange types :
       {TypeRange(op.getTensors()), TypeRange(op->getResults())})
    for (Type type : types)
      if (Type elements = getElementTypeOrSelf(type);
          !elements.isIntOrIndexOrFloat() || elements.isInteger(0))
        return "elements must be integers or floats, but are " +
               llvm::to_string(elements);
  return findMissingSizes(op, shapes);
}

/// A tool without the dialect can't parse its attributes.
static void dropDialectAttributes(FunctionOpInterface function) {
  auto stop = [](ClauseOpInterface) { return WalkResult::interrupt(); };
  if (function->walk(stop).wasInterrupted())
    return;
  function->removeAttr(guardedAttrName);
  for (unsigned index = 0; index < function.getNumArguments(); ++index)
    function.removeArgAttr(index, shapeNamesAttrName);
}

namespace {
class LoweringPattern : public RewritePattern {
public:
  LoweringPattern(MLIRContext *context, StringRef opName,
                  std::function<Tensors(Lowering &)> lower)
      : RewritePattern(opName, /*benefit=*/1, context),
        lower(std::move(lower)) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override;

private:
  SmallVector<Value> buildResults(Lowering &l) const;

  std::function<Tensors(Lowering &)> lower;
};

struct ConvertShapecalcToLinalgPass
    : shapecalc::impl::ConvertShapecalcToLinalgPassBase<
          ConvertShapecalcToLinalgPass> {
  void runOnOperation() override {
    // While the ops' rules still tell which loops keep their shapes.
    IRRewriter rewriter(&getContext());
    getOperation()->walk(
        [&](LoopLikeOpInterface loop) { shieldLoopInputs(loop, rewriter); });

    RewritePatternSet patterns(&getContext());
    populateShapecalcToLinalgPatterns(patterns);
    rewriteUsersFirst(getOperation(), std::move(patterns),
                      [&](Operation *op, StringRef reason) {
                        op->emitOpError("can't be lowered: ") << reason;
                        signalPassFailure();
                      });
    getOperation()->walk(dropDialectAttributes);
  }
};
} // namespace

SmallVector<Value> LoweringPattern::buildResults(Lowering &l) const {
  Tensors results;
  for (OpResult result : l.op->getResults())
    if (const Shape &shape = l.getResultShape(result.getResultNumber());
        isKnownEmpty(shape))
      results.push_back(l.empty(shape, getElementTypeOrSelf(result)));
  if (results.size() != l.op->getNumResults())
    results = lower(l);
  if (l.getRefusal())
    return {};

  SmallVector<Value> values;
  for (auto [result, type] : llvm::zip_equal(results, l.op->getResultTypes()))
    values.push_back(
        result.value.getType() == type
            ? result.value
            : tensor::CastOp::create(l.builder, type, result.value));
  return values;
}

LogicalResult
LoweringPattern::matchAndRewrite(Operation *op,
                                 PatternRewriter &rewriter) const {
  auto source = cast<ClauseOpInterface>(op);
  LocalShapes shapes(cast<ShapeRuleOpInterface>(op));
  if (std::optional<std::string> obstacle = findObstacle(source, shapes))
    return rewriter.notifyMatchFailure(op, *obstacle);

  NewOps built(op);
  Lowering l(source, shapes, rewriter);
  SmallVector<Value> results = buildResults(l);
  if (l.getRefusal()) {
    built.eraseAll(rewriter);
    return rewriter.notifyMatchFailure(op, *l.getRefusal());
  }
  built.eraseUnused(rewriter, results);
  rewriter.replaceOp(op, results);
  return success();
}

void lowering::addLowering(RewritePatternSet &patterns, StringRef opName,
                           std::function<Tensors(Lowering &)> lower) {
  patterns.add<LoweringPattern>(patterns.getContext(), opName,
                                std::move(lower));
}

void shapecalc::populateShapecalcToLinalgPatterns(RewritePatternSet &patterns) {
  addAlgebraLowerings(patterns);
  addConvolutionLowerings(patterns);
  addMovementLowerings(patterns);
  addPoolingLowerings(patterns);
  addResizeLowering(patterns);
  addWinogradLowerings(patterns);
}
