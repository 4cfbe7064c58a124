//===- Canonicalization.cpp - Folds of the dialect's ops ------------------===//

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/PatternMatch.h"
#include "shapecalc/Dialect/IR/Shapecalc.h"
#include "shapecalc/Interfaces/LocalShapes.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::shapecalc;

/// The entries of `axes` or `permutation`, counted from the front.
static SmallVector<int64_t> getAxes(ClausesAttr clauses, Clause clause,
                                    size_t rank) {
  return llvm::map_to_vector(clauses.getEntries(clause), [&](ClauseEntry axis) {
    return axis.number < 0 ? axis.number + int64_t(rank) : axis.number;
  });
}

static SmallVector<int64_t> getPermutation(TransposeOp op) {
  ClausesAttr clauses = op.getClauses();
  return getAxes(clauses, Clause::Permutation,
                 clauses.getEntries(Clause::Permutation).size());
}

/// Whether an op that keeps its operand's shape keeps its elements too.
static bool keepsElements(ClauseOpInterface op, const LocalShapes &rule) {
  ClausesAttr clauses = op.getClausesAttr();
  auto isAll = [&](Clause clause, int64_t number) {
    return llvm::all_of(clauses.getEntries(clause), [&](ClauseEntry entry) {
      return entry == ClauseEntry{number};
    });
  };
  // Blocks may leave spare elements, which the op would clear.
  bool isBlocked =
      clauses.getLayout(Clause::DataLayout).value_or(Layout()).isBlocked();
  const Shape &shape = rule.getResultShape();
  return llvm::TypeSwitch<Operation *, bool>(op)
      .Case<BroadcastOp, ReshapeOp, FlattenOp, SqueezeOp, UnsqueezeOp, ConcatOp,
            SplitOp, TileOp, DilateOp, ReduceOp, AssumeOp>(
          [](auto) { return true; })
      .Case<SpaceToDepthOp, DepthToSpaceOp, SpaceToBatchOp, BatchToSpaceOp>(
          [&](auto) {
            return isAll(Clause::Block, 1) && isAll(Clause::Padding, 0) &&
                   !isBlocked;
          })
      .Case<PoolOp, DeconvUpsampleOp>([&](auto) {
        return isAll(Clause::Window, 1) && isAll(Clause::Strides, 1) &&
               isAll(Clause::Padding, 0) && op.getKind() != Kind::L2 &&
               !isBlocked;
      })
      .Case([&](ResizeOp) {
        return llvm::all_of(clauses.getFloats(Clause::Scales),
                            [](double scale) { return scale == 1; });
      })
      .Case([&](PadOp) { return isAll(Clause::Padding, 0); })
      .Case([&](SliceOp) { return isAll(Clause::Steps, 1); })
      .Case([&](DropoutOp) { return clauses.getFloat(Clause::Rate) == 0.0; })
      .Case([&](ElementwiseOp) { return op.getKind() == Kind::Cast; })
      .Case([](TransposeOp transpose) {
        return llvm::is_sorted(getPermutation(transpose));
      })
      .Case([&](FlipOp) {
        return llvm::all_of(
            getAxes(clauses, Clause::Axes, shape.size()),
            [&](int64_t axis) { return shape.hasRank() && shape[axis].is(1); });
      })
      .Default(false);
}

/// Sets the clauses and the input of `op`, unless that would make it invalid.
static LogicalResult tryToUpdate(ClauseOpInterface op, const Clauses &clauses,
                                 Value input, PatternRewriter &rewriter) {
  auto ruled = cast<ShapeRuleOpInterface>(*op);
  if (!passesShapeRule(ruled))
    return rewriter.notifyMatchFailure(op, "the op is invalid");
  Clauses before(op);
  Value inputBefore = input ? op->getOperand(0) : Value();
  auto update = [&](const Clauses &newClauses, Value newInput) {
    op.setClauses(newClauses);
    if (newInput)
      op->setOperand(0, newInput);
  };
  update(clauses, input);
  bool isValid = passesShapeRule(ruled);
  update(before, inputBefore);
  if (!isValid)
    return rewriter.notifyMatchFailure(op, "the op would not verify");
  rewriter.modifyOpInPlace(op, [&] { update(clauses, input); });
  return success();
}

