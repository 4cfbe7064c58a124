//===- RuleDialectInterface.cpp - Types and constants as facts ------------===//

#include "shapecalc/Interfaces/RuleDialectInterface.h"
#include "shapecalc/Interfaces/RuleContext.h"

using namespace mlir;
using namespace mlir::shapecalc;

static const RuleDialectInterface *findInterface(Dialect *dialect) {
  return dialect ? dyn_cast<RuleDialectInterface>(dialect) : nullptr;
}

StringRef shapecalc::getDisplayName(Operation *op) {
  const RuleDialectInterface *dialect = findInterface(op->getDialect());
  // A dialect may rename another dialect's op with a `.display_name` attribute.
  for (NamedAttribute attribute : op->getRawDictionaryAttrs())
    if (!dialect && attribute.getName().getValue().ends_with(".display_name"))
      dialect = findInterface(attribute.getNameDialect());
  return dialect ? dialect->getDisplayName(op) : op->getName().getStringRef();
}

bool shapecalc::isWeight(Operation *op) {
  const RuleDialectInterface *dialect = findInterface(op->getDialect());
  return op->hasTrait<OpTrait::ConstantLike>() ||
         (dialect && dialect->isWeight(op));
}

bool shapecalc::holdsWeights(Operation *op) {
  const RuleDialectInterface *dialect = findInterface(op->getDialect());
  return dialect && dialect->holdsWeights(op);
}

Type shapecalc::convertElementType(ElementType type, MLIRContext *context) {
  if (isInteger(type) || type == ElementType::Bool)
    return IntegerType::get(context, getBitWidth(type),
                            isUnsigned(type) ? IntegerType::Unsigned
                                             : IntegerType::Signless);
  // clang-format off
  switch (type) {
  case ElementType::F16: return Float16Type::get(context);
  case ElementType::BF16: return BFloat16Type::get(context);
  case ElementType::F32: return Float32Type::get(context);
  case ElementType::F64: return Float64Type::get(context);
  case ElementType::Complex64: return ComplexType::get(Float32Type::get(context));
  case ElementType::Complex128: return ComplexType::get(Float64Type::get(context));
  case ElementType::F8E4M3FN: return Float8E4M3FNType::get(context);
  case ElementType::F8E4M3FNUZ: return Float8E4M3FNUZType::get(context);
  case ElementType::F8E5M2: return Float8E5M2Type::get(context);
  case ElementType::F8E5M2FNUZ: return Float8E5M2FNUZType::get(context);
  case ElementType::F8E8M0FNU: return Float8E8M0FNUType::get(context);
  case ElementType::F4E2M1FN: return Float4E2M1FNType::get(context);
  default: return nullptr;
  }
  // clang-format on
}

ElementType shapecalc::convertElementType(Type type) {
  // The commonest types are spared the search below.
  if (type.isIndex() || type.isSignlessInteger(64))
    return ElementType::I64;
  if (type.isF32())
    return ElementType::F32;
  if (!isa<IntegerType, FloatType, ComplexType>(type)) {
    const RuleDialectInterface *dialect = findInterface(&type.getDialect());
    return dialect ? dialect->getTypeFacts(type).type : ElementType::Unknown;
  }
  auto integer = dyn_cast<IntegerType>(type);
  for (int64_t number = 1;; ++number) {
    ElementType candidate = getElementTypeByNumber(number);
    bool matches =
        integer ? !isFloat(candidate) && candidate != ElementType::Complex64 &&
                      candidate != ElementType::Complex128 &&
                      getBitWidth(candidate) == integer.getWidth() &&
                      isUnsigned(candidate) == integer.isUnsigned()
                : !isInteger(candidate) &&
                      convertElementType(candidate, type.getContext()) == type;
    if (matches || candidate == ElementType::Unknown)
      return candidate;
  }
}

Facts shapecalc::getTypeFacts(Type type) {
  if (auto ranked = dyn_cast<RankedTensorType>(type))
    return {ranked.getShape(), convertElementType(ranked.getElementType())};
  if (auto shaped = dyn_cast<ShapedType>(type))
    return {getTypeShape(type), convertElementType(shaped.getElementType())};
  if (type.isIntOrIndexOrFloat())
    return {Shape(), convertElementType(type)};
  const RuleDialectInterface *dialect = findInterface(&type.getDialect());
  return dialect ? dialect->getTypeFacts(type) : Facts();
}

static Number toNumber(const APInt &integer, ElementType type) {
  if (isUnsigned(type) || type == ElementType::Bool)
    return integer.isIntN(63) ? Dim(int64_t(integer.getZExtValue()))
                              : Dim::unknown();
  return integer.isSignedIntN(64) ? Dim(integer.getSExtValue())
                                  : Dim::unknown();
}

static Number toNumber(int64_t integer, ElementType) { return Dim(integer); }

static Number toNumber(const APFloat &real, ElementType type) {
  return isFloat(type) ? Number::getFloat(real.convertToDouble(), type)
                       : Number();
}

bool shapecalc::isTooLargeToFollow(Attribute constant) {
  auto dense = dyn_cast<DenseIntOrFPElementsAttr>(constant);
  if (!dense)
    return isa<DenseResourceElementsAttr>(constant);
  return !dense.isSplat() &&
         dense.size() > (isa<FloatType>(dense.getElementType())
                             ? maxFollowedFloats
                             : maxFollowedElements);
}

Facts shapecalc::getConstantFacts(TypedAttr constant) {
  Facts facts = getTypeFacts(constant.getType());
  facts.origin = Origin::Constants;
  auto addAll = [&](auto values) {
    std::optional<int64_t> count = facts.countIfSmall();
    if (count && (!isFloat(facts.type) || *count <= maxFollowedFloats)) {
      facts.elements.reserve(*count);
      for (const auto &value : values)
        facts.elements.push_back(toNumber(value, facts.type));
    } else if (cast<DenseElementsAttr>(constant).isSplat()) {
      facts.setRange(
          ElementRange::filledWith(toNumber(*values.begin(), facts.type)));
    }
  };
  if (auto integer = dyn_cast<IntegerAttr>(constant)) {
    facts.elements = {toNumber(integer.getValue(), facts.type)};
  } else if (auto real = dyn_cast<FloatAttr>(constant)) {
    facts.elements = {toNumber(real.getValue(), facts.type)};
  } else if (auto dense = dyn_cast<DenseIntOrFPElementsAttr>(constant)) {
    if (dense.getElementType().isSignlessInteger(64))
      addAll(dense.getValues<int64_t>());
    else if (dense.getElementType().isIntOrIndex())
      addAll(dense.getValues<APInt>());
    else if (isFloat(facts.type))
      addAll(dense.getValues<APFloat>());
  }
  return facts;
}
