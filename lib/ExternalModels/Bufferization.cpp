//===- Bufferization.cpp - Shape rules of the bufferization dialect -------===//

#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "Views.h"
#include "shapecalc/ExternalModels/ExternalModels.h"
#include "shapecalc/Interfaces/Buffers.h"

using namespace mlir;
using namespace mlir::bufferization;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::upstream;

/// The result starts out as a copy of the first operand.
static void copyRule(Operation *op, RuleContext &context) {
  Value source = op->getOperand(0), copy = op->getResult(0);
  if (isa<TensorType>(copy.getType()) || !holdsIntegers(copy) ||
      !mayBeWritten(copy))
    return addMoved(context, source, context.getShape(source),
                    Keeps::AllInOrder);
  context.addFacts(
      {context.getShape(source), getTypeFacts(copy.getType()).type});
}

static void allocTensorRule(AllocTensorOp op, RuleContext &context) {
  if (op.getCopy())
    return copyRule(op, context);
  context.addResult(
      readResultType(context, op.getType(), op.getDynamicSizes()));
}

static void materializeRule(MaterializeInDestinationOp op,
                            RuleContext &context) {
  Shape shape =
      requireShape(context, op.getDest(), context.getShape(op.getSource()),
                   "the destination");
  if (op.getResult())
    addMoved(context, op.getSource(), shape, Keeps::AllInOrder);
}

void shapecalc::registerBufferizationShapeRuleExternalModels(
    DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, BufferizationDialect *) {
    attachShapeRule<allocTensorRule, AllocTensorOp>(*context);
    attachShapeRule<copyRule, CloneOp, ToBufferOp, ToTensorOp>(*context);
    attachShapeRule<declaredTypesRule, DeallocOp, DeallocTensorOp>(*context);
    attachShapeRule<materializeRule, MaterializeInDestinationOp>(*context);
  });
}
