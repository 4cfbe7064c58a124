//===- Solver.h - The sizes that meet a list of conditions ----------------===//

#ifndef SHAPECALC_SYMBOLIC_SOLVER_H
#define SHAPECALC_SYMBOLIC_SOLVER_H

#include "shapecalc/Symbolic/Dim.h"

#include <memory>
#include <vector>

namespace mlir::shapecalc {
/// The integers from `min` to `max` that leave one of `remainders`, which
/// ascend, when divided by `modulus`. Both ends are among them.
struct SizeRange {
  int64_t min;
  /// Nothing if there is no greatest.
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
    /// The positions of the given conditions that make this condition as strict
    /// as it is. Few, and never none.
    SmallVector<size_t, 2> causes;
  };

  /// The accepted values of a symbol on either side of some value.
  struct Neighbours {
    std::optional<int64_t> below, above;
  };

  /// A symbol with a value.
  using Binding = std::pair<Dim, int64_t>;

  /// Each condition may have been simplified under those before it, and may
  /// divide by what those show not to be 0. One that is unknown, opaque or not
  /// printable is left out. Unless the others imply it, the answer is then not
  /// exact.
  explicit Solver(ArrayRef<Predicate> conditions);
  ~Solver();

  /// Printable conditions that all hold together. Those on one symbol come
  /// first, oldest symbol first. None divides by 0 if those before it hold.
  ArrayRef<Condition> getConditions() const;
  /// Whether the conditions hold for just the accepted sizes. If not, they are
  /// necessary only.
  bool isExact() const;

  /// Whether it is proved that no sizes are accepted. The one condition is then
  /// false, and its causes are the conditions that conflict.
  bool acceptsNothing() const;

  /// A short expression that equals `dim` at all accepted sizes, and a
  /// constant wherever that can be shown. Answers are remembered.
  Dim simplify(Dim dim);
  /// The constant, or the formula of one other symbol, that `symbol` is found
  /// to equal. Otherwise `symbol`.
  Dim getDefinition(Dim symbol);
  /// Whether `predicate` is proved to hold at all accepted sizes.
  bool proves(Predicate predicate);
  /// Conditions that are equivalent to `predicate` among the accepted sizes, if
  /// it is proved to hold for some of them, and otherwise nothing.
  std::optional<SmallVector<Predicate>> describeWhere(Predicate predicate);

  /// The values that the conditions on `symbol` alone allow, as ascending
  /// ranges that don't overlap. Nothing if they are too irregular.
  std::optional<std::vector<SizeRange>> getRanges(Dim symbol) const;

  /// The nearest values of `symbol` that meet the conditions, strictly below
  /// and above `value`, while the `others` keep theirs.
  Neighbours findNeighbours(Dim symbol, int64_t value,
                            ArrayRef<Binding> others = {});

private:
  class Impl;
  std::unique_ptr<Impl> impl;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_SYMBOLIC_SOLVER_H
