//===- ShapeAnalysis.cpp - The queries ------------------------------------===//

#include "shapecalc/Analysis/ShapeAnalysis.h"
#include "Interpreter.h"
#include "shapecalc/Interfaces/IndexArithmetic.h"

using namespace mlir;
using namespace mlir::shapecalc;
using shapecalc::detail::Interpreter;

Shape shapecalc::getCommonShape(const Shape &lhs, const Shape &rhs) {
  if (!lhs.hasRank() || !rhs.hasRank() || lhs.size() != rhs.size())
    return Shape::unranked();
  Shape common = lhs;
  for (auto [extent, other] : llvm::zip_equal(common, rhs))
    extent = extent.is(other) ? extent : Dim::unknown();
  return common;
}

static std::unique_ptr<Solver> solve(const Interpreter &interpreter) {
  SmallVector<Predicate> conditions;
  for (const Requirement &requirement : interpreter.requirements)
    conditions.push_back(requirement.condition.predicate);
  return std::make_unique<Solver>(conditions);
}

ShapeAnalysis::ShapeAnalysis(Operation *function)
    : ShapeAnalysis(cast<FunctionOpInterface>(function), {}) {}

ShapeAnalysis::ShapeAnalysis(FunctionOpInterface function,
                             ArrayRef<Type> argumentTypes,
                             SymbolTableCollection *symbols)
    : interpreter(Interpreter::run(function, argumentTypes, symbols,
                                   Interpreter::Goal::AcceptedSizes)) {
  if (!interpreter->failure || interpreter->requirements.empty())
    return;
  // The op may fail only because of earlier ones. The solver can say which.
  auto plain = Interpreter::run(function, argumentTypes, symbols,
                                Interpreter::Goal::Blame);
  std::unique_ptr<Solver> plainSolver = solve(*plain);
  if (plainSolver->acceptsNothing() ||
      (plain->failure && plain->failure->op == interpreter->failure->op)) {
    if (plainSolver->acceptsNothing())
      plain->failure.reset();
    interpreter = std::move(plain);
    solver = std::move(plainSolver);
  }
}

ShapeAnalysis::~ShapeAnalysis() = default;

FunctionOpInterface ShapeAnalysis::getFunction() const {
  return interpreter->function;
}
ArrayRef<InputSize> ShapeAnalysis::getInputs() const {
  return interpreter->inputs;
}
ArrayRef<Requirement> ShapeAnalysis::getRequirements() const {
  return interpreter->requirements;
}

const Requirement *ShapeAnalysis::getFailure() const {
  return interpreter->failure ? &*interpreter->failure : nullptr;
}

const Requirement *ShapeAnalysis::getPossibleFailure() const {
  return interpreter->possibleFailure ? &*interpreter->possibleFailure
                                      : nullptr;
}

Solver &ShapeAnalysis::getSolver() {
  if (!solver)
    solver = solve(*interpreter);
  return *solver;
}

const Shape &ShapeAnalysis::simplify(const Shape *shape) {
  if (const Shape *known = simplified.lookup(shape))
    return *known;
  Shape result = *shape;
  for (const Shape *alternative : interpreter->getAlternatives(shape))
    if (proves(shape->getRank() == alternative->getRank()))
      result = *alternative;
  for (Dim &extent : result)
    if (!extent.isConstant())
      extent = getSolver().simplify(extent);
  return *(simplified[shape] = interpreter->table.intern(result));
}

const Shape &ShapeAnalysis::getShape(Value tensor) {
  return simplify(interpreter->lookUp(tensor));
}

Dim ShapeAnalysis::getSize(Value size) {
  return isSizeType(size.getType()) ? getShape(size).front() : Dim::unknown();
}

const Shape *ShapeAnalysis::getResultShape(unsigned index) {
  if (!isa<TensorType>(getFunction().getResultTypes()[index]))
    return nullptr;
  return &simplify(interpreter->results[index]);
}

Dim ShapeAnalysis::getMultiplyAdds(Operation *op) {
  struct Context : RuleContext {
    explicit Context(ShapeAnalysis &analysis) : analysis(analysis) {}
    Shape getShape(Value tensor) override { return analysis.getShape(tensor); }
    Dim getSize(Value size) override { return analysis.getSize(size); }
    ShapeAnalysis &analysis;
  } context(*this);
  Resolution resolution;
  context.resolveInto(&resolution);
  auto ruled = dyn_cast<ShapeRuleOpInterface>(op);
  return ruled && context.run(ruled) ? resolution.multiplyAdds : Dim::unknown();
}

bool ShapeAnalysis::areEqual(Value lhs, int64_t lhsAxis, Value rhs,
                             int64_t rhsAxis) {
  auto getExtent = [&](Value tensor, int64_t axis) {
    const Shape &shape = getShape(tensor);
    axis += axis < 0 ? int64_t(shape.size()) : 0;
    return axis >= 0 && axis < int64_t(shape.size()) ? shape[axis]
                                                     : Dim::unknown();
  };
  return proves(getExtent(lhs, lhsAxis) == getExtent(rhs, rhsAxis));
}

bool ShapeAnalysis::mayRun(Block *block) {
  auto found = interpreter->blockConditions.find(block);
  if (found != interpreter->blockConditions.end())
    return !proves(!found->second);
  Operation *parent = block->getParentOp();
  return parent == getFunction() || !parent->getBlock() ||
         mayRun(parent->getBlock());
}

bool ShapeAnalysis::hasEndlessShapes(FunctionOpInterface callee) const {
  return interpreter->isPastCallLimit ||
         interpreter->changingRecursions.contains(callee);
}

Operation *ShapeAnalysis::findInexactOp() {
  if (inexactOp)
    return *inexactOp;
  Operation *&found = inexactOp.emplace(interpreter->incompleteOp);
  for (const auto &[op, condition] : interpreter->requirements)
    if (!found &&
        (condition.predicate.isOpaque() ||
         !condition.predicate.isPrintable()) &&
        !getSolver().isExact())
      found = op;
  for (const auto &[op, condition] : interpreter->possibleRequirements)
    if (!found && !proves(condition.predicate))
      found = op;
  return found;
}

bool ShapeAnalysis::isExact() {
  return acceptsNothing() || (!findInexactOp() && getSolver().isExact());
}
