//===- FactStack.cpp - Conditions that hold within a scope ----------------===//

#include "shapecalc/Interfaces/FactStack.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::shapecalc;

void FactStack::add(Predicate fact) {
  for (Predicate part : fact.getConjuncts()) {
    if (!part.isSymbolic() || facts.contains(part))
      continue;
    SmallVector<Dim> symbols = getSymbols(part);
    // Don't index a fact with this many symbols. `contains` still finds it.
    if (symbols.size() > maxRelatedFacts)
      symbols.clear();
    for (Dim symbol : symbols)
      factsOfSymbols[symbol].push_back(facts.size());
    facts.insert({part, std::move(symbols)});
    ranges.restrict(part);
    ++version;
  }
}

void FactStack::rollBack(Mark mark) {
  ranges.rollBack(mark.ranges);
  if (facts.size() == mark.facts)
    return;
  for (; facts.size() > mark.facts; facts.pop_back())
    for (Dim symbol : facts.back().second)
      factsOfSymbols[symbol].pop_back();
  solvers.clear();
  ++version;
}

Solver *FactStack::getSolver(ArrayRef<Dim> symbols) {
  llvm::SetVector<Dim> reached(llvm::from_range, symbols);
  llvm::SetVector<size_t> related;
  ArrayRef all = facts.getArrayRef();
  for (size_t next = 0; next < reached.size(); ++next) {
    auto found = factsOfSymbols.find(reached[next]);
    if (found == factsOfSymbols.end())
      continue;
    for (size_t position : llvm::reverse(found->second)) {
      if (related.size() == maxRelatedFacts)
        break;
      if (related.insert(position))
        reached.insert_range(all[position].second);
    }
  }
  if (related.empty())
    return nullptr;

  // Keep the order: a fact may divide by what an earlier one shows is non-zero.
  SmallVector<size_t> positions(related.getArrayRef());
  llvm::sort(positions);
  constexpr size_t maxSolvers = 64;
  if (solvers.size() > maxSolvers)
    solvers.clear();
  std::unique_ptr<Solver> &solver = solvers[positions];
  if (!solver)
    solver = std::make_unique<Solver>(llvm::map_to_vector(
        positions, [&](size_t position) { return all[position].first; }));
  return solver.get();
}

bool FactStack::provesByBounds(Predicate predicate) const {
  PredicateKind kind = predicate.getKind();
  if (kind == PredicateKind::AtLeast)
    return ranges.get(predicate.getSubject()).lower >= predicate.getBound();
  return kind == PredicateKind::AtMost &&
         ranges.get(predicate.getSubject()).upper <= predicate.getBound();
}

bool FactStack::proves(Predicate predicate) {
  return llvm::all_of(predicate.getConjuncts(), [&](Predicate part) {
    if (!part.isSymbolic())
      return false;
    if (facts.contains(part) || provesByBounds(part))
      return true;
    Solver *solver = getSolver(getSymbols(part));
    return solver && solver->proves(part);
  });
}

Dim FactStack::simplify(Dim size) {
  Solver *solver = size.isSymbolic() ? getSolver(getSymbols(size)) : nullptr;
  return solver ? solver->simplify(size) : size;
}
