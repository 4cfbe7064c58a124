//===- ExternalData.h - Keeping a model with its weights ------------------===//

#ifndef SHAPECALC_TOOLS_SHAPECALC_REPORT_EXTERNALDATA_H
#define SHAPECALC_TOOLS_SHAPECALC_REPORT_EXTERNALDATA_H

#include "shapecalc/Driver/Model.h"

namespace mlir::shapecalc {
/// Fails if writing to `outputPath` would destroy external data of the model,
/// which was read from `inputPath`. The error is a whole line.
llvm::Error checkKeepsExternalData(const Model &model, StringRef inputPath,
                                   StringRef outputPath);

/// A model refers to its external data by relative paths. So this copies that
/// data to the folder of `outputPath`, unless it is already there. It warns if
/// either path is a stream, and fails rather than replace a file.
LogicalResult bringExternalData(const Model &model, StringRef inputPath,
                                StringRef outputPath);
} // namespace mlir::shapecalc

#endif // SHAPECALC_TOOLS_SHAPECALC_REPORT_EXTERNALDATA_H
