//===- Wording.cpp - One symbol's conditions, with their causes -----------===//

#include "Wording.h"
#include "shapecalc/Symbolic/Substitution.h"
#include "llvm/ADT/STLExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::detail;

SmallVector<size_t, 2> shapecalc::detail::getOrigins(ArrayRef<Fact> facts) {
  auto origins =
      llvm::map_to_vector<2>(facts, [](Fact fact) { return fact.origin; });
  llvm::sort(origins);
  origins.erase(llvm::unique(origins), origins.end());
  return origins;
}

/// The facts that ruled out values within `range`, in their original order.
static SmallVector<Fact> getRejecters(const SolvedSymbol &solved,
                                      Interval range = {}) {
  std::vector<bool> rejects(solved.facts.size());
  for (auto [values, position] : solved.solution.rejections)
    if (values.clip(range.lower, range.upper))
      rejects[position] = true;
  SmallVector<Fact> facts;
  for (auto [position, fact] : llvm::enumerate(solved.facts))
    if (rejects[position])
      facts.push_back(fact);
  return facts;
}

/// A fact that rules out `value`. A plain bound is preferred.
static std::optional<Fact> findRejecter(Dim symbol, const SolvedSymbol &solved,
                                        int64_t value) {
  Substitution at(symbol, value);
  for (std::optional<Fact> bound : {solved.lower, solved.upper})
    if (bound && at(bound->predicate).isFalse())
      return bound;
  for (Fact fact : solved.facts)
    if (at(fact.predicate).isFalse())
      return fact;
  return std::nullopt;
}

static SmallVector<size_t, 2> findCauses(Dim symbol, const SolvedSymbol &solved,
                                         Predicate condition) {
  Progression hull = getHull(solved.solution.values);
  Interval declared = getDeclaredBounds(symbol);
  SmallVector<Fact> causes;
  auto blame = [&](Wide value) {
    value = std::clamp<Wide>(value, declared.lower, declared.upper);
    if (auto fact = findRejecter(symbol, solved, int64_t(value)))
      causes.push_back(*fact);
  };
  PredicateKind kind = condition.getKind();
  if (kind >= PredicateKind::And || !condition.getSubject().is(symbol)) {
    causes = getRejecters(solved, {hull.first, hull.last});
  } else if (kind == PredicateKind::NotEqual) {
    blame(condition.getBound());
  } else {
    // Blame a bound on the fact that rules out the next value beyond it.
    if (kind != PredicateKind::AtMost)
      blame(Wide(hull.first) - hull.step);
    if (kind != PredicateKind::AtLeast)
      blame(Wide(hull.last) + hull.step);
  }
  SmallVector<size_t, 2> origins =
      getOrigins(causes.empty() ? solved.facts : causes);
  origins.truncate(std::min(origins.size(), SolverLimits::causes));
  return origins;
}

/// The printed length, or the maximum if a condition can't be printed.
static size_t getLength(ArrayRef<Solver::Condition> conditions) {
  size_t length = 0;
  for (const Solver::Condition &condition : conditions) {
    if (!condition.predicate.isPrintable())
      return std::numeric_limits<size_t>::max();
    length += condition.predicate.str().size();
  }
  return length;
}

/// The original facts, without those that ruled out no value.
static SmallVector<Solver::Condition> restateFacts(const SolvedSymbol &solved) {
  SmallVector<Solver::Condition> conditions;
  for (std::optional<Fact> bound : {solved.lower, solved.upper})
    if (bound)
      conditions.push_back({bound->predicate, {bound->origin}});
  for (Fact fact : getRejecters(solved))
    conditions.push_back({fact.predicate, {fact.origin}});
  return conditions;
}

SmallVector<Solver::Condition>
shapecalc::detail::writeConditions(Dim symbol, const SolvedSymbol &solved) {
  SmallVector<Solver::Condition> conditions;
  auto description = describe(symbol, solved.solution.values);
  if (description)
    for (Predicate condition : *description)
      conditions.push_back({condition, findCauses(symbol, solved, condition)});

  // A long list of values is harder to read than the conditions it came from.
  constexpr size_t readableLength = 120;
  if (!description || getLength(conditions) > readableLength) {
    SmallVector<Solver::Condition> restated = restateFacts(solved);
    if (!description || getLength(restated) < getLength(conditions))
      conditions = std::move(restated);
  }
  for (Fact fact : solved.unsolved)
    conditions.push_back({fact.predicate, {fact.origin}});
  return conditions;
}

Predicate shapecalc::detail::rewordAlternatives(Predicate tie) {
  if (tie.getKind() != PredicateKind::Or || !tie.isPrintable() ||
      dividesBySymbol(tie))
    return tie;
  SmallVector<Predicate, 4> alternatives = tie.getParts();
  for (Predicate &alternative : alternatives) {
    std::optional<Dim> symbol = alternative.getSoleSymbol();
    if (!symbol || alternative.getKind() >= PredicateKind::And ||
        alternative.getSubject().is(*symbol))
      continue;
    Budget budget(SolverLimits::conditionWork);
    auto solution =
        solveFor(*symbol, Region().getValues(*symbol), alternative, budget);
    if (!solution || solution->values.empty())
      continue;
    if (auto description = describe(*symbol, solution->values);
        description && description->size() == 1 &&
        description->front().isPrintable() &&
        description->front().str().size() < alternative.str().size())
      alternative = description->front();
  }
  Predicate reworded = Predicate::any(alternatives);
  return reworded.isSymbolic() && reworded.isPrintable() ? reworded : tie;
}
