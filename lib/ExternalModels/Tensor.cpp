//===- Tensor.cpp - Shape rules of the tensor dialect ---------------------===//

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "shapecalc/ExternalModels/ExternalModels.h"
#include "shapecalc/Interfaces/AttachShapeRule.h"
#include "shapecalc/Rules/Joining.h"
#include "shapecalc/Rules/Reshaping.h"
#include "shapecalc/Rules/Resizing.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::tensor;

/// The shape of an operand whose type has a rank.
static Shape readRanked(RuleContext &context, Value tensor) {
  return context.withRank(context.getShape(tensor),
                          cast<ShapedType>(tensor.getType()).getRank(),
                          "an operand");
}

static Shape readExtents(RuleContext &context, ArrayRef<OpFoldResult> sizes,
                         const char *list) {
  Shape extents = ArrayRef<Dim>(context.getSizes(sizes));
  for (auto [axis, extent] : llvm::enumerate(extents))
    context.require(extent >= 0, Label::EntryNonNegative, list, axis, extent);
  return extents;
}

/// For ops whose operands are the dynamic extents of their result.
static Shape readResultType(RuleContext &context, RankedTensorType type,
                            ValueRange dynamicExtents) {
  return readExtents(
      context,
      getMixedValues(type.getShape(), dynamicExtents, type.getContext()),
      "sizes");
}

static Shape generateRule(GenerateOp op, RuleContext &context) {
  return readResultType(context, op.getType(), op.getDynamicExtents());
}

static Shape splatRule(SplatOp op, RuleContext &context) {
  return readResultType(context, op.getType(), op.getDynamicSizes());
}

static Shape fromElementsRule(FromElementsOp op, RuleContext &) {
  return getTypeShape(op.getType());
}

static Shape bitcastRule(BitcastOp op, RuleContext &context) {
  return context.getShape(op.getSource());
}

static Shape concatRule(ConcatOp op, RuleContext &context) {
  return rules::concat(context, context.getShapes(op.getInputs()), op.getDim());
}

static Shape padRule(PadOp op, RuleContext &context) {
  Shape low = readExtents(context, op.getMixedLowPad(), "low");
  Shape high = readExtents(context, op.getMixedHighPad(), "high");
  SmallVector<Padding> padding;
  for (auto [before, after] : llvm::zip_equal(low, high))
    padding.emplace_back(before, after);
  return rules::pad(context, context.getShape(op.getSource()), padding,
                    rules::PadMode::Constant);
}

//===----------------------------------------------------------------------===//
// Reshapes
//===----------------------------------------------------------------------===//

static Shape multiplyGroups(Checks &checks, const Shape &expanded,
                            ArrayRef<ReassociationIndices> groups) {
  // Rank 0 has no groups, and one element.
  if (groups.empty())
    for (auto [axis, extent] : llvm::enumerate(expanded))
      checks.same(extent, 1, Label::ExtentExpected, "the expanded side", axis);
  Shape collapsed;
  for (const ReassociationIndices &group : groups)
    collapsed.push_back(
        product(ArrayRef<Dim>(expanded).slice(group.front(), group.size())));
  return collapsed;
}

static Shape collapseShapeRule(CollapseShapeOp op, RuleContext &context) {
  return multiplyGroups(context, readRanked(context, op.getSrc()),
                        op.getReassociationIndices());
}

static Shape expandShapeRule(ExpandShapeOp op, RuleContext &context) {
  Shape source = readRanked(context, op.getSrc());
  Shape result = readExtents(context, op.getMixedOutputShape(), "output_shape");
  Shape counts = multiplyGroups(context, result, op.getReassociationIndices());
  for (auto [extent, count] : llvm::zip_equal(source, counts))
    context.same(extent, count, Label::ElementCount);
  return result;
}

