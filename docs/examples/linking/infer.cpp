//===- infer.cpp - Prints a network with its shapes inferred --------------===//

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "shapecalc/Dialect/IR/Dialect.h"
#include "shapecalc/Transforms/Passes.h"

using namespace mlir;

int main(int argc, char **argv) {
  MLIRContext context;
  context.loadDialect<func::FuncDialect, shapecalc::ShapecalcDialect>();
  auto module = parseSourceFile<ModuleOp>(argc > 1 ? argv[1] : "-", &context);

  PassManager passes(&context);
  passes.addPass(shapecalc::createInferShapesPass());
  if (!module || failed(passes.run(*module)))
    return EXIT_FAILURE;
  module->print(llvm::outs());
}
