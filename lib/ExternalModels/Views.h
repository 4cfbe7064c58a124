//===- Views.h - What the rules of tensors and of buffers share -----------===//

#ifndef SHAPECALC_LIB_EXTERNALMODELS_VIEWS_H
#define SHAPECALC_LIB_EXTERNALMODELS_VIEWS_H

#include "Elements.h"
#include "mlir/Dialect/Utils/ReshapeOpsUtils.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

namespace mlir::shapecalc::upstream {
/// The shape of an operand whose type has a rank.
Shape readRanked(RuleContext &context, Value shaped);

/// Sizes that must not be negative. Messages call them `list`.
Shape readExtents(RuleContext &context, ArrayRef<OpFoldResult> sizes,
                  const char *list);

/// The result's shape, for an op that takes its dynamic extents as operands.
Shape readResultType(RuleContext &context, ShapedType type,
                     ValueRange dynamicExtents);

/// Requires an operand to have a shape, and returns the more precise extents.
Shape requireShape(RuleContext &context, Value shaped, const Shape &expected,
                   const char *role);

/// The product of each group of extents.
Shape collapse(Checks &checks, const Shape &expanded,
               ArrayRef<ReassociationIndices> groups);

/// The result of a `tensor.expand_shape` or a `memref.expand_shape`.
template <typename Op> Shape expand(Op op, RuleContext &context) {
  Shape source = readRanked(context, op.getSrc());
  Shape result = readExtents(context, op.getMixedOutputShape(), "output_shape");
  Shape counts = collapse(context, result, op.getReassociationIndices());
  for (auto [extent, count] : llvm::zip_equal(source, counts))
    context.same(extent, count, Label::ElementCount);
  return result;
}

/// `source` with the extents that the elements of `target` give.
Shape reshape(RuleContext &context, Value source, const Facts &target);

/// Requires the slice to lie inside `whole`, and gives its extents on the axes
/// that are not `dropped`.
Shape readSlice(RuleContext &context, OffsetSizeAndStrideOpInterface op,
                const Shape &whole, const llvm::SmallBitVector &dropped);

/// The rule of ops that can't fail, and whose results are as their types say.
void declaredTypesRule(Operation *op, RuleContext &context);
} // namespace mlir::shapecalc::upstream

#endif // SHAPECALC_LIB_EXTERNALMODELS_VIEWS_H
