//===- Version1.h - Reads the IR of version 1 -----------------------------===//
//
// Upgrades ops stored by version 1. It had the same custom syntax, but in the
// generic form and in bytecode each op had one variadic operand and one
// attribute:
//
//   "shapecalc.pool"(%x, %k)
//       <{clauses = #shapecalc.clauses<kind max window [3, ?]>}>
//
// The upgrade takes two steps. MLIR's hook for converting properties can't see
// the operands, and only those show whether a convolution has a bias. So
// `upgradeProperties` leaves that operand segment open, and `finishUpgrade`
// fills it in: after reading for bytecode, and on first verification for text.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_LIB_DIALECT_IR_VERSION1_H
#define SHAPECALC_LIB_DIALECT_IR_VERSION1_H

#include "Storage.h"
#include "mlir/IR/OpImplementation.h"

namespace mlir::shapecalc::version1 {
/// The name of the property, and the mnemonic of its attribute.
inline constexpr StringLiteral attrName = "clauses";

/// In `operandSegmentSizes`, a number of tensors that is not known yet.
inline constexpr int32_t openSegment = -1;

/// Reads `<kind max window [3, ?]>` into a dictionary by keyword.
Attribute parseClauses(AsmParser &parser);

/// Wraps `clauses` in a dictionary of properties, as in the generic form.
DictionaryAttr getProperties(Attribute clauses);

/// Converts `clauses` to the current properties. Null after an error.
DictionaryAttr upgradeProperties(Attribute clauses, StringRef opName,
                                 ArrayRef<StringRef> sizeLists,
                                 bool hasSegments, ErrorEmitter emitError);

/// For an op that is about to be created. MLIR then moves the `strides` of
/// `<{clauses = ..}> {strides = ..}` into the properties, where the clauses
/// overwrite it. This adds a copy under another name.
void keepDiscardableAttrs(OperationName op, NamedAttrList &attributes);

/// The step that needs the op's operands. It does not change a current op.
LogicalResult finishUpgrade(Operation *op);
} // namespace mlir::shapecalc::version1

#endif // SHAPECALC_LIB_DIALECT_IR_VERSION1_H
