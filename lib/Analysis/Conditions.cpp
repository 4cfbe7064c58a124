//===- Conditions.cpp - Keeps what rules require and find -----------------===//

#include "Interpreter.h"
#include "shapecalc/Symbolic/AvoidZeroDivisors.h"
#include "shapecalc/Symbolic/Quantifier.h"

using namespace mlir;
using namespace mlir::shapecalc;
using shapecalc::detail::Interpreter;

static bool dependsOn(Predicate predicate, Dim counter) {
  return predicate.isSymbolic() && predicate.isOpaque() &&
         llvm::any_of(getSymbols(predicate),
                      [&](Dim symbol) { return symbol.is(counter); });
}

/// Whether a condition stated here holds for every accepted input, so that it
/// may simplify later expressions.
bool Interpreter::mayAssume() const {
  return goal == Goal::AcceptedSizes && path.isAlways() && !isTrial &&
         counters.empty();
}

/// Turns a condition at the current point into one on the input sizes: `not
/// path or predicate`, for every value of the enclosing loops' counters. The
/// result is opaque if a counter can't be eliminated.
Predicate Interpreter::underPath(Predicate predicate) {
  // Don't rebuild it needlessly: if it is already assumed, it would fold to
  // true.
  if (!path.taken.isTrue())
    predicate = !path.taken || predicate;
  for (const ActiveCounter &active : llvm::reverse(counters)) {
    const Counter &counter = active.counter;
    if (!predicate.isOpaque())
      break;
    SmallVector<Dim> mentioned = getSymbols(predicate);
    Dim *own = llvm::find_if(
        mentioned, [&](Dim symbol) { return symbol.is(counter.symbol); });
    if (own == mentioned.end())
      continue;
    // Symbols newer than the counter were created inside the loop, and may
    // differ between iterations. `forAll` treats them as invariant, so its
    // result is then sufficient but may not be necessary. An opaque alternative
    // marks that.
    bool readsData =
        std::any_of(own + 1, mentioned.end(), std::mem_fn(&Dim::isOpaque));
    std::optional<Predicate> always = forAll(predicate, counter, symbols);
    if (!always)
      predicate = counter.symbol < counter.first ||
                  counter.symbol > counter.limit || predicate;
    else if (readsData && !dependsOnData(*always))
      predicate = *always || symbols.createOpaque({0, 1}) == 1;
    else
      predicate = *always;
  }
  // A loop's step is only required to be positive where the loop is reached,
  // but this condition is evaluated at all sizes. So guard its divisions.
  return counters.empty() || predicate.isOpaque()
             ? predicate
             : AvoidZeroDivisors()(predicate);
}

void Interpreter::record(Operation *op, const Condition &condition) {
  bool fails = condition.predicate.isFalse();
  // Code after an op that always fails is unreachable.
  bool isReached = !path.hasFailed || goal == Goal::Types;
  path.hasFailed |= fails;
  if (isTrial || !isReached)
    return;
  if (condition.predicate.getKind() == PredicateKind::Equal && !caseNesting)
    equations.push_back(condition.predicate);
  if (fails && !path.isDecided() && !possibleFailure)
    possibleFailure = {op, condition};
  if (goal == Goal::Types && path.isDecided() && frame == &root &&
      (counters.empty() || !condition.predicate.isOpaque()))
    conditionsOfOps.emplace_back(op, underPath(condition.predicate));

  auto add = [&](Predicate part) {
    Predicate predicate = underPath(part);
    if (predicate.isTrue())
      return;
    Requirement *added = nullptr;
    if (!path.isCertain || predicate.isOpaque()) {
      if (!predicate.isSymbolic() ||
          recordedAsPossible.insert(predicate).second)
        added = &possibleRequirements.emplace_back(Requirement{op, condition});
    } else if (!failure && predicate.isFalse()) {
      added = &failure.emplace(Requirement{op, condition});
    } else if (!failure && recorded.insert(predicate).second) {
      added = &requirements.emplace_back(Requirement{op, condition});
    }
    if (added)
      added->condition.predicate = predicate;
  };
  if (condition.predicate.isOpaque())
    llvm::for_each(condition.predicate.getConjuncts(), add);
  else
    add(condition.predicate);
}

void Interpreter::doubt(Operation *op, Predicate unless, const Twine &reason,
                        const Twine &remedy) {
  if (isTrial || path.hasFailed)
    return;
  unless = underPath(unless.isUnknown() ? false : unless);
  if (!unless.isTrue())
    doubts.push_back({{op, reason.str(), remedy.str()}, unless});
}

void Interpreter::assume(Operation *op, const Twine &message) {
  assumptions.push_back({op, message.str()});
}

