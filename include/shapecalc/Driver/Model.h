//===- Model.h - From the bytes of a model to its report ------------------===//

#ifndef SHAPECALC_DRIVER_MODEL_H
#define SHAPECALC_DRIVER_MODEL_H

#include "shapecalc/Import/ONNX/Import.h"
#include "shapecalc/Report/ModuleReport.h"
#include "llvm/Support/MemoryBuffer.h"

namespace mlir::shapecalc {
/// ONNX has no magic number, so this checks that the first bytes are not text.
/// Other binary files pass too, and the importer then rejects them by name.
bool looksLikeONNX(llvm::MemoryBufferRef file);

/// A model that has been read: ONNX, or IR as text or bytecode. It is all that
/// `shapecalc-report` does, without the command line:
///
///     std::optional<Model> model = Model::read(std::move(file), &context);
///     auto report = analyzeModule(model->getModule(), options);
///     model->write(*report, options, os);
///
/// Errors and remarks go to the diagnostic handlers of the context.
class Model {
public:
  /// Reads ONNX or IR, which it tells apart by the first bytes. For IR, the
  /// dialects must be registered in `context`. Fails if there is no function to
  /// report on. ONNX is imported with `namesInOps`.
  static std::optional<Model> read(std::unique_ptr<llvm::MemoryBuffer> file,
                                   MLIRContext *context,
                                   ONNXImportOptions options = {});
  /// Reads a file that has to be ONNX.
  static std::optional<Model> readONNX(std::unique_ptr<llvm::MemoryBuffer> file,
                                       MLIRContext *context,
                                       const ONNXImportOptions &options = {});

  ModuleOp getModule() const { return *module; }
  bool isONNX() const { return hasONNXFormat; }
  /// The files in which an ONNX model keeps tensors, relative to its folder.
  std::vector<StringRef> findExternalData() const;

  /// Writes a `report` on this model, in the format that `options` names.
  LogicalResult write(ModuleReport &report, const ReportOptions &options,
                      raw_ostream &os) const;

private:
  Model() = default;
  StringRef getStructure() const {
    return withoutWeights ? StringRef(*withoutWeights) : file->getBuffer();
  }

  /// The IR may refer to its bytes.
  std::unique_ptr<llvm::MemoryBuffer> file;
  /// A copy of a large mapped file without its weights. See `omitWeights`.
  std::optional<std::string> withoutWeights;
  OwningOpRef<ModuleOp> module;
  bool hasONNXFormat = false, hasFreedSizes = false;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_DRIVER_MODEL_H
