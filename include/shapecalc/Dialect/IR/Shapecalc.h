//===- Shapecalc.h - The shapecalc dialect with all its ops ---------------===//

#ifndef SHAPECALC_DIALECT_IR_SHAPECALC_H
#define SHAPECALC_DIALECT_IR_SHAPECALC_H

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "shapecalc/Dialect/IR/Attributes.h"
#include "shapecalc/Dialect/IR/Dialect.h"
#include "shapecalc/Dialect/IR/OpInterfaces.h"

#define GET_OP_CLASSES
#include "shapecalc/Dialect/IR/Ops.h.inc"

#endif // SHAPECALC_DIALECT_IR_SHAPECALC_H
