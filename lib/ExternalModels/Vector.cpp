//===- Vector.cpp - Shape rules of the vector dialect ---------------------===//
//
// Vectors have static shapes, which their verifiers check. These rules only
// require each access to a tensor or memref to be in bounds.
//
//===----------------------------------------------------------------------===//

#include "Views.h"
#include "mlir/Dialect/Vector/IR/VectorOps.h"
#include "shapecalc/ExternalModels/ExternalModels.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::upstream;
using namespace mlir::vector;

namespace {
/// The lanes that an access touches: the first `counts[i]` along each axis.
struct Lanes {
  Shape counts;
  /// False under an unknown mask, which may disable any of them.
  bool areAllTouched = true;
};
} // namespace

static Shape countLanes(RuleContext &context, VectorType type) {
  Shape counts = type.getShape();
  for (auto [count, isScalable] :
       llvm::zip_equal(counts, type.getScalableDims()))
    if (isScalable)
      count *= context.createUnknown({1, Interval::noUpper});
  return counts;
}

static Lanes readMask(RuleContext &context, Value mask) {
  auto type = cast<VectorType>(mask.getType());
  Lanes lanes{countLanes(context, type)};
  if (auto box = mask.getDefiningOp<CreateMaskOp>()) {
    for (auto [count, bound] : llvm::zip(lanes.counts, box.getOperands()))
      count = min(count, context.getSize(bound));
  } else if (auto box = mask.getDefiningOp<ConstantMaskOp>();
             box && !type.isScalable()) {
    lanes.counts = box.getMaskDimSizes();
  } else {
    lanes.areAllTouched = false;
  }
  return lanes;
}

/// Requires an access to stay inside `base`. It starts at `indices`, and has
/// `lanes` along each axis of `base`. On a `padded` axis it may run past the
/// end.
static void requireInside(RuleContext &context, Value base, ValueRange indices,
                          const Lanes &lanes, ArrayRef<bool> padded = {}) {
  Shape whole = readRanked(context, base);
  Predicate isIdle = Predicate::any(
      llvm::map_to_vector(lanes.counts, [](Dim count) { return count <= 0; }));
  for (auto [axis, extent, count, index] :
       llvm::enumerate(whole, lanes.counts, readIndices(context, indices))) {
    if (count.is(1) && index.origin == Origin::Input) {
      context.requireIndices(ElementRange(), index.origin, isIdle, 0, extent,
                             axis);
      continue;
    }
    Dim start = index.value, end = start + count;
    Predicate fits = (!padded.empty() && padded[axis]) || end <= extent;
    if (!lanes.areAllTouched) {
      context.requireForAnyData(isIdle || (start >= 0 && fits),
                                "the lanes that its mask leaves are not known");
      continue;
    }
    context.require(isIdle || start >= 0, Label::LiesInside, "the vector", axis,
                    start, extent);
    context.require(isIdle || fits, Label::LiesInside, "the vector", axis, end,
                    extent);
  }
}

/// Maps a vector's axes to the trailing axes of `base`. If `base` has vectors
/// as its elements, the access touches one element.
static Lanes alignAtEnd(Lanes lanes, Value base) {
  auto type = cast<ShapedType>(base.getType());
  if (isa<VectorType>(type.getElementType()))
    lanes.counts.clear();
  Shape aligned = Shape::filled(type.getRank(), 1);
  for (auto [to, from] :
       llvm::zip(llvm::reverse(aligned), llvm::reverse(lanes.counts)))
    to = from;
  return {aligned, lanes.areAllTouched};
}

static void transferRule(Operation *operation, RuleContext &context) {
  auto op = cast<VectorTransferOpInterface>(operation);
  AffineMap map = op.getPermutationMap();
  Lanes lanes{Shape::filled(map.getNumDims(), 1)};
  SmallVector<bool> padded(map.getNumDims()), isTransferred(padded);
  for (auto [position, index, count] :
       llvm::zip(llvm::seq(map.getNumResults()), map.getResults(),
                 countLanes(context, op.getVectorType())))
    if (auto axis = dyn_cast<AffineDimExpr>(index)) {
      lanes.counts[axis.getPosition()] = count;
      padded[axis.getPosition()] = !op.isDimInBounds(position);
      isTransferred[axis.getPosition()] = true;
    }

  // A mask has the transferred axes, in the order in which the base has them.
  auto masking = dyn_cast<MaskOp>(op->getParentOp());
  if (Value mask = masking ? masking.getMask() : op.getMask()) {
    Lanes masked = readMask(context, mask);
    lanes.areAllTouched = masked.areAllTouched && !(masking && op.getMask());
    const Dim *next = masked.counts.begin();
    for (auto [count, isMasked] : llvm::zip_equal(lanes.counts, isTransferred))
      if (isMasked)
        count = *next++;
  }
  requireInside(context, op.getBase(), op.getIndices(), lanes, padded);
  if (isa<TransferReadOp>(op))
    declaredTypesRule(op, context);
  else if (op->getNumResults() != 0)
    context.addResult(context.getShape(op.getBase()));
}

