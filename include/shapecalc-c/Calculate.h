//===- Calculate.h - Formulas and single ops, without a model -----*- C -*-===//
//
// An extent is text in the grammar of reports: `224`, `2 * H + 1`, or `?` if it
// is not known. These functions keep no state, and any thread may call them.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_C_CALCULATE_H
#define SHAPECALC_C_CALCULATE_H

#include "shapecalc-c/Error.h"

#ifdef __cplusplus
extern "C" {
#endif

/// An input size with a value.
typedef struct ShapecalcSize {
  MlirStringRef name;
  int64_t value;
} ShapecalcSize;

/// Gives `callback` the value of a formula in decimal digits, because a cost
/// may be past `int64_t`. A condition gives `true` or `false`.
MLIR_CAPI_EXPORTED ShapecalcError shapecalcEvaluate(MlirStringRef formula,
                                                    intptr_t numSizes,
                                                    const ShapecalcSize *sizes,
                                                    MlirStringCallback callback,
                                                    void *userData);

typedef struct ShapecalcFormulas {
  intptr_t size;
  const MlirStringRef *formulas;
} ShapecalcFormulas;

/// The clauses of a sliding-window op. Zero-initialise it for the defaults. A
/// list has an entry for each spatial axis, or one for all of them.
typedef struct ShapecalcWindowOptions {
  ShapecalcFormulas window, strides, dilations, paddingLow, paddingHigh,
      outputPadding, outputSize, tile;
  /// Empty, `same_upper` or `same_lower`.
  MlirStringRef paddingMode;
  /// Empty, `floor`, `ceil` or `ceil_all`.
  MlirStringRef rounding;
  /// As in `NHWC` and `OHWI`.
  MlirStringRef dataLayout, kernelLayout;
  /// Null for 1.
  const int64_t *groups;
} ShapecalcWindowOptions;

typedef enum ShapecalcRule {
  ShapecalcRuleConv,
  ShapecalcRuleConvTranspose,
  ShapecalcRulePool,
  ShapecalcRuleIm2col,
  ShapecalcRuleWinogradInput,
  ShapecalcRuleWinogradFilter,
  ShapecalcRuleWinogradOutput,
} ShapecalcRule;

/// Calls `onExtent` once for each extent of the op's result. It is an error if
/// the op is invalid at all sizes. Only the two convolutions read `filter`.
MLIR_CAPI_EXPORTED ShapecalcError shapecalcCalculate(
    ShapecalcRule rule, ShapecalcFormulas input, ShapecalcFormulas filter,
    const ShapecalcWindowOptions *options, MlirStringCallback onExtent,
    void *userData);

#ifdef __cplusplus
}
#endif

#endif // SHAPECALC_C_CALCULATE_H
