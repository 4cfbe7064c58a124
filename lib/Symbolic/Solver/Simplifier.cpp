//===- Simplifier.cpp - Rewriting within a region -------------------------===//

#include "Simplifier.h"
#include "Ties.h"
#include "llvm/ADT/STLExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::detail;

Dim Simplifier::Sample::rebuildAtom(Dim atom) {
  if (atom.getKind() != DimKind::Symbol)
    return Substitution::rebuildAtom(atom);
  if (region.getGroup(atom))
    return Dim::unknown();
  ValueSet set = region.getValues(atom);
  Progression values = skipped ? set.back() : set.front();
  values = values.clip(0, values.last).value_or(values);
  return int64_t(
      std::min<Wide>(values.first + Wide(values.step) * skipped, values.last));
}

Simplifier::Simplifier(const Region &region, Definitions &definitions)
    : region(region), definitions(definitions),
      hull(region, HullMap::Kind::Progression),
      bands(region, HullMap::Kind::Band),
      samples{{{region, 0}, {region, 1}, {region, 1000}}},
      workBefore(region.getSpentWork()) {}

void Simplifier::setExample(ArrayRef<Dim> symbols, ArrayRef<int64_t> values) {
  for (Sample &sample : samples)
    for (auto [symbol, value] : llvm::zip_equal(symbols, values))
      sample.set(symbol, value);
}

bool Simplifier::holds(Predicate predicate) {
  if (!predicate.isSymbolic())
    return predicate.isTrue();
  auto [entry, isNew] = proofs.try_emplace(predicate, false);
  if (!isNew)
    return entry->second;
  if (llvm::any_of(samples,
                   [&](Sample &sample) { return sample(predicate).isFalse(); }))
    return false;
  if (region.isTie(predicate) || hull.enter(predicate).isTrue() ||
      (region.hasGaps() && bands.enter(predicate).isTrue()))
    return entry->second = true;
  if (predicate.getTreeSize() > DimContext::maxPrintedSize ||
      region.getSpentWork() - workBefore >
          SolverLimits::totalProofWork +
              SolverLimits::claimWork * proofs.size())
    return false;
  std::optional<Dim> symbol = predicate.getSoleSymbol();
  bool isLong = symbol && !region.getGroup(*symbol) &&
                fruitlessProofs < SolverLimits::fruitlessProofs;
  Example example = region.find(!predicate, isLong ? SolverLimits::proofWork
                                                   : SolverLimits::tiedWork);
  fruitlessProofs += isLong && example.status == Example::Status::Undecided;
  return entry->second = example.isImpossible();
}

std::optional<int64_t> Simplifier::findConstant(Dim dim) {
  Dim guess = samples[0](dim);
  if (!guess.isConstant() ||
      llvm::any_of(samples,
                   [&](Sample &sample) {
                     Dim value = sample(dim);
                     return value.isConstant() && !value.is(guess);
                   }) ||
      !holds(dim == guess))
    return std::nullopt;
  return guess.getConstant();
}

/// If `dim` is a `min`, `max` or `select` that always equals the same operand,
/// returns that operand.
std::optional<Dim> Simplifier::findChosenOperand(Dim dim) {
  DimKind kind = dim.getKind();
  if (kind != DimKind::Min && kind != DimKind::Max && kind != DimKind::Select)
    return std::nullopt;
  Dim lhs = dim.getOperands()[0], rhs = dim.getOperands()[1];
  auto isChosen = [&](Dim operand, Dim other, bool isFirst) {
    if (kind != DimKind::Select)
      return holds(kind == DimKind::Min ? operand <= other : operand >= other);
    Predicate picksFirst = dim.getCondition();
    return holds((isFirst ? picksFirst : !picksFirst) || operand == other);
  };
  bool prefersLhs = lhs.getTreeSize() <= rhs.getTreeSize();
  for (bool isFirst : {prefersLhs, !prefersLhs})
    if (isChosen(isFirst ? lhs : rhs, isFirst ? rhs : lhs, isFirst))
      return isFirst ? lhs : rhs;
  return std::nullopt;
}

/// Rewrites `N * H * W` to `36 * N`, given the tie `H * W == 36`.
std::optional<Dim> Simplifier::replaceTiedFactors(Dim dim) {
  if (dim.getKind() != DimKind::Product)
    return std::nullopt;
  for (Dim symbol : getSymbols(dim)) {
    const Region::Group *group = region.getGroup(symbol);
    if (!group || group->ties.size() > SolverLimits::tiesInProof)
      continue;
    for (Predicate tie : group->ties) {
      if (tie.getKind() != PredicateKind::Equal ||
          tie.getSubject().getKind() != DimKind::Product)
        continue;
      SmallVector<Dim, 4> rest(dim.getOperands());
      if (llvm::all_of(tie.getSubject().getOperands(),
                       [&](Dim factor) { return eraseFactor(rest, factor); }))
        return product(rest) * tie.getBound();
    }
  }
  return std::nullopt;
}

