//===- Emission.h - The forms in which formulas are emitted ---------------===//

#ifndef SHAPECALC_LIB_INTERFACES_EMISSION_H
#define SHAPECALC_LIB_INTERFACES_EMISSION_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "shapecalc/Symbolic/Dim.h"

namespace mlir::shapecalc {
struct Comparison {
  arith::CmpIPredicate relation;
  Dim lhs, rhs;
};

/// The operands and relation of the `arith.cmpi` that computes a comparison.
Comparison splitComparison(Predicate predicate);

struct Scaling {
  Value size;
  double scale;
};

/// Matches `fptosi(mulf(sitofp(size), scale))`, which `floorScale` is emitted
/// as.
std::optional<Scaling> matchScaling(Operation *op);

/// `n ceildiv d` is stored as `(n + d - 1) floordiv d`, and for a huge `d` that
/// sum would wrap. Such a quotient, `a floordiv d`, is emitted as
/// `(a - d) floordiv d + 1`.
inline bool hasHugeOffset(Dim quotient) {
  ArrayRef<Dim> operands = quotient.getOperands();
  return quotient.getKind() == DimKind::FloorDiv && operands[1].isConstant() &&
         operands[0].getOffset() > Interval::noUpper / 2;
}

/// Combines `values` with the associative `Op`. A long list becomes a balanced
/// tree, since an analysis of a chain would build a formula for each prefix.
template <typename Op>
Value combine(OpBuilder &builder, Location location, ArrayRef<Value> values) {
  constexpr size_t longestChain = 8;
  if (values.size() == 1)
    return values.front();
  size_t cut =
      values.size() > longestChain ? values.size() / 2 : values.size() - 1;
  Value front = combine<Op>(builder, location, values.take_front(cut));
  Value back = combine<Op>(builder, location, values.drop_front(cut));
  return Op::create(builder, location, front, back);
}
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_INTERFACES_EMISSION_H
