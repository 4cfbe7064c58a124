//===- Movement.cpp - Lowering the ops that only move elements ------------===//

#include "Images.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::lowering;

static size_t getAxis(Lowering &l, size_t rank) {
  return l.getAxes(Clause::Axis, rank).front();
}

/// The result, whose subscripts `locate` turns into those of the first operand.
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

static Tensor lowerSqueeze(Lowering &l) {
  Tensor input = l.getOperand();
  for (int64_t axis : l.getAxes(Clause::Axes, input.getRank()))
    input.shape[axis] = 1;
  return l.reshape(l.withShape(input.value, input.shape), l.getResultShape());
}

static Tensor lowerTranspose(Lowering &l) {
  Tensor input = l.getOperand();
  return l.transpose(input, l.getAxes(Clause::Permutation, input.getRank()));
}

static Tensor lowerBroadcast(Lowering &l) {
  return copyFrom(l,
                  [](LoopNest &nest, const Shape &input, Subscripts &source) {
                    source = nest.broadcast(input, source.size());
                  });
}

static Tensor lowerFlip(Lowering &l) {
  return copyFrom(l,
                  [&](LoopNest &nest, const Shape &input, Subscripts &source) {
                    for (int64_t axis : l.getAxes(Clause::Axes, input.size()))
                      source[axis] = nest.lift(input[axis] - 1) - source[axis];
                  });
}

static Tensor lowerTile(Lowering &l) {
  return copyFrom(l, [&](LoopNest &nest, const Shape &input,
                         Subscripts &source) {
    for (auto [axis, repeats] : llvm::enumerate(l.getSizes(Clause::Repeats)))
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

static Tensor lowerInsertSlice(Lowering &l) {
  Tensor part = l.getOperand(0);
  Box box(part.shape);
  box.offsets = ArrayRef<Dim>(l.getSizes(Clause::Offsets));
  return l.insert(part, l.getOperand(1), box);
}

static Tensor lowerDilate(Lowering &l) {
  Tensor input = l.getOperand();
  Box box(input.shape);
  box.strides = ArrayRef<Dim>(l.getSizes(Clause::Dilations));
  return l.insert(input, l.fill(l.getResultShape(), input.getElementType(), 0),
                  box);
}

static Tensor lowerPad(Lowering &l) {
  Tensor input = l.getOperand();
  SmallVector<Dim, 4> ends = l.getSizes(Clause::Padding);
  SmallVector<Padding> padding;
  for (size_t axis = 0; axis < input.getRank(); ++axis)
    padding.emplace_back(ends[2 * axis], ends[2 * axis + 1]);
  auto mode = l.clauses.getWord(Clause::Mode, rules::PadMode::Constant);
  if (mode == rules::PadMode::Constant)
    return l.pad(input, padding,
                 l.clauses.getFloat(Clause::PadValue).value_or(0));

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

static Tensor lowerConcat(Lowering &l) {
  return l.concat(l.getOperands(), getAxis(l, l.getResultShape().size()));
}

static Tensor lowerStack(Lowering &l) {
  size_t axis = getAxis(l, l.getResultShape().size());
  Tensors layers = l.getOperands();
  for (Tensor &layer : layers) {
    Shape shape = layer.shape;
    shape.insert(shape.begin() + axis, 1);
    layer = l.reshape(layer, shape);
  }
  return l.concat(layers, axis);
}

/// For `split` and `unstack`.
static Tensors lowerCut(Lowering &l) {
  Tensor input = l.getOperand();
  size_t axis = getAxis(l, input.getRank());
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
static Tensor lowerGather(Lowering &l) {
  Tensor input = l.getOperand(0), indices = l.getOperand(1);
  size_t axis = getAxis(l, input.getRank());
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
    SmallVector<Scalar> place = nest.evaluate(source);
    place.insert(place.begin() + axis, index);
    return l.extract(input, place);
  });
}

static Tensor lowerGemmPack(Lowering &l) {
  Tensor input = l.getOperand();
  int64_t batch = input.getRank() - 2;
  size_t depthAxis = l.clauses.getKind() == Kind::Lhs;
  SmallVector<Dim, 4> block = l.getSizes(Clause::Block);
  Dim interleave = l.clauses.getInteger(Clause::Interleave).value_or(1);

  // Both matrices regroup `[.., panel, step, interleave, row, column]`.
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
  addLowering<SqueezeOp>(table, lowerSqueeze);
  addLowering<TransposeOp>(table, lowerTranspose);
  addLowering<BroadcastOp>(table, lowerBroadcast);
  addLowering<FlipOp>(table, lowerFlip);
  addLowering<TileOp>(table, lowerTile);
  addLowering<SliceOp>(table, lowerSlice);
  addLowering<InsertSliceOp>(table, lowerInsertSlice);
  addLowering<DilateOp>(table, lowerDilate);
  addLowering<PadOp>(table, lowerPad);
  addLowering<ConcatOp>(table, lowerConcat);
  addLowering<StackOp>(table, lowerStack);
  addLowering<SplitOp, UnstackOp>(table, lowerCut);
  addLowering<GatherOp, GatherElementsOp>(table, lowerGather);
  addLowering<GemmPackOp>(table, lowerGemmPack);
}
