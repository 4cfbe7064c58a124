//===- RuntimeChecks.cpp - Asserting what is not proved -------------------===//

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "shapecalc/Interfaces/LocalShapes.h"

using namespace mlir;
using namespace mlir::shapecalc;

void shapecalc::detail::emitRuntimeChecks(
    Operation *op, OpBuilder &builder, Location location,
    function_ref<std::string(Operation *, StringRef)> describe) {
  auto function = op->getParentOfType<FunctionOpInterface>();
  if (function && function->hasAttr(guardedAttrName))
    return;

  LocalShapes rule(cast<ShapeRuleOpInterface>(op));
  // The arithmetic for one check must not rely on those that come after it.
  rule.forgetAssumptions();
  DimEmitter emitter = rule.createEmitter(builder);
  auto check = [&](const Condition &condition) {
    cf::AssertOp::create(builder, location,
                         emitter.emitTruth(condition.predicate),
                         describe(op, condition.str()));
  };
  llvm::for_each(rule.getOpenConditions(), check);
  if (const Condition *failure = rule.getFailure())
    check(*failure);
}

Speculation::Speculatability
shapecalc::detail::getSpeculatability(Operation *op) {
  return LocalShapes(cast<ShapeRuleOpInterface>(op)).isAlwaysValid()
             ? Speculation::Speculatable
             : Speculation::NotSpeculatable;
}
