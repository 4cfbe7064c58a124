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
  context.addResult(rules::broadcast(context, input, to),
                    getTensorElements(op.getInput()));
}

void ReshapeOp::computeShapes(Adaptor op, RuleContext &context) {
  Shape input = context.getShape(op.getInput());
  auto to = readSizes(context, "to", op.getToAttr(), op.getDynamicTo());
  // Only a literal asks to be solved for, though a value may be a constant.
  for (auto [axis, entry, size] : llvm::enumerate(op.getTo(), to))
    context.require(entry == -1 || !size.is(-1), Label::EntryNonNegative, "to",
                    axis, -1);
  context.addResult(rules::reshape(context, input, to),
                    getTensorElements(op.getInput()));
}

void FlattenOp::computeShapes(Adaptor op, RuleContext &context) {
  context.addResult(rules::flatten(context, context.getShape(op.getInput()),
                                   op.getFrom().value_or(0), op.getTo()),
                    getTensorElements(op.getInput()));
}

void SqueezeOp::computeShapes(Adaptor op, RuleContext &context) {
  Shape input = context.getShape(op.getInput());
  context.addResult(op.getAxes() ? rules::squeeze(context, input, *op.getAxes())
                                 : rules::squeezeAll(context, input),
                    getTensorElements(op.getInput()));
}

void UnsqueezeOp::computeShapes(Adaptor op, RuleContext &context) {
  context.addResult(
      rules::unsqueeze(context, context.getShape(op.getInput()), op.getAxes()),
      getTensorElements(op.getInput()));
}

void TransposeOp::computeShapes(Adaptor op, RuleContext &context) {
  context.addResult(rules::transpose(context, context.getShape(op.getInput()),
                                     op.getPermutation()),
                    getTensorElements(op.getInput()));
}

void FlipOp::computeShapes(Adaptor op, RuleContext &context) {
  context.addResult(
      rules::flip(context, context.getShape(op.getInput()), op.getAxes()),
      getTensorElements(op.getInput()));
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
  context.addResult(rules::tile(context, input, repeats),
                    getTensorElements(op.getInput()));
}

void DilateOp::computeShapes(Adaptor op, RuleContext &context) {
  Shape input = context.getShape(op.getInput());
  auto dilations = readSizes(context, "dilations", op.getDilationsAttr(),
                             op.getDynamicDilations());
  context.addResult(rules::dilate(context, input, dilations),
                    getTensorElements(op.getInput()));
}
