//===- Canonicalization.cpp - Folds that follow from any rule -------------===//

#include "mlir/Dialect/Shape/IR/Shape.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/PatternMatch.h"
#include "shapecalc/Interfaces/LocalShapes.h"

using namespace mlir;
using namespace mlir::shapecalc;

/// A constant, or a size that an operand has already.
static bool needsNoArithmetic(Dim extent) {
  return extent.isConstant() || extent.getKind() == DimKind::Symbol;
}

static LogicalResult foldQuery(tensor::DimOp op, const LocalShapes &rule,
                               const Shape &shape, PatternRewriter &rewriter) {
  int64_t axis = op.getConstantIndex().value_or(-1);
  if (axis < 0 || axis >= int64_t(shape.size()) ||
      !needsNoArithmetic(shape[axis]))
    return rewriter.notifyMatchFailure(op, "the extent takes arithmetic");
  if (!shape[axis].isConstant() && isAssumption(rule.getOperation()))
    return rewriter.notifyMatchFailure(op, "its users would lose the bounds");
  rewriter.replaceOp(op, rule.createEmitter(rewriter).emitValue(shape[axis]));
  return success();
}

static LogicalResult foldQuery(tensor::RankOp op, const LocalShapes &,
                               const Shape &shape, PatternRewriter &rewriter) {
  rewriter.replaceOpWithNewOp<arith::ConstantIndexOp>(op, shape.size());
  return success();
}

static LogicalResult foldQuery(shape::ShapeOfOp op, const LocalShapes &rule,
                               const Shape &shape, PatternRewriter &rewriter) {
  if (!llvm::all_of(shape, needsNoArithmetic))
    return rewriter.notifyMatchFailure(op, "an extent takes arithmetic");
  auto type =
      RankedTensorType::get(int64_t(shape.size()), rewriter.getIndexType());
  bool givesTensor = isa<TensorType>(op.getType());
  if (givesTensor && !tensor::CastOp::areCastCompatible(type, op.getType()))
    return rewriter.notifyMatchFailure(op, "it expects another rank");

  Location location = op.getLoc();
  DimEmitter emitter = rule.createEmitter(rewriter);
  SmallVector<Value> extents = llvm::map_to_vector(
      shape, [&](Dim extent) { return emitter.emitValue(extent); });
  Value folded =
      rewriter.createOrFold<tensor::FromElementsOp>(location, type, extents);
  if (shape.isStatic())
    folded = shape::ConstShapeOp::create(
        rewriter, location, givesTensor ? type : op.getType(),
        rewriter.getIndexTensorAttr(shape.getExtents()));
  else if (!givesTensor)
    folded = shape::FromExtentTensorOp::create(rewriter, location, folded);
  if (folded.getType() != op.getType())
    folded = tensor::CastOp::create(rewriter, location, op.getType(), folded);
  rewriter.replaceOp(op, folded);
  return success();
}

namespace {
/// Folds a `Query`, such as `tensor.dim`, of a result of an op named
/// `producerName`. It looks through the cast that `RefineTypes` leaves.
template <typename Query> struct FoldShapeQuery : OpRewritePattern<Query> {
  FoldShapeQuery(MLIRContext *context, StringRef producerName)
      : OpRewritePattern<Query>(context), producerName(producerName, context) {}

  LogicalResult matchAndRewrite(Query op,
                                PatternRewriter &rewriter) const override {
    Value queried = op->getOperand(0);
    if (auto cast = queried.getDefiningOp<tensor::CastOp>())
      queried = cast.getSource();
    auto result = dyn_cast<OpResult>(queried);
    if (!result || result.getOwner()->getName() != producerName)
      return failure();
    LocalShapes rule(cast<ShapeRuleOpInterface>(result.getOwner()));
    if (!rule.isValid())
      return rewriter.notifyMatchFailure(op, "the producer is invalid");
    const Shape &shape = rule.getResultShape(result.getResultNumber());
    if (!shape.hasRank())
      return rewriter.notifyMatchFailure(op, "the rank is not known");
    return foldQuery(op, rule, shape, rewriter);
  }

  OperationName producerName;
};

/// Gives an op the best types that its rule and the casts around it allow:
///
///   %a = tensor.cast %x : tensor<4xf32> to tensor<?xf32>
///   %y = op %a : (tensor<?xf32>) -> tensor<*xf32>
///
/// becomes `op %x : (tensor<4xf32>) -> tensor<4xf32>` and a cast for its users.
struct RefineTypes : RewritePattern {
  RefineTypes(MLIRContext *context, StringRef opName)
      : RewritePattern(opName, /*benefit=*/1, context) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    auto ruled = cast<ShapeRuleOpInterface>(op);
    bool changed = absorbOperandCasts(ruled, rewriter);
    RuleContext rule;
    if (!rule.run(ruled))
      return success(changed);
    for (auto [value, result] :
         llvm::zip_equal(op->getResults(), rule.getResults())) {
      changed |=
          retype(value, refineType(value.getType(), result.shape), rewriter);
      changed |= absorbResultCast(value, rewriter);
    }
    return success(changed);
  }

