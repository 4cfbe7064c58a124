//===- ShapeRuleOpInterface.h - Ops that have a shape rule ----------------===//

#ifndef SHAPECALC_INTERFACES_SHAPERULEOPINTERFACE_H
#define SHAPECALC_INTERFACES_SHAPERULEOPINTERFACE_H

#include "mlir/IR/OpDefinition.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/RuntimeVerifiableOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"
#include "shapecalc/Interfaces/RuleContext.h"

#include "shapecalc/Interfaces/ShapeRuleAttrInterfaces.h.inc"
#include "shapecalc/Interfaces/ShapeRuleOpInterfaces.h.inc"

namespace mlir::shapecalc {
/// The attribute of a function's argument that names its sizes.
inline constexpr StringLiteral shapeNamesAttrName = "shapecalc.shape";
/// Marks a function whose entry checks all that its ops require.
inline constexpr StringLiteral guardedAttrName = "shapecalc.guarded";

/// Adds the patterns that fold queries of the shapes of ops named `opName`,
/// refine their results, and absorb the casts around them.
void populateShapeRuleCanonicalizationPatterns(RewritePatternSet &patterns,
                                               StringRef opName);

/// Whether the rule holds as far as types and constant operands tell.
bool passesShapeRule(ShapeRuleOpInterface op);

// The consumers of a rule, which the `ShapeRule` trait forwards to.
namespace detail {
/// An op that may not have been created yet.
struct OpParts {
  StringRef name;
  std::optional<Location> location;
  ValueRange operands;
  DictionaryAttr attributes;
  OpaqueProperties properties;
  RegionRange regions;
  void (*computeShapes)(const OpParts &, RuleContext &);
};

LogicalResult verifyByRule(Operation *op);
LogicalResult inferTypes(const OpParts &op, SmallVectorImpl<Type> &types);
LogicalResult refineTypes(const OpParts &op, SmallVectorImpl<Type> &types);
LogicalResult
inferComponents(const OpParts &op, ValueShapeRange operands,
                SmallVectorImpl<ShapedTypeComponents> &components);
bool areCompatible(TypeRange lhs, TypeRange rhs);

LogicalResult reifyShapeTensors(Operation *op, OpBuilder &builder,
                                ValueRange operands,
                                SmallVectorImpl<Value> &shapes);
LogicalResult reifyShapes(Operation *op, OpBuilder &builder,
                          ReifiedRankedShapedTypeDims &shapes);
FailureOr<OpFoldResult> reifyExtent(OpResult result, OpBuilder &builder,
                                    int64_t axis);
void populateBounds(Value result, int64_t axis, ValueBoundsConstraintSet &set);

void emitRuntimeChecks(
    Operation *op, OpBuilder &builder, Location location,
    function_ref<std::string(Operation *, StringRef)> describe);
Speculation::Speculatability getSpeculatability(Operation *op);
} // namespace detail

template <typename ConcreteOp>
class AcceptsRefinedTypes
    : public OpTrait::TraitBase<ConcreteOp, AcceptsRefinedTypes> {};

template <typename ConcreteOp>
class VerifiedByShapeRule
    : public OpTrait::TraitBase<ConcreteOp, VerifiedByShapeRule> {
public:
  static LogicalResult verifyTrait(Operation *op) {
    return detail::verifyByRule(op);
  }

  /// An op that can fail at sizes that its rule accepts, as a gather can,
  /// defines its own. It is then not speculated.
  bool canFailOnElements() { return false; }

protected:
  static detail::OpParts bind(std::optional<Location> location,
                              ValueRange operands, DictionaryAttr attributes,
                              OpaqueProperties properties,
                              RegionRange regions) {
    auto compute = [](const detail::OpParts &op, RuleContext &context) {
      ConcreteOp::computeShapes(
          typename ConcreteOp::Adaptor(op.operands, op.attributes,
                                       op.properties, op.regions),
          context);
    };
    return {ConcreteOp::getOperationName(),
            location,
            operands,
            attributes,
            properties,
            regions,
            compute};
  }
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_INTERFACES_SHAPERULEOPINTERFACE_H
