//===- VerifyOnce.h - Spares the printer its verification -------*- C++ -*-===//

#ifndef SHAPECALC_TOOLS_SHAPECALC_OPT_VERIFYONCE_H
#define SHAPECALC_TOOLS_SHAPECALC_OPT_VERIFYONCE_H

#include "mlir/Pass/PassManager.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"

namespace mlir::shapecalc {

/// The pass manager verifies the IR after its last pass, and the printer would
/// then verify the same IR again. This tells the printer not to, once `passes`
/// has succeeded.
void verifyOutputOnce(PassManager &passes, const MlirOptMainConfig &config);

} // namespace mlir::shapecalc

#endif // SHAPECALC_TOOLS_SHAPECALC_OPT_VERIFYONCE_H
