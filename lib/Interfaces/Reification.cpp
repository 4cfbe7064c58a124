//===- Reification.cpp - Result sizes as IR and as affine bounds ----------===//

#include "ResultEmitter.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::shapecalc;

/// Checked before building any op, because a failing pattern must not change
/// IR.
static bool canEmitResults(const LocalShapes &rule) {
  return rule.isValid() &&
         llvm::all_of(rule.getResults(), [](const RuleContext::Result &result) {
           return result.shape.hasRank() &&
                  llvm::all_of(result.shape, DimEmitter::canEmit);
         });
}

/// Whether `operands` can replace those of `op`. A memref can't replace a
/// tensor, because extents are read with `tensor.dim`.
static bool canStandFor(ValueRange operands, Operation *op) {
  return llvm::equal(
      operands.getTypes(), op->getOperandTypes(), [](Type given, Type own) {
        return isa<TensorType>(own)
                   ? isa<TensorType>(given) &&
                         succeeded(verifyCompatibleShape(given, own))
                   : given == own;
      });
}

/// The interface requires an attribute if and only if the type's extent is
/// static.
static OpFoldResult emitExtent(ResultEmitter &emitter, Value result,
                               int64_t axis, Dim extent) {
  auto type = dyn_cast<RankedTensorType>(result.getType());
  if (type && !type.isDynamicDim(axis))
    return Builder(type.getContext()).getIndexAttr(type.getDimSize(axis));
  return emitter.emit(extent);
}

LogicalResult
shapecalc::detail::reifyShapeTensors(Operation *op, OpBuilder &builder,
                                     ValueRange operands,
                                     SmallVectorImpl<Value> &shapes) {
  LocalShapes rule(cast<ShapeRuleOpInterface>(op));
  if (!canEmitResults(rule) || !canStandFor(operands, op))
    return failure();
  ResultEmitter emitter(op, rule, builder, operands);
  for (const RuleContext::Result &result : rule.getResults()) {
    SmallVector<Value> extents = llvm::map_to_vector(
        result.shape, [&](Dim extent) { return emitter.emit(extent); });
    auto type =
        RankedTensorType::get(int64_t(extents.size()), builder.getIndexType());
    shapes.push_back(
        tensor::FromElementsOp::create(builder, op->getLoc(), type, extents));
  }
  return success();
}

LogicalResult
shapecalc::detail::reifyShapes(Operation *op, OpBuilder &builder,
                               ReifiedRankedShapedTypeDims &shapes) {
  LocalShapes rule(cast<ShapeRuleOpInterface>(op));
  if (!canEmitResults(rule))
    return failure();
  ResultEmitter emitter(op, rule, builder, op->getOperands());
  for (auto [value, result] :
       llvm::zip_equal(op->getResults(), rule.getResults())) {
    SmallVector<OpFoldResult> &extents = shapes.emplace_back();
    for (auto [axis, extent] : llvm::enumerate(result.shape))
      extents.push_back(emitExtent(emitter, value, axis, extent));
  }
  return success();
}

static Dim getExtent(const LocalShapes &rule, OpResult result, int64_t axis) {
  if (!rule.isValid())
    return Dim::unknown();
  const Shape &shape = rule.getResultShape(result.getResultNumber());
  return axis >= 0 && axis < int64_t(shape.size()) ? shape[axis]
                                                   : Dim::unknown();
}

FailureOr<OpFoldResult> shapecalc::detail::reifyExtent(OpResult result,
                                                       OpBuilder &builder,
                                                       int64_t axis) {
  Operation *op = result.getOwner();
  LocalShapes rule(cast<ShapeRuleOpInterface>(op));
  Dim extent = getExtent(rule, result, axis);
  if (!DimEmitter::canEmit(extent))
    return failure();
  ResultEmitter emitter(op, rule, builder, op->getOperands());
  return emitExtent(emitter, result, axis, extent);
}

