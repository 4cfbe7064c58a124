//===- Buffers.h - Whether a buffer keeps its elements --------------------===//

#ifndef SHAPECALC_INTERFACES_BUFFERS_H
#define SHAPECALC_INTERFACES_BUFFERS_H

#include "mlir/IR/Value.h"

namespace mlir::shapecalc {
/// Whether the buffer may be written through `use`, directly or by a view.
bool mayWriteThrough(OpOperand &use);

/// The same for all uses of a buffer.
bool mayBeWritten(Value buffer);
} // namespace mlir::shapecalc

#endif // SHAPECALC_INTERFACES_BUFFERS_H
