//===- DataSizeNames.h - Names for the sizes that data decides ------------===//

#ifndef SHAPECALC_LIB_ANALYSIS_DATASIZENAMES_H
#define SHAPECALC_LIB_ANALYSIS_DATASIZENAMES_H

#include "Interpreter.h"

namespace mlir::shapecalc::detail {
/// A size that data decides is an opaque symbol, which keeps it out of the
/// accepted sizes and prints as `?`. This gives each a twin that has a name.
class DataSizeNames {
public:
  DataSizeNames(Interpreter &sweep, function_ref<Dim(Dim)> simplify);

  ArrayRef<DataSize> getNamedSizes() const { return named; }
  template <typename Expression> Expression name(Expression expression) {
    return toNamed(expression);
  }

  /// What is known of the data sizes in `predicate`, and of those in their
  /// bounds.
  Predicate getBounds(Predicate predicate) const;

private:
  std::vector<DataSize> named;
  DenseMap<Dim, const DataSize *> bySymbol;
  Substitution toNamed;
};
} // namespace mlir::shapecalc::detail

#endif // SHAPECALC_LIB_ANALYSIS_DATASIZENAMES_H
