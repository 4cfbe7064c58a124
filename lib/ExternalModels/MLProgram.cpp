//===- MLProgram.cpp - Shape rules of the ml_program dialect --------------===//

#include "mlir/Dialect/MLProgram/IR/MLProgram.h"
#include "Views.h"
#include "shapecalc/ExternalModels/ExternalModels.h"

using namespace mlir;
using namespace mlir::ml_program;

void shapecalc::registerMLProgramShapeRuleExternalModels(
    DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, MLProgramDialect *) {
    attachShapeRule<upstream::declaredTypesRule, GlobalLoadConstOp,
                    GlobalLoadGraphOp, GlobalLoadOp, GlobalStoreGraphOp,
                    GlobalStoreOp, TokenOp>(*context);
  });
}
