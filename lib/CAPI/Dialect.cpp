//===- Dialect.cpp - The dialect and the passes in the C API --------------===//

#include "shapecalc-c/Dialect.h"
#include "mlir/CAPI/Registration.h"
#include "shapecalc/Conversion/ToLinalg/Passes.h"
#include "shapecalc/Dialect/IR/Shapecalc.h"
#include "shapecalc/Dialect/Transforms/Passes.h"
#include "shapecalc/ExternalModels/ExternalModels.h"
#include "shapecalc/Transforms/Passes.h"
#include <mutex>

using namespace mlir;
using namespace mlir::shapecalc;

MLIR_DEFINE_CAPI_DIALECT_REGISTRATION(Shapecalc, shapecalc, ShapecalcDialect)

void shapecalcRegisterDialects(MlirDialectRegistry registry) {
  unwrap(registry)->insert<ShapecalcDialect>();
  registerAllShapeRuleExternalModels(*unwrap(registry));
}

void shapecalcRegisterPasses() {
  // MLIR's table of passes has no lock.
  static std::once_flag once;
  std::call_once(once, [] {
    registerDecompositionPasses();
    registerShapeInferencePasses();
    registerToLinalgPasses();
  });
}
