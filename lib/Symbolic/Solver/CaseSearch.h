//===- CaseSearch.h - Deciding conditions case by case --------------------===//
//
// A condition such as `H == 2 * (H floordiv 2)` can't be tried for every `H`.
// But it becomes true with `H = 2 * t`, and false with `H = 2 * t + 1`.
//
// So a case gives each symbol an arithmetic progression `r + m * t`, and the
// conditions are rebuilt over the new symbol `t`. That removes the divisions by
// factors of `m`, and the comparisons that the bounds of `t` decide. A case in
// which some condition is still undecided is split into smaller ones.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_LIB_SYMBOLIC_SOLVER_CASESEARCH_H
#define SHAPECALC_LIB_SYMBOLIC_SOLVER_CASESEARCH_H

#include "Limits.h"
#include "ValueSet.h"
#include "shapecalc/Symbolic/Search.h"

namespace mlir::shapecalc::detail {
/// The work that a search may still do, in subexpressions rebuilt.
class Budget {
public:
  explicit Budget(size_t work) : limit(work) {}
  void spend(size_t work) { spent += work; }
  bool isSpent() const { return spent >= limit; }
  /// May exceed the limit, by the step that reached it.
  size_t getSpent() const { return spent; }

private:
  size_t limit, spent = 0;
};

/// Values that the condition at this index rules out. For `H mod 4 == 0` this
/// is the whole range, including the one residue that is accepted.
struct Rejection {
  Progression values;
  size_t condition;
};

struct Solution {
  ValueSet values;
  /// Which condition rules out each of the other values.
  std::vector<Rejection> rejections;
};

/// The members of `values` at which all `conditions` hold. `symbol` must be
/// their only symbol. Returns nothing if some case stays undecided.
std::optional<Solution> solveFor(Dim symbol, const ValueSet &values,
                                 ArrayRef<Predicate> conditions,
                                 Budget &budget);

/// A symbol and the values that it may take.
struct Unknown {
  Dim symbol;
  ValueSet values;
};

/// Looks for values at which all `conditions` hold. Each of their symbols must
/// be among `unknowns`.
Example findExample(ArrayRef<Unknown> unknowns, ArrayRef<Predicate> conditions,
                    Budget &budget);
} // namespace mlir::shapecalc::detail

#endif // SHAPECALC_LIB_SYMBOLIC_SOLVER_CASESEARCH_H
