//===- Dialect.h - The dialect, without its ops ---------------------------===//

#ifndef SHAPECALC_DIALECT_IR_DIALECT_H
#define SHAPECALC_DIALECT_IR_DIALECT_H

#include "mlir/IR/Dialect.h"

#include "shapecalc/Dialect/IR/Dialect.h.inc"

#endif // SHAPECALC_DIALECT_IR_DIALECT_H
