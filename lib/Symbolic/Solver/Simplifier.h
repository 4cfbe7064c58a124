//===- Simplifier.h - Rewriting within a region ---------------------------===//

#ifndef SHAPECALC_LIB_SYMBOLIC_SOLVER_SIMPLIFIER_H
#define SHAPECALC_LIB_SYMBOLIC_SOLVER_SIMPLIFIER_H

#include "HullMap.h"

#include <array>

namespace mlir::shapecalc::detail {
/// Rewrites expressions into shorter ones that are equal throughout a region.
/// The region must not change meanwhile, and no symbol's set may be empty.
///
/// It guesses a shorter form, such as a constant, from the values at a few
/// sample points. It uses the guess only if a search proves that there is no
/// counterexample.
class Simplifier : public Substitution {
public:
  Simplifier(const Region &region, Definitions &definitions);

  /// Makes the samples use these values, which must meet the symbols' ties.
  void setExample(ArrayRef<Dim> symbols, ArrayRef<int64_t> values);

private:
  /// Evaluates at a point that is likely to be in the region. A claim that is
  /// false there is not worth a proof.
  struct Sample : Substitution {
    Sample(const Region &region, int64_t skipped)
        : region(region), skipped(skipped) {}
    Dim rebuildAtom(Dim atom) override;
    const Region &region;
    /// The point's offset, in steps, into each symbol's last progression. With
    /// 0 it is at the start of the first.
    int64_t skipped;
  };

  Dim rebuildAtom(Dim atom) override;
  Dim refine(Dim dim) override;
  Predicate refine(Predicate predicate) override;

  bool holds(Predicate predicate);
  std::optional<int64_t> findConstant(Dim dim);
  std::optional<Dim> findChosenOperand(Dim dim);
  std::optional<Dim> replaceTiedFactors(Dim dim);
  std::optional<Dim> findStaircase(Dim dim, Dim symbol);

  const Region &region;
  Definitions &definitions;
  HullMap hull, bands;
  std::array<Sample, 3> samples;
  size_t workBefore;
  llvm::DenseMap<Predicate, bool> proofs;
  size_t fruitlessProofs = 0;
};
} // namespace mlir::shapecalc::detail

#endif // SHAPECALC_LIB_SYMBOLIC_SOLVER_SIMPLIFIER_H
