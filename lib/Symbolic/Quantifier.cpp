//===- Quantifier.cpp - Eliminating loop counters -------------------------===//
//
// Eliminates a loop counter `i` from "this condition holds for all `i`".
//
// Most conditions are monotonic in the counter, so one iteration decides them:
// `i < L` holds for all `i < T` if it holds for `i = T - 1`. Any other
// condition is split until its pieces are monotonic: by the operands of a
// `min`, by the iterations in which a branch is taken, or by the period of a
// remainder.
//
// MLIR's Presburger library can eliminate variables too, but it has no products
// of sizes, and its results are unions of polyhedra that are unreadable in a
// report.
//
//===----------------------------------------------------------------------===//

#include "shapecalc/Symbolic/Quantifier.h"
#include "shapecalc/Symbolic/Substitution.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SmallVectorExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;

namespace {
using Answer = std::optional<Predicate>;

/// Bounds on how an expression changes when the counter grows by 1. An unknown
/// end is unbounded.
struct Slope {
  Dim least = Dim::unknown(), most = Dim::unknown();
};

/// Whether a predicate that holds in one iteration holds in all later ones, or
/// in all earlier ones.
struct Trend {
  bool holdsLater = true, holdsEarlier = true;
};

/// `coefficient * counter + rest`.
struct Line {
  int64_t coefficient = 0;
  Dim rest;
};

/// Simplifies an expression for the last iteration, in which at most one step
/// remains. There the tile size `min(step, N - i)` is `N - i`, for any step.
class LastTrip : public Substitution {
public:
  explicit LastTrip(const Counter &counter)
      : slack(counter.step - (counter.limit - counter.symbol + 1)) {}

private:
  using Substitution::refine;
  Dim refine(Dim dim) override {
    if (dim.getKind() != DimKind::Min)
      return dim;
    Dim one = dim.getOperands()[0], other = dim.getOperands()[1];
    return (other - one >= slack).isTrue()   ? one
           : (one - other >= slack).isTrue() ? other
                                             : dim;
  }

  /// An expression that is at least 0 in the last iteration.
  Dim slack;
};

/// Eliminates the counter from one predicate, over one range. Each piece that
/// it splits off gets an `Eliminator` of its own.
class Eliminator {
public:
  static Answer run(Predicate predicate, const Counter &counter,
                    DimContext &context, int &budget) {
    return Eliminator(counter, context, budget).solve(predicate);
  }

private:
  Eliminator(const Counter &counter, DimContext &context, int &budget)
      : counter(counter), context(context), budget(budget) {}

  bool varies(Dim dim);
  bool varies(Predicate predicate);
  bool isKnown(Predicate fact) const { return (excuse || fact).isTrue(); }
  Predicate at(Dim value, Predicate predicate) const {
    return Substitution(counter.symbol, value)(predicate);
  }
  std::optional<Line> matchLine(Dim dim);
  Dim findInnermostAtom(Dim dim);
  Dim findInnermostAtom(Predicate predicate);

  Slope getSlope(Dim dim);
  Slope getProductSlope(ArrayRef<Dim> factors);
  Slope computeSlope(Dim dim);
  Trend getTrend(Predicate predicate);

  Answer solve(Predicate predicate);
  Answer solveEach(ArrayRef<Predicate> predicates);
  Answer solveWhereFalse(Predicate comparison, Line line, Predicate rest);
  Answer solveByCases(Predicate predicate, Dim atom);
  Answer solveByBlocks(Predicate predicate, Dim quotient, Dim offset);
  Dim findRow(Predicate predicate);
  Answer solveByRows(Predicate predicate, Dim row);
  Answer solveByResidues(Predicate predicate, int64_t period);

  const Counter &counter;
  DimContext &context;
  /// How many more pieces may be solved, shared by all of them.
  int &budget;
  /// The alternatives of the predicate that don't depend on the counter. Where
  /// one holds the predicate does, so the rest may assume that none does.
  Predicate excuse = false;
  llvm::DenseMap<Dim, bool> varying;
  llvm::DenseMap<Dim, Slope> slopes;
};
} // namespace

static bool isConnective(Predicate predicate) {
  return predicate.getKind() >= PredicateKind::And;
}

bool Eliminator::varies(Dim dim) {
  if (!dim.isSymbolic() || dim.getKind() == DimKind::Symbol)
    return dim.is(counter.symbol);
  auto [entry, isNew] = varying.try_emplace(dim);
  if (isNew)
    entry->second = llvm::any_of(
        getSymbols(dim), [&](Dim symbol) { return symbol.is(counter.symbol); });
  return entry->second;
}

