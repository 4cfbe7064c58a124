//===- CaseSearch.cpp - Deciding conditions case by case ------------------===//

#include "CaseSearch.h"
#include "Split.h"
#include "shapecalc/Symbolic/Substitution.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::detail;

namespace {
/// A condition that is undecided in the current case, and its original index.
struct OpenCondition {
  Predicate predicate;
  size_t position;
};

/// The values of one symbol in the current case. They are `residue + step *
/// index`, for a new symbol `index`.
struct Axis {
  /// Expresses the symbol in terms of `index`. Given the `residue` and `step`
  /// of the enclosing case, expresses that case's index instead.
  Dim express(int64_t residue = 0, int64_t step = 1) const {
    if (values.isSingle())
      return floorDiv(Dim(values.first) - residue, step);
    return index * (values.step / step) +
           (values.getResidue() - residue) / step;
  }

  Progression values;
  /// Unknown for a single value.
  Dim index;
};

class CaseSearch {
public:
  enum class Goal : uint8_t { AllValues, OneExample };

  CaseSearch(Goal goal, Budget &budget) : goal(goal), budget(budget) {}
  void run(ArrayRef<Unknown> unknowns, ArrayRef<Predicate> conditions);

  /// For `AllValues`, which has one unknown.
  Solution solution;
  std::optional<SmallVector<int64_t, 4>> example;
  bool isUndecided = false;

private:
  /// These return whether the conditions hold throughout the case.
  bool explore(Substitution &narrowing, ArrayRef<OpenCondition> conditions);
  bool exploreParts(ArrayRef<OpenCondition> conditions);
  /// Looks for an example at which `premise` holds too.
  void exploreWhere(Predicate premise, ArrayRef<OpenCondition> conditions);

  /// Applies `narrowing` and returns the conditions that are still undecided.
  /// Returns nothing if one is false, or if the search must give up on the
  /// case.
  std::optional<SmallVector<OpenCondition>>
  rebuild(Substitution &narrowing, ArrayRef<OpenCondition> conditions);
  Axis createAxis(Progression values);
  void reject(size_t condition);
  bool isOver();

  static constexpr unsigned maxDepth = 512;
  Goal goal;
  Budget &budget;
  DimContext scratch;
  SmallVector<Axis, 4> axes;
  unsigned depth = 0;
};
} // namespace

Axis CaseSearch::createAxis(Progression values) {
  return {values, values.isSingle()
                      ? Dim::unknown()
                      : scratch.createOpaque(values.getIndices())};
}

void CaseSearch::reject(size_t condition) {
  if (goal == Goal::AllValues)
    solution.rejections.push_back({axes[0].values, condition});
}

/// Whether to stop before the next case.
bool CaseSearch::isOver() {
  if (example)
    return true;
  isUndecided |= budget.isSpent();
  return goal == Goal::AllValues ? isUndecided : budget.isSpent();
}

std::optional<SmallVector<OpenCondition>>
CaseSearch::rebuild(Substitution &narrowing,
                    ArrayRef<OpenCondition> conditions) {
  SmallVector<OpenCondition> open;
  bool isLost = false;
  for (auto [original, position] : conditions) {
    if (budget.isSpent() && !open.empty()) {
      isLost = true;
      break;
    }
    size_t workBefore = narrowing.getWork();
    Predicate predicate = narrowing(original);
    budget.spend(narrowing.getWork() - workBefore + 1);
    if (predicate.isFalse()) {
      reject(position);
      return std::nullopt;
    }
    isLost |= predicate.isUnknown();
    if (!predicate.isSymbolic())
      continue;
    for (Predicate part : predicate.getConjuncts())
      open.push_back({part, position});
    // Assuming this condition helps to decide the later ones. `AllValues` can't
    // do that, because it records which condition rejects a value, and would
    // blame a later one for what the two reject together.
    if (goal == Goal::OneExample)
      DimContext::assume(predicate);
  }
  if (!isLost && (open.empty() || depth < maxDepth))
    return open;
  isUndecided = true;
  return std::nullopt;
}

bool CaseSearch::explore(Substitution &narrowing,
                         ArrayRef<OpenCondition> conditions) {
  std::optional<SmallVector<OpenCondition>> open =
      rebuild(narrowing, conditions);
  scratch.forgetAssumptions();
  if (!open)
    return false;
  size_t acceptedBefore = solution.values.size();
  if (!open->empty() && !exploreParts(*open))
    return false;
  if (goal == Goal::AllValues) {
    solution.values.truncate(acceptedBefore);
    solution.values.push_back(axes[0].values);
  } else if (!example) {
    // Prefer a value near 0: it is easier to read, and less likely to overflow.
    example = llvm::map_to_vector<4>(axes, [](const Axis &axis) {
      std::optional<Progression> natural =
          axis.values.clip(0, axis.values.last);
      return natural ? natural->first : axis.values.last;
    });
  }
  return true;
}

