//===- ResultEmitter.h - The sizes of an op's results as IR ---------------===//
//
// A reified size normally reads its operands with `tensor.dim`, and upstream's
// passes then resolve each `tensor.dim` separately. The result of a broadcast
// needs both of its operands, so in a chain of residual blocks the emitted IR
// would double at each block. For such an op, this class resolves the
// producers' extents itself, and emits each only once.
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

  /// `extent` must be an extent of one of the rule's results.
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
