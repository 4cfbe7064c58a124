//===- Plugin.cpp - The dialect and the passes for mlir-opt ---------------===//

#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "shapecalc/Conversion/ToLinalg/Passes.h"
#include "shapecalc/Dialect/IR/Dialect.h"
#include "shapecalc/Dialect/Transforms/Passes.h"
#include "shapecalc/ExternalModels/ExternalModels.h"
#include "shapecalc/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::shapecalc;

extern "C" DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "shapecalc", SHAPECALC_VERSION,
          [](DialectRegistry *registry) {
            registry->insert<ShapecalcDialect>();
            registerAllShapeRuleExternalModels(*registry);
          }};
}

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "shapecalc", SHAPECALC_VERSION, [] {
            registerDecompositionPasses();
            registerShapeInferencePasses();
            registerToLinalgPasses();
          }};
}
