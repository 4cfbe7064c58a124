//===- Canonicalization.cpp - Folds of the dialect's ops ------------------===//

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"
#include "shapecalc/Dialect/IR/Shapecalc.h"
#include "shapecalc/Interfaces/LocalShapes.h"
#include "shapecalc/Interfaces/LoopInputs.h"
#include "shapecalc/Interfaces/RankCasts.h"
#include "shapecalc/Rules/Reshaping.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using namespace mlir::shapecalc;

/// Axes counted from the front.
static SmallVector<int64_t> normalize(ArrayRef<int64_t> axes, size_t rank) {
  return llvm::map_to_vector(axes, [&](int64_t axis) {
    return axis < 0 ? axis + int64_t(rank) : axis;
  });
}

static SmallVector<int64_t> getPermutation(TransposeOp op) {
  return normalize(op.getPermutation(), op.getPermutation().size());
}

static bool isAll(std::optional<ArrayRef<int64_t>> list, int64_t number) {
  return !list ||
         llvm::all_of(*list, [&](int64_t entry) { return entry == number; });
}

template <typename Op> static bool hasUnitWindow(Op op) {
  return isAll(op.getWindow(), 1) && isAll(op.getStrides(), 1) &&
         isAll(op.getPadding(), 0);
}

/// Whether the result has the first operand's shape for all sizes that the op
/// accepts.
static bool keepsShape(Operation *op, LocalShapes &rule) {
  Shape input = rule.getShape(op->getOperand(0));
  const Shape &result = rule.getResultShape();
  // The rule may have required a rank of an unranked operand.
  if (!result.hasRank() || !(input.getRank() == result.getRank()).isTrue())
    return false;
  return result.is(rule.withRank(input, result.size(), "the input"));
}

/// Whether the result is the first operand, in shape and in every element.
static bool isIdentity(Operation *op, LocalShapes &rule) {
  Shape input = rule.getShape(op->getOperand(0));
  auto isUnit = [&](int64_t axis) {
    return input.hasRank() && input[axis].is(1);
  };
  return llvm::TypeSwitch<Operation *, bool>(op)
      .Case<BroadcastOp, ReshapeOp, TileOp, DilateOp, InsertSliceOp, FlattenOp>(
          [&](auto) { return keepsShape(op, rule); })
      .Case<SqueezeOp, UnsqueezeOp, ReduceOp>([&](auto withAxes) {
        DenseI64ArrayAttr axes = withAxes.getAxesAttr();
        return (axes && axes.empty()) || keepsShape(op, rule);
      })
      .Case([&](ConcatOp concat) { return concat.getInputs().size() == 1; })
      .Case([&](SplitOp) { return true; })
      .Case<SpaceToDepthOp, DepthToSpaceOp>(
          [&](auto move) { return isAll(move.getBlock(), 1); })
      .Case<SpaceToBatchOp, BatchToSpaceOp>([&](auto move) {
        return isAll(move.getBlock(), 1) && isAll(move.getPadding(), 0);
      })
      .Case([&](PoolOp pool) {
        return hasUnitWindow(pool) && pool.getKind() != PoolKind::L2;
      })
      .Case([&](DeconvUpsampleOp upsample) {
        return hasUnitWindow(upsample) && keepsShape(op, rule);
      })
      .Case<Im2colOp, Col2imOp>([&](auto columns) {
        return hasUnitWindow(columns) && !columns.getColumnLayout() &&
               !columns.getDataLayout() && keepsShape(op, rule);
      })
      .Case([&](GemmPackOp pack) {
        return pack.getKind() == GemmPackKind::Lhs &&
               isAll(pack.getBlock(), 1) && pack.getInterleave() == 1;
      })
      .Case([&](ResizeOp resize) {
        if (!resize.getScales())
          return keepsShape(op, rule);
        return llvm::all_of(*resize.getScales(),
                            [](double scale) { return scale == 1; });
      })
      .Case([&](PadOp pad) { return isAll(pad.getPadding(), 0); })
      .Case([&](SliceOp slice) {
        return isAll(slice.getSteps(), 1) &&
               ((isAll(slice.getStarts(), 0) &&
                 isAll(slice.getEnds(), Interval::noUpper)) ||
                keepsShape(op, rule));
      })
      .Case([&](DropoutOp dropout) { return dropout.getRate() == 0; })
      .Case([&](ElementwiseOp each) {
        return each.getKind() == ElementwiseKind::Cast;
      })
      .Case([&](TransposeOp transpose) {
        // Axes of extent 1 may trade places.
        return llvm::all_of(llvm::enumerate(getPermutation(transpose)),
                            [&](auto axis) {
                              int64_t to = axis.index(), from = axis.value();
                              return from == to || isUnit(from);
                            });
      })
      .Case([&](FlipOp flip) {
        return llvm::all_of(normalize(flip.getAxes(), input.size()), isUnit);
      })
      // An `assume` may look redundant only because of its producer's
      // conditions. Those are lost if the producer is erased as unused, so it
      // has to stay.
      .Case([&](AssumeOp assume) {
        Operation *producer = assume.getInput().getDefiningOp();
        return !producer || isa<AssumeOp>(producer) ||
               getTypeShape(assume.getInput().getType()).isStatic();
      })
      .Default(false);
}

