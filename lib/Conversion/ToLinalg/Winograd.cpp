//===- Winograd.cpp - Lowering the Winograd transforms --------------------===//

#include "Images.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "shapecalc/Dialect/Transforms/ToomCook.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::lowering;

using MatrixChoice = presburger::FracMatrix WinogradMatrices::*;

static std::string describeLimit() {
  return "a tile and a window may take at most " +
         std::to_string(maxWinogradPoints) + " points on an axis";
}

/// A constant with one matrix for each window from `least` to `most`.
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
static Tensor transform(Lowering &l, Tensor tensor, size_t firstAxis,
                        MatrixChoice choice, ArrayRef<Dim> windows) {
  Type given = tensor.getElementType(), wide = getWideType(given);
  for (auto [index, tile, window] :
       llvm::enumerate(l.getSizes(Clause::Tile), windows)) {
    Interval taps = window.getBounds();
    int64_t limit = maxWinogradPoints + 1 - tile.getConstant();
    int64_t least = std::max<int64_t>(taps.lower, 1);
    int64_t most = std::min(taps.upper, limit);
    if (least > most) {
      l.refuse(describeLimit());
      continue;
    }
    if (taps.upper > limit)
      cf::AssertOp::create(l.builder, l.getIndex(window) <= l.getIndex(limit),
                           "'shapecalc.winograd_transform': " +
                               describeLimit());

    size_t axis = firstAxis + index;
    Shape shape = tensor.shape;
    shape[axis] =
        choice == &WinogradMatrices::output ? tile : tile + window - 1;
    LoopNest nest(l, shape);
    Subscripts source = nest.getAxes();
    Subscripts entry = {source[axis], nest.addReduction(tensor.shape[axis])};
    source[axis] = entry.back();
    if (least != most)
      entry.insert(entry.begin(), nest.lift(window - least));
    nest.read(tensor, source);
    nest.read(createMatrices(l, choice, tile.getConstant(), least, most, wide),
              entry);
    tensor = nest.multiplyAdd(l.fill(shape, wide, 0));
  }
  return l.convert(tensor, given);
}

static Tensor transformFilter(Lowering &l) {
  Tensor filter = readFilter(l, 0);
  ArrayRef<Dim> window = ArrayRef<Dim>(filter.shape).drop_front(2);
  return l.group(transform(l, filter, 2, &WinogradMatrices::filter, window),
                 {getRun(2, window.size()), getRun(1, 1), getRun(0, 1)});
}

/// How `[N, T, P, C]` groups `[N, C, point.., tile..]`.
static Groups getTileGroups(size_t spatialRank) {
  return {getRun(0, 1), getRun(2, spatialRank),
          getRun(2 + spatialRank, spatialRank), getRun(1, 1)};
}

static Tensor transformInput(Lowering &l) {
  // A tile's inputs are a larger window, which moves by a tile at a time.
  SmallVector<WindowAxis, 3> tiles = l.resolved.windows;
  for (auto [axis, tile] : llvm::zip_equal(tiles, l.getSizes(Clause::Tile))) {
    axis.high += mod(-axis.output, tile);
    axis.output = ceilDiv(axis.output, tile);
    axis.window += tile - 1;
    axis.stride = tile;
  }
  Images images(l, tiles.size());
  Tensor parts =
      images.extractWindows(images.padForWindows(images.read(), tiles), tiles);
  return l.group(transform(l, parts, 2, &WinogradMatrices::input,
                           l.getSizes(Clause::Window)),
                 getTileGroups(tiles.size()));
}

static Tensor transformOutput(Lowering &l) {
  SmallVector<Dim, 4> tile = l.getSizes(Clause::Tile);
  SmallVector<Dim, 4> window = l.getSizes(Clause::Window);
  size_t rank = tile.size();
  Shape fine = l.resolved.logicalResult;
  Groups logical = {getRun(0, 1), getRun(1, 1)};
  for (size_t axis = 0; axis < rank; ++axis) {
    fine.push_back(ceilDiv(fine[2 + axis], tile[axis]));
    fine[2 + axis] = tile[axis] + window[axis] - 1;
    logical.push_back({int64_t(2 + rank + axis), int64_t(2 + axis)});
  }
  Tensor tiles =
      transform(l, l.ungroup(l.getOperand(), getTileGroups(rank), fine), 2,
                &WinogradMatrices::output, window);

  Images images(l);
  Groups groups = llvm::map_to_vector(
      images.order.axes, [&](int64_t axis) { return logical[axis]; });
  return images.write(
      l.slice(l.group(tiles, groups), Box(images.getResultShape())));
}

static Tensor lowerWinogradTransform(Lowering &l) {
  if (!isa<FloatType>(l.getResultElementType())) {
    l.refuse("the transforms have fractions, so the elements must be floats");
    return {};
  }
  Kind kind = l.clauses.getKind();
  return kind == Kind::Filter  ? transformFilter(l)
         : kind == Kind::Input ? transformInput(l)
                               : transformOutput(l);
}

void lowering::addWinogradLowerings(LoweringTable &table) {
  addLowering<WinogradTransformOp>(table, lowerWinogradTransform);
}
