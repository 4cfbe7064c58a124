//===- Loop.cpp - The rule of Loop ----------------------------------------===//
//
// Trial runs of the body find a formula for each carried value (Induction.h).
// The body's condition then gives one for the trip count. A final run with
// those formulas records the body's conditions, for all iterations. A loop with
// a small constant trip count is unrolled instead.
//
//===----------------------------------------------------------------------===//

#include "Induction.h"
#include "Operands.h"
#include "Subgraphs.h"
#include "shapecalc/ONNX/Rules/RuleTable.h"
#include "shapecalc/Symbolic/Substitution.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

/// A loop is unrolled if it has at most `maxShortTrips` iterations, or at most
/// `maxEvaluatedTrips` if formulas can't describe its shapes.
static constexpr int64_t maxShortTrips = 64, maxEvaluatedTrips = 4096;

namespace {
class LoopRule {
public:
  explicit LoopRule(Node &node);
  void apply();

private:
  /// The body's outputs: the condition, the carried values and the scan
  /// outputs.
  using Outputs = std::vector<Facts>;

  std::optional<Outputs> runBody(Dim round, ArrayRef<Facts> values,
                                 const RegionRun &run);
  std::vector<Facts> getFirstValues();
  std::vector<Facts> getGuesses() const;
  std::optional<Outputs> findGuesses();
  Dim findTrips(const Facts &goesOn);
  std::optional<int64_t> countTrips();
  void evaluate(int64_t trips);
  void summarize(Dim trips, const std::optional<Outputs> &trial);
  Facts stack(size_t output, const Facts &first, Dim trips);

  Node &node;
  size_t carriedCount;
  std::vector<Facts> declared;
  Dim counter;
  /// The initial condition. The loop runs if it holds and `limit` is not 0.
  Predicate starts = true;
  std::optional<Dim> limit;
  std::vector<CarriedValue> carried;
};
} // namespace

LoopRule::LoopRule(Node &node)
    : node(node), carriedCount(node.getNumInputs() - 2),
      declared(node.getDeclarations("body")),
      counter(node.getFindings().createUnknown({0, Interval::noUpper})) {
  if (node.has(0))
    limit = max(node.getSize(0), 0);
  if (node.has(1))
    starts = readTruth(node, 1);
  for (const Facts &first : getFirstValues())
    carried.emplace_back(first, counter);
}

std::vector<Facts> LoopRule::getFirstValues() {
  std::vector<Facts> values;
  for (size_t index = 0; index < carriedCount; ++index)
    values.push_back(node.getInput(index + 2));
  return values;
}

std::vector<Facts> LoopRule::getGuesses() const {
  std::vector<Facts> guesses;
  for (const CarriedValue &value : carried)
    guesses.push_back(value.getGuess());
  return guesses;
}

std::optional<LoopRule::Outputs>
LoopRule::runBody(Dim round, ArrayRef<Facts> values, const RegionRun &run) {
  std::vector<Facts> inputs = {Facts::ofSize(round), Facts::ofSize(1)};
  inputs[1].type = ElementType::Bool;
  // The counter and the condition are scalars, unless the body declares an
  // axis.
  for (auto [input, declaration] : llvm::zip(inputs, declared))
    if (!declaration.shape.empty())
      input.shape = {1};
  llvm::append_range(inputs, values);
  return node.runGraph("body", inputs, run);
}

/// Returns the outputs of a trial that confirms all guesses, unless the body
/// fails.
std::optional<LoopRule::Outputs> LoopRule::findGuesses() {
  // A change may take one trial to propagate from each carried value to the
  // next.
  constexpr unsigned maxTrials = 16;
  for (unsigned trial = 0;; ++trial) {
    std::optional<Outputs> outputs =
        runBody(counter, getGuesses(), {true, {}, /*isTrial=*/true});
    // A wrong guess can make the body fail, so retry with unknown values. The
    // first guess is the initial values, so a failure there is real.
    if (!outputs && (trial == 0 || trial > maxTrials))
      return std::nullopt;
    if (!outputs || trial == maxTrials) {
      for (CarriedValue &value : carried)
        value.check(Facts());
      trial = maxTrials;
      continue;
    }
    bool isConfirmed = true;
    for (auto [value, next] : llvm::zip(carried, llvm::drop_begin(*outputs)))
      isConfirmed &= value.check(next);
    if (isConfirmed || trial > maxTrials)
      return outputs;
  }
}

