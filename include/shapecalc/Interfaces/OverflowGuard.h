//===- OverflowGuard.h - Catching arithmetic that wraps -------------------===//
//
// Formulas are exact, but the `index` arithmetic that is emitted for them wraps
// at 64 bits. Sums and products are still right modulo 2^64, so it is enough to
// check them where they are compared, divided or returned. `H + 1` has wrapped
// if it is negative. `N * C * H` is compared with the same product in a wider
// integer type.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_INTERFACES_OVERFLOWGUARD_H
#define SHAPECALC_INTERFACES_OVERFLOWGUARD_H

#include "shapecalc/Interfaces/DimEmitter.h"
#include "shapecalc/Interfaces/SizeRanges.h"

namespace mlir::shapecalc {
class RuleContext;

/// Lists the parts of formulas that must not wrap, inner parts first and each
/// only once. A subclass says what to do with them.
class OverflowVisitor {
public:
  virtual ~OverflowVisitor() = default;
  void visit(Dim size);
  void visit(Predicate predicate);

protected:
  virtual void visitPart(Dim part) = 0;

private:
  void visitOperands(Dim size);

  DenseSet<Dim> visitedParts, visitedAtoms;
  DenseSet<Predicate> visitedPredicates;
};

/// Emits a check for each such part that may wrap. Visit a formula before it is
/// emitted, so that no division sees a wrapped number.
class OverflowGuard : public OverflowVisitor {
public:
  /// `isKnownToFit` may spare a check. `require` is given an `i1` that is true
  /// unless the size has wrapped.
  OverflowGuard(DimEmitter &emitter, OpBuilder &builder, Location location,
                function_ref<bool(Dim)> isKnownToFit,
                function_ref<void(Value, Dim)> require)
      : emitter(emitter), builder(builder), location(location),
        isKnownToFit(isKnownToFit), require(require) {}

  /// What the checks so far have established. The caller may add to it.
  SizeRanges &getRanges() { return ranges; }

private:
  void visitPart(Dim part) override;
  void guardScaling(Dim scaled);
  Value emitWide(Dim size, Type type);

  DimEmitter &emitter;
  OpBuilder &builder;
  Location location;
  function_ref<bool(Dim)> isKnownToFit;
  function_ref<void(Value, Dim)> require;
  SizeRanges ranges;
  DenseMap<std::pair<Dim, Type>, Value> wideValues;
};

/// Reads back the formula of an integer of more than 64 bits, as the guard
/// computes one. Unknown for any other arithmetic.
Dim evaluateWideInteger(Value value, RuleContext &context);
} // namespace mlir::shapecalc

#endif // SHAPECALC_INTERFACES_OVERFLOWGUARD_H
