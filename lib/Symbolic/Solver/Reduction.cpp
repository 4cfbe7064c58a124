//===- Reduction.cpp - Conditions as definitions, value sets and ties -----===//

#include "Reduction.h"
#include "Simplifier.h"
#include "Ties.h"
#include "llvm/ADT/STLExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::detail;

static SmallVector<Predicate> getPredicates(ArrayRef<Fact> facts) {
  return llvm::map_to_vector(facts, [](Fact fact) { return fact.predicate; });
}

/// Splits conjunctions, and keeps the first of equal facts.
static SmallVector<Fact> normalize(ArrayRef<Fact> facts) {
  SmallVector<Fact> distinct;
  llvm::DenseSet<Predicate> seen;
  for (Fact fact : facts)
    for (Predicate part : fact.predicate.getConjuncts())
      if (seen.insert(part).second)
        distinct.push_back({part, fact.origin});
  return distinct;
}

SolvedSymbol::SolvedSymbol(Dim symbol, ValueSet start, ArrayRef<Fact> facts)
    : facts(facts) {
  // Most facts are plain bounds, which need no search.
  Interval bounds;
  SmallVector<size_t> others;
  for (auto [position, fact] : llvm::enumerate(facts)) {
    PredicateKind kind = fact.predicate.getKind();
    if (kind > PredicateKind::Equal ||
        !fact.predicate.getSubject().is(symbol)) {
      others.push_back(position);
      continue;
    }
    int64_t bound = fact.predicate.getBound();
    if (kind != PredicateKind::AtMost && bound > bounds.lower)
      std::tie(bounds.lower, lower) = std::pair(bound, fact);
    if (kind != PredicateKind::AtLeast && bound < bounds.upper)
      std::tie(bounds.upper, upper) = std::pair(bound, fact);
  }
  solution.values = clip(start, bounds);

  auto narrowBy = [&](ArrayRef<size_t> positions, Budget &budget) {
    auto conditions = llvm::map_to_vector(
        positions, [&](size_t position) { return facts[position].predicate; });
    auto narrowed = solveFor(symbol, solution.values, conditions, budget);
    if (!narrowed)
      return false;
    solution.values = std::move(narrowed->values);
    for (auto [values, condition] : narrowed->rejections)
      solution.rejections.push_back({values, positions[condition]});
    return true;
  };
  // Solving the facts together takes fewer cases than solving them in turn. In
  // a U-Net, the last fact rules out all odd sizes at once, whereas the first
  // would split those further. If the budget runs out, solve them one by one.
  Budget budget(SolverLimits::symbolWork +
                SolverLimits::conditionWork * others.size());
  if (others.empty() || narrowBy(others, budget))
    return;
  for (size_t position : others)
    if (Budget share(SolverLimits::conditionWork); !narrowBy(position, share))
      unsolved.push_back(facts[position]);
}

/// Turns equations such as `W == 2 * H` into definitions, and returns the other
/// facts with those substituted.
SmallVector<Fact> Reduction::eliminateSymbols(ArrayRef<Fact> facts) {
  SmallVector<Fact> rest;
  for (Fact fact : facts) {
    fact.predicate = definitions.resolve(fact.predicate);
    std::optional<Dim> symbol = definitions.tryDefine(fact.predicate);
    if (!symbol) {
      rest.push_back(fact);
      continue;
    }
    defined.emplace_back(*symbol, fact);
    if (Predicate exact = definitions.resolve(fact.predicate); !exact.isTrue())
      rest.push_back({exact, fact.origin});
    // The other symbol inherits the bounds that this one was created with.
    Interval declared = getDeclaredBounds(*symbol);
    Dim value = definitions.resolve(*symbol);
    Predicate inBounds =
        (declared.lower == Interval::noLower || value >= declared.lower) &&
        (declared.upper == Interval::noUpper || value <= declared.upper);
    if (!inBounds.isUnknown())
      rest.push_back({inBounds, fact.origin});
  }
  for (Fact &fact : rest)
    fact.predicate = definitions.resolve(fact.predicate);
  return normalize(rest);
}

void Reduction::solveSymbols(ArrayRef<Fact> facts) {
  llvm::MapVector<Dim, SmallVector<Fact>> factsOf;
  ties.clear();
  for (Fact fact : facts) {
    isEmpty |= fact.predicate.isFalse();
    if (std::optional<Dim> symbol = fact.predicate.getSoleSymbol())
      factsOf[*symbol].push_back(fact);
    else
      ties.push_back(fact);
  }
  llvm::MapVector<Dim, SolvedSymbol> earlier = std::exchange(solved, {});
  region = Region();
  for (auto &[symbol, own] : factsOf) {
    if (isEmpty)
      return;
    SolvedSymbol &entry = solved[symbol] = std::move(earlier[symbol]);
    if (entry.facts != own)
      entry = SolvedSymbol(symbol, region.getValues(symbol), own);
    region.setValues(symbol, entry.solution.values);
    isEmpty = entry.solution.values.empty();
  }
}

