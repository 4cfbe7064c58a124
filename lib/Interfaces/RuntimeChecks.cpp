//===- RuntimeChecks.cpp - Asserting what is not proved -------------------===//

#include "OverflowGuard.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace mlir;
using namespace mlir::shapecalc;

void shapecalc::detail::emitRuntimeChecks(
    Operation *op, OpBuilder &builder, Location location,
    function_ref<std::string(Operation *, StringRef)> describe) {
  auto function = op->getParentOfType<FunctionOpInterface>();
  if (function && function->hasAttr(guardedAttrName))
    return;

  LocalShapes rule(cast<ShapeRuleOpInterface>(op));
  SmallVector<const Condition *> unchecked = rule.findUncheckedConditions();
  DimEmitter emitter = rule.createEmitter(builder);
  auto check = [&](Value holds, const Condition &condition) {
    cf::AssertOp::create(builder, location, holds,
                         describe(op, condition.str()));
  };
  auto checkOverflow = [&](Value holds) {
    check(holds, {Label::Overflow,
                  Predicate::unknown(),
                  {"a size computed from the clauses", Dim::unknown()}});
  };
  OverflowGuard overflow(rule, emitter, builder, location, checkOverflow);
  bool hasSizes = llvm::any_of(op->getOperandTypes(),
                               [](Type type) { return type.isIntOrIndex(); });

  for (const Condition &condition : llvm::make_pointee_range(unchecked)) {
    if (hasSizes)
      overflow.guard(condition.predicate);
    check(emitter.emitTruth(condition.predicate), condition);
    DimContext::assume(condition.predicate);
  }
  if (const Condition *failure = rule.getFailure())
    return check(emitter.emitTruth(false), *failure);
  if (hasSizes)
    for (const RuleContext::Result &result : rule.getResults())
      for (Dim extent : result.shape)
        overflow.guard(extent);
}

Speculation::Speculatability
shapecalc::detail::getSpeculatability(Operation *op) {
  return LocalShapes(cast<ShapeRuleOpInterface>(op)).isAlwaysValid()
             ? Speculation::Speculatable
             : Speculation::NotSpeculatable;
}
