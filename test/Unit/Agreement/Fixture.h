//===- Fixture.h - Random programs, one for each seed ---------------------===//

#ifndef SHAPECALC_TEST_UNIT_AGREEMENT_FIXTURE_H
#define SHAPECALC_TEST_UNIT_AGREEMENT_FIXTURE_H

#include "Executor.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Pass/Pass.h"
#include "gtest/gtest.h"

namespace mlir::shapecalc::test {
/// `AGREEMENT_SEEDS=FIRST-LAST` picks other programs than the usual ones.
class Agreement : public testing::Test {
protected:
  Agreement();

  /// Stops at the first program that fails the test, and prints it. The module
  /// may be one that does not verify.
  void forEachProgram(
      unsigned usualCount,
      function_ref<void(const RandomProgram &, ModuleOp, Random &)> check);
  /// Whether enough programs ran for checks on their statistics to be
  /// meaningful.
  bool hasRunAllUsual = false;
  unsigned programCount = 0;

  MLIRContext context{MLIRContext::Threading::DISABLED};
};

func::FuncOp getMain(ModuleOp module);

/// A copy after the pass, which must verify, or null if the pass fails.
OwningOpRef<ModuleOp> transform(ModuleOp module, std::unique_ptr<Pass> pass);

/// Whether an op is never valid, which inference may refuse.
bool hasHopelessOp(ModuleOp module);

/// Upstream's pass, with messages that don't quote the op.
std::unique_ptr<Pass> createGuardPass();

inline bool isOurs(Operation *op) {
  return op->getName().getDialectNamespace() == "shapecalc";
}
} // namespace mlir::shapecalc::test

#endif // SHAPECALC_TEST_UNIT_AGREEMENT_FIXTURE_H
