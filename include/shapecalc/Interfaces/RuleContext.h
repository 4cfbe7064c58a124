//===- RuleContext.h - What an op's rule reads and writes -----------------===//

#ifndef SHAPECALC_INTERFACES_RULECONTEXT_H
#define SHAPECALC_INTERFACES_RULECONTEXT_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/OpDefinition.h"
#include "shapecalc/Rules/Facts.h"
#include "shapecalc/Rules/Findings.h"
#include <forward_list>

namespace mlir::shapecalc {
class ShapeRuleOpInterface;

/// As `getElementTypeOrSelf`, but spares a tensor the lookup of `ShapedType`.
Type getElementsOrSelf(Type type);

/// The extents that a tensor type states.
Shape getTypeShape(Type type);

/// The tensor `type` with the rank and the constant extents that `shape` adds.
/// It keeps its element type and encoding.
Type refineType(Type type, const Shape &shape);

/// What an op's rule reads its operands from, and writes its results to, during
/// one call. This class answers from types and constants. Each consumer of
/// rules overrides the getters to supply more, or less.
class RuleContext : public Findings {
public:
  struct Result {
    Shape shape;
    /// Null if the rule leaves it to the op's author.
    Type elementType;
    /// Null if the rule gives only a shape.
    Facts *facts = nullptr;
  };

  virtual Shape getShape(Value tensor);
  /// The value of an `index` or an integer.
  virtual Dim getSize(Value size);
  /// The value of an `i1`.
  virtual Predicate getTruth(Value condition);

  /// All that is known of a value of any type. A scalar has rank 0 and one
  /// element. The reference is valid as long as this context.
  virtual const Facts &getFacts(Value value);
  /// The analysis reuses an op's answer for ops whose operands have the same
  /// facts. A rule that has looked at the ops before its own must forbid that.
  virtual void forbidReuse() {}

  /// Records the symbol that a rule created for an unknown element, so that the
  /// other users of `tensor` get the same symbol.
  virtual void nameElement(Value tensor, size_t position, Dim symbol) {}

  /// Analyses a single-block region of the rule's own op, and returns the facts
  /// of its terminator's operands, or nothing if the region always fails.
  /// Regions that a rule does not run are analysed as if they may or may not
  /// run.
  virtual std::optional<std::vector<Facts>>
  runRegion(Region &region, ArrayRef<Facts> arguments, const RegionRun &run);

  /// The counter of `RegionRun::loops[position]`, while `loop` is in
  /// `runRegion`.
  virtual Dim getCounter(Operation *loop, size_t position) {
    return Dim::unknown();
  }

  /// Records that `isInRange` is covered by `Assumption::InputIndices`. An
  /// earlier assertion of the same bounds then doesn't make the answer inexact.
  virtual void noteAssumedRange(Predicate isInRange) {}

  using Findings::requireIndices;
  /// Requires a scalar, or each element of a tensor, to be an index of an axis.
  void requireIndices(Value indices, Dim extent, size_t axis);

  SmallVector<Shape, 2> getShapes(ValueRange tensors);
  SmallVector<Dim, 4> getSizes(ArrayRef<OpFoldResult> sizes);

  /// Requires the element type of `tensor`, and returns whether it matches.
  bool requireElementType(Value tensor, Type expected, const char *role);

  /// How many results the op declares. Nothing while it is being built.
  std::optional<size_t> getDeclaredResultCount() const {
    return declaredTypes ? std::optional(declaredTypes->size()) : std::nullopt;
  }
  /// The declared shape of the op's result. Unranked unless it declares exactly
  /// one.
  Shape getDeclaredShape() const {
    return getDeclaredResultCount() == 1U ? getTypeShape(declaredTypes->front())
                                          : Shape::unranked();
  }

  /// If `elementType` is null, the verifier accepts any, and builders use that
  /// of the first operand.
  void addResult(Shape shape, Type elementType = {}) {
    results.push_back({std::move(shape), elementType});
  }

  /// For a result of which more is known than its shape, or that is a scalar or
  /// a container.
  void addFacts(Facts facts, Type elementType = {}) {
    Facts &own = keep(std::move(facts));
    results.push_back({own.shape, elementType, &own});
  }

  /// Calls the rule, and adds what the declared types say to its results.
  /// Returns false if a condition is known to be false.
  bool run(ShapeRuleOpInterface op);
  bool run(function_ref<void()> rule, std::optional<TypeRange> declared);

  ArrayRef<Result> getResults() const { return results; }

protected:
  Facts &keep(Facts facts) { return kept.emplace_front(std::move(facts)); }

private:
  void mergeDeclaredType(size_t index, Type declared);

  SmallVector<Result, 1> results;
  /// Valid while the rule runs.
  std::optional<TypeRange> declaredTypes;
  std::forward_list<Facts> kept;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_INTERFACES_RULECONTEXT_H
