//===- AttachShapeRule.h - Rules for ops defined elsewhere ----------------===//

#ifndef SHAPECALC_INTERFACES_ATTACHSHAPERULE_H
#define SHAPECALC_INTERFACES_ATTACHSHAPERULE_H

#include "shapecalc/Interfaces/ShapeRuleOpInterface.h"

namespace mlir::shapecalc {
namespace detail {
template <auto Rule, typename Op>
struct FunctionModel
    : ShapeRuleOpInterface::ExternalModel<FunctionModel<Rule, Op>, Op> {
  void applyShapeRule(Operation *op, RuleContext &context) const {
    if constexpr (std::is_void_v<decltype(Rule(cast<Op>(op), context))>)
      Rule(cast<Op>(op), context);
    else
      context.addResult(Rule(cast<Op>(op), context));
  }
};
} // namespace detail

/// Makes the function `Rule` the shape rule of `Ops`, whose dialect must be
/// loaded. It takes the op and a `RuleContext &`, and either returns the shape
/// of the only result or adds the results itself.
template <auto Rule, typename... Ops>
void attachShapeRule(MLIRContext &context) {
  (Ops::template attachInterface<detail::FunctionModel<Rule, Ops>>(context),
   ...);
}
} // namespace mlir::shapecalc

#endif // SHAPECALC_INTERFACES_ATTACHSHAPERULE_H
