//===- ExtractShapeFunctions.cpp - Output sizes from input sizes ----------===//

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "shapecalc/Analysis/Explanations.h"
#include "shapecalc/Analysis/Program.h"
#include "shapecalc/Interfaces/DimEmitter.h"
#include "shapecalc/Symbolic/AvoidZeroDivisors.h"
#include "shapecalc/Transforms/Passes.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::shapecalc {
#define GEN_PASS_DEF_EXTRACTSHAPEFUNCTIONSPASS
#include "shapecalc/Transforms/Passes.h.inc"
} // namespace mlir::shapecalc

using namespace mlir;
using namespace mlir::shapecalc;

static LogicalResult extract(FunctionOpInterface function,
                             SymbolTableCollection &symbols) {
  if (llvm::none_of(function.getResultTypes(), llvm::IsaPred<TensorType>))
    return success();
  AnalysisOptions options;
  options.countsWork = options.assumesDefaults = false;
  ShapeAnalysis analysis(function, {}, &symbols, options);
  if (failed(verifyAccepts(analysis)))
    return failure();

  OpBuilder builder(function.getContext());
  Location location = function.getLoc();
  auto body = std::make_unique<Block>();
  DenseMap<Dim, Value> parameters;
  for (const InputSize &input : analysis.getInputs())
    if (input.size.isSymbolic() && !parameters.contains(input.size) &&
        !isa<BaseMemRefType>(input.argument.getType()))
      parameters[input.size] = body->addArgument(
          builder.getIndexType(),
          NameLoc::get(builder.getStringAttr(input.name), location));

  SmallVector<Dim> extents;
  auto isKnown = [&](Dim extent) {
    return DimEmitter::canEmit(extent) &&
           llvm::all_of(getSymbols(extent), [&](Dim symbol) {
             return parameters.contains(symbol);
           });
  };
  for (unsigned index = 0; index < function.getNumResults(); ++index) {
    const Shape *shape = analysis.getResultShape(index);
    if (!isa<TensorType>(function.getResultTypes()[index]))
      continue;
    if (!shape->hasRank() || !llvm::all_of(*shape, isKnown))
      return emitError(location)
             << "result " << index << " of '" << function.getName()
             << "' has the shape " << shape->str()
             << ", which does not follow from the input sizes";
    llvm::append_range(extents, *shape);
  }

  std::string name = function.getName().str() + "_shape";
  SymbolTable &table = symbols.getSymbolTable(function->getParentOp());
  if (Operation *existing = table.lookup(name))
    return emitError(existing->getLoc())
           << "'" << name << "' is in the way of the shape function of '"
           << function.getName() << "'";
  builder.setInsertionPointToEnd(body.get());
  DimEmitter emitter(builder, location,
                     [&](Dim symbol) { return parameters.at(symbol); });
  AvoidZeroDivisors makeSafe;
  SmallVector<Value> results = llvm::map_to_vector(
      extents, [&](Dim extent) { return emitter.emitValue(makeSafe(extent)); });
  func::ReturnOp::create(builder, location, results);

  auto companion = func::FuncOp::create(
      location, name,
      builder.getFunctionType(body->getArgumentTypes(), ValueRange(results)));
  companion.getBody().push_back(body.release());
  table.insert(companion, std::next(function->getIterator()));
  return success();
}

namespace {
struct ExtractShapeFunctionsPass
    : shapecalc::impl::ExtractShapeFunctionsPassBase<
          ExtractShapeFunctionsPass> {
  using Base::Base;

  void runOnOperation() override {
    Program program(getOperation());
    if (failed(program.bindInputs("", "", entry)))
      return signalPassFailure();
    for (Program::Function &function : program.functions)
      if ((entry.empty() ? !function.isPrivate : function.isChosen) &&
          failed(extract(function.op, program.symbols)))
        signalPassFailure();
  }
};
} // namespace
