//===- Utils.h - What decompositions and lowerings share ------------------===//

#ifndef SHAPECALC_DIALECT_TRANSFORMS_UTILS_H
#define SHAPECALC_DIALECT_TRANSFORMS_UTILS_H

#include "mlir/IR/PatternMatch.h"
#include "shapecalc/Dialect/IR/OpInterfaces.h"
#include "shapecalc/Interfaces/LocalShapes.h"

namespace mlir::shapecalc {
/// Logical axes, as `Layout` numbers them, in the order that a tensor has them.
using AxisOrder = SmallVector<int64_t>;

/// The order of a layout's axes, leaving its blocks aside.
AxisOrder getAxisOrder(const Layout &layout, size_t rank);

/// For each axis of `order`, its position in `layout` and then its block's.
SmallVector<SmallVector<int64_t, 2>> getPositions(const Layout &layout,
                                                  ArrayRef<int64_t> order);

/// The order in which to compute on an image: with the channels last if its
/// layout has them there, and otherwise first.
struct ImageOrder {
  ImageOrder(const Layout &layout, size_t spatialRank);

  size_t getChannelAxis() const { return channelsLast ? axes.size() - 1 : 1; }
  size_t getSpatialAxis(size_t axis) const {
    return axis + (channelsLast ? 1 : 2);
  }
  Shape arrange(const Shape &logical) const;

  bool channelsLast;
  AxisOrder axes;
};

/// The layouts of a window op, with the defaults filled in.
struct WindowLayouts {
  explicit WindowLayouts(Operation *op);
  Layout data, kernel, out;
};

/// Why the sizes that a rewrite of `op` needs are not to be had, if so.
std::optional<std::string> findMissingSizes(ShapecalcOpInterface op,
                                            const LocalShapes &shapes);

/// The ops that are built next to one op from now on.
class NewOps {
public:
  explicit NewOps(Operation *op)
      : op(op), before(op->getPrevNode()), after(op->getNextNode()) {}

  /// Undoes a rewrite that has met an obstacle on its way.
  void eraseAll(RewriterBase &rewriter) const;
  /// Erases what folding has left behind, and keeps `results`.
  void eraseUnused(RewriterBase &rewriter, ValueRange results) const;

private:
  SmallVector<Operation *> getLastFirst() const;

  Operation *op, *before, *after;
};

/// Why a rewrite fails that needs a size for which `DimEmitter` has no form.
inline constexpr StringLiteral sizeOverflowReason =
    "it would take a size past 2^63 - 1";

/// Applies the patterns once to each op of the dialect under `root`. Users go
/// first, so that `LocalShapes` still finds the producers as they were. Then
/// `refused` gets each op whose pattern failed, in order, with the reason.
void rewriteUsersFirst(Operation *root, RewritePatternSet patterns,
                       function_ref<void(Operation *, StringRef)> refused);
} // namespace mlir::shapecalc

#endif // SHAPECALC_DIALECT_TRANSFORMS_UTILS_H