  /// Like `tensor::preservesStaticInformation`, but also for unranked types.
  static bool isRefinement(Type precise, Type vague) {
    return precise != vague &&
           refineType(vague, getTypeShape(precise)) == precise;
  }

  static bool absorbOperandCasts(ShapeRuleOpInterface op,
                                 PatternRewriter &rewriter) {
    bool changed = false;
    for (OpOperand &operand : op->getOpOperands()) {
      auto cast = operand.get().getDefiningOp<tensor::CastOp>();
      if (!cast || !isRefinement(cast.getSource().getType(), cast.getType()))
        continue;
      operand.set(cast.getSource());
      bool isValid = passesShapeRule(op);
      operand.set(cast);
      if (isValid)
        rewriter.modifyOpInPlace(op, [&] { operand.set(cast.getSource()); });
      changed |= isValid;
    }
    return changed;
  }

  /// Whether `later` is certain to run once `op` has. An assertion between them
  /// may be what makes a cast safe, so the op must not rely on that cast.
  static bool isCertainToFollow(Operation *later, Operation *op) {
    constexpr unsigned maxDistance = 64;
    for (unsigned distance = 0; distance < maxDistance; ++distance) {
      op = op->getNextNode();
      if (!op || op == later || !isMemoryEffectFree(op))
        break;
    }
    return op == later;
  }

  /// Folds a refining cast into `result`.
  static bool absorbResultCast(OpResult result, PatternRewriter &rewriter) {
    Operation *op = result.getOwner();
    auto cast = result.hasOneUse()
                    ? dyn_cast<tensor::CastOp>(*result.user_begin())
                    : nullptr;
    Type declared = result.getType();
    if (!cast || !isCertainToFollow(cast, op) ||
        !isRefinement(cast.getType(), declared))
      return false;
    result.setType(cast.getType());
    bool isValid = passesShapeRule(llvm::cast<ShapeRuleOpInterface>(op));
    result.setType(declared);
    if (!isValid)
      return false;
    rewriter.modifyOpInPlace(op, [&] { result.setType(cast.getType()); });
    rewriter.replaceOp(cast, result);
    return true;
  }

  static bool retype(OpResult result, Type type, PatternRewriter &rewriter) {
    Operation *op = result.getOwner();
    Type declared = result.getType();
    if (type == declared)
      return false;
    rewriter.modifyOpInPlace(op, [&] { result.setType(type); });
    rewriter.setInsertionPointAfter(op);
    auto cast =
        tensor::CastOp::create(rewriter, op->getLoc(), declared, result);
    rewriter.replaceAllUsesExcept(result, cast, cast);
    return true;
  }
};
} // namespace

void shapecalc::populateShapeRuleCanonicalizationPatterns(
    RewritePatternSet &patterns, StringRef opName) {
  MLIRContext *context = patterns.getContext();
  patterns
      .add<RefineTypes, FoldShapeQuery<tensor::DimOp>,
           FoldShapeQuery<tensor::RankOp>, FoldShapeQuery<shape::ShapeOfOp>>(
          context, opName);
}
