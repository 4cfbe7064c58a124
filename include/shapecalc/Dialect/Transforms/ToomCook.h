//===- ToomCook.h - The matrices of Winograd's convolution ----------------===//
//
// `tile` outputs of a filter `g` with `window` taps take `tile + window - 1`
// inputs `d`, and as many multiplications:
//
//   y = output * ((filter * g) . (input * d))
//
// This is the transpose of multiplying two polynomials by evaluating them at
// that many points and interpolating. More axes are transformed one by one.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_DIALECT_TRANSFORMS_TOOMCOOK_H
#define SHAPECALC_DIALECT_TRANSFORMS_TOOMCOOK_H

#include "mlir/Analysis/Presburger/Matrix.h"

namespace mlir::shapecalc {
/// The most points on one axis that are lowered or decomposed to.
inline constexpr int64_t maxWinogradPoints = 16;

struct WinogradMatrices {
  /// Both must be at least 1. The cost is cubic in the number of points.
  WinogradMatrices(unsigned tile, unsigned window);

  /// How many times larger the terms behind one output can be than those of a
  /// direct convolution. Rounding errors grow by as much.
  double getErrorGrowth() const;

  /// `points x window`, `points x points` and `tile x points`.
  presburger::FracMatrix filter, input, output;
};

double toDouble(const presburger::Fraction &fraction);
} // namespace mlir::shapecalc

#endif // SHAPECALC_DIALECT_TRANSFORMS_TOOMCOOK_H
