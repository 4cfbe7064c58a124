//===- Solver.cpp - The sizes that meet a list of conditions --------------===//

#include "shapecalc/Symbolic/Solver.h"
#include "Divisors.h"
#include "Simplifier.h"
#include "Ties.h"
#include "Wording.h"
#include "shapecalc/Symbolic/AvoidZeroDivisors.h"
#include "llvm/ADT/STLExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::detail;

class Solver::Impl {
public:
  explicit Impl(ArrayRef<Predicate> given);

  struct Answer {
    std::vector<Condition> conditions;
    bool isExact = true;
  };
  /// Computed lazily, because inference only calls `simplify` and `proves`.
  const Answer &getAnswer();

  // `collectFacts` fills these two, so they are declared before `facts`.
  llvm::DenseSet<Predicate> known;
  SmallVector<Predicate> opaque;
  SmallVector<Fact> facts;
  Reduction reduction;
  Simplifier simplifier;
  WhereDefined whereDefined;
  AvoidZeroDivisors avoidZeroDivisors;

private:
  SmallVector<Fact> collectFacts(ArrayRef<Predicate> given);
  std::vector<Condition> collectConditions();
  void guardDivisions(std::vector<Condition> &conditions);

  std::optional<Answer> answer;
};

SmallVector<Fact> Solver::Impl::collectFacts(ArrayRef<Predicate> given) {
  SmallVector<Fact> usable;
  for (auto [position, condition] : llvm::enumerate(given)) {
    if (known.contains(condition))
      continue;
    for (Predicate part : condition.getConjuncts()) {
      if (part.isOpaque())
        opaque.push_back(part);
      else if (known.insert(part).second)
        usable.push_back({part, position});
    }
  }
  return usable;
}

Solver::Impl::Impl(ArrayRef<Predicate> given)
    : facts(collectFacts(given)), reduction(facts),
      simplifier(reduction.region, reduction.definitions) {
  if (reduction.isEmpty)
    return;
  for (auto [group, example] :
       llvm::zip_equal(reduction.region.getGroups(), reduction.examples))
    if (example.isFound())
      simplifier.setExample(group.symbols, example.values);
}

std::vector<Solver::Condition> Solver::Impl::collectConditions() {
  std::vector<Condition> conditions;
  for (auto &[symbol, solved] : reduction.solved)
    llvm::append_range(conditions, writeConditions(symbol, solved));
  for (auto [symbol, fact] : reduction.defined) {
    Dim value = reduction.definitions.resolve(symbol);
    Predicate equation = symbol == simplifier(value);
    // `9 * W == 16 * H` reads better than `W == 16 * (H floordiv 9)`.
    bool isQuotient = llvm::any_of(fact.predicate.getSubject().getTerms(),
                                   [symbol = symbol](Dim::Term term) {
                                     return term.atom.is(symbol) &&
                                            std::abs(term.coefficient) != 1;
                                   });
    bool isUsable = !value.is(symbol) && equation.isPrintable() &&
                    (!isQuotient || equation.getSoleSymbol());
    if (!isUsable || !equation.isTrue())
      conditions.push_back(
          {isUsable ? equation : fact.predicate, {fact.origin}});
  }
  for (Fact tie : reduction.ties)
    conditions.push_back({rewordAlternatives(tie.predicate), {tie.origin}});

  // Conditions that divide by a symbol go last, after any that exclude a zero
  // divisor.
  auto getRank = [](const Condition &condition) {
    std::optional<Dim> symbol = condition.predicate.getSoleSymbol();
    return std::pair(dividesBySymbol(condition.predicate),
                     symbol ? Access::node(*symbol)->id : ~0U);
  };
  sortByKey(conditions, getRank);
  return conditions;
}

static Region connect(ArrayRef<Solver::Condition> conditions) {
  SmallVector<Predicate> predicates;
  for (const Solver::Condition &condition : conditions)
    if (condition.predicate.isSymbolic())
      predicates.push_back(condition.predicate);
  Region connections;
  connections.setTies(predicates);
  return connections;
}

/// Drops the conditions on one symbol that follow from ties, as `T >= 1` does
/// from `S >= 1` and `T >= P + S`.
static void dropImplied(std::vector<Solver::Condition> &conditions) {
  Region connections = connect(conditions);
  llvm::DenseSet<Predicate> implied;
  for (const Region::Group &group : connections.getGroups()) {
    if (group.symbols.size() < 2 ||
        group.ties.size() > SolverLimits::tiesInProof)
      continue;
    for (Predicate claim : llvm::reverse(group.ties)) {
      auto others = llvm::filter_to_vector(group.ties, [&](Predicate other) {
        return !other.is(claim) && !implied.contains(other);
      });
      if (claim.getSoleSymbol() && implies(connections, others, claim))
        implied.insert(claim);
    }
  }
  llvm::erase_if(conditions, [&](const Solver::Condition &condition) {
    return implied.contains(condition.predicate);
  });
}

