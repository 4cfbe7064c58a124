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

/// In `conv %x, %w {strides = ..}` the attribute is no clause, and version 1
/// kept it apart. MLIR would now let it replace the clause, so it is renamed to
/// `discardable.strides`.
void setAsideClauseNames(OperationName op, NamedAttrList &attributes);
/// Such an attribute may be a mistake for a clause, as may the one in
/// `pool max %x window [2] {groups = 2}`.
void warnOfClauseNames(const OperationState &state);

/// MLIR would ignore the misspelt name in
/// `"shapecalc.conv"(%x, %w) <{stride = ..}>`
LogicalResult refuseUnknownProperties(Attribute properties,
                                      ArrayRef<StringRef> known,
                                      ErrorEmitter emitError);

LogicalResult reportMissingClause(Operation *op, StringRef name);
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_DIALECT_IR_STORAGE_H
