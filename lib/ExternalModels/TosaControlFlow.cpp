//===- TosaControlFlow.cpp - Shape rules of cond_if and while_loop --------===//

#include "Tosa.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::tosa_rules;
using namespace mlir::shapecalc::upstream;
using namespace mlir::tosa;

static std::vector<Facts> readAll(RuleContext &context, ValueRange values) {
  std::vector<Facts> facts;
  for (Value value : values)
    facts.push_back(context.getFacts(value));
  return facts;
}

/// Requires a condition to have one element, and gives that.
static Predicate readTruth(Checks &checks, const Facts &condition) {
  checks.same(condition.shape.getElementCount(), 1, Label::ElementCount);
  return condition.elements.size() == 1
             ? condition.elements.front().getInteger() != 0
             : Predicate::unknown();
}

static void ifRule(IfOp op, RuleContext &context) {
  addBranches(context, op,
              readTruth(context, context.getFacts(op.getCondition())),
              readAll(context, op.getInputList()));
}

/// Widens `carried` to also cover `next`. Returns whether it has changed.
static bool generalize(Facts &carried, const Facts &next) {
  if (carried.isSameAs(next))
    return false;
  Facts common(Shape::unranked(), carried.type);
  if (carried.shape.hasRank() &&
      carried.shape.getRank().is(next.shape.getRank())) {
    common.shape = carried.shape;
    for (auto [extent, other] : llvm::zip_equal(common.shape, next.shape))
      extent = extent.is(other) ? extent : Dim::unknown();
  }
  return !std::exchange(carried, common).isSameAs(common);
}

static void whileRule(WhileOp op, RuleContext &context) {
  RegionRun trial, always;
  trial.isTrial = true;
  auto test = [&](ArrayRef<Facts> values, const RegionRun &run,
                  Checks &checks) {
    auto yielded = runWithArguments(context, op.getCondGraph(), values, run);
    return yielded ? readTruth(checks, yielded->front()) : Predicate(false);
  };

  // Widen the carried values to a fixed point. A condition in the body that is
  // the same in every iteration is required only if there is a first one. Any
  // other condition involves a widened size, and so makes the answer inexact.
  std::vector<Facts> carried = readAll(context, op.getInputList());
  Checks ignored;
  RegionRun body;
  body.when = test(carried, trial, ignored);
  for (bool changes = !body.when.isFalse(); std::exchange(changes, false);)
    if (auto next =
            runWithArguments(context, op.getBodyGraph(), carried, trial))
      for (auto [value, other] : llvm::zip(carried, *next))
        changes |= generalize(value, other);

  // The trip count is unknown.
  for (RegionRun *run : {&always, &body})
    run->loops.push_back({context.createUnknown({0, Interval::noUpper}),
                          context.createUnknown({1, Interval::noUpper})});
  test(carried, always, context);
  runWithArguments(context, op.getBodyGraph(), carried, body);
  for (Facts &result : carried)
    context.addFacts(std::move(result));
}

void tosa_rules::attachControlFlowRules(MLIRContext &context) {
  attachShapeRule<ifRule, IfOp>(context);
  attachShapeRule<whileRule, WhileOp>(context);
}
