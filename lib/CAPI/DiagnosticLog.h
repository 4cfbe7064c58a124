//===- DiagnosticLog.h - MLIR's diagnostics as errors of the C API --------===//

#ifndef SHAPECALC_LIB_CAPI_DIAGNOSTICLOG_H
#define SHAPECALC_LIB_CAPI_DIAGNOSTICLOG_H

#include "mlir/IR/Diagnostics.h"
#include "shapecalc-c/Error.h"

namespace mlir::shapecalc::capi {
/// While it lives, captures the diagnostics of the thread that created it.
/// Those of other threads go to the host's handlers as usual.
class DiagnosticLog : ScopedDiagnosticHandler {
public:
  /// `path` is shown for a location that has no line.
  DiagnosticLog(MLIRContext *context, StringRef path);

  /// The errors so far with their notes, and the label of the first.
  ShapecalcError createError() const;
  StringRef getWarnings() const { return warnings; }

private:
  std::string describe(const Diagnostic &diagnostic, StringRef severity) const;
  void record(const Diagnostic &diagnostic);

  std::string path, errors, label, warnings;
};
} // namespace mlir::shapecalc::capi

#endif // SHAPECALC_LIB_CAPI_DIAGNOSTICLOG_H
