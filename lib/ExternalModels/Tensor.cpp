//===- Tensor.cpp - Shape rules of the tensor dialect ---------------------===//

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "Views.h"
#include "shapecalc/ExternalModels/ExternalModels.h"
#include "shapecalc/Rules/Joining.h"
#include "shapecalc/Rules/Resizing.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::upstream;
using namespace mlir::tensor;

//===----------------------------------------------------------------------===//
// New tensors
//===----------------------------------------------------------------------===//

static void generateRule(GenerateOp op, RuleContext &context) {
  Shape shape = readResultType(context, op.getType(), op.getDynamicExtents());
  Points points(context, shape);
  auto yielded =
      points.run(op.getBody(), llvm::map_to_vector(points.getPlace(), toFacts));
  if (!yielded || !holdsIntegers(op))
    return context.addResult(shape);
  context.addFacts(points.collect(
      yielded->front(), llvm::to_vector(llvm::seq<unsigned>(shape.size()))));
}

static void splatRule(SplatOp op, RuleContext &context) {
  addMoved(context, op.getInput(),
           readResultType(context, op.getType(), op.getDynamicSizes()),
           Keeps::All);
}

static void fromElementsRule(FromElementsOp op, RuleContext &context) {
  addJoined(context, op.getElements(), 0, getTypeShape(op.getType()));
}

static Shape bitcastRule(BitcastOp op, RuleContext &context) {
  return context.getShape(op.getSource());
}

static void concatRule(ConcatOp op, RuleContext &context) {
  addJoined(
      context, op.getInputs(), op.getDim(),
      rules::concat(context, context.getShapes(op.getInputs()), op.getDim()));
}

static Shape padRule(PadOp op, RuleContext &context) {
  Shape source = readRanked(context, op.getSource());
  Shape low = readExtents(context, op.getMixedLowPad(), "low");
  Shape high = readExtents(context, op.getMixedHighPad(), "high");
  SmallVector<Padding> padding;
  for (auto [before, after] : llvm::zip_equal(low, high))
    padding.emplace_back(before, after);
  Shape result = rules::pad(context, source, padding, rules::PadMode::Constant);
  if (op.getBody()->without_terminator().empty() || context.getFailure())
    return result;

  // The body only runs for the padding's elements.
  Points points(context, result);
  Predicate isPadding = false;
  for (auto [index, before, extent] :
       llvm::zip_equal(points.getPlace(), low, source))
    isPadding =
        isPadding || index.value < before || index.value >= before + extent;
  points.run(op.getRegion(), llvm::map_to_vector(points.getPlace(), toFacts),
             isPadding);
  return result;
}

//===----------------------------------------------------------------------===//
// Reshapes
//===----------------------------------------------------------------------===//

static void collapseShapeRule(CollapseShapeOp op, RuleContext &context) {
  addMoved(context, op.getSrc(),
           collapse(context, readRanked(context, op.getSrc()),
                    op.getReassociationIndices()),
           Keeps::AllInOrder);
}

static void expandShapeRule(ExpandShapeOp op, RuleContext &context) {
  addMoved(context, op.getSrc(), expand(op, context), Keeps::AllInOrder);
}

static void reshapeRule(ReshapeOp op, RuleContext &context) {
  addMoved(context, op.getSource(),
           reshape(context, op.getSource(), context.getFacts(op.getShape())),
           Keeps::AllInOrder);
}

//===----------------------------------------------------------------------===//
// Slices and elements
//===----------------------------------------------------------------------===//

static void extractSliceRule(ExtractSliceOp op, RuleContext &context) {
  Shape whole = readRanked(context, op.getSource());
  Shape shape = readSlice(context, op, whole, op.getDroppedDims());
  if (whole.size() != 1 || !holdsIntegers(op) || context.getFailure())
    return addMoved(context, op.getSource(), shape, Keeps::Some);

  // Track the elements of a slice of a 1-D tensor, which may hold sizes.
  const Facts &list = context.getFacts(op.getSource());
  Facts part(shape, list.type, list.origin);
  Dim offset = context.getSizes(op.getMixedOffsets()).front();
  Dim stride = context.getSizes(op.getMixedStrides()).front();
  if (list.elements.empty() || !part.countIfSmall() || !offset.isConstant() ||
      !stride.isConstant())
    return addMoved(context, op.getSource(), shape, Keeps::Some);
  for (int64_t index : llvm::seq(*part.countIfSmall()))
    part.elements.push_back(
        list.elements[(offset + stride * index).getConstant()]);
  context.addFacts(std::move(part));
}