/// Shortens each tie on its own, and returns whether any changed.
bool Reduction::simplifyTies() {
  Simplifier simplifier(region, definitions);
  bool changed = false;
  for (auto [position, tie] : llvm::enumerate(ties)) {
    Predicate simpler = simplifier(tie.predicate);
    if (simpler.is(tie.predicate) && position < SolverLimits::tiesInProof &&
        expanded.insert(simpler).second)
      simpler = expandCases(region, simpler);
    if (simpler.isUnknown() || simpler.is(tie.predicate) ||
        (tie.predicate.isPrintable() && !simpler.isPrintable()))
      continue;
    tie.predicate = simpler;
    changed = true;
  }
  return changed;
}

/// Drops the ties, and alternatives within ties, that the other ties make
/// redundant. Returns whether a remaining tie has changed.
bool Reduction::pruneTies() {
  Region connections;
  connections.setTies(getPredicates(ties));
  // What each tie has become. One that is dropped becomes true.
  llvm::DenseMap<Predicate, Predicate> pruned;
  for (const Region::Group &group : connections.getGroups()) {
    if (group.ties.size() > SolverLimits::tiesInProof)
      continue;
    // Of two equivalent ties, drop the longer one, or else the later one.
    SmallVector<Predicate> kept = group.ties;
    sortByKey(kept, [](Predicate tie) { return tie.getTreeSize(); });
    for (Predicate &tie : llvm::reverse(kept)) {
      Predicate original = std::exchange(tie, true);
      auto others = llvm::filter_to_vector(kept, [](Predicate other) {
        return other.isSymbolic() && other.isPrintable();
      });
      if (!implies(region, others, original))
        tie = dropAlternatives(region, others, original);
      pruned[original] = tie;
    }
  }
  bool changed = false;
  for (Fact &tie : ties) {
    Predicate shorter = pruned.lookup_or(tie.predicate, tie.predicate);
    changed |= !shorter.isTrue() && !shorter.is(tie.predicate);
    tie.predicate = shorter;
  }
  llvm::erase_if(ties, [](Fact tie) { return tie.predicate.isTrue(); });
  return changed;
}

/// Adds the ties to the region, and checks that each group has a solution.
void Reduction::tieRegion() {
  SmallVector<Predicate> all = getPredicates(ties);
  for (auto &[symbol, entry] : solved)
    llvm::append_range(all, getPredicates(entry.unsolved));
  region.setTies(all);
  for (const Region::Group &group : region.getGroups()) {
    size_t counted = std::min(group.ties.size(), SolverLimits::tiesInProof);
    examples.push_back(region.findInSets(group.symbols, group.ties,
                                         SolverLimits::proofWork +
                                             SolverLimits::tiedWork * counted));
    isEmpty |= examples.back().isImpossible();
  }
}

Reduction::Reduction(ArrayRef<Fact> given) {
  SmallVector<Fact> facts = normalize(given);
  // Iterate, since a simplified tie may become an equation or lose a symbol.
  for (unsigned round = 1;; ++round) {
    facts = eliminateSymbols(facts);
    solveSymbols(facts);
    if (isEmpty)
      return;
    if (ties.empty() || round == SolverLimits::rounds ||
        !(simplifyTies() || pruneTies()))
      break;
    llvm::erase_if(facts,
                   [](Fact fact) { return !fact.predicate.getSoleSymbol(); });
    llvm::append_range(facts, ties);
    facts = normalize(facts);
  }
  tieRegion();
}

SmallVector<Fact> shapecalc::detail::findConflict(ArrayRef<Fact> facts) {
  SmallVector<Fact> candidates = normalize(facts), needed;
  auto conflictsWith = [&](size_t count) {
    SmallVector<Fact> subset(candidates.begin(), candidates.begin() + count);
    llvm::append_range(subset, llvm::reverse(needed));
    return Reduction(subset).isEmpty;
  };
  // Invariant: the candidates and the needed facts conflict together. Bisection
  // finds the shortest prefix of the candidates for which that holds, and the
  // conflict needs the last fact of that prefix.
  while (!candidates.empty() && needed.size() < SolverLimits::causes) {
    if (conflictsWith(0)) {
      candidates.clear();
      break;
    }
    size_t tooFew = 0, enough = candidates.size();
    while (enough - tooFew > 1) {
      size_t middle = (tooFew + enough) / 2;
      (conflictsWith(middle) ? enough : tooFew) = middle;
    }
    needed.push_back(candidates[enough - 1]);
    candidates.truncate(enough - 1);
  }
  llvm::append_range(candidates, llvm::reverse(needed));
  return candidates;
}
