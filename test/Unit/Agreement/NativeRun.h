//===- NativeRun.h - Compiling and running a lowered program --------------===//

#ifndef SHAPECALC_TEST_UNIT_AGREEMENT_NATIVERUN_H
#define SHAPECALC_TEST_UNIT_AGREEMENT_NATIVERUN_H

#include "RandomProgram.h"
#include "mlir/IR/BuiltinOps.h"

namespace mlir::shapecalc::test {
/// How one call of `main` ended. If it has neither part, it crashed.
struct NativeResult {
  std::string failedAssertion;
  std::optional<Extents> shape;
  std::vector<double> elements;
};

/// Compiles `module` with upstream's programs, and calls `main` with each list
/// of arguments. The elements of an argument depend only on their indices.
/// Fails with the programs' messages if they can't compile it.
llvm::Expected<std::vector<NativeResult>>
runNatively(ModuleOp module, ArrayRef<std::vector<Extents>> calls);
} // namespace mlir::shapecalc::test

#endif // SHAPECALC_TEST_UNIT_AGREEMENT_NATIVERUN_H
