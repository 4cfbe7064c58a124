//===- ElementType.cpp - The types of elements, without IR ----------------===//

#include "shapecalc/Rules/ElementType.h"
#include "llvm/ADT/StringRef.h"

using namespace mlir;
using namespace mlir::shapecalc;

namespace {
enum Family : uint8_t { Other, Float, Signed, Unsigned };

struct Description {
  StringRef name;
  unsigned width;
  Family family;
};
} // namespace

/// In the order of `ElementType`.
static constexpr Description descriptions[] = {
    {"?", 0, Other},
    {"f32", 32, Float},
    {"ui8", 8, Unsigned},
    {"i8", 8, Signed},
    {"ui16", 16, Unsigned},
    {"i16", 16, Signed},
    {"i32", 32, Signed},
    {"i64", 64, Signed},
    {"string", 0, Other},
    {"i1", 1, Other},
    {"f16", 16, Float},
    {"f64", 64, Float},
    {"ui32", 32, Unsigned},
    {"ui64", 64, Unsigned},
    {"complex<f32>", 64, Other},
    {"complex<f64>", 128, Other},
    {"bf16", 16, Float},
    {"f8E4M3FN", 8, Float},
    {"f8E4M3FNUZ", 8, Float},
    {"f8E5M2", 8, Float},
    {"f8E5M2FNUZ", 8, Float},
    {"ui4", 4, Unsigned},
    {"i4", 4, Signed},
    {"f4E2M1FN", 4, Float},
    {"f8E8M0FNU", 8, Float},
    {"ui2", 2, Unsigned},
    {"i2", 2, Signed},
};

static const Description &describe(ElementType type) {
  return descriptions[size_t(type)];
}

ElementType shapecalc::getElementTypeByNumber(int64_t number) {
  return uint64_t(number) < std::size(descriptions) ? ElementType(number)
                                                    : ElementType::Unknown;
}

StringRef shapecalc::getElementTypeName(ElementType type) {
  return describe(type).name;
}

unsigned shapecalc::getBitWidth(ElementType type) {
  return describe(type).width;
}

bool shapecalc::isFloat(ElementType type) {
  return describe(type).family == Float;
}

bool shapecalc::isUnsigned(ElementType type) {
  return describe(type).family == Unsigned;
}

bool shapecalc::isInteger(ElementType type) {
  return describe(type).family == Signed || isUnsigned(type);
}
