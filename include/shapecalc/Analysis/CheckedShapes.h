//===- CheckedShapes.h - The shapes that types may state ------------------===//

#ifndef SHAPECALC_ANALYSIS_CHECKEDSHAPES_H
#define SHAPECALC_ANALYSIS_CHECKEDSHAPES_H

#include "shapecalc/Analysis/ShapeAnalysis.h"

namespace mlir::shapecalc {
/// The part of an analysis that is safe to write into types.
///
/// `ShapeAnalysis` describes the runs that succeed, so it uses the conditions
/// of later ops too:
///
///   %p = pad %x         // tensor<?xf32>
///   %y = matmul %w, %p  // needs 4 elements
///
/// Giving `%p` the type `tensor<4xf32>` would make the matmul's check look
/// needless. So the shapes here rest only on the conditions of the ops that a
/// value is computed from, and on the assertions that open the function.
class CheckedShapes {
public:
  /// `argumentTypes` and `symbols` are those that `analysis` was given. With
  /// `areChecksHoisted`, the function is about to assert all its conditions on
  /// entry.
  CheckedShapes(ShapeAnalysis &analysis, ArrayRef<Type> argumentTypes,
                SymbolTableCollection *symbols, bool areChecksHoisted);
  ~CheckedShapes();

  /// Only the rank and the constant extents have a meaning. A value that is
  /// never computed gets what it would have, so that its op can be lowered.
  const Shape &getShape(Value tensor);

  /// Whether `block` is skipped each time that its parent op runs.
  bool isRuledOut(Block *block) const;

  /// Whether every op runs without a condition that could be false.
  bool isUnconditional() const { return !ownSweep; }

private:
  class Lineage;

  ShapeAnalysis &analysis;
  bool areChecksHoisted;
  /// A sweep in which no condition simplifies another op's shapes. Null if
  /// that of `analysis` is such a sweep.
  std::unique_ptr<detail::Interpreter> ownSweep;
  std::unique_ptr<Lineage> lineage;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_ANALYSIS_CHECKEDSHAPES_H
