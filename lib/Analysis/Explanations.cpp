//===- Explanations.cpp - Why sizes are refused, in words -----------------===//

#include "shapecalc/Analysis/Explanations.h"
#include "shapecalc/Interfaces/RuleDialectInterface.h"
#include "shapecalc/Symbolic/Substitution.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;

static StringRef getNameInLocation(Value value) {
  Location location = value.getLoc();
  if (isa<FileLineColRange, UnknownLoc>(location))
    return {};
  auto fused = dyn_cast<FusedLoc>(location);
  auto result = dyn_cast<OpResult>(value);
  if (fused && result &&
      fused.getLocations().size() == result.getOwner()->getNumResults())
    location = fused.getLocations()[result.getResultNumber()];
  // The search is slow to start, and most named locations are just a name.
  auto name = dyn_cast<NameLoc>(location);
  name = name ? name : location->findInstanceOf<NameLoc>();
  return name ? name.getName().getValue() : StringRef();
}

static StringRef getNameInOp(OpResult result) {
  const auto *dialect = dyn_cast_if_present<RuleDialectInterface>(
      result.getOwner()->getDialect());
  return dialect ? dialect->getResultName(result) : StringRef();
}

StringRef shapecalc::getValueName(Value value) {
  auto result = dyn_cast<OpResult>(value);
  StringRef name = result ? getNameInOp(result) : "";
  return name.empty() ? getNameInLocation(value) : name;
}

Location shapecalc::getNamedLocation(Operation *op) {
  StringRef name = op->getNumResults() ? getNameInOp(op->getResult(0)) : "";
  if (name.empty())
    return op->getLoc();
  return NameLoc::get(StringAttr::get(op->getContext(), name), op->getLoc());
}

static std::string join(ArrayRef<Predicate> predicates) {
  return llvm::join(
      llvm::map_range(predicates, [](Predicate one) { return one.str(); }),
      ", ");
}

std::string shapecalc::describeAcceptedSizes(ShapeAnalysis &analysis) {
  ArrayRef<Solver::Condition> conditions = analysis.getSolver().getConditions();
  if (conditions.empty())
    return "any sizes";
  return join(llvm::map_to_vector(
      conditions, [](const Solver::Condition &one) { return one.predicate; }));
}

static std::string nameOp(Operation *op) {
  return ("'" + getDisplayName(op) + "' op ").str();
}

InFlightDiagnostic shapecalc::emitFailure(const Requirement &failure) {
  return emitError(getNamedLocation(failure.op))
         << nameOp(failure.op) << failure.condition.str();
}

static InFlightDiagnostic emitConflict(ShapeAnalysis &analysis) {
  FunctionOpInterface function = analysis.getFunction();
  ArrayRef<size_t> causes = analysis.getSolver().getConditions().front().causes;
  const Requirement &last =
      analysis.getRequirements()[*llvm::max_element(causes)];
  InFlightDiagnostic error =
      emitError(getNamedLocation(last.op))
      << nameOp(last.op) << "leaves '" << function.getName()
      << "' with no input sizes that it accepts: " << last.condition.str();
  for (size_t cause : causes) {
    const auto &[op, condition] = analysis.getRequirements()[cause];
    error.attachNote(getNamedLocation(op))
        << nameOp(op) << "needs " << condition.predicate.str() << " ["
        << getLabelName(condition.label) << "]";
  }
  return error;
}

namespace {
/// A size that was bound, with its symbol in the analysis that binds none.
struct BoundSize {
  Dim symbol;
  int64_t value;
  StringRef name;
};
} // namespace

static SmallVector<BoundSize> findBoundSizes(ShapeAnalysis &free,
                                             ShapeAnalysis &bound) {
  DenseMap<std::pair<Value, int64_t>, Dim> given;
  for (const InputSize &input : bound.getInputs())
    given[{input.argument, input.axis.value_or(-1)}] = input.size;
  SmallVector<BoundSize> sizes;
  DenseSet<Dim> seen;
  for (const InputSize &input : free.getInputs()) {
    auto value = given.find({input.argument, input.axis.value_or(-1)});
    if (input.size.isSymbolic() && !input.size.isOpaque() &&
        value != given.end() && value->second.isConstant() &&
        seen.insert(input.size).second)
      sizes.push_back({input.size, value->second.getConstant(), input.name});
  }
  return sizes;
}

/// The nearest accepted values of `moved`, which all change by one amount.
/// Empty if there are none.
static std::string describeNearest(ArrayRef<BoundSize> moved,
                                   Solver::Neighbours nearest) {
  auto describe = [&](int64_t first) {
    if (moved.size() == 1)
      return std::to_string(first);
    auto values = llvm::map_range(moved, [&](const BoundSize &size) {
      return (Dim(size.value) - moved.front().value + first).str();
    });
    return "(" + llvm::join(values, ", ") + ")";
  };
  if (!nearest.below && !nearest.above)
    return "";
  auto names =
      llvm::map_range(moved, [](const BoundSize &size) { return size.name; });
  std::string text = llvm::join(names, ", ");
  text = (moved.size() == 1 ? text : "(" + text + ")") + " = " +
         describe(moved.front().value) + " is refused; the nearest accepted ";
  if (nearest.below && nearest.above)
    return text + "sizes are " + describe(*nearest.below) + " and " +
           describe(*nearest.above);
  return text + "size is " +
         describe(nearest.below ? *nearest.below : *nearest.above);
}