bool Eliminator::varies(Predicate predicate) {
  return predicate.isSymbolic() &&
         llvm::any_of(getSymbols(predicate),
                      [&](Dim symbol) { return symbol.is(counter.symbol); });
}

std::optional<Line> Eliminator::matchLine(Dim dim) {
  Line line;
  for (Dim::Term term : dim.getTerms()) {
    if (term.atom.is(counter.symbol))
      line.coefficient = term.coefficient;
    else if (varies(term.atom))
      return std::nullopt;
  }
  line.rest = dim - counter.symbol * line.coefficient;
  return line.coefficient ? std::optional(line) : std::nullopt;
}

/// The innermost division, `min`, `max` or `select` that depends on the
/// counter. Unknown if there is none.
Dim Eliminator::findInnermostAtom(Dim dim) {
  if (!varies(dim))
    return Dim::unknown();
  for (Dim::Term term : dim.getTerms()) {
    DimKind kind = term.atom.getKind();
    if (kind == DimKind::Symbol || !varies(term.atom))
      continue;
    for (Dim operand : term.atom.getOperands())
      if (Dim inner = findInnermostAtom(operand); !inner.isUnknown())
        return inner;
    if (kind == DimKind::Select)
      if (Dim inner = findInnermostAtom(term.atom.getCondition());
          !inner.isUnknown())
        return inner;
    if (kind != DimKind::Product)
      return term.atom;
  }
  return Dim::unknown();
}

Dim Eliminator::findInnermostAtom(Predicate predicate) {
  if (!isConnective(predicate))
    return findInnermostAtom(predicate.getSubject());
  for (Predicate part : predicate.getParts())
    if (Dim atom = findInnermostAtom(part); !atom.isUnknown())
      return atom;
  return Dim::unknown();
}

//===----------------------------------------------------------------------===//
// Monotonicity
//===----------------------------------------------------------------------===//

Slope Eliminator::getSlope(Dim dim) {
  if (!varies(dim))
    return {0, 0};
  if (auto found = slopes.find(dim); found != slopes.end())
    return found->second;
  Slope slope = computeSlope(dim);
  return slopes[dim] = slope;
}

Slope Eliminator::getProductSlope(ArrayRef<Dim> factors) {
  Dim fixed = 1;
  SmallVector<Dim, 2> moving;
  for (Dim factor : factors) {
    if (varies(factor))
      moving.push_back(factor);
    else
      fixed *= factor;
  }
  Slope slope = getSlope(moving.front());
  if (moving.size() > 1) {
    bool allGrow = llvm::all_of(moving, [&](Dim factor) {
      return isKnown(factor >= 0) && isKnown(getSlope(factor).least >= 0);
    });
    slope = allGrow ? Slope{0, Dim::unknown()} : Slope();
  }
  if (slope.least.is(slope.most) || isKnown(fixed >= 0))
    return {slope.least * fixed, slope.most * fixed};
  return {};
}

Slope Eliminator::computeSlope(Dim dim) {
  switch (dim.getKind()) {
  case DimKind::Symbol:
    return {1, 1};
  case DimKind::Sum: {
    Slope total{0, 0};
    for (auto [coefficient, atom] : dim.getTerms()) {
      Slope slope = getSlope(atom);
      total.least += (coefficient > 0 ? slope.least : slope.most) * coefficient;
      total.most += (coefficient > 0 ? slope.most : slope.least) * coefficient;
    }
    return total;
  }
  case DimKind::Product:
    return getProductSlope(dim.getOperands());
  case DimKind::FloorDiv: {
    Dim divisor = dim.getOperands()[1];
    // An earlier condition rules out a divisor of 0.
    if (varies(divisor) || !isKnown(divisor >= 0))
      return {};
    Slope slope = getSlope(dim.getOperands()[0]);
    if (divisor.isConstant())
      return {floorDiv(slope.least, divisor), ceilDiv(slope.most, divisor)};
    return {min(slope.least, 0), max(slope.most, 0)};
  }
  case DimKind::Select:
    if (varies(dim.getCondition()))
      return {};
    [[fallthrough]];
  case DimKind::Min:
  case DimKind::Max: {
    Slope one = getSlope(dim.getOperands()[0]);
    Slope other = getSlope(dim.getOperands()[1]);
    return {min(one.least, other.least), max(one.most, other.most)};
  }
  default:
    return {};
  }
}

Trend Eliminator::getTrend(Predicate predicate) {
  Trend trend;
  if (isConnective(predicate)) {
    for (Predicate part : predicate.getParts()) {
      Trend other = getTrend(part);
      trend.holdsLater &= other.holdsLater;
      trend.holdsEarlier &= other.holdsEarlier;
    }
    return trend;
  }
  if (!varies(predicate.getSubject()))
    return trend;
  Slope slope = getSlope(predicate.getSubject());
  bool rises = isKnown(slope.least >= 0), falls = isKnown(slope.most <= 0);
  if (predicate.getKind() == PredicateKind::AtLeast)
    return {rises, falls};
  if (predicate.getKind() == PredicateKind::AtMost)
    return {falls, rises};
  return {false, false};
}

