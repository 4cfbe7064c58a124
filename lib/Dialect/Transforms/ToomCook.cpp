//===- ToomCook.cpp - The matrices of Winograd's convolution --------------===//

#include "shapecalc/Dialect/Transforms/ToomCook.h"

#include <cmath>
#include <numeric>

using namespace mlir;
using namespace mlir::shapecalc;
using presburger::Fraction;

/// The interpolation points 0, 1, -1, 2, -1/2, -2, 1/2, 3, and so on. Small
/// numerators and denominators keep the rounding error low, and so does pairing
/// each point with its negative reciprocal.
static SmallVector<Fraction> choosePoints(unsigned count) {
  SmallVector<Fraction> points = {0, 1, -1};
  for (int64_t large = 2; points.size() < count; ++large)
    for (int64_t small = 1; small < large; ++small)
      if (std::gcd(large, small) == 1)
        points.append({Fraction(large, small), Fraction(-small, large),
                       Fraction(-large, small), Fraction(small, large)});
  points.truncate(count);
  return points;
}

/// Multiplies the polynomial by `x - root`. Its lowest coefficient is first.
static void addRoot(MutableArrayRef<Fraction> polynomial,
                    const Fraction &root) {
  Fraction lower = 0;
  for (Fraction &coefficient : polynomial)
    lower = std::exchange(coefficient, lower - coefficient * root);
}

WinogradMatrices::WinogradMatrices(unsigned tile, unsigned window)
    : filter(tile + window - 1, window),
      input(tile + window - 1, tile + window - 1),
      output(tile, tile + window - 1) {
  // The last point is infinity, where a polynomial is its leading coefficient.
  unsigned last = tile + window - 2;
  SmallVector<Fraction> points = choosePoints(last);
  filter(last, window - 1) = output(tile - 1, last) = 1;

  for (unsigned row = 0; row <= last; ++row) {
    input(row, 0) = 1;
    for (unsigned other = 0; other < last; ++other)
      if (other != row)
        addRoot(input.getRow(row), points[other]);
  }

  for (auto [row, point] : llvm::enumerate(points)) {
    // Put the Lagrange denominator in the filter's matrix, since a filter is
    // transformed only once.
    Fraction divisor = 1, power = 1;
    for (const Fraction &other : points)
      if (other != point)
        divisor *= point - other;
    for (unsigned degree = 0; degree < std::max(tile, window); ++degree) {
      if (degree < window)
        filter(row, degree) = power / divisor;
      if (degree < tile)
        output(degree, row) = power;
      power *= point;
    }
  }
}

double shapecalc::toDouble(const Fraction &fraction) {
  // A `DynamicAPInt` gives its value only if that fits `int64_t`.
  auto convert = [](DynamicAPInt rest) {
    constexpr int64_t base = int64_t(1) << 32;
    double value = 0;
    for (double weight = 1; rest != 0; weight *= base, rest /= base)
      value += weight * double(int64_t(rest % base));
    return value;
  };
  return convert(fraction.num) / convert(fraction.den);
}

double WinogradMatrices::getErrorGrowth() const {
  auto getNorm = [](ArrayRef<Fraction> row) {
    double norm = 0;
    for (const Fraction &entry : row)
      norm += std::abs(toDouble(entry));
    return norm;
  };
  double worst = 0;
  for (unsigned row = 0; row < output.getNumRows(); ++row) {
    double terms = 0;
    for (auto [point, weight] : llvm::enumerate(output.getRow(row)))
      terms += getNorm(weight) * getNorm(filter.getRow(point)) *
               getNorm(input.getRow(point));
    worst = std::max(worst, terms);
  }
  return worst / filter.getNumColumns();
}
