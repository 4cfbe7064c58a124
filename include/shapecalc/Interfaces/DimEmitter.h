//===- DimEmitter.h - Sizes as index arithmetic ---------------------------===//

#ifndef SHAPECALC_INTERFACES_DIMEMITTER_H
#define SHAPECALC_INTERFACES_DIMEMITTER_H

#include "mlir/IR/Builders.h"
#include "shapecalc/Symbolic/Dim.h"

#include <functional>

namespace mlir::shapecalc {
/// Emits `arith` ops for expressions, with each subexpression emitted once.
/// Values are reused, so the insertion point may only move to places that the
/// earlier values dominate.
class DimEmitter {
public:
  using SymbolEmitter = std::function<Value(Dim symbol)>;

  DimEmitter(OpBuilder &builder, Location location, SymbolEmitter emitSymbol)
      : builder(builder), location(location),
        emitSymbol(std::move(emitSymbol)) {}

  static bool canEmit(Dim dim) { return dim.isConstant() || dim.isSymbolic(); }

  /// An attribute for a constant, and otherwise an `index` value.
  OpFoldResult emit(Dim dim);
  SmallVector<OpFoldResult> emit(ArrayRef<Dim> dims);
  Value emitValue(Dim dim);
  /// An `i1`. The predicate must not be unknown.
  Value emitTruth(Predicate predicate);

private:
  Value emitAtom(Dim atom);
  Value emitSum(Dim sum);
  Value emitComparison(Predicate comparison);
  template <typename Op> Value emitChain(ArrayRef<Dim> operands);

  OpBuilder &builder;
  Location location;
  SymbolEmitter emitSymbol;
  DenseMap<Dim, Value> sizes;
  DenseMap<Predicate, Value> truths;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_INTERFACES_DIMEMITTER_H
