//===- MemRef.cpp - Shape rules of buffers --------------------------------===//
//
// A memref's shape is tracked as a tensor's is. Its elements can change, so
// they are tracked only if nothing writes to it. Its strides are derived on
// demand from the ops that produced it, since few ops have conditions on them.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "Views.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "shapecalc/ExternalModels/ExternalModels.h"
#include "shapecalc/Interfaces/Buffers.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace mlir;
using namespace mlir::memref;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::upstream;

/// Past this many views of views, only the strides in the type are used.
static constexpr unsigned maxViews = 32;

//===----------------------------------------------------------------------===//
// Strides
//===----------------------------------------------------------------------===//

namespace {
/// Where a buffer's elements lie in its allocation.
struct Placement {
  Dim offset = Dim::unknown();
  Shape strides = Shape::unranked();
};
} // namespace

static Placement getStatedPlacement(BaseMemRefType type, const Shape &shape) {
  auto ranked = dyn_cast<MemRefType>(type);
  if (!ranked)
    return {};
  Placement placement{Dim::unknown(),
                      Shape::filled(ranked.getRank(), Dim::unknown())};
  SmallVector<int64_t> strides;
  int64_t offset;
  if (ranked.getLayout().isIdentity() &&
      shape.size() == placement.strides.size()) {
    placement.offset = 0;
    for (auto [axis, stride] : llvm::enumerate(placement.strides))
      stride = product(ArrayRef<Dim>(shape).drop_front(axis + 1));
  } else if (succeeded(ranked.getStridesAndOffset(strides, offset))) {
    placement = {Shape(ArrayRef(offset)).front(), ArrayRef(strides)};
  }
  return placement;
}

static Placement findPlacement(RuleContext &context, Value buffer,
                               unsigned depth = 0) {
  Placement stated = getStatedPlacement(cast<BaseMemRefType>(buffer.getType()),
                                        context.getShape(buffer));
  Operation *op = buffer.getDefiningOp();
  if (!op || depth == maxViews)
    return stated;
  Placement found;
  if (isa<CastOp, AssumeAlignmentOp, MemorySpaceCastOp>(op)) {
    found = findPlacement(context, op->getOperand(0), depth + 1);
  } else if (auto cast = dyn_cast<ReinterpretCastOp>(op)) {
    found = {context.getSizes(cast.getMixedOffsets()).front(),
             ArrayRef<Dim>(context.getSizes(cast.getMixedStrides()))};
  } else if (auto view = dyn_cast<SubViewOp>(op)) {
    Placement whole = findPlacement(context, view.getSource(), depth + 1);
    llvm::SmallBitVector dropped = view.getDroppedDims();
    found = {whole.offset, Shape()};
    for (auto [axis, stride, offset, step] : llvm::enumerate(
             whole.strides, context.getSizes(view.getMixedOffsets()),
             context.getSizes(view.getMixedStrides()))) {
      found.offset += offset * stride;
      if (!dropped.test(axis))
        found.strides.push_back(stride * step);
    }
  }
  if (!stated.strides.hasRank())
    return found;
  stated.offset = Checks::getBetterKnown(stated.offset, found.offset);
  for (auto [stride, other] : llvm::zip(stated.strides, found.strides))
    stride = Checks::getBetterKnown(stride, other);
  return stated;
}

static void requireStrides(RuleContext &context, Predicate holds,
                           const char *message) {
  if (holds.isUnknown())
    context.giveUp("it depends on the strides of a buffer, which are not known",
                   "state them in the buffer's type");
  else
    context.require(holds, Label::Asserted, message);
}

