//===- RuntimeChecks.h - Asserting what is not proved ---------------------===//

#ifndef SHAPECALC_INTERFACES_RUNTIMECHECKS_H
#define SHAPECALC_INTERFACES_RUNTIMECHECKS_H

#include "shapecalc/Interfaces/AssertedSizes.h"

namespace mlir::shapecalc {
/// Builds the message of an assertion from the op and the broken condition.
using FailureDescriber = function_ref<std::string(Operation *, StringRef)>;

/// `conv 'stem' at net.mlir:3:8: PROBLEM`.
std::string describeFailureBriefly(Operation *op, StringRef problem);

/// Emits a `cf.assert` for each condition of `op` that `known` does not prove,
/// and for each size that may overflow. Both `known` and `builder` must be
/// positioned just before the op. The new assertions are added to `known`.
void assertOpenConditions(ShapeRuleOpInterface op, AssertedSizes &known,
                          OpBuilder &builder,
                          FailureDescriber describe = describeFailureBriefly);

/// The same for a caller that is not walking the function, such as a pattern.
/// It scans a bounded number of earlier ops for assertions.
void assertOpenConditions(ShapeRuleOpInterface op, OpBuilder &builder,
                          FailureDescriber describe = describeFailureBriefly);
} // namespace mlir::shapecalc

#endif // SHAPECALC_INTERFACES_RUNTIMECHECKS_H
