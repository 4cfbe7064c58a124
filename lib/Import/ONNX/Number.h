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
class Number {
public:
  Number(Dim integer = Dim::unknown());
  static Number fromFloat(double value, Type type);

  /// What `elementwise` gives. `type` is that of the result.
  static Number apply(Kind kind, ArrayRef<Number> operands, Type type);

  bool isKnown() const { return real || !numerator.isUnknown(); }
  /// Whether the fraction is just the value that the model computes.
  bool isExact() const { return !numerator.isUnknown() && !isRounded; }
  std::optional<double> getConstant() const;
  /// Unknown for all but an integer.
  Dim getInteger() const;

private:
  static Number fraction(Dim numerator, Dim denominator);
  static Number applyToIntegers(Kind kind, Dim lhs, Dim rhs);
  static Number applyToFloats(Kind kind, Number lhs, Number rhs);
  static Number multiply(Number lhs, Number rhs);
  static Number divide(Number lhs, Number rhs);
  Number convert(Type type) const;
  Number negate() const;
  Number withErrorOf(const Number &other) const;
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
