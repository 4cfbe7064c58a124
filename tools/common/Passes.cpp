//===- Passes.cpp - The passes of the programs ----------------------------===//

#include "mlir/Dialect/Affine/Transforms/Passes.h"
#include "Registration.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/Bufferization/Transforms/Passes.h"
#include "mlir/Dialect/Func/Transforms/Passes.h"
#include "mlir/Dialect/Linalg/Passes.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"
#include "mlir/Dialect/SCF/Transforms/Passes.h"
#include "mlir/Dialect/Shape/Transforms/Passes.h"
#include "mlir/Dialect/Tensor/Transforms/Passes.h"
#include "mlir/Dialect/Tosa/Transforms/Passes.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "shapecalc/Conversion/ToLinalg/Passes.h"
#include "shapecalc/Dialect/Transforms/Passes.h"
#include "shapecalc/Transforms/Passes.h"

void mlir::shapecalc::registerToolPasses() {
  registerDecompositionPasses();
  registerShapeInferencePasses();
  registerToLinalgPasses();

  registerTransformsPasses();
  affine::registerAffinePasses();
  arith::registerArithPasses();
  bufferization::registerBufferizationPasses();
  func::registerFuncPasses();
  registerLinalgPasses();
  memref::registerMemRefPasses();
  registerSCFPasses();
  registerShapePasses();
  tensor::registerTensorPasses();
  tosa::registerTosaPasses();
}

// Some upstream passes create ops of a dialect that they don't declare, and
// crash unless it is already loaded. `--generate-runtime-verification` does so
// with `scf`. Loading every dialect is slow, so skip it if all the passes are
// known to declare theirs.
void mlir::shapecalc::loadUndeclaredDialects(PassManager &passes) {
  if (!llvm::all_of(passes.getPasses(), [](Pass &pass) {
        StringRef name = pass.getArgument();
        return name.contains("shapecalc") || name == "canonicalize" ||
               name == "cse";
      }))
    passes.getContext()->loadAllAvailableDialects();
}
