//===- LoopInputs.cpp - Keeping loops that change a shape correct ---------===//

#include "shapecalc/Interfaces/LoopInputs.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "shapecalc/Interfaces/LocalShapes.h"

using namespace mlir;
using namespace mlir::shapecalc;

namespace {
/// One axis of a tensor. A null `tensor` stands for none.
struct Extent {
  Value tensor;
  int64_t axis = 0;
};
} // namespace

static bool keepsExtent(LoopLikeOpInterface loop, BlockArgument carried,
                        int64_t axis);

/// An operand's extent that always equals that of `result` on `axis`, if any.
static Extent findOrigin(OpResult result, int64_t axis) {
  Operation *op = result.getOwner();
  if (auto destinations = dyn_cast<DestinationStyleOpInterface>(op))
    return {destinations.getTiedOpOperand(result)->get(), axis};
  if (isa<tensor::CastOp>(op) || isLoopInputShield(op))
    return {op->getOperand(0), axis};
  if (op->hasTrait<OpTrait::Elementwise>() &&
      isa<TensorType>(op->getOperand(0).getType()))
    return {op->getOperand(0), axis};
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op)) {
    BlockArgument carried = loop.getTiedLoopRegionIterArg(result);
    if (!carried || !keepsExtent(loop, carried, axis))
      return {};
    return {loop.getTiedLoopInit(carried)->get(), axis};
  }
  auto ruled = dyn_cast<ShapeRuleOpInterface>(op);
  if (!ruled)
    return {};
  LocalShapes rule(ruled);
  if (!rule.isValid())
    return {};
  const Shape &shape = rule.getResultShape(result.getResultNumber());
  if (axis >= int64_t(shape.size()) || shape[axis].getKind() != DimKind::Symbol)
    return {};
  LocalShapes::Source source = rule.getSource(shape[axis]);
  return source.kind == LocalShapes::Source::Extent
             ? Extent{source.value, source.axis}
             : Extent();
}

static bool keepsExtent(LoopLikeOpInterface loop, BlockArgument carried,
                        int64_t axis) {
  OpOperand *yielded = loop.getTiedLoopYieldedValue(carried);
  Extent extent{yielded ? yielded->get() : Value(), axis};
  while (auto result = dyn_cast_if_present<OpResult>(extent.tensor)) {
    if (!loop->isProperAncestor(result.getOwner()))
      return false;
    extent = findOrigin(result, extent.axis);
  }
  return extent.tensor == carried && extent.axis == axis;
}

/// This covers every counted loop, since any may be lowered to `scf.for`. A
/// loop in destination-passing style, such as `scf.forall`, can't change a
/// shape.
static bool needsShield(LoopLikeOpInterface loop, OpOperand &initial) {
  auto type = dyn_cast<RankedTensorType>(initial.get().getType());
  Operation *producer = initial.get().getDefiningOp();
  if (!type || !producer || isLoopInputShield(producer) ||
      !loop.getLoopInductionVars() || isa<DestinationStyleOpInterface>(*loop))
    return false;
  BlockArgument carried = loop.getTiedLoopRegionIterArg(&initial);
  return llvm::any_of(llvm::seq(type.getRank()), [&](int64_t axis) {
    return type.isDynamicDim(axis) && !keepsExtent(loop, carried, axis);
  });
}

static void shield(OpOperand &initial, RewriterBase &rewriter) {
  Operation *loop = initial.getOwner();
  OpBuilder::InsertionGuard guard(rewriter);
  rewriter.setInsertionPoint(loop);
  Value copy = bufferization::AllocTensorOp::create(
      rewriter, loop->getLoc(), cast<RankedTensorType>(initial.get().getType()),
      ValueRange(), initial.get());
  rewriter.modifyOpInPlace(loop, [&] { initial.set(copy); });
}

void shapecalc::shieldLoopInputs(LoopLikeOpInterface loop,
                                 RewriterBase &rewriter,
                                 function_ref<bool(BlockArgument)> keepsShape) {
  for (auto [initial, carried] :
       llvm::zip(loop.getInitsMutable(), loop.getRegionIterArgs()))
    if (!(keepsShape && keepsShape(carried)) && needsShield(loop, initial))
      shield(initial, rewriter);
}

bool shapecalc::isLoopInputShield(Operation *op) {
  auto copy = dyn_cast<bufferization::AllocTensorOp>(op);
  return copy && copy.getCopy() &&
         llvm::any_of(op->getUsers(), llvm::IsaPred<LoopLikeOpInterface>);
}

namespace {
struct ShieldCastInputs : OpInterfaceRewritePattern<LoopLikeOpInterface> {
  /// The high benefit makes this run before upstream's pattern.
  explicit ShieldCastInputs(MLIRContext *context)
      : OpInterfaceRewritePattern(context, /*benefit=*/100) {}

  LogicalResult matchAndRewrite(LoopLikeOpInterface loop,
                                PatternRewriter &rewriter) const override {
    bool changed = false;
    for (OpOperand &initial : loop.getInitsMutable())
      if (initial.get().getDefiningOp<tensor::CastOp>() &&
          needsShield(loop, initial)) {
        shield(initial, rewriter);
        changed = true;
      }
    return success(changed);
  }
};
} // namespace

void shapecalc::populateLoopInputPatterns(RewritePatternSet &patterns) {
  patterns.add<ShieldCastInputs>(patterns.getContext());
}
