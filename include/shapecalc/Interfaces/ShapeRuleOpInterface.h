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
/// Has no effect. Release 0.1 put it on functions, and that IR must still load.
inline constexpr StringLiteral guardedAttrName = "shapecalc.guarded";

/// Adds the patterns that fold queries of the shapes of ops named `opName`,
/// refine their results, and absorb the casts around them.
void populateShapeRuleCanonicalizationPatterns(RewritePatternSet &patterns,
                                               StringRef opName);

/// Whether the op may be valid, going by its types and constant operands.
bool passesShapeRule(ShapeRuleOpInterface op);

// The implementations behind the `ShapeRule` trait's interface methods.
namespace detail {
/// The parts of an op, which may not exist yet, as `inferReturnTypes` gets
/// them.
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

  /// Hide this in an op that can fail even at accepted sizes, as a gather does
  /// on a bad index. Such an op is never speculated.
  bool canFailOnElements() { return false; }

protected:
  static detail::OpParts bind(MLIRContext *context,
                              std::optional<Location> location,
                              ValueRange operands, DictionaryAttr attributes,
                              OpaqueProperties properties,
                              RegionRange regions) {
    return {ConcreteOp::getOperationName(),
            location,
            operands,
            attributes ? attributes : DictionaryAttr::get(context),
            properties,
            regions,
            computeFromParts};
  }

private:
  /// Runs the rule on parts that no verifier has checked, so it checks them
  /// first.
  static void computeFromParts(const detail::OpParts &op,
                               RuleContext &context) {
    Location location =
        op.location.value_or(UnknownLoc::get(op.attributes.getContext()));
    typename ConcreteOp::template InferredProperties<ConcreteOp> converted{};
    OpaqueProperties properties = op.properties ? op.properties : &converted;
    bool isWhole = true;
    if constexpr (ConcreteOp::hasProperties()) {
      // PDL passes the properties in the attribute dictionary.
      if (!op.properties)
        isWhole = succeeded(ConcreteOp::setPropertiesFromAttr(
            converted, op.attributes, [&] { return emitError(location); }));
      if constexpr (ConcreteOp::template hasTrait<
                        OpTrait::AttrSizedOperandSegments>())
        isWhole &=
            llvm::sum_of(
                properties.as<decltype(&converted)>()->operandSegmentSizes,
                size_t(0)) == op.operands.size();
    }
    typename ConcreteOp::Adaptor adaptor(op.operands, op.attributes, properties,
                                         op.regions);
    if (context.require(isWhole && succeeded(adaptor.verify(location)),
                        Label::Form,
                        "its attributes, or its 'operandSegmentSizes', are "
                        "missing or wrong"))
      ConcreteOp::computeShapes(adaptor, context);
  }
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_INTERFACES_SHAPERULEOPINTERFACE_H
