//===- UserCondition.h - A condition that a user puts on the input sizes --===//

#ifndef SHAPECALC_ANALYSIS_USERCONDITION_H
#define SHAPECALC_ANALYSIS_USERCONDITION_H

#include "shapecalc/Analysis/ShapeAnalysis.h"
#include "llvm/Support/Error.h"

namespace mlir::shapecalc {
struct UserCondition {
  /// Evaluates `text`, such as `H <= 4096`, over `inputs` and the `values` of
  /// scalars.
  static llvm::Expected<UserCondition>
  parse(StringRef text, ArrayRef<InputSize> inputs,
        const llvm::StringMap<int64_t> &values);

  /// The condition, preceded by `divisor != 0` for each of its divisors.
  Predicate getGuarded() const;

  Predicate predicate;
  SmallVector<Dim> divisors;
};

/// As in "the free sizes are N, H", for an error about a name.
std::string describeFreeSizes(ArrayRef<InputSize> inputs);
} // namespace mlir::shapecalc

#endif // SHAPECALC_ANALYSIS_USERCONDITION_H
