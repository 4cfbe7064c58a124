//===- LoopInputs.h - Keeping loops that change a shape correct -----------===//
//
// Works around an upstream canonicalization. It folds a cast of an initial
// value into `scf.for` without checking that the body preserves the shape:
//
//   %init = tensor.cast %two : tensor<2xf32> to tensor<?xf32>
//   scf.for .. iter_args(%all = %init)  // becomes tensor<2xf32> throughout
//
// That miscompiles a loop which appends to `%all`. Inference and lowering both
// create such casts, so they "shield" the initial value with a copy,
// `bufferization.alloc_tensor`, which no pattern looks through.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_INTERFACES_LOOPINPUTS_H
#define SHAPECALC_INTERFACES_LOOPINPUTS_H

#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/LoopLikeInterface.h"

namespace mlir::shapecalc {
/// Shields each initial value of `loop` whose shape may change between
/// iterations. `keepsShape` lets the caller exempt those that it knows not to.
/// The `bufferization` dialect must be loaded.
void shieldLoopInputs(LoopLikeOpInterface loop, RewriterBase &rewriter,
                      function_ref<bool(BlockArgument)> keepsShape = nullptr);

/// Whether `op` is such a copy. Its type must stay equal to the loop's.
bool isLoopInputShield(Operation *op);

/// Adds a pattern that shields a loop before upstream's pattern can apply.
void populateLoopInputPatterns(RewritePatternSet &patterns);
} // namespace mlir::shapecalc

#endif // SHAPECALC_INTERFACES_LOOPINPUTS_H
