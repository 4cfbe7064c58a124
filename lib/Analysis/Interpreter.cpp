//===- Interpreter.cpp - Visits ops, and applies their rules --------------===//

#include "Interpreter.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "shapecalc/Interfaces/RuleDialectInterface.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::shapecalc;
using shapecalc::detail::Interpreter;

std::unique_ptr<Interpreter>
Interpreter::run(FunctionOpInterface function, ArrayRef<Type> argumentTypes,
                 SymbolTableCollection *symbolTables,
                 const AnalysisOptions &options, Goal goal) {
  // A changed shape takes one sweep to cross each back edge.
  constexpr unsigned maxSweeps = 64;
  SymbolTableCollection ownTables;
  LoopFacts loops;
  for (unsigned count = 1;; ++count) {
    std::unique_ptr<Interpreter> sweep(new Interpreter(
        loops, symbolTables ? *symbolTables : ownTables, options, goal));
    sweep->function = function;
    sweep->setArguments(argumentTypes);
    sweep->requireUserCondition();
    sweep->results = sweep->visitBody(function);
    if (sweep->isStable) {
      sweep->symbols.forgetAssumptions();
      // Free the caches, since the analysis may be kept for a long time.
      sweep->memos = MemoTable();
      sweep->timesFollowed = decltype(timesFollowed)();
      return sweep;
    }
    loops.distrustsLoops |= count == maxSweeps;
  }
}

void Interpreter::setResults(Operation *op, const RuleContext &call) {
  if (call.getFailure())
    return;
  for (auto [value, result] : llvm::zip(op->getResults(), call.getResults())) {
    if (result.facts) {
      // The declared type may have added to the shape.
      result.facts->shape = result.shape;
      set(value, complete(std::move(*result.facts), value.getType()));
    } else if (isa<TensorType, ShapedType>(value.getType())) {
      set(value, complete(result.shape, value.getType(), Origin::Data));
    }
  }
}

void Interpreter::setMultiplyAdds(Operation *op, Dim count) {
  if (count.is(0) || isTrial || frame != &root)
    return;
  auto [entry, isNew] = multiplyAdds.try_emplace(op, count);
  if (!entry->second.is(count))
    entry->second = Dim::unknown();
}

/// An address that values of one type share only if their facts are equal. It
/// spares reading the elements of a constant, which few rules ask for.
const void *Interpreter::identify(Value value) {
  auto constant = value.getDefiningOp<arith::ConstantOp>();
  if (!constant || !isa<RankedTensorType>(value.getType()))
    return lookUp(value);
  Attribute elements = constant.getProperties().value;
  return isTooLargeToFollow(elements) ? nullptr : elements.getAsOpaquePointer();
}

void Interpreter::visitRuleOp(ShapeRuleOpInterface op) {
  // Networks repeat their layers, and a repeated op adds no new condition, so
  // results are memoized. A lookup costs half as much as a rule, so stop
  // looking up a kind of op whose misses exceed its hits by this many.
  constexpr int64_t maxExcessMisses = 1024;
  int64_t &misses = excessMisses[op->getName()];
  MemoKey key;
  if (misses < maxExcessMisses && op->getNumRegions() == 0 &&
      op->hasTrait<AcceptsRefinedTypes>()) {
    key.add(op->getName().getAsOpaquePointer(),
            op->getRawDictionaryAttrs().getAsOpaquePointer(),
            llvm::bit_cast<const void *>(size_t(op->hashProperties())));
    for (Value operand : op->getOperands())
      key.add(identify(operand), operand.getType().getAsOpaquePointer());
    for (Type type : op->getResultTypes())
      key.add(type.getAsOpaquePointer());
    const Memo *memo = memos.find(key);
    if (memo &&
        op->getName().compareOpProperties(op->getPropertiesStorage(),
                                          memo->op->getPropertiesStorage())) {
      for (auto [value, facts] :
           llvm::zip_equal(op->getResults(), memo->results))
        set(value, facts);
      --misses;
      return setMultiplyAdds(op, memo->multiplyAdds);
    }
    ++misses;
  }

  Call call(*this, op);
  Resolution resolution;
  if (goal != Goal::Types && options.countsWork)
    call.resolveInto(&resolution);
  bool passes = call.run(op);
  setResults(op, call);
  setMultiplyAdds(op, passes ? resolution.multiplyAdds : Dim::unknown());
  if (!passes)
    keepRanks(op);
  visitUnknownRegions(op, &call);
  if (key.empty() || !passes)
    return;
  SmallVector<const Facts *> computed = llvm::map_to_vector(
      op->getResults(), [&](Value value) { return lookUp(value); });
  // Bound the table's size. With this many distinct ops, repeats are unlikely.
  constexpr size_t maxMemos = 1 << 16;
  if (call.isRepeatable() && memos.size() < maxMemos)
    memos.insert(
        key, {op, computed, resolution.multiplyAdds, /*hasNewSymbols=*/false});
}

