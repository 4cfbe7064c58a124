//===- TypeRefiner.cpp - Writing an analysis into a function's types ------===//

#include "TypeRefiner.h"
#include "mlir/Analysis/TopologicalSortUtils.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "shapecalc/Interfaces/LoopInputs.h"
#include "shapecalc/Interfaces/ShapeRuleOpInterface.h"
#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/Support/Threading.h"

using namespace mlir;
using namespace mlir::shapecalc;

Type TypeRefiner::getRefinedType(Value value) {
  Type type = value.getType();
  if (!isa<TensorType>(type))
    return type;
  auto expand = value.getDefiningOp<tensor::ExpandShapeOp>();
  if (!expand)
    return refineType(type, shapes.getShape(value));
  // Only what `foldOutputShape` can state in the op too.
  Shape stated;
  for (OpFoldResult size : expand.getMixedOutputShape()) {
    std::optional<int64_t> extent = isa<Value>(size)
                                        ? shapes.getConstant(cast<Value>(size))
                                        : getConstantIntValue(size);
    stated.push_back(extent ? Dim(*extent) : Dim::unknown());
  }
  return refineType(type, stated);
}

/// An `expand_shape` verifies with a value for a static extent, but then it
/// can't be bufferized.
void TypeRefiner::foldOutputShape(tensor::ExpandShapeOp op) {
  SmallVector<OpFoldResult> sizes = op.getMixedOutputShape();
  for (auto [size, extent] : llvm::zip(sizes, op.getType().getShape()))
    if (isa<Value>(size) && shapes.getConstant(cast<Value>(size)) == extent)
      size = getAsIndexOpFoldResult(op.getContext(), extent);
  auto [constants, values] = decomposeMixedValues(sizes);
  op.setStaticOutputShape(constants);
  op.getOutputShapeMutable().assign(values);
}

bool TypeRefiner::neverRuns(Operation *op) {
  for (; op != function; op = op->getParentOp())
    if (shapes.isRuledOut(op->getBlock()))
      return true;
  return false;
}

bool TypeRefiner::isReturn(Operation *op) {
  return op->getParentOp() == function && op == &op->getBlock()->back() &&
         op->mightHaveTrait<OpTrait::IsTerminator>() &&
         op->getNumSuccessors() == 0 &&
         op->getNumOperands() == function.getNumResults();
}

void TypeRefiner::setType(Value value, Type type) {
  if (type == value.getType())
    return;
  oldTypes.try_emplace(value, value.getType());
  hasFoundRanks |= isa<UnrankedTensorType>(value.getType());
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
  if (!tensor::CastOp::areCastCompatible(value.getType(), type)) {
    // Bufferization would merge the two casts below into an invalid one.
    if (auto ranked = dyn_cast<RankedTensorType>(type);
        ranked && neverRuns(operand.getOwner())) {
      SmallVector<Value> sizes(ranked.getNumDynamicDims());
      for (Value &size : sizes)
        size = arith::ConstantIndexOp::create(builder, location, 0);
      return operand.set(
          tensor::EmptyOp::create(builder, location, ranked, sizes));
    }
    Shape common =
        getCommonShape(getTypeShape(value.getType()), getTypeShape(type));
    value = tensor::CastOp::create(
        builder, location,
        refineType(UnrankedTensorType::get(getElementTypeOrSelf(type)), common),
        value);
  }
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
  for (auto [argument, type] :
       llvm::zip(function.getArguments(), argumentTypes))
    if (type)
      setType(argument, type);

  SmallVector<Operation *> returns;
  for (Block &block : function)
    if (!keepsResults && !block.empty() && isReturn(&block.back()) &&
        !shapes.isRuledOut(&block))
      returns.push_back(&block.back());
  SmallVector<Type> results(function.getResultTypes());
  for (auto [index, type] : llvm::enumerate(results)) {
    if (!isa<TensorType>(type) || returns.empty())
      continue;
    Shape common = shapes.getShape(returns.front()->getOperand(index));
    for (Operation *other : llvm::drop_begin(returns))
      common =
          getCommonShape(common, shapes.getShape(other->getOperand(index)));
    type = refineType(type, common);
  }
  function.setType(
      function.cloneTypeWith(function.front().getArgumentTypes(), results));
}

