//===- TypeRefiner.cpp - Writing an analysis into a function's types ------===//

#include "Refinement.h"
#include "mlir/Analysis/TopologicalSortUtils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "shapecalc/Interfaces/ShapeRuleOpInterface.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/Support/Threading.h"

using namespace mlir;
using namespace mlir::shapecalc;

Type TypeRefiner::getRefinedType(Value value) {
  Type type = value.getType();
  return isa<TensorType>(type) ? refineType(type, analysis.getShape(value))
                               : type;
}

void TypeRefiner::setType(Value value, Type type) {
  if (type == value.getType())
    return;
  oldTypes.try_emplace(value, value.getType());
  value.setType(type);
}

void TypeRefiner::convert(OpOperand &operand, Type type) {
  Value value = operand.get();
  if (value.getType() == type || !isa<TensorType>(type))
    return;
  // A cast that is there for this use alone serves, unless it stated more.
  auto cast = value.getDefiningOp<tensor::CastOp>();
  if (Type old = oldTypes.lookup(value);
      old && cast && value.hasOneUse() &&
      refineType(old, getTypeShape(type)) == type &&
      tensor::CastOp::areCastCompatible(cast.getSource().getType(), type))
    return value.setType(type);
  OpBuilder builder(operand.getOwner());
  Location location = operand.getOwner()->getLoc();
  // In code that never runs, the types may contradict each other.
  if (!tensor::CastOp::areCastCompatible(value.getType(), type))
    value = tensor::CastOp::create(
        builder, location, UnrankedTensorType::get(getElementTypeOrSelf(type)),
        value);
  operand.set(tensor::CastOp::create(builder, location, type, value));
}

void TypeRefiner::restore(MutableArrayRef<OpOperand> operands) {
  for (OpOperand &operand : operands) {
    if (Value target = targets.lookup(&operand))
      convert(operand, target.getType());
    else if (Type old = oldTypes.lookup(operand.get()))
      convert(operand, old);
  }
}

void TypeRefiner::refineSignature(ArrayRef<Type> argumentTypes,
                                  bool keepsResults) {
  FunctionOpInterface function = analysis.getFunction();
  for (auto [argument, type] :
       llvm::zip(function.getArguments(), argumentTypes))
    if (type)
      setType(argument, type);
  SmallVector<Type> results(function.getResultTypes());
  for (auto [index, type] : llvm::enumerate(results))
    if (const Shape *shape = analysis.getResultShape(index);
        shape && !keepsResults)
      type = refineType(type, *shape);
  function.setType(
      function.cloneTypeWith(function.front().getArgumentTypes(), results));
}

void TypeRefiner::refineBody() {
  visitRegion(analysis.getFunction().getFunctionBody());
}

/// Whether every branch to the argument's block says what it passes for it.
static bool isForwarded(BlockArgument argument) {
  return llvm::all_of(argument.getOwner()->getUses(), [&](BlockOperand &use) {
    auto branch = dyn_cast<BranchOpInterface>(use.getOwner());
    return branch && branch.getSuccessorOperands(
                         use.getOperandNumber())[argument.getArgNumber()];
  });
}

/// In a graph region a user may come first, and would not get its cast.
static bool precedesUsers(Operation *op) {
  return llvm::all_of(op->getUsers(), [&](Operation *user) {
    user = op->getBlock()->findAncestorOpInBlock(*user);
    return !user || op->isBeforeInBlock(user);
  });
}

void TypeRefiner::visitRegion(Region &region) {
  for (Block &block : llvm::drop_begin(region, !region.empty()))
    for (BlockArgument argument : block.getArguments())
      if (isForwarded(argument) && analysis.mayRun(&block))
        setType(argument, getRefinedType(argument));

  bool isGraph = mayBeGraphRegion(region);
  for (Block *block : getBlocksSortedByDominance(region)) {
    bool runs = analysis.mayRun(block);
    for (Operation &op : *block)
      visit(&op, runs && (!isGraph || precedesUsers(&op)));
  }
}

/// The op's regions and results must agree on the type of what they pass on,
/// so each such group gets what all its members that run have in common.
void TypeRefiner::refineRegionBranch(Operation *op, bool runs) {
  RegionBranchSuccessorMapping flows;
  cast<RegionBranchOpInterface>(op).getSuccessorOperandInputMapping(flows);
  llvm::EquivalenceClasses<Value> groups;
  // A loop ties them even where its trip count rules some flows out.
  if (auto loop = dyn_cast<LoopLikeOpInterface>(op)) {
    Block::BlockArgListType carried = loop.getRegionIterArgs();
    for (auto [operand, argument] : llvm::zip(loop.getInitsMutable(), carried))
      flows[&operand].push_back(argument);
    if (auto yielded = loop.getYieldedValuesMutable())
      for (auto [operand, argument] : llvm::zip(*yielded, carried))
        flows[&operand].push_back(argument);
    if (auto results = loop.getLoopResults())
      for (auto [result, argument] : llvm::zip(*results, carried))
        groups.unionSets(result, argument);
  }
  for (auto &[operand, inputs] : flows) {
    if (inputs.empty())
      continue;
    targets[operand] = inputs.front();
    for (Value input : inputs)
      groups.unionSets(inputs.front(), input);
  }

  for (const auto *group : groups) {
    if (!runs || !group->isLeader() ||
        !isa<TensorType>(group->getData().getType()))
      continue;
    std::optional<Shape> common;
    for (Value member : groups.members(*group)) {
      if (!analysis.mayRun(member.getParentBlock()))
        continue;
      const Shape &shape = analysis.getShape(member);
      common = common ? getCommonShape(*common, shape) : shape;
    }
    for (Value member : groups.members(*group))
      setType(member,
              refineType(member.getType(), common.value_or(Shape::unranked())));
  }
}

