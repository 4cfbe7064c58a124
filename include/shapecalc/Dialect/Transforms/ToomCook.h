//===- ToomCook.h - The matrices of Winograd's convolution ----------------===//
//
// The matrices of Winograd's convolution. In one dimension, `tile` outputs of a
// filter `g` with `window` taps need `tile + window - 1` inputs `d`, and only
// that many multiplications, in the elementwise product `.`:
//
//   y = output * ((filter * g) . (input * d))
//
// This is the transpose of Toom-Cook multiplication, which evaluates two
// polynomials at that many points and interpolates their product. With several
// spatial axes, each is transformed in turn.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_DIALECT_TRANSFORMS_TOOMCOOK_H
#define SHAPECALC_DIALECT_TRANSFORMS_TOOMCOOK_H

#include "mlir/Analysis/Presburger/Matrix.h"

namespace mlir::shapecalc {
/// The most points on one axis that lowering and decomposition support.
inline constexpr int64_t maxWinogradPoints = 16;

struct WinogradMatrices {
  /// Both must be at least 1. The cost is cubic in the number of points.
  WinogradMatrices(unsigned tile, unsigned window);

  /// The factor by which rounding errors can exceed those of a direct
  /// convolution, judged by the size of the terms that make up one output.
  double getErrorGrowth() const;

  /// `points x window`, `points x points` and `tile x points`.
  presburger::FracMatrix filter, input, output;
};

double toDouble(const presburger::Fraction &fraction);
} // namespace mlir::shapecalc

#endif // SHAPECALC_DIALECT_TRANSFORMS_TOOMCOOK_H
