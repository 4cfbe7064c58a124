//===- IndexArithmetic.h - Upstream ops that compute sizes ----------------===//

#ifndef SHAPECALC_INTERFACES_INDEXARITHMETIC_H
#define SHAPECALC_INTERFACES_INDEXARITHMETIC_H

#include "shapecalc/Interfaces/RuleContext.h"

namespace mlir::shapecalc {
/// Evaluates `dim` or `rank` of a tensor or memref, or an `arith`, `index` or
/// `affine` op on 64-bit integers. Returns nothing for any other op. The op's
/// conditions, such as a non-zero divisor, go to `context`.
std::optional<Dim> evaluateSize(Operation *op, RuleContext &context);

/// The same for comparisons, and for logic on `i1`.
std::optional<Predicate> evaluateTruth(Operation *op, RuleContext &context);

/// The extent of `shape` on `axis`, which is required to be one of its axes.
Dim evaluateExtent(Checks &checks, const Shape &shape, Dim axis);

/// The results of an affine map.
SmallVector<Dim, 4> evaluateMap(AffineMap map, ArrayRef<Dim> operands,
                                Checks &checks);
SmallVector<Dim, 4> evaluateMap(AffineMap map, ValueRange operands,
                                RuleContext &context);

/// The results of an affine map, combined with `min` or `max`.
Dim evaluateBound(AffineMap map, ValueRange operands, Dim (*combine)(Dim, Dim),
                  RuleContext &context);

/// Whether values of this type are tracked as sizes.
inline bool isSizeType(Type type) {
  return type.isIndex() || type.isSignlessInteger(64);
}
} // namespace mlir::shapecalc

#endif // SHAPECALC_INTERFACES_INDEXARITHMETIC_H
