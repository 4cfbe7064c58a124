//===- LoopNest.h - Building a linalg.generic -----------------------------===//

#ifndef SHAPECALC_LIB_CONVERSION_TOLINALG_LOOPNEST_H
#define SHAPECALC_LIB_CONVERSION_TOLINALG_LOOPNEST_H

#include "Lowering.h"

namespace mlir::shapecalc::lowering {
using Subscripts = SmallVector<AffineExpr>;

/// A parallel loop for each axis of a result, around any reductions.
///
/// Subscripts may hold run-time sizes. An operand whose subscripts are fit for
/// an indexing map gets one, and any other is read with `tensor.extract`.
class LoopNest {
public:
  /// Given an element of each tensor that is read, and then of each result.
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

  /// Only within a body.
  Scalar evaluate(AffineExpr subscript);
  SmallVector<Scalar> evaluate(ArrayRef<AffineExpr> subscripts);

  Tensor compute(Type elementType, Body body);
  Tensor accumulate(const Tensor &initial, Body body);
  Tensors accumulateAll(ArrayRef<Tensor> initial, ListBody body);
  /// The one tensor that is read.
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
