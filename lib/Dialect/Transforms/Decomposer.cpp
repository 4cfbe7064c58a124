//===- Decomposer.cpp - Building one convolution's replacement ------------===//

#include "Decomposer.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "shapecalc/Dialect/IR/Shapecalc.h"

using namespace mlir;
using namespace mlir::shapecalc;

Decomposer::Decomposer(SlidingWindowOpInterface op, LocalShapes &shapes,
                       PatternRewriter &rewriter)
    : op(op), layouts(op), resolved(shapes.getResolved()),
      spatialRank(resolved.windows.size()), groups(op.getGroups()),
      input(op->getOperand(0)), filter(op->getOperand(1)),
      bias(cast<ShapecalcOpInterface>(*op).getTensors().size() > 2
               ? op->getOperand(2)
               : Value()),
      shapes(shapes), rewriter(rewriter),
      emitter(shapes.createEmitter(rewriter)), parts(op) {
  filterShape = getLogicalShape(filter, layouts.kernel);
  window = ArrayRef<Dim>(filterShape).drop_front(2);
}

Value Decomposer::check(Operation *part) {
  RuleContext rule;
  if (!obstacle && !rule.run(cast<ShapeRuleOpInterface>(part)))
    obstacle = "in its '" + part->getName().stripDialect().str() + "', " +
               rule.getFailure()->str();
  Value result = part->getResult(0);
  if (!obstacle)
    result.setType(
        refineType(result.getType(), rule.getResults().front().shape));
  return result;
}

void Decomposer::declare(Value result, const Shape &shape) {
  Operation *part = result.getDefiningOp();
  rewriter.modifyOpInPlace(
      part, [&] { result.setType(refineType(result.getType(), shape)); });
  check(part);
}

SmallVector<OpFoldResult> Decomposer::emit(ArrayRef<Dim> sizes) {
  if (llvm::all_of(sizes, DimEmitter::canEmit))
    return emitter.emit(sizes);
  obstacle = sizeOverflowReason.str();
  return emitter.emit(Shape::filled(sizes.size(), 1));
}

Location Decomposer::locatePart(StringRef opName) {
  auto name = dyn_cast<NameLoc>(op.getLoc());
  if (!name)
    return op.getLoc();
  return NameLoc::get(rewriter.getStringAttr(name.getName().strref() + "/" +
                                             opName.split('.').second),
                      name.getChildLoc());
}

Shape Decomposer::getLogicalShape(Value tensor, const Layout &layout) {
  Checks passed;
  return layout.toLogical(passed, shapes.getShape(tensor), spatialRank, "");
}

Value Decomposer::reshape(Value tensor, ArrayRef<Dim> shape) {
  return create<ReshapeOp>(tensor, emit(shape));
}

Value Decomposer::transpose(Value tensor, ArrayRef<int64_t> permutation) {
  if (isIdentityPermutation(permutation))
    return tensor;
  return create<TransposeOp>(tensor, permutation);
}

static SmallVector<int64_t> getFlatPositions(const Layout &layout,
                                             ArrayRef<int64_t> order) {
  SmallVector<int64_t> flat;
  for (ArrayRef<int64_t> positions : getPositions(layout, order))
    llvm::append_range(flat, positions);
  return flat;
}

Value Decomposer::reorder(Value tensor, const Layout &layout,
                          ArrayRef<int64_t> order) {
  SmallVector<int64_t> positions = getFlatPositions(layout, order);
  if (!layout.isBlocked())
    return transpose(tensor, positions);

  // The original op requires the blocks to have the layout's extents. A reshape
  // of an empty tensor would accept any, so put them in a transpose's type.
  Shape blocks = Shape::filled(positions.size(), Dim::unknown());
  for (int64_t axis : order)
    if (int64_t block = layout.getBlock(axis))
      blocks[layout.getBlockPosition(axis)] = block;
  Value ordered = tensor;
  if (!isIdentityPermutation(positions) ||
      refineType(tensor.getType(), blocks) != tensor.getType()) {
    ordered = create<TransposeOp>(tensor, positions);
    declare(ordered,
            ArrayRef<Dim>(applyPermutation(ArrayRef<Dim>(blocks), positions)));
  }
  Shape logical = getLogicalShape(tensor, layout);
  return reshape(ordered, applyPermutation(ArrayRef<Dim>(logical), order));
}

Value Decomposer::layOut(Value image, const ImageOrder &order) {
  const Layout &layout = layouts.out;
  SmallVector<int64_t> positions = getFlatPositions(layout, order.axes);
  if (layout.isBlocked()) {
    ArrayRef<Dim> result = shapes.getResultShape();
    // The declared type may state the number of blocks. Padding that relied on
    // it would fill any extent up to that number, and hide a mismatch.
    shapes.forgetAssumptions();
    SmallVector<Dim> spare;
    for (int64_t axis : order.axes) {
      Dim extent = resolved.logicalResult[axis];
      int64_t block = layout.getBlock(axis);
      spare.append({0, block ? mod(-extent, block) : 0});
    }
    if (!llvm::all_of(spare, [](Dim amount) { return amount.is(0); }))
      image = create<PadOp>(image, emit(spare));
    image = reshape(image, applyPermutation(result, positions));
  }
  return transpose(image, invertPermutationVector(positions));
}

Value Decomposer::addBias(Value image, const ImageOrder &order) {
  // The reshape also checks the bias's length. `add` alone would broadcast a
  // bias of one element.
  Shape column = Shape::filled(spatialRank + 2 - order.getChannelAxis(), 1);
  column.front() = filterShape[0];
  return create<ElementwiseOp>(ElementwiseKind::Add,
                               ValueRange{image, reshape(bias, column)});
}

std::optional<std::string> Decomposer::replaceOp(Value result) {
  Type declared = op->getResult(0).getType();
  declare(result, getTypeShape(declared));
  if (obstacle) {
    parts.eraseAll(rewriter);
    return obstacle;
  }
  Operation *last = result.getDefiningOp();
  rewriter.modifyOpInPlace(last, [&] { last->setLoc(op.getLoc()); });
  if (result.getType() != declared)
    result = tensor::CastOp::create(
        rewriter, locatePart(tensor::CastOp::getOperationName()), declared,
        result);
  rewriter.replaceOp(op, result);
  return std::nullopt;
}

StringAttr Decomposer::spellLayout(StringRef letters,
                                   ArrayRef<int64_t> order) const {
  std::string all =
      (letters + StringRef("DHW").take_back(order.size() - 2)).str();
  std::string text;
  for (int64_t axis : order)
    text += all[axis];
  return rewriter.getStringAttr(text);
}
