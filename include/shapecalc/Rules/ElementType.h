//===- ElementType.h - The types of elements, without IR ------------------===//

#ifndef SHAPECALC_RULES_ELEMENTTYPE_H
#define SHAPECALC_RULES_ELEMENTTYPE_H

#include "mlir/Support/LLVM.h"
#include <cstdint>

namespace mlir::shapecalc {
/// The numbers are those of ONNX's `TensorProto.DataType`.
enum class ElementType : uint8_t {
  Unknown,
  F32,
  U8,
  I8,
  U16,
  I16,
  I32,
  I64,
  String,
  Bool,
  F16,
  F64,
  U32,
  U64,
  Complex64,
  Complex128,
  BF16,
  F8E4M3FN,
  F8E4M3FNUZ,
  F8E5M2,
  F8E5M2FNUZ,
  U4,
  I4,
  F4E2M1FN,
  F8E8M0FNU,
  U2,
  I2,
};

/// `Unknown` for a number that names no type.
ElementType getElementTypeByNumber(int64_t number);

/// As MLIR spells it, such as `f32` or `ui8`.
StringRef getElementTypeName(ElementType type);

/// 1 for a truth value, and 0 for a string or an unknown type.
unsigned getBitWidth(ElementType type);

bool isFloat(ElementType type);
/// Signed or unsigned. `Bool` is no integer.
bool isInteger(ElementType type);
bool isUnsigned(ElementType type);
} // namespace mlir::shapecalc

#endif // SHAPECALC_RULES_ELEMENTTYPE_H
