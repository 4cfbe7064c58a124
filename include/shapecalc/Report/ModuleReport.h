//===- ModuleReport.h - The answer for a model, and its formats -----------===//

#ifndef SHAPECALC_REPORT_MODULEREPORT_H
#define SHAPECALC_REPORT_MODULEREPORT_H

#include "mlir/IR/BuiltinOps.h"
#include "shapecalc/Report/FunctionReport.h"
#include "shapecalc/Report/Options.h"

namespace mlir::shapecalc {
struct ModuleReport {
  /// Whether the accepted sizes of every entry function are exact.
  bool isExact() const;

  /// Public functions that nothing calls come first.
  std::vector<std::unique_ptr<FunctionReport>> functions;
  /// The functions after those, if `analyzeModule` has written them.
  std::vector<std::string> writtenFunctions;
  bool areWrittenFunctionsExact = true;
};

/// Fails with an error if an entry function accepts nothing, or not the sizes
/// that the options give it. It counts no costs.
///
/// An analysis takes far more memory than its text. So if the report is only to
/// be written, with these options, `willOnlyBeWritten` lets all but the first
/// few hundred functions be written at once, and their analyses be freed.
FailureOr<ModuleReport> analyzeModule(ModuleOp module,
                                      const ReportOptions &options,
                                      bool willOnlyBeWritten = false);

/// Writes the format that `options` names, with the costs if that shows them.
void writeReport(ModuleReport &report, const ReportOptions &options,
                 raw_ostream &os);

// These show the costs that have been counted.
void writeText(const ModuleReport &report, bool colours, raw_ostream &os);
void writeSummary(const ModuleReport &report, bool colours, raw_ostream &os);
void writeFileCheck(const ModuleReport &report, raw_ostream &os);
void writeJSON(const ModuleReport &report, raw_ostream &os);
void writeJSON(const FunctionReport &report, raw_ostream &os);
void writeGraphviz(const ModuleReport &report, raw_ostream &os);
/// This one needs the costs.
void writeHTML(const ModuleReport &report, raw_ostream &os);
} // namespace mlir::shapecalc

#endif // SHAPECALC_REPORT_MODULEREPORT_H
