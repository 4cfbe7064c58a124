//===- RuleContext.h - What an op's rule reads and writes -----------------===//

#ifndef SHAPECALC_INTERFACES_RULECONTEXT_H
#define SHAPECALC_INTERFACES_RULECONTEXT_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/OpDefinition.h"
#include "shapecalc/Rules/Checks.h"

namespace mlir::shapecalc {
class ShapeRuleOpInterface;

/// The extents that a tensor type states.
Shape getTypeShape(Type type);

/// The tensor `type` with the rank and the constant extents that `shape` adds.
/// It keeps its element type and encoding.
Type refineType(Type type, const Shape &shape);

/// One call of an op's rule. This class knows what types and constants tell;
/// each consumer that knows more, or less, overrides the three getters.
class RuleContext : public Checks {
public:
  struct Result {
    Shape shape;
    /// Null if the rule leaves it to the op's author.
    Type elementType;
  };

  virtual Shape getShape(Value tensor);
  /// The value of an `index` or an integer.
  virtual Dim getSize(Value size);
  /// The value of an `i1`.
  virtual Predicate getTruth(Value condition);

  SmallVector<Shape, 2> getShapes(ValueRange tensors);
  SmallVector<Dim, 4> getSizes(ArrayRef<OpFoldResult> sizes);

  /// Returns false, having failed the rule, unless `tensor` has such elements.
  bool requireElementType(Value tensor, Type expected, const char *role);

  /// How many results the op declares. Nothing while it is being built.
  std::optional<size_t> getDeclaredResultCount() const { return declaredCount; }

  /// Without an element type, a result may be declared with any, and is built
  /// with the first operand's.
  void addResult(Shape shape, Type elementType = {}) {
    results.push_back({std::move(shape), elementType});
  }

  /// Calls the rule, and adds what the declared types say to its results.
  /// Returns false if a condition is known to be false.
  bool run(ShapeRuleOpInterface op);
  bool run(function_ref<void()> rule, std::optional<TypeRange> declared);

  ArrayRef<Result> getResults() const { return results; }

private:
  void mergeDeclaredType(size_t index, Type declared);

  SmallVector<Result, 1> results;
  std::optional<size_t> declaredCount;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_INTERFACES_RULECONTEXT_H
