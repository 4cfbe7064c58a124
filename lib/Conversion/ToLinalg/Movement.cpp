//===- Movement.cpp - Lowering the ops that only move elements ------------===//

#include "Images.h"
#include "shapecalc/Dialect/IR/Shapecalc.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::lowering;

/// Builds the result by copying from the first operand. `locate` rewrites the
/// result's subscripts into the operand's.
static Tensor
copyFrom(Lowering &l,
         function_ref<void(LoopNest &, const Shape &, Subscripts &)> locate) {
  Tensor input = l.getOperand();
  LoopNest nest(l, l.getResultShape());
  Subscripts source = nest.getAxes();
  locate(nest, input.shape, source);
  nest.read(input, source);
  return nest.copy(input.getElementType());
}

static Tensor lowerIdentity(Lowering &l) { return l.getOperand(); }

static Tensor lowerReshape(Lowering &l) {
  return l.reshape(l.getOperand(), l.getResultShape());
}

static Tensor lowerSqueeze(Lowering &l, SqueezeOp op) {
  Tensor input = l.getOperand();
  for (int64_t axis : normalizeAxes(op.getAxes(), input.getRank()))
    input.shape[axis] = 1;
  return l.reshape(l.withShape(input.value, input.shape), l.getResultShape());
}

static Tensor lowerTranspose(Lowering &l, TransposeOp op) {
  Tensor input = l.getOperand();
  return l.transpose(input,
                     normalizeAxes(op.getPermutation(), input.getRank()));
}

static Tensor lowerBroadcast(Lowering &l) {
  return copyFrom(l,
                  [](LoopNest &nest, const Shape &input, Subscripts &source) {
                    source = nest.broadcast(input, source.size());
                  });
}

static Tensor lowerFlip(Lowering &l, FlipOp op) {
  return copyFrom(
      l, [&](LoopNest &nest, const Shape &input, Subscripts &source) {
        for (int64_t axis : normalizeAxes(op.getAxes(), input.size()))
          source[axis] = nest.lift(input[axis] - 1) - source[axis];
      });
}

static Tensor lowerTile(Lowering &l, TileOp op) {
  return copyFrom(l,
                  [&](LoopNest &nest, const Shape &input, Subscripts &source) {
                    for (auto [axis, repeats] :
                         llvm::enumerate(l.getSizes(op.getMixedRepeats())))
                      if (!repeats.is(1))
                        source[axis] = source[axis] % nest.lift(input[axis]);
                  });
}

static Tensor lowerSlice(Lowering &l) {
  Box box(l.getResultShape());
  bool isForwards = true;
  for (const SliceAxis &axis : l.resolved.slices) {
    box.offsets[axis.axis] = axis.start;
    box.strides[axis.axis] = axis.step;
    isForwards &= (axis.step >= 1).isTrue();
  }
  if (isForwards)
    return l.slice(l.getOperand(), box);
  return copyFrom(l, [&](LoopNest &nest, const Shape &, Subscripts &source) {
    for (const SliceAxis &axis : l.resolved.slices) {
      AffineExpr offset = source[axis.axis] * nest.lift(axis.step);
      source[axis.axis] = offset + nest.lift(axis.start);
    }
  });
}

static Tensor lowerInsertSlice(Lowering &l, InsertSliceOp op) {
  Tensor part = l.getOperand(0);
  Box box(part.shape);
  box.offsets = ArrayRef<Dim>(l.getSizes(op.getMixedOffsets()));
  return l.insert(part, l.getOperand(1), box);
}

static Tensor lowerDilate(Lowering &l, DilateOp op) {
  Tensor input = l.getOperand();
  Box box(input.shape);
  box.strides = ArrayRef<Dim>(l.getSizes(op.getMixedDilations()));
  return l.insert(input, l.fill(l.getResultShape(), input.getElementType(), 0),
                  box);
}

static Tensor lowerPad(Lowering &l, PadOp op) {
  Tensor input = l.getOperand();
  SmallVector<Dim, 4> ends = l.getSizes(op.getMixedPadding());
  SmallVector<Padding> padding;
  for (size_t axis = 0; axis < input.getRank(); ++axis)
    padding.emplace_back(ends[2 * axis], ends[2 * axis + 1]);
  rules::PadMode mode = op.getMode();
  if (mode == rules::PadMode::Constant)
    return l.pad(input, padding, op.getPadValue());

  LoopNest nest(l, l.getResultShape());
  return nest.compute(input.getElementType(), [&](ArrayRef<Scalar>) {
    SmallVector<Scalar> indices = nest.evaluate(nest.getAxes());
    for (auto [index, extent, amounts] :
         llvm::zip_equal(indices, input.shape, padding)) {
      index = index - l.getIndex(amounts.low);
      if ((amounts.low <= 0 && amounts.high <= 0).isTrue())
        continue;
      Scalar edge = index.clamp(l.getIndex(0), l.getIndex(extent - 1));
      index = mode == rules::PadMode::Edge ? edge : edge - (index - edge);
    }
    return l.extract(input, indices);
  });
}