/// Null unless `dim` is affine. Its numbers must fit 32 bits, because
/// `AffineExpr` wraps.
static AffineExpr toAffine(Dim dim, const LocalShapes &rule,
                           ValueBoundsConstraintSet &set) {
  if (dim.isConstant())
    return set.getExpr(dim.getConstant());
  if (dim.getKind() == DimKind::Symbol) {
    auto [kind, value, axis] = rule.getSource(dim);
    if (kind == LocalShapes::Source::Extent &&
        isa<RankedTensorType>(value.getType()))
      return set.getExpr(value, axis);
    return value.getType().isIndex() ? set.getExpr(value) : AffineExpr();
  }
  if (dim.getKind() == DimKind::FloorDiv) {
    int64_t divisor = dim.getOperands()[1].asConstant().value_or(0);
    AffineExpr dividend = toAffine(dim.getOperands()[0], rule, set);
    return dividend && divisor > 0 ? dividend.floorDiv(divisor) : AffineExpr();
  }
  if (dim.getKind() != DimKind::Sum || !llvm::isInt<32>(dim.getOffset()))
    return {};
  AffineExpr sum = set.getExpr(dim.getOffset());
  for (auto [coefficient, atom] : dim.getTerms()) {
    AffineExpr term = toAffine(atom, rule, set);
    if (!term || !llvm::isInt<32>(coefficient))
      return {};
    sum = sum + term * coefficient;
  }
  return sum;
}

/// Adds the op's affine conditions to `set`, which only accepts bounds on a
/// value. Given `extent == exact`, the condition `a >= b` can be written as the
/// bound `extent >= exact - (a - b)`.
static void addAffineConditions(Value result, int64_t axis, AffineExpr exact,
                                const LocalShapes &rule,
                                ValueBoundsConstraintSet &set) {
  for (const Condition &condition : rule.getOpenConditions())
    for (Predicate part : condition.predicate.getConjuncts()) {
      PredicateKind kind = part.getKind();
      if (kind != PredicateKind::AtLeast && kind != PredicateKind::AtMost &&
          kind != PredicateKind::Equal)
        continue;
      AffineExpr excess =
          toAffine(part.getSubject() - part.getBound(), rule, set);
      if (excess && kind != PredicateKind::AtMost)
        set.bound(result)[axis] >= exact - excess;
      if (excess && kind != PredicateKind::AtLeast)
        set.bound(result)[axis] <= exact - excess;
    }
}

void shapecalc::detail::populateBounds(Value result, int64_t axis,
                                       ValueBoundsConstraintSet &set) {
  LocalShapes rule(result.getDefiningOp<ShapeRuleOpInterface>());
  Dim extent = getExtent(rule, cast<OpResult>(result), axis);
  if (!DimEmitter::canEmit(extent))
    return;
  Operation *op = rule.getOperation();
  auto [lower, upper] = extent.getBounds();
  bool isAssumed = isAssumption(op);
  // Upstream puts both branches of an `scf.if` into one constraint set. If an
  // `assume` in one branch equated its result with its operand, its bounds
  // would leak into the other branch. So a nested one only bounds its result.
  bool isNested = !op->getParentOp()->hasTrait<OpTrait::IsIsolatedFromAbove>();
  bool standsAlone =
      isAssumed && isNested && (lower > 0 || upper != Interval::noUpper);
  if (AffineExpr exact = standsAlone ? nullptr : toAffine(extent, rule, set)) {
    set.bound(result)[axis] == exact;
    if (isAssumed && !isNested)
      addAffineConditions(result, axis, exact, rule, set);
    return;
  }

  set.bound(result)[axis] >= std::max<int64_t>(lower, 0);
  if (upper != Interval::noUpper)
    set.bound(result)[axis] <= upper;
  int64_t offset = extent.getOffset();
  Dim extreme = extent - offset;
  if (extreme.getKind() != DimKind::Min && extreme.getKind() != DimKind::Max)
    return;
  for (Dim operand : extreme.getOperands()) {
    AffineExpr bound = toAffine(operand + offset, rule, set);
    if (bound && extreme.getKind() == DimKind::Min)
      set.bound(result)[axis] <= bound;
    else if (bound)
      set.bound(result)[axis] >= bound;
  }
}
