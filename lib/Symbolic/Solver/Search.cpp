//===- Search.cpp - Finding sizes that meet conditions --------------------===//
//
// The conditions are reduced once. That leaves groups of symbols which don't
// constrain each other, so each group is searched and optimised on its own.
//
//===----------------------------------------------------------------------===//

#include "shapecalc/Symbolic/Search.h"
#include "Reduction.h"
#include "shapecalc/Symbolic/Substitution.h"
#include "llvm/ADT/STLExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::detail;

namespace {
using Finder = function_ref<Example(ArrayRef<Dim>, ArrayRef<Predicate>)>;

/// The search within one group of tied symbols, or of one symbol in no tie.
struct GroupSearch {
  /// Moves `values` to a point that minimises `objective`, and constrains later
  /// calls to keep that minimum. Returns whether the minimum is proved.
  bool minimize(Dim objective, Finder find);
  void bind(Substitution &point) const {
    for (auto [symbol, value] : llvm::zip_equal(group.symbols, values))
      point.set(symbol, value);
  }

  Region::Group group;
  SmallVector<int64_t, 4> values;
};
} // namespace

bool GroupSearch::minimize(Dim objective, Finder find) {
  auto evaluate = [&] {
    Substitution point;
    bind(point);
    return point(objective).asConstant();
  };
  // Exponential search for an infeasible target, and then binary search.
  std::optional<int64_t> best = evaluate();
  std::optional<Wide> tooLow;
  for (Wide step = 1; best && tooLow != Wide(*best) - 1; step *= 2) {
    step = std::min<Wide>(step, Interval::noUpper);
    Wide target = tooLow ? floorDivWide(*tooLow + *best, 2) : *best - step;
    target = std::max<Wide>(target, -Interval::noUpper);
    if (target >= *best)
      break;
    SmallVector<Predicate> conditions = group.ties;
    conditions.insert(conditions.begin(), objective <= int64_t(target));
    Example example = find(group.symbols, conditions);
    if (example.isImpossible()) {
      tooLow = target;
      continue;
    }
    if (!example.isFound())
      return false;
    values = example.values;
    best = evaluate();
  }
  if (best)
    group.ties.push_back(objective <= *best);
  return best.has_value();
}

Example shapecalc::findSizes(ArrayRef<Dim> symbols,
                             ArrayRef<Predicate> conditions,
                             ArrayRef<Dim> objectives, size_t work) {
  SmallVector<Fact> facts;
  for (Predicate condition : conditions)
    if (!condition.isUnknown())
      facts.push_back({condition, 0});
  Reduction reduction(facts);
  if (reduction.isEmpty)
    return {Example::Status::Impossible};
  const Region &region = reduction.region;
  size_t workLimit = region.getSpentWork() + work;
  auto find = [&](ArrayRef<Dim> unknowns, ArrayRef<Predicate> wanted) {
    size_t left = workLimit - std::min(workLimit, region.getSpentWork());
    return region.findInSets(unknowns, wanted, left);
  };

  SmallVector<Dim> allSymbols(symbols);
  for (Predicate condition : conditions)
    llvm::append_range(allSymbols, getSymbols(condition));
  // A group is identified by its first symbol.
  auto getLeader = [&](Dim symbol) {
    const Region::Group *group = region.getGroup(symbol);
    return group ? group->symbols.front() : symbol;
  };
  llvm::MapVector<Dim, GroupSearch> searches;
  bool isUndecided = false;
  for (Dim symbol : allSymbols) {
    if (!reduction.definitions.resolve(symbol).is(symbol))
      continue;
    auto [entry, isNew] = searches.try_emplace(getLeader(symbol));
    if (!isNew)
      continue;
    GroupSearch &search = entry->second;
    const Region::Group *group = region.getGroup(symbol);
    search.group = group ? *group : Region::Group{{symbol}, {}};
    Example example = find(search.group.symbols, search.group.ties);
    if (example.isImpossible())
      return example;
    isUndecided |= !example.isFound();
    search.values = example.values;
  }
  if (isUndecided)
    return {Example::Status::Undecided};

  Example result = {Example::Status::Found, {}, /*isOptimal=*/true};
  for (Dim objective : objectives) {
    llvm::MapVector<Dim, Dim> shares;
    for (auto [coefficient, symbol] : objective.getTerms()) {
      Dim value = reduction.definitions.resolve(symbol);
      if (std::optional<Dim> free = value.getSoleSymbol())
        shares[getLeader(*free)] += value * coefficient;
    }
    for (auto [leader, share] : shares)
      result.isOptimal &= searches[leader].minimize(share, find);
  }

  Substitution point;
  for (const auto &[leader, search] : searches)
    search.bind(point);
  for (Dim symbol : allSymbols)
    point.set(symbol, point(reduction.definitions.resolve(symbol)));
  // Check the values against the original conditions before trusting them.
  if (!llvm::all_of(symbols,
                    [&](Dim one) { return point(one).isConstant(); }) ||
      !llvm::all_of(conditions,
                    [&](Predicate one) { return point(one).isTrue(); }))
    return {Example::Status::Undecided};
  for (Dim symbol : symbols)
    result.values.push_back(point(symbol).getConstant());
  return result;
}