//===----------------------------------------------------------------------===//
// Call
//===----------------------------------------------------------------------===//

Interpreter::Call::Call(Interpreter &sweep, Operation *op)
    : sweep(sweep), op(op), opaqueBefore(sweep.opaqueCount) {
  if (sweep.mayAssume())
    assumeOpenConditions();
}

Interpreter::Call::~Call() {
  recordOpenConditions();
  if (const Condition *condition = getFailure())
    sweep.record(op, *condition);
  else if (!isComplete() && !hasReason)
    sweep.giveUp(op, "it needs a size, a rank or a value that is not known");
  for (auto [region, count] : runs)
    sweep.setRunCount(&region->front(), count);
}

void Interpreter::Call::recordOpenConditions() {
  for (; recordedCount < getOpenConditions().size(); ++recordedCount) {
    const Condition &condition = getOpenConditions()[recordedCount];
    if (loops.empty() || !condition.predicate.isOpaque()) {
      sweep.record(op, condition);
      continue;
    }
    Condition always = condition;
    always.predicate = forEachTrip(condition.predicate);
    sweep.record(op, always);
  }
}

/// Eliminates the counters of the loops that the rule ran, since it may state
/// conditions on those afterwards.
Predicate Interpreter::Call::forEachTrip(Predicate predicate) {
  for (auto [counter, trips] : llvm::reverse(loops))
    if (dependsOn(predicate, counter))
      predicate = forAll(trips <= 0 || predicate, {counter, 0, trips - 1},
                         sweep.symbols)
                      .value_or(predicate);
  return predicate;
}

bool Interpreter::Call::isRepeatable() const {
  if (!isComplete() || hasFindings || sweep.opaqueCount != opaqueBefore ||
      sweep.isTrial || sweep.path.hasFailed)
    return false;
  return getOpenConditions().empty() ||
         (sweep.path.isAlways() && sweep.goal != Goal::Types);
}

Shape Interpreter::Call::getShape(Value tensor) {
  // Most weights are only asked for their shape, so avoid reading their
  // elements.
  if (auto type = dyn_cast<RankedTensorType>(tensor.getType());
      type && ShapedType::isStaticShape(type.getShape()))
    return type.getShape();
  return sweep.lookUp(tensor)->shape;
}

void Interpreter::Call::nameElement(Value tensor, size_t position, Dim symbol) {
  Facts facts = getFacts(tensor);
  std::optional<int64_t> count = facts.countIfSmall();
  if (sweep.isTrial || !count)
    return;
  facts.elements.resize(*count);
  facts.elements[position] = symbol;
  sweep.set(tensor, sweep.table.intern(std::move(facts)));
}

std::optional<std::vector<Facts>>
Interpreter::Call::runRegion(Region &region, ArrayRef<Facts> arguments,
                             const RegionRun &run) {
  // The solver needs conditions in the order in which they were assumed.
  recordOpenConditions();
  if (!run.isTrial) {
    Dim count =
        run.when.isUnknown() ? createUnknown({0, 1}) : select(run.when, 1, 0);
    for (const RegionRun::Loop &loop : run.loops)
      count *= max(loop.trips, 0);
    runs[&region] += count;
    loops = run.loops;
  }
  return sweep.runRegion(region, arguments, run);
}

Dim Interpreter::Call::createDataSize(Dim least, Dim most) {
  // Don't memoize the op: operands with equal facts may hold different data.
  hasFindings |= least.isOpaque();
  if (least.is(most))
    return least;
  Dim size = createUnknown(
      {least.getBounds().lower,
       std::max(least.getBounds().lower, most.getBounds().upper)});
  if (sweep.isTrial || sweep.path.hasFailed)
    return size;
  sweep.dataSizes.push_back({op, size, least, most});
  if (sweep.mayAssume())
    for (Predicate bound : {size >= least, size <= max(least, most)})
      DimContext::assume(bound);
  return size;
}

std::optional<Dim> Interpreter::Call::findInputSize(StringRef name) {
  auto found = sweep.inputsByName.find(name);
  if (found == sweep.inputsByName.end())
    return std::nullopt;
  return found->second;
}

void Interpreter::Call::giveUp(const Twine &reason, const Twine &remedy) {
  giveUp();
  if (!std::exchange(hasReason, true) && !getFailure())
    sweep.giveUp(op, reason, remedy);
}

void Interpreter::Call::requireForAnyData(Predicate predicate,
                                          const Twine &reason) {
  if (predicate.isTrue() || getFailure())
    return;
  hasFindings = true;
  sweep.doubt(op, predicate, reason);
}