void TypeRefiner::refineBody() { visitRegion(function.getFunctionBody()); }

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
      if (isForwarded(argument))
        setType(argument, getRefinedType(argument));

  bool isGraph = mayBeGraphRegion(region);
  for (Block *block : getBlocksSortedByDominance(region))
    for (Operation &op : *block)
      visit(&op, !isGraph || precedesUsers(&op));
}

/// The op's regions and results must agree on the type of what they pass on,
/// so each such group gets what all its members that run have in common.
void TypeRefiner::refineRegionBranch(Operation *op, bool mayRefine) {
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
  if (auto destinations = dyn_cast<DestinationStyleOpInterface>(op))
    for (auto [operand, result] :
         llvm::zip(destinations.getDpsInitsMutable(), op->getResults()))
      flows[&operand].push_back(result);
  for (auto &[operand, inputs] : flows) {
    if (inputs.empty())
      continue;
    targets[operand] = inputs.front();
    for (Value input : inputs)
      groups.unionSets(inputs.front(), input);
  }

  SmallVector<std::pair<Value, Type>> declared;
  for (const auto *group : groups) {
    if (!mayRefine || !group->isLeader() ||
        !isa<TensorType>(group->getData().getType()))
      continue;
    std::optional<Shape> common;
    for (Value member : groups.members(*group)) {
      if (isa<BlockArgument>(member) &&
          shapes.isRuledOut(member.getParentBlock()))
        continue;
      const Shape &shape = shapes.getShape(member);
      common = common ? getCommonShape(*common, shape) : shape;
    }
    for (Value member : groups.members(*group))
      if (Type type =
              refineType(member.getType(), common.value_or(Shape::unranked()));
          type != member.getType()) {
        declared.emplace_back(member, member.getType());
        setType(member, type);
      }
  }
  if (declared.empty())
    return;

  // The op may tie types in ways that no interface tells of.
  SmallVector<OpOperand *> operands;
  SmallVector<Type> types;
  for (auto &[operand, inputs] : flows)
    if (!inputs.empty() && isa<TensorType>(inputs.front().getType())) {
      operands.push_back(operand);
      types.push_back(inputs.front().getType());
    }
  if (!isValidWith(op, operands, types))
    for (auto [member, type] : declared)
      setType(member, type);
}

/// Casts the operands of `loop` to its types, in a way that is safe.
void TypeRefiner::passInitialValues(LoopLikeOpInterface loop) {
  llvm::SmallDenseSet<Value> unchanged;
  for (auto [initial, carried] :
       llvm::zip(loop.getInitsMutable(), loop.getRegionIterArgs())) {
    if (!isa<TensorType>(carried.getType()))
      continue;
    const Shape &shape = shapes.getShape(initial.get());
    if (Value result = loop.getTiedLoopResult(carried);
        result && shape.is(shapes.getShape(carried)) &&
        shape.is(shapes.getShape(result)))
      unchanged.insert(carried);

    // An earlier run's copy takes the loop's type, and the cast goes before it.
    Operation *copy = initial.get().getDefiningOp();
    if (copy && isLoopInputShield(copy) && copy->hasOneUse() &&
        isa<RankedTensorType>(carried.getType())) {
      convert(copy->getOpOperand(0), carried.getType());
      initial.get().setType(carried.getType());
    }
  }
  restore(loop->getOpOperands());
  IRRewriter rewriter(loop->getContext());
  shieldLoopInputs(loop, rewriter, [&](BlockArgument carried) {
    return unchanged.contains(carried);
  });
}

