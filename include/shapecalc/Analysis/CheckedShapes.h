//===- CheckedShapes.h - The shapes that types may state ------------------===//

#ifndef SHAPECALC_ANALYSIS_CHECKEDSHAPES_H
#define SHAPECALC_ANALYSIS_CHECKEDSHAPES_H

#include "shapecalc/Analysis/ShapeAnalysis.h"

namespace mlir::shapecalc {
/// The shapes from an analysis that are safe to write into types.
///
/// `ShapeAnalysis` describes the runs that succeed, so it also uses the
/// conditions of later ops:
///
///   %p = pad %x         // tensor<?xf32>
///   %y = matmul %w, %p  // needs 4 elements
///
/// With `%p : tensor<4xf32>` the matmul would look statically valid, and lose
/// its runtime check. So a shape here relies only on the conditions of the ops
/// that the value is computed from, and on the assertions at the start of the
/// function.
class CheckedShapes {
public:
  /// `argumentTypes` and `symbols` must be those that `analysis` was given. Set
  /// `areChecksHoisted` if the function will assert all its conditions on
  /// entry.
  CheckedShapes(ShapeAnalysis &analysis, ArrayRef<Type> argumentTypes,
                SymbolTableCollection *symbols, bool areChecksHoisted);
  ~CheckedShapes();

  /// Only the rank and the constant extents are meaningful. A value in code
  /// that never runs still gets a shape, so that its op can be lowered.
  const Shape &getShape(Value tensor);

  /// The value of an `index`, if it is constant without any op's conditions.
  std::optional<int64_t> getConstant(Value size);

  /// Whether the parent op of `block` never enters it.
  bool isRuledOut(Block *block) const;

  /// Whether no op has a condition that could be false.
  bool isUnconditional() const { return !ownSweep; }

private:
  class Lineage;

  ShapeAnalysis &analysis;
  bool areChecksHoisted;
  /// A second run of the interpreter, in which conditions don't simplify the
  /// shapes of other ops. Null if there are no conditions, so `analysis` will
  /// do.
  std::unique_ptr<detail::Interpreter> ownSweep;
  std::unique_ptr<Lineage> lineage;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_ANALYSIS_CHECKEDSHAPES_H