/// Gives ranks to the results of an op that fails. It may be in a branch that
/// is never taken, and the ops after it need ranks to be lowered.
void Interpreter::keepRanks(ShapeRuleOpInterface op) {
  struct RanksOnly : RuleContext {
    explicit RanksOnly(Interpreter &sweep) : sweep(sweep) {}
    Shape getShape(Value tensor) override {
      const Shape &shape = sweep.lookUp(tensor)->shape;
      return shape.hasRank() ? Shape::filled(shape.size(), Dim::unknown())
                             : Shape::unranked();
    }
    Dim getSize(Value) override { return Dim::unknown(); }
    Interpreter &sweep;
  } ranks(*this);
  if (goal == Goal::Types && ranks.run(op))
    setResults(op, ranks);
}

/// Visits an op once for each case of an operand, such as the two ranks that a
/// branch may give it. If the op fails for a case, the sizes that lead to that
/// case are refused. Returns false if no operand has cases.
bool Interpreter::visitEachCase(Operation *op) {
  // The work is exponential in the number of operands with cases.
  constexpr unsigned maxCaseNesting = 4;
  auto operand = llvm::find_if(op->getOperands(), [&](Value one) {
    return !lookUp(one)->cases.empty();
  });
  if (operand == op->operand_end() || op->getNumRegions() != 0 ||
      caseNesting == maxCaseNesting)
    return false;

  llvm::SaveAndRestore deeper(caseNesting, caseNesting + 1);
  const Facts *either = lookUp(*operand);
  SmallVector<SmallVector<Incoming, 2>> outcomes(op->getNumResults());
  bool passes = false;
  Dim work;
  for (const Facts::Case &one : either->cases) {
    llvm::SaveAndRestore narrow(path, branch(one.when));
    if (path.taken.isFalse())
      continue;
    set(*operand, complete(Facts(one.facts), (*operand).getType()));
    Dim otherRuns = multiplyAdds.lookup(op);
    multiplyAdds.erase(op);
    visit(op);
    if (!path.hasFailed)
      work = passes ? select(one.when, multiplyAdds.lookup(op), work)
                    : multiplyAdds.lookup(op);
    multiplyAdds.erase(op);
    if (!otherRuns.is(0))
      multiplyAdds[op] = otherRuns;
    passes |= !path.hasFailed;
    for (auto [result, incoming] :
         llvm::zip_equal(op->getResults(), outcomes)) {
      if (!path.hasFailed)
        incoming.emplace_back(Path{one.when}, lookUp(result));
      frame->erase(result);
    }
  }
  set(*operand, either);
  setMultiplyAdds(op, work);
  path.hasFailed |= !passes;
  for (auto [result, incoming] : llvm::zip_equal(op->getResults(), outcomes))
    set(result, join(incoming, result.getType()));
  return true;
}

void Interpreter::visit(Operation *op) {
  calledOps += frame != &root;
  // Constants are read lazily, by `lookUp`.
  if (op->getNumOperands() == 0 && isa<arith::ConstantOp>(op))
    return;
  if (pending && llvm::any_of(op->getOperands(), [&](Value operand) {
        return frame->lookup(operand) == pending;
      })) {
    for (Value result : op->getResults())
      if (isa<TensorType>(result.getType()))
        set(result, pending);
    return;
  }
  if (hasCases && visitEachCase(op))
    return;
  if (op->getNumRegions() != 0 && nesting >= ShapeAnalysis::maxNesting)
    return giveUp(op, "regions nest deeper than the limit of " +
                          Twine(ShapeAnalysis::maxNesting));
  if (auto ruled = dyn_cast<ShapeRuleOpInterface>(op))
    return visitRuleOp(ruled);
  if (auto call = dyn_cast<CallOpInterface>(op))
    return visitCall(call);
  if (auto branching = dyn_cast<RegionBranchOpInterface>(op))
    return visitRegionBranch(branching);
  visitUnknownRegions(op);
  visitUpstreamOp(op);
}
