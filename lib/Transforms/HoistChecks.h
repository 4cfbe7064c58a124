//===- HoistChecks.h - One check for a whole function ---------------------===//

#ifndef SHAPECALC_LIB_TRANSFORMS_HOISTCHECKS_H
#define SHAPECALC_LIB_TRANSFORMS_HOISTCHECKS_H

#include "shapecalc/Analysis/ShapeAnalysis.h"

namespace mlir::shapecalc {
/// Asserts the accepted sizes at the function's start, which then proves the
/// checks of its ops. Leaves a remark if the sizes are not exact.
void hoistChecks(ShapeAnalysis &analysis);
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_TRANSFORMS_HOISTCHECKS_H
