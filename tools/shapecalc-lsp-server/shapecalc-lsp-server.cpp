//===- shapecalc-lsp-server.cpp - The language server ---------------------===//

#include "Registration.h"
#include "mlir/IR/DialectRegistry.h"
#include "mlir/Tools/mlir-lsp-server/MlirLspServerMain.h"
#include "llvm/Support/LogicalResult.h"
#include "llvm/Support/thread.h"

int main(int argc, char **argv) {
  mlir::DialectRegistry registry;
  mlir::shapecalc::registerToolDialects(registry);

  // MLIR's server has no hook to reject deep nesting, so give its parser a huge
  // stack. Only the pages that it touches take memory.
  std::optional<unsigned> stackBytes = 1U << 30;
  bool hasFailed = true;
  llvm::thread(stackBytes, [&] {
    hasFailed = mlir::failed(mlir::MlirLspServerMain(argc, argv, registry));
  }).join();
  return hasFailed;
}
