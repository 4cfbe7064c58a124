//===- Comparison.h - A predicate as one arith.cmpi -----------------------===//

#ifndef SHAPECALC_LIB_INTERFACES_COMPARISON_H
#define SHAPECALC_LIB_INTERFACES_COMPARISON_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "shapecalc/Symbolic/Dim.h"

namespace mlir::shapecalc {
struct Comparison {
  arith::CmpIPredicate relation;
  Dim lhs, rhs;
};

/// The form in which a predicate with a subject and a bound is emitted.
Comparison splitComparison(Predicate predicate);
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_INTERFACES_COMPARISON_H
