//===- Quantifier.h - Conditions that hold on every trip ------------------===//

#ifndef SHAPECALC_SYMBOLIC_QUANTIFIER_H
#define SHAPECALC_SYMBOLIC_QUANTIFIER_H

#include "shapecalc/Symbolic/DimContext.h"

namespace mlir::shapecalc {
/// A symbol that takes the values `first`, `first + step` and so on, none of
/// them above `limit`.
struct Counter {
  Dim getLast() const { return first + step * floorDiv(limit - first, step); }

  Dim symbol, first, limit, step = 1;
};

/// A predicate without the counter's symbol, which is true just if `predicate`
/// is at each of its values. Nothing if none is found.
///
/// The answer is for sizes at which the counter has a value, and a step of at
/// least 1. To cover the others, name them in `predicate`, as in `N <= 0 or
/// ..`.
std::optional<Predicate> forAll(Predicate predicate, const Counter &counter,
                                DimContext &context);
} // namespace mlir::shapecalc

#endif // SHAPECALC_SYMBOLIC_QUANTIFIER_H
