//===- DataSizeNames.h - Names for the sizes that data decides ------------===//

#ifndef SHAPECALC_LIB_ANALYSIS_DATASIZENAMES_H
#define SHAPECALC_LIB_ANALYSIS_DATASIZENAMES_H

#include "Interpreter.h"
#include "llvm/ADT/StringSet.h"

namespace mlir::shapecalc::detail {
/// A data-dependent size is an opaque symbol, which keeps it out of the
/// accepted sizes and prints as `?`. This maps each to a named symbol for
/// reports.
class DataSizeNames : private Substitution {
public:
  DataSizeNames(Interpreter &sweep, Solver &solver);

  ArrayRef<DataSize> getNamedSizes() const { return named; }
  /// Substitutes the named symbols, and drops each `min`, `max` and `select`
  /// that their bounds decide.
  template <typename Expression> Expression name(Expression expression) {
    return toNamed((*this)(expression));
  }

  /// Whether `predicate` holds at all accepted sizes, whatever the data.
  bool proves(Predicate predicate);

  /// A new symbol with the next unused name of `n`, `n2`, `n3` and so on.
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
