//===- Dialect.h - The dialect and the passes, for a host ---------*- C -*-===//

#ifndef SHAPECALC_C_DIALECT_H
#define SHAPECALC_C_DIALECT_H

#include "mlir-c/IR.h"

#ifdef __cplusplus
extern "C" {
#endif

MLIR_DECLARE_CAPI_DIALECT_REGISTRATION(Shapecalc, shapecalc);

/// Adds the dialect, and the shape rules of upstream's ops, to `registry`.
MLIR_CAPI_EXPORTED void shapecalcRegisterDialects(MlirDialectRegistry registry);

/// Lets `mlirParsePassPipeline` find the passes. Further calls do nothing.
MLIR_CAPI_EXPORTED void shapecalcRegisterPasses(void);

#ifdef __cplusplus
}
#endif

#endif // SHAPECALC_C_DIALECT_H
