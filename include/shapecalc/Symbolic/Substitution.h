//===- Substitution.h - Replacing symbols ---------------------------------===//

#ifndef SHAPECALC_SYMBOLIC_SUBSTITUTION_H
#define SHAPECALC_SYMBOLIC_SUBSTITUTION_H

#include "shapecalc/Symbolic/Dim.h"
#include "llvm/ADT/DenseMap.h"

namespace mlir::shapecalc {
/// Rebuilds expressions with symbols replaced, simplifying on the way. Shared
/// subexpressions are rebuilt once for the life of the object.
class Substitution {
public:
  Substitution() = default;
  Substitution(Dim symbol, Dim replacement) { set(symbol, replacement); }
  virtual ~Substitution() = default;

  /// A replacement may belong to another context, provided that every symbol is
  /// replaced.
  void set(Dim symbol, Dim replacement) { dims[symbol] = replacement; }

  Dim operator()(Dim dim);
  Predicate operator()(Predicate predicate);

  /// The number of subexpressions rebuilt so far. A long sum counts for more.
  size_t getWork() const { return dims.size() + predicates.size() + extraWork; }

protected:
  /// Hooks to rewrite more than symbols. `atom` is the original.
  virtual Dim rebuildAtom(Dim atom);
  virtual Dim rebuildTerm(Dim::Term term) {
    return (*this)(term.atom) * term.coefficient;
  }
  /// Hooks that see each subexpression once it is rebuilt.
  virtual Dim refine(Dim dim) { return dim; }
  virtual Predicate refine(Predicate predicate) { return predicate; }

private:
  llvm::SmallDenseMap<Dim, Dim, 16> dims;
  llvm::SmallDenseMap<Predicate, Predicate, 8> predicates;
  size_t extraWork = 0;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_SYMBOLIC_SUBSTITUTION_H
