//===- Reshaping.cpp - Rules that rearrange axes --------------------------===//

#include "shapecalc/Rules/Reshaping.h"
#include "Axes.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::rules;

/// The product of the known extents, which divides the element count.
static Dim multiplyKnown(ArrayRef<Dim> extents) {
  Dim known = 1;
  for (Dim extent : extents)
    known *= orLeast(extent, 1);
  return known;
}

/// Whether `count` is certain not to be the product of `extents`, whatever the
/// unknown ones are.
static bool isOutOfReach(Dim count, ArrayRef<Dim> extents) {
  Dim known = multiplyKnown(extents);
  return count.isConstant() && !count.is(0) && !known.isSymbolic() &&
         !mod(count, known).is(0);
}

/// If exactly one extent is unknown, solves for it from the element `count`.
static void solveForUnknown(Shape &shape, Dim count) {
  auto isUnknown = [](Dim extent) { return extent.isUnknown(); };
  Dim known = multiplyKnown(shape);
  if (llvm::count_if(shape, isUnknown) == 1 && (known >= 1).isTrue())
    *llvm::find_if(shape, isUnknown) = floorDiv(count, known);
}

Shape rules::reshape(Checks &checks, const Shape &input, ArrayRef<Dim> target) {
  if (!requireRankLimit(checks, target.size()))
    return Shape::unranked();
  Shape result = target;
  Dim *inferred = nullptr, given = 1;
  for (auto [axis, extent] : llvm::enumerate(result)) {
    if (extent.is(-1) && !inferred) {
      inferred = &extent;
      continue;
    }
    checks.require(extent >= 0, Label::EntryNonNegative, "to", axis, extent);
    given *= extent;
  }
  Dim count = checks.fitting(input.getElementCount(), "the element count");
  if (!inferred) {
    given = checks.fitting(given, "the element count");
    checks.same(count, given, Label::ElementCount);
    if (count.isUnknown() && isOutOfReach(given, input))
      checks.require(false, Label::ElementCount,
                     "a multiple of " + multiplyKnown(input).str(), given);
    if (given.isUnknown()) {
      if (isOutOfReach(count, result))
        checks.require(false, Label::ElementCount, count,
                       "a multiple of " + multiplyKnown(result).str());
      solveForUnknown(result, count);
    }
    return result;
  }
  if (!given.fits()) {
    // The given extents overflow, so the -1 can only be 0.
    checks.require(count == 0, Label::Overflow, "the element count", given);
    *inferred = 0;
    return result;
  }
  checks.require(given >= 1, Label::InferredExtent, count, given);
  checks.require(mod(count, given) == 0, Label::InferredExtent, count, given);
  *inferred = floorDiv(count, given);
  return result;
}

Shape rules::flatten(Checks &checks, const Shape &input, int64_t first,
                     int64_t last) {
  // Only one rank makes these axes valid. For `from -1 to 2`, the last axis
  // must be axis 2.
  if (!input.hasRank() && first < 0 && last >= 0 &&
      (first == -1 || last == 0) &&
      (Dim(last) - first <= int64_t(maxRank)).isTrue())
    return checks.withRank(input, last - first, "the input");
  std::optional<size_t> from = resolveAxis(checks, first, input.getRank());
  std::optional<size_t> to = resolveAxis(checks, last, input.getRank());
  if (!from || !to) {
    if ((first < 0) == (last < 0))
      checks.require(first <= last, Label::AxisOrder, first, last);
    // If `first` counts from the front and `last` from the end, the result's
    // rank does not depend on the input's.
    Dim rank = Dim(first) - last;
    if (first >= 0 && last < 0 && (rank <= int64_t(maxRank)).isTrue())
      return Shape::filled(rank.getConstant(), Dim::unknown());
    return Shape::unranked();
  }
  if (!checks.require(*from <= *to, Label::AxisOrder, first, last))
    return Shape::unranked();
  ArrayRef<Dim> extents = input;
  Shape result = extents.take_front(*from);
  result.push_back(product(extents.slice(*from, *to - *from + 1)));
  llvm::append_range(result, extents.drop_front(*to + 1));
  return result;
}

Shape rules::squeeze(Checks &checks, const Shape &input,
                     ArrayRef<int64_t> axes) {
  auto dropped = resolveAxes(checks, axes, input.getRank());
  if (!dropped)
    return Shape::unranked();
  Shape result;
  for (auto [axis, extent] : llvm::enumerate(input)) {
    if (llvm::is_contained(*dropped, axis))
      checks.same(extent, 1, Label::ExtentExpected, "the input", axis);
    else
      result.push_back(extent);
  }
  return result;
}

Shape rules::squeezeAll(Checks &, const Shape &input) {
  Shape result;
  for (Dim extent : input) {
    Predicate isUnit = extent == 1;
    if (isUnit.isFalse())
      result.push_back(extent);
    else if (!isUnit.isTrue())
      return Shape::unranked();
  }
  return input.hasRank() ? result : Shape::unranked();
}

Shape rules::squeezeToRank(Checks &checks, const Shape &input, size_t rank) {
  Shape result = squeezeAll(checks, input);
  if (result.hasRank() || !input.hasRank())
    return result;
  // Build the result from the last axis to the first. An extent that is not 1
  // is inserted at the front, and shifts the others along.
  Dim kept = 0;
  result = Shape::filled(rank, 0);
  for (Dim extent : llvm::reverse(input)) {
    kept += select(extent == 1, 0, 1);
    for (size_t axis = rank; axis-- > 0;)
      result[axis] =
          select(extent == 1, result[axis], axis ? result[axis - 1] : extent);
  }
  checks.require(kept == int64_t(rank), Label::Rank, "the result", rank, kept);
  return result;
}

Shape rules::unsqueeze(Checks &checks, const Shape &input,
                       ArrayRef<int64_t> axes) {
  if (!requireRankLimit(checks, input.size() + axes.size()))
    return Shape::unranked();
  auto inserted =
      resolveAxes(checks, axes, input.getRank() + int64_t(axes.size()));
  if (!inserted)
    return Shape::unranked();
  Shape result = Shape::filled(input.size() + axes.size(), Dim::unknown());
  for (size_t axis : *inserted)
    result[axis] = 1;
  const Dim *next = input.begin();
  for (Dim &extent : result)
    if (extent.isUnknown())
      extent = *next++;
  return result;
}

Shape rules::transpose(Checks &checks, const Shape &input,
                       ArrayRef<int64_t> permutation) {
  Shape x = withAxisPerEntry(checks, input, permutation.size(), "permutation");
  auto sources = resolveAxes(checks, permutation, x.getRank());
  if (!sources)
    return Shape::unranked();
  Shape result;
  for (size_t source : *sources)
    result.push_back(x[source]);
  return result;
}

Shape rules::flip(Checks &checks, const Shape &input, ArrayRef<int64_t> axes) {
  resolveAxes(checks, axes, input.getRank());
  return input;
}
