//===- Passes.h - Lowering to upstream dialects ---------------------------===//

#ifndef SHAPECALC_CONVERSION_TOLINALG_PASSES_H
#define SHAPECALC_CONVERSION_TOLINALG_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir {
class RewritePatternSet;
} // namespace mlir

namespace mlir::shapecalc {
#define GEN_PASS_DECL
#include "shapecalc/Conversion/ToLinalg/Passes.h.inc"

#define GEN_PASS_REGISTRATION
#include "shapecalc/Conversion/ToLinalg/Passes.h.inc"

/// Adds a pattern for each op but `roi_align`, `prior_box` and `custom`. They
/// change no type, and create ops of `arith`, `cf`, `linalg`, `math`, `scf` and
/// `tensor`. With `checks`, each asserts its op's conditions at run time.
void populateShapecalcToLinalgPatterns(RewritePatternSet &patterns,
                                       bool checks = true);
} // namespace mlir::shapecalc

#endif // SHAPECALC_CONVERSION_TOLINALG_PASSES_H
