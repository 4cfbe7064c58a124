//===- RangeArithmetic.h - Bounds through elementwise ops -------*- C++ -*-===//
//
// Interval arithmetic that also knows whether a bound is reached. The greatest
// element of `Range(0, S) + P` is exactly `P + S - 1`, so a gather with these
// indices runs if and only if its table is longer than that.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_RULES_RANGEARITHMETIC_H
#define SHAPECALC_RULES_RANGEARITHMETIC_H

#include "shapecalc/Rules/Facts.h"

namespace mlir::shapecalc {

/// The bit of `ElementRange::varyingAxes` for an axis.
inline uint64_t getAxisBit(size_t axis, size_t rank) {
  return uint64_t(1) << std::min<size_t>(rank - 1 - axis, 63);
}

/// Whether all elements are known to be `range.least`.
inline bool isFilled(const ElementRange &range) {
  return range.least.is(range.greatest);
}

/// The integers `first`, `first + step`, and so on, along one axis.
ElementRange getProgression(Dim first, Dim step, Dim count, uint64_t axisBit);

/// The element at index 0, for a range that has a step.
inline Dim getFirst(const ElementRange &range) {
  return (range.step > 0 ? range.least : range.greatest).getInteger();
}

/// Returns `range` if its bounds fit `type`. Otherwise some elements may have
/// wrapped, and the result is an unknown range.
ElementRange keepIfFits(Findings &findings, const ElementRange &range,
                        ElementType type);

/// `Number::apply` for ranges. If an operand is broadcast along the axis of its
/// step, the caller must first clear that step.
ElementRange applyToRanges(Findings &findings, Number::Op op,
                           const ElementRange &lhs, const ElementRange &rhs,
                           ElementType type);
ElementRange applyToRange(Findings &findings, Number::Op op,
                          const ElementRange &operand, ElementType type);

/// As `Number::convert`, for all elements.
ElementRange convertRange(Findings &findings, const ElementRange &range,
                          ElementType type);

} // namespace mlir::shapecalc

#endif // SHAPECALC_RULES_RANGEARITHMETIC_H
