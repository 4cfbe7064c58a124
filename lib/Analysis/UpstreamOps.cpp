//===- UpstreamOps.cpp - Ops that have no rule ----------------------------===//

#include "Interpreter.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"
#include "shapecalc/Interfaces/IndexArithmetic.h"

using namespace mlir;
using namespace mlir::shapecalc;
using shapecalc::detail::Interpreter;

static bool isTensor(Value value) { return isa<TensorType>(value.getType()); }

/// All tensors of such an op have one shape.
static void applySameShape(Operation *op, RuleContext &context) {
  Shape shape = Shape::unranked();
  size_t count = 0;
  for (Value operand : llvm::make_filter_range(op->getOperands(), isTensor)) {
    Shape other = context.getShape(operand);
    if (count++ && !(shape.hasRank() && other.hasRank()))
      context.giveUp();
    if (!shape.hasRank()) {
      shape = other;
      continue;
    }
    other = context.withRank(other, shape.size(), "every operand");
    for (auto [axis, extent] : llvm::enumerate(shape))
      extent = context.same(extent, other[axis], Label::ExtentsMatch, axis);
  }
  for (size_t index = 0; index < op->getNumResults(); ++index)
    context.addResult(shape);
}

static void applyEmpty(tensor::EmptyOp op, RuleContext &context) {
  SmallVector<Dim, 4> extents = context.getSizes(op.getMixedSizes());
  for (auto [axis, extent] : llvm::enumerate(extents))
    context.require(extent >= 0, Label::ExtentNonNegative, "the result", axis,
                    extent);
  context.addResult(ArrayRef(extents));
}

/// Returns false for an op whose conditions are not known.
bool Interpreter::visitKnownOp(Operation *op, Call &call) {
  auto apply = [&](function_ref<void()> rule) {
    call.run(rule, TypeRange(op->getResults()));
    setResults(op, call);
    return true;
  };
  // Even with an unknown condition, the result keeps the bounds of both sides.
  if (auto choice = dyn_cast<arith::SelectOp>(op);
      choice && !isa<ShapedType>(choice.getCondition().getType()) &&
      !choice.getType().isInteger(1)) {
    Facts chosen = Facts::choose(getTruth(choice.getCondition()),
                                 *lookUp(choice.getTrueValue()),
                                 *lookUp(choice.getFalseValue()));
    if (isSizeType(choice.getType()) && chosen.elements.front().isKnown())
      setScalar(choice, chosen.elements.front(),
                chosen.origin == Origin::Input ? Origin::Input : Origin::Data);
    else
      set(choice, complete(std::move(chosen), choice.getType()));
    return true;
  }
  if (std::optional<Dim> size = evaluateSize(op, call)) {
    setScalar(op->getResult(0), *size, getOriginOfResult(op));
    if (size->isUnknown() && isa<CastOpInterface>(op))
      evaluateElements(op, call);
    return true;
  }
  if (std::optional<Predicate> truth = evaluateTruth(op, call)) {
    setScalar(op->getResult(0), select(*truth, 1, 0));
    if (truth->isUnknown() && isa<arith::CmpIOp>(op))
      evaluateElements(op, call);
    return true;
  }
  if (isa<arith::DivSIOp, arith::DivUIOp, arith::RemSIOp, arith::RemUIOp>(op) &&
      op->getResult(0).getType().isInteger()) {
    Dim divisor = getSize(op->getOperand(1));
    call.require(divisor != 0, Label::Asserted, "divides by 0");
    call.requireForAnyData(divisor != -1 || getSize(op->getOperand(0)) >= 0,
                           "its quotient may overflow");
    evaluateElements(op, call);
    return true;
  }
  if (auto assertion = dyn_cast<cf::AssertOp>(op)) {
    // Don't assume a data-dependent assertion. A later condition may prove it,
    // and would be simplified away if it were assumed.
    Predicate holds = getTruth(assertion.getArg());
    if (holds.isSymbolic() && dependsOnData(holds))
      record(op, {Label::Asserted, holds, {assertion.getMsg()}});
    else
      call.require(holds, Label::Asserted, assertion.getMsg());
    return true;
  }
  if (op->getNumResults() == 0 || !llvm::all_of(op->getResults(), isTensor))
    return false;
  if (auto empty = dyn_cast<tensor::EmptyOp>(op))
    return apply([&] { applyEmpty(empty, call); });
  if (auto cast = dyn_cast<tensor::CastOp>(op))
    return apply([&] { call.addFacts(*lookUp(cast.getSource())); });
  if (op->hasTrait<OpTrait::Elementwise>() ||
      op->hasTrait<OpTrait::SameOperandsAndResultShape>()) {
    // Other ops may have conditions besides equal shapes.
    if (!isPure(op) || !op->hasTrait<OpTrait::Elementwise>())
      call.giveUp();
    apply([&] { applySameShape(op, call); });
    evaluateElements(op, call);
    return true;
  }
  return false;
}