void Interpreter::Call::assume(Assumption assumption) {
  // A limit applies to the whole function, so only its first use is recorded.
  bool isLimit = assumption == Assumption::SizeLimit ||
                 assumption == Assumption::ElementLimit;
  hasFindings |= !isLimit;
  if ((sweep.isTrial && !isLimit) ||
      !sweep.assumed.insert({isLimit ? nullptr : op, assumption}).second)
    return;
  switch (assumption) {
  case Assumption::InputIndices:
    return sweep.assume(op, "the indices that come from an input are in range");
  case Assumption::SizeLimit:
    return sweep.assume(op, "no input size is above 2^20, so that arithmetic "
                            "on floats and narrow integers is exact");
  case Assumption::ElementLimit:
    return sweep.assume(op, "every tensor has fewer than 2^31 elements, so "
                            "that its sizes fit 32-bit integers");
  case Assumption::DefaultValue:
    return sweep.assume(op, "this input keeps its default value");
  }
}

void Interpreter::Call::noteAssumedRange(Predicate isInRange) {
  // Drop earlier assertions of these bounds, which would make the answer
  // inexact. They come shortly before the access, so only the latest are
  // searched.
  constexpr size_t maxDistance = 32;
  if (sweep.isTrial || !sweep.path.isCertain || !isInRange.isSymbolic())
    return;
  std::vector<Requirement> &open = sweep.possibleRequirements;
  for (Predicate bound : isInRange.getConjuncts()) {
    Predicate assumed = sweep.underPath(bound);
    open.erase(std::remove_if(open.end() - std::min(open.size(), maxDistance),
                              open.end(),
                              [&](const Requirement &one) {
                                return one.condition.predicate.is(assumed);
                              }),
               open.end());
  }
}

void Interpreter::Call::remark(Condition condition) {
  hasFindings |= !sweep.path.isAlways();
  if (sweep.isTrial || sweep.path.hasFailed)
    return;
  condition.predicate = sweep.underPath(forEachTrip(condition.predicate));
  if (!condition.predicate.isOpaque() &&
      (condition.predicate.isFalse() ||
       sweep.remarked.insert(condition.predicate).second))
    sweep.remarks.push_back({op, std::move(condition)});
}

Interval Interpreter::Call::getBoundsWithinSizeLimit(Dim value) {
  if (!value.isSymbolic() || !sweep.options.assumesLimits)
    return value.getBounds();
  if (!sweep.withinSizeLimit) {
    sweep.withinSizeLimit.emplace();
    for (const InputSize &input : sweep.inputs)
      if (input.size.isSymbolic() && !input.size.isOpaque())
        sweep.withinSizeLimit->set(
            input.size, sweep.symbols.createOpaque(
                            {input.size.getBounds().lower, sizeLimit}));
  }
  Substitution &limit = *sweep.withinSizeLimit;
  for (const auto &[loop, counter] : sweep.counters)
    if (limit(counter.symbol).is(counter.symbol)) {
      int64_t least = limit(counter.first).getBounds().lower;
      limit.set(counter.symbol,
                sweep.symbols.createOpaque(
                    {least,
                     std::max(least, limit(counter.limit).getBounds().upper)}));
    }
  Interval own = value.getBounds();
  Interval limited = limit(value).getBounds();
  return {std::max(own.lower, limited.lower),
          std::min(own.upper, limited.upper)};
}

void Interpreter::Call::noteMeasured(const Shape &shape) {
  if (shape.hasRank() && !shape.isStatic())
    sweep.measuredShapes.insert(sweep.table.intern(shape));
}

bool Interpreter::Call::isWithinElementLimit(Dim value) {
  // Limits on the axes whose subsets are multiplied, and on the linear scan.
  constexpr size_t maxAxes = 6, maxCompared = 64;
  if (!sweep.options.assumesLimits)
    return false;
  for (; sweep.countedShapes < sweep.measuredShapes.size();
       ++sweep.countedShapes) {
    const Shape &shape = *sweep.measuredShapes[sweep.countedShapes];
    SmallVector<Dim> products = {1};
    for (Dim extent : ArrayRef<Dim>(shape).take_back(maxAxes))
      for (size_t index : llvm::seq(products.size()))
        products.push_back(products[index] * extent);
    sweep.measuredCounts.insert_range(shape);
    sweep.measuredCounts.insert_range(products);
    sweep.measuredCounts.insert(shape.getElementCount());
  }
  return sweep.measuredCounts.contains(value) ||
         llvm::any_of(sweep.measuredCounts.getArrayRef().take_back(maxCompared),
                      [&](Dim count) {
                        return count.isSymbolic() && (value <= count).isTrue();
                      });
}
