//===- Number.h - The elements of tensors that hold sizes -----------------===//
//
// Exporters compute sizes in floats too, as in `Ceil(Cast(H) / 2.0)`. A float
// that depends on sizes is kept as a fraction, so that rounding it gives
// integer arithmetic. That is what floats give while numerators stay below
// 2^23. Where the error of a float could show, the result is unknown.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_LIB_IMPORT_ONNX_NUMBER_H
#define SHAPECALC_LIB_IMPORT_ONNX_NUMBER_H

#include "mlir/IR/Types.h"
#include "shapecalc/Dialect/IR/Clause.h"
#include "shapecalc/Symbolic/Dim.h"

namespace mlir::shapecalc::importer {
/// An integer, a truth value as 0 or 1, a float, or unknown.
class Numeral {
public:
  Numeral(Dim integer = Dim::unknown());
  static Numeral fromFloat(double value, Type type);

  /// What `elementwise` gives. `type` is that of the result.
  static Numeral apply(Kind kind, ArrayRef<Numeral> operands, Type type);

  bool isKnown() const { return real || !numerator.isUnknown(); }
  /// Whether the fraction is just the value that the model computes.
  bool isExact() const { return !numerator.isUnknown() && !isRounded; }
  std::optional<double> getConstant() const;
  /// Unknown for all but an integer.
  Dim getInteger() const;

private:
  static Numeral fraction(Dim numerator, Dim denominator);
  static Numeral applyToIntegers(Kind kind, Dim lhs, Dim rhs);
  static Numeral applyToFloats(Kind kind, Numeral lhs, Numeral rhs);
  static Numeral multiply(Numeral lhs, Numeral rhs);
  static Numeral divide(Numeral lhs, Numeral rhs);
  Numeral convert(Type type) const;
  Numeral negate() const;
  Numeral withErrorOf(const Numeral &other) const;
  Dim floor() const;
  Dim truncate() const;

  Dim numerator, denominator = 1;
  /// For a constant float.
  std::optional<double> real;
  /// Whether the float is only near the fraction.
  bool isRounded = false;
  /// Whether it can miss the fraction even where that is an integer.
  bool mayFallShort = false, mayExceed = false;
};
} // namespace mlir::shapecalc::importer

#endif // SHAPECALC_LIB_IMPORT_ONNX_NUMBER_H
