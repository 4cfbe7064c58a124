//===- CaseSearch.h - Deciding conditions case by case --------------------===//
//
// A case gives each symbol a progression, and stands for it by `r + m * t` with
// a new symbol `t`. Rebuilding the conditions over `t` removes the divisions by
// factors of `m`, and the comparisons that the bounds of `t` decide. A case in
// which some condition stays open is split, until none does.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_LIB_SYMBOLIC_SOLVER_CASESEARCH_H
#define SHAPECALC_LIB_SYMBOLIC_SOLVER_CASESEARCH_H

#include "Limits.h"
#include "ValueSet.h"

namespace mlir::shapecalc::detail {
/// The work that a search may still do, in subexpressions rebuilt.
class Budget {
public:
  explicit Budget(size_t work) : left(work) {}
  void spend(size_t work) { left -= std::min(left, work); }
  bool isSpent() const { return left == 0; }

private:
  size_t left;
};

/// Values of which one condition rules out all, or all but one residue.
struct Rejection {
  Progression values;
  size_t condition;
};

struct Solution {
  ValueSet values;
  /// The conditions that these name rule out every other value.
  std::vector<Rejection> rejections;
};

/// The members of `values` at which all `conditions`, which have no symbol but
/// `symbol`, hold. Gives nothing if some case stays undecided.
std::optional<Solution> solveFor(Dim symbol, const ValueSet &values,
                                 ArrayRef<Predicate> conditions,
                                 Budget &budget);

/// A symbol and the values that it may take.
struct Unknown {
  Dim symbol;
  ValueSet values;
};

struct Example {
  enum class Status : uint8_t { Found, Impossible, Undecided };
  bool isFound() const { return status == Status::Found; }
  bool isImpossible() const { return status == Status::Impossible; }

  Status status;
  /// One for each unknown, if found.
  SmallVector<int64_t, 4> values = {};
};

/// Looks for values at which all `conditions` hold. Each of their symbols must
/// be among `unknowns`.
Example findExample(ArrayRef<Unknown> unknowns, ArrayRef<Predicate> conditions,
                    Budget &budget);
} // namespace mlir::shapecalc::detail

#endif // SHAPECALC_LIB_SYMBOLIC_SOLVER_CASESEARCH_H
