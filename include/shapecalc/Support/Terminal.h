//===- Terminal.h - What the programs show people -------------------------===//

#ifndef SHAPECALC_SUPPORT_TERMINAL_H
#define SHAPECALC_SUPPORT_TERMINAL_H

#include "mlir/IR/Diagnostics.h"

namespace mlir::shapecalc {
/// Escapes what a terminal would act on, or could not show.
std::string makePrintable(StringRef text);

/// Prints diagnostics as MLIR does, but one at a named layer of a model, which
/// has no line, as `model.onnx: error: at "conv1": ...`.
class ModelDiagnosticHandler : public SourceMgrDiagnosticHandler {
public:
  ModelDiagnosticHandler(llvm::SourceMgr &sources, MLIRContext *context,
                         StringRef path);

private:
  void print(Diagnostic &diagnostic, bool showsLine);

  std::string path;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_SUPPORT_TERMINAL_H
