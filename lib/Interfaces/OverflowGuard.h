//===- OverflowGuard.h - Catching arithmetic that wraps -------------------===//
//
// A stride or a padding that is known only at run time may be any 64-bit value,
// so the `index` arithmetic on it can wrap. Sums and products are right modulo
// 2^64. It is enough, then, to check them where they are compared, divided or
// returned, against the same arithmetic in an integer that is wide enough.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_LIB_INTERFACES_OVERFLOWGUARD_H
#define SHAPECALC_LIB_INTERFACES_OVERFLOWGUARD_H

#include "shapecalc/Interfaces/LocalShapes.h"
#include "llvm/ADT/DynamicAPInt.h"

namespace mlir::shapecalc {
class OverflowGuard {
public:
  /// `require` is given an `i1` that is true if a size has not wrapped.
  OverflowGuard(const LocalShapes &rule, DimEmitter &emitter,
                OpBuilder &builder, Location location,
                function_ref<void(Value)> require)
      : rule(rule), emitter(emitter), builder(builder), location(location),
        require(require) {}

  /// Checks what the emitter would compute for this, from the inside out, so
  /// that no division sees a wrapped number.
  void guard(Dim size);
  void guard(Predicate predicate);

private:
  /// The exact values that an expression can have.
  struct Range {
    llvm::DynamicAPInt lower, upper;
    bool dependsOnClause = false;
  };

  /// Also guards each operand of a comparison or a division within `size`.
  Range getRange(Dim size);
  Range computeRange(Dim size);
  Range getBranchRange(Dim branch, Predicate condition);
  Value emitWide(Dim size, Type type);

  const LocalShapes &rule;
  DimEmitter &emitter;
  OpBuilder &builder;
  Location location;
  function_ref<void(Value)> require;
  /// By expression, without its offset.
  DenseMap<Dim, Range> ranges;
  DenseMap<std::pair<Dim, Type>, Value> wideValues;
  DenseSet<Predicate> guardedPredicates;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_INTERFACES_OVERFLOWGUARD_H