/// For a comparison that is linear in `counter` and eventually false, the
/// number of iterations up to and including the first in which it is false.
static std::optional<Dim> countRoundsWhile(Predicate holds, Dim counter) {
  PredicateKind kind = holds.getKind();
  if (kind != PredicateKind::AtLeast && kind != PredicateKind::AtMost)
    return std::nullopt;
  Dim margin = (holds.getSubject() - holds.getBound()) *
               (kind == PredicateKind::AtLeast ? 1 : -1);
  Dim first = Substitution(counter, 0)(margin);
  Dim loss = first - Substitution(counter, 1)(margin);
  if (first.isOpaque() || loss.isOpaque() || !(loss >= 1).isTrue() ||
      !margin.is(first - loss * counter))
    return std::nullopt;
  return max(floorDiv(first, loss) + 2, 1);
}

/// Finds the trip count by trial runs, as long as the condition is constant.
std::optional<int64_t> LoopRule::countTrips() {
  if (!starts.isTrue() || (limit && !limit->isConstant()))
    return std::nullopt;
  std::vector<Facts> values = getFirstValues();
  for (int64_t round = 0; round <= maxEvaluatedTrips; ++round) {
    if (limit && limit->is(round))
      return round;
    std::optional<Outputs> outputs =
        runBody(round, values, {true, {}, /*isTrial=*/true});
    Predicate goesOn = outputs ? getTruth(outputs->front()) : false;
    if (!goesOn.isTrue())
      return goesOn.isFalse() ? std::optional(round + 1) : std::nullopt;
    llvm::copy(ArrayRef(*outputs).slice(1, carriedCount), values.begin());
  }
  return std::nullopt;
}

/// ONNX Runtime obeys the body's condition even if the loop has no `cond`
/// input.
Dim LoopRule::findTrips(const Facts &goesOn) {
  std::optional<Dim> most = limit;
  Predicate repeats = true;
  bool isFound = !starts.isOpaque();
  Predicate mayGoOn = getTruth(goesOn);
  // Data decides `i < most and not done`, but its bounds still limit the trips.
  if (mayGoOn.isUnknown()) {
    isFound = false;
    mayGoOn = goesOn.getRange().greatest.getInteger() != 0;
  }
  for (Predicate part : mayGoOn.getConjuncts()) {
    if (!part.isOpaque())
      repeats = repeats && part;
    else if (std::optional<Dim> rounds = countRoundsWhile(part, counter))
      most = min(most.value_or(*rounds), *rounds);
    else
      isFound = false;
  }
  Dim least = select(starts, min(limit.value_or(1), 1), 0);
  if (isFound && !most)
    node.require(!starts || !repeats, "the loop never ends");
  if (isFound)
    return select(starts && repeats, most.value_or(1), least);
  if (std::optional<int64_t> trips = countTrips())
    return *trips;

  least = starts.isOpaque() ? 0 : least;
  Dim greatest = most.value_or(Dim::unknown());
  if (!starts.isOpaque())
    greatest = select(starts, greatest, 0);
  if (goesOn.origin >= Origin::Input ||
      (node.has(1) && node.getInput(1).origin >= Origin::Input))
    return node.createDataSize(least, greatest);
  if (!most)
    node.giveUp("it is not known whether the loop ends",
                "give the input sizes with --bind");
  return node.getFindings().createUnknown(
      {least.getBounds().lower, greatest.getBounds().upper});
}

/// Stacks the `trips` values of a scan output. `first` is that of iteration 0.
///
/// With no iterations, ONNX Runtime uses the shape that it inferred on loading
/// the model: 0 for each extent that was not constant, and rank 1 if it had no
/// rank.
Facts LoopRule::stack(size_t output, const Facts &first, Dim trips) {
  Facts stacked(first.shape, first.type);
  if (!stacked.shape.hasRank())
    return Facts(Shape::unranked(), first.type);
  auto hasRank = [](const Facts &facts) {
    return !facts.isTensor() || facts.shape.hasRank();
  };
  const Shape &stated = declared[carriedCount + 3 + output].shape;
  for (auto [axis, extent] : llvm::enumerate(stacked.shape)) {
    Dim ifEmpty = extent.isConstant() ? extent : 0;
    if (extent.isUnknown() || (trips.is(0) && !ifEmpty.is(0)))
      ifEmpty = Dim::unknown();
    if (axis < stated.size() && stated[axis].isConstant())
      ifEmpty = stated[axis];
    extent = select(trips >= 1, extent, ifEmpty);
  }
  stacked.shape.insert(stacked.shape.begin(), trips);
  if (stated.hasRank() ||
      llvm::all_of(ArrayRef(declared).slice(2, carriedCount), hasRank))
    return stacked;
  return Facts::choose(trips >= 1, stacked,
                       Facts(Shape::unranked(), first.type));
}