template <typename Op> static void loadStoreRule(Op op, RuleContext &context) {
  Lanes lanes =
      alignAtEnd({countLanes(context, op.getVectorType())}, op.getBase());
  // Some targets allow an access past the end. If the types alone show one,
  // take it as deliberate, and don't report an error.
  MemRefType type = op.getMemRefType();
  for (auto [count, extent] : llvm::zip_equal(lanes.counts, type.getShape()))
    if (ShapedType::isStatic(extent) && (count > extent).isTrue()) {
      context.giveUp("it passes the end of its buffer, which only some "
                     "targets allow");
      return declaredTypesRule(op, context);
    }
  requireInside(context, op.getBase(), op.getIndices(), lanes);
  declaredTypesRule(op, context);
}

template <typename Op>
static void maskedLoadStoreRule(Op op, RuleContext &context) {
  requireInside(context, op.getBase(), op.getIndices(),
                alignAtEnd(readMask(context, op.getMask()), op.getBase()));
  declaredTypesRule(op, context);
}

static void maskRule(MaskOp op, RuleContext &context) {
  std::optional<std::vector<Facts>> yielded =
      context.runRegion(op.getMaskRegion(), {}, RegionRun());
  for (auto [index, type] : llvm::enumerate(op.getResultTypes()))
    context.addResult(yielded && isa<TensorType>(type) ? (*yielded)[index].shape
                                                       : getTypeShape(type));
}

/// A position outside the vector gives poison, which counts as a failure.
template <typename Op> static void positionRule(Op op, RuleContext &context) {
  Value vector = op->getOperand(isa<InsertOp>(*op) ? 1 : 0);
  Shape counts = countLanes(context, cast<VectorType>(vector.getType()));
  auto next = op.getDynamicPosition().begin();
  SmallVector<Index> place(counts.size());
  for (auto [index, position] : llvm::zip(place, op.getStaticPosition()))
    if (ShapedType::isDynamic(position))
      index = readIndex(context, *next++);
  requireElement(context, counts, place);
  declaredTypesRule(op, context);
}

static void contractionRule(ContractionOp op, RuleContext &context) {
  declaredTypesRule(op, context);
  if (!context.getResolution())
    return;
  SmallVector<int64_t> lengths;
  op.getIterationBounds(lengths);
  context.getResolution()->multiplyAdds =
      op.getLhsType().isScalable() || op.getRhsType().isScalable()
          ? Dim::unknown()
          : Shape(ArrayRef(lengths)).getElementCount();
}

static void outerProductRule(OuterProductOp op, RuleContext &context) {
  declaredTypesRule(op, context);
  if (context.getResolution())
    context.getResolution()->multiplyAdds =
        countLanes(context, op.getResultVectorType()).getElementCount();
}

static void scaleRule(VectorScaleOp, RuleContext &context) {
  context.addFacts(
      Facts::ofSize(context.createUnknown({1, Interval::noUpper})));
}

void shapecalc::registerVectorShapeRuleExternalModels(
    DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, VectorDialect *) {
    attachShapeRule<declaredTypesRule, BitCastOp, BroadcastOp, ConstantMaskOp,
                    CreateMaskOp, DeinterleaveOp, ExtractStridedSliceOp,
                    FromElementsOp, InsertStridedSliceOp, InterleaveOp,
                    MultiDimReductionOp, PrintOp, ReductionOp, ScanOp,
                    ShapeCastOp, ShuffleOp, StepOp, ToElementsOp, TransposeOp,
                    TypeCastOp>(*context);
    attachShapeRule<contractionRule, ContractionOp>(*context);
    attachShapeRule<loadStoreRule<LoadOp>, LoadOp>(*context);
    attachShapeRule<loadStoreRule<StoreOp>, StoreOp>(*context);
    attachShapeRule<maskRule, MaskOp>(*context);
    attachShapeRule<maskedLoadStoreRule<MaskedLoadOp>, MaskedLoadOp>(*context);
    attachShapeRule<maskedLoadStoreRule<MaskedStoreOp>, MaskedStoreOp>(
        *context);
    attachShapeRule<outerProductRule, OuterProductOp>(*context);
    attachShapeRule<positionRule<ExtractOp>, ExtractOp>(*context);
    attachShapeRule<positionRule<InsertOp>, InsertOp>(*context);
    attachShapeRule<scaleRule, VectorScaleOp>(*context);
    attachShapeRule<transferRule, TransferReadOp, TransferWriteOp>(*context);
  });
}
