//===- Regions.cpp - The regions that rules run ---------------------------===//

#include "Interpreter.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::shapecalc;
using shapecalc::detail::Interpreter;

/// Visits each value that is defined in `region`, at any depth.
static void forEachValue(Region &region, function_ref<void(Value)> visit) {
  region.walk([&](Block *block) {
    llvm::for_each(block->getArguments(), visit);
    for (Operation &op : *block)
      llvm::for_each(op.getResults(), visit);
  });
}

/// Joins the facts of this run of `region` into `summaries`. A rule may run a
/// region several times, as when it unrolls a short loop, and queries must get
/// facts that hold for every run.
void Interpreter::summarize(Region &region) {
  forEachValue(region, [&](Value value) {
    if (path.hasFailed && !root.contains(value))
      return;
    const Facts *facts = lookUp(value);
    const Facts *&summary = summaries[value];
    summary =
        !summary
            ? facts
            : join({{Path{true, /*isCertain=*/false}, summary}, {path, facts}},
                   value.getType());
  });
}

std::optional<std::vector<Facts>>
Interpreter::runRegion(Region &region, ArrayRef<Facts> arguments,
                       const RegionRun &run) {
  Block &block = region.front();
  bool followsFailure = path.hasFailed;
  llvm::SaveAndRestore restorePath(path);
  llvm::SaveAndRestore restoreCounters(counters);
  llvm::SaveAndRestore trial(isTrial, isTrial || run.isTrial);
  if (!run.when.isTrue())
    path = branch(run.when);
  for (const RegionRun::Loop &loop : run.loops) {
    if (Predicate makesTrip = loop.trips >= 1; !makesTrip.isTrue())
      path = branch(makesTrip);
    counters.push_back(
        {region.getParentOp(), {loop.counter, 0, loop.trips - 1}});
  }
  path.hasFailed = false;

  auto [visited, isNew] = visitedRegions.try_emplace(&region, false);
  // The first run that is not a trial is exempt from the limit on work.
  bool isNeeded = isNew || (!isTrial && !visited->second);
  visited->second |= !isTrial;
  if (isNew && frame == &root)
    revisitsLeft +=
        int64_t(ShapeAnalysis::revisitsPerOp * block.getOperations().size());
  else if (!isNew)
    forEachValue(region, [&](Value value) {
      frame->erase(value);
      --revisitsLeft;
    });
  auto visitBody = [&] {
    for (auto [argument, facts] : llvm::zip(block.getArguments(), arguments))
      set(argument, complete(Facts(facts), argument.getType()));
    visitRegion(region);
  };
  if (path.taken.isFalse() || (followsFailure && goal != Goal::Types)) {
    if (path.taken.isFalse())
      visitRuledOut(block, visitBody);
    return std::nullopt;
  }
  if (!isNeeded && revisitsLeft < 0) {
    giveUp(region.getParentOp(), "the work on loops is past its limit");
    if (!isTrial && frame == &root)
      blockConditions[&block] = true;
  } else {
    visitBody();
  }
  if (!isTrial && frame == &root)
    summarize(region);
  if (path.hasFailed)
    return std::nullopt;
  std::vector<Facts> yielded;
  for (Value operand : block.back().getOperands())
    yielded.push_back(*lookUp(operand));
  return yielded;
}

/// Visits the regions that no rule has run, as ones that may or may not run.
void Interpreter::visitUnknownRegions(Operation *op, const Call *call) {
  if (op->getNumRegions() == 0 || isa<FunctionOpInterface>(op))
    return;
  if (nesting >= ShapeAnalysis::maxNesting)
    return giveUp(op, "regions nest deeper than the limit of " +
                          Twine(ShapeAnalysis::maxNesting));
  for (Region &region : op->getRegions()) {
    if (call && call->hasRun(region))
      continue;
    llvm::SaveAndRestore mayRun(path, branch(Predicate::unknown()));
    if (visitedRegions.contains(&region))
      forEachValue(region, [&](Value value) { frame->erase(value); });
    visitRegion(region);
  }
}
