//===- Explanations.cpp - Why sizes are refused, in words -----------------===//

#include "shapecalc/Analysis/Explanations.h"
#include "shapecalc/Symbolic/Substitution.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::shapecalc;

StringRef shapecalc::getValueName(Value value) {
  Location location = value.getLoc();
  if (isa<FileLineColRange, UnknownLoc>(location))
    return {};
  auto fused = dyn_cast<FusedLoc>(location);
  auto result = dyn_cast<OpResult>(value);
  if (fused && result &&
      fused.getLocations().size() == result.getOwner()->getNumResults())
    location = fused.getLocations()[result.getResultNumber()];
  auto name = location->findInstanceOf<NameLoc>();
  return name ? name.getName().getValue() : StringRef();
}

static std::string join(ArrayRef<Predicate> predicates) {
  return llvm::join(
      llvm::map_range(predicates, [](Predicate one) { return one.str(); }),
      ", ");
}

std::string shapecalc::describeAcceptedSizes(ShapeAnalysis &analysis) {
  ArrayRef<Solver::Clause> clauses = analysis.getSolver().getClauses();
  if (clauses.empty())
    return "any sizes";
  return join(llvm::map_to_vector(
      clauses, [](const Solver::Clause &one) { return one.predicate; }));
}

static std::string nameOp(Operation *op) {
  return ("'" + op->getName().getStringRef() + "' op ").str();
}

InFlightDiagnostic shapecalc::emitFailure(const Requirement &failure) {
  return emitError(failure.op->getLoc())
         << nameOp(failure.op) << failure.condition.str();
}

static InFlightDiagnostic emitConflict(ShapeAnalysis &analysis) {
  FunctionOpInterface function = analysis.getFunction();
  ArrayRef<size_t> causes = analysis.getSolver().getClauses().front().causes;
  const Requirement &last =
      analysis.getRequirements()[*llvm::max_element(causes)];
  InFlightDiagnostic error =
      emitError(last.op->getLoc())
      << nameOp(last.op) << "leaves '" << function.getName()
      << "' with no input sizes that it accepts: " << last.condition.str();
  for (size_t cause : causes) {
    const auto &[op, condition] = analysis.getRequirements()[cause];
    error.attachNote(op->getLoc())
        << nameOp(op) << "needs " << condition.predicate.str() << " ["
        << getLabelName(condition.label) << "]";
  }
  return error;
}

/// Adds a note for each size of `bound` that breaks a clause of `free`.
static void addNearestSizes(InFlightDiagnostic &error, ShapeAnalysis &free,
                            ShapeAnalysis &bound) {
  DenseMap<std::pair<Value, int64_t>, Dim> given;
  for (const InputSize &input : bound.getInputs())
    if (input.axis)
      given[{input.argument, *input.axis}] = input.size;
  llvm::MapVector<Dim, int64_t> values;
  DenseMap<Dim, StringRef> names;
  Substitution substitute;
  for (const InputSize &input : free.getInputs()) {
    Dim value = input.axis ? given.lookup({input.argument, *input.axis})
                           : Dim::unknown();
    if (input.size.isSymbolic() && value.isConstant() &&
        values.insert({input.size, value.getConstant()}).second) {
      substitute.set(input.size, value);
      names[input.size] = input.name;
    }
  }

  Solver &solver = free.getSolver();
  for (auto [symbol, value] : values) {
    bool isBlamed = false;
    SmallVector<Solver::Binding> tied;
    for (const Solver::Clause &clause : solver.getClauses()) {
      SmallVector<Dim> symbols = getSymbols(clause.predicate);
      if (llvm::none_of(symbols, [&, &symbol = symbol](Dim one) {
            return one.is(symbol);
          }))
        continue;
      isBlamed |= substitute(clause.predicate).isFalse();
      for (Dim other : symbols)
        if (!other.is(symbol) && values.contains(other))
          tied.emplace_back(other, values.lookup(other));
    }
    if (!isBlamed)
      continue;
    Solver::Neighbours nearest = solver.findNeighbours(symbol, value, tied);
    if (!nearest.below && !nearest.above)
      continue;
    Diagnostic &note = error.attachNote(free.getFunction().getLoc());
    note << names.at(symbol) << " = " << value
         << " is refused; the nearest accepted ";
    if (nearest.below && nearest.above)
      note << "sizes are " << *nearest.below << " and " << *nearest.above;
    else
      note << "size is " << nearest.below.value_or(nearest.above.value_or(0));
  }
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

  ShapeAnalysis free(function, {}, symbols);
  if (free.acceptsNothing() || free.getSolver().getClauses().empty())
    return error;
  error.attachNote(function.getLoc())
      << "'" << function.getName()
      << (free.isExact() ? "' accepts " : "' accepts at most ")
      << describeAcceptedSizes(free);
  addNearestSizes(error, free, analysis);
  return error;
}

/// Two free inputs may well be meant to broadcast. Two sizes that the network
/// computes from one input, or such a size and a constant, are meant to match.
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
