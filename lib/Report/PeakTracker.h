//===- PeakTracker.h - The greatest value of a running sum ----------------===//

#ifndef SHAPECALC_LIB_REPORT_PEAKTRACKER_H
#define SHAPECALC_LIB_REPORT_PEAKTRACKER_H

#include "shapecalc/Analysis/ShapeAnalysis.h"

namespace mlir::shapecalc {
/// Tracks a running sum of formulas, and keeps only those of its values that
/// may be the greatest at some accepted size.
class PeakTracker {
public:
  explicit PeakTracker(ShapeAnalysis &analysis);

  /// `bytes` is not negative at any accepted size.
  void allocate(Dim bytes);
  void release(Dim bytes);

  /// Never empty. It is one unknown if there are too many to tell apart.
  SmallVector<Dim> takePeaks();

private:
  /// A linear combination of `atoms`: positions in rising order, each with a
  /// constant coefficient other than 0.
  using Row = SmallVector<std::pair<size_t, Dim>, 2>;

  const Row &getRow(Dim bytes);
  void add(Dim bytes, int64_t sign);
  bool hasNoLessInEachFactor(size_t greater, size_t lesser);
  bool covers(const Row &greater, const Row &lesser);
  void recordPeak();
  std::optional<int64_t> findRatio(Dim greater, Dim lesser, bool isAtLeast);
  std::vector<Row> relateAtoms(ArrayRef<size_t> used);
  void dropRedundantPeaks(bool relatesAtoms);

  ShapeAnalysis &analysis;
  /// The terms of all formulas so far. The first is 1.
  SmallVector<Dim> atoms;
  SmallVector<bool> isNeverNegative;
  /// Equal for atoms whose factors differ only by constants.
  SmallVector<unsigned> families;
  /// Proved on demand.
  SmallVector<std::optional<bool>> hasNoNegativeFactor;
  DenseMap<Dim, size_t> atomPositions;
  DenseMap<Dim, Row> rows;
  DenseMap<Predicate, bool> proofs;

  Row current;
  bool hasGrown = false, isLost = false;
  std::vector<Row> peaks;
  /// Candidates that the simplex method has dropped. A later one below any of
  /// these can be dropped without running it again.
  std::vector<Row> outdone;
  size_t nextPruning = 16;
};

/// Turns `N * (P + S)` into `N * P + N * S`, in each term of `formula`. With
/// `splitsDifferences` it does the same for `N * (L - 2)`.
Dim multiplyOut(Dim formula, bool splitsDifferences);

/// The maximum of `values`, which is not empty.
Dim getGreatest(ArrayRef<Dim> values);
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_REPORT_PEAKTRACKER_H
