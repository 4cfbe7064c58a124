//===- Import.h - ONNX models as IR ---------------------------------------===//

#ifndef SHAPECALC_IMPORT_ONNX_IMPORT_H
#define SHAPECALC_IMPORT_ONNX_IMPORT_H

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/MemoryBufferRef.h"

#include <string>

namespace mlir::shapecalc {
struct ONNXImportOptions {
  /// Input sizes to name, whatever the file says of them, as in
  /// `image:2=H,image:3=W`. Without `INPUT:` an entry is for the first input.
  std::string freeSizes;
  /// Signatures of op types, one to a line, as in `MyOp: (N, C) -> (N, 2 * C)`.
  std::string signatures = "";
  /// The model's folder. Small constants in external data are read from files
  /// inside it. If it is empty, no file is opened.
  std::string folder = "";
  /// Stores the names of results in the ops, instead of as their locations.
  /// Uniquing those locations takes a third of the time of a report.
  bool namesInOps = false;
};

/// Gives a function `main` with one op for each node, and a private function
/// for each of the model's own. Values have their names as locations. Weights
/// are not imported, and no type is inferred: see `onnx::inferElementTypes`.
/// Loads the dialects it needs. Returns null after a diagnostic.
OwningOpRef<ModuleOp> importONNX(llvm::MemoryBufferRef file,
                                 MLIRContext *context,
                                 const ONNXImportOptions &options = {});
} // namespace mlir::shapecalc

#endif // SHAPECALC_IMPORT_ONNX_IMPORT_H
