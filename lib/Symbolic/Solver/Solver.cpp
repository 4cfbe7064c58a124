//===- Solver.cpp - The sizes that meet a list of conditions --------------===//

#include "shapecalc/Symbolic/Solver.h"
#include "Simplifier.h"
#include "Wording.h"
#include "llvm/ADT/STLExtras.h"

#include <map>

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::detail;

class Solver::Impl {
public:
  explicit Impl(ArrayRef<Predicate> conditions);

  /// Declared first, because collecting the facts clears it.
  bool isExact = true;
  SmallVector<Fact> facts;
  Reduction reduction;
  Simplifier simplifier;
  std::vector<Condition> conditions;

private:
  SmallVector<Fact> collectFacts(ArrayRef<Predicate> conditions);
  void collectConditions();
};

SmallVector<Fact> Solver::Impl::collectFacts(ArrayRef<Predicate> conditions) {
  SmallVector<Fact> usable;
  llvm::DenseSet<Predicate> seen;
  for (auto [position, condition] : llvm::enumerate(conditions)) {
    if (!seen.insert(condition).second)
      continue;
    for (Predicate part : condition.getConjuncts()) {
      if (part.isOpaque())
        isExact = false;
      else
        usable.push_back({part, position});
    }
  }
  return usable;
}

void Solver::Impl::collectConditions() {
  for (auto &[symbol, solved] : reduction.solved) {
    llvm::append_range(conditions, writeConditions(symbol, solved));
    // A periodic fact has a solution that was not reached. Any other may have
    // no better form than its own, like a tie.
    for (Fact fact : solved.unsolved)
      isExact &= !Access::node(fact.predicate)->isPeriodic();
  }
  for (auto [symbol, fact] : reduction.defined) {
    Dim value = reduction.definitions.resolve(symbol);
    Predicate equation = symbol == simplifier(value);
    bool isUsable = !value.is(symbol) && equation.isPrintable();
    if (!isUsable || !equation.isTrue())
      conditions.push_back(
          {isUsable ? equation : fact.predicate, {fact.origin}});
  }
  for (Fact tie : reduction.ties)
    conditions.push_back({tie.predicate, {tie.origin}});

  llvm::erase_if(conditions, [&](const Condition &condition) {
    isExact &= condition.predicate.isPrintable();
    return !condition.predicate.isPrintable();
  });
  std::multimap<unsigned, Condition> bySymbol;
  for (Condition &condition : std::exchange(conditions, {})) {
    std::optional<Dim> symbol = condition.predicate.getSoleSymbol();
    bySymbol.emplace(symbol ? Access::node(*symbol)->id : ~0U, condition);
  }
  llvm::append_range(conditions, llvm::make_second_range(bySymbol));
}

Solver::Impl::Impl(ArrayRef<Predicate> given)
    : facts(collectFacts(given)), reduction(facts),
      simplifier(reduction.region, reduction.definitions) {
  if (reduction.isEmpty) {
    isExact = true;
    conditions.push_back({false, getOrigins(findConflict(facts))});
    return;
  }
  for (auto [group, example] :
       llvm::zip_equal(reduction.region.getGroups(), reduction.examples))
    if (example.isFound())
      simplifier.setExample(group.symbols, example.values);
  collectConditions();
}

Solver::Solver(ArrayRef<Predicate> conditions)
    : impl(std::make_unique<Impl>(conditions)) {}
Solver::~Solver() = default;

ArrayRef<Solver::Condition> Solver::getConditions() const {
  return impl->conditions;
}
bool Solver::isExact() const { return impl->isExact; }
bool Solver::acceptsNothing() const { return impl->reduction.isEmpty; }

Dim Solver::simplify(Dim dim) {
  if (!dim.isSymbolic() || acceptsNothing())
    return dim;
  Dim simpler = impl->simplifier(dim);
  bool isBetter =
      simpler.isConstant() ||
      (simpler.isSymbolic() && simpler.getTreeSize() <= dim.getTreeSize());
  return isBetter ? simpler : dim;
}

bool Solver::proves(Predicate predicate) {
  return acceptsNothing() || impl->reduction.region.isTie(predicate) ||
         impl->simplifier(predicate).isTrue();
}

std::optional<SmallVector<Predicate>>
Solver::describeWhere(Predicate predicate) {
  const Region &region = impl->reduction.region;
  if (acceptsNothing() ||
      !llvm::all_of(impl->reduction.examples, std::mem_fn(&Example::isFound)))
    return std::nullopt;
  predicate = impl->simplifier(predicate);
  if (predicate.isOpaque() ||
      !region.find(predicate, SolverLimits::proofWork).isFound())
    return std::nullopt;

  llvm::MapVector<Dim, SmallVector<Fact>> factsOf;
  SmallVector<Predicate> conditions, ties;
  for (Predicate part : predicate.getConjuncts()) {
    if (std::optional<Dim> symbol = part.getSoleSymbol())
      factsOf[*symbol].push_back({part, 0});
    else
      ties.push_back(part);
  }
  for (auto &[symbol, facts] : factsOf) {
    SolvedSymbol solved(symbol, region.getValues(symbol), facts);
    for (const Condition &condition : writeConditions(symbol, solved))
      if (!proves(condition.predicate))
        conditions.push_back(condition.predicate);
  }
  llvm::append_range(conditions, ties);
  if (!llvm::all_of(conditions, std::mem_fn(&Predicate::isPrintable)))
    return std::nullopt;
  return conditions;
}

/// The value of the first unknown that is nearest to `value` in `direction`,
/// which is 1 or -1, among those at which the conditions can hold.
static std::optional<int64_t> findNearest(SmallVector<Unknown> unknowns,
                                          ArrayRef<Predicate> conditions,
                                          int64_t value, int direction) {
  const ValueSet all = unknowns[0].values;
  std::optional<int64_t> nearest;
  // No distance below `near` will do, and those above `far` are not wanted.
  Wide near = 1;
  Wide far = direction > 0 ? Wide(Interval::noUpper) - value
                           : Wide(value) - Interval::noLower;
  while (near <= far) {
    Wide reach = nearest ? (near + far) / 2 : std::min(far, 16 * near);
    auto from = int64_t(value + direction * near);
    auto to = int64_t(value + direction * reach);
    unknowns[0].values = clip(all, {std::min(from, to), std::max(from, to)});
    Budget budget(SolverLimits::proofWork);
    Example example = findExample(unknowns, conditions, budget);
    if (example.isImpossible()) {
      near = reach + 1;
      continue;
    }
    if (!example.isFound())
      return std::nullopt;
    nearest = example.values[0];
    far = (Wide(*nearest) - value) * direction - 1;
  }
  return nearest;
}

Solver::Neighbours Solver::findNeighbours(Dim symbol, int64_t value,
                                          ArrayRef<Binding> others) {
  if (acceptsNothing())
    return {};
  Region connections;
  connections.setTies(
      llvm::map_to_vector(impl->conditions, [](const Condition &condition) {
        return condition.predicate;
      }));
  const Region::Group *group = connections.getGroup(symbol);
  Region::Group alone;
  group = group ? group : &alone;

  const Region &region = impl->reduction.region;
  SmallVector<Unknown> unknowns = {{symbol, region.getValues(symbol)}};
  for (Dim other : group->symbols) {
    if (other.is(symbol))
      continue;
    ValueSet values = region.getValues(other);
    for (auto [bound, fixed] : others)
      if (bound.is(other))
        values = clip(values, {fixed, fixed});
    unknowns.push_back({other, values});
  }
  return {findNearest(unknowns, group->ties, value, -1),
          findNearest(unknowns, group->ties, value, 1)};
}