//===----------------------------------------------------------------------===//
// Splitting
//===----------------------------------------------------------------------===//

Answer Eliminator::solveEach(ArrayRef<Predicate> predicates) {
  Predicate all = true;
  for (Predicate predicate : predicates) {
    Answer answer = run(predicate, counter, context, budget);
    if (!answer)
      return std::nullopt;
    all = all && *answer;
  }
  return all;
}

/// Solves `comparison or rest` by requiring `rest` in only those iterations in
/// which `comparison` is false. `line` is the subject of `comparison`.
Answer Eliminator::solveWhereFalse(Predicate comparison, Line line,
                                   Predicate rest) {
  // The comparison flips where `coefficient * counter` crosses this value.
  Dim turn = comparison.getBound() - line.rest;
  if (comparison.getKind() == PredicateKind::NotEqual) {
    Dim only = floorDiv(turn, line.coefficient);
    return mod(turn, line.coefficient) != 0 || only < counter.first ||
           only > counter.limit ||
           mod(only - counter.first, counter.step) != 0 || at(only, rest);
  }
  bool isAtLeast = comparison.getKind() == PredicateKind::AtLeast;
  turn += isAtLeast ? -1 : 1;
  Counter failing = counter;
  if (isAtLeast == (line.coefficient > 0)) {
    failing.limit = min(counter.limit, floorDiv(turn, line.coefficient));
  } else {
    Dim skipped = max(ceilDiv(turn, line.coefficient) - counter.first, 0);
    failing.first += counter.step * ceilDiv(skipped, counter.step);
  }
  return run(failing.first > failing.limit || rest, failing, context, budget);
}

Answer Eliminator::solveByCases(Predicate predicate, Dim atom) {
  Dim one = atom.getOperands()[0], other = atom.getOperands()[1];
  Predicate isOne = atom.getKind() == DimKind::Select ? atom.getCondition()
                    : atom.getKind() == DimKind::Min  ? one <= other
                                                      : one >= other;
  return solveEach({excuse || !isOne || Substitution(atom, one)(predicate),
                    excuse || isOne || Substitution(atom, other)(predicate)});
}

/// Removes `quotient = (counter + offset) floordiv d` by tiling the loop: an
/// outer counter over the quotient, and an inner one over the remainder.
Answer Eliminator::solveByBlocks(Predicate predicate, Dim quotient,
                                 Dim offset) {
  Dim divisor = quotient.getOperands()[1];
  Dim first = counter.first + offset, limit = counter.limit + offset;
  Counter block{context.createOpaque(quotient.getBounds()),
                floorDiv(first, divisor), floorDiv(limit, divisor)};
  Dim start = block.symbol * divisor;
  Counter place{context.createOpaque(), max(first - start, 0),
                min(limit - start, divisor - 1)};
  Substitution split(quotient, block.symbol);
  split.set(counter.symbol, start + place.symbol - offset);
  Answer inBlock = run(split(predicate), place, context, budget);
  return inBlock ? run(*inBlock, block, context, budget) : std::nullopt;
}

/// The quotient `counter floordiv N`, if the loop is a flattened nest: one that
/// counts from 0 to `M * N`. Otherwise unknown.
Dim Eliminator::findRow(Predicate predicate) {
  Dim count = counter.limit + 1;
  if (!counter.first.is(0) || !counter.step.is(1) || !count.isSymbolic())
    return Dim::unknown();
  Dim row = findInnermostAtom(predicate);
  if (row.getKind() != DimKind::FloorDiv)
    return Dim::unknown();
  Dim width = row.getOperands()[1];
  bool isFlattened = row.getOperands()[0].is(counter.symbol) &&
                     width.isSymbolic() && !varies(width) &&
                     isKnown(width >= 0) &&
                     (floorDiv(count, width) * width).is(count);
  return isFlattened ? row : Dim::unknown();
}

/// Restores the two loops of a flattened nest. Unlike in `solveByBlocks`, every
/// row is whole.
Answer Eliminator::solveByRows(Predicate predicate, Dim row) {
  Dim width = row.getOperands()[1];
  Counter outer{context.createOpaque(), 0,
                floorDiv(counter.limit + 1, width) - 1};
  Counter inner{context.createOpaque(), 0, width - 1};
  Substitution split(row, outer.symbol);
  split.set(counter.symbol, outer.symbol * width + inner.symbol);
  Answer inRow = run(split(predicate), inner, context, budget);
  return inRow ? run(*inRow, outer, context, budget) : std::nullopt;
}

