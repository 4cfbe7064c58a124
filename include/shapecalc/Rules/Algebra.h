//===- Algebra.h - Rules of arithmetic on tensors -------------------------===//

#ifndef SHAPECALC_RULES_ALGEBRA_H
#define SHAPECALC_RULES_ALGEBRA_H

#include "shapecalc/Rules/Checks.h"

namespace mlir::shapecalc::rules {
/// NumPy's broadcasting of two extents. `axis` is only for the message.
Dim broadcastExtents(Checks &checks, Dim lhs, Dim rhs, size_t axis);

/// NumPy's broadcasting of any number of shapes.
Shape elementwise(Checks &checks, ArrayRef<Shape> operands);

/// Broadcasts `input` to `target`, which itself never expands. The trailing
/// axes are aligned.
Shape broadcast(Checks &checks, const Shape &input, ArrayRef<Dim> target);

/// NumPy's matrix product: leading axes broadcast, and a vector is promoted.
Shape matmul(Checks &checks, const Shape &lhs, const Shape &rhs);

struct ReduceOptions {
  /// All axes by default.
  std::optional<SmallVector<int64_t>> axes;
  bool keepDims = false;
  /// For a reduction such as `max`, which has no value over an empty axis.
  bool needsElement = false;
};
Shape reduce(Checks &checks, const Shape &input, const ReduceOptions &options);

struct DropoutOptions {
  double rate = 0.5;
  std::optional<int64_t> spatialRank;
};
Shape dropout(Checks &checks, const Shape &input,
              const DropoutOptions &options);

struct GemmPackOptions {
  /// `[m, k]` for the left operand, and `[k, n]` for the right.
  SmallVector<Dim, 2> block;
  int64_t interleave = 1;
};
/// `[.., M, K]` gives `[.., ceil(M / (m * v)), ceil(K / k) * k * m * v]`.
Shape gemmPackLhs(Checks &checks, const Shape &input,
                  const GemmPackOptions &options);
/// `[.., K, N]` gives `[.., ceil(N / (n * v)), ceil(K / k) * k * n * v]`.
Shape gemmPackRhs(Checks &checks, const Shape &input,
                  const GemmPackOptions &options);
} // namespace mlir::shapecalc::rules

#endif // SHAPECALC_RULES_ALGEBRA_H
