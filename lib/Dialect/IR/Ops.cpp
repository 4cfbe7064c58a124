//===- Ops.cpp - The generated classes of the ops -------------------------===//

#include "RuleInputs.h"
#include "Syntax.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::shapecalc;

static void addInferredTypes(OperationState &state,
                             decltype(ConvOp::inferReturnTypes) infer) {
  if (succeeded(infer(state.getContext(), std::nullopt, state.operands, {},
                      state.getRawProperties(), {}, state.types)))
    return;
  Type elements = state.operands.empty()
                      ? Float32Type::get(state.getContext())
                      : getElementTypeOrSelf(state.operands.front());
  state.types.assign(1, UnrankedTensorType::get(elements));
}

#define GET_OP_CLASSES
#include "shapecalc/Dialect/IR/Ops.cpp.inc"

void ShapecalcDialect::registerOperations() {
  addOperations<
#define GET_OP_LIST
#include "shapecalc/Dialect/IR/Ops.cpp.inc"
      >();
}
