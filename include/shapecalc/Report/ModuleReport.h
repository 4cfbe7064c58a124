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
  /// The text of the remaining functions, if `analyzeModule` wrote them early.
  std::vector<std::string> writtenFunctions;
  bool areWrittenFunctionsExact = true;
};

/// Analyses every function, without counting costs. Emits an error and fails if
/// an entry function accepts no sizes, or not those that `options` binds.
///
/// An analysis takes far more memory than its text. Set `willOnlyBeWritten` if
/// the report will only be passed to `writeReport`, with the same options. All
/// but the first few hundred functions are then written at once, and their
/// analyses freed.
FailureOr<ModuleReport> analyzeModule(ModuleOp module,
                                      const ReportOptions &options,
                                      bool willOnlyBeWritten = false);

/// Writes the format that `options` names, with the costs if that shows them.
void writeReport(ModuleReport &report, const ReportOptions &options,
                 raw_ostream &os);

// These show costs only if they have already been counted.
void writeText(const ModuleReport &report, bool colours, raw_ostream &os);
void writeSummary(const ModuleReport &report, bool colours, raw_ostream &os);
void writeFileCheck(const ModuleReport &report, raw_ostream &os);
void writeJSON(const ModuleReport &report, raw_ostream &os);
void writeJSON(const FunctionReport &report, raw_ostream &os);
void writeGraphviz(const ModuleReport &report, raw_ostream &os);
/// The costs must have been counted.
void writeHTML(const ModuleReport &report, raw_ostream &os);
} // namespace mlir::shapecalc

#endif // SHAPECALC_REPORT_MODULEREPORT_H
