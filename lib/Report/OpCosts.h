//===- OpCosts.h - What the costs know of ops and types -------------------===//

#ifndef SHAPECALC_LIB_REPORT_OPCOSTS_H
#define SHAPECALC_LIB_REPORT_OPCOSTS_H

#include "mlir/IR/Operation.h"
#include "shapecalc/Symbolic/Dim.h"

namespace mlir::shapecalc {
/// Elements narrower than a byte are packed, except that a boolean takes one.
Dim getBytes(Dim count, Type elementType);

/// Whether an op that states no multiply-adds can be trusted to have none.
bool hasNoProducts(Operation *op);

/// Lowered code spells its multiply-adds out, on scalars or on vectors, where
/// each lane counts. Gives 0 for any other op.
Dim countLoweredMultiplyAdds(Operation *op);

/// A view takes no memory, and keeps the buffers that it is made from alive.
bool isView(Value value);

/// Whether the op gives a constant, or a global.
bool isStored(Operation *op);
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_REPORT_OPCOSTS_H
