//===- Images.h - Layouts and windows -------------------------------------===//

#ifndef SHAPECALC_LIB_CONVERSION_TOLINALG_IMAGES_H
#define SHAPECALC_LIB_CONVERSION_TOLINALG_IMAGES_H

#include "LoopNest.h"

namespace mlir::shapecalc::lowering {
/// Converts `tensor` from `layout` to the axis order `order`, without blocks.
Tensor readLayout(Lowering &l, const Tensor &tensor, const Layout &layout,
                  ArrayRef<int64_t> order);
/// An operand as `[O, I, k..]`.
Tensor readFilter(Lowering &l, size_t operand);

/// Converts an op's images between their layouts and the `ImageOrder` that its
/// lowering computes in.
class Images {
public:
  Images(Lowering &l, size_t spatialRank)
      : layouts(l.op), order(layouts.data, spatialRank), l(l) {}
  /// For an op whose result is an image.
  explicit Images(Lowering &l)
      : Images(l, l.resolved.logicalResult.size() - 2) {}

  Tensor read(size_t operand = 0) const {
    return readLayout(l, l.getOperand(operand), layouts.data, order.axes);
  }
  /// Converts `image` to the result's layout.
  Tensor write(const Tensor &image) const;
  Shape getResultShape() const {
    return order.arrange(l.resolved.logicalResult);
  }

  Tensor pad(const Tensor &image, ArrayRef<Padding> spatial,
             double number = 0) const;
  /// Adds the op's padding, and more if `ceil` rounding lets a window overhang.
  Tensor padForWindows(const Tensor &image, ArrayRef<WindowAxis> windows,
                       double number = 0) const;
  /// Each window of `padded`, as `[N, C, window.., output..]`.
  Tensor extractWindows(const Tensor &padded,
                        ArrayRef<WindowAxis> windows) const;

  const WindowLayouts layouts;
  const ImageOrder order;

private:
  Lowering &l;
};

/// Where `tap` of the window at `place` is in the padded image.
inline AffineExpr locateTap(LoopNest &nest, const WindowAxis &axis,
                            AffineExpr place, AffineExpr tap) {
  AffineExpr start = place * nest.lift(axis.stride);
  return start + tap * nest.lift(axis.dilation);
}

/// The axes `first` to `first + count - 1`.
inline SmallVector<int64_t, 2> getRun(size_t first, size_t count) {
  return llvm::to_vector<2>(llvm::seq<int64_t>(first, first + count));
}
} // namespace mlir::shapecalc::lowering

#endif // SHAPECALC_LIB_CONVERSION_TOLINALG_IMAGES_H