/// The number of elements in the allocation that `buffer` is a view of. A
/// function argument with the identity layout is taken to be a whole
/// allocation.
static Dim findCapacity(RuleContext &context, Value buffer) {
  for (unsigned depth = 0; depth < maxViews; ++depth) {
    Operation *op = buffer.getDefiningOp();
    if (!isa_and_present<AssumeAlignmentOp, CastOp, CollapseShapeOp,
                         ExpandShapeOp, ExtractStridedMetadataOp,
                         ReinterpretCastOp, ReshapeOp, SubViewOp, TransposeOp>(
            op))
      break;
    buffer = op->getOperand(0);
  }
  auto type = dyn_cast<MemRefType>(buffer.getType());
  auto argument = dyn_cast<BlockArgument>(buffer);
  bool isWhole =
      argument
          ? argument.getOwner()->isEntryBlock() &&
                isa<FunctionOpInterface>(argument.getOwner()->getParentOp())
          : isa<AllocOp, AllocaOp, GetGlobalOp>(buffer.getDefiningOp());
  return isWhole && type && type.getLayout().isIdentity()
             ? context.getShape(buffer).getElementCount()
             : Dim::unknown();
}

//===----------------------------------------------------------------------===//
// Allocations and elements
//===----------------------------------------------------------------------===//

static void addNewBuffer(RuleContext &context, Value buffer, Shape shape) {
  context.addFacts({std::move(shape), getTypeFacts(buffer.getType()).type});
}

template <typename Op> static void allocRule(Op op, RuleContext &context) {
  addNewBuffer(context, op,
               readResultType(context, op.getType(), op.getDynamicSizes()));
}

static void reallocRule(ReallocOp op, RuleContext &context) {
  addNewBuffer(
      context, op,
      readResultType(context, op.getType(), op->getOperands().drop_front()));
}

/// Bufferization turns a constant list of sizes or indices into a global.
static void getGlobalRule(GetGlobalOp op, RuleContext &context) {
  Facts facts = getTypeFacts(op.getType());
  if (holdsIntegers(op) && facts.countIfSmall())
    if (auto global = SymbolTable::lookupNearestSymbolFrom<GlobalOp>(
            op, op.getNameAttr());
        global && global.getConstant() && !global.isExternal() &&
        !global.isUninitialized())
      facts = getConstantFacts(global.getConstantInitValue());
  context.addFacts(std::move(facts));
}

/// The contents of `buffer` when `reader` runs. This also recognises a
/// bufferized `tensor.from_elements`: an allocation, and one store for each
/// element.
static Facts readBuffer(RuleContext &context, Value buffer, Operation *reader) {
  Facts facts = context.getFacts(buffer);
  while (auto cast = buffer.getDefiningOp<CastOp>())
    buffer = cast.getSource();
  std::optional<int64_t> count = facts.countIfSmall();
  if (!count || facts.shape.size() != 1 || !holdsIntegers(buffer) ||
      !isa_and_present<AllocOp, AllocaOp>(buffer.getDefiningOp()) ||
      buffer.hasNUsesOrMore(4 * maxFollowedElements))
    return facts;

  SmallVector<Value> stored(*count);
  for (OpOperand &use : buffer.getUses()) {
    auto store = dyn_cast<StoreOp>(use.getOwner());
    if (!store && !mayWriteThrough(use))
      continue;
    if (!store || store.getMemRef() != buffer ||
        store->getBlock() != buffer.getParentBlock())
      return facts;
    Operation *later = store->getBlock()->findAncestorOpInBlock(*reader);
    int64_t at = getConstantIntValue(store.getIndices().front()).value_or(-1);
    if (!later || !store->isBeforeInBlock(later) || at < 0 || at >= *count ||
        std::exchange(stored[at], store.getValue()))
      return facts;
  }
  facts.origin = Origin::Sizes;
  facts.elements.clear();
  for (Value value : stored) {
    Index entry =
        value ? readIndex(context, value) : Index{Dim::unknown(), Origin::Data};
    facts.elements.emplace_back(entry.value);
    if (entry.origin > Origin::Sizes)
      facts.origin = Origin::Data;
  }
  return facts;
}

static void loadRule(LoadOp op, RuleContext &context) {
  SmallVector<Index, 4> place = readIndices(context, op.getIndices());
  requireElement(context, readRanked(context, op.getMemRef()), place);
  if (!op.getType().isIntOrIndex())
    return declaredTypesRule(op, context);
  context.addFacts(
      getElement(context, readBuffer(context, op.getMemRef(), op), place));
}

