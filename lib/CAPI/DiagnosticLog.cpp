//===- DiagnosticLog.cpp - MLIR's diagnostics as errors of the C API ------===//

#include "DiagnosticLog.h"
#include "Error.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "shapecalc/Support/Terminal.h"
#include "llvm/Support/Threading.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::capi;

DiagnosticLog::DiagnosticLog(MLIRContext *context, StringRef path)
    : ScopedDiagnosticHandler(context), path(path) {
  setHandler([this, thread = llvm::get_threadid()](Diagnostic &diagnostic) {
    if (llvm::get_threadid() != thread)
      return failure();
    record(diagnostic);
    return success();
  });
}

std::string DiagnosticLog::describe(const Diagnostic &diagnostic,
                                    StringRef severity) const {
  std::string text;
  llvm::raw_string_ostream os(text);
  Location location = diagnostic.getLocation();
  if (auto line = location->findInstanceOf<FileLineColLoc>();
      line && line.getLine() != 0)
    os << line.getFilename().getValue() << ':' << line.getLine() << ':'
       << line.getColumn();
  else
    os << path;
  os << ": " << severity << ": ";
  if (auto name = location->findInstanceOf<NameLoc>())
    os << "at \"" << name.getName().getValue() << "\": ";
  os << diagnostic;
  return makePrintable(text) + '\n';
}

/// The message of a condition that fails ends in its label, as `[window-fits]`.
static StringRef findLabel(StringRef message) {
  static constexpr StringRef labels[] = {
#define SHAPECALC_LABEL(enumerator, name, message) name,
#include "shapecalc/Rules/Labels.def"
  };
  StringRef last = message.rsplit('[').second;
  const auto *found = llvm::find(labels, last.consume_back("]") ? last : "");
  return found == std::end(labels) ? StringRef() : *found;
}

void DiagnosticLog::record(const Diagnostic &diagnostic) {
  // Remarks are part of the report.
  if (diagnostic.getSeverity() == DiagnosticSeverity::Warning)
    warnings += describe(diagnostic, "warning");
  if (diagnostic.getSeverity() != DiagnosticSeverity::Error)
    return;
  if (errors.empty())
    label = findLabel(diagnostic.str());
  errors += describe(diagnostic, "error");
  for (const Diagnostic &note : diagnostic.getNotes())
    errors += describe(note, "note");
}

ShapecalcError DiagnosticLog::createError() const {
  return capi::createError(StringRef(errors).rtrim(), label);
}
