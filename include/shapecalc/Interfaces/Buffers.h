//===- Buffers.h - Whether a buffer keeps its elements --------------------===//

#ifndef SHAPECALC_INTERFACES_BUFFERS_H
#define SHAPECALC_INTERFACES_BUFFERS_H

#include "mlir/IR/Value.h"

namespace mlir::shapecalc {
/// False if `use`, and the users of every view that it makes, only read.
bool mayWriteThrough(OpOperand &use);

/// The same for all uses of a buffer.
bool mayBeWritten(Value buffer);
} // namespace mlir::shapecalc

#endif // SHAPECALC_INTERFACES_BUFFERS_H
