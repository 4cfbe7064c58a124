//===- Version1.h - Reads the IR of version 1 -----------------------------===//
//
// Version 1 had the same custom syntax, but each op had one variadic operand
// and one attribute, in its generic form and in its bytecode:
//
//   "shapecalc.pool"(%x, %k)
//       <{clauses = #shapecalc.clauses<kind max window [3, ?]>}>
//
// MLIR converts an op's properties without showing its operands, but only those
// tell whether a convolution has a bias. So there is a second step. It runs
// after bytecode is read. Text has no such hook, so there it runs when the op
// is first verified, which a parser does before it returns.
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

/// The properties of an op that has these clauses, as the generic form has
/// them.
DictionaryAttr getProperties(Attribute clauses);

/// Today's properties for an op with those `clauses`. Null after an error.
DictionaryAttr upgradeProperties(Attribute clauses, StringRef opName,
                                 ArrayRef<StringRef> sizeLists,
                                 bool hasSegments, ErrorEmitter emitError);

/// Does what needs the op's operands. It leaves an op of today as it is.
LogicalResult finishUpgrade(Operation *op);
} // namespace mlir::shapecalc::version1

#endif // SHAPECALC_LIB_DIALECT_IR_VERSION1_H
