//===- Linalg.h - What the rules of linalg share --------------------------===//

#ifndef SHAPECALC_LIB_EXTERNALMODELS_LINALG_H
#define SHAPECALC_LIB_EXTERNALMODELS_LINALG_H

#include "mlir/Dialect/Linalg/IR/Linalg.h"

namespace mlir::shapecalc::upstream {
void attachLinalgLayoutRules(MLIRContext &context);
} // namespace mlir::shapecalc::upstream

#endif // SHAPECALC_LIB_EXTERNALMODELS_LINALG_H
