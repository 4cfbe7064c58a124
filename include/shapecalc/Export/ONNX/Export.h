//===- Export.h - An ONNX model with its shapes ---------------------------===//

#ifndef SHAPECALC_EXPORT_ONNX_EXPORT_H
#define SHAPECALC_EXPORT_ONNX_EXPORT_H

#include "shapecalc/Report/FunctionReport.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::shapecalc {
struct ONNXExportOptions {
  /// Whether to keep an extent stored in the file where the report has none.
  /// Must be false if sizes were freed on import, which outdates stored
  /// extents.
  bool keepsStoredExtents = true;
};

/// Writes the model in `file` with the shapes from `report`, and with its
/// conditions in the metadata. `report` must be for the function `main` that
/// `importONNX` made from this file. Writes nothing on failure.
///
/// Everything else is copied byte for byte. A memory-mapped file, which must be
/// read-only, is never resident all at once.
LogicalResult exportONNX(llvm::MemoryBuffer &file, FunctionReport &report,
                         raw_ostream &os,
                         const ONNXExportOptions &options = {});

/// Returns the model without the data of its large weights, or nothing if it is
/// malformed. The result imports to the same IR. Little of a memory-mapped file
/// is resident at any time.
std::optional<std::string> omitWeights(llvm::MemoryBuffer &file);

/// The files in which the model keeps tensors, relative to its folder.
std::vector<StringRef> findExternalData(StringRef model);
} // namespace mlir::shapecalc

#endif // SHAPECALC_EXPORT_ONNX_EXPORT_H
