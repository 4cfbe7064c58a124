//===- LocalShapes.h - One op's rule over its own operands ----------------===//

#ifndef SHAPECALC_INTERFACES_LOCALSHAPES_H
#define SHAPECALC_INTERFACES_LOCALSHAPES_H

#include "shapecalc/Interfaces/DimEmitter.h"
#include "shapecalc/Interfaces/ShapeRuleOpInterface.h"
#include "shapecalc/Symbolic/DimContext.h"

namespace mlir::shapecalc {
/// Runs an op's rule with a symbol for each unknown extent and `index` operand.
/// Reification, runtime checks, folds and lowerings all start from this.
///
/// A look at the nearest producers gives one symbol to sizes that must be
/// equal, and gives each symbol the bounds that are already ensured.
class LocalShapes : public RuleContext {
public:
  /// What a symbol stands for.
  struct Source {
    enum Kind : uint8_t { Size, Extent, Rank };
    Kind kind;
    Value value;
    int64_t axis = 0;
  };

  explicit LocalShapes(ShapeRuleOpInterface op);
  ~LocalShapes() override;

  Shape getShape(Value tensor) override;
  Dim getSize(Value size) override;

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
  Source getSource(Dim symbol) const { return sources.at(symbol); }

  /// Expressions are simplified as if the op were valid until this is called.
  void forgetAssumptions() { symbols.forgetAssumptions(); }
  /// The open conditions that the checks of nearby earlier ops don't cover.
  /// This forgets the assumptions, as one check must not rely on those after
  /// it.
  SmallVector<const Condition *> findUncheckedConditions();

  /// An emitter for expressions of this object, which must outlive it. It reads
  /// `operands`, if given, in place of the op's own.
  DimEmitter createEmitter(OpBuilder &builder, ValueRange operands = {}) const;

protected:
  Shape getExtentsAtRank(const Shape &shape, size_t rank) override;

private:
  class Producers;
  Dim getSymbol(Dim upstream, Source source);

  Operation *op;
  DimContext symbols;
  std::unique_ptr<Producers> producers;
  /// By what the size is in terms of the producers' operands.
  DenseMap<Dim, Dim> symbolsByMeaning;
  DenseMap<Dim, Source> sources;
  Resolution resolved;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_INTERFACES_LOCALSHAPES_H
