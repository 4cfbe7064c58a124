//===- Report.cpp - The report as a string, and as a pass -----------------===//

#include "shapecalc/Transforms/Report.h"
#include "shapecalc/Report/ModuleReport.h"
#include "shapecalc/Support/Files.h"
#include "shapecalc/Transforms/Passes.h"
#include "llvm/Support/FileSystem.h"

namespace mlir::shapecalc {
#define GEN_PASS_DEF_REPORTPASS
#include "shapecalc/Transforms/Passes.h.inc"
} // namespace mlir::shapecalc

using namespace mlir;
using namespace mlir::shapecalc;

static FailureOr<ModuleReport> analyze(ModuleOp module,
                                       const ReportOptions &options) {
  if (options.format == ReportFormat::ONNX)
    return emitError(module.getLoc(), "the format 'onnx' needs the model's "
                                      "file, so give that to shapecalc-report");
  return analyzeModule(module, options, /*willOnlyBeWritten=*/true);
}

FailureOr<Report> shapecalc::createReport(ModuleOp module,
                                          const ReportOptions &options) {
  FailureOr<ModuleReport> answer = analyze(module, options);
  if (failed(answer))
    return failure();
  Report report{"", answer->isExact()};
  llvm::raw_string_ostream os(report.text);
  os.SetBuffered();
  writeReport(*answer, options, os);
  os.flush();
  return report;
}

static bool isReadFrom(ModuleOp module, StringRef path) {
  auto source = module.getLoc()->findInstanceOf<FileLineColLoc>();
  return source && llvm::sys::fs::is_regular_file(path) &&
         llvm::sys::fs::equivalent(source.getFilename().getValue(), path);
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
    if (isReadFrom(getOperation(), file))
      return emitError(location)
             << "'" << file
             << "' is the input, and the report would replace it";
    ReportOptions options = {*chosen, bind, args, entry};
    FailureOr<ModuleReport> answer = analyze(getOperation(), options);
    if (failed(answer))
      return failure();
    if (llvm::Error error = writeFile(file, [&](raw_ostream &os) {
          writeReport(*answer, options, os);
          return success();
        }))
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
