//===- Require.h - How a fuzzer reports -----------------------------------===//

#ifndef SHAPECALC_TEST_FUZZ_REQUIRE_H
#define SHAPECALC_TEST_FUZZ_REQUIRE_H

#include "llvm/ADT/Twine.h"
#include "llvm/Support/ErrorHandling.h"

namespace mlir::shapecalc::test {
/// Crashes unless `holds`.
inline void require(bool holds, const llvm::Twine &problem) {
  if (!holds)
    llvm::reportFatalInternalError(problem);
}
} // namespace mlir::shapecalc::test

#endif // SHAPECALC_TEST_FUZZ_REQUIRE_H
