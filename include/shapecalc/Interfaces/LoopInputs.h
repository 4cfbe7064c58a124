//===- LoopInputs.h - Keeping loops that change a shape correct -----------===//
//
// Upstream's canonicalizer gives an `scf.for` the type behind a cast on its
// initial value, without asking whether a round keeps that shape:
//
//   %init = tensor.cast %two : tensor<2xf32> to tensor<?xf32>
//   scf.for .. iter_args(%all = %init)  // becomes tensor<2xf32> throughout
//
// A loop that appends to `%all` then computes nonsense. Refining and lowering
// both lead to such casts, so they put a copy between the value and the loop:
// `bufferization.alloc_tensor`, which no pattern looks through.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_INTERFACES_LOOPINPUTS_H
#define SHAPECALC_INTERFACES_LOOPINPUTS_H

#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

namespace mlir::shapecalc {
/// Copies each initial value of `loop` whose shape a round may change. The
/// caller may know of carried values that keep theirs: `keepsShape`. The
/// `bufferization` dialect must be loaded.
void shieldLoopInputs(LoopLikeOpInterface loop, RewriterBase &rewriter,
                      function_ref<bool(BlockArgument)> keepsShape = nullptr);

/// Whether `op` is such a copy. Its type has to stay that of its loop.
bool isLoopInputShield(Operation *op);

/// Adds a pattern that shields a loop just before upstream's would harm it.
void populateLoopInputPatterns(RewritePatternSet &patterns);
} // namespace mlir::shapecalc

#endif // SHAPECALC_INTERFACES_LOOPINPUTS_H
