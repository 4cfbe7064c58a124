//===- Inference.cpp - Verifying and inferring types by the rule ----------===//

#include "mlir/IR/TypeUtilities.h"
#include "shapecalc/Interfaces/RuleDialectInterface.h"
#include "shapecalc/Interfaces/ShapeRuleOpInterface.h"

using namespace mlir;
using namespace mlir::shapecalc;
using shapecalc::detail::OpParts;

namespace {
/// Hides constant operands from the rule. Whether an op verifies must not
/// depend on what defines its operands, or a fold elsewhere could make it
/// invalid.
struct TypesOnly : RuleContext {
  Dim getSize(Value) override { return Dim::unknown(); }
  Predicate getTruth(Value) override { return Predicate::unknown(); }
  const Facts &getFacts(Value value) override {
    Facts facts = getTypeFacts(value.getType());
    if (isa<ShapedType>(value.getType()))
      facts.shape = getShape(value);
    return keep(std::move(facts));
  }
};

/// Prefers the shapes that the caller knows to those of the types.
struct GivenShapes : RuleContext {
  explicit GivenShapes(ValueShapeRange operands) : operands(operands) {}

  Shape getShape(Value tensor) override {
    ShapeAdaptor given = operands.getShape(tensor);
    if (!given || !given.hasRank() || given.getRank() > int64_t(maxRank))
      return RuleContext::getShape(tensor);
    SmallVector<int64_t> extents;
    given.getDims(extents);
    return ArrayRef(extents);
  }

  ValueShapeRange operands;
};
} // namespace

static LogicalResult runOnParts(const OpParts &op, RuleContext &context,
                                std::optional<TypeRange> declared) {
  if (context.run([&] { op.computeShapes(op, context); }, declared))
    return success();
  return emitOptionalError(op.location, "'", op.name, "' op ",
                           context.getFailure()->str());
}

static Type getElementType(const OpParts &op,
                           const RuleContext::Result &result) {
  if (result.elementType || op.operands.empty())
    return result.elementType;
  return getElementTypeOrSelf(op.operands.front());
}

bool shapecalc::passesShapeRule(ShapeRuleOpInterface op) {
  return RuleContext().run(op);
}

LogicalResult shapecalc::detail::verifyByRule(Operation *op) {
  TypesOnly context;
  if (context.run(cast<ShapeRuleOpInterface>(op)))
    return success();
  return op->emitOpError(context.getFailure()->str());
}

LogicalResult shapecalc::detail::inferTypes(const OpParts &op,
                                            SmallVectorImpl<Type> &types) {
  RuleContext context;
  if (failed(runOnParts(op, context, std::nullopt)))
    return failure();
  for (const RuleContext::Result &result : context.getResults()) {
    Type elementType = getElementType(op, result);
    if (!elementType)
      return emitOptionalError(op.location, "'", op.name,
                               "' op has no element type to infer");
    types.push_back(
        refineType(UnrankedTensorType::get(elementType), result.shape));
  }
  return success();
}

LogicalResult shapecalc::detail::refineTypes(const OpParts &op,
                                             SmallVectorImpl<Type> &types) {
  // Use only types, because the verifier of `InferTypeOpInterface` calls this.
  TypesOnly context;
  if (failed(runOnParts(op, context, TypeRange(types))))
    return failure();
  for (auto [type, result] : llvm::zip_equal(types, context.getResults()))
    type = refineType(type, result.shape);
  return success();
}

LogicalResult shapecalc::detail::inferComponents(
    const OpParts &op, ValueShapeRange operands,
    SmallVectorImpl<ShapedTypeComponents> &components) {
  GivenShapes context(operands);
  if (failed(runOnParts(op, context, std::nullopt)))
    return failure();
  for (const RuleContext::Result &result : context.getResults()) {
    Type elementType = getElementType(op, result);
    if (result.shape.hasRank())
      components.emplace_back(ArrayRef<int64_t>(result.shape.getExtents()),
                              elementType);
    else
      components.emplace_back(elementType);
  }
  return success();
}

bool shapecalc::detail::areCompatible(TypeRange lhs, TypeRange rhs) {
  return llvm::equal(lhs, rhs, [](Type left, Type right) {
    return getElementTypeOrSelf(left) == getElementTypeOrSelf(right) &&
           succeeded(verifyCompatibleShape(left, right));
  });
}