/// Each condition must be safe to evaluate wherever those before it hold.
void Solver::Impl::guardDivisions(std::vector<Condition> &conditions) {
  if (conditions.empty() || !dividesBySymbol(conditions.back().predicate))
    return;
  Region connections = connect(conditions);
  SmallVector<Predicate> earlier;
  auto isEnsured = [&](Predicate need) {
    return llvm::any_of(
               earlier,
               [&](Predicate one) { return (one && !need).isFalse(); }) ||
           implies(connections, earlier, need);
  };
  for (Condition &condition : conditions) {
    if (!llvm::all_of(whereDefined(condition.predicate).getConjuncts(),
                      isEnsured))
      if (Predicate safe = avoidZeroDivisors(condition.predicate);
          safe.isPrintable())
        condition.predicate = safe;
    earlier.push_back(condition.predicate);
  }
}

const Solver::Impl::Answer &Solver::Impl::getAnswer() {
  if (answer)
    return *answer;
  Answer &written = answer.emplace();
  if (reduction.isEmpty) {
    written.conditions.push_back({false, getOrigins(findConflict(facts))});
    return written;
  }
  written.conditions = collectConditions();
  llvm::erase_if(written.conditions, [&](const Condition &condition) {
    written.isExact &= condition.predicate.isPrintable();
    return !condition.predicate.isPrintable();
  });
  if (!reduction.ties.empty() || !reduction.defined.empty())
    dropImplied(written.conditions);
  guardDivisions(written.conditions);
  written.isExact = written.isExact && llvm::all_of(opaque, [&](Predicate one) {
                      return simplifier(one).isTrue();
                    });
  return written;
}

Solver::Solver(ArrayRef<Predicate> conditions)
    : impl(std::make_unique<Impl>(conditions)) {}
Solver::~Solver() = default;

ArrayRef<Solver::Condition> Solver::getConditions() const {
  return impl->getAnswer().conditions;
}
bool Solver::isExact() const { return impl->getAnswer().isExact; }
bool Solver::acceptsNothing() const { return impl->reduction.isEmpty; }

Dim Solver::simplify(Dim dim) {
  if (!dim.isSymbolic() || acceptsNothing())
    return dim;
  Dim simpler = impl->simplifier(dim);
  bool isBetter =
      simpler.isConstant() ||
      (simpler.isSymbolic() && simpler.getTreeSize() <= dim.getTreeSize());
  if (isBetter)
    dim = simpler;
  Predicate isDefined = dim.isOpaque() ? true : impl->whereDefined(dim);
  return isDefined.isTrue() || proves(isDefined) ? dim
                                                 : impl->avoidZeroDivisors(dim);
}

bool Solver::proves(Predicate predicate) {
  return acceptsNothing() || impl->known.contains(predicate) ||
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

std::optional<std::vector<SizeRange>> Solver::getRanges(Dim symbol) const {
  if (acceptsNothing())
    return std::vector<SizeRange>();
  const Reduction &reduction = impl->reduction;
  if (const auto *solved = reduction.solved.find(symbol);
      solved != reduction.solved.end() && !solved->second.unsolved.empty())
    return std::nullopt;
  return detail::getRanges(symbol, reduction.region.getValues(symbol));
}

Solver::Neighbours Solver::findNeighbours(Dim symbol, int64_t value,
                                          ArrayRef<Binding> others) {
  if (acceptsNothing())
    return {};
  Region connections = connect(getConditions());
  const Region::Group *group = connections.getGroup(symbol);
  SmallVector<Predicate> conditions;
  for (auto [other, fixed] : others)
    if (group && connections.getGroup(other) == group && !other.is(symbol))
      conditions.push_back(other == fixed);
  if (group)
    llvm::append_range(conditions, group->ties);
  auto findNearest = [&](Predicate side, Dim distance) {
    conditions.push_back(side);
    Example example =
        findSizes(symbol, conditions, distance, SolverLimits::neighbourWork);
    conditions.pop_back();
    return example.isFound() && example.isOptimal
               ? std::optional(example.values.front())
               : std::nullopt;
  };
  return {findNearest(symbol < value, -symbol),
          findNearest(symbol > value, symbol)};
}
