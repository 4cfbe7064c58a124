//===- LocalShapes.h - One op's rule over its own operands ----------------===//

#ifndef SHAPECALC_INTERFACES_LOCALSHAPES_H
#define SHAPECALC_INTERFACES_LOCALSHAPES_H

#include "shapecalc/Interfaces/DimEmitter.h"
#include "shapecalc/Interfaces/ShapeRuleOpInterface.h"
#include "shapecalc/Symbolic/DimContext.h"
#include "shapecalc/Symbolic/Substitution.h"

namespace mlir::shapecalc {
/// Whether `op` is there to state its conditions, as `assume` is. It has an
/// effect, so no pass erases it, and later ops may rely on them.
inline bool isAssumption(Operation *op) {
  return op->hasTrait<VerifiedByShapeRule>() && !isMemoryEffectFree(op);
}

/// Gives the sizes of values as formulas in a context of its own.
class SizeSource {
public:
  virtual ~SizeSource() = default;
  virtual Shape getShape(Value tensor) = 0;
  /// For a tensor that turns out to have such an axis.
  virtual Dim getExtent(Value tensor, int64_t axis) = 0;
  virtual Dim getSize(Value size) = 0;
  /// Whether the formula is in terms of names that the user knows.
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

  /// Asks the nearest producers, and takes their conditions to hold. That is
  /// right for a rewrite of the op, but not for deciding on its checks.
  explicit LocalShapes(ShapeRuleOpInterface op);
  /// Asks `source`. The symbols get names that are fit for a message.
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
  /// The sizes that the op needs to fit 64 bits: its results' extents, and
  /// others such as that of a padded input.
  SmallVector<Dim> getLimitedSizes() const;
  Source getSource(Dim symbol) const { return sources.at(symbol); }

  /// Expressions are simplified as if the op were valid until this is called.
  void forgetAssumptions() { symbols.forgetAssumptions(); }

  /// The same expression in the terms of the `SizeSource`.
  Dim getSourceFormula(Dim size) { return toSource(size); }
  Predicate getSourceFormula(Predicate predicate) {
    return toSource(predicate);
  }

  /// An emitter for expressions of this object, which must outlive it. It reads
  /// `operands`, if given, in place of the op's own.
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
