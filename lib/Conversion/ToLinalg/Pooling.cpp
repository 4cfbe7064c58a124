//===- Pooling.cpp - Lowering the other ops on images ---------------------===//

#include "Images.h"
#include "NamedOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "shapecalc/Dialect/IR/Shapecalc.h"
#include "shapecalc/Rules/Convolution.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::lowering;

/// Adds the reduction loops over a window and the read of `padded`, and returns
/// that read's subscripts.
static Subscripts readWindows(Lowering &l, LoopNest &nest, const Images &images,
                              const Tensor &padded) {
  Subscripts source = nest.getAxes();
  for (auto [index, axis] : llvm::enumerate(l.resolved.windows)) {
    AffineExpr &place = source[images.order.getSpatialAxis(index)];
    place = locateTap(nest, axis, place, nest.addReduction(axis.window));
  }
  nest.read(padded, source);
  return source;
}

static Tensor reduceWindows(Lowering &l, const Images &images, PoolKind kind,
                            Type type) {
  ArrayRef<WindowAxis> windows = l.resolved.windows;
  double identity = kind == PoolKind::Max ? -INFINITY : 0;
  Tensor padded = images.padForWindows(images.read(), windows, identity);
  Tensor initial = l.fill(images.getResultShape(), type, identity);
  auto named = NamedWindowOp::find(
      kind == PoolKind::Max ? WindowKind::Max : WindowKind::Sum, images.order,
      windows, {padded.getElementType(), type});
  if (named && kind != PoolKind::L2) {
    Shape window;
    for (const WindowAxis &axis : windows)
      window.push_back(axis.window);
    return named->create(l, padded, l.empty(window, type), initial);
  }
  LoopNest nest(l, initial.shape);
  readWindows(l, nest, images, padded);
  return nest.accumulate(initial, [&](ArrayRef<Scalar> elements) {
    Scalar next = elements[0].to(type), total = elements[1];
    if (kind == PoolKind::Max)
      return total.max(next);
    return total + (kind == PoolKind::L2 ? next * next : next);
  });
}

/// The divisor of `avg` on one axis: how many elements of the window at `place`
/// are inside the input, or inside the padded input with `countsPadding`.
static Scalar countTaps(Lowering &l, const WindowAxis &axis, Scalar place,
                        bool countsPadding) {
  Dim begin = axis.low, end = axis.low + axis.input;
  if (countsPadding) {
    begin = 0;
    end += axis.high;
  }
  Scalar start = place * l.getIndex(axis.stride);
  auto countBefore = [&](Dim position) {
    return (l.getIndex(position) - start)
        .apply<arith::CeilDivSIOp>(l.getIndex(axis.dilation))
        .clamp(l.getIndex(0), l.getIndex(axis.window));
  };
  Dim reach = rules::getCoveredExtent(axis);
  Scalar count =
      (reach <= end).isTrue() ? l.getIndex(axis.window) : countBefore(end);
  return begin.is(0) ? count : count - countBefore(begin);
}

/// The first of the largest elements of each window, and its index in the
/// plane.
static Tensors findMaxima(Lowering &l, const Images &images) {
  ArrayRef<WindowAxis> windows = l.resolved.windows;
  Tensor padded = images.padForWindows(images.read(), windows);
  Shape shape = images.getResultShape();
  LoopNest nest(l, shape);
  Subscripts source = readWindows(l, nest, images, padded);
  Tensors initial = {l.fill(shape, padded.getElementType(), -INFINITY),
                     l.fill(shape, l.builder.getI64Type(), -1)};
  return nest.accumulateAll(initial, [&](ArrayRef<Scalar> elements) {
    Scalar next = elements[0], best = elements[1], bestIndex = elements[2];
    Scalar wins = next > best;
    wins = wins | (bestIndex < bestIndex.like(0));
    if (next.isFloat())
      wins = wins | (next != next); // NOLINT(misc-redundant-expression)
    Scalar zero = l.getIndex(0), flat = zero;
    for (auto [index, axis] : llvm::enumerate(windows)) {
      Scalar position =
          nest.evaluate(source[images.order.getSpatialAxis(index)]);
      position = position - l.getIndex(axis.low);
      wins = wins & (position >= zero);
      wins = wins & (position < l.getIndex(axis.input));
      flat = flat * l.getIndex(axis.input) + position;
    }
    return SmallVector<Scalar, 2>{
        wins.select(next, best),
        wins.select(flat.to(bestIndex.getType()), bestIndex)};
  });
}

