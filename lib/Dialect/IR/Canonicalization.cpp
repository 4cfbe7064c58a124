//===- Canonicalization.cpp - Folds of the dialect's ops ------------------===//

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/PatternMatch.h"
#include "shapecalc/Dialect/IR/Shapecalc.h"
#include "shapecalc/Interfaces/LocalShapes.h"
#include "shapecalc/Interfaces/LoopInputs.h"
#include "shapecalc/Rules/Reshaping.h"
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

static SmallVector<int64_t> getPermutation(ClauseOpInterface op) {
  ClausesAttr clauses = op.getClausesAttr();
  return getAxes(clauses, Clause::Permutation,
                 clauses.getEntries(Clause::Permutation).size());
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
static bool isIdentity(ClauseOpInterface op, LocalShapes &rule) {
  ClausesAttr clauses = op.getClausesAttr();
  auto isAll = [&](Clause clause, int64_t number) {
    return llvm::all_of(clauses.getEntries(clause), [&](ClauseEntry entry) {
      return entry == ClauseEntry{number};
    });
  };
  auto isEmpty = [&](Clause clause) {
    return clauses.has(clause) && clauses.getEntries(clause).empty();
  };
  bool hasUnitWindow = isAll(Clause::Window, 1) && isAll(Clause::Strides, 1) &&
                       isAll(Clause::Padding, 0);
  Shape input = rule.getShape(op->getOperand(0));
  auto isUnit = [&](int64_t axis) {
    return input.hasRank() && input[axis].is(1);
  };
  return llvm::TypeSwitch<Operation *, bool>(op)
      .Case<BroadcastOp, ReshapeOp, TileOp, DilateOp, InsertSliceOp>(
          [&](auto) { return keepsShape(op, rule); })
      .Case<SqueezeOp, UnsqueezeOp, ReduceOp>(
          [&](auto) { return isEmpty(Clause::Axes) || keepsShape(op, rule); })
      .Case([&](FlattenOp) {
        return clauses.getInteger(Clause::From).value_or(0) ==
                   clauses.getInteger(Clause::ToAxis).value_or(-1) ||
               keepsShape(op, rule);
      })
      .Case<ConcatOp, SplitOp>(
          [&](auto) { return op.getTensors().size() == 1; })
      .Case<SpaceToDepthOp, DepthToSpaceOp, SpaceToBatchOp, BatchToSpaceOp>(
          [&](auto) {
            return isAll(Clause::Block, 1) && isAll(Clause::Padding, 0);
          })
      .Case([&](PoolOp) { return hasUnitWindow && op.getKind() != Kind::L2; })
      .Case([&](DeconvUpsampleOp) {
        return hasUnitWindow && keepsShape(op, rule);
      })
      .Case<Im2colOp, Col2imOp>([&](auto) {
        ColumnLayout columns =
            clauses.getWord(Clause::ColumnLayout, ColumnLayout::NKL);
        return hasUnitWindow && columns == ColumnLayout::NKL &&
               clauses.getLayout(Clause::DataLayout)
                   .value_or(Layout())
                   .placesAxesAs(Layout()) &&
               keepsShape(op, rule);
      })
      .Case([&](GemmPackOp) {
        return op.getKind() == Kind::Lhs && isAll(Clause::Block, 1) &&
               isAll(Clause::Interleave, 1);
      })
      .Case([&](ResizeOp) {
        return clauses.has(Clause::Scales)
                   ? llvm::all_of(clauses.getFloats(Clause::Scales),
                                  [](double scale) { return scale == 1; })
                   : keepsShape(op, rule);
      })
      .Case([&](PadOp) { return isAll(Clause::Padding, 0); })
      .Case([&](SliceOp) {
        return isAll(Clause::Steps, 1) &&
               ((isAll(Clause::Starts, 0) &&
                 isAll(Clause::Ends, Interval::noUpper)) ||
                keepsShape(op, rule));
      })
      .Case([&](DropoutOp) { return clauses.getFloat(Clause::Rate) == 0.0; })
      .Case([&](ElementwiseOp) { return op.getKind() == Kind::Cast; })
      .Case([&](TransposeOp) {
        // Axes of extent 1 may trade places.
        return llvm::all_of(llvm::enumerate(getPermutation(op)),
                            [&](auto axis) {
                              int64_t to = axis.index(), from = axis.value();
                              return from == to || isUnit(from);
                            });
      })
      .Case([&](FlipOp) {
        return llvm::all_of(getAxes(clauses, Clause::Axes, input.size()),
                            isUnit);
      })
      // What another op ensures is lost if that op is erased as unused.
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

/// The op that makes the first operand, if it is one of `Ops`.
template <typename... Ops> static ClauseOpInterface getProducer(Operation *op) {
  Operation *producer = op->getOperand(0).getDefiningOp();
  // In a graph region an op may use its own result.
  return producer != op && isa_and_present<Ops...>(producer)
             ? cast<ClauseOpInterface>(producer)
             : nullptr;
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

/// Removes an op that gives its operand, and has no condition to check.
struct RemoveIdentity : OpInterfaceRewritePattern<ClauseOpInterface> {
  using Base::Base;

  LogicalResult matchAndRewrite(ClauseOpInterface op,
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
    ClauseOpInterface producer = getProducer<TransposeOp>(op);
    if (!producer)
      return failure();
    SmallVector<int64_t> first = getPermutation(producer),
                         merged = getPermutation(op);
    if (first.size() != merged.size())
      return rewriter.notifyMatchFailure(op, "the ranks differ");
    // The merged op requires the same rank.
    LocalShapes rule(cast<ShapeRuleOpInterface>(*producer));
    if (!rule.isValid() ||
        llvm::any_of(rule.getOpenConditions(), [](const Condition &condition) {
          return condition.label != Label::Rank;
        }))
      return rewriter.notifyMatchFailure(op, "the producer has conditions");
    for (int64_t &axis : merged)
      axis = first[axis];
    return tryToUpdate(op, Clauses(op).setIntegers(Clause::Permutation, merged),
                       producer->getOperand(0), rewriter);
  }
};

/// These ops keep the order of the elements, so two in a row are one reshape.
/// They stay apart if that would lose a condition: `to [-1, 16]` and then
/// `to [-1]` requires a multiple of 16.
struct MergeReshapes : OpInterfaceRewritePattern<ClauseOpInterface> {
  using Base::Base;

  LogicalResult matchAndRewrite(ClauseOpInterface op,
                                PatternRewriter &rewriter) const override {
    if (!isa<ReshapeOp, FlattenOp, SqueezeOp, UnsqueezeOp>(op))
      return failure();
    ClauseOpInterface producer =
        getProducer<ReshapeOp, FlattenOp, SqueezeOp, UnsqueezeOp>(op);
    if (!producer)
      return failure();
    if (!isAlwaysValid(producer))
      return rewriter.notifyMatchFailure(op, "the producer has conditions");
    Value source = producer->getOperand(0);
    if (isa<ReshapeOp>(op))
      return tryToUpdate(op, Clauses(op), source, rewriter);
    if (!isAlwaysValid(op))
      return rewriter.notifyMatchFailure(op, "the op has conditions");
    if (isa<SqueezeOp, UnsqueezeOp>(op) &&
        isa<SqueezeOp, UnsqueezeOp>(producer) &&
        op->getName() != producer->getName() &&
        op.getClausesAttr() == producer.getClausesAttr())
      return replaceWithEqual(op, source, rewriter);

    Type type = op->getResult(0).getType();
    Shape shape = getTypeShape(type);
    SmallVector<int64_t> target = shape.getExtents();
    llvm::replace(target, Shape::dynamic, int64_t(-1));
    // The rule refuses a second -1, and one beside a 0.
    Checks checks;
    rules::reshape(checks, getTypeShape(source.getType()),
                   Shape(ArrayRef(target)));
    if (!shape.hasRank() || checks.getFailure())
      return rewriter.notifyMatchFailure(op, "no 'to' states the result");
    auto merged = ReshapeOp::create(
        rewriter, op.getLoc(), type, source,
        Clauses(getContext()).setIntegers(Clause::To, target));
    rewriter.replaceOp(op, merged);
    return success();
  }
};
} // namespace

void ShapecalcDialect::getCanonicalizationPatterns(
    RewritePatternSet &patterns) const {
  MLIRContext *context = getContext();
  patterns
      .add<FoldConstantSizes, RemoveIdentity, MergeTransposes, MergeReshapes>(
          context);
  populateLoopInputPatterns(patterns);
  // MLIR 22's `getRegisteredOperationsByDialect` misses some.
  for (RegisteredOperationName name : context->getRegisteredOperations())
    if (&name.getDialect() == this)
      populateShapeRuleCanonicalizationPatterns(patterns, name.getStringRef());
}
