//===- Joining.cpp - Rules that join and split ----------------------------===//

#include "shapecalc/Rules/Joining.h"
#include "Axes.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::rules;

/// The rank of the first operand that has one.
static Dim findRank(Checks &checks, ArrayRef<Shape> operands) {
  checks.require(!operands.empty(), Label::ClauseMissing, "an operand");
  for (const Shape &operand : operands)
    if (operand.hasRank())
      return operand.getRank();
  return Dim::unknown();
}

Shape rules::concat(Checks &checks, ArrayRef<Shape> operands, int64_t axis) {
  Dim rank = findRank(checks, operands);
  std::optional<size_t> joined = resolveAxis(checks, axis, rank);
  if (!joined)
    return Shape::unranked();
  Shape result =
      checks.withRank(operands.front(), rank.getConstant(), "every operand");
  SmallVector<Dim, 8> sizes = {result[*joined]};
  for (const Shape &operand : operands.drop_front()) {
    Shape other = checks.withRank(operand, result.size(), "every operand");
    mergeExtents(checks, result, other, joined);
    sizes.push_back(other[*joined]);
  }
  result[*joined] = addUp(checks, sizes, "the joined extent");
  return result;
}

Shape rules::stack(Checks &checks, ArrayRef<Shape> operands, int64_t axis) {
  Dim rank = findRank(checks, operands);
  std::optional<size_t> inserted = resolveAxis(checks, axis, rank + 1);
  if (!inserted)
    return Shape::unranked();
  Shape result =
      checks.withRank(operands.front(), rank.getConstant(), "every operand");
  for (const Shape &operand : operands.drop_front())
    mergeExtents(checks, result,
                 checks.withRank(operand, result.size(), "every operand"));
  result.insert(result.begin() + *inserted, int64_t(operands.size()));
  return result;
}

std::vector<Shape> rules::split(Checks &checks, const Shape &input,
                                int64_t axis, ArrayRef<Dim> sizes) {
  if (!requireResultCount(checks, int64_t(sizes.size())))
    return {};
  for (Dim size : sizes)
    checks.require(size >= 0, Label::EntryNonNegative, "sizes", axis, size);
  Dim total = addUp(checks, sizes, "the sum of the sizes");
  std::optional<size_t> cut = resolveAxis(checks, axis, input.getRank());
  if (!cut)
    return std::vector<Shape>(sizes.size(), Shape::unranked());
  std::vector<Shape> pieces(sizes.size(), input);
  checks.same(input[*cut], total, Label::SizesSum, *cut);

  // The constant sizes leave this much for the others.
  Dim rest = input[*cut];
  size_t unknowns = 0;
  for (Dim size : sizes) {
    unknowns += !size.isConstant();
    rest -= size.asConstant().value_or(0);
  }
  if (total.isUnknown())
    checks.require(rest >= 0, Label::SizesSum, *cut, input[*cut], total);
  Dim left = unknowns == 1 || rest.is(0) ? rest : Dim::unknown();
  for (auto [piece, size] : llvm::zip_equal(pieces, sizes))
    piece[*cut] = size.isUnknown() ? left : size;
  return pieces;
}

std::vector<Shape> rules::splitEvenly(Checks &checks, const Shape &input,
                                      int64_t axis, int64_t parts) {
  if (!checks.require(parts >= 1, Label::CountPositive, "parts", parts) ||
      !requireResultCount(checks, parts))
    return {};
  Shape piece = Shape::unranked();
  if (std::optional<size_t> cut = resolveAxis(checks, axis, input.getRank())) {
    piece = input;
    piece[*cut] = divideExactly(checks, input[*cut], parts, "the extent", *cut);
  }
  return std::vector<Shape>(parts, piece);
}

std::vector<Shape> rules::unstack(Checks &checks, const Shape &input,
                                  int64_t axis, std::optional<int64_t> count) {
  Shape piece = Shape::unranked();
  if (std::optional<size_t> cut = resolveAxis(checks, axis, input.getRank())) {
    if (count)
      checks.same(input[*cut], *count, Label::ExtentExpected, "the input",
                  *cut);
    else
      count = input[*cut].asConstant();
    piece = input;
    piece.erase(piece.begin() + *cut);
  }
  if (!checks.require(count.value_or(-1) >= 0, Label::ClauseMissing,
                      "a static extent or declared results") ||
      !requireResultCount(checks, *count))
    return {};
  return std::vector<Shape>(*count, piece);
}
