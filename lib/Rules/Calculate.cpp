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
  checks.require(operand.hasRank(), Label::ClauseMissing, "ranked operands");
  checks.require(operand.size() <= maxRank, Label::RankLimit, operand.size(),
                 maxRank);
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

static Shape toDims(ArrayRef<int64_t> entries) {
  Shape dims;
  llvm::append_range(dims, entries);
  return dims;
}

bool shapecalc::canBroadcastTo(ArrayRef<int64_t> input,
                               ArrayRef<int64_t> target) {
  return !llvm::errorToBool(
      calculate(rules::broadcast, input, toDims(target)).takeError());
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
  if (!checks.require(rank <= maxRank, Label::RankLimit, rank, maxRank) ||
      !checks.require(input.size() <= rank, Label::MaxRank, "the input", rank,
                      input.size()))
    return detail::finish(checks, Shape());
  return calculate(
      rules::unsqueeze, input,
      llvm::to_vector(llvm::seq<int64_t>(int64_t(rank - input.size()))));
}

llvm::Expected<Extents> shapecalc::undilate(ArrayRef<int64_t> input,
                                            ArrayRef<int64_t> dilations) {
  // Dilating an empty tensor checks the dilations, and can't overflow.
  if (llvm::Error error = calculate(rules::dilate,
                                    Shape::filled(input.size(), 0),
                                    toDims(dilations))
                              .takeError())
    return error;
  rules::SliceOptions everything = getSliceAt(Extents(input.size()), input);
  everything.steps.emplace(toDims(dilations));
  return calculate(rules::slice, input, everything);
}

rules::SliceOptions shapecalc::getSliceAt(ArrayRef<int64_t> location,
                                          ArrayRef<int64_t> extents) {
  rules::SliceOptions options;
  llvm::append_range(options.starts, location);
  llvm::append_range(options.ends, extents);
  for (auto [start, end] : llvm::zip(options.starts, options.ends))
    end += start;
  return options;
}
