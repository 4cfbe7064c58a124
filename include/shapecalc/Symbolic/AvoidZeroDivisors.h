//===- AvoidZeroDivisors.h - Divisions that can't trap --------------------===//

#ifndef SHAPECALC_SYMBOLIC_AVOIDZERODIVISORS_H
#define SHAPECALC_SYMBOLIC_AVOIDZERODIVISORS_H

#include "shapecalc/Symbolic/Substitution.h"

namespace mlir::shapecalc {
/// Replaces each divisor `d` with `select(d == 0, 1, d)`.
///
/// `W >= 1 and H mod W == 0` is well defined as a formula, but the IR emitted
/// for it evaluates both operands, and would divide by zero at `W = 0`.
struct AvoidZeroDivisors : Substitution {
  Dim rebuildAtom(Dim atom) override {
    if (atom.getKind() != DimKind::FloorDiv)
      return Substitution::rebuildAtom(atom);
    Dim divisor = (*this)(atom.getOperands()[1]);
    return floorDiv((*this)(atom.getOperands()[0]),
                    (divisor >= 0).isTrue() ? max(divisor, 1)
                                            : select(divisor == 0, 1, divisor));
  }
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_SYMBOLIC_AVOIDZERODIVISORS_H
