//===- Lowering.h - The builder for one op's lowering ---------------------===//

#ifndef SHAPECALC_LIB_CONVERSION_TOLINALG_LOWERING_H
#define SHAPECALC_LIB_CONVERSION_TOLINALG_LOWERING_H

#include "Scalar.h"
#include "shapecalc/Dialect/Transforms/Utils.h"

#include <cmath>

namespace mlir::shapecalc::lowering {
/// A ranked tensor with a formula for each extent. Its type always has the
/// constant ones, so lowerings treat static and dynamic sizes alike.
struct Tensor {
  Type getElementType() const {
    return cast<TensorType>(value.getType()).getElementType();
  }
  size_t getRank() const { return shape.size(); }

  Value value;
  Shape shape;
};
using Tensors = SmallVector<Tensor, 2>;

/// A reassociation that may also permute: for each axis of a collapsed (coarse)
/// shape, the axes of the expanded (fine) shape that it merges, outermost
/// first.
using Groups = SmallVector<SmallVector<int64_t, 2>>;

/// The offsets, sizes and strides of a slice. By default it is all of `shape`.
struct Box {
  explicit Box(const Shape &shape)
      : offsets(Shape::filled(shape.size(), 0)), sizes(shape),
        strides(Shape::filled(shape.size(), 1)) {}
  Shape offsets, sizes, strides;
};

/// The builder for one op's lowering. It has the results of the op's rule, and
/// helpers such as `pad` and `transpose`, which emit nothing for a no-op.
///
/// Sizes are emitted before the op and everything else after it, so that a size
/// dominates its uses even if it is first requested inside a region.
class Lowering {
public:
  Lowering(ShapecalcOpInterface op, LocalShapes &shapes, OpBuilder &rewriter,
           bool checks);

  ShapecalcOpInterface op;
  const Resolution &resolved;
  /// Whether to assert what no shape rule covers, such as a gather's indices.
  const bool checks;
  ImplicitLocOpBuilder builder;

  Tensor getOperand(size_t index = 0);
  Tensors getOperands();
  size_t getNumOperands() { return op.getTensors().size(); }
  const Shape &getResultShape(size_t index = 0) const {
    return shapes.getResultShape(index);
  }
  Type getResultElementType();
  SmallVector<Dim, 4> getSizes(ArrayRef<OpFoldResult> sizes) {
    return shapes.getSizes(sizes);
  }
  /// Asserts `condition` at run time, if checks are on.
  void check(function_ref<Scalar()> condition, StringRef message);

  /// Makes the lowering fail. The pattern then erases all that was built.
  void refuse(const Twine &reason) { refusal = reason.str(); }
  const std::optional<std::string> &getRefusal() const { return refusal; }

  Scalar getConstant(Type type, double number) {
    return {builder, type, number};
  }
  Scalar getIndex(Dim size);
  SmallVector<OpFoldResult> emit(ArrayRef<Dim> sizes);
  /// Casts `value` to the type of `shape`, which it must be known to have.
  Tensor withShape(Value value, const Shape &shape);
  Scalar extract(const Tensor &tensor, ArrayRef<Scalar> indices);

  Tensor empty(const Shape &shape, Type elementType);
  Tensor fill(const Shape &shape, Type elementType, double number);
  Tensor convert(const Tensor &tensor, Type elementType);
  Tensor slice(const Tensor &tensor, const Box &box);
  Tensor insert(const Tensor &part, const Tensor &whole, const Box &box);
  /// Joins tensors into the op's result.
  Tensor concat(ArrayRef<Tensor> tensors, size_t axis);
  /// Negative padding crops.
  Tensor pad(Tensor tensor, ArrayRef<Padding> padding, double number = 0);

  Tensor reshape(const Tensor &tensor, const Shape &shape);
  Tensor transpose(const Tensor &tensor, ArrayRef<int64_t> permutation);
  /// Merges each group of axes into one.
  Tensor group(const Tensor &fine, const Groups &groups);
  /// The inverse, which gives a tensor of shape `fine`.
  Tensor ungroup(const Tensor &coarse, const Groups &groups, const Shape &fine);
  Tensor splitAxis(const Tensor &tensor, size_t axis, Dim outer, Dim inner);
  /// Merges `axis` with the next.
  Tensor mergeAxes(const Tensor &tensor, size_t axis);

private:
  /// These need each group to be contiguous, and the groups to be in order.
  Tensor collapse(const Tensor &fine, const Groups &groups);
  Tensor expand(const Tensor &coarse, const Groups &groups, const Shape &fine);
  /// A `tensor.reshape`, which does not say how the axes correspond.
  Tensor reshapeOpaquely(const Tensor &tensor, const Shape &shape);

  LocalShapes &shapes;
  OpBuilder sizeBuilder;
  DimEmitter emitter;
  std::optional<std::string> refusal;
};

/// An axis, or several, counted from the front of a shape of `rank`.
inline int64_t normalizeAxis(int64_t axis, size_t rank) {
  return axis < 0 ? axis + int64_t(rank) : axis;
}
SmallVector<int64_t> normalizeAxes(std::optional<ArrayRef<int64_t>> axes,
                                   size_t rank);

inline bool isKnownEmpty(const Shape &shape) {
  return llvm::any_of(shape, [](Dim extent) { return extent.is(0); });
}

/// The function that lowers each op, by the op's name.
struct LoweringTable {
  using Function = std::function<Tensors(Lowering &)>;
  SmallVector<std::pair<StringRef, Function>> entries;
};

/// For a function that needs nothing of the op but its operands and results.
template <typename... Ops, typename Results>
void addLowering(LoweringTable &table, Results (*lower)(Lowering &)) {
  auto lowerToList = [=](Lowering &l) { return Tensors{lower(l)}; };
  (table.entries.emplace_back(Ops::getOperationName(), lowerToList), ...);
}

template <typename Op, typename Results>
void addLowering(LoweringTable &table, Results (*lower)(Lowering &, Op)) {
  table.entries.emplace_back(Op::getOperationName(), [=](Lowering &l) {
    return Tensors{lower(l, cast<Op>(*l.op))};
  });
}

void addAlgebraLowerings(LoweringTable &table);
void addConvolutionLowerings(LoweringTable &table);
void addMovementLowerings(LoweringTable &table);
void addPoolingLowerings(LoweringTable &table);
void addResizeLowering(LoweringTable &table);
void addWinogradLowerings(LoweringTable &table);
} // namespace mlir::shapecalc::lowering

#endif // SHAPECALC_LIB_CONVERSION_TOLINALG_LOWERING_H
