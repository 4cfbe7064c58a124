//===- Storage.h - Attributes in bytecode and in the generic form ---------===//

#ifndef SHAPECALC_LIB_DIALECT_IR_STORAGE_H
#define SHAPECALC_LIB_DIALECT_IR_STORAGE_H

#include "mlir/Bytecode/BytecodeImplementation.h"
#include "mlir/IR/OperationSupport.h"

namespace mlir::shapecalc {
using ErrorEmitter = function_ref<InFlightDiagnostic()>;

/// The version that a file of bytecode was written with.
struct StoredVersion : DialectVersion {
  explicit StoredVersion(uint64_t number) : number(number) {}
  uint64_t number;
};

/// Bytecode stores an op's properties as a dictionary, so that adding one needs
/// no new encoding.
LogicalResult readClauses(DialectBytecodeReader &reader, OperationState &state);
void writeClauses(DialectBytecodeWriter &writer, Operation *op);

// MLIR would silently ignore a misplaced attribute, or let it override a
// clause. These functions report it. Each comment shows what is rejected.

/// `conv %x, %w {strides = ..}`
LogicalResult refuseClausesAmongAttributes(const OperationState &state,
                                           ErrorEmitter emitError);
/// `"shapecalc.conv"(%x, %w) <{stride = ..}>`
LogicalResult refuseUnknownProperties(Attribute properties,
                                      ArrayRef<StringRef> known,
                                      ErrorEmitter emitError);
/// `pool max %x window [2] {groups = 2}`
LogicalResult refuseClausesOfOtherOps(Operation *op);

LogicalResult reportMissingClause(Operation *op, StringRef name);
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_DIALECT_IR_STORAGE_H
