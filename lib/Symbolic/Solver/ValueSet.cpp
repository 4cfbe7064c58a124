//===- ValueSet.cpp - Sets of values of one symbol ------------------------===//

#include "ValueSet.h"
#include "llvm/ADT/STLExtras.h"

#include <numeric>

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::detail;

std::optional<Progression> Progression::get(Wide lower, Wide upper, Wide member,
                                            int64_t step) {
  Wide first = lower + modWide(member - lower, step);
  Wide last = upper - modWide(upper - member, step);
  if (first > last)
    return std::nullopt;
  return Progression{int64_t(first), int64_t(last), first == last ? 1 : step};
}

std::optional<Progression> Progression::clip(Wide lower, Wide upper) const {
  return get(std::max<Wide>(lower, first), std::min<Wide>(upper, last), first,
             step);
}

ValueSet shapecalc::detail::clip(const ValueSet &set, Interval bounds) {
  ValueSet clipped;
  for (const Progression &values : set)
    if (auto part = values.clip(bounds.lower, bounds.upper))
      clipped.push_back(*part);
  coalesce(clipped);
  return clipped;
}

void shapecalc::detail::coalesce(ValueSet &set) {
  llvm::sort(set, [](const Progression &lhs, const Progression &rhs) {
    return std::tuple(lhs.step, lhs.getResidue(), lhs.first) <
           std::tuple(rhs.step, rhs.getResidue(), rhs.first);
  });
  ValueSet joined;
  for (const Progression &values : set) {
    if (!joined.empty() && joined.back().step == values.step &&
        Wide(joined.back().last) + values.step == values.first)
      joined.back().last = values.last;
    else
      joined.push_back(values);
  }
  llvm::sort(joined, [](const Progression &lhs, const Progression &rhs) {
    return lhs.first < rhs.first;
  });
  set = std::move(joined);
}

Progression shapecalc::detail::getHull(const ValueSet &set) {
  int64_t first = set.front().first, last = first;
  uint64_t step = 0;
  for (const Progression &values : set) {
    last = std::max(last, values.last);
    step = std::gcd(step, uint64_t(values.first) - uint64_t(first));
    if (!values.isSingle())
      step = std::gcd(step, uint64_t(values.step));
  }
  return {first, last, std::max<int64_t>(int64_t(step), 1)};
}
