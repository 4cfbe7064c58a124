//===- UpperBounds.h - Bounds on data-dependent formulas ------------------===//

#ifndef SHAPECALC_LIB_REPORT_UPPERBOUNDS_H
#define SHAPECALC_LIB_REPORT_UPPERBOUNDS_H

#include "shapecalc/Analysis/ShapeAnalysis.h"

namespace mlir::shapecalc {
/// Interval arithmetic whose ends are formulas of the input sizes. With
/// `1 <= n <= N` for a size that data decides, `4 * n + (N - n)` is at most
/// `5 * N - 1`.
class UpperBounds {
public:
  explicit UpperBounds(ShapeAnalysis &analysis);

  /// `dim` itself if the input sizes decide it, and unknown if it has no bound.
  Dim get(Dim dim) {
    return dim.isOpaque() ? getRange(analysis.nameDataSizes(dim)).most : dim;
  }
  /// The lower bound, likewise.
  Dim getLeast(Dim dim) { return getRange(analysis.nameDataSizes(dim)).least; }

private:
  struct Range {
    Dim least = Dim::unknown(), most = Dim::unknown();
  };

  bool dependsOnData(ArrayRef<Dim> symbols) const;
  Range getRange(Dim dim);
  Range computeRange(Dim dim);
  Range multiply(Range lhs, Range rhs);

  ShapeAnalysis &analysis;
  DenseMap<Dim, const DataSize *> dataSizes;
  DenseMap<Dim, Range> ranges;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_REPORT_UPPERBOUNDS_H
