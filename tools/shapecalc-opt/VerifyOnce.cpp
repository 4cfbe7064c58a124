//===- VerifyOnce.cpp - Spares the printer its verification ---------------===//

#include "VerifyOnce.h"
#include "mlir/Pass/PassInstrumentation.h"
#include "llvm/Support/CommandLine.h"

using namespace mlir;

namespace {
/// MLIR's driver takes its printing flags from the command line alone. The flag
/// can't be set from the start, because a pass may print IR that is not valid.
class AssumeVerifiedAfter : public PassInstrumentation {
public:
  explicit AssumeVerifiedAfter(Pass &last) : last(&last) {}

  void runAfterPass(Pass *pass, Operation *op) override {
    if (pass != last || op->getParentOp())
      return;
    StringRef name = "mlir-print-assume-verified";
    if (llvm::cl::Option *flag = llvm::cl::getRegisteredOptions().lookup(name))
      flag->addOccurrence(0, name, "true");
  }

private:
  Pass *last;
};
} // namespace

void shapecalc::verifyOutputOnce(PassManager &passes,
                                 const MlirOptMainConfig &config) {
  // The flag would still be set for the next part of a split file.
  if (!passes.empty() && config.shouldVerifyOnParsing() &&
      config.shouldVerifyPasses() && config.inputSplitMarker().empty())
    passes.addInstrumentation(
        std::make_unique<AssumeVerifiedAfter>(*std::prev(passes.end())));
}
