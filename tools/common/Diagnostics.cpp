//===- Diagnostics.cpp - How the programs show errors ---------------------===//

#include "Diagnostics.h"
#include "shapecalc/Support/Terminal.h"
#include "llvm/Support/WithColor.h"

using namespace mlir;
using namespace mlir::shapecalc;

ModelDiagnosticHandler::ModelDiagnosticHandler(llvm::SourceMgr &sources,
                                               MLIRContext *context,
                                               StringRef path)
    : SourceMgrDiagnosticHandler(sources, context), path(makePrintable(path)) {
  setHandler([this](Diagnostic &diagnostic) {
    print(diagnostic, /*showsLine=*/true);
    for (Diagnostic &note : diagnostic.getNotes())
      print(note, /*showsLine=*/false);
  });
}

void ModelDiagnosticHandler::print(Diagnostic &diagnostic, bool showsLine) {
  Location location = diagnostic.getLocation();
  std::string message = makePrintable(diagnostic.str());
  if (auto name = location->findInstanceOf<NameLoc>())
    message = "at \"" + makePrintable(name.getName()) + "\": " + message;
  DiagnosticSeverity severity = diagnostic.getSeverity();
  if (auto line = location->findInstanceOf<FileLineColLoc>();
      line && line.getLine() != 0)
    return emitDiagnostic(line, message, severity, showsLine);

  using llvm::WithColor;
  os << path << ": ";
  (severity == DiagnosticSeverity::Error     ? WithColor::error(os)
   : severity == DiagnosticSeverity::Warning ? WithColor::warning(os)
   : severity == DiagnosticSeverity::Remark  ? WithColor::remark(os)
                                             : WithColor::note(os))
      << message << '\n';
}
