//===- Winograd.cpp - Lowering the Winograd transforms --------------------===//

#include "Images.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "shapecalc/Dialect/IR/Shapecalc.h"
#include "shapecalc/Dialect/Transforms/ToomCook.h"
#include "shapecalc/Rules/Convolution.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::lowering;

using MatrixChoice = presburger::FracMatrix WinogradMatrices::*;

static std::string describeLimit() {
  return "a tile and a window may take at most " +
         std::to_string(maxWinogradPoints) + " points on an axis";
}

/// A constant with the matrix for each window size from `least` to `most`, so
/// that a dynamic window can index it.
static Tensor createMatrices(Lowering &l, MatrixChoice choice, int64_t tile,
                             int64_t least, int64_t most, Type elementType) {
  SmallVector<presburger::FracMatrix, 1> matrices;
  for (int64_t window = least; window <= most; ++window)
    matrices.push_back(WinogradMatrices(tile, window).*choice);
  int64_t rows = matrices.back().getNumRows();
  int64_t columns = matrices.back().getNumColumns();
  SmallVector<Attribute> entries;
  for (presburger::FracMatrix &matrix : matrices) {
    matrix.resize(rows, columns);
    for (int64_t row = 0; row < rows; ++row)
      for (const presburger::Fraction &entry : matrix.getRow(row))
        entries.push_back(FloatAttr::get(elementType, toDouble(entry)));
  }
  SmallVector<int64_t> extents = {rows, columns};
  if (least != most)
    extents.insert(extents.begin(), matrices.size());
  auto type = RankedTensorType::get(extents, elementType);
  return {arith::ConstantOp::create(l.builder,
                                    DenseElementsAttr::get(type, entries)),
          getTypeShape(type)};
}

/// Multiplies the axes from `firstAxis` on with their matrices.
static Tensor transform(Lowering &l, WinogradTransformOp op, Tensor tensor,
                        size_t firstAxis, MatrixChoice choice,
                        ArrayRef<Dim> windows) {
  Type given = tensor.getElementType(), wide = getWideType(given);
  for (auto [index, tile, window] : llvm::enumerate(op.getTile(), windows)) {
    Interval taps = window.getBounds();
    int64_t limit = maxWinogradPoints + 1 - tile;
    int64_t least = std::max<int64_t>(taps.lower, 1);
    int64_t most = std::min(taps.upper, limit);
    if (least > most) {
      l.refuse(describeLimit());
      continue;
    }
    if (taps.upper > limit)
      l.check(
          [&, taken = window] {
            return l.getIndex(taken) <= l.getIndex(limit);
          },
          "is too large: " + describeLimit());

    size_t axis = firstAxis + index;
    Shape shape = tensor.shape;
    shape[axis] = choice == &WinogradMatrices::output
                      ? Dim(tile)
                      : rules::countWinogradPoints(tile, window);
    LoopNest nest(l, shape);
    Subscripts source = nest.getAxes();
    Subscripts entry = {source[axis], nest.addReduction(tensor.shape[axis])};
    source[axis] = entry.back();
    if (least != most)
      entry.insert(entry.begin(), nest.lift(window - least));
    nest.read(tensor, source);
    nest.read(createMatrices(l, choice, tile, least, most, wide), entry);
    tensor = nest.multiplyAdd(l.fill(shape, wide, 0));
  }
  return l.convert(tensor, given);
}

static Tensor transformFilter(Lowering &l, WinogradTransformOp op) {
  Tensor filter = readFilter(l, 0);
  ArrayRef<Dim> window = ArrayRef<Dim>(filter.shape).drop_front(2);
  return l.group(transform(l, op, filter, 2, &WinogradMatrices::filter, window),
                 {getRun(2, window.size()), getRun(1, 1), getRun(0, 1)});
}

/// For each axis of `[N, T, P, C]`, the axes of `[N, C, point.., tile..]` that
/// it merges.
static Groups getTileGroups(size_t spatialRank) {
  return {getRun(0, 1), getRun(2, spatialRank),
          getRun(2 + spatialRank, spatialRank), getRun(1, 1)};
}

static Tensor transformInput(Lowering &l, WinogradTransformOp op) {
  SmallVector<WindowAxis, 3> tiles;
  for (auto [tile, axis] : llvm::zip_equal(op.getTile(), l.resolved.windows))
    tiles.push_back(rules::getWinogradWindow(tile, axis));
  Images images(l, tiles.size());
  Tensor parts =
      images.extractWindows(images.padForWindows(images.read(), tiles), tiles);
  return l.group(transform(l, op, parts, 2, &WinogradMatrices::input,
                           l.getSizes(op.getMixedWindow())),
                 getTileGroups(tiles.size()));
}

static Tensor transformOutput(Lowering &l, WinogradTransformOp op) {
  ArrayRef<int64_t> tile = op.getTile();
  SmallVector<Dim, 4> window = l.getSizes(op.getMixedWindow());
  size_t rank = tile.size();
  Shape fine = l.resolved.logicalResult;
  Groups logical = {getRun(0, 1), getRun(1, 1)};
  for (size_t axis = 0; axis < rank; ++axis) {
    fine.push_back(rules::countWinogradTiles(tile[axis], fine[2 + axis]));
    fine[2 + axis] = rules::countWinogradPoints(tile[axis], window[axis]);
    logical.push_back({int64_t(2 + rank + axis), int64_t(2 + axis)});
  }
  Tensor tiles =
      transform(l, op, l.ungroup(l.getOperand(), getTileGroups(rank), fine), 2,
                &WinogradMatrices::output, window);

  Images images(l);
  Groups groups = llvm::map_to_vector(
      images.order.axes, [&](int64_t axis) { return logical[axis]; });
  return images.write(
      l.slice(l.group(tiles, groups), Box(images.getResultShape())));
}

static Tensor lowerWinogradTransform(Lowering &l, WinogradTransformOp op) {
  if (!isa<FloatType>(l.getResultElementType())) {
    l.refuse("the transforms have fractions, so the elements must be floats");
    return {};
  }
  WinogradKind kind = op.getKind();
  return kind == WinogradKind::Filter  ? transformFilter(l, op)
         : kind == WinogradKind::Input ? transformInput(l, op)
                                       : transformOutput(l, op);
}

void lowering::addWinogradLowerings(LoweringTable &table) {
  addLowering(table, lowerWinogradTransform);
}