/// Removes a division by `period` by unrolling: for each residue `r`, solves
/// the predicate with `first + r + period * k` as the counter.
Answer Eliminator::solveByResidues(Predicate predicate, int64_t period) {
  Predicate all = true;
  for (int64_t residue = 0; residue < period; ++residue) {
    Dim first = counter.first + residue;
    Counter round{context.createOpaque(), 0,
                  floorDiv(counter.limit - first, period)};
    Answer answer = run(excuse || round.limit < 0 ||
                            at(first + round.symbol * period, predicate),
                        round, context, budget);
    if (!answer)
      return std::nullopt;
    all = all && *answer;
  }
  return all;
}

Answer Eliminator::solve(Predicate predicate) {
  constexpr unsigned maxTreeSize = 2048;
  if (!varies(predicate))
    return predicate.isUnknown() ? Answer() : predicate;
  if (--budget < 0 || predicate.getTreeSize() > maxTreeSize)
    return std::nullopt;
  if (predicate.getKind() == PredicateKind::And)
    return solveEach(predicate.getParts());

  SmallVector<Predicate, 4> parts = {predicate};
  if (isConnective(predicate))
    parts = predicate.getParts();
  SmallVector<size_t, 2> moving;
  for (auto [position, part] : llvm::enumerate(parts)) {
    if (varies(part))
      moving.push_back(position);
    else
      excuse = excuse || part;
  }
  auto replace = [&](size_t position, Predicate part) {
    SmallVector<Predicate, 4> changed = parts;
    changed[position] = part;
    return Predicate::any(changed);
  };

  if (Dim row = findRow(predicate); !row.isUnknown())
    return solveByRows(predicate, row);

  Trend trend = getTrend(predicate);
  if (trend.holdsLater)
    return at(counter.first, predicate);
  // Try the limit first: it is a simpler formula than the counter's last value.
  if (trend.holdsEarlier)
    return (counter.step <= 0 || at(counter.limit, predicate)).isTrue() ||
           at(counter.getLast(), LastTrip(counter)(predicate));

  for (size_t position : moving) {
    Predicate part = parts[position];
    SmallVector<Predicate, 4> cases = part.getConjuncts();
    if (part.getKind() == PredicateKind::Equal)
      cases = {part.getSubject() >= part.getBound(),
               part.getSubject() <= part.getBound()};
    if (cases.size() > 1)
      return solveEach(llvm::map_to_vector(
          cases, [&](Predicate one) { return replace(position, one); }));
  }
  for (size_t position : moving)
    if (std::optional<Line> line = matchLine(parts[position].getSubject()))
      return solveWhereFalse(parts[position], *line, replace(position, false));

  // A linear function is monotonic even if the sign of its slope is unknown, so
  // checking both ends is enough.
  if (Predicate part = parts[moving.front()];
      moving.size() == 1 && part.getKind() != PredicateKind::NotEqual)
    if (Slope slope = getSlope(part.getSubject()); slope.least.is(slope.most))
      return at(counter.first, predicate) && at(counter.getLast(), predicate);

  constexpr int64_t maxPeriod = 16;
  Dim atom = findInnermostAtom(predicate);
  DimKind kind = atom.getKind();
  if (kind == DimKind::Min || kind == DimKind::Max || kind == DimKind::Select)
    return solveByCases(predicate, atom);
  if (!counter.step.is(1))
    return std::nullopt;
  if (kind == DimKind::FloorDiv) {
    Dim divisor = atom.getOperands()[1];
    std::optional<Line> line = matchLine(atom.getOperands()[0]);
    if (line && line->coefficient == 1 && !varies(divisor) &&
        isKnown(divisor >= 0))
      return solveByBlocks(predicate, atom, line->rest);
    if (line && divisor.isConstant() && divisor.getConstant() <= maxPeriod)
      return solveByResidues(predicate, divisor.getConstant());
  }
  // As a last resort, unroll a short loop completely.
  if (auto span = (counter.limit - counter.first).asConstant();
      span && *span < maxPeriod)
    return solveEach(llvm::map_to_vector(
        llvm::seq<int64_t>(0, std::max<int64_t>(*span + 1, 0)),
        [&](int64_t trip) { return at(counter.first + trip, predicate); }));
  return std::nullopt;
}

std::optional<Predicate> shapecalc::forAll(Predicate predicate,
                                           const Counter &counter,
                                           DimContext &context) {
  int budget = 256;
  Answer answer = Eliminator::run(predicate, counter, context, budget);
  return answer && !answer->isUnknown() ? answer : std::nullopt;
}
