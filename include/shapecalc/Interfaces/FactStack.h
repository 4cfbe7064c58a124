//===- FactStack.h - Conditions that hold within a scope ------------------===//

#ifndef SHAPECALC_INTERFACES_FACTSTACK_H
#define SHAPECALC_INTERFACES_FACTSTACK_H

#include "shapecalc/Interfaces/SizeRanges.h"
#include "shapecalc/Symbolic/Solver.h"
#include "llvm/ADT/MapVector.h"

#include <map>

namespace mlir::shapecalc {
/// A stack of facts, which can be rolled back on leaving a scope. A query uses
/// only a bounded number of facts that are connected to its symbols, so its
/// cost does not grow with the function.
class FactStack {
public:
  struct Mark {
    size_t facts, ranges;
  };

  void add(Predicate fact);
  void restrict(Dim size, const WideRange &range) {
    ranges.restrict(size, range);
  }

  bool contains(Predicate fact) const { return facts.contains(fact); }
  bool proves(Predicate predicate);
  /// A formula that equals `size` wherever the facts hold.
  Dim simplify(Dim size);
  WideRange getRange(Dim size) const { return ranges.get(size); }

  /// Changes whenever a fact is added or dropped.
  size_t getVersion() const { return version; }
  Mark getMark() const { return {facts.size(), ranges.getMark()}; }
  void rollBack(Mark mark);

private:
  /// The most facts that one query uses.
  static constexpr size_t maxRelatedFacts = 64;

  bool provesByBounds(Predicate predicate) const;
  /// Null if no fact mentions any of `symbols`.
  Solver *getSolver(ArrayRef<Dim> symbols);

  /// Each fact with its symbols, oldest first.
  llvm::MapVector<Predicate, SmallVector<Dim>> facts;
  /// The indices in `facts` of those that mention each symbol.
  DenseMap<Dim, SmallVector<size_t>> factsOfSymbols;
  SizeRanges ranges;
  size_t version = 0;
  /// Cached solvers, keyed by the indices of their facts.
  std::map<SmallVector<size_t>, std::unique_ptr<Solver>> solvers;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_INTERFACES_FACTSTACK_H
