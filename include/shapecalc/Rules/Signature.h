//===- Signature.h - Rules that users state as text -----------------------===//
//
// A signature has a pattern for each operand and each result:
//
//   (N, C, H, W), (C) -> (N, C, 2 * H, 2 * W)
//
// In an operand's pattern a new name takes the extent, `_` takes any extent,
// and an expression is a condition. `...` or `name...` takes any run of axes,
// once in a pattern. In a result's pattern `?` is an unknown extent, and `*`
// in place of a pattern is an unknown rank. A leading `[K, M]` names the sizes
// that are passed beside the operands.
//
//===----------------------------------------------------------------------===//

#ifndef SHAPECALC_RULES_SIGNATURE_H
#define SHAPECALC_RULES_SIGNATURE_H

#include "shapecalc/Rules/Checks.h"

namespace mlir::shapecalc::rules {
struct SignatureOptions {
  StringRef signature;
  /// A condition on the names, in the grammar of reports. May be empty.
  StringRef where;
  SmallVector<Dim, 4> sizes;
};

std::vector<Shape> custom(Checks &checks, ArrayRef<Shape> operands,
                          const SignatureOptions &options);

/// `input`, which must match `pattern` and meet `where`.
Shape assume(Checks &checks, const Shape &input, StringRef pattern,
             StringRef where);
} // namespace mlir::shapecalc::rules

#endif // SHAPECALC_RULES_SIGNATURE_H
