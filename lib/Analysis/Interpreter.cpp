//===- Interpreter.cpp - Values, conditions and ops with rules ------------===//

#include "Interpreter.h"
#include "shapecalc/Interfaces/IndexArithmetic.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::shapecalc;
using shapecalc::detail::Interpreter;
using shapecalc::detail::ShapeTable;

const Shape *ShapeTable::intern(const Shape &shape) {
  if (!shape.hasRank())
    return &unranked;
  if (const Shape *known = shapes.lookup(shape))
    return known;
  const Shape *copy = add(shape);
  shapes.try_emplace(*copy, copy);
  return copy;
}

std::unique_ptr<Interpreter>
Interpreter::run(FunctionOpInterface function, ArrayRef<Type> argumentTypes,
                 SymbolTableCollection *symbolTables, Goal goal) {
  // A change takes one sweep for each back edge that it travels along.
  constexpr unsigned maxSweeps = 64;
  SymbolTableCollection ownTables;
  LoopFacts loops;
  for (unsigned count = 1;; ++count) {
    std::unique_ptr<Interpreter> sweep(
        new Interpreter(loops, symbolTables ? *symbolTables : ownTables, goal));
    sweep->function = function;
    sweep->visitRoot(argumentTypes);
    if (sweep->isStable) {
      sweep->symbols.forgetAssumptions();
      return sweep;
    }
    loops.distrustsLoops |= count == maxSweeps;
  }
}

bool Interpreter::isFollowed(Type type) {
  return isa<TensorType>(type) || isSizeType(type);
}

Dim Interpreter::createOpaque(Type type) {
  ++opaqueCount;
  return isSizeType(type) ? symbols.createOpaque(Interval())
                          : symbols.createOpaque();
}

/// Gives what is unknown a symbol, so that it is at least equal to itself.
const Shape *Interpreter::complete(Shape shape, Type type) {
  for (Dim &extent : shape)
    if (!extent.isConstant() && !extent.isSymbolic())
      extent = createOpaque(type);
  return table.intern(shape);
}

const Shape *Interpreter::getUnknown(Type type) {
  if (isSizeType(type))
    return complete({Dim::unknown()}, type);
  if (const Shape *known = staticShapes.lookup(type))
    return known;
  const Shape *shape = complete(getTypeShape(type), type);
  if (shape->isStatic())
    staticShapes[type] = shape;
  return shape;
}

const Shape *Interpreter::lookUp(Value value) {
  const Shape *&shape = frame->shapes[value];
  if (!shape)
    shape = isSizeType(value.getType())
                ? complete({RuleContext().getSize(value)}, value.getType())
                : getUnknown(value.getType());
  return shape;
}

ArrayRef<const Shape *> Interpreter::getAlternatives(const Shape *shape) const {
  auto found = alternatives.find(shape);
  return found == alternatives.end() ? ArrayRef<const Shape *>()
                                     : found->second;
}

Predicate Interpreter::getTruth(Value condition) {
  auto found = frame->truths.find(condition);
  return found == frame->truths.end() ? RuleContext().getTruth(condition)
                                      : found->second;
}

void Interpreter::record(Operation *op, const Condition &condition) {
  Requirement requirement{op, condition};
  Predicate &predicate = requirement.condition.predicate;
  bool isDecided = path.isDecided();
  failureCount += predicate.isFalse();
  if (predicate.isFalse() && !isDecided && !possibleFailure)
    possibleFailure = requirement;
  // Building it again would make a condition that is now assumed true.
  if (!path.taken.isTrue())
    predicate = !path.taken || predicate;
  if (goal == Goal::Types && isDecided && frame == &root)
    conditionsOfOps.emplace_back(op, predicate);
  if (!isDecided)
    possibleRequirements.push_back(std::move(requirement));
  else if (predicate.isFalse() && !failure)
    failure = std::move(requirement);
  else if (!failure && !predicate.isTrue() && recorded.insert(predicate).second)
    requirements.push_back(std::move(requirement));
}

Interpreter::Call::Call(Interpreter &sweep, Operation *op)
    : sweep(sweep), op(op) {
  if (sweep.goal == Goal::AcceptedSizes && sweep.path.isAlways())
    assumeOpenConditions();
}

Interpreter::Call::~Call() {
  for (const Condition &condition : getOpenConditions())
    sweep.record(op, condition);
  if (const Condition *condition = getFailure())
    sweep.record(op, *condition);
  else if (!isComplete())
    sweep.giveUp(op);
}

Dim Interpreter::Call::getSize(Value size) {
  return isSizeType(size.getType()) ? sweep.lookUp(size)->front()
                                    : RuleContext::getSize(size);
}

void Interpreter::setResults(Operation *op, const RuleContext &call) {
  if (call.getFailure())
    return;
  for (auto [value, result] : llvm::zip(op->getResults(), call.getResults()))
    if (isa<TensorType>(value.getType()))
      frame->shapes[value] = complete(result.shape, value.getType());
}