/// Replaces `op` with a value that has the same shape and elements.
static LogicalResult replaceWithEqual(Operation *op, Value value,
                                      PatternRewriter &rewriter) {
  auto getEncoding = [](Type type) {
    auto ranked = dyn_cast<RankedTensorType>(type);
    return ranked ? ranked.getEncoding() : Attribute();
  };
  Type type = op->getResult(0).getType();
  if (!tensor::CastOp::areCastCompatible(value.getType(), type) ||
      getEncoding(value.getType()) != getEncoding(type))
    return rewriter.notifyMatchFailure(op, "it converts the type");
  if (value.getType() != type)
    value = tensor::CastOp::create(rewriter, op->getLoc(), type, value);
  rewriter.replaceOp(op, value);
  return success();
}

static bool isAlwaysValid(Operation *op) {
  return LocalShapes(cast<ShapeRuleOpInterface>(op)).isAlwaysValid();
}

static bool onlyRegroups(Operation *op) {
  return isa_and_present<ReshapeOp, FlattenOp, SqueezeOp, UnsqueezeOp>(op);
}

/// Changes `op`, unless it is invalid before or after.
template <typename Op, typename Change>
static LogicalResult modifyIfValid(Op op, PatternRewriter &rewriter,
                                   Change change) {
  if (!passesShapeRule(cast<ShapeRuleOpInterface>(*op)))
    return rewriter.notifyMatchFailure(op, "the op is invalid");
  OwningOpRef<Operation *> trial = op->clone();
  change(cast<Op>(*trial));
  if (!passesShapeRule(cast<ShapeRuleOpInterface>(*trial)))
    return rewriter.notifyMatchFailure(op, "the op would not verify");
  trial = nullptr;
  rewriter.modifyOpInPlace(op, [&] { change(op); });
  return success();
}

/// Turns the constant values among `sizes` into integers.
static bool foldConstants(SmallVectorImpl<OpFoldResult> &sizes) {
  if (failed(foldDynamicIndexList(sizes)))
    return false;
  // In a list that still has values, a constant -2^63 would read as `kDynamic`.
  return llvm::none_of(sizes, llvm::IsaPred<Value>) ||
         llvm::none_of(sizes, [](OpFoldResult size) {
           return isConstantIntValue(size, ShapedType::kDynamic);
         });
}

namespace {
/// `strides [%c2]` becomes `strides [2]`.
struct FoldConstantSizes : OpInterfaceRewritePattern<ShapecalcOpInterface> {
  using Base::Base;

  LogicalResult matchAndRewrite(ShapecalcOpInterface op,
                                PatternRewriter &rewriter) const override {
    if (op.getTensors().size() == op->getNumOperands())
      return failure();
    SmallVector<std::pair<StringRef, SmallVector<OpFoldResult>>> folded;
    for (StringRef name : op.getSizeListNames())
      if (SmallVector<OpFoldResult> sizes = op.getSizeList(name);
          foldConstants(sizes))
        folded.emplace_back(name, std::move(sizes));
    if (folded.empty())
      return failure();
    return modifyIfValid(op, rewriter, [&](ShapecalcOpInterface changed) {
      for (auto &[name, sizes] : folded)
        changed.setSizeList(name, sizes);
    });
  }
};

/// Canonicalizes clauses that are redundant but, unlike defaults, are kept by
/// the parser, such as an `out_dtype` that equals the operands' type.
struct UnifySpelling : OpInterfaceRewritePattern<ShapecalcOpInterface> {
  using Base::Base;

  LogicalResult matchAndRewrite(ShapecalcOpInterface op,
                                PatternRewriter &rewriter) const override {
    auto changeIf = [&](bool applies, function_ref<void()> change) {
      if (applies)
        rewriter.modifyOpInPlace(op, change);
      return success(applies);
    };
    auto isRun = [](DenseI64ArrayAttr axes, int64_t first) {
      return axes &&
             llvm::equal(axes.asArrayRef(),
                         llvm::seq<int64_t>(first, first + axes.size()));
    };
    return llvm::TypeSwitch<Operation *, LogicalResult>(op)
        .Case<ConvOp, ConvTransposeOp, MatmulOp>([&](auto product) {
          Type elements = getElementTypeOrSelf(op->getOperand(0));
          return changeIf(product.getOutDtype() == elements,
                          [&] { product.removeOutDtypeAttr(); });
        })
        .Case([&](FlattenOp flatten) {
          return changeIf(!flatten.getFrom(), [&] { flatten.setFrom(0); });
        })
        .Case([&](SliceOp slice) {
          return changeIf(isRun(slice.getAxesAttr(), 0),
                          [&] { slice.removeAxesAttr(); });
        })
        .Case([&](ResizeOp resize) {
          DenseI64ArrayAttr axes = resize.getAxesAttr();
          return changeIf(axes && isRun(axes, -axes.size()),
                          [&] { resize.removeAxesAttr(); });
        })
        .Default(failure());
  }
};

/// Removes an op that returns its operand unchanged, unless it can fail.
struct RemoveIdentity : OpInterfaceRewritePattern<ShapecalcOpInterface> {
  using Base::Base;

