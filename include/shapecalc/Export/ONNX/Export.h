//===- Export.h - An ONNX model with its shapes ---------------------------===//

#ifndef SHAPECALC_EXPORT_ONNX_EXPORT_H
#define SHAPECALC_EXPORT_ONNX_EXPORT_H

#include "shapecalc/Report/FunctionReport.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::shapecalc {
struct ONNXExportOptions {
  /// Whether an extent that the file stores may stay where the report has none.
  /// It may not if the model was imported with sizes freed.
  bool keepsStoredExtents = true;
};

/// Writes the model in `file` with the shapes of `report` stored in it, and its
/// conditions in the metadata. The report is on the function `main` that
/// `importONNX` gave for that file. All else is copied byte for byte, and a
/// file that is mapped, which must be read-only, is never all in memory. Writes
/// nothing if it fails.
LogicalResult exportONNX(llvm::MemoryBuffer &file, FunctionReport &report,
                         raw_ostream &os,
                         const ONNXExportOptions &options = {});

/// The model without the elements of its large weights. It imports to the same
/// IR, and making it never has much of a mapped file in memory. Nothing if the
/// file is malformed.
std::optional<std::string> omitWeights(llvm::MemoryBuffer &file);

/// The files in which the model keeps tensors, relative to its folder.
std::vector<StringRef> findExternalData(StringRef model);
} // namespace mlir::shapecalc

#endif // SHAPECALC_EXPORT_ONNX_EXPORT_H
