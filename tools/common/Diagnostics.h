//===- Diagnostics.h - How the programs show errors -----------------------===//

#ifndef SHAPECALC_TOOLS_COMMON_DIAGNOSTICS_H
#define SHAPECALC_TOOLS_COMMON_DIAGNOSTICS_H

#include "mlir/IR/Diagnostics.h"

namespace mlir::shapecalc {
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

#endif // SHAPECALC_TOOLS_COMMON_DIAGNOSTICS_H
