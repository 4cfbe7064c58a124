//===- Split.cpp - Choosing how to split a case ---------------------------===//
//
// Chooses how the case search splits a case. `H floordiv 4 >= 3` is decided on
// both sides of the threshold `H = 12`, and `H mod 2 == 0` on each residue
// modulo 2. So this file looks for thresholds and periods in the undecided
// conditions.
//
// Every split covers all values, so a poor choice only costs time. That is why
// thresholds can be estimated in floating point.
//
//===----------------------------------------------------------------------===//

#include "Split.h"
#include "ValueSet.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

#include <cmath>
#include <numeric>

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::detail;

namespace {
using Real = long double;

/// A linear approximation: an expression in one symbol `t` lies within `slope *
/// t + [low, high]`.
struct Trend {
  Real slope, low, high;
};

/// A division whose remainder repeats as `symbol` grows.
struct Cycle {
  const Node *division;
  Dim symbol;
  int64_t period;
};

/// Collects the candidate splits of some conditions.
class Survey {
public:
  void visit(const Node *node);
  /// Records the values of its symbol at which `dim >= 0` may flip.
  void addThresholds(Dim dim);
  /// The median threshold of one symbol, which keeps the search tree shallow.
  std::optional<Split> getThreshold();

  std::optional<Cycle> shortestCycle;
  SmallVector<Dim> symbols;
  /// Comparisons of several symbols that would decide a `min`, `max`, `select`
  /// or `or`.
  SmallVector<Predicate> choices;

private:
  std::optional<Trend> getTrend(Dim dim);
  std::optional<Trend> getTrend(const Node *atom);
  void addCycles(const Node *division);
  void addChoice(Predicate predicate);

  llvm::SmallDenseSet<const Node *, 32> seen;
  llvm::SmallDenseMap<const Node *, std::optional<Trend>, 16> trends;
  llvm::SmallMapVector<Dim, SmallVector<int64_t>, 2> thresholds;
};
} // namespace

std::optional<Trend> Survey::getTrend(const Node *atom) {
  if (atom->kind == NodeKind::Symbol)
    return Trend{1, 0, 0};
  Real divisor = getConstantDivisor(atom);
  if (divisor == 0)
    return std::nullopt;
  if (auto found = trends.find(atom); found != trends.end())
    return found->second;
  std::optional<Trend> trend = getTrend(atom->operands[0]);
  if (trend)
    trend = Trend{trend->slope / divisor, (trend->low - divisor + 1) / divisor,
                  trend->high / divisor};
  return trends[atom] = trend;
}

std::optional<Trend> Survey::getTrend(Dim dim) {
  Trend sum = {0, Real(dim.getOffset()), Real(dim.getOffset())};
  Real magnitude = 0;
  for (auto [coefficient, atom] : Linear(dim).terms) {
    std::optional<Trend> term = getTrend(atom);
    if (!term)
      return std::nullopt;
    sum.slope += term->slope * coefficient;
    sum.low += (coefficient > 0 ? term->low : term->high) * coefficient;
    sum.high += (coefficient > 0 ? term->high : term->low) * coefficient;
    magnitude += std::abs(term->slope * coefficient);
  }
  // If the slopes cancel, what remains is rounding error.
  if (std::abs(sum.slope) < magnitude * 0x1p-48)
    sum.slope = 0;
  return sum;
}

void Survey::addThresholds(Dim dim) {
  std::optional<Dim> symbol = dim.getSoleSymbol();
  std::optional<Trend> trend = symbol ? getTrend(dim) : std::nullopt;
  if (!trend || trend->slope == 0)
    return;
  Interval range = getDeclaredBounds(*symbol);
  for (Real offset : {trend->low, trend->high}) {
    Real zero = -offset / trend->slope;
    Real cut = trend->slope > 0 ? std::ceil(zero) : std::floor(zero) + 1;
    if (std::abs(cut) < 0x1p63 && int64_t(cut) > range.lower &&
        int64_t(cut) <= range.upper)
      thresholds[*symbol].push_back(int64_t(cut));
  }
}

void Survey::addCycles(const Node *division) {
  int64_t divisor = getConstantDivisor(division);
  for (auto [coefficient, atom] : Linear(division->operands[0]).terms) {
    int64_t period = divisor / std::gcd(coefficient, divisor);
    if (atom->kind == NodeKind::Symbol && period > 1 &&
        (!shortestCycle || period < shortestCycle->period))
      shortestCycle = Cycle{division, Access::make(atom), period};
  }
}

void Survey::addChoice(Predicate predicate) {
  // Don't split on a comparison that divides by a symbol. It may rely on an
  // earlier part of its condition to exclude a zero divisor.
  if (predicate.isSymbolic() && predicate.getKind() < PredicateKind::And &&
      !predicate.getSoleSymbol() &&
      !Access::node(predicate)->hasSymbolicDivisor)
    choices.push_back(predicate);
}

void Survey::visit(const Node *node) {
  if (!node || !seen.insert(node).second)
    return;
  ArrayRef<Dim> operands = node->operands;
  for (Dim operand : operands)
    visit(Access::node(operand));
  switch (node->kind) {
  case NodeKind::Symbol:
    return symbols.push_back(Access::make(node));
  case NodeKind::FloorDiv:
    if (getConstantDivisor(node))
      addCycles(node);
    return;
  case NodeKind::Select:
  case NodeKind::Or:
    for (Dim operand :
         node->kind == NodeKind::Or ? operands : operands.take_back())
      addChoice(Access::toPredicate(operand));
    return;
  case NodeKind::Min:
  case NodeKind::Max:
    if (!node->soleSymbol)
      addChoice(operands[0] >= operands[1]);
    [[fallthrough]];
  case NodeKind::AtLeast:
    return addThresholds(operands[0] - operands[1]);
  case NodeKind::Equal:
  case NodeKind::NotEqual:
    addThresholds(operands[0] - operands[1]);
    [[fallthrough]];
  case NodeKind::AtMost:
    return addThresholds(operands[1] - operands[0]);
  default:
    return;
  }
}

