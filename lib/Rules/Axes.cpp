//===- Axes.cpp - What the tensor rules share -----------------------------===//

#include "Axes.h"
#include "llvm/ADT/SmallSet.h"

using namespace mlir;
using namespace mlir::shapecalc;

bool rules::hasRankAtLeast(Checks &checks, const Shape &shape, size_t least,
                           const char *role) {
  if (!shape.hasRank())
    checks.giveUp();
  return checks.require(shape.getRank() >= int64_t(least), Label::MinRank, role,
                        least, shape.getRank()) &&
         shape.hasRank();
}

std::optional<size_t> rules::resolveAxis(Checks &checks, int64_t axis,
                                         Dim rank) {
  if (!rank.isConstant())
    checks.giveUp();
  if (!checks.require(axis < 0 ? -rank <= axis : rank > axis, Label::AxisRange,
                      axis, rank) ||
      !rank.isConstant())
    return std::nullopt;
  return axis < 0 ? axis + rank.getConstant() : axis;
}

std::optional<SmallVector<size_t>>
rules::resolveAxes(Checks &checks, ArrayRef<int64_t> axes, Dim rank) {
  SmallVector<size_t> resolved;
  llvm::SmallSet<int64_t, 8> seen;
  for (int64_t axis : axes) {
    if (std::optional<size_t> position = resolveAxis(checks, axis, rank))
      axis = int64_t(resolved.emplace_back(*position));
    if (!checks.require(seen.insert(axis).second, Label::AxisRepeated, axis))
      return std::nullopt;
  }
  if (!rank.isConstant() || resolved.size() != axes.size())
    return std::nullopt;
  return resolved;
}

Shape rules::withAxisPerEntry(Checks &checks, const Shape &shape,
                              size_t entries, const char *clause) {
  requireRankLimit(checks, entries);
  checks.require(!shape.hasRank() || shape.size() == entries, Label::ListLength,
                 clause, shape.size(), entries);
  return checks.withRank(shape, entries, "the input");
}

void rules::mergeExtents(Checks &checks, Shape &merged, const Shape &other,
                         std::optional<size_t> except) {
  for (auto [axis, extent] : llvm::enumerate(merged))
    if (axis != except)
      extent = checks.same(extent, other[axis], Label::ExtentsMatch, axis);
}

Dim rules::divideExactly(Checks &checks, Dim size, Dim divisor,
                         const char *what, AxisName axis) {
  checks.require(mod(size, divisor) == 0, Label::Divisible, what, axis, size,
                 divisor);
  return floorDiv(size, divisor);
}

/// Sums as a balanced tree. Adding one by one is quadratic in the symbols.
static Dim sum(ArrayRef<Dim> terms) {
  if (terms.size() <= 1)
    return terms.empty() ? 0 : terms.front();
  size_t half = terms.size() / 2;
  Dim front = sum(terms.take_front(half));
  return front + sum(terms.drop_front(half));
}

Dim rules::addUp(Checks &checks, ArrayRef<Dim> sizes, const char *what) {
  Dim least;
  for (Dim size : sizes)
    least += size.asConstant().value_or(0);
  checks.fitting(least, what);
  Dim total = sum(sizes);
  if (!total.isUnknown())
    return total;
  // A sum of hundreds of terms is past the limit for a formula, so no runtime
  // check could test it for overflow. Instead, split it into `n` parts, and
  // require `n` times each part to fit.
  constexpr size_t termsOfPart = 64;
  int64_t parts = llvm::divideCeil(sizes.size(), termsOfPart);
  for (size_t first = 0; first < sizes.size(); first += termsOfPart)
    if (Dim part = sum(sizes.drop_front(first).take_front(termsOfPart));
        part.isSymbolic())
      checks.fitting(part * parts, what);
  return total;
}

bool rules::requireResultCount(Checks &checks, int64_t count) {
  constexpr int64_t maxResults = 1 << 16;
  return checks.require(count <= maxResults, Label::ResultLimit, count,
                        maxResults);
}