/// The least value above `from` at which `dim` changes, if it is monotonic.
static std::optional<int64_t> findJump(Dim dim, Dim symbol, int64_t from) {
  constexpr int64_t maxDistance = int64_t(1) << 32;
  Dim level = Substitution(symbol, from)(dim);
  auto isLevel = [&](int64_t distance) {
    return Substitution(symbol, Dim(from) + distance)(dim).is(level);
  };
  int64_t near = 0, far = 1;
  while (far <= maxDistance && isLevel(far))
    near = std::exchange(far, 2 * far);
  if (far > maxDistance || !level.isConstant())
    return std::nullopt;
  while (far - near > 1) {
    int64_t middle = (near + far) / 2;
    (isLevel(middle) ? near : far) = middle;
  }
  return (Dim(from) + far).asConstant();
}

/// Tries to rewrite `dim` as the shorter `a * ((symbol + b) floordiv d) + c`.
/// The constants are guessed from the first two steps of `dim`, and the result
/// is then proved.
std::optional<Dim> Simplifier::findStaircase(Dim dim, Dim symbol) {
  constexpr unsigned plainSize = 7;
  std::optional<int64_t> start = samples.back()(symbol).asConstant();
  if (!start || dim.getTreeSize() <= plainSize ||
      !Access::node(dim)->isPeriodic())
    return std::nullopt;
  std::optional<int64_t> first = findJump(dim, symbol, *start);
  auto second = first ? findJump(dim, symbol, *first) : std::nullopt;
  if (!second)
    return std::nullopt;
  Dim level = Substitution(symbol, *first)(dim);
  Dim rise = Substitution(symbol, *second)(dim) - level;
  Dim stairs = level + rise * floorDiv(symbol - *first, *second - *first);
  if (!stairs.isSymbolic() || stairs.getTreeSize() >= dim.getTreeSize() ||
      !holds(dim == stairs))
    return std::nullopt;
  return stairs;
}

Dim Simplifier::rebuildAtom(Dim atom) {
  if (atom.getKind() != DimKind::Symbol)
    return Substitution::rebuildAtom(atom);
  Dim value = definitions.resolve(atom);
  return value.is(atom) ? atom : (*this)(value);
}

/// Whether `dim` is as `2 * H + 1` or `3 * N * H`. Its atom has been refined,
/// and the numbers around it leave nothing to gain.
static bool scalesSymbols(Dim dim) {
  if (dim.getKind() != DimKind::Sum)
    return false;
  SmallVector<Dim::Term, 4> terms = dim.getTerms();
  auto isSymbol = [](Dim part) { return part.getKind() == DimKind::Symbol; };
  Dim atom = terms.front().atom;
  return terms.size() == 1 &&
         (isSymbol(atom) || (atom.getKind() == DimKind::Product &&
                             llvm::all_of(atom.getOperands(), isSymbol)));
}

Dim Simplifier::refine(Dim dim) {
  if (!dim.isSymbolic() || dim.getTreeSize() > DimContext::maxPrintedSize ||
      scalesSymbols(dim))
    return dim;
  if (std::optional<Dim> operand = findChosenOperand(dim))
    return *operand;
  dim = replaceTiedFactors(dim).value_or(dim);
  if (!dim.isSymbolic())
    return dim;
  if (std::optional<int64_t> constant = findConstant(dim))
    return *constant;
  Dim rewritten = hull.leave(hull.enter(dim));
  if (rewritten.isConstant() ||
      (rewritten.isSymbolic() && rewritten.getTreeSize() <= dim.getTreeSize()))
    dim = rewritten;
  if (region.hasGaps() && dim.isSymbolic()) {
    rewritten = bands.leave(bands.enter(dim));
    if (rewritten.isConstant() ||
        (rewritten.isSymbolic() && rewritten.getTreeSize() < dim.getTreeSize()))
      dim = rewritten;
  }
  std::optional<Dim> symbol = dim.getSoleSymbol();
  if (!symbol)
    return dim;
  // Try `H + c` directly. The change of variables misses it if `H` also takes a
  // few small values outside its main progression.
  if (Dim excess = dim - *symbol;
      excess.isSymbolic() && dim.getTreeSize() > (*symbol + 1).getTreeSize())
    if (std::optional<int64_t> constant = findConstant(excess))
      return *symbol + *constant;
  return findStaircase(dim, *symbol).value_or(dim);
}

Predicate Simplifier::refine(Predicate predicate) {
  if (holds(predicate))
    return true;
  if (holds(!predicate))
    return false;
  if (Predicate split = compareFactors(region, predicate); !split.is(predicate))
    return (*this)(split);
  // `H floordiv W >= 2` is `H >= 2 * W` if `W` is positive.
  PredicateKind kind = predicate.getKind();
  if (kind != PredicateKind::AtLeast && kind != PredicateKind::AtMost)
    return predicate;
  const Node *division = matchNode(predicate.getSubject(), NodeKind::FloorDiv);
  if (!division || !holds(division->operands[1] >= 1))
    return predicate;
  Dim dividend = division->operands[0], divisor = division->operands[1];
  Predicate multiplied =
      kind == PredicateKind::AtLeast
          ? dividend >= divisor * predicate.getBound()
          : dividend < divisor * (Dim(predicate.getBound()) + 1);
  return multiplied.isUnknown() ? predicate : multiplied;
}
