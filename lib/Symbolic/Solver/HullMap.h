//===- HullMap.h - Changing variables to use a symbol's values ------------===//
//
// The normal form knows only the bounds of a symbol, so it can't see that
// `16 * (H floordiv 16)` is `H` when `H` is a multiple of 16. After the change
// of variables `H = 16 * t`, both are `16 * t`.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_LIB_SYMBOLIC_SOLVER_HULLMAP_H
#define SHAPECALC_LIB_SYMBOLIC_SOLVER_HULLMAP_H

#include "Region.h"
#include "shapecalc/Symbolic/Substitution.h"

namespace mlir::shapecalc::detail {
/// Rewrites expressions over new symbols, and back again.
class HullMap {
public:
  enum class Kind : uint8_t {
    /// `r + m * t`: the smallest progression with all the symbol's values.
    Progression,
    /// `r + m * t + u`, with `u` in a range narrower than `m`. For example, `(H
    /// + 7) mod 32 <= 7` becomes `H = 32 * t - 7 + u` with `u <= 7`. Falls back
    /// to `Progression` if the symbol's values have no such gaps.
    Band
  };

  HullMap(const Region &region, Kind kind)
      : inward(*this), region(region), kind(kind) {}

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

  std::optional<Dim> enterBand(Dim symbol, const ValueSet &set);

  DimContext scratch;
  Inward inward;
  Outward outward;
  const Region &region;
  Kind kind;
};
} // namespace mlir::shapecalc::detail

#endif // SHAPECALC_LIB_SYMBOLIC_SOLVER_HULLMAP_H
