//===- DataSizeNames.h - Names for the sizes that data decides ------------===//

#ifndef SHAPECALC_LIB_ANALYSIS_DATASIZENAMES_H
#define SHAPECALC_LIB_ANALYSIS_DATASIZENAMES_H

#include "Interpreter.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::shapecalc::detail {
/// A size that data decides is an opaque symbol, which keeps it out of the
/// accepted sizes and prints as `?`. This gives each a twin that has a name.
class DataSizeNames : private Substitution {
public:
  DataSizeNames(Interpreter &sweep, Solver &solver);

  ArrayRef<DataSize> getNamedSizes() const { return named; }
  /// Also drops each `min`, `max` and `select` that the bounds decide.
  template <typename Expression> Expression name(Expression expression) {
    return toNamed((*this)(expression));
  }

  /// Whether `predicate` holds at all accepted sizes, whatever the data.
  bool proves(Predicate predicate);

  /// A symbol with the next name that no other size has.
  Dim createName(Interval bounds);

private:
  using Substitution::refine;
  Dim refine(Dim dim) override;

  Solver &solver;
  DimContext &context;
  llvm::StringSet<> used;
  size_t nameCount = 0;
  std::vector<DataSize> named;
  DenseMap<Dim, const DataSize *> bySymbol;
  Substitution toNamed;
};
} // namespace mlir::shapecalc::detail

#endif // SHAPECALC_LIB_ANALYSIS_DATASIZENAMES_H
