//===- Algebra.cpp - Rules of arithmetic on tensors -----------------------===//

#include "shapecalc/Rules/Algebra.h"
#include "Axes.h"
#include "llvm/ADT/Sequence.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::rules;

static Predicate areBroadcastable(Dim lhs, Dim rhs) {
  return lhs == rhs || lhs == 1 || rhs == 1;
}

/// Whether `whole` is the result of an earlier broadcast with `part`, so that
/// broadcasting them again changes nothing. Residual blocks do that repeatedly.
static bool absorbs(Dim whole, Dim part, unsigned depth = 4) {
  if (whole.is(part))
    return true;
  if (depth == 0 || whole.getKind() != DimKind::Select)
    return false;
  Dim lhs = whole.getOperands()[1], rhs = whole.getOperands()[0];
  return whole.getCondition().is(lhs == 1) &&
         areBroadcastable(lhs, rhs).isTrue() &&
         (absorbs(lhs, part, depth - 1) || absorbs(rhs, part, depth - 1));
}

Dim rules::broadcastExtents(Checks &checks, Dim lhs, Dim rhs, size_t axis) {
  if (rhs.is(1) || absorbs(lhs, rhs))
    return lhs;
  if (lhs.is(1) || absorbs(rhs, lhs))
    return rhs;
  checks.require(areBroadcastable(lhs, rhs), Label::Broadcast, axis, lhs, rhs);
  if (lhs.isConstant() || rhs.isConstant())
    return lhs.isConstant() ? lhs : rhs;
  bool lhsStays = (lhs != 1).isTrue(), rhsStays = (rhs != 1).isTrue();
  if (lhsStays && rhsStays)
    return Checks::getBetterKnown(lhs, rhs);
  if (lhsStays || rhsStays)
    return lhsStays ? lhs : rhs;
  // If neither is 0 the result is the larger, and bounds often simplify a
  // `max`.
  if ((lhs >= 1 && rhs >= 1).isTrue())
    return max(lhs, rhs);
  return select(lhs == 1, rhs, lhs);
}

static void broadcastInto(Checks &checks, Shape &result, ArrayRef<Dim> other) {
  if (other.size() > result.size())
    result.insert(result.begin(), other.size() - result.size(), 1);
  size_t skipped = result.size() - other.size();
  for (size_t axis = skipped; axis < result.size(); ++axis)
    result[axis] =
        broadcastExtents(checks, result[axis], other[axis - skipped], axis);
}

Shape rules::elementwise(Checks &checks, ArrayRef<Shape> operands) {
  if (operands.size() == 1)
    return operands.front();
  Shape result;
  for (const Shape &operand : operands)
    broadcastInto(checks, result, operand);
  if (llvm::all_of(operands, [](const Shape &s) { return s.hasRank(); }))
    return result;
  checks.giveUp();
  return Shape::unranked();
}

Shape rules::broadcast(Checks &checks, const Shape &input,
                       ArrayRef<Dim> target) {
  Shape result = target;
  for (auto [axis, extent] : llvm::enumerate(result))
    checks.require(extent >= 0, Label::EntryNonNegative, "to", axis, extent);
  if (!input.hasRank())
    checks.giveUp();
  if (!checks.require(input.getRank() <= result.getRank(), Label::MaxRank,
                      "the input", result.size(), input.getRank()))
    return result;
  size_t skipped = result.size() - input.size();
  for (size_t axis = skipped; axis < result.size(); ++axis) {
    Dim from = input[axis - skipped], &to = result[axis];
    checks.require(from == to || from == 1, Label::BroadcastTo, axis, from, to);
    if ((from != 1).isTrue())
      to = Checks::getBetterKnown(to, from);
  }
  return result;
}

