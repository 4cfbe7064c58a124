//===- shapecalc-translate.cpp - Prints models as IR ----------------------===//

#include "Diagnostics.h"
#include "ExternalData.h"
#include "ImportFlags.h"
#include "Input.h"
#include "StackGuard.h"
#include "shapecalc/ONNX/IR/Dialect.h"
#include "shapecalc/Support/Files.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace mlir::shapecalc;
namespace cl = llvm::cl;

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  cl::OptionCategory category("shapecalc-translate options");
  cl::opt<std::string> inputPath(cl::Positional, cl::desc("<model>"),
                                 cl::init("-"), cl::cat(category));
  cl::opt<std::string> outputPath("o", cl::desc("Where to write the IR"),
                                  cl::value_desc("file"), cl::init("-"),
                                  cl::cat(category));
  cl::opt<bool> isONNX("import-onnx", cl::desc("Read an ONNX model"),
                       cl::Required, cl::ValueDisallowed, cl::cat(category));
  ImportFlags importFlags(category);
  cl::HideUnrelatedOptions(category);
  cl::ParseCommandLineOptions(argc, argv, "Prints a model as shapecalc IR\n");

  exitOnStackOverflow(inputPath);
  llvm::ExitOnError()(checkKeepsInput(outputPath, inputPath));
  auto file = llvm::ExitOnError()(readFile(inputPath));
  MLIRContext context(MLIRContext::Threading::DISABLED);
  llvm::SourceMgr sources;
  ModelDiagnosticHandler handler(sources, &context, inputPath);
  std::optional<Model> model = Model::readONNX(
      std::move(file), &context,
      llvm::ExitOnError()(importFlags.getOptions(inputPath, outputPath)));
  if (!model || failed(onnx::inferElementTypes(model->getModule())))
    return EXIT_FAILURE;
  llvm::ExitOnError()(checkKeepsExternalData(*model, inputPath, outputPath));

  llvm::ExitOnError("error: ")(writeFile(outputPath, [&](raw_ostream &os) {
    model->getModule().print(
        os,
        OpPrintingFlags().enableDebugInfo().useLocalScope().assumeVerified());
    os << '\n';
    return success();
  }));
  return EXIT_SUCCESS;
}
