//===- Calculate.cpp - The rules on plain integers ------------------------===//

#include "shapecalc/Rules/Calculate.h"
#include "Axes.h"
#include "llvm/ADT/Sequence.h"

using namespace mlir;
using namespace mlir::shapecalc;

char ShapeError::ID;

void ShapeError::log(raw_ostream &os) const { os << text; }

std::error_code ShapeError::convertToErrorCode() const {
  return std::make_error_code(std::errc::invalid_argument);
}

void shapecalc::detail::checkOperand(Checks &checks, const Shape &operand) {
  rules::requireRankLimit(checks, operand.size());
  for (auto [axis, extent] : llvm::enumerate(operand))
    checks.require(extent >= 0, Label::ExtentNonNegative, "an operand", axis,
                   extent);
}

llvm::Expected<Extents> shapecalc::detail::finish(Checks &checks,
                                                  const Shape &result) {
  checks.requireValidResult(result);
  checks.require(result.hasRank(), Label::ClauseMissing,
                 "operands that tell the result's rank");
  if (const Condition *failure = checks.getFailure())
    return llvm::make_error<ShapeError>(*failure);
  return result.getExtents();
}

llvm::Expected<std::vector<Extents>>
shapecalc::detail::finish(Checks &checks, ArrayRef<Shape> results) {
  if (const Condition *failure = checks.getFailure())
    return llvm::make_error<ShapeError>(*failure);
  std::vector<Extents> all;
  for (const Shape &result : results)
    if (llvm::Error error = finish(checks, result).moveInto(all.emplace_back()))
      return error;
  return all;
}

SmallVector<Dim, 4> shapecalc::toDims(ArrayRef<int64_t> entries) {
  return llvm::to_vector_of<Dim, 4>(entries);
}

bool shapecalc::canBroadcastTo(ArrayRef<int64_t> input,
                               ArrayRef<int64_t> target) {
  return !llvm::errorToBool(
      calculate(rules::broadcast, input, target).takeError());
}

bool shapecalc::containsShape(ArrayRef<int64_t> whole, ArrayRef<int64_t> part) {
  return !llvm::errorToBool(
      calculate(rules::insertSlice, part, whole, Shape::filled(whole.size(), 0))
          .takeError());
}

llvm::Expected<size_t> shapecalc::normalizeAxis(int64_t axis, size_t rank) {
  Checks checks;
  if (auto position = rules::resolveAxis(checks, axis, int64_t(rank)))
    return *position;
  return llvm::make_error<ShapeError>(*checks.getFailure());
}

llvm::Expected<Extents> shapecalc::unsqueezeToRank(ArrayRef<int64_t> input,
                                                   size_t rank) {
  Checks checks;
  if (!rules::requireRankLimit(checks, rank) ||
      !checks.require(input.size() <= rank, Label::MaxRank, "the input", rank,
                      input.size()))
    return detail::finish(checks, Shape());
  return calculate(
      rules::unsqueeze, input,
      llvm::to_vector(llvm::seq<int64_t>(int64_t(rank - input.size()))));
}

static Shape divideByDilations(Checks &checks, const Shape &input,
                               ArrayRef<Dim> dilations) {
  Shape result =
      rules::withAxisPerEntry(checks, input, dilations.size(), "dilations");
  for (auto [axis, extent, step] : llvm::enumerate(result, dilations)) {
    checks.require(step >= 1, Label::EntryPositive, "dilations", axis, step);
    extent = ceilDiv(extent, step);
  }
  return result;
}

llvm::Expected<Extents> shapecalc::undilate(ArrayRef<int64_t> input,
                                            ArrayRef<int64_t> dilations) {
  return calculate(divideByDilations, input, dilations);
}

rules::SliceOptions shapecalc::getSliceAt(ArrayRef<int64_t> location,
                                          ArrayRef<int64_t> extents) {
  rules::SliceOptions options;
  options.starts = Shape(location);
  options.ends = Shape(extents);
  for (auto [start, end] : llvm::zip(options.starts, options.ends))
    end += start;
  return options;
}