namespace {
/// `strides [%c2]` becomes `strides [2]`.
struct FoldConstantSizes : OpInterfaceRewritePattern<ClauseOpInterface> {
  using Base::Base;

  LogicalResult matchAndRewrite(ClauseOpInterface op,
                                PatternRewriter &rewriter) const override {
    if (llvm::none_of(op.getSizeOperands(), [](Value size) {
          return matchPattern(size, m_Constant());
        }))
      return failure();
    Clauses clauses(op);
    bool changed = false;
    for (const ClauseValue &value : op.getClausesAttr().getValues()) {
      SmallVector<OpFoldResult> sizes = op.getSizes(value.clause);
      if (succeeded(foldDynamicIndexList(sizes))) {
        clauses.setSizes(value.clause, sizes);
        changed = true;
      }
    }
    return changed ? tryToUpdate(op, clauses, Value(), rewriter) : failure();
  }
};

/// Removes an op that gives its operand.
struct RemoveIdentity : OpInterfaceRewritePattern<ClauseOpInterface> {
  using Base::Base;

  LogicalResult matchAndRewrite(ClauseOpInterface op,
                                PatternRewriter &rewriter) const override {
    if (op.getTensors().size() != 1 || op->getNumResults() != 1)
      return failure();
    Value input = op->getOperand(0);
    Type type = op->getResult(0).getType();
    if (!tensor::CastOp::areCastCompatible(input.getType(), type))
      return failure();
    LocalShapes rule(cast<ShapeRuleOpInterface>(*op));
    if (!rule.isValid() || !keepsElements(op, rule))
      return failure();
    if (isa<AssumeOp>(op) && !rule.isAlwaysValid())
      return rewriter.notifyMatchFailure(op, "it states something new");
    // These keep the shape whenever they keep the elements.
    if (!isa<PadOp, TransposeOp, FlipOp, ElementwiseOp, DropoutOp, ConcatOp,
             SplitOp, PoolOp>(op) &&
        !rule.getResultShape().is(rule.getShape(input)))
      return rewriter.notifyMatchFailure(op, "it may change the shape");
    if (input.getType() != type)
      input = tensor::CastOp::create(rewriter, op.getLoc(), type, input);
    rewriter.replaceOp(op, input);
    return success();
  }
};

struct MergeTransposes : OpRewritePattern<TransposeOp> {
  using Base::Base;

  LogicalResult matchAndRewrite(TransposeOp op,
                                PatternRewriter &rewriter) const override {
    auto producer = op.getInput().getDefiningOp<TransposeOp>();
    if (!producer)
      return failure();
    SmallVector<int64_t> first = getPermutation(producer),
                         merged = getPermutation(op);
    if (first.size() != merged.size())
      return rewriter.notifyMatchFailure(op, "the ranks differ");
    for (int64_t &axis : merged)
      axis = first[axis];
    return tryToUpdate(op, Clauses(op).setIntegers(Clause::Permutation, merged),
                       producer.getInput(), rewriter);
  }
};

/// Only the element order of a reshape's operand matters.
struct MergeReshapes : OpRewritePattern<ReshapeOp> {
  using Base::Base;

  LogicalResult matchAndRewrite(ReshapeOp op,
                                PatternRewriter &rewriter) const override {
    Operation *producer = op.getInput().getDefiningOp();
    if (!isa_and_present<ReshapeOp, FlattenOp, SqueezeOp, UnsqueezeOp>(
            producer))
      return failure();
    return tryToUpdate(op, Clauses(op), producer->getOperand(0), rewriter);
  }
};
} // namespace

void ShapecalcDialect::getCanonicalizationPatterns(
    RewritePatternSet &patterns) const {
  MLIRContext *context = getContext();
  patterns
      .add<FoldConstantSizes, RemoveIdentity, MergeTransposes, MergeReshapes>(
          context);
  // MLIR 22's `getRegisteredOperationsByDialect` misses some.
  for (RegisteredOperationName name : context->getRegisteredOperations())
    if (&name.getDialect() == this)
      populateShapeRuleCanonicalizationPatterns(patterns, name.getStringRef());
}