bool TypeRefiner::isValid(Operation *op) {
  if (op->hasTrait<VerifiedByShapeRule>() &&
      op->getName().getDialectNamespace() == "shapecalc")
    return passesShapeRule(cast<ShapeRuleOpInterface>(op));

  // The trait's verifier lets compatible types pass, but they print as one.
  if (op->hasTrait<OpTrait::SameOperandsAndResultType>() &&
      op->getNumResults() != 0 &&
      llvm::count(op->getOperandTypes(), op->getResultTypes().front()) !=
          op->getNumOperands())
    return false;

  // An error prints the op, which takes time in the size of its function.
  std::pair attempt(op->getName(), Type(FunctionType::get(
                                       op->getContext(), op->getOperandTypes(),
                                       op->getResultTypes())));
  if (refused.contains(attempt))
    return false;
  ScopedDiagnosticHandler silence(
      op->getContext(), [thread = llvm::get_threadid()](Diagnostic &) {
        return success(llvm::get_threadid() == thread);
      });
  if (succeeded(op->getName().verifyInvariants(op)) &&
      succeeded(op->getName().verifyRegionInvariants(op)))
    return true;
  refused.insert(attempt);
  return false;
}

/// For an op that wants one type throughout, of which an operand's says less
/// than is known.
bool TypeRefiner::isValidWithCasts(Operation *op) {
  SmallVector<Value> operands(op->getOperands());
  Block standIns;
  for (OpOperand &operand : op->getOpOperands())
    if (Type type = getRefinedType(operand.get());
        type != operand.get().getType())
      operand.set(standIns.addArgument(type, op->getLoc()));
  SmallVector<Type> types(op->getOperandTypes());
  bool accepts = standIns.getNumArguments() != 0 && isValid(op);
  op->setOperands(operands);
  if (accepts)
    for (auto [operand, type] : llvm::zip_equal(op->getOpOperands(), types))
      convert(operand, type);
  return accepts;
}

/// Settles for less until the op verifies: refined operands and results, then
/// refined operands alone, and at last its old types.
void TypeRefiner::refineIfValid(Operation *op, bool runs) {
  SmallVector<Type, 2> declared(op->getResultTypes()), refined = declared;
  for (auto [type, result] : llvm::zip_equal(refined, op->getResults()))
    type = runs ? getRefinedType(result) : type;
  auto setResultTypes = [&](ArrayRef<Type> types) {
    for (auto [result, type] : llvm::zip_equal(op->getResults(), types))
      setType(result, type);
  };
  if (refined != declared) {
    setResultTypes(refined);
    if (isValid(op) || isValidWithCasts(op))
      return;
    setResultTypes(declared);
  }
  if (llvm::any_of(op->getOperands(),
                   [&](Value operand) { return oldTypes.contains(operand); }) &&
      !isValid(op))
    restore(op->getOpOperands());
}

void TypeRefiner::visit(Operation *op, bool runs) {
  FunctionOpInterface function = analysis.getFunction();
  bool isTerminator = op->mightHaveTrait<OpTrait::IsTerminator>();
  if (isTerminator && op->getParentOp() == function &&
      op == &op->getBlock()->back() && op->getNumSuccessors() == 0 &&
      op->getNumOperands() == function.getNumResults()) {
    for (auto [operand, type] :
         llvm::zip_equal(op->getOpOperands(), function.getResultTypes()))
      convert(operand, type);
  } else if (auto branch = dyn_cast<BranchOpInterface>(op)) {
    for (OpOperand &operand : op->getOpOperands())
      if (auto argument =
              branch.getSuccessorBlockArgument(operand.getOperandNumber()))
        targets[&operand] = *argument;
    restore(op->getOpOperands());
  } else if (FunctionType type = callTypes.lookup(op)) {
    for (auto [operand, input] :
         llvm::zip_equal(cast<CallOpInterface>(op).getArgOperandsMutable(),
                         type.getInputs()))
      convert(operand, input);
    for (auto [result, output] :
         llvm::zip_equal(op->getResults(), type.getResults()))
      setType(result, output);
  } else if (isa<RegionBranchOpInterface>(op)) {
    refineRegionBranch(op, runs);
    restore(op->getOpOperands());
  } else if (isTerminator || isa<CallOpInterface, SymbolUserOpInterface>(op)) {
    // Their own verifiers don't see all that they must agree with.
    restore(op->getOpOperands());
  } else {
    refineIfValid(op, runs);
  }
  for (Region &region : op->getRegions())
    visitRegion(region);
}