/// Falls back on MLIR's inference interfaces. Those read the operands' types,
/// so they get temporary block arguments with the refined types.
void Interpreter::inferByInterfaces(Operation *op, Call &call) {
  SmallVector<Shape, 1> shapes(op->getNumResults(), Shape::unranked());
  Block standIns;
  SmallVector<Value> operands(op->getOperands());
  for (Value &operand : operands) {
    Type type = operand.getType();
    if (Type refined =
            isTensor(operand) ? refineType(type, lookUp(operand)->shape) : type;
        refined != type)
      operand = standIns.addArgument(refined, operand.getLoc());
  }

  SmallVector<ShapedTypeComponents> components;
  SmallVector<Type> types;
  auto byShapes = dyn_cast<InferShapedTypeOpInterface>(op);
  auto byTypes = dyn_cast<InferTypeOpInterface>(op);
  if (auto destinations = dyn_cast<DestinationStyleOpInterface>(op)) {
    for (auto [shape, result] : llvm::zip_equal(shapes, op->getOpResults()))
      if (isTensor(result))
        shape = lookUp(destinations.getTiedOpOperand(result)->get())->shape;
  } else if (byShapes &&
             succeeded(byShapes.inferReturnTypeComponents(
                 op->getContext(), std::nullopt, ValueRange(operands),
                 op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
                 op->getRegions(), components))) {
    for (auto [shape, component] : llvm::zip(shapes, components))
      if (component.hasRank())
        shape = component.getDims();
  } else if (byTypes &&
             succeeded(byTypes.inferReturnTypes(
                 op->getContext(), std::nullopt, operands,
                 op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
                 op->getRegions(), types))) {
    for (auto [shape, type] : llvm::zip(shapes, types))
      shape = getTypeShape(type);
  }

  call.run(
      [&] {
        for (Shape &shape : shapes) {
          // For an invalid op, some give negative extents. Leave that to its
          // verifier.
          bool isShape = llvm::none_of(
              shape, [](Dim extent) { return (extent < 0).isTrue(); });
          call.addResult(isShape ? shape : Shape::unranked());
        }
      },
      TypeRange(op->getResults()));
  setResults(op, call);
}

/// `isPure` is not enough: upstream calls an op pure even if a bad shape or
/// index makes it undefined. So it only counts for ops that have neither.
static bool neverFails(Operation *op) {
  auto isShaped = llvm::IsaPred<ShapedType>;
  bool isElementwise = op->hasTrait<OpTrait::Elementwise>() &&
                       llvm::none_of(op->getOperands(), isTensor);
  bool isScalar = llvm::all_of(op->getOperandTypes(),
                               [](Type type) {
                                 return type.isIntOrIndexOrFloat() ||
                                        isa<ComplexType>(type);
                               }) &&
                  llvm::none_of(op->getResultTypes(), isShaped);
  return (isScalar || isElementwise) && op->getNumRegions() == 0 && isPure(op);
}

void Interpreter::visitUpstreamOp(Operation *op) {
  if (op->hasTrait<OpTrait::ConstantLike>())
    return;
  Call call(*this, op);
  if (visitKnownOp(op, call))
    return;
  if (isa<CallOpInterface>(op))
    call.giveUp("the body of its callee is not known");
  else if (!neverFails(op))
    call.giveUp("it has no shape rule",
                "attach one to it, as docs/your-own-ops.md shows");
  evaluateElements(op, call);
  // Skip ops with regions. Their inference may assume that a region runs.
  if (llvm::any_of(op->getResults(), isTensor) &&
      (isa<DestinationStyleOpInterface>(op) ||
       (op->getNumRegions() == 0 &&
        isa<InferShapedTypeOpInterface, InferTypeOpInterface>(op))))
    inferByInterfaces(op, call);
}
