//===- ImportFlags.h - The flags for reading an ONNX model ----------------===//

#ifndef SHAPECALC_TOOLS_COMMON_IMPORTFLAGS_H
#define SHAPECALC_TOOLS_COMMON_IMPORTFLAGS_H

#include "shapecalc/Import/ONNX/Import.h"
#include "llvm/Support/CommandLine.h"

namespace mlir::shapecalc {
class ImportFlags {
public:
  explicit ImportFlags(llvm::cl::OptionCategory &category);

  /// The options for the model at `inputPath`. Fails, with a complete line to
  /// print, if a file of signatures can't be read or is `outputPath`.
  llvm::Expected<ONNXImportOptions> getOptions(StringRef inputPath,
                                               StringRef outputPath) const;

private:
  llvm::cl::list<std::string> freeSizes, signatures, signatureFiles;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_TOOLS_COMMON_IMPORTFLAGS_H
