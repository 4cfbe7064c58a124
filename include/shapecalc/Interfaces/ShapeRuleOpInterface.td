//===- ShapeRuleOpInterface.td - Ops that have a shape rule ---------------===//

#ifndef SHAPECALC_INTERFACES_SHAPERULEOPINTERFACE_TD
#define SHAPECALC_INTERFACES_SHAPERULEOPINTERFACE_TD

include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/RuntimeVerifiableOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"
include "mlir/Interfaces/ValueBoundsOpInterface.td"

def ShapeRuleOpInterface : OpInterface<"ShapeRuleOpInterface"> {
  let cppNamespace = "::mlir::shapecalc";
  let description = [{
    An op whose result shapes and conditions come from one rule. Inference, the
    symbolic analysis and the report need nothing else of an op.
  }];
  let methods = [
    InterfaceMethod<[{
        Reads the operands from `context`, states the conditions to it, and adds
        each result to it.
      }], "void", "applyShapeRule",
      (ins "::mlir::shapecalc::RuleContext &":$context)>,
  ];
}

def ShapeNamesAttrInterface : AttrInterface<"ShapeNamesAttrInterface"> {
  let cppNamespace = "::mlir::shapecalc";
  let description = "Describes each axis of a function's argument.";
  let methods = [
    InterfaceMethod<
      "For each axis a name (`StringAttr`), an `IntegerAttr`, or null.",
      "::llvm::ArrayRef<::mlir::Attribute>", "getEntries">,
  ];
}

// What a dialect with `ShapeRule` ops must have among its `dependentDialects`.
defvar ShapeRuleDialects = [
  "::mlir::arith::ArithDialect",
  "::mlir::cf::ControlFlowDialect",
  "::mlir::tensor::TensorDialect"
];

def ShapeRuleMethods : NativeOpTrait<"VerifiedByShapeRule", [], [{
    static void computeShapes(Adaptor adaptor,
                              ::mlir::shapecalc::RuleContext &context);

    void applyShapeRule(::mlir::shapecalc::RuleContext &context);
    static ::llvm::LogicalResult refineReturnTypes(
        ::mlir::MLIRContext *, std::optional<::mlir::Location> location,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes,
        ::mlir::OpaqueProperties properties, ::mlir::RegionRange regions,
        ::llvm::SmallVectorImpl<::mlir::Type> &types);
    static ::llvm::LogicalResult inferReturnTypes(
        ::mlir::MLIRContext *, std::optional<::mlir::Location> location,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes,
        ::mlir::OpaqueProperties properties, ::mlir::RegionRange regions,
        ::llvm::SmallVectorImpl<::mlir::Type> &types);
    static ::llvm::LogicalResult inferReturnTypeComponents(
        ::mlir::MLIRContext *, std::optional<::mlir::Location> location,
        ::mlir::ValueShapeRange operands, ::mlir::DictionaryAttr attributes,
        ::mlir::OpaqueProperties properties, ::mlir::RegionRange regions,
        ::llvm::SmallVectorImpl<::mlir::ShapedTypeComponents> &components);
    static bool isCompatibleReturnTypes(::mlir::TypeRange lhs,
                                        ::mlir::TypeRange rhs) {
      return ::mlir::shapecalc::detail::areCompatible(lhs, rhs);
    }
    ::llvm::LogicalResult reifyReturnTypeShapes(
        ::mlir::OpBuilder &builder, ::mlir::ValueRange operands,
        ::llvm::SmallVectorImpl<::mlir::Value> &shapes) {
      return ::mlir::shapecalc::detail::reifyShapeTensors(
          getOperation(), builder, operands, shapes);
    }
    ::llvm::LogicalResult reifyResultShapes(
        ::mlir::OpBuilder &builder, ::mlir::ReifiedRankedShapedTypeDims &shapes) {
      return ::mlir::shapecalc::detail::reifyShapes(getOperation(), builder,
                                                    shapes);
    }
    ::mlir::FailureOr<::mlir::OpFoldResult> reifyDimOfResult(
        ::mlir::OpBuilder &builder, int result, int axis) {
      return ::mlir::shapecalc::detail::reifyExtent(
          getOperation()->getResult(result), builder, axis);
    }
    void populateBoundsForShapedValueDim(::mlir::Value value, int64_t axis,
                                         ::mlir::ValueBoundsConstraintSet &set) {
      ::mlir::shapecalc::detail::populateBounds(value, axis, set);
    }
    void generateRuntimeVerification(
        ::mlir::OpBuilder &builder, ::mlir::Location location,
        ::llvm::function_ref<std::string(::mlir::Operation *, ::llvm::StringRef)>
            describe) {
      ::mlir::shapecalc::detail::emitRuntimeChecks(getOperation(), builder,
                                                   location, describe);
    }
    ::mlir::Speculation::Speculatability getSpeculatability() {
      if (canFailOnElements())
        return ::mlir::Speculation::NotSpeculatable;
      return ::mlir::shapecalc::detail::getSpeculatability(getOperation());
    }
  }], [{
    void $cppClass::applyShapeRule(::mlir::shapecalc::RuleContext &context) {
      computeShapes(Adaptor(*this), context);
    }
    ::llvm::LogicalResult $cppClass::refineReturnTypes(
        ::mlir::MLIRContext *context, std::optional<::mlir::Location> location,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes,
        ::mlir::OpaqueProperties properties, ::mlir::RegionRange regions,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      return ::mlir::shapecalc::detail::refineTypes(
          bind(context, location, operands, attributes, properties, regions), types);
    }
    ::llvm::LogicalResult $cppClass::inferReturnTypes(
        ::mlir::MLIRContext *context, std::optional<::mlir::Location> location,
        ::mlir::ValueRange operands, ::mlir::DictionaryAttr attributes,
        ::mlir::OpaqueProperties properties, ::mlir::RegionRange regions,
        ::llvm::SmallVectorImpl<::mlir::Type> &types) {
      return ::mlir::shapecalc::detail::inferTypes(
          bind(context, location, operands, attributes, properties, regions), types);
    }
    ::llvm::LogicalResult $cppClass::inferReturnTypeComponents(
        ::mlir::MLIRContext *context, std::optional<::mlir::Location> location,
        ::mlir::ValueShapeRange operands, ::mlir::DictionaryAttr attributes,
        ::mlir::OpaqueProperties properties, ::mlir::RegionRange regions,
        ::llvm::SmallVectorImpl<::mlir::ShapedTypeComponents> &components) {
      return ::mlir::shapecalc::detail::inferComponents(
          bind(context, location, operands.getValues(), attributes, properties, regions),
          operands, components);
    }
  }]> {
  let cppNamespace = "::mlir::shapecalc";
}

// For an op whose rule is all that constrains its shapes. Inference then gives
// it new types without running its verifier.
def AcceptsRefinedTypes : NativeOpTrait<"AcceptsRefinedTypes"> {
  let cppNamespace = "::mlir::shapecalc";
}

// Gives an op verification, inference, reification, value bounds and runtime
// checks, all from the one function that its author defines:
//
//   static void computeShapes(Adaptor, shapecalc::RuleContext &);
def ShapeRule : TraitList<[
  ShapeRuleMethods,
  ShapeRuleOpInterface,
  InferTypeOpInterface,
  InferShapedTypeOpInterface,
  ReifyRankedShapedTypeOpInterface,
  ValueBoundsOpInterface,
  RuntimeVerifiableOpInterface,
  ConditionallySpeculatable,
  NoMemoryEffect
]>;

#endif // SHAPECALC_INTERFACES_SHAPERULEOPINTERFACE_TD
