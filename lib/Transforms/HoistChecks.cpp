//===- HoistChecks.cpp - One check for a whole function -------------------===//

#include "HoistChecks.h"
#include "AvoidZeroDivisors.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "shapecalc/Interfaces/DimEmitter.h"
#include "shapecalc/Interfaces/ShapeRuleOpInterface.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;

void shapecalc::hoistChecks(ShapeAnalysis &analysis) {
  FunctionOpInterface function = analysis.getFunction();
  if (function->hasAttr(guardedAttrName))
    return;
  Location location = function.getLoc();
  if (!analysis.isExact()) {
    InFlightDiagnostic remark =
        emitRemark(location)
        << "the checks of '" << function.getName()
        << "' stay at their ops, because its accepted sizes are not exact";
    if (Operation *op = analysis.findInexactOp())
      remark.attachNote(op->getLoc())
          << "what '" << op->getName() << "' needs is not known";
    return;
  }

  auto builder = OpBuilder::atBlockBegin(&function.front());
  auto read = [&](const InputSize &input) {
    return builder.createOrFold<tensor::DimOp>(location, input.argument,
                                               *input.axis);
  };
  DenseMap<Dim, const InputSize *> firstOfSize;
  for (const InputSize &input : analysis.getInputs())
    if (input.axis && input.size.isSymbolic())
      firstOfSize.try_emplace(input.size, &input);
  DimEmitter emitter(builder, location,
                     [&](Dim symbol) { return read(*firstOfSize.at(symbol)); });
  auto check = [&](Value holds, const Twine &what) {
    cf::AssertOp::create(builder, location, holds,
                         ("'" + function.getName() + "' " + what).str());
  };

  // The accepted sizes are only as good as what the arguments' names state.
  for (BlockArgument argument : function.getArguments()) {
    auto names = function.getArgAttrOfType<ShapeNamesAttrInterface>(
        argument.getArgNumber(), shapeNamesAttrName);
    if (!names || !isa<UnrankedTensorType>(argument.getType()))
      continue;
    size_t rank = names.getEntries().size();
    Value found = tensor::RankOp::create(builder, location, argument);
    check(arith::CmpIOp::create(builder, location, arith::CmpIPredicate::eq,
                                found, emitter.emitValue(rank)),
          "needs argument " + Twine(argument.getArgNumber()) +
              " to have rank " + Twine(rank));
  }
  Value holds;
  SmallVector<std::string> needs;
  auto require = [&](Value next, std::string need) {
    needs.push_back(std::move(need));
    holds =
        holds ? arith::AndIOp::create(builder, location, holds, next) : next;
  };
  for (const InputSize &input : analysis.getInputs()) {
    auto type = dyn_cast<RankedTensorType>(input.argument.getType());
    if (!input.axis || firstOfSize.lookup(input.size) == &input ||
        (type && !type.isDynamicDim(*input.axis)))
      continue;
    Value found = read(input);
    require(arith::CmpIOp::create(builder, location, arith::CmpIPredicate::eq,
                                  found, emitter.emitValue(input.size)),
            "axis " + std::to_string(*input.axis) + " of argument " +
                std::to_string(input.argument.getArgNumber()) +
                " == " + input.size.str());
  }

  AvoidZeroDivisors makeSafe;
  for (const Solver::Clause &clause : analysis.getSolver().getClauses())
    require(emitter.emitTruth(makeSafe(clause.predicate)),
            clause.predicate.str());
  if (holds)
    check(holds, "accepts only " + llvm::join(needs, ", "));
  function->setAttr(guardedAttrName, builder.getUnitAttr());
}
