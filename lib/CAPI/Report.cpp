//===- Report.cpp - The report on a model, in the C API -------------------===//

#include "shapecalc-c/Report.h"
#include "ContextPool.h"
#include "DiagnosticLog.h"
#include "Error.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Utils.h"
#include "shapecalc/Driver/Model.h"
#include "shapecalc/Report/Questions.h"
#include "llvm/Support/Path.h"
#include <mutex>

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::capi;

namespace {
/// Each member refers to those before it, so their order matters.
struct ReportStorage {
  FunctionReport &getFirst() { return *answer.functions.front(); }

  /// These two are empty for a module that the caller owns.
  std::optional<LeasedContext> context;
  std::optional<Model> model;
  ModuleOp module;
  ModuleReport answer;
  ReportOptions options;

  // These never change, so they can be read without the lock.
  std::string path, warnings;
  std::vector<std::string> conditions;
  bool isExact = false;

  /// Questions and writers modify the analysis: they add formulas and fill
  /// caches.
  std::mutex lock;
};
} // namespace

DEFINE_C_API_PTR_METHODS(ShapecalcReport, ReportStorage)

static ShapecalcError analyze(std::unique_ptr<ReportStorage> &storage,
                              const ShapecalcReportOptions &given,
                              DiagnosticLog &log, ShapecalcReport *report) {
  ReportOptions &options = storage->options;
  options.bind = unwrap(given.bind);
  options.args = unwrap(given.args);
  options.entry = unwrap(given.entry);
  options.assume = unwrap(given.assume);
  options.isPortable = given.portable;
  // Text shows costs if they have been counted. Always count them, so that it
  // does not depend on which formats were written before.
  options.costs = true;
  FailureOr<ModuleReport> answer = analyzeModule(storage->module, options);
  if (failed(answer))
    return log.createError();
  if (answer->functions.empty())
    return createError("there is no function to report on");

  storage->answer = std::move(*answer);
  const AcceptedSizes &accepts = storage->getFirst().accepts;
  storage->isExact = accepts.isExact;
  for (const auto &condition : accepts.conditions)
    storage->conditions.push_back(condition.predicate.str());
  storage->warnings = log.getWarnings().str();
  // With `entry`, the values of the other functions would not be counted.
  if (storage->context && options.entry.empty())
    for (const auto &function : storage->answer.functions)
      storage->context->allowReuse(function->values.size() +
                                   function->arguments.size());
  *report = wrap(storage.release());
  return noError;
}

bool shapecalcIsONNX(MlirStringRef bytes, MlirStringRef path) {
  return looksLikeONNX({unwrap(bytes), unwrap(path)});
}

ShapecalcError shapecalcAnalyzeBytes(MlirStringRef bytes, MlirStringRef path,
                                     const ShapecalcReportOptions *options,
                                     ShapecalcReport *report) {
  auto storage = std::make_unique<ReportStorage>();
  storage->path = path.length ? unwrap(path) : "<model>";
  MLIRContext &context =
      storage->context.emplace(shapecalcIsONNX(bytes, path)).get();
  context.allowUnregisteredDialects(options->allowUnregisteredDialect);

  DiagnosticLog log(&context, storage->path);
  ONNXImportOptions import;
  import.freeSizes = unwrap(options->free);
  import.signatures = unwrap(options->signatures);
  StringRef folder = llvm::sys::path::parent_path(unwrap(path));
  import.folder = path.length && folder.empty() ? "." : folder;
  storage->model = Model::read(
      llvm::MemoryBuffer::getMemBuffer(unwrap(bytes), storage->path,
                                       /*RequiresNullTerminator=*/false),
      &context, import);
  if (!storage->model)
    return log.createError();
  storage->module = storage->model->getModule();
  return analyze(storage, *options, log, report);
}

ShapecalcError shapecalcAnalyzeModule(MlirModule module,
                                      const ShapecalcReportOptions *options,
                                      ShapecalcReport *report) {
  if (options->free.length || options->signatures.length)
    return createError("'free' and 'signatures' are for ONNX models");
  auto storage = std::make_unique<ReportStorage>();
  storage->path = "<module>";
  storage->module = unwrap(module);
  DiagnosticLog log(storage->module.getContext(), storage->path);
  return analyze(storage, *options, log, report);
}

