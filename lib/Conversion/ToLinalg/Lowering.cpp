//===- Lowering.cpp - The builder for one op's lowering -------------------===//

#include "Lowering.h"
#include "LoopNest.h"
#include "NamedOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::lowering;

static RankedTensorType getType(const Shape &shape, Type elementType) {
  return RankedTensorType::get(shape.getExtents(), elementType);
}

Lowering::Lowering(ShapecalcOpInterface op, LocalShapes &shapes,
                   OpBuilder &rewriter, bool checks)
    : op(op), resolved(shapes.getResolved()), checks(checks),
      builder(op.getLoc(), rewriter), shapes(shapes), sizeBuilder(rewriter),
      emitter(shapes.createEmitter(sizeBuilder)) {
  sizeBuilder.setInsertionPoint(op);
  builder.setInsertionPointAfter(op);
}

Tensor Lowering::getOperand(size_t index) {
  Value operand = op->getOperand(index);
  return withShape(operand, shapes.getShape(operand));
}

Tensors Lowering::getOperands() {
  return llvm::map_to_vector<2>(llvm::seq(getNumOperands()), [&](size_t index) {
    return getOperand(index);
  });
}

Type Lowering::getResultElementType() {
  return getElementTypeOrSelf(op->getResult(0));
}

SmallVector<int64_t>
lowering::normalizeAxes(std::optional<ArrayRef<int64_t>> axes, size_t rank) {
  return llvm::map_to_vector(
      axes.value_or(ArrayRef<int64_t>()),
      [&](int64_t axis) { return normalizeAxis(axis, rank); });
}

void Lowering::check(function_ref<Scalar()> condition, StringRef message) {
  if (checks)
    cf::AssertOp::create(
        builder, condition(),
        ("'" + op->getName().getStringRef() + "' op " + message).str());
}

SmallVector<OpFoldResult> Lowering::emit(ArrayRef<Dim> sizes) {
  return llvm::map_to_vector(sizes, [&](Dim size) -> OpFoldResult {
    return size.isConstant() ? emitter.emit(size) : Value(getIndex(size));
  });
}

Scalar Lowering::getIndex(Dim size) {
  if (DimEmitter::canEmit(size))
    return {builder, emitter.emitValue(size)};
  refuse(sizeOverflowReason);
  return {builder, emitter.emitValue(1)};
}

Tensor Lowering::withShape(Value value, const Shape &shape) {
  if (!llvm::all_of(shape, [](Dim extent) { return extent.fits(); }))
    refuse(sizeOverflowReason);
  auto type = cast<RankedTensorType>(value.getType());
  if (SmallVector<int64_t> extents = shape.getExtents();
      type.getShape() != ArrayRef(extents))
    value = tensor::CastOp::create(builder, type.clone(extents), value);
  return {value, shape};
}

Scalar Lowering::extract(const Tensor &tensor, ArrayRef<Scalar> indices) {
  return {builder,
          tensor::ExtractOp::create(builder, tensor.value,
                                    llvm::to_vector_of<Value>(indices))};
}

Tensor Lowering::empty(const Shape &shape, Type elementType) {
  return {tensor::EmptyOp::create(builder, emit(shape), elementType), shape};
}

Tensor Lowering::fill(const Shape &shape, Type elementType, double number) {
  Scalar element = getConstant(elementType, number);
  return createFill(*this, element, empty(shape, elementType));
}

Tensor Lowering::convert(const Tensor &tensor, Type elementType) {
  if (tensor.getElementType() == elementType)
    return tensor;
  LoopNest nest(*this, tensor.shape);
  nest.read(tensor, nest.getAxes());
  return nest.copy(elementType);
}

/// Replaces the offsets and strides that select no element. Upstream's verifier
/// rejects an offset at the end of an axis, and its folds multiply strides even
/// on an axis of one element, which can overflow.
static Box makeHarmless(Box box, const Shape &whole) {
  for (auto [offset, size, stride, extent] :
       llvm::zip_equal(box.offsets, box.sizes, box.strides, whole)) {
    if ((offset >= extent).isTrue())
      offset = 0;
    if ((size <= 1).isTrue())
      stride = 1;
  }
  return box;
}

