//===- Error.h - Errors of the C API ------------------------------*- C -*-===//
//
// A function that can fail returns a `ShapecalcError`, which is null on
// success. The caller owns one that is not, and destroys it.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_C_ERROR_H
#define SHAPECALC_C_ERROR_H

#include "mlir-c/Support.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ShapecalcError {
  void *ptr;
} ShapecalcError;

static inline bool shapecalcErrorIsNull(ShapecalcError error) {
  return !error.ptr;
}

/// What the programs would print. The text lives as long as the error.
MLIR_CAPI_EXPORTED MlirStringRef shapecalcErrorGetMessage(ShapecalcError error);

/// The label of the condition that refuses the sizes, such as `window-fits`.
/// Empty for other errors, such as a file that can't be read.
MLIR_CAPI_EXPORTED MlirStringRef shapecalcErrorGetLabel(ShapecalcError error);

MLIR_CAPI_EXPORTED void shapecalcErrorDestroy(ShapecalcError error);

#ifdef __cplusplus
}
#endif

#endif // SHAPECALC_C_ERROR_H
