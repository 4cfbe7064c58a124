//===- Resize.cpp - Lowering resize ---------------------------------------===//

#include "LoopNest.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "shapecalc/Dialect/IR/Shapecalc.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::lowering;

namespace {
struct ResizedAxis {
  /// The number of input elements per output element. It comes from `scale` if
  /// that is given, and not from the result's extent, which was rounded.
  Scalar getRatio(Lowering &l, Type type) const {
    if (scale)
      return l.getConstant(type, 1 / *scale);
    Scalar inputs = l.getIndex(from).to(type);
    return inputs / l.getIndex(to).to(type);
  }
  /// Returns `exact` if the result's extent is `extent`, and otherwise
  /// `scaled`. PyTorch ignores the scale when the size is unchanged or doubled.
  Scalar preferAt(Lowering &l, Dim extent, Scalar exact, Scalar scaled) const {
    if (!scale)
      return scaled;
    return (l.getIndex(to) == l.getIndex(extent)).select(exact, scaled);
  }

  size_t axis;
  Dim from, to;
  std::optional<double> scale;
};
} // namespace

static Scalar findNearest(Lowering &l, const ResizedAxis &axis, Scalar index) {
  Type real = l.builder.getF32Type();
  Scalar ratio = axis.getRatio(l, real);
  ratio = axis.preferAt(l, axis.from, ratio.like(1), ratio);
  ratio = axis.preferAt(l, axis.from * 2, ratio.like(0.5), ratio);
  // Clamping at both ends lets an analysis see that the index is in range.
  Scalar nearest = (index.to(real) * ratio).toIndex();
  return nearest.max(l.getIndex(0)).min(l.getIndex(axis.from - 1));
}

/// Keys' cubic kernel, with PyTorch's parameter.
static Scalar weighCubic(Scalar distance, bool isNear) {
  constexpr double a = -0.75;
  static constexpr double coefficients[2][4] = {{a, -5 * a, 8 * a, -4 * a},
                                                {a + 2, -a - 3, 0, 1}};
  Scalar weight = distance.like(coefficients[isNear][0]);
  for (double coefficient : llvm::drop_begin(coefficients[isNear])) {
    weight = weight * distance;
    weight = weight + distance.like(coefficient);
  }
  return weight;
}

/// Resizes one axis, giving floats.
static Tensor interpolate(Lowering &l, const Tensor &input,
                          const ResizedAxis &axis, bool isCubic) {
  Shape shape = input.shape;
  shape[axis.axis] = axis.to;
  Type real = getRealType(input.getElementType());
  LoopNest nest(l, shape);
  return nest.compute(real, [&](ArrayRef<Scalar>) {
    SmallVector<Scalar> indices = nest.evaluate(nest.getAxes());
    Scalar ratio = axis.getRatio(l, real), half = ratio.like(0.5);
    if (!isCubic)
      ratio = axis.preferAt(l, axis.from, ratio.like(1), ratio);
    Scalar centre = (indices[axis.axis].to(real) + half) * ratio - half;
    Scalar floor = centre.apply<math::FloorOp>(), fraction = centre - floor;
    Scalar below = floor.toIndex(), last = l.getIndex(axis.from - 1);

    std::optional<Scalar> sum;
    for (int64_t tap = -isCubic; tap <= 1 + isCubic; ++tap) {
      Scalar offset = half.like(tap);
      Scalar distance = tap > 0 ? offset - fraction : fraction - offset;
      Scalar weight = isCubic ? weighCubic(distance, tap == 0 || tap == 1)
                              : half.like(1) - distance;
      indices[axis.axis] = (below + l.getIndex(tap)).clamp(l.getIndex(0), last);
      Scalar term = l.extract(input, indices).to(real) * weight;
      sum = sum ? *sum + term : term;
    }
    return *sum;
  });
}

static Tensor lowerResize(Lowering &l, ResizeOp op) {
  Tensor tensor = l.getOperand();
  const Shape &shape = l.getResultShape();
  ArrayRef<double> scales = op.getScales().value_or(ArrayRef<double>());
  size_t count = op.getSizes() ? op.getSizes()->size() : scales.size();
  SmallVector<int64_t> named = normalizeAxes(op.getAxes(), shape.size());
  SmallVector<ResizedAxis> axes;
  for (size_t entry = 0; entry < count; ++entry) {
    size_t axis = named.empty() ? shape.size() - count + entry : named[entry];
    ResizedAxis resized = {axis, tensor.shape[axis], shape[axis], std::nullopt};
    if (!scales.empty() && scales[entry] != 1)
      resized.scale = scales[entry];
    if (resized.scale || !resized.from.is(resized.to))
      axes.push_back(resized);
  }
  if (axes.empty())
    return tensor;

  ResizeKind kind = op.getKind();
  Type type = tensor.getElementType();
  LoopNest nest(l, shape);
  if (kind == ResizeKind::Nearest)
    return nest.compute(type, [&](ArrayRef<Scalar>) {
      SmallVector<Scalar> indices = nest.evaluate(nest.getAxes());
      for (const ResizedAxis &axis : axes)
        indices[axis.axis] = findNearest(l, axis, indices[axis.axis]);
      return l.extract(tensor, indices);
    });

  for (const ResizedAxis &axis : axes)
    tensor = interpolate(l, tensor, axis, kind == ResizeKind::Cubic);
  if (isa<FloatType>(type))
    return l.convert(tensor, type);
  // Saturate: cubic interpolation overshoots, and the largest integer may round
  // up as a `double`.
  nest.read(tensor, nest.getAxes());
  return nest.compute(type, [&](ArrayRef<Scalar> elements) {
    Scalar real = elements[0].apply<math::RoundEvenOp>();
    Scalar least = l.getConstant(type, -INFINITY), most = least.like(INFINITY);
    Scalar isPast = real >= most.to(real.getType());
    return isPast.select(most, real.max(least.to(real.getType())).to(type));
  });
}

void lowering::addResizeLowering(LoweringTable &table) {
  addLowering(table, lowerResize);
}
