//===- ReshapingOps.cpp - Ops that reshape, reorder or stretch one tensor -===//

#include "OpDefinition.h"
#include "shapecalc/Rules/Algebra.h"
#include "shapecalc/Rules/Reshaping.h"

using namespace mlir;
using namespace mlir::shapecalc;

#define GET_OP_CLASSES
#include "shapecalc/Dialect/IR/ReshapingOps.cpp.inc"

void shapecalc::registerReshapingOps(Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "shapecalc/Dialect/IR/ReshapingOps.cpp.inc"
      >(dialect);
}

void BroadcastOp::computeShapes(Adaptor op, RuleContext &context) {
  Shape input = context.getShape(op.getInput());
  auto to = readSizes(context, "to", op.getToAttr(), op.getDynamicTo());
  addMovedResult(context, op.getInput(), rules::broadcast(context, input, to),
                 /*hasAll=*/false);
}

void ReshapeOp::computeShapes(Adaptor op, RuleContext &context) {
  Shape input = context.getShape(op.getInput());
  auto to = readSizes(context, "to", op.getToAttr(), op.getDynamicTo());
  // Only a literal -1 means "infer". An operand that is -1 is an error.
  for (auto [axis, entry, size] : llvm::enumerate(op.getTo(), to))
    context.require(entry == -1 || !size.is(-1), Label::EntryNonNegative, "to",
                    axis, -1);
  addMovedResult(context, op.getInput(), rules::reshape(context, input, to),
                 /*hasAll=*/true);
}

void FlattenOp::computeShapes(Adaptor op, RuleContext &context) {
  addMovedResult(context, op.getInput(),
                 rules::flatten(context, context.getShape(op.getInput()),
                                op.getFrom().value_or(0), op.getTo()),
                 /*hasAll=*/true);
}

void SqueezeOp::computeShapes(Adaptor op, RuleContext &context) {
  Shape input = context.getShape(op.getInput());
  Shape result = context.getDeclaredShape();
  if (op.getAxes())
    result = rules::squeeze(context, input, *op.getAxes());
  else if (result.hasRank())
    result = rules::squeezeToRank(context, input, result.size());
  else
    result = rules::squeezeAll(context, input);
  addMovedResult(context, op.getInput(), result, /*hasAll=*/true);
}

void UnsqueezeOp::computeShapes(Adaptor op, RuleContext &context) {
  addMovedResult(
      context, op.getInput(),
      rules::unsqueeze(context, context.getShape(op.getInput()), op.getAxes()),
      /*hasAll=*/true);
}

void TransposeOp::computeShapes(Adaptor op, RuleContext &context) {
  addMovedResult(context, op.getInput(),
                 rules::transpose(context, context.getShape(op.getInput()),
                                  op.getPermutation()),
                 /*hasAll=*/true);
}

void FlipOp::computeShapes(Adaptor op, RuleContext &context) {
  addMovedResult(
      context, op.getInput(),
      rules::flip(context, context.getShape(op.getInput()), op.getAxes()),
      /*hasAll=*/true);
}

void PadOp::build(OpBuilder &builder, OperationState &state, Value input,
                  ArrayRef<OpFoldResult> padding, PadModeAttr mode,
                  Attribute padValue) {
  SizeList pads(builder, padding);
  build(builder, state, getUnrankedType(input), input, pads.values,
        pads.entries, mode, padValue);
  inferResultTypes(state);
}

void PadOp::computeShapes(Adaptor op, RuleContext &context) {
  Shape input = context.getShape(op.getInput());
  SmallVector<Padding, 4> padding;
  readPadding(context, op.getPaddingAttr(), op.getDynamicPadding(), padding);
  context.addResult(rules::pad(context, input, padding, op.getMode()),
                    getTensorElements(op.getInput()));
}

void TileOp::computeShapes(Adaptor op, RuleContext &context) {
  Shape input = context.getShape(op.getInput());
  auto repeats = readSizes(context, "repeats", op.getRepeatsAttr(),
                           op.getDynamicRepeats());
  addMovedResult(context, op.getInput(), rules::tile(context, input, repeats),
                 /*hasAll=*/false);
}

void DilateOp::computeShapes(Adaptor op, RuleContext &context) {
  Shape input = context.getShape(op.getInput());
  auto dilations = readSizes(context, "dilations", op.getDilationsAttr(),
                             op.getDynamicDilations());
  context.addResult(rules::dilate(context, input, dilations),
                    getTensorElements(op.getInput()));
}
