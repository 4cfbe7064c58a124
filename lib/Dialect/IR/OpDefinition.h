//===- OpDefinition.h - What the file of each family of ops needs ---------===//

#ifndef SHAPECALC_LIB_DIALECT_IR_OPDEFINITION_H
#define SHAPECALC_LIB_DIALECT_IR_OPDEFINITION_H

#include "Defaults.h"
#include "Families.h"
#include "RuleInputs.h"
#include "SizeLists.h"
#include "Storage.h"
#include "Syntax.h"
#include "Version1.h"
#include "mlir/IR/TypeUtilities.h"
#include "shapecalc/Dialect/IR/Shapecalc.h"

namespace mlir::shapecalc {
// ODS calls the custom directives without a namespace.
using namespace syntax;

/// The type that a builder gives a result until it has inferred a better one.
inline Type getUnrankedType(ValueRange tensors) {
  assert(!tensors.empty() && "the op needs a tensor");
  return UnrankedTensorType::get(getElementTypeOrSelf(tensors.front()));
}

inline TypeAttr getTypeAttr(Type type) {
  return type ? TypeAttr::get(type) : nullptr;
}

template <typename Op>
constexpr bool hasSegments =
    Op::template hasTrait<OpTrait::AttrSizedOperandSegments>();

/// Runs before ODS's verifier. Finishes the upgrade of a version 1 op.
template <typename Op> LogicalResult prepareVerification(Op op) {
  bool mayBeOld = !op->getRawDictionaryAttrs().empty();
  if constexpr (hasSegments<Op>)
    mayBeOld |= llvm::is_contained(op.getProperties().operandSegmentSizes,
                                   version1::openSegment);
  return mayBeOld ? version1::finishUpgrade(op) : success();
}

/// The class that is registered for `Op`. It overrides four hooks that ODS
/// generates and offers no way to extend.
template <typename Op> struct Registered : Op {
  using Op::Op;
  using Properties = typename Op::Properties;

  static TypeID resolveTypeID() { return TypeID::get<Op>(); }

  static ParseResult parse(OpAsmParser &parser, OperationState &state) {
    if (Op::parse(parser, state))
      return failure();
    Op::dropDefaultsFrom(state.getOrAddProperties<Properties>(),
                         state.operands);
    return success();
  }

  static void populateDefaultAttrs(const OperationName &name,
                                   NamedAttrList &attributes) {
    version1::keepDiscardableAttrs(name, attributes);
  }

  static LogicalResult setPropertiesFromAttr(Properties &properties,
                                             Attribute given,
                                             ErrorEmitter emitError) {
    // Builders call this with all the op's attributes, and with no `emitError`.
    if (!emitError)
      return Op::setPropertiesFromAttr(properties, given, emitError);
    auto dictionary = dyn_cast<DictionaryAttr>(given);
    Attribute clauses =
        dictionary ? dictionary.get(version1::attrName) : nullptr;
    if (clauses) {
      if (dictionary.size() != 1)
        return emitError() << "has attributes that would replace its 'clauses'";
      // Discardable attributes that have the names of clauses may be here.
      properties = {};
      given = version1::upgradeProperties(clauses, Op::getOperationName(),
                                          Op::getSizeListNames(),
                                          hasSegments<Op>, emitError);
    }
    if (!given ||
        failed(refuseUnknownProperties(given, Op::getAttributeNames(),
                                       emitError)) ||
        failed(Op::setPropertiesFromAttr(properties, given, emitError)))
      return failure();
    if (clauses)
      Op::dropDefaultsFrom(properties, {});
    return success();
  }

  /// The ops have no regions. All that would run here is the verifier of
  /// `InferTypeOpInterface`, which would apply the rule a second time.
  static auto getVerifyRegionInvariantsFn() {
    return [](Operation *) { return success(); };
  }
};

template <typename... Ops> void registerOps(Dialect &dialect) {
  (RegisteredOperationName::insert<Registered<Ops>>(dialect), ...);
}
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_DIALECT_IR_OPDEFINITION_H
