//===- ResultEmitter.h - The sizes of an op's results as IR ---------------===//
//
// A reified size reads the operands with `tensor.dim`, and upstream's passes
// then resolve each of those on its own. Where a size needs two computed ones,
// as the result of a broadcast does, the paths would double with every such op.
// So from there on this follows the producers itself, each extent once.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_LIB_INTERFACES_RESULTEMITTER_H
#define SHAPECALC_LIB_INTERFACES_RESULTEMITTER_H

#include "shapecalc/Interfaces/LocalShapes.h"

namespace mlir::shapecalc {
class ResultEmitter {
public:
  /// `rule` is that of `op`. `operands` are read in place of the op's own.
  ResultEmitter(Operation *op, const LocalShapes &rule, OpBuilder &builder,
                ValueRange operands);

  /// Takes an extent of one of the rule's results.
  Value emit(Dim extent);

private:
  using Axis = std::pair<Value, int64_t>;

  /// The rule of the op that defines `tensor`, or null if it has no valid one.
  const LocalShapes *getRule(Value tensor);
  void resolve(Axis root);
  /// The operands' extents must have been resolved.
  Value emitResolved(Dim extent, const LocalShapes &owner);

  const LocalShapes &rule;
  OpBuilder &builder;
  Location location;
  DimEmitter local;
  bool followsProducers;
  DenseMap<Operation *, std::unique_ptr<LocalShapes>> rules;
  /// Null while the operands' extents are being resolved.
  DenseMap<Axis, Value> resolved;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_INTERFACES_RESULTEMITTER_H
