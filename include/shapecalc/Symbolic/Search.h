//===- Search.h - Finding sizes that meet conditions ----------------------===//

#ifndef SHAPECALC_SYMBOLIC_SEARCH_H
#define SHAPECALC_SYMBOLIC_SEARCH_H

#include "shapecalc/Symbolic/Dim.h"

namespace mlir::shapecalc {
/// The outcome of a search for values that meet some conditions.
struct Example {
  enum class Status : uint8_t {
    Found,
    /// It is proved that there are no such values.
    Impossible,
    /// The search ran out of budget, or a number overflowed.
    Undecided
  };
  bool isFound() const { return status == Status::Found; }
  bool isImpossible() const { return status == Status::Impossible; }

  Status status;
  /// One for each symbol of the search, if found.
  SmallVector<int64_t, 4> values = {};
  /// Whether the values are proved to minimise the objectives.
  bool isOptimal = false;
};

/// About a second of searching, in the units of docs/solver.md.
constexpr size_t defaultSearchWork = 1 << 20;

/// Looks for values of `symbols` at which all `conditions` hold. Any other
/// symbols in the conditions may take whichever values make them hold.
///
/// `objectives` are minimised in lexicographic order, and must be linear in
/// `symbols`. The context must hold no assumptions.
Example findSizes(ArrayRef<Dim> symbols, ArrayRef<Predicate> conditions,
                  ArrayRef<Dim> objectives = {},
                  size_t work = defaultSearchWork);
} // namespace mlir::shapecalc

#endif // SHAPECALC_SYMBOLIC_SEARCH_H
