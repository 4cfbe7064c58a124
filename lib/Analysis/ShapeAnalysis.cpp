//===- ShapeAnalysis.cpp - The queries ------------------------------------===//

#include "shapecalc/Analysis/ShapeAnalysis.h"
#include "DataSizeNames.h"
#include "Interpreter.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "shapecalc/Interfaces/IndexArithmetic.h"
#include "shapecalc/Interfaces/RuleDialectInterface.h"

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
                             SymbolTableCollection *symbols,
                             AnalysisOptions options)
    : options(std::move(options)),
      interpreter(Interpreter::run(function, argumentTypes, symbols,
                                   this->options,
                                   Interpreter::Goal::AcceptedSizes)) {
  if (!interpreter->failure || interpreter->requirements.empty())
    return;
  // The op may fail only because earlier conditions were assumed. Sweep again
  // without assuming them, so that the solver can name the ones that conflict.
  auto plain = Interpreter::run(function, argumentTypes, symbols, this->options,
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
size_t ShapeAnalysis::getValueCount() const {
  return interpreter->getValueCount();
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

Dim ShapeAnalysis::simplify(Dim dim) {
  if (!dim.isSymbolic())
    return dim;
  // Split off the offset, so that `H + 1` and `H + 2` share one cached result.
  Dim base = dim - dim.getOffset();
  if (base.getKind() == DimKind::Symbol)
    return getSolver().simplify(base) + dim.getOffset();
  return getSolver().simplify(dim);
}

const Shape &ShapeAnalysis::simplify(const Facts *facts) {
  if (facts->shape.isStatic())
    return *interpreter->table.internShapeOf(facts);
  if (const Shape *known = simplified.lookup(facts))
    return *known;
  Shape result = facts->shape;
  // The rank is known if all the cases that accepted sizes can reach agree on
  // it.
  std::optional<Shape> common;
  for (const Facts::Case &one : facts->cases) {
    if (proves(!one.when))
      continue;
    Facts either =
        Facts::choose(one.when, Facts(one.facts.shape, facts->type),
                      Facts(common.value_or(one.facts.shape), facts->type));
    common = either.shape;
  }
  result = common.value_or(result);
  for (Dim &extent : result)
    extent = simplify(extent);
  return *(simplified[facts] = result.is(facts->shape)
                                   ? interpreter->table.internShapeOf(facts)
                                   : interpreter->table.intern(result));
}

const Facts &ShapeAnalysis::getFacts(Value value) {
  return *interpreter->getFacts(value);
}

const Shape &ShapeAnalysis::getShape(Value tensor) {
  return simplify(interpreter->getFacts(tensor));
}

Type ShapeAnalysis::getElementType(Value value) {
  Type declared = getElementsOrSelf(value.getType());
  if (isa<IntegerType, Float32Type, FloatType>(declared))
    return declared;
  Type found = declared.isIndex() ? nullptr
                                  : convertElementType(getFacts(value).type,
                                                       value.getContext());
  return found ? found : declared;
}

Dim ShapeAnalysis::getSize(Value size) {
  return isSizeType(size.getType())
             ? simplify(getFacts(size).elements.front().getInteger())
             : Dim::unknown();
}

const Shape *ShapeAnalysis::getResultShape(unsigned index) {
  if (!isa<TensorType, BaseMemRefType>(getFunction().getResultTypes()[index]))
    return nullptr;
  return &simplify(interpreter->results[index]);
}

Dim ShapeAnalysis::getMultiplyAdds(Operation *op) {
  auto found = interpreter->multiplyAdds.find(op);
  if (found != interpreter->multiplyAdds.end())
    return simplify(found->second);
  return isa<ShapeRuleOpInterface>(op) ? 0 : Dim::unknown();
}

Dim ShapeAnalysis::getRunCount(Block *block) {
  if (auto found = interpreter->runCounts.find(block);
      found != interpreter->runCounts.end())
    return simplify(found->second);
  // The branches of an op without a rule, such as `scf.if`, have conditions.
  auto branches = dyn_cast<RegionBranchOpInterface>(block->getParentOp());
  if (!branches || branches->getNumRegions() != 2 || branches.hasLoop())
    return Dim::unknown();
  auto getCondition = [&](Block *one) {
    return interpreter->blockConditions.lookup_or(one, Predicate::unknown());
  };
  Predicate own = getCondition(block),
            outer = getCondition(branches->getBlock());
  Region &other =
      branches->getRegion(1 - block->getParent()->getRegionNumber());
  // If the branch condition is unknown, the block has its parent's condition.
  if (own.is(outer))
    return other.empty() || mayRun(&other.front()) ? Dim::unknown() : 1;
  return own.isOpaque() ? Dim::unknown() : simplify(select(own, 1, 0));
}

shapecalc::detail::DataSizeNames &ShapeAnalysis::getDataSizeNames() {
  if (!dataSizeNames)
    dataSizeNames =
        std::make_unique<detail::DataSizeNames>(*interpreter, getSolver());
  return *dataSizeNames;
}

ArrayRef<DataSize> ShapeAnalysis::getDataSizes() {
  return getDataSizeNames().getNamedSizes();
}

Dim ShapeAnalysis::nameDataSizes(Dim dim) {
  return dim.isSymbolic() && dim.isOpaque() ? getDataSizeNames().name(dim)
                                            : dim;
}

Dim ShapeAnalysis::createDataSizeName() {
  return getDataSizeNames().createName({0, Interval::noUpper});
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
