//===- SignatureOps.cpp - Ops whose rule the user writes ------------------===//

#include "OpDefinition.h"
#include "shapecalc/Rules/Signature.h"

using namespace mlir;
using namespace mlir::shapecalc;

#define GET_OP_CLASSES
#include "shapecalc/Dialect/IR/SignatureOps.cpp.inc"

void shapecalc::registerSignatureOps(Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "shapecalc/Dialect/IR/SignatureOps.cpp.inc"
      >(dialect);
}

void AssumeOp::computeShapes(Adaptor op, RuleContext &context) {
  addMovedResult(context, op.getInput(),
                 rules::assume(context, context.getShape(op.getInput()),
                               op.getShape(), op.getWhere().value_or("")),
                 /*hasAll=*/true);
}

void CustomOp::computeShapes(Adaptor op, RuleContext &context) {
  SmallVector<Shape, 2> operands = context.getShapes(op.getInputs());
  auto sizes =
      readSizes(context, "sizes", op.getSizesAttr(), op.getDynamicSizes());
  // A signature does not tell how much work the op does.
  if (Resolution *resolution = context.getResolution();
      resolution && !operands.empty())
    resolution->multiplyAdds = Dim::unknown();
  std::vector<Shape> results;
  if (op.getSignature()) {
    results = rules::custom(
        context, operands,
        {*op.getSignature(), op.getWhere().value_or(""), std::move(sizes)});
  } else {
    context.require(!op.getWhere(), Label::ClauseMissing,
                    "a 'signature' for the names in 'where'");
    context.giveUp();
    results.assign(context.getDeclaredResultCount().value_or(1),
                   Shape::unranked());
  }
  for (Shape &result : results)
    context.addResult(std::move(result));
}