/// For stores, and for atomic updates.
template <typename Op> static void storeRule(Op op, RuleContext &context) {
  requireElement(context, readRanked(context, op.getMemref()),
                 readIndices(context, op.getIndices()));
  declaredTypesRule(op, context);
}

static void copyRule(CopyOp op, RuleContext &context) {
  requireShape(context, op.getTarget(), context.getShape(op.getSource()),
               "the target");
}

//===----------------------------------------------------------------------===//
// Views
//===----------------------------------------------------------------------===//

/// Each result is the operand at its position.
static void forwardRule(Operation *op, RuleContext &context) {
  for (Value buffer : op->getOperands().take_front(op->getNumResults()))
    addMoved(context, buffer, context.getShape(buffer), Keeps::AllInOrder);
}

/// Requires the offset and strides `actual` to match those that `type` states.
static void requirePlacement(RuleContext &context, const Placement &actual,
                             MemRefType type, const Shape &shape) {
  Placement stated = getStatedPlacement(type, shape);
  Predicate holds = stated.offset.isUnknown() || actual.offset == stated.offset;
  for (auto [axis, stride] : llvm::enumerate(stated.strides))
    if (!stride.isUnknown())
      holds = holds && (actual.strides.size() == stated.strides.size()
                            ? actual.strides[axis] == stride
                            : Predicate::unknown());
  requireStrides(context, holds,
                 "needs the offset and the strides that its type states");
}

static void castRule(CastOp op, RuleContext &context) {
  Shape shape = context.getShape(op.getSource());
  auto from = dyn_cast<MemRefType>(op.getSource().getType());
  if (auto type = dyn_cast<MemRefType>(op.getType())) {
    shape = context.withRank(shape, type.getRank(), "the source");
    if (!from || from.getLayout() != type.getLayout())
      requirePlacement(context, findPlacement(context, op.getSource()), type,
                       shape);
  }
  addMoved(context, op.getSource(), shape, Keeps::AllInOrder);
}

static void subViewRule(SubViewOp op, RuleContext &context) {
  addMoved(context, op.getSource(),
           readSlice(context, op, readRanked(context, op.getSource()),
                     op.getDroppedDims()),
           Keeps::Some);
}

static void collapseShapeRule(CollapseShapeOp op, RuleContext &context) {
  Shape source = readRanked(context, op.getSrc());
  SmallVector<ReassociationIndices, 4> groups = op.getReassociationIndices();
  if (!CollapseShapeOp::isGuaranteedCollapsible(op.getSrcType(), groups)) {
    Shape strides = findPlacement(context, op.getSrc()).strides;
    // The stride of an axis of extent 1 doesn't matter.
    Predicate hasNoGaps = true;
    for (ArrayRef<int64_t> group : groups) {
      Dim inside = 1, unit = strides[group.back()];
      for (int64_t axis : llvm::reverse(group)) {
        unit = select(inside == 1, strides[axis], unit);
        hasNoGaps = hasNoGaps && (source[axis] == 1 || inside == 1 ||
                                  strides[axis] == unit * inside);
        inside *= source[axis];
      }
    }
    requireStrides(context, source.getElementCount() == 0 || hasNoGaps,
                   "needs the axes that it merges to have no gaps");
  }
  addMoved(context, op.getSrc(), collapse(context, source, groups),
           Keeps::AllInOrder);
}

static void expandShapeRule(ExpandShapeOp op, RuleContext &context) {
  addMoved(context, op.getSrc(), expand(op, context), Keeps::AllInOrder);
}

static void reshapeRule(ReshapeOp op, RuleContext &context) {
  addMoved(
      context, op.getSource(),
      reshape(context, op.getSource(), readBuffer(context, op.getShape(), op)),
      Keeps::AllInOrder);
}

static void transposeRule(TransposeOp op, RuleContext &context) {
  SmallVector<Dim> extents = applyPermutationMap<Dim>(
      op.getPermutation(), readRanked(context, op.getIn()));
  addMoved(context, op.getIn(), ArrayRef(extents), Keeps::All);
}

