//===- call-from-threads.cpp - Calls the C API from several threads -------===//
//
// Usage: call-from-threads SIZE MODEL...
//
// Several threads ask the same questions about the input size SIZE of each
// model, and each must get the answers that a single thread gets. Those are
// printed. The `sanitize-threads` preset also finds the races that happen not
// to change an answer.
//
//===----------------------------------------------------------------------===//

#include "mlir-c/Dialect/Func.h"
#include "mlir/CAPI/Support.h"
#include "shapecalc-c/Dialect.h"
#include "shapecalc-c/Report.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Error.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"
#include "llvm/Support/xxhash.h"

#include <thread>

using llvm::raw_ostream;
using llvm::StringRef;

/// Writes what it learns to the stream.
using Task = llvm::function_ref<void(raw_ostream &)>;

/// Runs `task` in several threads at once, and then alone. In that order,
/// because the threads must also meet in whatever the first call sets up.
static void runInThreads(const llvm::Twine &title, Task task) {
  auto run = [&](std::string &answer) {
    llvm::raw_string_ostream os(answer);
    task(os);
  };
  std::string answers[4], expected;
  std::vector<std::thread> threads;
  for (std::string &answer : answers)
    threads.emplace_back(run, std::ref(answer));
  for (std::thread &thread : threads)
    thread.join();
  run(expected);

  llvm::outs() << title << ":\n" << expected;
  for (const std::string &answer : answers)
    if (answer != expected)
      llvm::reportFatalInternalError(title + ": a single thread gets\n" +
                                     expected + "but one of several gets\n" +
                                     answer);
}

static void append(MlirStringRef piece, void *os) {
  *static_cast<raw_ostream *>(os) << unwrap(piece);
}

/// Prints and destroys an error.
static bool succeeded(ShapecalcError error, raw_ostream &os) {
  if (shapecalcErrorIsNull(error))
    return true;
  os << unwrap(shapecalcErrorGetMessage(error)) << "\n";
  shapecalcErrorDestroy(error);
  return false;
}

static void askQuestions(ShapecalcReport report, StringRef name,
                         raw_ostream &os) {
  ShapecalcSize size = {wrap(name), 100};
  bool accepts, isProved;
  int64_t low, high;
  if (succeeded(shapecalcReportAccepts(report, 1, &size, &accepts), os))
    os << (accepts ? "accepts" : "refuses") << " 100\n";
  if (succeeded(
          shapecalcReportFindNearest(report, 1, &size, &low, &high, &isProved),
          os))
    os << "nearest " << low << " and " << high << "\n";
  if (succeeded(shapecalcReportGetRange(report, size.name, &low, &high), os))
    os << "least " << low << "\n";
  for (StringRef format : {"text", "json", "html", "onnx"}) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    if (succeeded(shapecalcReportWrite(report, wrap(format), append, &stream),
                  os))
      os << format << " with hash " << llvm::xxh3_64bits(text) << "\n";
  }
}

using Analyze = llvm::function_ref<ShapecalcError(
    const ShapecalcReportOptions *, ShapecalcReport *)>;

static void useReports(const llvm::Twine &title, StringRef name,
                       Analyze analyze) {
  auto withReport = [&](StringRef bind, raw_ostream &os, auto use) {
    ShapecalcReportOptions options = {};
    options.bind = wrap(bind);
    ShapecalcReport report;
    if (!succeeded(analyze(&options, &report), os))
      return;
    use(report);
    shapecalcReportDestroy(report);
  };
  // With several reports in a row, ONNX models take over the contexts that
  // other threads have left. An error must reach the thread that caused it.
  runInThreads(title + ", own reports", [&](raw_ostream &os) {
    for (const std::string &bind : {name.str() + "=100", std::string()})
      for (int round = 0; round < 2; ++round)
        withReport(bind, os, [&](ShapecalcReport report) {
          askQuestions(report, name, os);
        });
  });
  withReport("", llvm::outs(), [&](ShapecalcReport report) {
    runInThreads(title + ", shared report",
                 [&](raw_ostream &os) { askQuestions(report, name, os); });
  });
}

/// The threads share a module, and its context with that one's thread pool.
static void useHostModule(MlirStringRef text, StringRef name) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirDialectHandleInsertDialect(mlirGetDialectHandle__func__(), registry);
  shapecalcRegisterDialects(registry);
  MlirContext context =
      mlirContextCreateWithRegistry(registry, /*threadingEnabled=*/true);
  mlirDialectRegistryDestroy(registry);
  MlirModule module = mlirModuleCreateParse(context, text);
  if (!mlirModuleIsNull(module)) {
    useReports("module", name, [&](const auto *options, auto *report) {
      return shapecalcAnalyzeModule(module, options, report);
    });
    mlirModuleDestroy(module);
  }
  mlirContextDestroy(context);
}

static void useWithoutModel(raw_ostream &os) {
  shapecalcRegisterPasses();
  auto text = mlirStringRefCreateFromCString;
  MlirStringRef input[] = {text("1"), text("8"), text("L")}, three = text("3");
  ShapecalcWindowOptions options = {};
  options.window = options.strides = {1, &three};
  std::string extent;
  auto keepLast = [](MlirStringRef piece, void *last) {
    *static_cast<std::string *>(last) = unwrap(piece);
  };
  ShapecalcSize size = {text("L"), 100};
  if (succeeded(shapecalcCalculate(ShapecalcRulePool, {3, input}, {}, &options,
                                   keepLast, &extent),
                os) &&
      succeeded(shapecalcEvaluate(wrap(extent), 1, &size, append, &os), os))
    os << " = " << extent << "\n";
}

int main(int argc, char **argv) {
  if (argc < 3)
    llvm::reportFatalUsageError("usage: call-from-threads SIZE MODEL...");
  StringRef name = argv[1];
  runInThreads("no model", useWithoutModel);
  for (StringRef path : llvm::ArrayRef(argv + 2, argv + argc)) {
    auto file = llvm::ExitOnError()(
        llvm::errorOrToExpected(llvm::MemoryBuffer::getFile(path)));
    MlirStringRef bytes = wrap(file->getBuffer());
    useReports(path, name, [&](const auto *options, auto *report) {
      return shapecalcAnalyzeBytes(bytes, wrap(path), options, report);
    });
    if (!shapecalcIsONNX(bytes, wrap(path)))
      useHostModule(bytes, name);
  }
  return EXIT_SUCCESS;
}
