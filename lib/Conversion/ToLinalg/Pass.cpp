//===- Pass.cpp - The patterns and the pass of the lowering ---------------===//

#include "Lowering.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "shapecalc/Conversion/ToLinalg/Passes.h"
#include "shapecalc/Dialect/IR/Dialect.h"
#include "shapecalc/Interfaces/LoopInputs.h"
#include "shapecalc/Interfaces/RuntimeChecks.h"
#include "llvm/Support/ScopedPrinter.h"

namespace mlir::shapecalc {
#define GEN_PASS_DEF_CONVERTSHAPECALCTOLINALGPASS
#include "shapecalc/Conversion/ToLinalg/Passes.h.inc"
} // namespace mlir::shapecalc

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::lowering;

static std::optional<std::string> findObstacle(ShapecalcOpInterface op,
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

/// Once a function has no ops of the dialect, removes the dialect's attributes,
/// so that a tool without it can parse the result.
static void dropDialectAttributes(FunctionOpInterface function) {
  auto stop = [](ShapecalcOpInterface) { return WalkResult::interrupt(); };
  if (function->walk(stop).wasInterrupted())
    return;
  function->removeAttr(guardedAttrName);
  for (unsigned index = 0; index < function.getNumArguments(); ++index)
    function.removeArgAttr(index, shapeNamesAttrName);
}

/// False if `op` is in a branch or a private function, and so may never run.
static bool runsOnEveryCall(Operation *op) {
  auto function = dyn_cast<FunctionOpInterface>(op->getParentOp());
  return function &&
         SymbolTable::getSymbolVisibility(function) !=
             SymbolTable::Visibility::Private &&
         op->getBlock()->isEntryBlock();
}

/// Creates a value to replace a result of an op that always fails.
static Value createPlaceholder(Value result, OpBuilder &builder) {
  SmallVector<int64_t> extents = getTypeShape(result.getType()).getExtents();
  llvm::replace(extents, Shape::dynamic, int64_t(0));
  Value empty = tensor::EmptyOp::create(builder, result.getLoc(), extents,
                                        getElementTypeOrSelf(result));
  return builder.createOrFold<tensor::CastOp>(result.getLoc(), result.getType(),
                                              empty);
}

namespace {
enum class Checking : uint8_t {
  None,
  /// The pass has already emitted the checks of all ops, in one walk.
  Done,
  EachOp,
};

class LoweringPattern : public RewritePattern {
public:
  LoweringPattern(MLIRContext *context, StringRef opName,
                  LoweringTable::Function lower, Checking checking)
      : RewritePattern(opName, /*benefit=*/1, context), lower(std::move(lower)),
        checking(checking) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override;

private:
  SmallVector<Value> buildResults(Lowering &l) const;
  void replaceWithFailure(Operation *op, const Condition &failure,
                          PatternRewriter &rewriter) const;

  LoweringTable::Function lower;
  Checking checking;
};

struct ConvertShapecalcToLinalgPass
    : shapecalc::impl::ConvertShapecalcToLinalgPassBase<
          ConvertShapecalcToLinalgPass> {
  using Base::Base;
  void runOnOperation() override;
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

void LoweringPattern::replaceWithFailure(Operation *op,
                                         const Condition &failure,
                                         PatternRewriter &rewriter) const {
  rewriter.setInsertionPoint(op);
  auto last = dyn_cast_if_present<cf::AssertOp>(op->getPrevNode());
  if (checking != Checking::None &&
      !(last && matchPattern(last.getArg(), m_Zero())))
    cf::AssertOp::create(
        rewriter, op->getLoc(),
        arith::ConstantIntOp::create(rewriter, op->getLoc(), 0, 1),
        describeFailureBriefly(op, failure.str()));
  rewriter.replaceOp(op, llvm::map_to_vector(op->getResults(), [&](Value one) {
                       return createPlaceholder(one, rewriter);
                     }));
}

LogicalResult
LoweringPattern::matchAndRewrite(Operation *op,
                                 PatternRewriter &rewriter) const {
  auto source = cast<ShapecalcOpInterface>(op);
  LocalShapes shapes(cast<ShapeRuleOpInterface>(op));
  if (const Condition *failure = shapes.getFailure();
      failure && !runsOnEveryCall(op)) {
    replaceWithFailure(op, *failure, rewriter);
    return success();
  }
  if (std::optional<std::string> obstacle = findObstacle(source, shapes))
    return rewriter.notifyMatchFailure(op, *obstacle);

  NewOps built(op);
  rewriter.setInsertionPoint(op);
  if (checking == Checking::EachOp)
    assertOpenConditions(cast<ShapeRuleOpInterface>(op), rewriter);
  Lowering l(source, shapes, rewriter, checking != Checking::None);
  SmallVector<Value> results = buildResults(l);
  if (l.getRefusal()) {
    built.eraseAll(rewriter);
    return rewriter.notifyMatchFailure(op, *l.getRefusal());
  }
  built.eraseUnused(rewriter, results);
  rewriter.replaceOp(op, results);
  return success();
}

static void populatePatterns(RewritePatternSet &patterns, Checking checking) {
  LoweringTable table;
  addAlgebraLowerings(table);
  addConvolutionLowerings(table);
  addMovementLowerings(table);
  addPoolingLowerings(table);
  addResizeLowering(table);
  addWinogradLowerings(table);
  for (auto &[opName, lower] : table.entries)
    patterns.add<LoweringPattern>(patterns.getContext(), opName,
                                  std::move(lower), checking);
}

void shapecalc::populateShapecalcToLinalgPatterns(RewritePatternSet &patterns,
                                                  bool checks) {
  populatePatterns(patterns, checks ? Checking::EachOp : Checking::None);
}

void ConvertShapecalcToLinalgPass::runOnOperation() {
  auto refuseImported = [](Operation *op) -> WalkResult {
    if (op->getName().getDialectNamespace() != "shapecalc_onnx")
      return success();
    return emitError(op->getLoc(), "an imported ONNX model can't be lowered: "
                                   "its IR has shapes, but no weights");
  };
  if (getOperation()->walk(refuseImported).wasInterrupted())
    return signalPassFailure();

  // Do this first, while the ops' rules can still show which loops keep their
  // shapes.
  IRRewriter rewriter(&getContext());
  getOperation()->walk(
      [&](LoopLikeOpInterface loop) { shieldLoopInputs(loop, rewriter); });

  // Check even the ops that are not lowered, since later ops rely on them.
  if (checks)
    AssertedSizes::walk(
        getOperation(), [&](Operation *op, AssertedSizes &known) {
          if (!isa_and_present<ShapecalcDialect>(op->getDialect()))
            return;
          rewriter.setInsertionPoint(op);
          assertOpenConditions(cast<ShapeRuleOpInterface>(op), known, rewriter);
        });

  RewritePatternSet patterns(&getContext());
  populatePatterns(patterns, checks ? Checking::Done : Checking::None);
  rewriteUsersFirst(getOperation(), std::move(patterns),
                    [&](Operation *op, StringRef reason) {
                      op->emitOpError("can't be lowered: ") << reason;
                      signalPassFailure();
                    });
  getOperation()->walk(dropDialectAttributes);
}
