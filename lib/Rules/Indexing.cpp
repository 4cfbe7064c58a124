//===- Indexing.cpp - Rules that pick or place elements -------------------===//

#include "shapecalc/Rules/Indexing.h"
#include "Axes.h"
#include "llvm/ADT/Sequence.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::rules;

/// An expression can't contain `INT64_MIN`, so use `INT64_MIN + 1`. As a bound
/// or step it selects the same elements, unless the extent is `INT64_MAX`.
static Dim makeNegatable(Dim entry) {
  return entry.is(Interval::noLower) ? entry + 1 : entry;
}

/// Counts a negative `bound` from the end, and clamps it.
static Dim placeBound(Dim bound, Dim extent, Dim least, Dim most) {
  if (!extent.isConstant())
    bound = makeNegatable(bound);
  return min(max(select(bound < 0, bound + extent, bound), least), most);
}

/// Gives the extent of the slice, and resolves `axis.start`.
static Dim sliceAxis(SliceAxis &axis, Dim end, Dim extent) {
  axis.step = makeNegatable(axis.step);
  Dim backwards = select(axis.step < 0, 1, 0), last = extent - backwards;
  axis.start = placeBound(axis.start, extent, 0, last);
  end = placeBound(end, extent, -backwards, last);
  return max(ceilDiv(end - axis.start, axis.step), 0);
}

/// Whether constant bounds give an empty slice at every extent. The length is
/// piecewise linear in the extent, so it is enough to test the extents around
/// which a bound starts to be clamped.
static bool isAlwaysEmpty(SliceAxis axis, Dim end) {
  if (!axis.start.isConstant() || !end.isConstant() || !axis.step.isConstant())
    return false;
  for (Dim corner : {Dim(), axis.start, end, Dim(Interval::noUpper)}) {
    for (int64_t offset : {-1, 0, 1}) {
      Dim extent = max(corner, -corner) + offset;
      SliceAxis trial = axis;
      if (extent.fits() && (extent >= 0).isTrue() &&
          !sliceAxis(trial, end, extent).is(0))
        return false;
    }
  }
  return true;
}

Shape rules::slice(Checks &checks, const Shape &input,
                   const SliceOptions &options) {
  size_t count = options.starts.size();
  auto steps = options.steps.value_or(SmallVector<Dim, 4>(count, 1));
  auto axes = options.axes.value_or(
      llvm::to_vector(llvm::seq<int64_t>(int64_t(count))));
  for (auto [length, clause] :
       {std::pair(options.ends.size(), "ends"),
        std::pair(steps.size(), "steps"), std::pair(axes.size(), "axes")})
    if (!checks.require(length == count, Label::ListLength, clause, count,
                        length))
      return Shape::unranked();
  for (auto [axis, step] : llvm::zip_equal(axes, steps))
    checks.require(step != 0, Label::StepNonZero, axis);

  auto sliced = resolveAxes(checks, axes, input.getRank());
  if (!sliced)
    return Shape::unranked();
  Shape result = input;
  for (auto [entry, position] : llvm::enumerate(*sliced)) {
    SliceAxis axis = {position, options.starts[entry], steps[entry]};
    Dim end = options.ends[entry], extent = input[position];
    bool isEmpty =
        extent.is(0) || (!extent.isConstant() && isAlwaysEmpty(axis, end));
    extent = sliceAxis(axis, end, extent);
    result[position] = isEmpty ? 0 : extent;
    if (Resolution *resolution = checks.getResolution())
      resolution->slices.push_back(axis);
  }
  return result;
}

Shape rules::insertSlice(Checks &checks, const Shape &part, const Shape &whole,
                         ArrayRef<Dim> offsets) {
  Shape result = withAxisPerEntry(checks, whole, offsets.size(), "offsets");
  Shape sizes = checks.withRank(part, offsets.size(), "the part");
  for (auto [axis, offset] : llvm::enumerate(offsets)) {
    checks.require(offset >= 0, Label::EntryNonNegative, "offsets", axis,
                   offset);
    Dim end = checks.fitting(offset + sizes[axis], "the end of the part");
    if (end.isUnknown()) {
      checks.giveUp();
      end = orLeast(offset, 0) + orLeast(sizes[axis], 0);
    }
    checks.require(end <= result[axis], Label::LiesInside, "the part", axis,
                   end, result[axis]);
  }
  return result;
}

/// Requires the axis to be non-empty, unless there are no indices.
static void requireSomethingToPick(Checks &checks, Dim extent, size_t axis,
                                   const Shape &indices) {
  Predicate holds = extent >= 1;
  if (!indices.hasRank())
    holds = holds || Predicate::unknown();
  for (Dim count : indices)
    holds = holds || count == 0;
  checks.require(holds, Label::ExtentPositive, "the input", axis, extent);
}

Shape rules::gather(Checks &checks, const Shape &input, const Shape &indices,
                    int64_t axis) {
  std::optional<size_t> picked = resolveAxis(checks, axis, input.getRank());
  if (picked)
    requireSomethingToPick(checks, input[*picked], *picked, indices);
  if (!picked || !indices.hasRank())
    return Shape::unranked();
  Shape result = input;
  result.insert(result.erase(result.begin() + *picked), indices.begin(),
                indices.end());
  return result;
}

Shape rules::gatherElements(Checks &checks, const Shape &input,
                            const Shape &indices, int64_t axis) {
  Dim rank = (input.hasRank() ? input : indices).getRank();
  std::optional<size_t> picked = resolveAxis(checks, axis, rank);
  if (!picked)
    return Shape::unranked();
  Shape x = checks.withRank(input, rank.getConstant(), "the input");
  Shape result = checks.withRank(indices, x.size(), "the indices");
  for (auto [other, extent] : llvm::enumerate(result)) {
    if (other == picked)
      continue;
    checks.require(extent <= x[other], Label::LiesInside,
                   "the shape of the indices", other, extent, x[other]);
    if (x[other].is(0))
      extent = 0;
  }
  requireSomethingToPick(checks, x[*picked], *picked, result);
  return result;
}
