//===- ElementTypes.cpp - Writes element types into the IR ----------------===//

#include "mlir/Interfaces/CallInterfaces.h"
#include "shapecalc/Analysis/Explanations.h"
#include "shapecalc/ONNX/IR/Dialect.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

static Type getType(const Facts &facts, MLIRContext *context) {
  switch (facts.kind) {
  case Facts::Kind::Tensor:
    return UnrankedTensorType::get(getElementType(facts.type, context));
  case Facts::Kind::Sequence:
    return SequenceType::get(context, getType(facts.getAnyItem(), context));
  case Facts::Kind::Optional:
    return OptionalType::get(context, getType(facts.getAnyItem(), context));
  case Facts::Kind::Other:
    return OtherType::get(context);
  }
  llvm_unreachable("all kinds are covered");
}

static LogicalResult inferFunction(FunctionOpInterface function,
                                   SymbolTableCollection &symbols) {
  AnalysisOptions options;
  options.countsWork = options.assumesDefaults = false;
  ShapeAnalysis analysis(function, {}, &symbols, options);
  if (const Requirement *failure = analysis.getFailure())
    return emitFailure(*failure);

  MLIRContext *context = function.getContext();
  Type unknown = getType(Facts(), context);
  auto infer = [&](Value value) {
    // Leave a call's operands untyped, since the callee is shared between calls
    // with different element types.
    if (value.getType() == unknown &&
        llvm::none_of(value.getUsers(), llvm::IsaPred<CallOpInterface>))
      value.setType(getType(analysis.getFacts(value), context));
  };
  function.walk([&](NodeOp node) {
    llvm::for_each(node.getResults(), infer);
    for (Region &graph : node.getGraphs())
      llvm::for_each(graph.getArguments(), infer);
  });
  function.setType(function.cloneTypeWith(
      function.getArgumentTypes(),
      function.front().getTerminator()->getOperandTypes()));
  return success();
}

LogicalResult onnx::inferElementTypes(ModuleOp module) {
  SymbolTableCollection symbols;
  for (auto function : module.getOps<FunctionOpInterface>())
    if (function.isPublic() && failed(inferFunction(function, symbols)))
      return failure();
  return success();
}
