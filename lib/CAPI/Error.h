//===- Error.h - What stands behind `ShapecalcError` ----------------------===//

#ifndef SHAPECALC_LIB_CAPI_ERROR_H
#define SHAPECALC_LIB_CAPI_ERROR_H

#include "mlir/CAPI/Support.h"
#include "shapecalc-c/Error.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

namespace mlir::shapecalc::capi {
inline constexpr ShapecalcError noError = {nullptr};

ShapecalcError createError(const llvm::Twine &message,
                           llvm::StringRef label = "");

/// Null for a success. A `ShapeError` keeps its label.
ShapecalcError wrapError(llvm::Error error);
} // namespace mlir::shapecalc::capi

#endif // SHAPECALC_LIB_CAPI_ERROR_H
