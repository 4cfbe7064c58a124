//===- LinalgLayouts.cpp - Shape rules of linalg's ops on tiles -----------===//

#include "Linalg.h"
#include "Views.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"

using namespace mlir;
using namespace mlir::linalg;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::upstream;

/// The packed shape: the number of tiles along each axis, and then one tile.
template <typename Op>
static Shape pack(Op op, RuleContext &context, Shape shape, bool mayPad) {
  SmallVector<Dim, 4> tiles = context.getSizes(op.getMixedTiles());
  for (auto [axis, tile] : llvm::zip_equal(op.getInnerDimsPos(), tiles)) {
    context.require(tile >= 1, Label::EntryPositive, "inner_tiles", axis, tile);
    if (!mayPad)
      context.require(mod(shape[axis], tile) == 0, Label::Divisible,
                      "the source", axis, shape[axis], tile);
    shape[axis] =
        mayPad ? ceilDiv(shape[axis], tile) : floorDiv(shape[axis], tile);
  }
  if (!op.getOuterDimsPerm().empty())
    applyPermutationToVector(shape, op.getOuterDimsPerm());
  shape.append(tiles);
  return shape;
}

static Shape packRule(PackOp op, RuleContext &context) {
  Shape packed = pack(op, context, readRanked(context, op.getSource()),
                      /*mayPad=*/op.getPaddingValue() != nullptr);
  return requireShape(context, op.getDest(), packed, "the destination");
}

static Shape unpackRule(UnPackOp op, RuleContext &context) {
  Shape result = readRanked(context, op.getDest());
  requireShape(context, op.getSource(),
               pack(op, context, result, /*mayPad=*/true), "the source");
  return result;
}

//===----------------------------------------------------------------------===//
// Winograd
//===----------------------------------------------------------------------===//
//
// F(m, r) computes m outputs of a filter of size r from a tile of m + r - 1
// inputs. An axis on which the filter or the tile has extent 1 is not
// transformed.

static Shape winogradFilterRule(WinogradFilterTransformOp op,
                                RuleContext &context) {
  auto [m, r] = getFmrFromWinogradConv2DFmr(op.getFmr());
  Shape filter = readRanked(context, op.getFilter());
  Shape result = {1, 1, filter[3], filter[0]};
  for (size_t axis : {1, 2}) {
    context.require(filter[axis] == r || filter[axis] == 1,
                    Label::ExtentExpected, "the filter", axis, filter[axis], r);
    result[axis - 1] = select(filter[axis] == 1, 1, m + r - 1);
  }
  return requireShape(context, op.getOutput(), result, "the output");
}

static Shape winogradInputRule(WinogradInputTransformOp op,
                               RuleContext &context) {
  auto [m, r] = getFmrFromWinogradConv2DFmr(op.getFmr());
  Shape input = readRanked(context, op.getInput());
  Shape result = readRanked(context, op.getOutput());
  for (size_t axis : {0, 1}) {
    Predicate isKept = result[axis] == 1;
    Dim extent = input[axis + 1];
    result[axis] = select(isKept, 1, m + r - 1);
    result[axis + 2] = select(isKept, extent, truncDiv(extent - r + 1, m));
  }
  result[4] = input[0];
  result[5] = input[3];
  return requireShape(context, op.getOutput(), result, "the output");
}

static Shape winogradOutputRule(WinogradOutputTransformOp op,
                                RuleContext &context) {
  auto [m, r] = getFmrFromWinogradConv2DFmr(op.getFmr());
  Shape tiles = readRanked(context, op.getValue());
  Shape result = {tiles[4], 1, 1, tiles[5]};
  for (size_t axis : {0, 1}) {
    context.require(tiles[axis] == m + r - 1 || tiles[axis] == 1,
                    Label::ExtentExpected, "the value", axis, tiles[axis],
                    m + r - 1);
    result[axis + 1] = select(tiles[axis] == 1, 1, m) * tiles[axis + 2];
  }
  return requireShape(context, op.getOutput(), result, "the output");
}

void upstream::attachLinalgLayoutRules(MLIRContext &context) {
  attachShapeRule<packRule, PackOp>(context);
  attachShapeRule<unpackRule, UnPackOp>(context);
  attachShapeRule<winogradFilterRule, WinogradFilterTransformOp>(context);
  attachShapeRule<winogradInputRule, WinogradInputTransformOp>(context);
  attachShapeRule<winogradOutputRule, WinogradOutputTransformOp>(context);
}
