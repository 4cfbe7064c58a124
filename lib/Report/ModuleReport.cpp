//===- ModuleReport.cpp - Analysing a program for its report --------------===//

#include "shapecalc/Report/ModuleReport.h"
#include "mlir/IR/Threading.h"
#include "shapecalc/Analysis/Explanations.h"
#include "shapecalc/Analysis/Program.h"
#include "shapecalc/Report/Questions.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;
using namespace mlir::shapecalc;

ArrayRef<ReportFormatInfo> shapecalc::getReportFormats() {
  static constexpr ReportFormatInfo formats[] = {
      {ReportFormat::Text, "text", "A table of layers (default)"},
      {ReportFormat::JSON, "json", "For programs"},
      {ReportFormat::Graphviz, "dot", "A graph for Graphviz"},
      {ReportFormat::FileCheck, "filecheck",
       "CHECK lines that pin the text form"},
      {ReportFormat::Summary, "summary",
       "Signature, conditions and costs, without the layers"},
      {ReportFormat::HTML, "html", "One page to explore the sizes"},
      {ReportFormat::ONNX, "onnx", "An ONNX model, with its shapes stored"},
  };
  return formats;
}

std::optional<ReportFormat> shapecalc::parseReportFormat(StringRef name) {
  for (const ReportFormatInfo &info : getReportFormats())
    if (name == info.name)
      return info.format;
  return std::nullopt;
}

bool ModuleReport::isExact() const {
  return areWrittenFunctionsExact &&
         llvm::all_of(functions, [](const auto &function) {
           return !function->isEntry || function->accepts.isExact;
         });
}

static bool showsCosts(const ReportOptions &options,
                       const FunctionReport &report) {
  switch (options.format) {
  case ReportFormat::Text:
  case ReportFormat::FileCheck:
    return options.costs || report.accepts.symbols.empty();
  case ReportFormat::JSON:
    return !options.omitsCosts;
  case ReportFormat::Summary:
  case ReportFormat::HTML:
    return true;
  default:
    return false;
  }
}

/// Emits each distinct message once, since repeated layers repeat their
/// remarks.
static void emitRemarks(const FunctionReport &report, ReportFormat format) {
  llvm::MapVector<StringRef, SmallVector<Operation *>> opsByMessage;
  for (const Note &remark : report.remarks)
    opsByMessage[remark.message].push_back(remark.op.op);
  size_t count = opsByMessage.size(), shown = count;
  if (format == ReportFormat::Summary && count > 3)
    shown = 2;
  for (const auto &[message, ops] :
       opsByMessage.getArrayRef().take_front(shown)) {
    InFlightDiagnostic remark =
        emitRemark(getNamedLocation(ops.front()), message);
    if (ops.size() > 1)
      remark << " (and at " << ops.size() - 1 << " more)";
  }
  if (shown < count)
    emitRemark(report.analysis.getFunction().getLoc())
        << "the full report has " << count - shown << " more remarks";
}

/// How many functions keep their analyses, in a report that is only written.
static size_t countKeptFunctions(ReportFormat format, size_t count) {
  constexpr size_t maxKept = 256;
  bool isWrittenInParts =
      llvm::is_contained({ReportFormat::Text, ReportFormat::FileCheck,
                          ReportFormat::Summary, ReportFormat::JSON},
                         format);
  return isWrittenInParts ? std::min(count, maxKept) : count;
}

static std::string writeAlone(std::unique_ptr<FunctionReport> function,
                              const ReportOptions &options,
                              SymbolTableCollection &symbols) {
  if (function->isEntry && showsCosts(options, *function))
    function->countCosts(&symbols);
  ModuleReport alone;
  alone.functions.push_back(std::move(function));
  std::string text;
  llvm::raw_string_ostream os(text);
  if (options.format == ReportFormat::JSON)
    writeJSON(*alone.functions.front(), os);
  else if (options.format == ReportFormat::Summary)
    writeSummary(alone, options.colours, os);
  else
    writeText(alone, options.colours && options.format == ReportFormat::Text,
              os);
  return text;
}

FailureOr<ModuleReport> shapecalc::analyzeModule(ModuleOp module,
                                                 const ReportOptions &options,
                                                 bool willOnlyBeWritten) {
  Program program(module);
  if (failed(program.bindInputs(options.bind, options.args, options.entry,
                                /*bindsValues=*/true)))
    return failure();
  // Functions that others call come last, as helpers.
  SmallVector<Program::Function *> functions;
  for (int order : {0, 1, 2, 3})
    for (Program::Function &function : program.functions)
      if (2 * function.isPrivate + function.isCalled == order &&
          (options.entry.empty() || function.isChosen))
        functions.push_back(&function);

  ModuleReport answer;
  size_t kept = willOnlyBeWritten && options.assume.empty()
                    ? countKeptFunctions(options.format, functions.size())
                    : functions.size();
  answer.functions.resize(functions.size());
  answer.writtenFunctions.resize(functions.size() - kept);
  LockedSymbolTableCollection symbols(program.symbols);
  std::atomic<bool> hasFailed = false, areWrittenExact = true;
  auto analyze = [&](size_t index) {
    Program::Function &function = *functions[index];
    answer.functions[index] = std::make_unique<FunctionReport>(
        function.op, function.argumentTypes, symbols,
        AnalysisOptions{function.values, options.isPortable});
    FunctionReport &report = *answer.functions[index];
    report.isEntry = function.isEntry();
    if (!report.isEntry)
      return;
    if (failed(
            verifyAccepts(report.analysis, function.argumentTypes, &symbols)))
      hasFailed = true;
    else if (options.assume.empty())
      emitRemarks(report, options.format);
  };
  parallelFor(module.getContext(), 0, functions.size(), [&](size_t index) {
    analyze(index);
    if (index < kept)
      return;
    std::unique_ptr<FunctionReport> report = std::move(answer.functions[index]);
    if (report->isEntry && !report->accepts.isExact)
      areWrittenExact = false;
    if (!hasFailed)
      answer.writtenFunctions[index - kept] =
          writeAlone(std::move(report), options, symbols);
  });
  if (hasFailed)
    return failure();
  answer.functions.resize(kept);
  answer.areWrittenFunctionsExact = areWrittenExact;
  if (options.assume.empty())
    return answer;
  if (llvm::Error error = assumeCondition(answer, options.assume))
    return emitError(UnknownLoc::get(module.getContext()),
                     "'assume': " + llvm::toString(std::move(error)));
  for (const auto &function : answer.functions)
    if (function->isEntry)
      emitRemarks(*function, options.format);
  return answer;
}

void shapecalc::writeReport(ModuleReport &report, const ReportOptions &options,
                            raw_ostream &os) {
  // The costs of a helper are in those of its callers.
  SymbolTableCollection symbols;
  for (const auto &function : report.functions)
    if ((function->isEntry || function == report.functions.front()) &&
        showsCosts(options, *function))
      function->countCosts(&symbols);
  switch (options.format) {
  case ReportFormat::Text:
    return writeText(report, options.colours, os);
  case ReportFormat::JSON:
    return writeJSON(report, os);
  case ReportFormat::Graphviz:
    return writeGraphviz(report, os);
  case ReportFormat::FileCheck:
    return writeFileCheck(report, os);
  case ReportFormat::Summary:
    return writeSummary(report, options.colours, os);
  case ReportFormat::HTML:
    return writeHTML(report, os);
  case ReportFormat::ONNX:
    llvm_unreachable("the callers refuse this format");
  }
}
