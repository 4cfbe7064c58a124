//===- Solver.h - The sizes that meet a list of conditions ----------------===//

#ifndef SHAPECALC_SYMBOLIC_SOLVER_H
#define SHAPECALC_SYMBOLIC_SOLVER_H

#include "shapecalc/Symbolic/Dim.h"

#include <memory>
#include <vector>

namespace mlir::shapecalc {
/// The integers from `min` to `max` whose remainder modulo `modulus` is one of
/// `remainders`, which are sorted. `min` and `max` are themselves members.
struct SizeRange {
  int64_t min;
  /// Nothing if the range is unbounded.
  std::optional<int64_t> max;
  int64_t modulus;
  SmallVector<int64_t, 2> remainders;
};

/// Solves conditions that must all hold, and answers questions about the sizes
/// that meet them: the accepted sizes.
///
/// The conditions' context must outlive the solver, and must hold no
/// assumptions while it is used.
class Solver {
public:
  /// One condition of the answer, as a person would write it.
  struct Condition {
    Predicate predicate;
    /// Indices of the given conditions that are responsible for this one. There
    /// is at least one, and at most a few.
    SmallVector<size_t, 2> causes;
  };

  /// The accepted values of a symbol on either side of some value.
  struct Neighbours {
    std::optional<int64_t> below, above;
  };

  /// A symbol with a value.
  using Binding = std::pair<Dim, int64_t>;

  /// The order of `conditions` matters: each may have been simplified under the
  /// earlier ones, and may divide by a value that they show to be non-zero. A
  /// condition that is unknown, opaque or unprintable is left out, which makes
  /// the answer inexact unless the others imply it.
  explicit Solver(ArrayRef<Predicate> conditions);
  ~Solver();

  /// Printable conditions that all hold together. Those on one symbol come
  /// first, oldest symbol first. None divides by 0 if those before it hold.
  ArrayRef<Condition> getConditions() const;
  /// Whether the conditions are necessary and sufficient. If not, they are only
  /// necessary.
  bool isExact() const;

  /// Whether it is proved that no sizes are accepted. The one condition is then
  /// false, and its causes are the conditions that conflict.
  bool acceptsNothing() const;

  /// Returns a short expression that equals `dim` at all accepted sizes, which
  /// is a constant wherever that can be proved. Results are cached.
  Dim simplify(Dim dim);
  /// Whether `predicate` is proved to hold at all accepted sizes.
  bool proves(Predicate predicate);
  /// Describes the accepted sizes at which `predicate` holds, as conditions to
  /// add to `getConditions()`. Returns nothing unless such sizes are proved to
  /// exist.
  std::optional<SmallVector<Predicate>> describeWhere(Predicate predicate);

  /// The values that the conditions on `symbol` alone allow, as ascending
  /// ranges that don't overlap. Nothing if they are too irregular.
  std::optional<std::vector<SizeRange>> getRanges(Dim symbol) const;

  /// The nearest accepted values of `symbol` strictly below and above `value`,
  /// with `others` held fixed.
  Neighbours findNeighbours(Dim symbol, int64_t value,
                            ArrayRef<Binding> others = {});

private:
  class Impl;
  std::unique_ptr<Impl> impl;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_SYMBOLIC_SOLVER_H