template <typename Op>
static void insertSliceRule(Op op, RuleContext &context) {
  Shape whole = readRanked(context, op.getDest());
  requireShape(context, op.getSource(),
               readSlice(context, op, whole, op.getDroppedDims()),
               "the source");
  if (op->getNumResults() != 0)
    context.addResult(whole);
}

static void extractRule(ExtractOp op, RuleContext &context) {
  SmallVector<Index, 4> place = readIndices(context, op.getIndices());
  requireElement(context, readRanked(context, op.getTensor()), place);
  context.addFacts(
      getElement(context, context.getFacts(op.getTensor()), place));
}

static void insertRule(InsertOp op, RuleContext &context) {
  Shape whole = readRanked(context, op.getDest());
  SmallVector<Index, 4> place = readIndices(context, op.getIndices());
  requireElement(context, whole, place);
  if (place.size() != 1 || !place[0].value.isConstant() || !holdsIntegers(op) ||
      context.getFailure())
    return context.addResult(whole);
  const Facts &before = context.getFacts(op.getDest());
  Index entry = readIndex(context, op.getScalar());
  Origin origin = std::max(before.origin, entry.origin);
  Facts list(whole, before.type,
             origin > Origin::Sizes ? Origin::Data : origin);
  if (std::optional<SmallVector<Dim, 4>> entries = before.getIntegers()) {
    (*entries)[place[0].value.getConstant()] = entry.value;
    list.elements.assign(entries->begin(), entries->end());
  }
  context.addFacts(std::move(list));
}

/// The shape of a gather's result, or of a scatter's source. The rank of that
/// value, `part`, says whether the indexed `axes` are dropped or kept as 1.
static Shape readGathered(RuleContext &context, const Shape &whole,
                          Value indices, ArrayRef<int64_t> axes, Value part) {
  Shape shape = readRanked(context, indices);
  Dim columns = shape.pop_back_val();
  context.same(columns, int64_t(axes.size()), Label::ExtentExpected,
               "the indices", shape.size());
  const Facts &coordinates = context.getFacts(indices);
  for (auto [column, axis] : llvm::enumerate(axes))
    if (!context.getFailure())
      context.requireIndices(coordinates.getRange(shape.size(), column),
                             coordinates.origin, shape.getElementCount() == 0,
                             0, whole[axis], axis);
  bool keepsAxes = cast<ShapedType>(part.getType()).getRank() ==
                   int64_t(shape.size() + whole.size());
  for (auto [axis, extent] : llvm::enumerate(whole))
    if (!llvm::is_contained(axes, int64_t(axis)))
      shape.push_back(extent);
    else if (keepsAxes)
      shape.push_back(1);
  return shape;
}

static void gatherRule(GatherOp op, RuleContext &context) {
  addMoved(context, op.getSource(),
           readGathered(context, readRanked(context, op.getSource()),
                        op.getIndices(), op.getGatherDims(), op.getResult()),
           Keeps::Some);
}

static Shape scatterRule(ScatterOp op, RuleContext &context) {
  Shape whole = readRanked(context, op.getDest());
  requireShape(context, op.getSource(),
               readGathered(context, whole, op.getIndices(),
                            op.getScatterDims(), op.getSource()),
               "the source");
  return whole;
}

void shapecalc::registerTensorShapeRuleExternalModels(
    DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, TensorDialect *) {
    attachShapeRule<bitcastRule, BitcastOp>(*context);
    attachShapeRule<collapseShapeRule, CollapseShapeOp>(*context);
    attachShapeRule<concatRule, ConcatOp>(*context);
    attachShapeRule<expandShapeRule, ExpandShapeOp>(*context);
    attachShapeRule<extractRule, ExtractOp>(*context);
    attachShapeRule<extractSliceRule, ExtractSliceOp>(*context);
    attachShapeRule<fromElementsRule, FromElementsOp>(*context);
    attachShapeRule<gatherRule, GatherOp>(*context);
    attachShapeRule<generateRule, GenerateOp>(*context);
    attachShapeRule<insertRule, InsertOp>(*context);
    attachShapeRule<insertSliceRule<InsertSliceOp>, InsertSliceOp>(*context);
    attachShapeRule<insertSliceRule<ParallelInsertSliceOp>,
                    ParallelInsertSliceOp>(*context);
    attachShapeRule<padRule, PadOp>(*context);
    attachShapeRule<reshapeRule, ReshapeOp>(*context);
    attachShapeRule<scatterRule, ScatterOp>(*context);
    attachShapeRule<splatRule, SplatOp>(*context);
  });
}
