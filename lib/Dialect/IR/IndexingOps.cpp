//===- IndexingOps.cpp - Ops that join, cut or pick from tensors ----------===//

#include "OpDefinition.h"
#include "shapecalc/Rules/Indexing.h"
#include "shapecalc/Rules/Joining.h"

using namespace mlir;
using namespace mlir::shapecalc;

#define GET_OP_CLASSES
#include "shapecalc/Dialect/IR/IndexingOps.cpp.inc"

void shapecalc::registerIndexingOps(Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "shapecalc/Dialect/IR/IndexingOps.cpp.inc"
      >(dialect);
}

static void join(RuleContext &context, ValueRange inputs, int64_t axis,
                 decltype(rules::concat) rule) {
  if (!requireTensorCount(context, inputs.size(), 1, std::nullopt))
    return;
  Type elements = requireSharedElements(context, inputs);
  context.addResult(rule(context, context.getShapes(inputs), axis), elements);
}

void ConcatOp::computeShapes(Adaptor op, RuleContext &context) {
  join(context, op.getInputs(), op.getAxis(), rules::concat);
}

void StackOp::computeShapes(Adaptor op, RuleContext &context) {
  join(context, op.getInputs(), op.getAxis(), rules::stack);
}

static void addPieces(RuleContext &context, Value input,
                      std::vector<Shape> pieces) {
  for (Shape &piece : pieces)
    addMovedResult(context, input, std::move(piece), /*hasAll=*/false);
}

void SplitOp::build(OpBuilder &builder, OperationState &state, Value input,
                    int64_t axis, ArrayRef<OpFoldResult> sizes) {
  SizeList list(builder, sizes);
  build(builder, state, SmallVector<Type>(sizes.size(), getUnrankedType(input)),
        input, list.values, builder.getI64IntegerAttr(axis), list.entries,
        /*parts=*/{});
  inferResultTypes(state);
}

void SplitOp::computeShapes(Adaptor op, RuleContext &context) {
  Shape input = context.getShape(op.getInput());
  std::optional<int64_t> parts = op.getParts();
  bool hasSizes = op.getSizes().has_value();
  context.require(parts || hasSizes, Label::ClauseMissing,
                  "'sizes' or 'parts'");
  context.require(!parts || !hasSizes, Label::ClauseConflict, "sizes", "parts");
  auto sizes =
      readSizes(context, "sizes", op.getSizesAttr(), op.getDynamicSizes());
  addPieces(context, op.getInput(),
            parts ? rules::splitEvenly(context, input, op.getAxis(), *parts)
                  : rules::split(context, input, op.getAxis(), sizes));
}

void UnstackOp::build(OpBuilder &builder, OperationState &state, Value input,
                      int64_t axis) {
  build(builder, state, TypeRange(getUnrankedType(input)), input,
        builder.getI64IntegerAttr(axis));
  inferResultTypes(state);
}

void UnstackOp::computeShapes(Adaptor op, RuleContext &context) {
  addPieces(context, op.getInput(),
            rules::unstack(context, context.getShape(op.getInput()),
                           op.getAxis(), context.getDeclaredResultCount()));
}

void SliceOp::build(OpBuilder &builder, OperationState &state, Value input,
                    ArrayRef<OpFoldResult> starts, ArrayRef<OpFoldResult> ends,
                    ArrayRef<OpFoldResult> steps, DenseI64ArrayAttr axes) {
  SizeList from(builder, starts), to(builder, ends), by(builder, steps);
  build(builder, state, getUnrankedType(input), input, from.values, to.values,
        by.values, from.entries, to.entries, by.getUnlessEmpty(), axes);
  inferResultTypes(state);
}

bool SliceOp::dropDefaultLists(Properties &properties, ValueRange) {
  return isFilledWith(properties.steps, defaultStep) && properties.starts &&
         properties.steps.size() == properties.starts.size() &&
         std::exchange(properties.steps, {});
}

void SliceOp::computeShapes(Adaptor op, RuleContext &context) {
  Shape input = context.getShape(op.getInput());
  rules::SliceOptions options = {
      readSizes(context, "starts", op.getStartsAttr(), op.getDynamicStarts()),
      readSizes(context, "ends", op.getEndsAttr(), op.getDynamicEnds()),
      readOptionalSizes(context, "steps", op.getStepsAttr(),
                        op.getDynamicSteps()),
      readAxes(op.getAxesAttr())};
  addMovedResult(context, op.getInput(), rules::slice(context, input, options),
                 /*hasAll=*/false);
}

void InsertSliceOp::build(OpBuilder &builder, OperationState &state, Value part,
                          Value whole, ArrayRef<OpFoldResult> offsets) {
  SizeList list(builder, offsets);
  build(builder, state, getUnrankedType(part), part, whole, list.values,
        list.entries);
  inferResultTypes(state);
}

void InsertSliceOp::computeShapes(Adaptor op, RuleContext &context) {
  Type elements =
      requireSharedElements(context, op.getOperands().take_front(2));
  Shape part = context.getShape(op.getPart());
  Shape whole = context.getShape(op.getWhole());
  auto offsets = readSizes(context, "offsets", op.getOffsetsAttr(),
                           op.getDynamicOffsets());
  context.addResult(rules::insertSlice(context, part, whole, offsets),
                    elements);
}

static void pick(RuleContext &context, Value input, Value indices, int64_t axis,
                 decltype(rules::gather) rule) {
  requireIntegerElements(context, indices, "the indices");
  Shape shape = context.getShape(input);
  Shape result = rule(context, shape, context.getShape(indices), axis);
  if (shape.hasRank() && !context.getFailure()) {
    size_t picked = axis < 0 ? axis + shape.size() : axis;
    Predicate isEmpty = result.hasRank() ? false : Predicate::unknown();
    for (Dim extent : result)
      isEmpty = isEmpty || extent == 0;
    // A negative index counts from the end.
    const Facts &facts = context.getFacts(indices);
    context.requireIndices(facts.getRange(), facts.origin, isEmpty,
                           -shape[picked], shape[picked], picked);
  }
  addMovedResult(context, input, std::move(result), /*hasAll=*/false);
}

void GatherOp::computeShapes(Adaptor op, RuleContext &context) {
  pick(context, op.getInput(), op.getIndices(), op.getAxis(), rules::gather);
}

void GatherElementsOp::computeShapes(Adaptor op, RuleContext &context) {
  pick(context, op.getInput(), op.getIndices(), op.getAxis(),
       rules::gatherElements);
}
