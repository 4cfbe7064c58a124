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

/// Widens `H > W` to `H >= W` if `H == W` is another alternative.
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
  // Of two equivalent alternatives, drop the longer one.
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

/// Appends conditions without `min`, `max` or `select` that together are
/// equivalent to `condition`. Fails if that takes more than `splits` nested
/// case splits.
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
  // Splitting could separate a division from the test that its divisor is not
  // 0.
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
  // `select` is hard to read, so accept a longer result to get rid of it. `min`
  // and `max` are only expanded if the result is no longer.
  constexpr unsigned selectAllowance = 4;
  bool hasSelect = llvm::any_of(
      choices, [](Dim choice) { return choice.getKind() == DimKind::Select; });
  unsigned limit = condition.getTreeSize() * (hasSelect ? selectAllowance : 1);
  return !expanded.isUnknown() && expanded.getTreeSize() <= limit ? expanded
                                                                  : condition;
}

/// Splits `product(lhs) == scale * product(rhs)` into an equation for each pair
/// of factors with the same symbol. See `compareFactors`.
static std::optional<Predicate> equateFactors(const Region &region,
                                              ArrayRef<Dim> lhs, Dim scale,
                                              ArrayRef<Dim> rhs) {
  SmallVector<Dim> unmatched(rhs);
  SmallVector<std::pair<Dim, Dim>> pairs;
  Dim ratios = 1;
  for (Dim factor : lhs) {
    Dim symbol = factor.getSoleSymbol().value_or(Dim::unknown());
    Dim *other = llvm::find_if(unmatched, [&](Dim one) {
      return one.getSoleSymbol().value_or(Dim()).is(symbol);
    });
    if (other == unmatched.end())
      return std::nullopt;
    // Guess the ratio of the two factors from their values at a large size.
    Substitution large(symbol, int64_t(1) << 40);
    Dim ratio =
        floorDiv(large(factor) + floorDiv(large(*other), 2), large(*other));
    pairs.emplace_back(factor, *other * ratio);
    ratios *= ratio;
    unmatched.erase(other);
  }
  if (!unmatched.empty() || !ratios.is(scale))
    return std::nullopt;
  for (bool lhsIsLess : {true, false}) {
    Predicate equal;
    if (llvm::all_of(pairs, [&](std::pair<Dim, Dim> pair) {
          Dim less = lhsIsLess ? pair.first : pair.second;
          Dim more = lhsIsLess ? pair.second : pair.first;
          equal = equal && less == more;
          return implies(region, {}, less >= 1 && less <= more);
        }))
      return equal;
  }
  return std::nullopt;
}

static std::optional<Predicate> splitComparison(const Region &region,
                                                Predicate comparison) {
  PredicateKind kind = comparison.getKind();
  Dim subject = comparison.getSubject();
  SmallVector<Dim::Term, 4> terms = subject.getTerms();
  int64_t bound = comparison.getBound();
  if (kind == PredicateKind::Equal && bound == 0 && terms.size() == 2) {
    if (std::abs(terms[0].coefficient) != 1)
      std::swap(terms[0], terms[1]);
    if (std::abs(terms[0].coefficient) != 1 ||
        terms[0].atom.getKind() != DimKind::Product ||
        terms[1].atom.getKind() != DimKind::Product)
      return std::nullopt;
    return equateFactors(region, terms[0].atom.getOperands(),
                         -terms[0].coefficient * terms[1].coefficient,
                         terms[1].atom.getOperands());
  }
  if (kind > PredicateKind::AtMost || terms.size() < 2)
    return std::nullopt;
  // The signs of the factors only decide a comparison with 0.
  bool isAtLeast = kind == PredicateKind::AtLeast;
  bool isStrict = bound == (isAtLeast ? 1 : -1);
  Factors factors(subject);
  Dim *common = llvm::find_if(
      factors.parts, [](Dim part) { return part.getBounds().lower >= 0; });
  if ((bound != 0 && !isStrict) || factors.parts.size() < 2 ||
      common == factors.parts.end())
    return std::nullopt;
  Dim shared = *common;
  factors.parts.erase(common);
  Dim rest = factors.toDim();
  Predicate compared = isAtLeast ? rest >= bound : rest <= bound;
  compared = compareFactors(region, compared);
  return isStrict ? shared >= 1 && compared : shared == 0 || compared;
}

Predicate shapecalc::detail::compareFactors(const Region &region,
                                            Predicate comparison) {
  const Node *node = Access::node(comparison);
  if (!node || node->kind >= NodeKind::And || !node->hasProduct ||
      node->hasSymbolicDivisor || node->soleSymbol)
    return comparison;
  std::optional<Predicate> split = splitComparison(region, comparison);
  return split && !split->isUnknown() ? *split : comparison;
}
