//===- ImageOps.cpp - Other ops on images ---------------------------------===//

#include "OpDefinition.h"
#include "shapecalc/Rules/Image.h"

using namespace mlir;
using namespace mlir::shapecalc;

#define GET_OP_CLASSES
#include "shapecalc/Dialect/IR/ImageOps.cpp.inc"

void shapecalc::registerImageOps(Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "shapecalc/Dialect/IR/ImageOps.cpp.inc"
      >(dialect);
}

void PoolOp::build(OpBuilder &builder, OperationState &state, PoolKind kind,
                   Value input, ArrayRef<OpFoldResult> window,
                   const Sliding &sliding, Rounding rounding, bool countPadding,
                   bool withIndices) {
  SlidingLists lists(builder, sliding);
  SizeList taps(builder, window);
  Type indices =
      withIndices ? UnrankedTensorType::get(builder.getI64Type()) : Type();
  build(builder, state, getUnrankedType(input), indices, input, taps.values,
        lists.strides.values, lists.padding.values, lists.dilations.values,
        kind, taps.entries, lists.strides.getUnlessEmpty(),
        lists.padding.getUnlessEmpty(), sliding.paddingMode,
        lists.dilations.getUnlessEmpty(), sliding.dataLayout, rounding,
        countPadding, withIndices);
  inferResultTypes(state);
}

void PoolOp::computeShapes(Adaptor op, RuleContext &context) {
  bool withIndices = op.getProperties().with_indices != nullptr;
  context.require(!withIndices || op.getKind() == PoolKind::Max, Label::Form,
                  "has the clause 'with_indices' only with the kind 'max'");
  Shape input = context.getShape(op.getInput());
  WindowReader reader(context);
  reader.readWindow(op);
  reader.readSliding(op);
  reader.readRounding(op.getProperties().rounding);
  Type elements = getTensorElements(op.getInput());
  context.addResult(rules::pool(context, input, reader.options), elements);
  if (withIndices)
    context.addResult(context.getResults().front().shape,
                      IntegerType::get(elements.getContext(), 64));
}

/// For `unpool` and `roi_align`: an image, a second tensor and an
/// `output_size`.
template <typename Adaptor>
static void resample(Adaptor &op, Value other, RuleContext &context,
                     decltype(rules::unpool) rule) {
  Shape input = context.getShape(op.getInput()),
        second = context.getShape(other);
  WindowReader reader(context);
  reader.readOutputSize(op);
  reader.readLayouts(op.getDataLayoutAttr());
  context.addResult(rule(context, input, second, reader.options),
                    getTensorElements(op.getInput()));
}

void UnpoolOp::build(OpBuilder &builder, OperationState &state, Value input,
                     Value indices, ArrayRef<OpFoldResult> outputSize,
                     StringAttr dataLayout) {
  SizeList size(builder, outputSize);
  build(builder, state, getUnrankedType(input), input, indices, size.values,
        size.entries, dataLayout);
  inferResultTypes(state);
}

void UnpoolOp::computeShapes(Adaptor op, RuleContext &context) {
  requireIntegerElements(context, op.getIndices(), "the indices");
  resample(op, op.getIndices(), context, rules::unpool);
}

void RoiAlignOp::build(OpBuilder &builder, OperationState &state, Value input,
                       Value boxes, ArrayRef<OpFoldResult> outputSize,
                       StringAttr dataLayout) {
  SizeList size(builder, outputSize);
  build(builder, state, getUnrankedType(input), input, boxes, size.values,
        size.entries, dataLayout);
  inferResultTypes(state);
}

void RoiAlignOp::computeShapes(Adaptor op, RuleContext &context) {
  resample(op, op.getBoxes(), context, rules::roiAlign);
}

template <typename Adaptor>
static void moveBlocks(Adaptor &op, RuleContext &context,
                       decltype(rules::spaceToDepth) rule,
                       DenseI64ArrayAttr padding = {},
                       ValueRange dynamicPadding = {}) {
  Shape input = context.getShape(op.getInput());
  WindowReader reader(context);
  reader.readList("block", op.getBlockAttr(), {}, reader.options.block);
  reader.readPadding(padding, dynamicPadding);
  reader.readLayouts(op.getDataLayoutAttr());
  context.addResult(rule(context, input, reader.options),
                    getTensorElements(op.getInput()));
}

void SpaceToDepthOp::computeShapes(Adaptor op, RuleContext &context) {
  moveBlocks(op, context, rules::spaceToDepth);
}

void DepthToSpaceOp::computeShapes(Adaptor op, RuleContext &context) {
  moveBlocks(op, context, rules::depthToSpace);
}

void SpaceToBatchOp::computeShapes(Adaptor op, RuleContext &context) {
  moveBlocks(op, context, rules::spaceToBatch, op.getPaddingAttr(),
             op.getDynamicPadding());
}

void BatchToSpaceOp::computeShapes(Adaptor op, RuleContext &context) {
  moveBlocks(op, context, rules::batchToSpace, op.getPaddingAttr(),
             op.getDynamicPadding());
}

void PriorBoxOp::computeShapes(Adaptor op, RuleContext &context) {
  WindowReader reader(context);
  reader.readLayouts(op.getDataLayoutAttr());
  int64_t maxSizes = op.getMaxSizes() ? op.getMaxSizes()->size() : 0;
  context.addResult(rules::priorBox(context, context.getShape(op.getInput()),
                                    {int64_t(op.getMinSizes().size()), maxSizes,
                                     int64_t(op.getAspectRatios().size()),
                                     reader.options.dataLayout}),
                    getTensorElements(op.getInput()));
}
