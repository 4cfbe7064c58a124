//===- Views.cpp - What the rules of tensors and of buffers share ---------===//

#include "Views.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "shapecalc/Rules/Reshaping.h"
#include "llvm/ADT/SmallBitVector.h"

using namespace mlir;
using namespace mlir::shapecalc;

Shape upstream::readRanked(RuleContext &context, Value shaped) {
  return context.withRank(context.getShape(shaped),
                          cast<ShapedType>(shaped.getType()).getRank(),
                          "an operand");
}

static Shape requireNonNegative(Checks &checks, ArrayRef<Dim> extents,
                                const char *list) {
  for (auto [axis, extent] : llvm::enumerate(extents))
    checks.require(extent >= 0, Label::EntryNonNegative, list, axis, extent);
  return extents;
}

Shape upstream::readExtents(RuleContext &context, ArrayRef<OpFoldResult> sizes,
                            const char *list) {
  return requireNonNegative(context, context.getSizes(sizes), list);
}

Shape upstream::readResultType(RuleContext &context, ShapedType type,
                               ValueRange dynamicExtents) {
  return readExtents(
      context,
      getMixedValues(type.getShape(), dynamicExtents, type.getContext()),
      "sizes");
}

Shape upstream::requireShape(RuleContext &context, Value shaped,
                             const Shape &expected, const char *role) {
  Shape shape = context.getShape(shaped);
  if (!expected.hasRank()) {
    context.giveUp("the rank of an operand is not known");
    return shape;
  }
  shape = context.withRank(shape, expected.size(), role);
  for (auto [axis, extent] : llvm::enumerate(shape))
    extent =
        context.same(extent, expected[axis], Label::ExtentExpected, role, axis);
  return shape;
}

Shape upstream::collapse(Checks &checks, const Shape &expanded,
                         ArrayRef<ReassociationIndices> groups) {
  // Collapsing to rank 0 has no groups, and needs every extent to be 1.
  if (groups.empty())
    for (auto [axis, extent] : llvm::enumerate(expanded))
      checks.same(extent, 1, Label::ExtentExpected, "the expanded side", axis);
  Shape collapsed;
  for (const ReassociationIndices &group : groups)
    collapsed.push_back(
        product(ArrayRef<Dim>(expanded).slice(group.front(), group.size())));
  return collapsed;
}

Shape upstream::reshape(RuleContext &context, Value source,
                        const Facts &target) {
  Dim rank = target.shape.getElementCount();
  if (rank.isConstant() && !context.require(rank <= int64_t(maxRank),
                                            Label::RankLimit, rank, maxRank))
    return Shape::unranked();
  std::optional<SmallVector<Dim, 4>> extents = target.getIntegers();
  if (!extents) {
    context.giveUp("the rank of its result is not known");
    return Shape::unranked();
  }
  Shape shape = context.getShape(source);
  return rules::reshape(context, shape,
                        requireNonNegative(context, *extents, "shape"));
}

Shape upstream::readSlice(RuleContext &context,
                          OffsetSizeAndStrideOpInterface op, const Shape &whole,
                          const llvm::SmallBitVector &dropped) {
  SmallVector<Dim, 4> offsets = context.getSizes(op.getMixedOffsets());
  Shape sizes = readExtents(context, op.getMixedSizes(), "sizes");
  SmallVector<Dim, 4> strides = context.getSizes(op.getMixedStrides());
  Shape kept;
  for (auto [axis, extent, offset, size, stride] :
       llvm::enumerate(whole, offsets, sizes, strides)) {
    if (!dropped.test(axis))
      kept.push_back(size);
    // A one-element slice at an index taken from an input is a gather.
    if (size.is(1) && offset.isOpaque()) {
      Index index = readIndex(context, cast<Value>(op.getMixedOffsets()[axis]));
      if (index.origin == Origin::Input) {
        context.requireIndices(ElementRange(), index.origin, /*isEmpty=*/false,
                               0, extent, axis);
        continue;
      }
    }
    // An empty slice may start at the very end.
    Dim last = offset + (size - 1) * stride;
    Dim start = offset, end = offset + size;
    if (!(stride >= 1).isTrue()) {
      start = select(size == 0, offset, min(offset, last));
      end = select(size == 0, offset, max(offset, last) + 1);
    } else if (!stride.is(1)) {
      end = max(offset, last + 1);
    }
    context.require(start >= 0, Label::LiesInside, "the slice", axis, start,
                    extent);
    context.require(end <= extent, Label::LiesInside, "the slice", axis, end,
                    extent);
  }
  return kept;
}

void upstream::declaredTypesRule(Operation *op, RuleContext &context) {
  for (Type type : op->getResultTypes())
    context.addFacts(getTypeFacts(type));
}
