//===- RuleInputs.h - An op's operands and clauses, for its rule ----------===//

#ifndef SHAPECALC_LIB_DIALECT_IR_RULEINPUTS_H
#define SHAPECALC_LIB_DIALECT_IR_RULEINPUTS_H

#include "shapecalc/Dialect/IR/Shapecalc.h"

namespace mlir::shapecalc {
class RuleInputs {
public:
  RuleInputs(ClausesAttr clauses, ValueRange operands, RuleContext &context)
      : clauses(clauses), context(context), operands(operands) {}

  /// Requires the op to be written in one of `forms`. All else relies on that.
  bool requireForm(ArrayRef<OpForm> forms);

  Shape getShape(size_t tensor = 0) const {
    return context.getShape(tensors[tensor]);
  }
  std::optional<Shape> getOptionalShape(size_t tensor) const {
    return tensor < tensors.size() ? std::optional(getShape(tensor))
                                   : std::nullopt;
  }

  Dim getSize(ClauseEntry entry) const {
    return entry.isValue
               ? context.getSize(operands[tensors.size() + entry.number])
               : entry.number;
  }
  SmallVector<Dim, 4> getSizes(Clause clause) const;
  std::optional<SmallVector<Dim, 4>> getOptionalSizes(Clause clause) const {
    return clauses.has(clause) ? std::optional(getSizes(clause)) : std::nullopt;
  }
  SmallVector<Padding, 3> getPadding() const;
  int64_t getAxis() const { return *clauses.getInteger(Clause::Axis); }
  WindowOptions getWindowOptions() const;

  Type getElementType(size_t tensor = 0) const {
    return cast<TensorType>(tensors[tensor].getType()).getElementType();
  }
  /// Requires some tensors to have one element type.
  void requireSharedElementType(ValueRange sharing) const;
  void requireIntegerElements(size_t tensor, const char *role) const;

  /// Adds a result of `out_dtype`, or else of `elementType`, or else with the
  /// first operand's elements. Returns that type.
  Type addResult(Shape shape, Type elementType = {}) const;
  void addResults(ArrayRef<Shape> shapes) const;

  ClausesAttr clauses;
  RuleContext &context;
  ValueRange tensors;

private:
  ValueRange operands;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_DIALECT_IR_RULEINPUTS_H