void CaseSearch::exploreWhere(Predicate premise,
                              ArrayRef<OpenCondition> conditions) {
  if (isOver())
    return;
  // The premise comes first, so that the others are simplified under it.
  SmallVector<OpenCondition> extended = {{premise, 0}};
  llvm::append_range(extended, conditions);
  Substitution unchanged;
  explore(unchanged, extended);
}

bool CaseSearch::exploreParts(ArrayRef<OpenCondition> conditions) {
  Split split = chooseSplit(llvm::map_to_vector(
      conditions, [](const OpenCondition &open) { return open.predicate; }));
  llvm::SaveAndRestore deeper(depth, depth + 1);
  if (split.kind == Split::Kind::Comparison) {
    for (Predicate premise : {split.comparison, !split.comparison})
      exploreWhere(premise, conditions);
    return false;
  }

  Axis &axis = *llvm::find_if(
      axes, [&](const Axis &other) { return other.index.is(split.symbol); });
  const Progression whole = axis.values;
  auto getMember = [&](int64_t index) {
    return whole.getResidue() + Wide(whole.step) * index;
  };

  bool holdsThroughout = true;
  auto explorePart = [&](std::optional<Progression> values) {
    if (!values)
      return;
    if (isOver()) {
      holdsThroughout = false;
      return;
    }
    llvm::SaveAndRestore narrowed(axis, createAxis(*values));
    Substitution narrowing(split.symbol,
                           axis.express(whole.getResidue(), whole.step));
    holdsThroughout &= explore(narrowing, conditions);
  };
  auto exploreResidue = [&](int64_t residue) {
    Wide member = getMember(residue), step = Wide(whole.step) * split.number;
    if (step <= Interval::noUpper)
      return explorePart(
          Progression::get(whole.first, whole.last, member, int64_t(step)));
    for (Wide value = whole.first + modWide(member - whole.first, step);
         value <= whole.last; value += step)
      explorePart(whole.clip(value, value));
  };

  switch (split.kind) {
  case Split::Kind::Threshold: {
    Wide cut = getMember(split.number);
    std::array parts = {whole.clip(whole.first, cut - 1),
                        whole.clip(cut, whole.last)};
    // Try values near 0 first, because they are less likely to overflow.
    if (cut <= 0)
      std::swap(parts[0], parts[1]);
    llvm::for_each(parts, explorePart);
    return holdsThroughout;
  }
  case Split::Kind::Residues:
    for (int64_t residue = 0; residue < split.number; ++residue) {
      if (isOver())
        return false;
      exploreResidue(residue);
    }
    return holdsThroughout;
  case Split::Kind::OneResidue:
    reject(conditions[split.cause].position);
    exploreResidue(split.residue);
    return false;
  case Split::Kind::Comparison:
    break;
  }
  llvm_unreachable("not a split of one symbol");
}

void CaseSearch::run(ArrayRef<Unknown> unknowns,
                     ArrayRef<Predicate> conditions) {
  SmallVector<OpenCondition> open;
  // Disjunctions go last, so that the other conditions can simplify them.
  for (bool isLate : {false, true})
    for (auto [position, condition] : llvm::enumerate(conditions))
      if (isLate == (goal == Goal::OneExample &&
                     condition.getKind() == PredicateKind::Or))
        open.push_back({condition, position});
  if (llvm::any_of(unknowns,
                   [](const Unknown &other) { return other.values.empty(); }))
    return;

  // Iterate over the Cartesian product of the unknowns' progressions.
  SmallVector<size_t, 4> choices(unknowns.size());
  auto advance = [&] {
    for (auto [choice, unknown] : llvm::zip_equal(choices, unknowns))
      if ((choice = (choice + 1) % unknown.values.size()))
        return true;
    return false;
  };
  do {
    if (isOver())
      return;
    Substitution narrowing;
    axes.clear();
    for (auto [choice, unknown] : llvm::zip_equal(choices, unknowns)) {
      axes.push_back(createAxis(unknown.values[choice]));
      narrowing.set(unknown.symbol, axes.back().express());
    }
    budget.spend(axes.size());
    explore(narrowing, open);
  } while (advance());
}

std::optional<Solution>
shapecalc::detail::solveFor(Dim symbol, const ValueSet &values,
                            ArrayRef<Predicate> conditions, Budget &budget) {
  CaseSearch search(CaseSearch::Goal::AllValues, budget);
  search.run(Unknown{symbol, values}, conditions);
  if (search.isUndecided)
    return std::nullopt;
  coalesce(search.solution.values);
  return std::move(search.solution);
}

Example shapecalc::detail::findExample(ArrayRef<Unknown> unknowns,
                                       ArrayRef<Predicate> conditions,
                                       Budget &budget) {
  CaseSearch search(CaseSearch::Goal::OneExample, budget);
  search.run(unknowns, conditions);
  if (search.example)
    return {Example::Status::Found, *search.example};
  return {search.isUndecided ? Example::Status::Undecided
                             : Example::Status::Impossible};
}
