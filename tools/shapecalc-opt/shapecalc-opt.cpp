//===- shapecalc-opt.cpp - Runs passes on IR ------------------------------===//

#include "Input.h"
#include "Registration.h"
#include "StackGuard.h"
#include "VerifyOnce.h"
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
  auto input = llvm::ExitOnError()(readIRFile(inputPath, registry));
  // `MlirOptMain` creates the context itself. This hook runs after parsing, and
  // before threads are used.
  config.setPassPipelineSetupFn(
      [plain = config, file = input.get()](PassManager &passes) {
        // From here on only a diagnostic reads the text, so its pages can go.
        if (plain.inputSplitMarker().empty())
          releasePages(*file);
        guardThreads(*passes.getContext());
        LogicalResult result = plain.setupPassPipeline(passes);
        loadUndeclaredDialects(passes);
        verifyOutputOnce(passes, plain);
        return result;
      });

  // MLIR's driver would delete the output file on a failure.
  LogicalResult result = failure();
  llvm::ExitOnError("error: ")(writeFile(outputPath, [&](raw_ostream &os) {
    return result = MlirOptMain(os, std::move(input), registry, config);
  }));
  return asMainReturnCode(result);
}
