//===- LocalShapes.h - One op's rule over its own operands ----------------===//

#ifndef SHAPECALC_INTERFACES_LOCALSHAPES_H
#define SHAPECALC_INTERFACES_LOCALSHAPES_H

#include "shapecalc/Interfaces/DimEmitter.h"
#include "shapecalc/Interfaces/ShapeRuleOpInterface.h"
#include "shapecalc/Symbolic/DimContext.h"
#include "shapecalc/Symbolic/Substitution.h"

namespace mlir::shapecalc {
/// Whether `op` exists to enforce its conditions, as `assume` does. Such an op
/// has a side effect, so no pass erases it, and later ops may rely on it.
inline bool isAssumption(Operation *op) {
  return op->hasTrait<VerifiedByShapeRule>() && !isMemoryEffectFree(op);
}

/// Supplies `LocalShapes` with formulas for the sizes of values. The formulas
/// belong to the source's own `DimContext`.
class SizeSource {
public:
  virtual ~SizeSource() = default;
  virtual Shape getShape(Value tensor) = 0;
  /// An extent of an unranked tensor, once the rule has required a rank.
  virtual Dim getExtent(Value tensor, int64_t axis) = 0;
  virtual Dim getSize(Value size) = 0;
  /// Whether `size` depends only on the function's input sizes, so that a
  /// message can show it by their names.
  virtual bool isOfInputs(Dim size) const { return false; }
};

/// Runs an op's rule with a symbol for each unknown extent and `index` operand.
/// Reification, runtime checks, folds and lowerings all start from this.
///
/// A `SizeSource` tells which of those sizes are equal, so that they can share
/// a symbol, and what bounds they have.
class LocalShapes : public RuleContext {
public:
  /// What a symbol stands for.
  struct Source {
    enum Kind : uint8_t { Size, Extent, Rank };
    Kind kind;
    Value value;
    int64_t axis = 0;
  };

  /// Takes its sizes from the op's nearest producers, and assumes that those
  /// are valid. Use this to rewrite the op, but never to leave out its checks.
  explicit LocalShapes(ShapeRuleOpInterface op);
  /// Takes its sizes from `source`, and names the symbols for use in messages.
  LocalShapes(ShapeRuleOpInterface op, SizeSource &source);
  ~LocalShapes() override;

  Shape getShape(Value tensor) override;
  Dim getSize(Value size) override;

  Operation *getOperation() const { return op; }
  /// False if the op is known to be invalid. It then has no result shapes.
  bool isValid() const { return !getFailure(); }
  /// Whether the op is valid whatever the unknown sizes are.
  bool isAlwaysValid() const {
    return isValid() && isComplete() && getOpenConditions().empty();
  }
  const Shape &getResultShape(size_t index = 0) const {
    return getResults()[index].shape;
  }
  const Resolution &getResolved() const { return resolved; }
  /// The sizes that must fit 64 bits for the op to be valid: its results'
  /// extents, and intermediate sizes such as that of a padded input.
  SmallVector<Dim> getLimitedSizes() const;
  Source getSource(Dim symbol) const { return sources.at(symbol); }

  /// Until this is called, expressions are simplified as if the op's conditions
  /// held.
  void forgetAssumptions() { symbols.forgetAssumptions(); }

  /// Translates an expression into the symbols of the `SizeSource`.
  Dim getSourceFormula(Dim size) { return toSource(size); }
  Predicate getSourceFormula(Predicate predicate) {
    return toSource(predicate);
  }

  /// Creates an emitter for this object's expressions, which must not outlive
  /// it. The emitter reads sizes from `operands`, if given, in place of the
  /// op's operands.
  DimEmitter createEmitter(OpBuilder &builder, ValueRange operands = {}) const;

protected:
  Shape getExtentsAtRank(const Shape &shape, size_t rank) override;

private:
  Dim getSymbol(Dim formula, Source source);
  std::string getName(Dim formula, Source source);

  Operation *op;
  DimContext symbols;
  /// Null if the caller gave a source.
  std::unique_ptr<SizeSource> producers;
  SizeSource &sizeSource;
  DenseMap<Dim, Dim> symbolsOfFormulas;
  Substitution toSource;
  DenseMap<Value, unsigned> operandNumbers;
  DenseMap<Dim, Source> sources;
  Resolution resolved;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_INTERFACES_LOCALSHAPES_H