/// Runs the verifiers of `op` and of its terminators, which check it too.
static bool verifies(Operation *op) {
  if (failed(op->getName().verifyInvariants(op)) ||
      failed(op->getName().verifyRegionInvariants(op)))
    return false;
  for (Region &region : op->getRegions())
    for (Block &block : region)
      if (block.mightHaveTerminator() && !verifies(&block.back()))
        return false;
  return true;
}

bool TypeRefiner::isValid(Operation *op) {
  if (op->hasTrait<AcceptsRefinedTypes>())
    return shapes.isUnconditional() ||
           passesShapeRule(cast<ShapeRuleOpInterface>(op));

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
  if (verifies(op))
    return true;
  refused.insert(attempt);
  return false;
}

/// Whether `op` would be valid if `operands`, which may belong to its
/// terminators too, had these types.
bool TypeRefiner::isValidWith(Operation *op, ArrayRef<OpOperand *> operands,
                              ArrayRef<Type> types) {
  Block standIns;
  SmallVector<Value> values;
  for (auto [operand, type] : llvm::zip_equal(operands, types)) {
    values.push_back(operand->get());
    operand->set(standIns.addArgument(type, op->getLoc()));
  }
  bool accepts = isValid(op);
  for (auto [operand, value] : llvm::zip_equal(operands, values))
    operand->set(value);
  return accepts;
}

/// Casts the operands to other types, if that makes `op` valid.
bool TypeRefiner::tryOperandTypes(Operation *op,
                                  function_ref<Type(Value)> getType) {
  SmallVector<OpOperand *> operands;
  SmallVector<Type> types;
  for (OpOperand &operand : op->getOpOperands())
    if (Type type = getType(operand.get()); type != operand.get().getType()) {
      operands.push_back(&operand);
      types.push_back(type);
    }
  if (operands.empty() || !isValidWith(op, operands, types))
    return false;
  for (auto [operand, type] : llvm::zip_equal(operands, types))
    convert(*operand, type);
  return true;
}

/// Settles for less until the op verifies, and at last for its old types.
void TypeRefiner::refineIfValid(Operation *op, bool mayRefine) {
  SmallVector<Type, 2> declared(op->getResultTypes()), refined = declared;
  for (auto [type, result] : llvm::zip_equal(refined, op->getResults()))
    type = mayRefine ? getRefinedType(result) : type;
  auto setResultTypes = [&](ArrayRef<Type> types) {
    for (auto [result, type] : llvm::zip_equal(op->getResults(), types))
      setType(result, type);
  };
  // For an op that wants one type throughout.
  auto getBestType = [&](Value operand) { return getRefinedType(operand); };
  // For an op that refuses its extents, but is lowered all the same.
  auto getRankedOldType = [&](Value operand) {
    Type old = oldTypes.lookup(operand);
    Shape shape = getTypeShape(operand.getType());
    llvm::fill(shape, Dim::unknown());
    return old ? refineType(old, shape) : operand.getType();
  };

  if (refined != declared) {
    setResultTypes(refined);
    if (isValid(op) || tryOperandTypes(op, getBestType) ||
        (isa<ShapeRuleOpInterface>(op) &&
         tryOperandTypes(op, getRankedOldType)))
      return;
    setResultTypes(declared);
  }
  if (llvm::any_of(op->getOperands(),
                   [&](Value operand) { return oldTypes.contains(operand); }) &&
      !isValid(op) && !tryOperandTypes(op, getRankedOldType))
    restore(op->getOpOperands());
}

/// Whether the op's rule passes tensors to its regions, and its own verifier
/// says which types they may have, as for TOSA's branches and loops.
static bool hasRuledRegions(Operation *op) {
  return op->getNumRegions() != 0 && isa<ShapeRuleOpInterface>(op) &&
         !isa<RegionBranchOpInterface>(op) &&
         !op->hasTrait<AcceptsRefinedTypes>();
}