Tensor Lowering::slice(const Tensor &tensor, const Box &box) {
  if (box.sizes.is(tensor.shape))
    return tensor;
  if (isKnownEmpty(box.sizes) || isKnownEmpty(tensor.shape))
    return empty(box.sizes, tensor.getElementType());
  Box taken = makeHarmless(box, tensor.shape);
  auto offsets = emit(taken.offsets), sizes = emit(taken.sizes);
  return {tensor::ExtractSliceOp::create(builder, tensor.value, offsets, sizes,
                                         emit(taken.strides)),
          box.sizes};
}

Tensor Lowering::insert(const Tensor &part, const Tensor &whole,
                        const Box &box) {
  if (part.shape.is(whole.shape))
    return part;
  if (isKnownEmpty(part.shape) || isKnownEmpty(whole.shape))
    return whole;
  Box taken = makeHarmless(box, whole.shape);
  auto offsets = emit(taken.offsets), sizes = emit(taken.sizes);
  return {tensor::InsertSliceOp::create(builder, part.value, whole.value,
                                        offsets, sizes, emit(taken.strides)),
          whole.shape};
}

Tensor Lowering::concat(ArrayRef<Tensor> tensors, size_t axis) {
  const Shape &shape = getResultShape();
  SmallVector<Value> values;
  for (const Tensor &tensor : tensors) {
    Shape agreed = shape;
    agreed[axis] = tensor.shape[axis];
    if (!agreed[axis].is(0))
      values.push_back(withShape(tensor.value, agreed).value);
  }
  if (values.empty())
    return empty(shape, getResultElementType());
  return withShape(builder.createOrFold<tensor::ConcatOp>(axis, values), shape);
}

Tensor Lowering::pad(Tensor tensor, ArrayRef<Padding> padding, double number) {
  Box kept(tensor.shape);
  Shape shape, low, high;
  for (auto [axis, extent, ends] : llvm::enumerate(tensor.shape, padding)) {
    shape.push_back(extent + ends.low + ends.high);
    low.push_back(ends.low);
    if (!(ends.low >= 0 && ends.high >= 0).isTrue()) {
      // Negative padding may crop all the elements, and part of the other
      // padding.
      kept.offsets[axis] = min(max(-ends.low, 0), extent);
      kept.sizes[axis] = max(extent + min(ends.low, 0) + min(ends.high, 0), 0);
      low.back() = min(max(ends.low, 0), shape.back());
    }
    high.push_back(shape.back() - low.back() - kept.sizes[axis]);
  }
  Type elementType = tensor.getElementType();
  if (isKnownEmpty(kept.sizes))
    return fill(shape, elementType, number);
  tensor = slice(tensor, kept);
  if (shape.is(tensor.shape))
    return tensor;
  auto before = emit(low), after = emit(high);
  return withShape(tensor::PadOp::create(builder, getType(shape, elementType),
                                         tensor.value, before, after,
                                         getConstant(elementType, number)),
                   shape);
}

static Shape getCoarseShape(const Shape &fine, const Groups &groups) {
  Shape coarse;
  for (ArrayRef<int64_t> group : groups)
    coarse.push_back(product(
        llvm::map_to_vector(group, [&](int64_t axis) { return fine[axis]; })));
  return coarse;
}

/// Whether a group has two dynamic extents. `--expand-strided-metadata` crashes
/// on such an `expand_shape`, and elementwise fusion can turn such a
/// `collapse_shape` into one. So those use `tensor.reshape`.
static bool hasTwoDynamicExtents(const Shape &fine, const Groups &groups) {
  return llvm::any_of(groups, [&](ArrayRef<int64_t> group) {
    return llvm::count_if(group, [&](int64_t axis) {
             return !fine[axis].isConstant();
           }) > 1;
  });
}

Tensor Lowering::reshapeOpaquely(const Tensor &tensor, const Shape &shape) {
  Value sizes = tensor::FromElementsOp::create(
      builder, llvm::map_to_vector(
                   shape, [&](Dim size) -> Value { return getIndex(size); }));
  return {tensor::ReshapeOp::create(builder,
                                    getType(shape, tensor.getElementType()),
                                    tensor.value, sizes),
          shape};
}

Tensor Lowering::collapse(const Tensor &fine, const Groups &groups) {
  Shape shape = getCoarseShape(fine.shape, groups);
  if (shape.size() == fine.getRank())
    return fine;
  if (isKnownEmpty(shape))
    return empty(shape, fine.getElementType());
  if (hasTwoDynamicExtents(fine.shape, groups))
    return reshapeOpaquely(fine, shape);
  return withShape(tensor::CollapseShapeOp::create(builder, fine.value, groups),
                   shape);
}