void shapecalcReportDestroy(ShapecalcReport report) { delete unwrap(report); }

ShapecalcError shapecalcReportWrite(ShapecalcReport report,
                                    MlirStringRef format,
                                    MlirStringCallback callback,
                                    void *userData) {
  ReportStorage &storage = *unwrap(report);
  std::optional<ReportFormat> known = parseReportFormat(unwrap(format));
  if (!known)
    return createError("there is no format '" + unwrap(format) + "'");
  if (*known == ReportFormat::ONNX && !storage.model)
    return createError("only an ONNX model can be written as ONNX");

  std::lock_guard turn(storage.lock);
  storage.options.format = *known;
  DiagnosticLog log(storage.module.getContext(), storage.path);
  mlir::detail::CallbackOstream os(callback, userData);
  os.SetBufferSize(1 << 16);
  LogicalResult written = success();
  if (storage.model)
    written = storage.model->write(storage.answer, storage.options, os);
  else
    writeReport(storage.answer, storage.options, os);
  os.flush();
  return succeeded(written) ? noError : log.createError();
}

MlirStringRef shapecalcReportGetWarnings(ShapecalcReport report) {
  return wrap(StringRef(unwrap(report)->warnings));
}

bool shapecalcReportIsExact(ShapecalcReport report) {
  return unwrap(report)->isExact;
}

intptr_t shapecalcReportGetNumConditions(ShapecalcReport report) {
  return unwrap(report)->conditions.size();
}

MlirStringRef shapecalcReportGetCondition(ShapecalcReport report,
                                          intptr_t position) {
  return wrap(StringRef(unwrap(report)->conditions[position]));
}

static NamedSizes unwrapSizes(intptr_t count, const ShapecalcSize *sizes) {
  NamedSizes named;
  for (const ShapecalcSize &size : ArrayRef(sizes, count))
    named.emplace_back(unwrap(size.name), size.value);
  return named;
}

ShapecalcError shapecalcReportAccepts(ShapecalcReport report, intptr_t numSizes,
                                      const ShapecalcSize *sizes,
                                      bool *accepts) {
  std::lock_guard turn(unwrap(report)->lock);
  llvm::Expected<Decision> decision =
      checkSizes(unwrap(report)->getFirst(), unwrapSizes(numSizes, sizes));
  if (!decision)
    return wrapError(decision.takeError());
  if (!decision->isYes() && !decision->isNo())
    return createError("it can't be decided: " + decision->reason);
  *accepts = decision->isYes();
  return noError;
}

ShapecalcError shapecalcReportFindNearest(ShapecalcReport report,
                                          intptr_t numSizes,
                                          const ShapecalcSize *sizes,
                                          int64_t *below, int64_t *above,
                                          bool *isProved) {
  std::lock_guard turn(unwrap(report)->lock);
  llvm::Expected<NearestSizes> nearest =
      findNearest(unwrap(report)->getFirst(), unwrapSizes(numSizes, sizes));
  if (!nearest)
    return wrapError(nearest.takeError());
  for (intptr_t i = 0; i < numSizes; ++i) {
    below[i] = nearest->below ? (*nearest->below)[i].second : -1;
    above[i] = nearest->above ? (*nearest->above)[i].second : -1;
  }
  *isProved = nearest->doubt.empty();
  return noError;
}

ShapecalcError shapecalcReportGetRange(ShapecalcReport report,
                                       MlirStringRef name, int64_t *least,
                                       int64_t *greatest) {
  std::lock_guard turn(unwrap(report)->lock);
  FunctionReport &function = unwrap(report)->getFirst();
  for (const ReportedSymbol &size : function.accepts.symbols) {
    if (size.symbol.getName() != unwrap(name) && size.writtenAs != unwrap(name))
      continue;
    auto ranges = function.analysis.getSolver().getRanges(size.symbol);
    bool isKnown = ranges && !ranges->empty();
    *least = isKnown ? ranges->front().min : 0;
    *greatest = isKnown ? ranges->back().max.value_or(INT64_MAX) : INT64_MAX;
    return noError;
  }
  return createError("there is no free input size '" + unwrap(name) + "'");
}
