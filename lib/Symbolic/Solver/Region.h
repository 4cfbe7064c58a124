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
  /// Defines a symbol by `equation` if it has that form, and returns it. If
  /// that takes a division, the equation still says that it leaves no
  /// remainder.
  std::optional<Dim> tryDefine(Predicate equation);
  /// `symbol` in terms of one that has no definition, or else itself.
  Dim resolve(Dim symbol);
  /// An equivalent without defined symbols, unless that overflows.
  Predicate resolve(Predicate predicate);

private:
  llvm::DenseMap<Dim, Dim> values;
};

/// A set of values for each symbol, and the conditions that those sets don't
/// express, such as `T >= P + S`. Those are called ties.
class Region {
public:
  /// Symbols that ties connect.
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

  /// Looks for values of `symbols`, which are all that occur, that are in their
  /// sets and meet `conditions`. The region's ties play no part. The case
  /// search goes first, and the linear search gets what that leaves undecided.
  /// Each may do `work`.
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