void TypeRefiner::refineRegionArguments(Operation *op) {
  SmallVector<std::pair<Value, Type>> declared;
  for (Region &region : op->getRegions())
    for (BlockArgument argument : region.getArguments())
      if (Type type = getRefinedType(argument); type != argument.getType()) {
        declared.emplace_back(argument, argument.getType());
        setType(argument, type);
      }
  if (!declared.empty() && !isValid(op))
    for (auto [argument, type] : declared)
      setType(argument, type);
  // The text of a loop has one type for an operand and for its argument.
  if (isa<LoopLikeOpInterface>(op))
    for (auto [operand, argument] :
         llvm::zip(op->getOpOperands(), op->getRegion(0).getArguments()))
      convert(operand, argument.getType());
}

/// An attribute that only told the rank, as `strides [1, 1]` does, can go once
/// a type tells it.
void TypeRefiner::dropDefaults(Operation *op) {
  SmallVector<OpFoldResult, 1> unused;
  if (hasFoundRanks)
    (void)op->fold(unused);
}

bool TypeRefiner::isPlain(Operation *op) {
  auto [entry, isNew] = acceptsAnyTypes.try_emplace(op->getName());
  if (isNew)
    entry->second = shapes.isUnconditional() &&
                    op->hasTrait<AcceptsRefinedTypes>() &&
                    !op->hasTrait<OpTrait::IsTerminator>();
  return entry->second && op->getNumRegions() == 0 && op->getNumResults() == 1;
}

/// Returns whether `op` was a weight or a layer. Those are most of a network,
/// and need none of the interfaces that `visit` asks for.
bool TypeRefiner::visitPlainOp(Operation *op) {
  if (op->getNumOperands() == 0)
    return isa<arith::ConstantOp>(op) ||
           (op->getNumResults() == 1 && op->getNumRegions() == 0 &&
            getTypeShape(op->getResult(0).getType()).isStatic());
  if (!isPlain(op))
    return false;

  Value result = op->getResult(0);
  Type declared = result.getType();
  if (!isa<TensorType>(declared))
    return true;
  const Shape &shape = shapes.getShape(result);
  Type &refined = refinedTypes[{declared, &shape}];
  if (!refined)
    refined = refineType(declared, shape);
  // Only a user that may refuse the new type asks for the old one.
  if (llvm::all_of(result.getUsers(),
                   [&](Operation *user) { return isPlain(user); })) {
    hasFoundRanks |= refined != declared && isa<UnrankedTensorType>(declared);
    result.setType(refined);
  } else {
    setType(result, refined);
  }
  dropDefaults(op);
  return true;
}

void TypeRefiner::visit(Operation *op, bool mayRefine) {
  if (mayRefine && visitPlainOp(op))
    return;
  bool isTerminator = op->mightHaveTrait<OpTrait::IsTerminator>();
  if (isTerminator && isReturn(op)) {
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
    refineRegionBranch(op, mayRefine);
    if (auto loop = dyn_cast<LoopLikeOpInterface>(op))
      passInitialValues(loop);
    else
      restore(op->getOpOperands());
  } else if (isTerminator && op->hasTrait<AcceptsRefinedTypes>()) {
    // Its parent's rule takes whatever it passes on.
  } else if (isTerminator && hasRuledRegions(op->getParentOp())) {
    if (llvm::any_of(
            op->getOperands(),
            [&](Value operand) { return oldTypes.contains(operand); }) &&
        !isValid(op->getParentOp()))
      restore(op->getOpOperands());
  } else if (isTerminator || isa<CallOpInterface, SymbolUserOpInterface>(op) ||
             isLoopInputShield(op)) {
    // Their own verifiers don't see all that they must agree with.
    restore(op->getOpOperands());
  } else {
    refineIfValid(op, mayRefine);
    if (auto expand = dyn_cast<tensor::ExpandShapeOp>(op))
      foldOutputShape(expand);
    if (op->hasTrait<AcceptsRefinedTypes>())
      dropDefaults(op);
    if (hasRuledRegions(op))
      refineRegionArguments(op);
  }
  for (Region &region : op->getRegions())
    visitRegion(region);
}