Shape rules::matmul(Checks &checks, const Shape &lhs, const Shape &rhs) {
  bool lhsIsUsable = hasRankAtLeast(checks, lhs, 1, "the left operand");
  if (!hasRankAtLeast(checks, rhs, 1, "the right operand") || !lhsIsUsable)
    return Shape::unranked();
  bool hasRows = lhs.size() > 1, hasColumns = rhs.size() > 1;
  Dim inner = checks.same(lhs.back(), rhs[rhs.size() - 1 - hasColumns],
                          Label::Contraction);
  Shape result = ArrayRef<Dim>(lhs).drop_back(1 + hasRows);
  broadcastInto(checks, result, ArrayRef<Dim>(rhs).drop_back(1 + hasColumns));
  if (hasRows)
    result.push_back(lhs[lhs.size() - 2]);
  if (hasColumns)
    result.push_back(rhs.back());
  if (Resolution *resolution = checks.getResolution())
    resolution->multiplyAdds = product(result) * inner;
  return result;
}

Shape rules::reduce(Checks &checks, const Shape &input,
                    const ReduceOptions &options) {
  auto requireElement = [&](size_t axis) {
    if (options.needsElement)
      checks.require(input[axis] >= 1, Label::ExtentPositive, "the input", axis,
                     input[axis]);
  };
  if (!options.axes) {
    if (options.needsElement && !input.hasRank())
      checks.giveUp();
    llvm::for_each(llvm::seq(input.size()), requireElement);
    if (!options.keepDims)
      return {};
    return input.hasRank() ? Shape::filled(input.size(), 1) : Shape::unranked();
  }
  auto axes = resolveAxes(checks, *options.axes, input.getRank());
  if (!axes)
    return Shape::unranked();
  llvm::for_each(*axes, requireElement);
  Shape result;
  for (auto [axis, extent] : llvm::enumerate(input)) {
    if (!llvm::is_contained(*axes, axis))
      result.push_back(extent);
    else if (options.keepDims)
      result.push_back(1);
  }
  return result;
}

Shape rules::dropout(Checks &checks, const Shape &input,
                     const DropoutOptions &options) {
  checks.require(options.rate >= 0 && options.rate <= 1, Label::RateRange,
                 options.rate);
  if (!options.spatialRank)
    return input;
  int64_t spatialRank = *options.spatialRank;
  if (!checks.require(spatialRank >= 1, Label::CountPositive, "spatial_rank",
                      spatialRank) ||
      !checks.require(spatialRank <= int64_t(maxRank) - 2, Label::RankLimit,
                      Dim(spatialRank) + 2, maxRank))
    return input;
  return checks.withRank(input, spatialRank + 2, "the input");
}

/// Packs the last two axes, of which `depthAxis` is the one to be contracted.
static Shape gemmPack(Checks &checks, const Shape &input,
                      const GemmPackOptions &options, size_t depthAxis) {
  ArrayRef<Dim> block = options.block;
  checks.require(block.size() == 2, Label::ListLength, "block", 2,
                 block.size());
  for (auto [axis, entry] : llvm::enumerate(block))
    checks.require(entry >= 1, Label::EntryPositive, "block", axis, entry);
  checks.require(options.interleave >= 1, Label::CountPositive, "interleave",
                 options.interleave);
  if (!hasRankAtLeast(checks, input, 2, "the input") || checks.getFailure())
    return Shape::unranked();

  ArrayRef<Dim> matrix = ArrayRef<Dim>(input).take_back(2);
  Dim panel = block[1 - depthAxis] * options.interleave;
  Dim depth = ceilDiv(matrix[depthAxis], block[depthAxis]) * block[depthAxis];
  Shape result = ArrayRef<Dim>(input).drop_back(2);
  result.append({ceilDiv(matrix[1 - depthAxis], panel), depth * panel});
  return result;
}

Shape rules::gemmPackLhs(Checks &checks, const Shape &input,
                         const GemmPackOptions &options) {
  return gemmPack(checks, input, options, 1);
}

Shape rules::gemmPackRhs(Checks &checks, const Shape &input,
                         const GemmPackOptions &options) {
  return gemmPack(checks, input, options, 0);
}
