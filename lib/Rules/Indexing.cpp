//===- Indexing.cpp - Rules that pick or place elements -------------------===//

#include "shapecalc/Rules/Indexing.h"
#include "Axes.h"
#include "llvm/ADT/Sequence.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::rules;

/// Counts a negative `bound` from the end, and clamps it.
static Dim placeBound(Dim bound, Dim extent, Dim least, Dim most) {
  // An expression can't hold the least `int64_t`, and the next acts alike.
  if (!extent.isConstant() && bound.is(Interval::noLower))
    bound += 1;
  return min(max(select(bound < 0, bound + extent, bound), least), most);
}

/// Gives the extent of the slice, and resolves `axis.start`.
static Dim sliceAxis(SliceAxis &axis, Dim end, Dim extent) {
  Dim backwards = select(axis.step < 0, 1, 0), last = extent - backwards;
  axis.start = placeBound(axis.start, extent, 0, last);
  end = placeBound(end, extent, -backwards, last);
  return max(ceilDiv(end - axis.start, axis.step), 0);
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
    result[position] = sliceAxis(axis, options.ends[entry], input[position]);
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
    checks.require(end <= result[axis], Label::LiesInside, "the part", axis,
                   end, result[axis]);
  }
  return result;
}

Shape rules::gather(Checks &checks, const Shape &input, const Shape &indices,
                    int64_t axis) {
  std::optional<size_t> picked = resolveAxis(checks, axis, input.getRank());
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
  for (auto [other, extent] : llvm::enumerate(result))
    if (other != picked)
      checks.require(extent <= x[other], Label::LiesInside,
                     "the shape of the indices", other, extent, x[other]);
  return result;
}
