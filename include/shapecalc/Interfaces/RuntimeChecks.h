//===- RuntimeChecks.h - Asserting what is not proved ---------------------===//

#ifndef SHAPECALC_INTERFACES_RUNTIMECHECKS_H
#define SHAPECALC_INTERFACES_RUNTIMECHECKS_H

#include "shapecalc/Interfaces/AssertedSizes.h"

namespace mlir::shapecalc {
/// Gives the message of an assertion, from its op and what is wrong.
using FailureDescriber = function_ref<std::string(Operation *, StringRef)>;

/// `conv 'stem' at net.mlir:3:8: PROBLEM`.
std::string describeFailureBriefly(Operation *op, StringRef problem);

/// Builds a `cf.assert` for each condition of `op` that `known` does not prove,
/// and for each size that may overflow. `known` and `builder` must stand just
/// before the op. `known` learns the new assertions.
void assertOpenConditions(ShapeRuleOpInterface op, AssertedSizes &known,
                          OpBuilder &builder,
                          FailureDescriber describe = describeFailureBriefly);

/// The same for a caller that has one op at hand. It reads the assertions
/// before the op anew, as far back as a constant cost for each op allows.
void assertOpenConditions(ShapeRuleOpInterface op, OpBuilder &builder,
                          FailureDescriber describe = describeFailureBriefly);
} // namespace mlir::shapecalc

#endif // SHAPECALC_INTERFACES_RUNTIMECHECKS_H
