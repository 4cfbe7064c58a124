//===- Split.h - Choosing how to split a case -----------------------------===//

#ifndef SHAPECALC_LIB_SYMBOLIC_SOLVER_SPLIT_H
#define SHAPECALC_LIB_SYMBOLIC_SOLVER_SPLIT_H

#include "../Node.h"

namespace mlir::shapecalc::detail {
/// A way to divide a case of the search into smaller cases.
struct Split {
  enum class Kind : uint8_t {
    /// The values below `number`, and the others.
    Threshold,
    /// One case for each residue modulo `number`.
    Residues,
    /// Only `residue` modulo `number`: the condition at position `cause` is
    /// false for every other value.
    OneResidue,
    /// Where `comparison`, which has several symbols, holds, and where not.
    Comparison,
  };

  Kind kind;
  Dim symbol;
  int64_t number;
  int64_t residue = 0;
  size_t cause = 0;
  Predicate comparison = true;
};

/// The split that is likely to decide `conditions` soonest. They are symbolic,
/// and each of their symbols has at least two values.
Split chooseSplit(ArrayRef<Predicate> conditions);
} // namespace mlir::shapecalc::detail

#endif // SHAPECALC_LIB_SYMBOLIC_SOLVER_SPLIT_H