static Tensors lowerPool(Lowering &l, PoolOp op) {
  Images images(l);
  if (op.getWithIndices())
    return llvm::map_to_vector<2>(
        findMaxima(l, images),
        [&](const Tensor &result) { return images.write(result); });
  PoolKind kind = op.getKind();
  Type type = l.getResultElementType();
  if (kind == PoolKind::Max)
    return {images.write(reduceWindows(l, images, kind, type))};

  Tensor sums = reduceWindows(l, images, kind,
                              kind == PoolKind::L2 ? getRealType(type)
                                                   : getWideType(type));
  LoopNest nest(l, sums.shape);
  Subscripts places = nest.getAxes();
  nest.read(sums, places);
  return {images.write(nest.compute(type, [&](ArrayRef<Scalar> sum) {
    if (kind == PoolKind::L2)
      return sum[0].apply<math::SqrtOp>();
    Scalar one = l.getIndex(1), count = one;
    for (auto [index, axis] : llvm::enumerate(l.resolved.windows))
      count =
          count *
          countTaps(l, axis,
                    nest.evaluate(places[images.order.getSpatialAxis(index)]),
                    op.getCountPadding());
    return sum[0] / count.max(one).to(sum[0].getType());
  }))};
}

/// This is a scatter, which linalg can't express, so it uses `scf.for`.
static Tensor lowerUnpool(Lowering &l) {
  Images images(l);
  Tensor image = images.read(), indices = images.read(1);
  Tensor result = l.fill(images.getResultShape(), image.getElementType(), 0);
  ArrayRef<Dim> plane = ArrayRef<Dim>(l.resolved.logicalResult).drop_front(2);
  Scalar zero = l.getIndex(0);

  auto scatter = [&](OpBuilder &, Location, ValueRange loops,
                     ValueRange partial) -> scf::ValueVector {
    SmallVector<Scalar> place = llvm::map_to_vector(
        loops, [&](Value loop) { return Scalar(l.builder, loop); });
    Scalar element = l.extract(image, place);
    Scalar given = l.extract(indices, place).toIndex();
    Scalar flat = given.clamp(zero, l.getIndex(product(plane) - 1));
    Scalar isInside = flat == given;
    for (size_t axis : llvm::reverse(llvm::seq(plane.size()))) {
      place[images.order.getSpatialAxis(axis)] = flat % l.getIndex(plane[axis]);
      flat = flat / l.getIndex(plane[axis]);
    }
    element =
        isInside.select(element, l.extract({partial[0], result.shape}, place));
    return {tensor::InsertOp::create(l.builder, element, partial[0],
                                     llvm::to_vector_of<Value>(place))};
  };
  SmallVector<Value> starts(image.getRank(), zero);
  SmallVector<Value> steps(image.getRank(), l.getIndex(1));
  SmallVector<Value> ends = llvm::map_to_vector(
      image.shape, [&](Dim extent) -> Value { return l.getIndex(extent); });
  result.value = scf::buildLoopNest(l.builder, l.builder.getLoc(), starts, ends,
                                    steps, result.value, scatter)
                     .results.front();
  return images.write(result);
}

/// Lowers `space_to_depth`, `space_to_batch` and their inverses. Both sides are
/// groupings of the same axes: `[N, C, outer, block, outer, block..]`.
template <typename Op> static Tensor lowerBlockMove(Lowering &l, Op op) {
  bool fromSpace = isa<SpaceToDepthOp, SpaceToBatchOp>(l.op);
  Images images(l);
  const ImageOrder &order = images.order;
  Tensor image = images.read();
  Shape result = images.getResultShape();
  const Shape &spatial = fromSpace ? image.shape : result;
  const Shape &packed = fromSpace ? result : image.shape;

  Shape fine = {spatial[0], spatial[order.getChannelAxis()]};
  Groups spatialGroups(image.getRank());
  spatialGroups[0] = {0};
  spatialGroups[order.getChannelAxis()] = {1};
  Groups packedGroups = spatialGroups;
  auto &store = packedGroups[isa<SpaceToDepthOp, DepthToSpaceOp>(l.op)
                                 ? order.getChannelAxis()
                                 : 0];
  SmallVector<Dim, 4> ends(2 * op.getBlock().size(), 0);
  if constexpr (llvm::is_one_of<Op, SpaceToBatchOp, BatchToSpaceOp>::value)
    ends = l.getSizes(op.getMixedPadding());
  SmallVector<Padding> padding;
  Box unpadded(result);
  for (auto [index, block] : llvm::enumerate(op.getBlock())) {
    size_t axis = order.getSpatialAxis(index);
    int64_t outer = fine.size();
    fine.append({packed[axis], block});
    spatialGroups[axis] = {outer, outer + 1};
    packedGroups[axis] = {outer};
    store.insert(store.end() - 1, outer + 1);
    padding.emplace_back(ends[2 * index], ends[2 * index + 1]);
    unpadded.offsets[axis] = ends[2 * index];
  }
  if (fromSpace)
    return images.write(
        l.group(l.ungroup(images.pad(image, padding), spatialGroups, fine),
                packedGroups));
  return images.write(l.slice(
      l.group(l.ungroup(image, packedGroups, fine), spatialGroups), unpadded));
}

void lowering::addPoolingLowerings(LoweringTable &table) {
  addLowering(table, lowerPool);
  addLowering<UnpoolOp>(table, lowerUnpool);
  addLowering(table, lowerBlockMove<SpaceToDepthOp>);
  addLowering(table, lowerBlockMove<DepthToSpaceOp>);
  addLowering(table, lowerBlockMove<SpaceToBatchOp>);
  addLowering(table, lowerBlockMove<BatchToSpaceOp>);
}
