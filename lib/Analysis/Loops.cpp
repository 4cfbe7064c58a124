//===- Loops.cpp - Loops with a counter -----------------------------------===//
//
// The body of `scf.for %i = 0 to N step 8` is visited once, with `8 * k` for
// `%i`. The symbol `k` numbers the iterations. A condition in the body, such as
// `8 * k + 8 <= N`, is then required for each `k`, which gives `N mod 8 == 0`.
//
//===----------------------------------------------------------------------===//

#include "Interpreter.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "shapecalc/Interfaces/IndexArithmetic.h"

using namespace mlir;
using namespace mlir::shapecalc;
using shapecalc::detail::Interpreter;

/// The ranges of the loop's counters, without symbols yet. Empty if the loop
/// has none, or they are not known.
static SmallVector<Counter, 1> readRanges(LoopLikeOpInterface loop,
                                          RuleContext &context) {
  std::optional<SmallVector<OpFoldResult>> stated = loop.getLoopSteps();
  if (!stated)
    return {};
  SmallVector<Dim, 4> steps = context.getSizes(*stated), firsts, ends;
  for (Dim step : steps)
    context.require(step >= 1, Label::Asserted, "needs a positive step");
  if (auto affine = dyn_cast<affine::AffineForOp>(*loop)) {
    firsts = {evaluateBound(affine.getLowerBoundMap(),
                            affine.getLowerBoundOperands(), max, context)};
    ends = {evaluateBound(affine.getUpperBoundMap(),
                          affine.getUpperBoundOperands(), min, context)};
  } else if (auto lower = loop.getLoopLowerBounds(),
             upper = loop.getLoopUpperBounds();
             lower && upper) {
    firsts = context.getSizes(*lower);
    ends = context.getSizes(*upper);
  }
  auto counted = dyn_cast<scf::ForOp>(*loop);
  if (context.getFailure() || (counted && counted.getUnsignedCmp() &&
                               !(firsts[0] >= 0 && ends[0] >= 0).isTrue()))
    return {};

  SmallVector<Counter, 1> ranges;
  for (auto [first, end, step] : llvm::zip(firsts, ends, steps)) {
    if (first.isUnknown() || end.isUnknown() || step.isUnknown())
      return {};
    ranges.push_back({Dim::unknown(), first, end - 1, step});
  }
  return ranges;
}

Interpreter::CountedLoop Interpreter::readCountedLoop(Operation *op) {
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  if (!loop)
    return {};
  Call call(*this, op);
  CountedLoop counted;
  counted.ranges = readRanges(loop, call);
  counted.variables =
      loop.getLoopInductionVars().value_or(SmallVector<Value>());
  if (counted.ranges.empty() ||
      counted.ranges.size() != counted.variables.size())
    return {};
  counted.runs = true;
  for (const Counter &range : counted.ranges)
    counted.runs = counted.runs && range.first <= range.limit;
  return counted;
}

/// Pushes the loop's counters, and returns its induction variables' formulas.
SmallVector<Dim, 1> Interpreter::enterLoop(Operation *op,
                                           const CountedLoop &loop) {
  SmallVector<Dim, 1> formulas;
  Dim runCount = 1;
  for (const Counter &range : loop.ranges) {
    Dim lastTrip = floorDiv(range.limit - range.first, range.step);
    runCount *= max(lastTrip + 1, 0);
    // Writing the variable as `first + k * step` shows its divisibility. With a
    // symbolic step that would be a product of symbols, so use the variable
    // itself.
    bool countsTrips = range.step.isConstant();
    Counter counter = countsTrips ? Counter{Dim(), 0, lastTrip} : range;
    int64_t least = counter.first.getBounds().lower;
    counter.symbol =
        createOpaque({least, std::max(least, counter.limit.getBounds().upper)});
    counters.push_back({op, counter});
    formulas.push_back(countsTrips ? range.first + counter.symbol * range.step
                                   : counter.symbol);
  }
  setRunCount(cast<BlockArgument>(loop.variables.front()).getOwner(), runCount);
  return formulas;
}

/// Whether `equations` imply that `difference` is 0, by Gaussian elimination.
static bool isImpliedZero(Dim difference, ArrayRef<Predicate> equations) {
  constexpr size_t maxEquations = 64;
  llvm::SetVector<Dim> distinct;
  for (Predicate equation : llvm::reverse(equations))
    if (distinct.size() < maxEquations)
      distinct.insert(equation.getSubject() - equation.getBound());
  SmallVector<Dim, 0> zeros = distinct.takeVector();
  while (!zeros.empty() && difference.isSymbolic()) {
    Dim zero = zeros.pop_back_val();
    if (!zero.isSymbolic())
      continue;
    Dim::Term pivot = zero.getTerms().front();
    auto eliminate = [&](Dim &sum) {
      for (Dim::Term term : sum.getTerms())
        if (term.atom.is(pivot.atom))
          sum = sum * pivot.coefficient - zero * term.coefficient;
    };
    eliminate(difference);
    llvm::for_each(zeros, eliminate);
  }
  return difference.is(0);
}

/// A loop may take a state of `[B, 4]` and yield one of `[N, 4]`, after an op
/// that requires `B == N`. That keeps the shape, so this gives the yielded
/// `source` the `carried` extents that the equations of its block make equal.
void Interpreter::adoptEqualExtents(Value source, const Shape &carried) {
  // A type may not rely on the condition of an op that could be erased.
  if (goal == Goal::Types || lastEquations.empty() || !isa<OpResult>(source) ||
      source.getParentBlock() != lastBlock)
    return;
  const Facts *facts = lookUp(source);
  Shape shape = facts->shape;
  if (!shape.hasRank() || !shape.getRank().is(carried.getRank()))
    return;
  for (auto [extent, kept] : llvm::zip_equal(shape, carried))
    if (!extent.is(kept) && isImpliedZero(extent - kept, lastEquations))
      extent = kept;
  if (!shape.is(facts->shape))
    set(source, complete(shape, source.getType(), facts->origin));
}

void Interpreter::setRunCount(Block *block, Dim count) {
  if (isTrial || frame != &root)
    return;
  auto [entry, isNew] = runCounts.try_emplace(block, count);
  if (!entry->second.is(count))
    entry->second = Dim::unknown();
}

bool Interpreter::isCounter(Dim symbol) const {
  return llvm::any_of(counters, [&](const ActiveCounter &active) {
    return active.counter.symbol.is(symbol);
  });
}

Dim Interpreter::Call::getCounter(Operation *loop, size_t position) {
  for (const ActiveCounter &active : sweep.counters)
    if (active.loop == loop && position-- == 0)
      return active.counter.symbol;
  return Dim::unknown();
}
