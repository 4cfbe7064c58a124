//===- HoistChecks.h - One check for a whole function ---------------------===//

#ifndef SHAPECALC_LIB_TRANSFORMS_HOISTCHECKS_H
#define SHAPECALC_LIB_TRANSFORMS_HOISTCHECKS_H

#include "shapecalc/Analysis/ShapeAnalysis.h"

namespace mlir::shapecalc {
/// Asserts the accepted sizes at the start of the function, which makes its
/// ops' own checks redundant. Emits a remark instead if they are not exact.
void hoistChecks(ShapeAnalysis &analysis);
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_TRANSFORMS_HOISTCHECKS_H
