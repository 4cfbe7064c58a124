//===- Shapecalc.h - The shapecalc dialect --------------------------------===//

#ifndef SHAPECALC_DIALECT_IR_SHAPECALC_H
#define SHAPECALC_DIALECT_IR_SHAPECALC_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"
#include "shapecalc/Dialect/IR/Clauses.h"
#include "shapecalc/Interfaces/ShapeRuleOpInterface.h"
#include "shapecalc/Rules/Resizing.h"
#include "shapecalc/Rules/WindowOptions.h"

#include "shapecalc/Dialect/IR/Dialect.h.inc"

namespace mlir::shapecalc {
class RuleInputs;
namespace detail {
struct ClausesAttrStorage;

/// `InferTypeOpInterface` without its verifier, which would run the rule again.
template <typename ConcreteOp>
struct InfersTypes : InferTypeOpInterface::Trait<ConcreteOp> {
  static LogicalResult verifyRegionTrait(Operation *) { return success(); }
};

template <typename ConcreteOp>
struct FailsOnElements : OpTrait::TraitBase<ConcreteOp, FailsOnElements> {};
} // namespace detail
} // namespace mlir::shapecalc

#define GET_ATTRDEF_CLASSES
#include "shapecalc/Dialect/IR/Attributes.h.inc"

#include "shapecalc/Dialect/IR/OpInterfaces.h.inc"

#define GET_OP_CLASSES
#include "shapecalc/Dialect/IR/Ops.h.inc"

#endif // SHAPECALC_DIALECT_IR_SHAPECALC_H
