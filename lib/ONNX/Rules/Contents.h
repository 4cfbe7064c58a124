//===- Contents.h - Elements and ranges of a node's outputs -----*- C++ -*-===//
//
// A rule first sets the shape of an output, and then its "contents": each
// element if it is small, and otherwise bounds on them. These helpers compute
// contents for the cases that many ops share.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_ONNX_RULES_CONTENTS_H
#define SHAPECALC_ONNX_RULES_CONTENTS_H

#include "shapecalc/ONNX/Rules/Node.h"
#include "shapecalc/Rules/RangeArithmetic.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace mlir::shapecalc::onnx {

/// An index for each axis.
using Position = SmallVector<int64_t, 6>;

/// An axis up to this long may get a range for each index, or "column". Such an
/// axis holds the coordinates that `GatherND` and `ScatterND` take.
inline constexpr int64_t maxColumns = 8;

/// Whether a tensor has no elements.
Predicate isEmpty(ArrayRef<Dim> shape);

/// Requires an input, if it is given, to have rank 1.
void requireList(Node &node, size_t input);

/// Requires two inputs to have the same element type.
void requireSameType(Node &node, size_t first, size_t second);

/// Requires indices to be from `least` to `extent - 1`, unless `isSkipped`.
void requireIndices(Node &node, ElementRange indices, Origin origin,
                    Predicate isSkipped, Dim least, Dim extent, size_t axis);

/// When concatenating, ONNX Runtime ignores the extents of an empty operand, so
/// that a cache may start as `[0, 0]`. To model that, this gives an empty
/// operand the extents of the first non-empty one, on each axis but `joined`.
///
/// Axes on which all operands already agree don't count towards being empty.
/// Otherwise each condition of a U-Net would begin with `N == 0 or`.
void excuseEmptyOperands(Node &node, MutableArrayRef<Shape> shapes,
                         size_t joined);

/// Sets an output whose elements are all copied from input 0.
Facts &setMovedOutput(Node &node, Shape shape, size_t output = 0);

/// Whether any element or bound is known, beyond what the type says.
inline bool hasContents(const Facts &facts) {
  return !facts.elements.empty() || !facts.ranges.empty();
}

/// Where the element at `position` is in `facts.elements`, with broadcasting.
size_t getOffset(const Facts &facts, ArrayRef<int64_t> position);

/// The element at `position` of a shape that `facts` is broadcast to.
inline Number getElement(const Facts &facts, ArrayRef<int64_t> position) {
  return facts.elements.empty() ? Number()
                                : facts.elements[getOffset(facts, position)];
}

/// Visits the positions of a small tensor in row-major order.
void forEachPosition(const Facts &facts,
                     function_ref<void(const Position &)> visit);

/// Sets the elements of `result` if it is small. Returns whether all of them
/// are known, so that ranges would add nothing.
bool computeElements(Facts &result,
                     function_ref<Number(const Position &)> compute);

/// Sets one range for all elements, and the elements if they follow from it.
void setRange(Facts &result, const ElementRange &range);

/// Sets one range for each index of `axis`.
void setRanges(Facts &result, std::vector<ElementRange> ranges, size_t axis);

/// Sets the ranges of the result of an elementwise op. `compute` is given the
/// range of each operand, for all elements or for those of one column.
void combineRanges(Facts &result, ArrayRef<const Facts *> operands,
                   function_ref<ElementRange(ArrayRef<ElementRange>)> compute);

/// In the `targets` of `moveRanges`, an axis that is merged, split or dropped.
inline constexpr size_t noAxis = ~size_t(0);

/// Sets the ranges of a result that has every element of `input`, at least
/// once. Axis `i` of the input becomes axis `targets[i]`.
void moveRanges(Facts &result, const Facts &input, ArrayRef<size_t> targets);

/// Gives `result` the elements of `input` in the same order.
void reshapeContents(Facts &result, const Facts &input);

/// Gives `result`, which has the rank of `input`, the contents of a slice.
void sliceContents(Facts &result, const Facts &input,
                   ArrayRef<SliceAxis> slices);

/// Bounds that hold for any subset of the elements of these tensors.
ElementRange getLooseRange(ArrayRef<const Facts *> sources);

} // namespace mlir::shapecalc::onnx

#endif // SHAPECALC_ONNX_RULES_CONTENTS_H
