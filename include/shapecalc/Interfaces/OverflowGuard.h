//===- OverflowGuard.h - Catching arithmetic that wraps -------------------===//
//
// Formulas are over unbounded integers, but the `index` arithmetic emitted for
// them wraps at 64 bits. Sums and products stay correct modulo 2^64, so they
// only need an overflow check where they are compared, divided or returned.
//
// There are two kinds of check. For an extent `H`, `H + 1` has wrapped if and
// only if it is negative. `N * C * H` may wrap to any value, so it is compared
// with the same product in a wider integer type.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_INTERFACES_OVERFLOWGUARD_H
#define SHAPECALC_INTERFACES_OVERFLOWGUARD_H

#include "shapecalc/Interfaces/DimEmitter.h"
#include "shapecalc/Interfaces/SizeRanges.h"

namespace mlir::shapecalc {
class RuleContext;

/// Calls `visitPart` once for each subexpression that must not wrap, innermost
/// first.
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

/// Emits an overflow check for each of those that may wrap. Visit a formula
/// before emitting it, so that no division gets a wrapped operand.
class OverflowGuard : public OverflowVisitor {
public:
  /// No check is emitted for a size that `isKnownToFit`. `require` gets each
  /// size and an `i1` that is true if it has not wrapped, and asserts that.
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

/// Recovers the formula of a value wider than 64 bits that `OverflowGuard`
/// emitted. Returns unknown for any other arithmetic.
Dim evaluateWideInteger(Value value, RuleContext &context);
} // namespace mlir::shapecalc

#endif // SHAPECALC_INTERFACES_OVERFLOWGUARD_H
