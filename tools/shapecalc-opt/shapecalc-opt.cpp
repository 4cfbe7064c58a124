//===- shapecalc-opt.cpp - Runs passes on IR ------------------------------===//

#include "Input.h"
#include "Registration.h"
#include "StackGuard.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "shapecalc/Support/Files.h"
#include "llvm/Support/InitLLVM.h"

using namespace mlir;
using namespace mlir::shapecalc;

int main(int argc, char **argv) {
  llvm::InitLLVM init(argc, argv);
  DialectRegistry registry;
  registerToolDialects(registry);
  registerToolPasses();
  auto [inputPath, outputPath] = registerAndParseCLIOptions(
      argc, argv, "Shapes and accepted input sizes of convolutional networks\n",
      registry);
  auto config = MlirOptMainConfig::createFromCLOptions();
  if (config.shouldShowDialects() || config.shouldListPasses())
    return asMainReturnCode(
        MlirOptMain(argc, argv, inputPath, outputPath, registry));

  exitOnStackOverflow(inputPath);
  // `MlirOptMain` creates the context itself. This is the last hook before it
  // uses threads.
  config.setPassPipelineSetupFn([plain = config](PassManager &passes) {
    guardThreads(*passes.getContext());
    LogicalResult result = plain.setupPassPipeline(passes);
    loadUndeclaredDialects(passes);
    return result;
  });

  // MLIR's driver would delete the output file on a failure.
  auto input = llvm::ExitOnError()(readIRFile(inputPath, registry));
  LogicalResult result = failure();
  llvm::ExitOnError("error: ")(writeFile(outputPath, [&](raw_ostream &os) {
    return result = MlirOptMain(os, std::move(input), registry, config);
  }));
  return asMainReturnCode(result);
}