const Interpreter::Memo *Interpreter::findMemo(const MemoKey &key) const {
  auto found = memos.find(key);
  return found == memos.end() ? nullptr : &found->second;
}

void Interpreter::addMemo(const MemoKey &key, ArrayRef<const Shape *> shapes,
                          bool hasNewSymbols) {
  memos.try_emplace(ArrayRef(key).copy(allocator),
                    Memo{shapes.copy(allocator), hasNewSymbols});
}

void Interpreter::visitRuleOp(ShapeRuleOpInterface op) {
  // Networks repeat their layers, and a repeat has nothing new to require.
  MemoKey key;
  if (Attribute ruleKey = op.getShapeRuleKey()) {
    key = {op->getName().getAsOpaquePointer(), ruleKey.getAsOpaquePointer()};
    for (Value operand : op->getOperands())
      key.push_back(isFollowed(operand.getType())
                        ? lookUp(operand)
                        : operand.getAsOpaquePointer());
    for (Type type : op->getResultTypes())
      key.push_back(type.getAsOpaquePointer());
    if (const Memo *memo = findMemo(key)) {
      for (auto [value, shape] :
           llvm::zip_equal(op->getResults(), memo->results))
        frame->shapes[value] = shape;
      return;
    }
  }

  size_t opaqueBefore = opaqueCount;
  Call call(*this, op);
  if (!call.run(op))
    return keepRanks(op);
  setResults(op, call);
  SmallVector<const Shape *> shapes = llvm::map_to_vector(
      op->getResults(), [&](Value value) { return lookUp(value); });
  if (!key.empty() && path.isAlways() && opaqueCount == opaqueBefore &&
      (goal != Goal::Types || call.getOpenConditions().empty()))
    addMemo(key, shapes, /*hasNewSymbols=*/false);
}

/// An op that fails may sit in a branch that is never taken. The ops after it
/// can only be lowered if they have ranks.
void Interpreter::keepRanks(ShapeRuleOpInterface op) {
  struct RanksOnly : RuleContext {
    explicit RanksOnly(Interpreter &sweep) : sweep(sweep) {}
    Shape getShape(Value tensor) override {
      const Shape &shape = *sweep.lookUp(tensor);
      return shape.hasRank() ? Shape::filled(shape.size(), Dim::unknown())
                             : Shape::unranked();
    }
    Dim getSize(Value) override { return Dim::unknown(); }
    Interpreter &sweep;
  } ranks(*this);
  if (goal == Goal::Types && ranks.run(op))
    setResults(op, ranks);
}

/// Visits an op once for each rank that an operand may have, if just one does.
/// A rank that the op refuses rules out the sizes that lead to it.
bool Interpreter::visitEachRank(Operation *op) {
  if (alternatives.empty() || op->getNumRegions() != 0 || !path.isDecided())
    return false;
  llvm::SmallSetVector<Value, 1> operands;
  for (Value operand : op->getOperands())
    if (alternatives.contains(frame->shapes.lookup(operand)))
      operands.insert(operand);
  if (operands.size() != 1)
    return false;

  const Shape *either = lookUp(operands.front());
  SmallVector<SmallVector<Incoming, 2>> outcomes(op->getNumResults());
  for (const Shape *shape : llvm::to_vector(getAlternatives(either))) {
    llvm::SaveAndRestore narrow(path,
                                branch(either->getRank() == shape->getRank()));
    if (path.taken.isFalse())
      continue;
    frame->shapes[operands.front()] = shape;
    size_t failuresBefore = failureCount;
    visit(op);
    for (auto [result, incoming] :
         llvm::zip_equal(op->getResults(), outcomes)) {
      if (failureCount == failuresBefore && isFollowed(result.getType()))
        incoming.emplace_back(path, lookUp(result));
      frame->shapes.erase(result);
    }
  }
  frame->shapes[operands.front()] = either;
  for (auto [result, incoming] : llvm::zip_equal(op->getResults(), outcomes))
    if (!incoming.empty())
      frame->shapes[result] = join(incoming, result.getType());
  return true;
}

void Interpreter::visit(Operation *op) {
  calledOps += frame != &root;
  if (pending && llvm::any_of(op->getOperands(), [&](Value operand) {
        return frame->shapes.lookup(operand) == pending;
      })) {
    for (Value result : op->getResults())
      if (isa<TensorType>(result.getType()))
        frame->shapes[result] = pending;
    return;
  }
  if (visitEachRank(op))
    return;
  if (op->getNumRegions() != 0 && nesting >= ShapeAnalysis::maxNesting)
    return giveUp(op);
  if (auto ruled = dyn_cast<ShapeRuleOpInterface>(op)) {
    visitRuleOp(ruled);
    return visitUnknownRegions(op);
  }
  if (auto call = dyn_cast<CallOpInterface>(op))
    return visitCall(call);
  if (auto branching = dyn_cast<RegionBranchOpInterface>(op))
    return visitRegionBranch(branching);
  visitUnknownRegions(op);
  visitUpstreamOp(op);
}