static Solver::Neighbours moveTogether(const Solver &solver,
                                       ArrayRef<BoundSize> moved) {
  const BoundSize &first = moved.front();
  Substitution follow;
  SmallVector<Predicate> conditions;
  for (const BoundSize &size : moved.drop_front()) {
    follow.set(size.symbol, first.symbol - first.value + size.value);
    conditions.push_back(follow(size.symbol) >= 0);
  }
  for (const Solver::Condition &condition : solver.getConditions())
    conditions.push_back(follow(condition.predicate));
  return Solver(conditions).findNeighbours(first.symbol, first.value);
}

/// Adds a note for each size of `bound` that breaks a condition of `free`.
static void addNearestSizes(InFlightDiagnostic &error, ShapeAnalysis &free,
                            ShapeAnalysis &bound) {
  SmallVector<BoundSize> sizes = findBoundSizes(free, bound);
  Substitution substitute;
  for (const BoundSize &size : sizes)
    substitute.set(size.symbol, size.value);

  Solver &solver = free.getSolver();
  for (const BoundSize &size : sizes) {
    bool isBlamed = false;
    DenseSet<Dim> related;
    for (const Solver::Condition &condition : solver.getConditions()) {
      SmallVector<Dim> symbols = getSymbols(condition.predicate);
      if (llvm::none_of(symbols, [&](Dim one) { return one.is(size.symbol); }))
        continue;
      isBlamed |= substitute(condition.predicate).isFalse();
      related.insert_range(symbols);
    }
    if (!isBlamed)
      continue;
    SmallVector<BoundSize> group =
        llvm::filter_to_vector(sizes, [&](const BoundSize &other) {
          return related.contains(other.symbol);
        });
    SmallVector<Solver::Binding> others;
    for (const BoundSize &other : group)
      if (!other.symbol.is(size.symbol))
        others.emplace_back(other.symbol, other.value);
    std::string note = describeNearest(
        size, solver.findNeighbours(size.symbol, size.value, others));
    // Sizes that a condition relates may have to change together.
    if (note.empty() && !others.empty() && group.front().symbol.is(size.symbol))
      note = describeNearest(group, moveTogether(solver, group));
    if (!note.empty())
      error.attachNote(free.getFunction().getLoc()) << note;
  }
}

AnalysisOptions shapecalc::getOptionsForFreeSizes(const ShapeAnalysis &bound) {
  const AnalysisOptions &given = bound.getOptions();
  AnalysisOptions options{{}, given.isPortable, given.condition};
  for (BlockArgument argument : bound.getFunction().getArguments())
    if (auto value = given.values.find(getScalarInputName(argument));
        value != given.values.end())
      options.values[value->first()] = value->second;
  return options;
}

LogicalResult shapecalc::verifyAccepts(ShapeAnalysis &analysis,
                                       ArrayRef<Type> argumentTypes,
                                       SymbolTableCollection *symbols) {
  if (!analysis.acceptsNothing())
    return success();
  const Requirement *failed = analysis.getFailure();
  InFlightDiagnostic error =
      failed ? emitFailure(*failed) : emitConflict(analysis);
  FunctionOpInterface function = analysis.getFunction();
  if (failed && !function->isAncestor(failed->op))
    error.attachNote(function.getLoc())
        << "reached by a call from '" << function.getName() << "'";
  if (argumentTypes.empty())
    return error;

  ShapeAnalysis free(function, {}, symbols, getOptionsForFreeSizes(analysis));
  if (free.acceptsNothing() || free.getSolver().getConditions().empty())
    return error;
  error.attachNote(function.getLoc())
      << "'" << function.getName()
      << (free.isExact() ? "' accepts " : "' accepts at most ")
      << describeAcceptedSizes(free);
  addNearestSizes(error, free, analysis);
  return error;
}

/// Two independent inputs may be meant to broadcast. But two sizes computed
/// from the same input size, or such a size and a constant, are meant to be
/// equal.
static bool areMeantToMatch(Dim lhs, Dim rhs) {
  if (lhs.isConstant())
    std::swap(lhs, rhs);
  std::optional<Dim> symbol = lhs.getSoleSymbol();
  if (!symbol || symbol->isOpaque())
    return false;
  if (rhs.isConstant())
    return !rhs.is(1) && !lhs.is(*symbol);
  return rhs.getSoleSymbol().value_or(Dim()).is(*symbol);
}

std::vector<AccidentalBroadcast>
shapecalc::findAccidentalBroadcasts(ShapeAnalysis &analysis) {
  std::vector<AccidentalBroadcast> found;
  Solver &solver = analysis.getSolver();
  for (const auto &[op, condition] : analysis.getRequirements()) {
    if (condition.label != Label::Broadcast)
      continue;
    Dim lhs = condition.details[1].number, rhs = condition.details[2].number;
    if (!areMeantToMatch(lhs, rhs) || solver.simplify(lhs).is(1) ||
        solver.simplify(rhs).is(1))
      continue;
    if (std::optional<SmallVector<Predicate>> where =
            solver.describeWhere(lhs != rhs))
      found.push_back({op, nameOp(op) + "broadcasts by accident on axis " +
                               condition.details[0].number.str() +
                               ": the extents differ, and one is 1, " +
                               (where->empty() ? "at all accepted sizes"
                                               : "where " + join(*where))});
  }
  return found;
}
