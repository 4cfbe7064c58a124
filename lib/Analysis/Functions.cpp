//===- Functions.cpp - Calls and returns ----------------------------------===//

#include "Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::shapecalc;
using shapecalc::detail::Interpreter;

SmallVector<const Facts *> Interpreter::visitBody(FunctionOpInterface callee) {
  activeFrames[callee] = frame;
  SmallVector<Exit, 1> exits = visitRegion(callee.getFunctionBody());
  activeFrames.erase(callee);
  llvm::erase_if(exits, [&](const Exit &exit) {
    return exit.terminator->getNumOperands() != callee.getNumResults();
  });

  SmallVector<const Facts *> returned;
  for (auto [index, type] : llvm::enumerate(callee.getResultTypes())) {
    SmallVector<Incoming, 1> incoming;
    for (const Exit &exit : exits)
      incoming.emplace_back(exit.path,
                            lookUp(exit.terminator->getOperand(index)));
    returned.push_back(join(incoming, type));
  }
  checkRecursion(callee, returned);
  return returned;
}

/// Checks the result types that were assumed for recursive calls. If the body
/// returns those types, they hold at every depth, by induction. If not, widens
/// them to cover what it returned, and requests another sweep.
void Interpreter::checkRecursion(FunctionOpInterface callee,
                                 ArrayRef<const Facts *> returned) {
  auto found = loops->recursiveResults.find(callee);
  if (found == loops->recursiveResults.end())
    return;
  SmallVector<Type> types(callee.getResultTypes());
  for (auto [index, type] : llvm::enumerate(types)) {
    if (!isa<TensorType>(type) || loops->distrustsLoops)
      continue;
    Shape shape = returned[index]->shape;
    if (!found->second.empty())
      shape = getCommonShape(shape, getTypeShape(found->second[index]));
    type = refineType(type, shape);
  }
  isStable &= found->second == types;
  found->second = types;
}

void Interpreter::visitRecursiveCall(CallOpInterface call,
                                     FunctionOpInterface callee,
                                     Frame &calleeFrame) {
  giveUp(call, "it is a recursive call");
  for (auto [argument, operand] :
       llvm::zip_equal(callee.getArguments(), call.getArgOperands()))
    if (isa<TensorType>(operand.getType()) &&
        table.internShapeOf(lookUp(operand)) !=
            table.internShapeOf(calleeFrame.at(argument))) {
      changingRecursions.insert(callee);
      return;
    }
  auto [assumed, isNew] = loops->recursiveResults.try_emplace(callee);
  isStable &= !isNew;
  if (!pending)
    pending = table.add(Facts());
  for (OpResult result : call->getResults())
    if (isa<TensorType>(result.getType()))
      set(result, assumed->second.empty()
                      ? pending
                      : getUnknown(assumed->second[result.getResultNumber()]));
}

/// Whether some part of `facts` besides the extents may hold an opaque size.
static bool mayHideOpaque(const Facts &facts) {
  auto isOpaque = [](const Number &number) {
    return number.isKnown() && !number.getConstant() &&
           number.getInteger().isOpaque();
  };
  return !facts.isTensor() || !facts.ranges.empty() || !facts.cases.empty() ||
         llvm::any_of(facts.elements, isOpaque);
}

void Interpreter::visitCall(CallOpInterface call) {
  auto callee = dyn_cast_if_present<FunctionOpInterface>(
      call.resolveCallableInTable(symbolTables));
  if (!callee || callee.isExternal() ||
      callee.getNumArguments() != call.getArgOperands().size() ||
      callee.getNumResults() != call->getNumResults())
    return visitUpstreamOp(call);
  if (Frame *active = activeFrames.lookup(callee))
    return visitRecursiveCall(call, callee, *active);

  MemoKey key;
  key.add(callee.getOperation(),
          table.intern(Shape{select(path.taken, 1, 0), path.isCertain}));
  for (Value operand : call.getArgOperands())
    key.add(lookUp(operand));

  SmallVector<const Facts *> returned;
  if (const Memo *memo = memos.find(key)) {
    returned.assign(memo->results);
    // Opaque symbols in the memoized results belong to the earlier call. This
    // call needs fresh ones, since its values may differ.
    for (auto [facts, type] :
         llvm::zip_equal(returned, call->getResultTypes())) {
      if (!memo->hasNewSymbols || facts == pending)
        continue;
      Facts renewed =
          mayHideOpaque(*facts) ? Facts(facts->shape, facts->type) : *facts;
      for (Dim &extent : renewed.shape)
        extent = extent.isOpaque() ? Dim::unknown() : extent;
      facts = complete(std::move(renewed), type);
    }
  } else if (activeFrames.size() > ShapeAnalysis::maxCallDepth) {
    return giveUp(call, "calls nest deeper than the limit of " +
                            Twine(ShapeAnalysis::maxCallDepth));
  } else if (isPastCallLimit) {
    return giveUp(call, "the work on calls is past its limit");
  } else {
    isPastCallLimit = ++timesFollowed[call] >= ShapeAnalysis::maxShapesOfCall ||
                      calledOps > ShapeAnalysis::maxCalledOps;
    size_t opaqueBefore = opaqueCount, dataSizesBefore = dataSizes.size();
    Frame calleeFrame;
    passArguments(call, callee, calleeFrame);
    llvm::SaveAndRestore enter(frame, &calleeFrame);
    DenseMap<Region *, bool> callerRegions;
    callerRegions.swap(visitedRegions);
    returned = visitBody(callee);
    visitedRegions.swap(callerRegions);
    // Don't memoize a call that creates data-dependent sizes. Each needs its
    // own.
    if (!isTrial && !path.hasFailed && dataSizes.size() == dataSizesBefore)
      memos.insert(key, {call, returned, 0, opaqueCount != opaqueBefore});
  }
  for (auto [value, facts] : llvm::zip_equal(call->getResults(), returned))
    if (facts->shape.hasRank() || !isa<RankedTensorType>(value.getType()))
      set(value, facts);
}