static Tensor lowerConcat(Lowering &l, ConcatOp op) {
  return l.concat(l.getOperands(),
                  normalizeAxis(op.getAxis(), l.getResultShape().size()));
}

static Tensor lowerStack(Lowering &l, StackOp op) {
  size_t axis = normalizeAxis(op.getAxis(), l.getResultShape().size());
  Tensors layers = l.getOperands();
  for (Tensor &layer : layers) {
    Shape shape = layer.shape;
    shape.insert(shape.begin() + axis, 1);
    layer = l.reshape(layer, shape);
  }
  return l.concat(layers, axis);
}

/// For `split` and `unstack`.
template <typename Op> static Tensors lowerCut(Lowering &l, Op op) {
  Tensor input = l.getOperand();
  size_t axis = normalizeAxis(op.getAxis(), input.getRank());
  bool dropsAxis = isa<UnstackOp>(l.op);
  Box box(input.shape);
  Tensors pieces;
  for (size_t index = 0; index < l.op->getNumResults(); ++index) {
    const Shape &shape = l.getResultShape(index);
    box.sizes[axis] = dropsAxis ? 1 : shape[axis];
    Tensor piece = l.slice(input, box);
    pieces.push_back(dropsAxis ? l.reshape(piece, shape) : piece);
    box.offsets[axis] += box.sizes[axis];
  }
  return pieces;
}

/// For `gather` and `gather_elements`.
template <typename Op> static Tensor lowerGather(Lowering &l, Op op) {
  Tensor input = l.getOperand(0), indices = l.getOperand(1);
  size_t axis = normalizeAxis(op.getAxis(), input.getRank());
  LoopNest nest(l, l.getResultShape());
  Subscripts source = nest.getAxes();
  if (isa<GatherOp>(l.op)) {
    nest.read(indices, ArrayRef(source).slice(axis, indices.getRank()));
    source.erase(source.begin() + axis,
                 source.begin() + axis + indices.getRank());
  } else {
    nest.read(indices, source);
    source.erase(source.begin() + axis);
  }
  return nest.compute(input.getElementType(), [&](ArrayRef<Scalar> given) {
    Scalar index = given[0].toIndex();
    if (!given[0].isUnsigned()) {
      Scalar isFromEnd = index < l.getIndex(0);
      index = isFromEnd.select(index + l.getIndex(input.shape[axis]), index);
    }
    l.check(
        [&] {
          Scalar isFromStart = index >= l.getIndex(0);
          return isFromStart & (index < l.getIndex(input.shape[axis]));
        },
        "has an index that is out of range [index-range]");
    SmallVector<Scalar> place = nest.evaluate(source);
    place.insert(place.begin() + axis, index);
    return l.extract(input, place);
  });
}

static Tensor lowerGemmPack(Lowering &l, GemmPackOp op) {
  Tensor input = l.getOperand();
  int64_t batch = input.getRank() - 2;
  size_t depthAxis = op.getKind() == GemmPackKind::Lhs;
  Shape block = op.getBlock();
  Dim interleave = op.getInterleave();

  // The input and the result are two groupings of the same axes: `[.., panel,
  // step, interleave, row, column]`.
  Shape fine = ArrayRef<Dim>(l.getResultShape()).drop_back();
  fine.append({ceilDiv(input.shape[batch + depthAxis], block[depthAxis]),
               interleave, block[0], block[1]});
  Groups packed = llvm::map_to_vector(
      llvm::seq(batch), [](int64_t axis) { return getRun(axis, 1); });
  Groups matrix = packed;
  packed.append({getRun(batch, 1), getRun(batch + 1, 4)});
  SmallVector<Padding> spare(batch);
  for (size_t axis : {0, 1}) {
    bool isDepth = axis == depthAxis;
    matrix.push_back(isDepth ? getRun(batch + 1, 1)
                             : SmallVector<int64_t, 2>{batch, batch + 2});
    matrix.back().push_back(batch + 3 + axis);
    spare.emplace_back(0, mod(-input.shape[batch + axis],
                              block[axis] * (isDepth ? 1 : interleave)));
  }
  return l.group(l.ungroup(l.pad(input, spare), matrix, fine), packed);
}

void lowering::addMovementLowerings(LoweringTable &table) {
  addLowering<AssumeOp, DropoutOp>(table, lowerIdentity);
  addLowering<ReshapeOp, FlattenOp, UnsqueezeOp>(table, lowerReshape);
  addLowering(table, lowerSqueeze);
  addLowering(table, lowerTranspose);
  addLowering<BroadcastOp>(table, lowerBroadcast);
  addLowering(table, lowerFlip);
  addLowering(table, lowerTile);
  addLowering<SliceOp>(table, lowerSlice);
  addLowering(table, lowerInsertSlice);
  addLowering(table, lowerDilate);
  addLowering(table, lowerPad);
  addLowering(table, lowerConcat);
  addLowering(table, lowerStack);
  addLowering(table, lowerCut<SplitOp>);
  addLowering(table, lowerCut<UnstackOp>);
  addLowering(table, lowerGather<GatherOp>);
  addLowering(table, lowerGather<GatherElementsOp>);
  addLowering(table, lowerGemmPack);
}
