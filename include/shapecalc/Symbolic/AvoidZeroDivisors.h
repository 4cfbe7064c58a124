//===- AvoidZeroDivisors.h - Divisions that can't trap --------------------===//

#ifndef SHAPECALC_SYMBOLIC_AVOIDZERODIVISORS_H
#define SHAPECALC_SYMBOLIC_AVOIDZERODIVISORS_H

#include "shapecalc/Symbolic/Substitution.h"

namespace mlir::shapecalc {
/// Emitted arithmetic computes both sides of a `select` or an `and`, and one
/// side may divide by what is only on that side known not to be 0.
struct AvoidZeroDivisors : Substitution {
  Dim rebuildAtom(Dim atom) override {
    if (atom.getKind() != DimKind::FloorDiv)
      return Substitution::rebuildAtom(atom);
    Dim divisor = (*this)(atom.getOperands()[1]);
    return floorDiv((*this)(atom.getOperands()[0]),
                    select(divisor == 0, 1, divisor));
  }
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_SYMBOLIC_AVOIDZERODIVISORS_H