/// ONNX Runtime compares only the element counts of the values that it stacks.
static void requireStackable(Node &node, const Shape &first, const Shape &later,
                             Predicate isSkipped = false) {
  if (later.is(first))
    return;
  const char *message = "the values that it stacks differ in shape";
  node.require(isSkipped || later.getElementCount() == first.getElementCount(),
               message);
  if (first.hasRank())
    node.requirePortable(isSkipped || hasExtents(later, first), message);
}

void LoopRule::evaluate(int64_t trips) {
  std::vector<Facts> values = getFirstValues(), firsts;
  std::vector<std::vector<Number>> elements(node.getNumOutputs());
  Origin origin = Origin::Sizes;
  for (int64_t round = 0; round < trips && !node.hasFailed(); ++round) {
    std::optional<Outputs> outputs = runBody(round, values, {});
    if (!outputs)
      return setUnknownOutputs(node);
    outputs->erase(outputs->begin());
    if (round == 0)
      firsts = *outputs;
    for (auto [index, output] : llvm::enumerate(*outputs)) {
      if (index < carriedCount) {
        values[index] = std::move(output);
        continue;
      }
      requireStackable(node, firsts[index].shape, output.shape);
      llvm::append_range(elements[index], output.elements);
      origin = output.origin >= Origin::Input ? Origin::Data : origin;
    }
  }
  for (auto [index, first] : llvm::enumerate(firsts)) {
    Facts &result = node.setOutput(index, index < carriedCount
                                              ? std::move(values[index])
                                              : stack(index, first, trips));
    if (index < carriedCount)
      continue;
    result.origin = origin;
    if (result.countIfSmall() == int64_t(elements[index].size()))
      result.elements = std::move(elements[index]);
  }
}

void LoopRule::summarize(Dim trips, const std::optional<Outputs> &trial) {
  std::optional<Outputs> outputs =
      runBody(counter, getGuesses(), {true, {{counter, trips}}});
  // The body always fails, so only sizes with no iterations are accepted.
  if (!outputs) {
    trips = 0;
    outputs = trial.value_or(
        Outputs(declared.begin() + int64_t(carriedCount) + 2, declared.end()));
  }
  Substitution inFirstRound(counter, 0);
  for (auto [index, next] : llvm::enumerate(llvm::drop_begin(*outputs))) {
    if (index < carriedCount) {
      node.setOutput(index, trips.is(0) ? node.getInput(index + 2)
                                        : carried[index].getFinal(next, trips));
      continue;
    }
    Facts first(next.shape, next.type);
    for (Dim &extent : first.shape)
      extent = inFirstRound(extent);
    // A symbol that the body creates differs between the trial and this run, so
    // equal shapes show that there is none.
    if (trial && next.shape.is((*trial)[index + 1].shape))
      requireStackable(node, first.shape, next.shape,
                       /*isSkipped=*/counter >= trips);
    else
      node.getFindings().requireForAnyData(
          trips <= 1, "the shape of a value that it stacks may differ from "
                      "round to round");
    node.setOutput(index, stack(index, first, trips));
  }
}

void LoopRule::apply() {
  std::optional<Outputs> trial = findGuesses();
  Facts stops = Facts::ofSize(0);
  Dim trips = findTrips(trial ? trial->front() : stops);
  auto changes = [&](const Facts &stacked) {
    return llvm::any_of(stacked.shape,
                        [&](Dim extent) { return dependsOn(extent, counter); });
  };
  bool isVague =
      llvm::any_of(carried, std::mem_fn(&CarriedValue::isVague)) ||
      (trial &&
       llvm::any_of(llvm::drop_begin(*trial, carriedCount + 1), changes));
  int64_t count = trips.asConstant().value_or(0);
  if (count >= 1 && count <= (isVague ? maxEvaluatedTrips : maxShortTrips))
    evaluate(count);
  else
    summarize(trips, trial);
}

static void loop(Node &node) {
  size_t inputs = node.getNumInputs(), outputs = node.getNumOutputs();
  if (!node.require(inputs >= 2 && inputs - 2 <= outputs,
                    "needs two inputs, and an output for each further one") ||
      !node.requireGraph("body", inputs, outputs + 1))
    return;
  LoopRule rule(node);
  if (!node.hasFailed())
    rule.apply();
}

namespace mlir::shapecalc::onnx {
void addLoopRules(RuleTable &table) { table.add("Loop", 1, loop); }
} // namespace mlir::shapecalc::onnx
