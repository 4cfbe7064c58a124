//===- HullMap.cpp - Changing variables to use a symbol's values ----------===//

#include "HullMap.h"
#include "llvm/ADT/STLExtras.h"

#include <numeric>

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::detail;

std::optional<Dim> HullMap::enterBand(Dim symbol, const ValueSet &set) {
  constexpr int64_t maxResidues = 256, maxPeriod = int64_t(1) << 32;
  // Take the period from the long progressions. Short ones only add residues.
  int64_t period = 0;
  for (const Progression &values : set)
    if (values.size() > maxResidues)
      period = std::gcd(period, values.step);
  if (period == 0)
    for (const Progression &values : set)
      period = std::max(period, values.step);
  Progression hull = getHull(set);
  if (period <= hull.step || period > maxPeriod || set.size() > maxResidues)
    return std::nullopt;
  SmallVector<int64_t> residues;
  for (const Progression &values : set) {
    Wide count = values.step % period ? values.size() : 1;
    for (Wide index = 0; index < count; ++index)
      residues.push_back(
          int64_t(modWide(values.first + index * values.step, period)));
  }
  llvm::sort(residues);

  // The band starts after the widest gap between residues.
  int64_t start = 0, gap = 0, previous = residues.back() - period;
  for (int64_t residue : residues) {
    if (residue - previous > gap)
      std::tie(start, gap) = std::pair(residue, residue - previous);
    previous = residue;
  }
  if (gap <= hull.step)
    return std::nullopt;
  int64_t width = period - gap;
  // Where possible, make `t` equal `H floordiv m` or `H ceildiv m`, since those
  // are the forms that occur in a network's shapes.
  int64_t shift = start + width < period    ? 0
                  : start + width == period ? period - 1
                                            : period - start;
  int64_t offset = shift == 0 ? start : start - period;
  Dim index = scratch.createOpaque(
      {int64_t(floorDivWide(Wide(hull.first) + shift, period)),
       int64_t(floorDivWide(Wide(hull.last) + shift, period))});
  Dim within = scratch.createOpaque({0, width});
  Dim quotient = floorDiv(symbol + shift, period);
  outward.set(index, quotient);
  outward.set(within, symbol - quotient * period - offset);
  return index * period + within + offset;
}

Dim HullMap::Inward::rebuildAtom(Dim atom) {
  if (atom.getKind() != DimKind::Symbol)
    return Substitution::rebuildAtom(atom);
  ValueSet set = map.region.getValues(atom);
  if (map.kind == Kind::Band)
    if (std::optional<Dim> band = map.enterBand(atom, set))
      return *band;
  Progression values = getHull(set);
  if (values.isSingle())
    return values.first;
  Dim index = map.scratch.createOpaque(values.getIndices());
  map.outward.set(index, floorDiv(atom, values.step));
  map.outward.origins[index] = {atom, values};
  return index * values.step + values.getResidue();
}

Dim HullMap::Outward::rebuildTerm(Dim::Term term) {
  // Multiplying before dividing turns `8 * t` into `H floordiv 2`, and not into
  // `8 * (H floordiv 16)`.
  if (auto found = origins.find(term.atom); found != origins.end()) {
    auto [symbol, values] = found->second;
    return floorDiv(symbol * term.coefficient, values.step) -
           floorDiv(Dim(values.getResidue()) * term.coefficient, values.step);
  }
  if (term.atom.getKind() != DimKind::Product)
    return Substitution::rebuildTerm(term);
  Dim result = 1;
  for (Dim factor : term.atom.getOperands()) {
    auto found = origins.find(factor - factor.getOffset());
    int64_t step = found == origins.end() ? 1 : found->second.second.step;
    int64_t share = term.coefficient % step ? 1 : step;
    term.coefficient /= share;
    result *= (*this)(factor * share);
  }
  return result * term.coefficient;
}
