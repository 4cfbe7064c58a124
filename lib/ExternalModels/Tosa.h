//===- Tosa.h - What the rules of TOSA share ------------------------------===//

#ifndef SHAPECALC_LIB_EXTERNALMODELS_TOSA_H
#define SHAPECALC_LIB_EXTERNALMODELS_TOSA_H

#include "Views.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"

namespace mlir::shapecalc::tosa_rules {
/// Requires every extent to be at least 1, and returns the shape.
Shape nonEmpty(Checks &checks, Shape shape, const char *role);

/// The shape of an operand, which is required to be non-empty.
Shape read(RuleContext &context, Value tensor, const char *role = "the input",
           std::optional<size_t> rank = std::nullopt);

/// The shapes of operands that must all have the same rank.
SmallVector<Shape> readAtOneRank(RuleContext &context, ValueRange tensors);

/// Zero points, shifts and the values to pad with have the shape `[1]`.
void requireScalars(RuleContext &context, ValueRange tensors);

/// The entries of a `!tosa.shape`.
SmallVector<Dim> readList(RuleContext &context, Value list);

template <typename Range> SmallVector<Padding> pairUp(Range &&ends) {
  SmallVector<Padding> padding;
  for (size_t low = 0; low + 1 < ends.size(); low += 2)
    padding.emplace_back(ends[low], ends[low + 1]);
  return padding;
}

void requireInRange(Checks &checks, const char *what, Dim least, Dim most,
                    Dim value);

/// Whether the module of `op` targets TOSA's level 8K.
bool isAtLevel8K(Operation *op);

/// Requires the tensors of `op`, whose rule has run, to be small enough for its
/// level.
void requireLevel(Operation *op, RuleContext &context);

template <auto Rule, typename Op>
void applyAtLevel(Op op, RuleContext &context) {
  if constexpr (std::is_void_v<decltype(Rule(op, context))>)
    Rule(op, context);
  else
    context.addResult(Rule(op, context));
  requireLevel(op, context);
}

/// As `attachShapeRule`, with the limits of the level added.
template <auto Rule, typename... Ops> void attach(MLIRContext &context) {
  (attachShapeRule<applyAtLevel<Rule, Ops>, Ops>(context), ...);
}

void attachControlFlowRules(MLIRContext &context);
void attachListRules(MLIRContext &context);
void attachMovementRules(MLIRContext &context);
void attachWindowRules(MLIRContext &context);
} // namespace mlir::shapecalc::tosa_rules

#endif // SHAPECALC_LIB_EXTERNALMODELS_TOSA_H
