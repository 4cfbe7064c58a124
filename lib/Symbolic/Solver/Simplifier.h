//===- Simplifier.h - Rewriting within a region ---------------------------===//

#ifndef SHAPECALC_LIB_SYMBOLIC_SOLVER_SIMPLIFIER_H
#define SHAPECALC_LIB_SYMBOLIC_SOLVER_SIMPLIFIER_H

#include "Region.h"
#include "shapecalc/Symbolic/Substitution.h"

namespace mlir::shapecalc::detail {
/// Writes each symbol as `r + m * t`, where `t` runs over the smallest
/// progression that has all the symbol's values, and back again.
class HullMap {
public:
  explicit HullMap(const Region &region) : inward(*this), region(region) {}

  template <typename T> T enter(T expression) { return inward(expression); }
  Dim leave(Dim dim) { return outward(dim); }

private:
  struct Inward : Substitution {
    explicit Inward(HullMap &map) : map(map) {}
    Dim rebuildAtom(Dim atom) override;
    HullMap &map;
  };
  struct Outward : Substitution {
    Dim rebuildTerm(Dim::Term term) override;
    /// The symbol and the progression behind each `t`.
    llvm::DenseMap<Dim, std::pair<Dim, Progression>> origins;
  };

  DimContext scratch;
  Inward inward;
  Outward outward;
  const Region &region;
};

/// Rebuilds expressions into ones that are equal throughout a region, which
/// must not change meanwhile and must give every symbol some value.
class Simplifier : public Substitution {
public:
  Simplifier(const Region &region, Definitions &definitions);

  /// Has the samples use these values, which meet the ties of their symbols.
  void setExample(ArrayRef<Dim> symbols, ArrayRef<int64_t> values);

private:
  /// A point that is likely to be in the region. Samples only suggest what to
  /// prove, and what not to try.
  struct Sample : Substitution {
    Sample(const Region &region, int64_t skipped)
        : region(region), skipped(skipped) {}
    Dim rebuildAtom(Dim atom) override;
    const Region &region;
    /// How far into a symbol's last progression the point lies.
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
  HullMap hull;
  std::array<Sample, 3> samples;
  llvm::DenseMap<Predicate, bool> proofs;
  size_t fruitlessProofs = 0;
};
} // namespace mlir::shapecalc::detail

#endif // SHAPECALC_LIB_SYMBOLIC_SOLVER_SIMPLIFIER_H
