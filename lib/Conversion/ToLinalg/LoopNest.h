//===- LoopNest.h - Building a linalg.generic -----------------------------===//

#ifndef SHAPECALC_LIB_CONVERSION_TOLINALG_LOOPNEST_H
#define SHAPECALC_LIB_CONVERSION_TOLINALG_LOOPNEST_H

#include "Lowering.h"

namespace mlir::shapecalc::lowering {
using Subscripts = SmallVector<AffineExpr>;

/// Builds a `linalg.generic` with a parallel loop for each axis of the result,
/// around any reductions.
///
/// Subscripts may contain run-time sizes. An operand gets an indexing map if
/// its subscripts allow one, and is otherwise read with `tensor.extract`.
class LoopNest {
public:
  /// A body gets an element of each tensor that is read, and then of each
  /// result.
  using Body = function_ref<Scalar(ArrayRef<Scalar>)>;
  using ListBody = function_ref<SmallVector<Scalar, 2>(ArrayRef<Scalar>)>;

  LoopNest(Lowering &l, const Shape &result)
      : l(l), result(result), loops(result) {}

  /// The loops over the result.
  Subscripts getAxes() const;
  AffineExpr addReduction(Dim extent);
  /// `size` for use in subscripts.
  AffineExpr lift(Dim size);
  /// The subscripts that broadcast `shape` to `rank` axes of the result.
  Subscripts broadcast(ArrayRef<Dim> shape, size_t rank);
  void read(const Tensor &tensor, ArrayRef<AffineExpr> subscripts);

  /// Computes subscripts as `index` values. Only call these inside a body.
  Scalar evaluate(AffineExpr subscript);
  SmallVector<Scalar> evaluate(ArrayRef<AffineExpr> subscripts);

  Tensor compute(Type elementType, Body body);
  Tensor accumulate(const Tensor &initial, Body body);
  Tensors accumulateAll(ArrayRef<Tensor> initial, ListBody body);
  /// Copies the one tensor that is read, converting its elements.
  Tensor copy(Type elementType);
  /// Adds the products of the two tensors that are read, in `initial`'s type.
  Tensor multiplyAdd(const Tensor &initial);

private:
  struct Read {
    Tensor tensor;
    Subscripts subscripts;
    bool hasMap;
  };
  AffineMap getMap(ArrayRef<AffineExpr> subscripts) const;

  Lowering &l;
  Shape result, loops;
  SmallVector<Value> symbols;
  SmallVector<Read, 2> reads;
};
} // namespace mlir::shapecalc::lowering

#endif // SHAPECALC_LIB_CONVERSION_TOLINALG_LOOPNEST_H
