//===- shapecalc-report.cpp - Shapes and accepted sizes of a model --------===//

#include "Diagnostics.h"
#include "ExternalData.h"
#include "ImportFlags.h"
#include "Input.h"
#include "Questions.h"
#include "Registration.h"
#include "StackGuard.h"
#include "mlir/IR/DialectRegistry.h"
#include "shapecalc/Driver/Model.h"
#include "shapecalc/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::shapecalc;
namespace cl = llvm::cl;

static cl::OptionCategory category("Report options");
static cl::opt<std::string> inputPath(cl::Positional,
                                      cl::desc("<model.mlir or model.onnx>"),
                                      cl::Required, cl::cat(category));
static cl::opt<std::string> outputPath("o",
                                       cl::desc("Write the report to a file"),
                                       cl::value_desc("path"), cl::init("-"),
                                       cl::cat(category));
static cl::list<std::string>
    bindings("bind", cl::desc("Fix input sizes, or scalar inputs, by name"),
             cl::value_desc("N=1,H=224"), cl::cat(category));
static cl::opt<std::string>
    argumentTypes("args", cl::desc("Give the types of the leading arguments"),
                  cl::value_desc("types"), cl::cat(category));
static ImportFlags importFlags(category);
static cl::opt<bool> isPortable(
    "portable",
    cl::desc("Accept only sizes on which ONNX and ONNX Runtime agree"),
    cl::cat(category));
static cl::opt<std::string> entry("entry",
                                  cl::desc("Report on this function alone"),
                                  cl::value_desc("name"), cl::cat(category));
static cl::opt<ReportFormat>
    format("format", cl::desc("The form of the report"), cl::cat(category));
static cl::opt<bool>
    showsCosts("costs", cl::desc("Show costs even where they are formulas"),
               cl::cat(category));
static cl::opt<bool>
    requiresExact("require-exact",
                  cl::desc("Exit with status 2 if the answer is not exact"),
                  cl::cat(category));
static cl::opt<bool> allowsUnregistered(
    "allow-unregistered-dialect",
    cl::desc("Accept ops of unknown dialects in generic form"),
    cl::cat(category));
static QuestionFlags questions(category);
static cl::extrahelp examples(R"(
EXAMPLES:
  shapecalc-report unet.mlir                          every shape, and the accepted sizes
  shapecalc-report unet.mlir --bind N=1,H=512,W=512   with bytes and multiply-adds
  shapecalc-report model.onnx --free 2=H,3=W          for a model exported at one size
  shapecalc-report model.onnx --nearest H=720,W=1280  the sizes to pad or crop to
  shapecalc-report new.onnx --against old.onnx        can one replace the other?
  shapecalc-report model.onnx --format=summary        conditions and costs, on one screen
  shapecalc-report model.onnx --format=onnx -o out.onnx
  shapecalc-report unet.mlir --format=dot | dot -Tsvg -o unet.svg

EXIT STATUS:
  0  the report is written, and no bound size is refused
  1  the model refuses the bound sizes or all sizes, the answer to a question is
     no, or the input is bad
  2  a question can't be decided, or with --require-exact the answer is not exact
)");

/// Exits after an error. `sources` gets the file, so that errors can quote it.
static Model readModel(StringRef path, MLIRContext &context,
                       llvm::SourceMgr &sources) {
  llvm::ExitOnError orExit;
  exitOnStackOverflow(path);
  orExit(checkKeepsInput(outputPath, path));
  std::unique_ptr<llvm::MemoryBuffer> file = orExit(readFile(path));
  orExit(checkBytecode(*file, context.getDialectRegistry()));
  sources.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBuffer(*file, /*RequiresNullTerminator=*/false),
      SMLoc());

  std::optional<Model> model =
      Model::read(std::move(file), &context,
                  orExit(importFlags.getOptions(path, outputPath)));
  if (!model)
    exit(EXIT_FAILURE);
  orExit(checkKeepsExternalData(*model, path, outputPath));
  return std::move(*model);
}

static ReportOptions getReportOptions() {
  ReportOptions options;
  options.format = format;
  options.bind = llvm::join(bindings, ",");
  options.args = argumentTypes;
  options.entry = entry;
  options.assume = questions.getAssumption();
  options.colours = outputPath == "-" && llvm::outs().has_colors() &&
                    !llvm::sys::Process::GetEnv("NO_COLOR");
  options.costs = showsCosts;
  options.isPortable = isPortable;
  return options;
}

/// Answers the questions that the flags ask, for which it may read a second
/// model.
static FailureOr<Status> answerQuestions(const Model &model,
                                         ModuleReport &report,
                                         llvm::SourceMgr &sources) {
  std::optional<std::string> oldPath = questions.getOldPath();
  if (!oldPath)
    return questions.answer(report);
  MLIRContext &context = *model.getModule().getContext();
  std::optional<Model> old;
  FailureOr<ModuleReport> oldReport = failure();
  {
    ModelDiagnosticHandler diagnostics(sources, &context, *oldPath);
    // Only the new model's remarks are of interest.
    ScopedDiagnosticHandler skipRemarks(&context, [](Diagnostic &diagnostic) {
      return success(diagnostic.getSeverity() == DiagnosticSeverity::Remark);
    });
    old = readModel(*oldPath, context, sources);
    ReportOptions options = getReportOptions();
    options.assume.clear();
    oldReport = analyzeModule(old->getModule(), options);
  }
  if (failed(oldReport))
    return failure();
  return questions.answer(report, &*oldReport, model.isONNX() && old->isONNX());
}

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  for (const ReportFormatInfo &info : getReportFormats())
    format.getParser().addLiteralOption(info.name, info.format,
                                        info.description);
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(
      argc, argv,
      "Gives every shape of a network, and the input sizes that it accepts\n");

  DialectRegistry registry;
  registerToolDialects(registry);
  MLIRContext context(registry);
  guardThreads(context);
  context.allowUnregisteredDialects(allowsUnregistered);
  context.printOpOnDiagnostic(false);

  llvm::SourceMgr sources;
  ModelDiagnosticHandler diagnostics(sources, &context, inputPath);
  Model model = readModel(inputPath, context, sources);
  ReportOptions options = getReportOptions();
  FailureOr<ModuleReport> report = analyzeModule(
      model.getModule(), options, /*willOnlyBeWritten=*/!questions.areAsked());
  if (failed(report))
    return EXIT_FAILURE;
  FailureOr<Status> status = answerQuestions(model, *report, sources);
  if (failed(status) ||
      (format == ReportFormat::ONNX &&
       failed(bringExternalData(model, inputPath, outputPath))))
    return EXIT_FAILURE;
  if (status == Status::Success && requiresExact && !report->isExact())
    status = Status::Undecided;
  LogicalResult written = failure();
  llvm::ExitOnError("error: ")(writeFile(outputPath, [&](raw_ostream &os) {
    return written = model.write(*report, options, os);
  }));
  if (failed(written))
    return EXIT_FAILURE;
  // `exit` skips the destructors, which take long for a large model.
  exit(int(*status));
}
