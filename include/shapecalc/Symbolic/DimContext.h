//===- DimContext.h - The owner of expressions ----------------------------===//

#ifndef SHAPECALC_SYMBOLIC_DIMCONTEXT_H
#define SHAPECALC_SYMBOLIC_DIMCONTEXT_H

#include "shapecalc/Symbolic/Dim.h"

#include <memory>

namespace mlir::shapecalc {
namespace detail {
struct NodeStore;
} // namespace detail

/// Creates symbols, and owns every expression built from them. Expressions of
/// two contexts don't mix, and a context serves one thread at a time.
class DimContext {
public:
  /// An expression nested deeper than this becomes unknown.
  static constexpr unsigned maxDepth = 256;
  /// An expression of more operations than this prints as `?`.
  static constexpr unsigned maxPrintedSize = 4096;

  DimContext();
  ~DimContext();

  /// A new symbol, distinct from all others whatever its name.
  Dim createSymbol(StringRef name, Interval bounds = {0, Interval::noUpper});
  /// A new symbol for a value that has no name, such as a data-dependent size.
  /// Expressions that contain it print as `?`.
  Dim createOpaque(Interval bounds = {0, Interval::noUpper});

  /// Lets expressions built from now on be simplified as if `fact` held.
  static void assume(Predicate fact);
  void forgetAssumptions();

private:
  std::unique_ptr<detail::NodeStore> store;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_SYMBOLIC_DIMCONTEXT_H
