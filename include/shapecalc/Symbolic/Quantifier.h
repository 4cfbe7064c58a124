//===- Quantifier.h - Eliminating loop counters ---------------------------===//

#ifndef SHAPECALC_SYMBOLIC_QUANTIFIER_H
#define SHAPECALC_SYMBOLIC_QUANTIFIER_H

#include "shapecalc/Symbolic/DimContext.h"

namespace mlir::shapecalc {
/// A loop counter: a symbol that takes the values `first`, `first + step` and
/// so on, up to and including `limit`.
struct Counter {
  Dim getLast() const { return first + step * floorDiv(limit - first, step); }

  Dim symbol, first, limit, step = 1;
};

/// Eliminates the quantifier from "`predicate` holds for every value of
/// `counter`". For `i < L` with `i` from 0 to `T - 1`, it returns `T <= L`.
/// Returns nothing if it finds no equivalent predicate.
///
/// The result is only valid where the loop runs at least once, with a step of
/// at least 1. To cover an empty loop, add that case to `predicate`, as in `T
/// <= 0 or i < L`.
std::optional<Predicate> forAll(Predicate predicate, const Counter &counter,
                                DimContext &context);
} // namespace mlir::shapecalc

#endif // SHAPECALC_SYMBOLIC_QUANTIFIER_H
