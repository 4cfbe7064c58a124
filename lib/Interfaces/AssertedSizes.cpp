//===- AssertedSizes.cpp - The formulas of values -------------------------===//

#include "AssertedSizesCall.h"
#include "Emission.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "shapecalc/Interfaces/IndexArithmetic.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::shapecalc;

/// Null unless `value` is an argument of a function.
static FunctionOpInterface getFunctionOfArgument(Value value) {
  auto argument = dyn_cast<BlockArgument>(value);
  if (!argument || !argument.getOwner()->getParent() ||
      !argument.getOwner()->isEntryBlock())
    return nullptr;
  return dyn_cast_if_present<FunctionOpInterface>(
      argument.getOwner()->getParentOp());
}

/// The name that the user gave to an axis of an argument, or nothing.
static StringRef getGivenName(FunctionOpInterface function, unsigned argument,
                              size_t axis) {
  auto names = function.getArgAttrOfType<ShapeNamesAttrInterface>(
      argument, shapeNamesAttrName);
  if (!names || axis >= names.getEntries().size())
    return {};
  auto name = dyn_cast_if_present<StringAttr>(names.getEntries()[axis]);
  return name ? name.getValue() : StringRef();
}

Dim AssertedSizes::getOrCreateSymbol(Slot slot) {
  auto [entry, isNew] = formulas.try_emplace(slot);
  if (!isNew)
    return entry->second;
  auto [value, axis] = slot;
  Interval bounds;
  if (axis != scalarSlot)
    bounds.lower = 0;
  FunctionOpInterface function = getFunctionOfArgument(value);
  if (!function)
    return entry->second = symbols.createSymbol("size", bounds);

  // Two axes with the same name are not known to be equal until that is
  // asserted. So each gets its own symbol, and the second is named by position.
  unsigned number = cast<BlockArgument>(value).getArgNumber();
  std::string name = "arg" + std::to_string(number);
  StringRef given = getGivenName(function, number, std::max<int64_t>(axis, 0));
  if (axis == rankSlot)
    name = "rank(" + name + ")";
  else if (!given.empty() &&
           ownersOfNames.try_emplace(given, slot).first->second == slot)
    name = given;
  else if (axis != scalarSlot)
    name += "_" + std::to_string(axis);
  entry->second = symbols.createSymbol(name, bounds);
  inputSymbols.insert(entry->second);
  return entry->second;
}

bool AssertedSizes::isOfInputs(Dim size) const {
  return size.isSymbolic() && llvm::all_of(getSymbols(size), [&](Dim symbol) {
           return inputSymbols.contains(symbol);
         });
}

bool AssertedSizes::provesNoOverflow(Dim size) {
  return DimEmitter::canEmit(size) &&
         (facts.getRange(size).fitsInt64() ||
          facts.getRange(facts.simplify(size)).fitsInt64());
}

Dim AssertedSizes::getExtent(Value tensor, int64_t axis) {
  auto type = dyn_cast<ShapedType>(tensor.getType());
  if (type && type.hasRank() && axis < type.getRank() &&
      !type.isDynamicDim(axis))
    return type.getDimSize(axis);
  return getOrCreateSymbol({tensor, axis});
}

Shape AssertedSizes::getShape(Value tensor) {
  Shape shape = getTypeShape(tensor.getType());
  if (!shape.hasRank()) {
    Dim rank = getOrCreateSymbol({tensor, rankSlot});
    WideRange range = facts.getRange(rank);
    if (range.lower != range.upper || range.upper > int64_t(maxRank))
      return Shape::unranked(rank);
    shape = Shape::filled(int64_t(range.upper), Dim::unknown());
  }
  for (auto [axis, extent] : llvm::enumerate(shape))
    if (!extent.isConstant())
      extent = getOrCreateSymbol({tensor, axis});
  return shape;
}

void AssertedSizes::setExtent(Slot slot, Dim extent) {
  // A chain of broadcasts nests its formulas. Keep them short, so that proofs
  // stay fast.
  constexpr unsigned simplifiedFrom = 16, maxTreeSize = 64;
  if (extent.getTreeSize() > simplifiedFrom &&
      extent.getTreeSize() < 4 * maxTreeSize)
    extent = facts.simplify(extent);
  if (!DimEmitter::canEmit(extent) || extent.getTreeSize() > maxTreeSize)
    return;

  // The op's conditions are not trusted, so its formula may be negative or
  // overflow. In that case use a plain symbol.
  if (!provesNoOverflow(extent) || !proves(extent >= 0)) {
    auto [entry, isNew] = doubtfulExtents.try_emplace(extent);
    if (isNew)
      entry->second = symbols.createSymbol("size");
    extent = entry->second;
  }
  formulas.try_emplace(slot, extent);
}

void AssertedSizes::setShape(Value tensor, const Shape &shape) {
  if (!isa<ShapedType>(tensor.getType()))
    return;
  if (!getTypeShape(tensor.getType()).hasRank())
    setExtent({tensor, rankSlot}, shape.getRank());
  for (auto [axis, extent] : llvm::enumerate(shape))
    setExtent({tensor, axis}, extent);
}

