//===- ExternalModels.h - Shape rules for upstream's ops ------------------===//
//
// Each function attaches `ShapeRuleOpInterface` to the ops of one dialect, so
// that inference, the analysis and the report understand them. How those ops
// verify, fold and lower stays as upstream defines it.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_EXTERNALMODELS_EXTERNALMODELS_H
#define SHAPECALC_EXTERNALMODELS_EXTERNALMODELS_H

namespace mlir {
class DialectRegistry;
namespace shapecalc {
void registerAffineShapeRuleExternalModels(DialectRegistry &registry);
void registerBufferizationShapeRuleExternalModels(DialectRegistry &registry);
void registerLinalgShapeRuleExternalModels(DialectRegistry &registry);
void registerMemRefShapeRuleExternalModels(DialectRegistry &registry);
void registerMLProgramShapeRuleExternalModels(DialectRegistry &registry);
void registerShapeDialectShapeRuleExternalModels(DialectRegistry &registry);
void registerTensorShapeRuleExternalModels(DialectRegistry &registry);
void registerTosaShapeRuleExternalModels(DialectRegistry &registry);
void registerVectorShapeRuleExternalModels(DialectRegistry &registry);

/// Lets integer range analysis bound a `tensor.dim` by the rule of the op that
/// defines the tensor, such as an `assume`.
void registerTensorDimRanges(DialectRegistry &registry);

inline void registerAllShapeRuleExternalModels(DialectRegistry &registry) {
  registerAffineShapeRuleExternalModels(registry);
  registerBufferizationShapeRuleExternalModels(registry);
  registerLinalgShapeRuleExternalModels(registry);
  registerMemRefShapeRuleExternalModels(registry);
  registerMLProgramShapeRuleExternalModels(registry);
  registerShapeDialectShapeRuleExternalModels(registry);
  registerTensorDimRanges(registry);
  registerTensorShapeRuleExternalModels(registry);
  registerTosaShapeRuleExternalModels(registry);
  registerVectorShapeRuleExternalModels(registry);
}
} // namespace shapecalc
} // namespace mlir

#endif // SHAPECALC_EXTERNALMODELS_EXTERNALMODELS_H
