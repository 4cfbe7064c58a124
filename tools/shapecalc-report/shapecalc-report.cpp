//===- shapecalc-report.cpp - Shapes and accepted sizes of a model --------===//

#include "Registration.h"
#include "mlir/IR/Diagnostics.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/Interfaces/FunctionInterfaces.h"
#include "mlir/Parser/Parser.h"
#include "shapecalc/Support/Files.h"
#include "shapecalc/Support/Terminal.h"
#include "shapecalc/Transforms/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/SourceMgr.h"

#ifdef SHAPECALC_HAS_ONNX
#include "shapecalc/Import/ONNX/Import.h"
#endif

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
static cl::list<std::string> bindings("bind", cl::desc("Fix named input sizes"),
                                      cl::value_desc("N=1,H=224"),
                                      cl::cat(category));
static cl::opt<std::string>
    argumentTypes("args", cl::desc("Give the types of the leading arguments"),
                  cl::value_desc("types"), cl::cat(category));
static cl::list<std::string>
    freeSizes("free", cl::desc("Name sizes that an ONNX model fixes"),
              cl::value_desc("[input:]axis=name"), cl::cat(category));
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
static cl::extrahelp examples(R"(
EXAMPLES:
  shapecalc-report unet.mlir                          every shape, and the accepted sizes
  shapecalc-report unet.mlir --bind N=1,H=512,W=512   with bytes and multiply-adds
  shapecalc-report model.onnx --free 2=H,3=W          for a model exported at one size
  shapecalc-report unet.mlir --format=dot | dot -Tsvg -o unet.svg

EXIT STATUS:
  0  the report is written, and no bound size is refused
  1  the model refuses the bound sizes or all sizes, or the input is bad
  2  with --require-exact: the report is written, but is not exact
)");

static OwningOpRef<ModuleOp> readONNX(MLIRContext &context) {
  Location location = UnknownLoc::get(&context);
#ifdef SHAPECALC_HAS_ONNX
  auto file = llvm::MemoryBuffer::getFile(inputPath, /*IsText=*/false,
                                          /*RequiresNullTerminator=*/false);
  if (file) {
    ONNXImportOptions options;
    options.freeSizes = llvm::join(freeSizes, ",");
    return importONNX(**file, &context, options);
  }
  emitError(location, "cannot read the file: " + file.getError().message());
#else
  emitError(location, "this shapecalc-report was built without ONNX");
#endif
  return nullptr;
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
  context.allowUnregisteredDialects(allowsUnregistered);
  context.printOpOnDiagnostic(false);

  llvm::SourceMgr sources;
  bool isONNX = StringRef(inputPath).ends_with_insensitive(".onnx");
  if (!isONNX)
    sources.AddNewSourceBuffer(
        llvm::ExitOnError()(readIRFile(inputPath, registry)), SMLoc());
  ModelDiagnosticHandler diagnostics(sources, &context, inputPath);
  if (!isONNX && !freeSizes.empty()) {
    emitError(UnknownLoc::get(&context), "--free is for ONNX models");
    return EXIT_FAILURE;
  }
  OwningOpRef<ModuleOp> module =
      isONNX ? readONNX(context) : parseSourceFile<ModuleOp>(sources, &context);
  if (!module)
    return EXIT_FAILURE;
  // A failed export leaves an empty file, which must not pass a regression
  // test.
  auto findBody = [](FunctionOpInterface function) {
    return function.isExternal() ? WalkResult::skip() : WalkResult::interrupt();
  };
  if (!module->walk<WalkOrder::PreOrder>(findBody).wasInterrupted()) {
    emitError(UnknownLoc::get(&context), "there is no function to report on");
    return EXIT_FAILURE;
  }

  bool colours = outputPath == "-" && llvm::outs().has_colors() &&
                 !llvm::sys::Process::GetEnv("NO_COLOR");
  FailureOr<Report> report =
      createReport(*module, {format, llvm::join(bindings, ","), argumentTypes,
                             entry, colours, showsCosts});
  if (failed(report))
    return EXIT_FAILURE;
  llvm::ExitOnError("error: ")(writeFile(outputPath, report->text));
  return requiresExact && !report->isExact ? 2 : EXIT_SUCCESS;
}
