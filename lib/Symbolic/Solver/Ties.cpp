//===- Ties.cpp - Shortening conditions on several symbols ----------------===//

#include "Ties.h"
#include "shapecalc/Symbolic/Substitution.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::detail;

bool shapecalc::detail::implies(const Region &region,
                                ArrayRef<Predicate> premises, Predicate claim) {
  if (!claim.isSymbolic())
    return claim.isTrue();
  llvm::SetVector<Dim> symbols(llvm::from_range, getSymbols(claim));
  SmallVector<Predicate> conditions;
  for (Predicate premise : premises) {
    if (dividesBySymbol(premise))
      continue;
    conditions.push_back(premise);
    symbols.insert_range(getSymbols(premise));
  }
  llvm::append_range(conditions, (!claim).getConjuncts());
  return region
      .findInSets(symbols.getArrayRef(), conditions, SolverLimits::tiedWork)
      .isImpossible();
}

/// Makes `H >= W` of `H > W` and `H == W`.
static void joinAdjacent(SmallVectorImpl<Predicate> &alternatives) {
  for (Predicate &range : alternatives) {
    PredicateKind kind = range.getKind();
    if (kind != PredicateKind::AtLeast && kind != PredicateKind::AtMost)
      continue;
    bool isAtLeast = kind == PredicateKind::AtLeast;
    Dim subject = range.getSubject();
    Dim next = Dim(range.getBound()) + (isAtLeast ? -1 : 1);
    Predicate atNext = subject == next;
    if (llvm::any_of(alternatives,
                     [&](Predicate other) { return other.is(atNext); }))
      range = isAtLeast ? subject >= next : subject <= next;
  }
}

Predicate shapecalc::detail::dropAlternatives(const Region &region,
                                              ArrayRef<Predicate> premises,
                                              Predicate condition) {
  constexpr size_t maxAlternatives = 8;
  if (condition.getKind() != PredicateKind::Or || dividesBySymbol(condition) ||
      condition.getParts().size() > maxAlternatives)
    return condition;
  SmallVector<Predicate, 4> kept = condition.getParts();
  joinAdjacent(kept);
  // Of two alternatives that say the same, the longer goes.
  SmallVector<Predicate, 4> longestFirst = kept;
  sortByKey(longestFirst,
            [](Predicate one) { return -int64_t(one.getTreeSize()); });
  SmallVector<Predicate> given(premises);
  for (Predicate candidate : longestFirst) {
    SmallVector<Predicate, 4> others = kept;
    auto *position = llvm::find_if(
        others, [&](Predicate other) { return other.is(candidate); });
    if (position == others.end() || others.size() == 1)
      continue;
    others.erase(position);
    given.resize(premises.size());
    llvm::append_range(given, candidate.getConjuncts());
    if (implies(region, given, Predicate::any(others)))
      kept = others;
  }
  Predicate shorter = Predicate::any(kept);
  return shorter.isUnknown() ? condition : shorter;
}

/// Collects the `min`, `max` and `select` in a small expression, outer ones
/// first.
static void collectChoices(const Node *node, llvm::SetVector<Dim> &choices) {
  if (!node)
    return;
  if (isChoice(node->kind))
    choices.insert(Access::make(node));
  for (Dim operand : node->operands)
    collectChoices(Access::node(operand), choices);
}

/// Appends conditions without choices that are together equivalent to
/// `condition`. Fails if that takes more than `splits` nested case splits.
static bool splitCases(Predicate condition, unsigned splits,
                       SmallVectorImpl<Predicate> &parts) {
  llvm::SetVector<Dim> choices;
  collectChoices(Access::node(condition), choices);
  if (choices.empty()) {
    llvm::append_range(parts, condition.getConjuncts());
    return !condition.isUnknown();
  }
  if (splits == 0)
    return false;
  Dim choice = choices.front();
  Dim first = choice.getOperands()[0], second = choice.getOperands()[1];
  Predicate picksFirst = choice.getKind() == DimKind::Min ? first <= second
                         : choice.getKind() == DimKind::Max
                             ? first >= second
                             : choice.getCondition();
  auto addCase = [&](Predicate premise, Dim operand) {
    Predicate inCase = Substitution(choice, operand)(condition);
    if (premise.getKind() == PredicateKind::Equal &&
        premise.getSubject().getKind() == DimKind::Symbol)
      inCase = Substitution(premise.getSubject(), premise.getBound())(inCase);
    return llvm::all_of(inCase.getConjuncts(), [&](Predicate part) {
      return splitCases(!premise || part, splits - 1, parts);
    });
  };
  return addCase(picksFirst, first) && addCase(!picksFirst, second);
}

Predicate shapecalc::detail::expandCases(const Region &region,
                                         Predicate condition) {
  constexpr size_t maxChoices = 4, maxParts = 16;
  // A case could take a division out from behind its guard.
  if (!condition.isSymbolic() || !isSmall(Access::toDim(condition)) ||
      dividesBySymbol(condition))
    return condition;
  llvm::SetVector<Dim> choices;
  collectChoices(Access::node(condition), choices);
  SmallVector<Predicate> parts;
  if (choices.empty() || choices.size() > maxChoices ||
      !splitCases(condition, maxChoices, parts) || parts.size() > maxParts)
    return condition;

  for (size_t position = parts.size(); position--;) {
    Predicate part = parts[position];
    parts.erase(parts.begin() + position);
    if (!implies(region, parts, part))
      parts.insert(parts.begin() + position,
                   dropAlternatives(region, parts, part));
  }
  Predicate expanded = Predicate::all(parts);
  // `min` and `max` read well, so they only give way to something as short.
  constexpr unsigned selectAllowance = 4;
  bool hasSelect = llvm::any_of(
      choices, [](Dim choice) { return choice.getKind() == DimKind::Select; });
  unsigned limit = condition.getTreeSize() * (hasSelect ? selectAllowance : 1);
  return !expanded.isUnknown() && expanded.getTreeSize() <= limit ? expanded
                                                                  : condition;
}
