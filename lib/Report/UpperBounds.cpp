//===- UpperBounds.cpp - Bounds on data-dependent formulas ----------------===//

#include "UpperBounds.h"

using namespace mlir;
using namespace mlir::shapecalc;

UpperBounds::UpperBounds(ShapeAnalysis &analysis) : analysis(analysis) {
  for (const DataSize &size : analysis.getDataSizes())
    dataSizes[size.symbol] = &size;
}

bool UpperBounds::dependsOnData(ArrayRef<Dim> symbols) const {
  return llvm::any_of(symbols, [&](Dim symbol) {
    return symbol.isOpaque() || dataSizes.contains(symbol);
  });
}

UpperBounds::Range UpperBounds::getRange(Dim dim) {
  if (!dim.isSymbolic())
    return {dim, dim};
  if (auto found = ranges.find(dim); found != ranges.end())
    return found->second;
  Range range =
      dependsOnData(getSymbols(dim)) ? computeRange(dim) : Range{dim, dim};
  // Ignore a huge bound. It comes from an integer type's range, and is useless.
  constexpr int64_t largestEnd = 1 << 24;
  Interval known = dim.getBounds();
  if (range.least.isUnknown() && known.lower >= -largestEnd)
    range.least = known.lower;
  if (range.most.isUnknown() && known.upper <= largestEnd)
    range.most = known.upper;
  return ranges[dim] = range;
}

UpperBounds::Range UpperBounds::multiply(Range lhs, Range rhs) {
  if (analysis.proves(lhs.least >= 0) && analysis.proves(rhs.least >= 0))
    return {lhs.least * rhs.least, lhs.most * rhs.most};
  std::array corners = {lhs.least * rhs.least, lhs.least * rhs.most,
                        lhs.most * rhs.least, lhs.most * rhs.most};
  return {min(min(corners[0], corners[1]), min(corners[2], corners[3])),
          max(max(corners[0], corners[1]), max(corners[2], corners[3]))};
}

UpperBounds::Range UpperBounds::computeRange(Dim dim) {
  DimKind kind = dim.getKind();
  if (kind == DimKind::Symbol) {
    const DataSize *size = dataSizes.lookup(dim);
    if (!size)
      return {};
    return {getRange(size->least).least, getRange(size->most).most};
  }
  if (kind == DimKind::Sum) {
    Range sum = {dim.getOffset(), dim.getOffset()};
    for (auto [coefficient, atom] : dim.getTerms()) {
      Range term = getRange(atom);
      sum.least += (coefficient > 0 ? term.least : term.most) * coefficient;
      sum.most += (coefficient > 0 ? term.most : term.least) * coefficient;
    }
    return sum;
  }

  // One known end bounds a minimum from above, and a maximum from below.
  auto eitherKnown = [](Dim (*choose)(Dim, Dim), Dim lhs, Dim rhs) {
    return lhs.isUnknown() ? rhs : rhs.isUnknown() ? lhs : choose(lhs, rhs);
  };
  Range lhs = getRange(dim.getOperands().front());
  if (kind == DimKind::Scale)
    return {0, floorScale(lhs.most, dim.getScale())};
  for (Dim operand : dim.getOperands().drop_front()) {
    Range rhs = getRange(operand);
    if (kind == DimKind::Product)
      lhs = multiply(lhs, rhs);
    else if (kind == DimKind::Min)
      lhs = {min(lhs.least, rhs.least), eitherKnown(min, lhs.most, rhs.most)};
    else if (kind == DimKind::Max)
      lhs = {eitherKnown(max, lhs.least, rhs.least), max(lhs.most, rhs.most)};
    else if (kind == DimKind::Select &&
             dependsOnData(getSymbols(dim.getCondition())))
      lhs = {min(lhs.least, rhs.least), max(lhs.most, rhs.most)};
    else if (kind == DimKind::Select)
      lhs = {select(dim.getCondition(), lhs.least, rhs.least),
             select(dim.getCondition(), lhs.most, rhs.most)};
    else if (!analysis.proves(rhs.least >= 1))
      return {};
    else if (rhs.least.is(rhs.most) || analysis.proves(lhs.least >= 0))
      lhs = {floorDiv(lhs.least, rhs.most), floorDiv(lhs.most, rhs.least)};
    else
      return {};
  }
  return lhs;
}
