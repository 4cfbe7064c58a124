//===- Utils.h - What decompositions and lowerings share ------------------===//

#ifndef SHAPECALC_DIALECT_TRANSFORMS_UTILS_H
#define SHAPECALC_DIALECT_TRANSFORMS_UTILS_H

#include "mlir/IR/PatternMatch.h"
#include "shapecalc/Dialect/IR/OpInterfaces.h"
#include "shapecalc/Interfaces/LocalShapes.h"

namespace mlir::shapecalc {
/// Logical axes, numbered as in `Layout`, in the order that a tensor stores
/// them. `NHWC` is `[0, 2, 3, 1]`.
using AxisOrder = SmallVector<int64_t>;

/// The order of a layout's axes, ignoring blocks.
AxisOrder getAxisOrder(const Layout &layout, size_t rank);

/// For each axis in `order`, its position in `layout`, followed by that of its
/// block if it has one.
SmallVector<SmallVector<int64_t, 2>> getPositions(const Layout &layout,
                                                  ArrayRef<int64_t> order);

/// The axis order that a rewrite computes in: channels last if the layout has
/// them last, and otherwise channels first.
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

/// Returns why `op` can't be rewritten, if an operand is unranked, the op is
/// invalid, or a result's extent has no formula.
std::optional<std::string> findMissingSizes(ShapecalcOpInterface op,
                                            const LocalShapes &shapes);

/// Tracks the ops inserted directly before or after `op` from now on.
class NewOps {
public:
  explicit NewOps(Operation *op)
      : op(op), before(op->getPrevNode()), after(op->getNextNode()) {}

  /// Erases them all, to undo a rewrite that failed partway.
  void eraseAll(RewriterBase &rewriter) const;
  /// Erases those that are dead, except for the producers of `results`.
  void eraseUnused(RewriterBase &rewriter, ValueRange results) const;

private:
  SmallVector<Operation *> getLastFirst() const;

  Operation *op, *before, *after;
};

/// The failure reason for a rewrite that needs a size which overflows.
inline constexpr StringLiteral sizeOverflowReason =
    "it would take a size past 2^63 - 1";

/// Applies the patterns once to each op of the dialect under `root`. Users are
/// rewritten before producers, because `LocalShapes` needs the original
/// producers. Afterwards `refused` is called, in program order, with each op
/// whose pattern failed and the reason.
void rewriteUsersFirst(Operation *root, RewritePatternSet patterns,
                       function_ref<void(Operation *, StringRef)> refused);
} // namespace mlir::shapecalc

#endif // SHAPECALC_DIALECT_TRANSFORMS_UTILS_H
