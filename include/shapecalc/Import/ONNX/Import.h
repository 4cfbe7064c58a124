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
};

/// Gives a function `main` whose values have the shapes of the model's, and
/// their names as locations. Weights are not imported, and no other file is
/// opened. Loads the dialects it needs. Returns null after a diagnostic.
OwningOpRef<ModuleOp> importONNX(llvm::MemoryBufferRef file,
                                 MLIRContext *context,
                                 const ONNXImportOptions &options = {});
} // namespace mlir::shapecalc

#endif // SHAPECALC_IMPORT_ONNX_IMPORT_H