Tensor Lowering::expand(const Tensor &coarse, const Groups &groups,
                        const Shape &fine) {
  if (fine.size() == coarse.getRank())
    return withShape(coarse.value, fine);
  if (isKnownEmpty(fine))
    return empty(fine, coarse.getElementType());
  RankedTensorType type = getType(fine, coarse.getElementType());

  if (hasTwoDynamicExtents(fine, groups))
    return reshapeOpaquely(coarse, fine);
  Shape stated = getCoarseShape(getTypeShape(type), groups);
  Value source = withShape(coarse.value, stated).value;
  return {
      tensor::ExpandShapeOp::create(builder, type, source, groups, emit(fine)),
      fine};
}

/// The reassociation that collapses `fine` to `coarse`, if one is known to.
static std::optional<Groups> findRuns(const Shape &fine, const Shape &coarse) {
  Groups runs;
  size_t next = 0;
  for (Dim extent : coarse) {
    runs.emplace_back();
    for (Dim count = 1; runs.back().empty() || !count.is(extent);) {
      if (next == fine.size())
        return std::nullopt;
      runs.back().push_back(next);
      count *= fine[next++];
    }
  }
  for (; next < fine.size(); ++next) {
    if (!fine[next].is(1))
      return std::nullopt;
    if (!runs.empty())
      runs.back().push_back(next);
  }
  return runs;
}

static SmallVector<int64_t, 2> getAllAxes(size_t rank) {
  return llvm::to_vector<2>(llvm::seq<int64_t>(rank));
}

Tensor Lowering::reshape(const Tensor &tensor, const Shape &shape) {
  if (shape.empty())
    return collapse(withShape(tensor.value, Shape::filled(tensor.getRank(), 1)),
                    {});
  if (tensor.shape.empty())
    return expand(tensor, {}, Shape::filled(shape.size(), 1));
  if (std::optional<Groups> runs = findRuns(tensor.shape, shape))
    return collapse(tensor, *runs);
  if (std::optional<Groups> runs = findRuns(shape, tensor.shape))
    return expand(tensor, *runs, shape);
  return expand(collapse(tensor, {getAllAxes(tensor.getRank())}),
                {getAllAxes(shape.size())}, shape);
}

Tensor Lowering::transpose(const Tensor &tensor,
                           ArrayRef<int64_t> permutation) {
  if (isIdentityPermutation(permutation))
    return tensor;
  Shape shape =
      ArrayRef<Dim>(applyPermutation(ArrayRef<Dim>(tensor.shape), permutation));
  return createTranspose(*this, tensor, permutation,
                         empty(shape, tensor.getElementType()));
}

/// Splits `groups` into a permutation that makes each group contiguous, and the
/// reassociation to apply after it.
static std::pair<SmallVector<int64_t>, Groups> lineUp(Groups groups) {
  SmallVector<int64_t> order;
  for (auto &group : groups)
    for (int64_t &axis : group)
      order.push_back(std::exchange(axis, order.size()));
  return {order, groups};
}

Tensor Lowering::group(const Tensor &fine, const Groups &groups) {
  auto [order, runs] = lineUp(groups);
  return collapse(transpose(fine, order), runs);
}

Tensor Lowering::ungroup(const Tensor &coarse, const Groups &groups,
                         const Shape &fine) {
  auto [order, runs] = lineUp(groups);
  Shape linedUp = ArrayRef<Dim>(applyPermutation(ArrayRef<Dim>(fine), order));
  return transpose(expand(coarse, runs, linedUp),
                   invertPermutationVector(order));
}

/// The reassociation of `rank` axes that merges only `axis` and `axis + 1`.
static Groups pairAt(size_t axis, size_t rank) {
  Groups groups;
  for (size_t next = 0; next < rank; ++next) {
    if (next != axis + 1)
      groups.emplace_back();
    groups.back().push_back(next);
  }
  return groups;
}

Tensor Lowering::splitAxis(const Tensor &tensor, size_t axis, Dim outer,
                           Dim inner) {
  Shape fine = tensor.shape;
  fine[axis] = inner;
  fine.insert(fine.begin() + axis, outer);
  return expand(tensor, pairAt(axis, fine.size()), fine);
}

Tensor Lowering::mergeAxes(const Tensor &tensor, size_t axis) {
  return collapse(tensor, pairAt(axis, tensor.getRank()));
}
