//===- SizeRanges.h - Bounds that may pass 64 bits ------------------------===//

#ifndef SHAPECALC_INTERFACES_SIZERANGES_H
#define SHAPECALC_INTERFACES_SIZERANGES_H

#include "mlir/Support/LLVM.h"
#include "shapecalc/Symbolic/Dim.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DynamicAPInt.h"

#include <vector>

namespace mlir::shapecalc {
/// A closed interval of arbitrary precision. `Interval` saturates at the limits
/// of `int64_t`, so it can't show whether a formula overflows.
struct WideRange {
  WideRange(const llvm::DynamicAPInt &lower, const llvm::DynamicAPInt &upper)
      : lower(lower), upper(upper) {}
  WideRange(int64_t lower, int64_t upper) : lower(lower), upper(upper) {}
  WideRange(int64_t value) : WideRange(value, value) {}
  static WideRange ofInt64() { return {Interval::noLower, Interval::noUpper}; }

  bool fitsInt64() const {
    return lower >= Interval::noLower && upper <= Interval::noUpper;
  }
  bool isBelow2To64() const { return upper / 2 <= Interval::noUpper; }
  /// The least multiple of 64 bits that holds both ends as signed integers.
  unsigned getBitWidth() const;

  WideRange operator+(const WideRange &other) const {
    return {lower + other.lower, upper + other.upper};
  }
  WideRange operator*(const WideRange &other) const;
  WideRange intersect(const WideRange &other) const {
    return {std::max(lower, other.lower), std::min(upper, other.upper)};
  }

  llvm::DynamicAPInt lower, upper;
};

/// Interval arithmetic on formulas whose symbols are 64-bit integers.
class SizeRanges {
public:
  WideRange get(Dim size) const;

  /// Assumes from now on that `size` is within `range`.
  void restrict(Dim size, const WideRange &range);
  /// The same for the bounds that `fact` states.
  void restrict(Predicate fact);

  /// `rollBack(getMark())` later undoes the restrictions made in between.
  size_t getMark() const { return changes.size(); }
  void rollBack(size_t mark);

private:
  class Query;

  /// Keyed by formula, without its constant term.
  DenseMap<Dim, WideRange> restrictions;
  /// The undo log: each restricted formula, with its previous restriction.
  std::vector<std::pair<Dim, std::optional<WideRange>>> changes;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_INTERFACES_SIZERANGES_H
