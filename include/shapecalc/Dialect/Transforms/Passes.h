//===- Passes.h - Rewrites within the dialect -----------------------------===//

#ifndef SHAPECALC_DIALECT_TRANSFORMS_PASSES_H
#define SHAPECALC_DIALECT_TRANSFORMS_PASSES_H

#include "mlir/Pass/Pass.h"

namespace mlir {
class RewritePatternSet;
} // namespace mlir

namespace mlir::shapecalc {
#define GEN_PASS_DECL
#include "shapecalc/Dialect/Transforms/Passes.h.inc"

#define GEN_PASS_REGISTRATION
#include "shapecalc/Dialect/Transforms/Passes.h.inc"

/// `conv` as `im2col`, `filter_to_matrix` and `matmul`.
void populateIm2colDecompositionPatterns(RewritePatternSet &patterns);

/// `conv` as three `winograd_transform`s and a `matmul`. `tile` has one entry
/// for all spatial axes, or one for each.
void populateWinogradDecompositionPatterns(RewritePatternSet &patterns,
                                           ArrayRef<int64_t> tile);

/// `conv_transpose` as `deconv_upsample`, `flip` and `conv`.
void populateUpsampleDecompositionPatterns(RewritePatternSet &patterns);
} // namespace mlir::shapecalc

#endif // SHAPECALC_DIALECT_TRANSFORMS_PASSES_H