  LogicalResult matchAndRewrite(ShapecalcOpInterface op,
                                PatternRewriter &rewriter) const override {
    if (op.getTensors().empty() || op->getNumResults() != 1 ||
        op->getOperand(0) == op->getResult(0) ||
        !tensor::CastOp::areCastCompatible(op->getOperand(0).getType(),
                                           op->getResult(0).getType()))
      return failure();
    LocalShapes rule(cast<ShapeRuleOpInterface>(*op));
    if (!rule.isAlwaysValid() || !isIdentity(op, rule))
      return failure();
    return replaceWithEqual(op, op->getOperand(0), rewriter);
  }
};

struct MergeTransposes : OpRewritePattern<TransposeOp> {
  using Base::Base;

  LogicalResult matchAndRewrite(TransposeOp op,
                                PatternRewriter &rewriter) const override {
    auto producer = op.getInput().getDefiningOp<TransposeOp>();
    // In a graph region an op may use its own result.
    if (!producer || producer == op)
      return failure();
    SmallVector<int64_t> first = getPermutation(producer),
                         merged = getPermutation(op);
    if (first.size() != merged.size())
      return rewriter.notifyMatchFailure(op, "the ranks differ");
    // A condition on the rank is not lost, since the merged op has it too.
    LocalShapes rule(cast<ShapeRuleOpInterface>(*producer));
    if (!rule.isValid() ||
        llvm::any_of(rule.getOpenConditions(), [](const Condition &condition) {
          return condition.label != Label::Rank;
        }))
      return rewriter.notifyMatchFailure(op, "the producer has conditions");
    for (int64_t &axis : merged)
      axis = first[axis];
    return modifyIfValid(op, rewriter, [&](TransposeOp changed) {
      changed.setPermutation(merged);
      changed.getInputMutable().assign(producer.getInput());
    });
  }
};

/// These ops keep the order of the elements, so two in a row are one reshape.
/// They stay apart if that would lose a condition: `to [-1, 16]` and then
/// `to [-1]` requires a multiple of 16.
struct MergeReshapes : OpInterfaceRewritePattern<ShapecalcOpInterface> {
  using Base::Base;

  LogicalResult matchAndRewrite(ShapecalcOpInterface op,
                                PatternRewriter &rewriter) const override {
    if (!onlyRegroups(op))
      return failure();
    Operation *producer = op->getOperand(0).getDefiningOp();
    if (producer == op || !onlyRegroups(producer))
      return failure();
    if (!isAlwaysValid(producer))
      return rewriter.notifyMatchFailure(op, "the producer has conditions");
    Value source = producer->getOperand(0);
    if (auto reshape = dyn_cast<ReshapeOp>(*op))
      return modifyIfValid(reshape, rewriter, [&](ReshapeOp changed) {
        changed.getInputMutable().assign(source);
      });
    if (!isAlwaysValid(op))
      return rewriter.notifyMatchFailure(op, "the op has conditions");
    if (isa<SqueezeOp, UnsqueezeOp>(op) &&
        isa<SqueezeOp, UnsqueezeOp>(producer) &&
        op->getName() != producer->getName() &&
        op->getAttr("axes") == producer->getAttr("axes"))
      return replaceWithEqual(op, source, rewriter);

    Type type = op->getResult(0).getType();
    Shape shape = getTypeShape(type);
    SmallVector<int64_t> target = shape.getExtents();
    llvm::replace(target, Shape::dynamic, int64_t(-1));
    // Let the rule reject a target with two -1s, or with a -1 and a 0.
    Checks checks;
    rules::reshape(checks, getTypeShape(source.getType()),
                   Shape(ArrayRef(target)));
    if (!shape.hasRank() || checks.getFailure())
      return rewriter.notifyMatchFailure(op, "no 'to' states the result");
    rewriter.replaceOpWithNewOp<ReshapeOp>(
        op, type, source, ValueRange(), rewriter.getDenseI64ArrayAttr(target));
    return success();
  }
};
} // namespace

void ShapecalcDialect::getCanonicalizationPatterns(
    RewritePatternSet &patterns) const {
  MLIRContext *context = getContext();
  patterns.add<FoldConstantSizes, UnifySpelling, RemoveIdentity,
               MergeTransposes, MergeReshapes>(context);
  populateLoopInputPatterns(patterns);
  populateRankCastPatterns(patterns);
  // MLIR 22's `getRegisteredOperationsByDialect` misses some.
  for (RegisteredOperationName name : context->getRegisteredOperations())
    if (&name.getDialect() == this)
      populateShapeRuleCanonicalizationPatterns(patterns, name.getStringRef());
}
