//===- Region.h - The values that symbols may take together ---------------===//

#ifndef SHAPECALC_LIB_SYMBOLIC_SOLVER_REGION_H
#define SHAPECALC_LIB_SYMBOLIC_SOLVER_REGION_H

#include "CaseSearch.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/MapVector.h"

namespace mlir::shapecalc::detail {
/// Symbols that were found equal to an expression in one other symbol.
class Definitions {
public:
  /// If `equation` gives one symbol in terms of one other, records that and
  /// returns the defined symbol. If the definition divides, the caller must
  /// keep the equation, which still requires the division to be exact.
  std::optional<Dim> tryDefine(Predicate equation);
  /// `symbol` in terms of one that has no definition, or else itself.
  Dim resolve(Dim symbol);
  /// Substitutes the definitions. Returns `predicate` itself if that overflows.
  Predicate resolve(Predicate predicate);

private:
  llvm::DenseMap<Dim, Dim> values;
};

/// The accepted sizes, as a set of values for each symbol and a list of "ties".
/// A tie is a condition that the sets can't express, usually because it has
/// several symbols, as `T >= P + S` does. This is unrelated to `mlir::Region`.
class Region {
public:
  /// A connected component: symbols that ties link, and those ties.
  struct Group {
    SmallVector<Dim> symbols;
    SmallVector<Predicate> ties;
  };

  ValueSet getValues(Dim symbol) const;
  void setValues(Dim symbol, ValueSet values) {
    hasSetWithGaps |= values.size() > 1;
    sets[symbol] = std::move(values);
  }
  /// Whether some symbol's values are more than one progression.
  bool hasGaps() const { return hasSetWithGaps; }

  void setTies(ArrayRef<Predicate> ties);
  bool isTie(Predicate predicate) const { return tieSet.contains(predicate); }
  ArrayRef<Group> getGroups() const { return groups; }
  /// Null for a symbol in no tie.
  const Group *getGroup(Dim symbol) const;

  /// Looks for values of `symbols` that are in their sets and meet
  /// `conditions`, ignoring the region's ties. `symbols` must include all that
  /// occur. If the case search is undecided, the linear search runs. Each may
  /// spend `work`.
  Example findInSets(ArrayRef<Dim> symbols, ArrayRef<Predicate> conditions,
                     size_t work) const;
  /// Looks for a point at which `predicate` and the ties of its symbols hold.
  Example find(Predicate predicate, size_t work) const;
  /// The work that all searches in this region have done.
  size_t getSpentWork() const { return spentWork; }

private:
  llvm::DenseMap<Dim, ValueSet> sets;
  llvm::DenseSet<Predicate> tieSet;
  std::vector<Group> groups;
  llvm::DenseMap<Dim, size_t> groupOf;
  bool hasSetWithGaps = false;
  mutable size_t spentWork = 0;
};
} // namespace mlir::shapecalc::detail

#endif // SHAPECALC_LIB_SYMBOLIC_SOLVER_REGION_H
