//===- Abbreviations.h - Short names for long extents ---------------------===//

#ifndef SHAPECALC_LIB_REPORT_ABBREVIATIONS_H
#define SHAPECALC_LIB_REPORT_ABBREVIATIONS_H

#include "TextCache.h"
#include "shapecalc/Report/FunctionReport.h"

namespace mlir::shapecalc {
/// Gives a short name, such as `d1`, to each long extent that a human-readable
/// report would repeat.
class Abbreviations {
public:
  struct Definition {
    std::string name;
    /// It may use the names before it.
    std::string formula;
  };

  /// `shown` lists each formula as often as it is shown. Only extents of the
  /// report's values get names.
  Abbreviations(const FunctionReport &report, ArrayRef<Dim> shown);

  std::string print(Dim dim) const;
  /// The result is valid until the next call.
  const std::string &print(const Shape *shape);
  ArrayRef<Definition> getDefinitions() const { return definitions; }

private:
  std::string shorten(std::string formula) const;

  std::vector<Definition> definitions;
  /// Each name with its formula in full, longest first.
  std::vector<Definition> replacements;
  TextCache<const Shape *> printedShapes;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_REPORT_ABBREVIATIONS_H