std::optional<Split> Survey::getThreshold() {
  if (thresholds.empty())
    return std::nullopt;
  auto &[symbol, cuts] = thresholds.front();
  llvm::sort(cuts);
  return Split{Split::Kind::Threshold, symbol, cuts[cuts.size() / 2]};
}

/// Matches `(t + c) mod d == r`.
static std::optional<Split> matchResidue(Predicate condition, size_t position) {
  if (condition.getKind() != PredicateKind::Equal)
    return std::nullopt;
  std::optional<Remainder> remainder = matchRemainder(condition.getSubject());
  if (!remainder || remainder->coefficient != 1 ||
      !remainder->rest.isConstant())
    return std::nullopt;
  int64_t shift = remainder->dividend.getOffset();
  Dim symbol = remainder->dividend - shift;
  if (symbol.getKind() != DimKind::Symbol)
    return std::nullopt;
  Wide residue =
      Wide(condition.getBound()) - remainder->rest.getConstant() - shift;
  return Split{Split::Kind::OneResidue, symbol, remainder->divisor,
               int64_t(modWide(residue, remainder->divisor)), position};
}

/// Whether `condition` bounds a growing polynomial in one symbol, as a memory
/// limit does. Interval arithmetic decides that everywhere but near the
/// crossing point, so bisection is faster than splitting into residues.
static bool boundsGrowth(Predicate condition) {
  PredicateKind kind = condition.getKind();
  if (kind > PredicateKind::AtMost || !condition.getSoleSymbol() ||
      dividesBySymbol(condition))
    return false;
  bool rises = false, falls = false;
  for (auto [coefficient, atom] : Linear(condition.getSubject()).terms)
    if (atom->hasProduct)
      (coefficient > 0 ? rises : falls) = true;
  // A remainder such as `(H mod 2) * (H mod 3)` is a product that doesn't grow.
  auto grows = [](Dim::Term term) {
    return term.atom.getKind() == DimKind::Product &&
           llvm::all_of(term.atom.getOperands(),
                        [](Dim factor) { return !matchRemainder(factor); });
  };
  return rises != falls &&
         llvm::any_of(condition.getSubject().getTerms(), grows);
}

/// The least prime factor if it is small, and otherwise `number`.
static int64_t getSmallFactor(int64_t number) {
  constexpr int64_t maxTried = 256;
  for (int64_t factor = 2; factor <= maxTried; ++factor)
    if (number % factor == 0)
      return factor;
  return number;
}

static Wide getWidth(Interval range) { return Wide(range.upper) - range.lower; }

/// Halves a narrow range, and cuts a wide one near 0, where most answers are.
static Split bisect(Dim symbol) {
  auto [lower, upper] = getDeclaredBounds(symbol);
  Wide cut = floorDivWide(Wide(lower) + upper + 1, 2);
  if (lower >= 0)
    cut = std::min(cut, 2 * Wide(lower) + 1);
  else
    cut = upper >= 0 ? 0 : std::max(cut, 2 * Wide(upper) + 1);
  return {Split::Kind::Threshold, symbol, int64_t(cut)};
}

Split shapecalc::detail::chooseSplit(ArrayRef<Predicate> conditions) {
  Survey survey;
  for (Predicate condition : conditions)
    survey.visit(Access::node(condition));
  for (auto [position, condition] : llvm::enumerate(conditions))
    if (std::optional<Split> split = matchResidue(condition, position))
      return *split;
  if (std::optional<Split> split = survey.getThreshold())
    return *split;

  if (const Predicate *growth = llvm::find_if(conditions, boundsGrowth);
      growth != conditions.end())
    return bisect(*growth->getSoleSymbol());

  for (Predicate choice : survey.choices) {
    Predicate opposite = !choice;
    if (opposite.isSymbolic() &&
        llvm::none_of(conditions, [&](Predicate condition) {
          return condition.is(choice) || condition.is(opposite);
        }))
      return {Split::Kind::Comparison, Dim::unknown(), 0, 0, 0, choice};
  }

  if (std::optional<Cycle> cycle = survey.shortestCycle) {
    int64_t factor = getSmallFactor(cycle->period);
    // A quotient that takes few values is cheaper to split on than residues.
    constexpr int64_t fewValues = 4;
    Interval quotient = computeBounds(cycle->division);
    if (getWidth(quotient) < std::max(factor, fewValues)) {
      Dim jump = (Dim(quotient.lower) + 1) * cycle->division->operands[1];
      survey.addThresholds(cycle->division->operands[0] - jump);
      if (std::optional<Split> split = survey.getThreshold())
        return *split;
    }
    if (factor <= getWidth(getDeclaredBounds(cycle->symbol)))
      return {Split::Kind::Residues, cycle->symbol, factor};
  }
  return bisect(*llvm::min_element(survey.symbols, [](Dim lhs, Dim rhs) {
    return getWidth(getDeclaredBounds(lhs)) < getWidth(getDeclaredBounds(rhs));
  }));
}