static void viewRule(ViewOp op, RuleContext &context) {
  Shape shape = readResultType(context, op.getType(), op.getSizes());
  Type element = op.getType().getElementType();
  Dim bytes = Dim::unknown();
  if (element.isIntOrIndexOrFloat() || isa<VectorType, ComplexType>(element)) {
    llvm::TypeSize size = DataLayout::closest(op).getTypeSize(element);
    if (size.isFixed())
      bytes = int64_t(size.getFixedValue());
  }
  Dim start = context.getSize(op.getByteShift());
  Dim end = start + shape.getElementCount() * bytes;
  Dim extent = readRanked(context, op.getSource()).front();
  context.require(start >= 0, Label::LiesInside, "the view", 0, start, extent);
  context.require(end <= extent, Label::LiesInside, "the view", 0, end, extent);
  addNewBuffer(context, op, shape);
}

static void reinterpretCastRule(ReinterpretCastOp op, RuleContext &context) {
  Shape shape = readExtents(context, op.getMixedSizes(), "sizes");
  Dim first = context.getSizes(op.getMixedOffsets()).front(), last = first;
  for (auto [extent, stride] :
       llvm::zip_equal(shape, context.getSizes(op.getMixedStrides()))) {
    first += (extent - 1) * min(stride, 0);
    last += (extent - 1) * max(stride, 0);
  }
  Predicate isEmpty = Predicate::any(
      llvm::map_to_vector(shape, [](Dim extent) { return extent == 0; }));
  Dim capacity = findCapacity(context, op.getSource());
  // Not a condition: an oversized view is harmless unless its excess is
  // accessed.
  context.requireForAnyData(isEmpty || (first >= 0 && last < capacity),
                            "its result may reach outside the allocation");
  addNewBuffer(context, op, shape);
}

static void metadataRule(ExtractStridedMetadataOp op, RuleContext &context) {
  Placement placement = findPlacement(context, op.getSource());
  addNewBuffer(context, op.getBaseBuffer(), Shape());
  context.addFacts(Facts::ofSize(placement.offset));
  for (const Shape &list :
       {readRanked(context, op.getSource()), placement.strides})
    for (Dim entry : list)
      context.addFacts(Facts::ofSize(entry));
}

void shapecalc::registerMemRefShapeRuleExternalModels(
    DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, MemRefDialect *) {
    attachShapeRule<allocRule<AllocOp>, AllocOp>(*context);
    attachShapeRule<allocRule<AllocaOp>, AllocaOp>(*context);
    attachShapeRule<castRule, CastOp>(*context);
    attachShapeRule<collapseShapeRule, CollapseShapeOp>(*context);
    attachShapeRule<copyRule, CopyOp>(*context);
    attachShapeRule<declaredTypesRule, DeallocOp,
                    ExtractAlignedPointerAsIndexOp, PrefetchOp>(*context);
    attachShapeRule<expandShapeRule, ExpandShapeOp>(*context);
    attachShapeRule<forwardRule, AssumeAlignmentOp, DistinctObjectsOp,
                    MemorySpaceCastOp>(*context);
    attachShapeRule<getGlobalRule, GetGlobalOp>(*context);
    attachShapeRule<loadRule, LoadOp>(*context);
    attachShapeRule<metadataRule, ExtractStridedMetadataOp>(*context);
    attachShapeRule<reallocRule, ReallocOp>(*context);
    attachShapeRule<reinterpretCastRule, ReinterpretCastOp>(*context);
    attachShapeRule<reshapeRule, ReshapeOp>(*context);
    attachShapeRule<storeRule<AtomicRMWOp>, AtomicRMWOp>(*context);
    attachShapeRule<storeRule<GenericAtomicRMWOp>, GenericAtomicRMWOp>(
        *context);
    attachShapeRule<storeRule<StoreOp>, StoreOp>(*context);
    attachShapeRule<subViewRule, SubViewOp>(*context);
    attachShapeRule<transposeRule, TransposeOp>(*context);
    attachShapeRule<viewRule, ViewOp>(*context);
  });
}
