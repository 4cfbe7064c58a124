//===- Report.cpp - The report as a string, and as a pass -----------------===//

#include "shapecalc/Transforms/Report.h"
#include "shapecalc/Report/ModuleReport.h"
#include "shapecalc/Support/Files.h"
#include "shapecalc/Transforms/Passes.h"

namespace mlir::shapecalc {
#define GEN_PASS_DEF_REPORTPASS
#include "shapecalc/Transforms/Passes.h.inc"
} // namespace mlir::shapecalc

using namespace mlir;
using namespace mlir::shapecalc;

FailureOr<Report> shapecalc::createReport(ModuleOp module,
                                          const ReportOptions &options) {
  FailureOr<ModuleReport> answer = analyzeModule(module, options);
  if (failed(answer))
    return failure();
  Report report{"", answer->isExact()};
  llvm::raw_string_ostream os(report.text);
  os.SetBuffered();
  writeReport(*answer, options, os);
  os.flush();
  return report;
}

namespace {
struct ReportPass : shapecalc::impl::ReportPassBase<ReportPass> {
  using Base::Base;

  LogicalResult report() {
    Location location = getOperation().getLoc();
    std::optional<ReportFormat> chosen = parseReportFormat(format);
    if (!chosen) {
      InFlightDiagnostic error = emitError(location)
                                 << "there is no report format '" << format
                                 << "'; they are: ";
      llvm::interleaveComma(
          getReportFormats(), error,
          [&](const ReportFormatInfo &info) { error << info.name; });
      return error;
    }
    FailureOr<Report> report =
        createReport(getOperation(), {*chosen, bind, args, entry});
    if (failed(report))
      return failure();
    if (llvm::Error error = writeFile(file, report->text))
      return emitError(location, llvm::toString(std::move(error)));
    return success();
  }

  void runOnOperation() override {
    markAllAnalysesPreserved();
    if (failed(report()))
      signalPassFailure();
  }
};
} // namespace
