//===- Region.cpp - The values that symbols may take together -------------===//

#include "Region.h"
#include "LinearSearch.h"
#include "shapecalc/Symbolic/Substitution.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::detail;

std::optional<Dim> Definitions::tryDefine(Predicate equation) {
  if (equation.getKind() != PredicateKind::Equal)
    return std::nullopt;
  Dim zero = equation.getSubject() - equation.getBound();
  // Prefer to define the newer symbol in terms of the older.
  SmallVector<Dim::Term, 4> terms = zero.getTerms();
  for (auto [coefficient, symbol] : llvm::reverse(terms)) {
    if (symbol.getKind() != DimKind::Symbol || std::abs(coefficient) != 1)
      continue;
    Dim value = symbol - zero * coefficient;
    std::optional<Dim> other = value.getSoleSymbol();
    if (other && !other->is(symbol) && !values.contains(*other) &&
        equation.isPrintable() && values.try_emplace(symbol, value).second)
      return symbol;
  }
  // `9 * W == 16 * H` defines `W` as `(16 * H) floordiv 9`.
  if (terms.size() != 2 || !equation.isPrintable() ||
      llvm::any_of(terms, [&](Dim::Term term) {
        return term.atom.getKind() != DimKind::Symbol ||
               values.contains(term.atom);
      }))
    return std::nullopt;
  auto [coefficient, symbol] = terms.back();
  Dim value = floorDiv(symbol * coefficient - zero, coefficient);
  if (!value.getSoleSymbol())
    return std::nullopt;
  values[symbol] = value;
  return symbol;
}

Dim Definitions::resolve(Dim symbol) {
  SmallVector<Dim> chain = {symbol};
  while (values.contains(chain.back()))
    chain.push_back(*values[chain.back()].getSoleSymbol());
  // Path compression, as in union-find.
  Dim resolved = chain.pop_back_val();
  for (Dim link : llvm::reverse(chain)) {
    Dim &value = values[link];
    resolved = Substitution(*value.getSoleSymbol(), resolved)(value);
    if (resolved.isSymbolic())
      value = resolved;
    else if (!resolved.isConstant())
      resolved = link;
  }
  return resolved;
}

Predicate Definitions::resolve(Predicate predicate) {
  if (values.empty())
    return predicate;
  Substitution substitution;
  for (Dim symbol : getSymbols(predicate))
    if (values.contains(symbol))
      substitution.set(symbol, resolve(symbol));
  if (substitution.getWork() == 0)
    return predicate;
  Predicate resolved = substitution(predicate);
  return resolved.isUnknown() ? predicate : resolved;
}

ValueSet Region::getValues(Dim symbol) const {
  if (auto found = sets.find(symbol); found != sets.end())
    return found->second;
  Interval declared = getDeclaredBounds(symbol);
  return {Progression{declared.lower, declared.upper}};
}

void Region::setTies(ArrayRef<Predicate> ties) {
  tieSet = llvm::DenseSet<Predicate>(ties.begin(), ties.end());
  groups.clear();
  groupOf.clear();
  llvm::EquivalenceClasses<Dim> connected;
  for (Predicate tie : ties) {
    SmallVector<Dim> symbols = getSymbols(tie);
    for (Dim symbol : symbols)
      connected.unionSets(symbols.front(), symbol);
  }
  for (Predicate tie : ties) {
    Dim symbol = getSymbols(tie).front();
    if (!groupOf.contains(symbol)) {
      groups.emplace_back();
      for (Dim member : connected.members(symbol)) {
        groupOf[member] = groups.size() - 1;
        groups.back().symbols.push_back(member);
      }
    }
    groups[groupOf[symbol]].ties.push_back(tie);
  }
}

const Region::Group *Region::getGroup(Dim symbol) const {
  auto found = groupOf.find(symbol);
  return found == groupOf.end() ? nullptr : &groups[found->second];
}

Example Region::findInSets(ArrayRef<Dim> symbols,
                           ArrayRef<Predicate> conditions, size_t work) const {
  auto unknowns = llvm::map_to_vector(
      symbols, [&](Dim symbol) { return Unknown{symbol, getValues(symbol)}; });
  // With several symbols, a case search that doesn't end quickly seldom ends at
  // all. So run a short one, then the linear search, and only then a long one.
  size_t firstWork =
      symbols.size() > 1 ? std::min(work, SolverLimits::tiedWork) : work;
  Budget first(firstWork), linear(work), rest(work - firstWork);
  Example example = findExample(unknowns, conditions, first);
  if (example.status == Example::Status::Undecided)
    example = findLinearExample(unknowns, conditions, linear);
  if (example.status == Example::Status::Undecided && !rest.isSpent())
    example = findExample(unknowns, conditions, rest);
  spentWork += first.getSpent() + linear.getSpent() + rest.getSpent();
  return example;
}

Example Region::find(Predicate predicate, size_t work) const {
  llvm::SetVector<Dim> symbols;
  llvm::SmallPtrSet<const Group *, 4> seen;
  SmallVector<Predicate> conditions;
  bool hasAllTies = true;
  for (Dim symbol : getSymbols(predicate)) {
    symbols.insert(symbol);
    const Group *group = getGroup(symbol);
    if (!group || !seen.insert(group).second)
      continue;
    if (conditions.size() + group->ties.size() > SolverLimits::tiesInProof) {
      hasAllTies = false;
      continue;
    }
    symbols.insert_range(group->symbols);
    llvm::append_range(conditions, group->ties);
  }
  llvm::append_range(conditions, predicate.getConjuncts());
  Example example = findInSets(symbols.getArrayRef(), conditions, work);
  return hasAllTies || example.isImpossible()
             ? example
             : Example{Example::Status::Undecided};
}