/// Evaluates `op` with the signs of its operands assumed. `divsi` only
/// simplifies to `floordiv` for non-negative operands, and `Dim`'s arithmetic
/// can't see `facts`.
Dim AssertedSizes::evaluateWithSigns(Operation *op) {
  SmallVector<Predicate> signs;
  for (Value operand : op->getOperands()) {
    if (operand.getType().isInteger(1)) {
      getTruth(operand);
    } else if (!isSizeType(operand.getType())) {
      getShape(operand);
    } else if (Dim size = getSize(operand);
               !isa<affine::AffineMinOp, affine::AffineMaxOp, arith::MinSIOp,
                    arith::MaxSIOp>(op) &&
               proves(size >= 0)) {
      signs.push_back(size >= 0);
    }
  }
  llvm::for_each(signs, DimContext::assume);
  Call call(*this);
  Dim formula = evaluateSize(op, call).value_or(Dim::unknown());
  if (!signs.empty())
    symbols.forgetAssumptions();

  // These results always fit. A remainder is stored as a difference, which
  // would seem to overflow, and affine ops are defined on unbounded integers.
  if (isa<arith::RemSIOp, arith::RemUIOp, affine::AffineApplyOp,
          affine::AffineMinOp, affine::AffineMaxOp>(op))
    facts.restrict(formula, WideRange::ofInt64());
  return formula;
}

Dim AssertedSizes::evaluate(Operation *op) {
  if (auto dim = dyn_cast<ShapedDimOpInterface>(op)) {
    std::optional<int64_t> axis = getConstantIntValue(dim.getDimension());
    return axis && *axis >= 0 ? getExtent(dim.getShapedValue(), *axis)
                              : Dim::unknown();
  }
  if (auto scaling = matchScaling(op)) {
    Dim size = getSize(scaling->size);
    return proves(size >= 0) ? floorScale(size, scaling->scale)
                             : Dim::unknown();
  }
  if (auto choice = dyn_cast<arith::SelectOp>(op)) {
    Predicate condition = getTruth(choice.getCondition());
    Dim ifTrue = getWrappedSize(choice.getTrueValue());
    return select(condition, ifTrue, getWrappedSize(choice.getFalseValue()));
  }
  if (!isa<arith::AddIOp, arith::SubIOp, arith::MulIOp>(op))
    return evaluateWithSigns(op);

  Dim lhs = getWrappedSize(op->getOperand(0));
  Dim rhs = getWrappedSize(op->getOperand(1));
  // The operands' ranges may be tighter than those of the formula's terms.
  WideRange left = facts.getRange(lhs), right = facts.getRange(rhs);
  bool multiplies = isa<arith::MulIOp>(op);
  int64_t sign = isa<arith::SubIOp>(op) ? -1 : 1;
  Dim formula = multiplies ? lhs * rhs : lhs + rhs * sign;
  facts.restrict(formula, multiplies ? left * right : left + right * sign);
  return formula;
}

Dim AssertedSizes::getWrappedSize(Value size) {
  Slot slot = {size, scalarSlot};
  if (auto *found = formulas.find(slot); found != formulas.end())
    return found->second;
  if (Dim constant = RuleContext().getSize(size); constant.isConstant())
    return constant;

  // Create the symbol first, because in a graph region an op may use itself.
  Dim symbol = getOrCreateSymbol(slot);
  Operation *op = size.getDefiningOp();
  if (!op || !isSizeType(size.getType()) || op->getNumResults() != 1 ||
      op->getNumRegions() != 0 || depth == DimContext::maxDepth)
    return symbol;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  Dim formula = evaluate(op);
  return formulas[slot] = DimEmitter::canEmit(formula) ? formula : symbol;
}

Dim AssertedSizes::getSize(Value size) {
  Dim formula = getWrappedSize(size);
  if (provesNoOverflow(formula)) {
    // The formula may have had a stand-in while it could still overflow. Equate
    // the two, so that facts about the stand-in still apply.
    if (auto *earlier = wrappedSizes.find(formula);
        earlier != wrappedSizes.end())
      facts.add(earlier->second == formula);
    return formula;
  }
  auto [entry, isNew] = wrappedSizes.try_emplace(formula);
  if (isNew)
    entry->second = symbols.createSymbol("size", Interval());
  return entry->second;
}

/// Matches `remsi(a, b) == 0`. That is `a mod b == 0` whatever the sign of `a`,
/// which avoids a `select` on the sign.
static std::optional<Predicate> evaluateDivisibility(Operation *op,
                                                     RuleContext &context) {
  auto compare = dyn_cast<arith::CmpIOp>(op);
  auto remainder =
      compare ? compare.getLhs().getDefiningOp<arith::RemSIOp>() : nullptr;
  if (!remainder || compare.getPredicate() != arith::CmpIPredicate::eq ||
      !isZeroInteger(compare.getRhs()))
    return std::nullopt;
  Dim dividend = context.getSize(remainder.getLhs());
  return mod(dividend, context.getSize(remainder.getRhs())) == 0;
}

Predicate AssertedSizes::getTruth(Value condition) {
  auto [entry, isNew] =
      truths.try_emplace(condition, RuleContext().getTruth(condition));
  Operation *op = condition.getDefiningOp();
  if (!isNew || !entry->second.isUnknown() || !op ||
      depth == DimContext::maxDepth)
    return entry->second;
  // Only 64-bit wrapping is modelled.
  if (!llvm::all_of(op->getOperandTypes(), [](Type type) {
        return isSizeType(type) || type.isInteger(1);
      }))
    return entry->second;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  Call call(*this);
  std::optional<Predicate> truth = evaluateDivisibility(op, call);
  if (!truth)
    truth = evaluateTruth(op, call);
  return truths[condition] = truth.value_or(Predicate::unknown());
}