static Shape reshapeRule(ReshapeOp op, RuleContext &context) {
  SmallVector<OpFoldResult> target;
  DenseIntElementsAttr constant;
  int64_t rank = op.getShape().getType().getDimSize(0);
  if (ShapedType::isDynamic(rank)) {
    context.giveUp();
    return Shape::unranked();
  }
  if (!context.require(rank <= int64_t(maxRank), Label::RankLimit, rank,
                       maxRank))
    return Shape::unranked();
  if (auto elements = op.getShape().getDefiningOp<FromElementsOp>()) {
    llvm::append_range(target, elements.getElements());
  } else if (matchPattern(op.getShape(), m_Constant(&constant)) &&
             (constant.getElementType().isIndex() ||
              constant.getElementType().getIntOrFloatBitWidth() <= 64)) {
    for (const APInt &extent : constant)
      target.push_back(
          getAsIndexOpFoldResult(op.getContext(), extent.getSExtValue()));
  } else {
    context.giveUp();
    return Shape::filled(rank, Dim::unknown());
  }
  Shape source = context.getShape(op.getSource());
  return rules::reshape(context, source, readExtents(context, target, "shape"));
}

//===----------------------------------------------------------------------===//
// Slices
//===----------------------------------------------------------------------===//

/// Requires the slice to lie inside `whole`, and gives its extent on each axis.
static Shape readSlice(RuleContext &context, OffsetSizeAndStrideOpInterface op,
                       const Shape &whole) {
  SmallVector<Dim, 4> offsets = context.getSizes(op.getMixedOffsets());
  Shape sizes = readExtents(context, op.getMixedSizes(), "sizes");
  SmallVector<Dim, 4> strides = context.getSizes(op.getMixedStrides());
  for (auto [axis, extent, offset, size, stride] :
       llvm::enumerate(whole, offsets, sizes, strides)) {
    Dim last = offset + (size - 1) * stride;
    Dim start = offset, end = offset + size;
    if (!stride.is(1)) {
      start = select(size == 0, offset, min(offset, last));
      end = select(size == 0, offset, max(offset, last) + 1);
    }
    context.require(start >= 0, Label::LiesInside, "the slice", axis, start,
                    extent);
    context.require(end <= extent, Label::LiesInside, "the slice", axis, end,
                    extent);
  }
  return sizes;
}

static Shape dropAxes(const Shape &shape, const llvm::SmallBitVector &dropped) {
  Shape kept;
  for (auto [axis, extent] : llvm::enumerate(shape))
    if (!dropped.test(axis))
      kept.push_back(extent);
  return kept;
}

static Shape extractSliceRule(ExtractSliceOp op, RuleContext &context) {
  return dropAxes(readSlice(context, op, readRanked(context, op.getSource())),
                  op.getDroppedDims());
}

static Shape insertSliceRule(InsertSliceOp op, RuleContext &context) {
  Shape part = readRanked(context, op.getSource());
  Shape whole = readRanked(context, op.getDest());
  Shape sizes = dropAxes(readSlice(context, op, whole), op.getDroppedDims());
  for (auto [axis, extent, size] : llvm::enumerate(part, sizes))
    context.same(extent, size, Label::ExtentExpected, "the source", axis);
  return whole;
}

static Shape insertRule(InsertOp op, RuleContext &context) {
  Shape whole = readRanked(context, op.getDest());
  for (auto [axis, extent, index] : llvm::enumerate(whole, op.getIndices())) {
    Dim place = context.getSize(index);
    context.require(place >= 0 && place < extent, Label::LiesInside,
                    "the element", axis, place + 1, extent);
  }
  return whole;
}

void shapecalc::registerTensorShapeRuleExternalModels(
    DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, TensorDialect *) {
    attachShapeRule<bitcastRule, BitcastOp>(*context);
    attachShapeRule<collapseShapeRule, CollapseShapeOp>(*context);
    attachShapeRule<concatRule, ConcatOp>(*context);
    attachShapeRule<expandShapeRule, ExpandShapeOp>(*context);
    attachShapeRule<extractSliceRule, ExtractSliceOp>(*context);
    attachShapeRule<fromElementsRule, FromElementsOp>(*context);
    attachShapeRule<generateRule, GenerateOp>(*context);
    attachShapeRule<insertRule, InsertOp>(*context);
    attachShapeRule<insertSliceRule, InsertSliceOp>(*context);
    attachShapeRule<padRule, PadOp>(*context);
    attachShapeRule<reshapeRule, ReshapeOp>(*context);
    attachShapeRule<splatRule, SplatOp>(*context);
  });
}
