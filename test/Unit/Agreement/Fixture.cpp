//===- Fixture.cpp - Random programs, one for each seed -------------------===//

#include "Fixture.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Tensor/IR/TensorInferTypeOpInterfaceImpl.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Transforms/Passes.h"
#include "shapecalc/Analysis/ShapeAnalysis.h"
#include "shapecalc/Dialect/IR/Shapecalc.h"
#include "shapecalc/ExternalModels/ExternalModels.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::test;

Agreement::Agreement() {
  DialectRegistry registry;
  registerAllShapeRuleExternalModels(registry);
  tensor::registerInferTypeOpInterfaceExternalModels(registry);
  context.appendDialectRegistry(registry);
  context.loadDialect<ShapecalcDialect, func::FuncDialect,
                      linalg::LinalgDialect>();
  context.printOpOnDiagnostic(false);
  context.getDiagEngine().registerHandler([](Diagnostic &) {});
}

void Agreement::forEachProgram(
    unsigned usualCount,
    function_ref<void(const RandomProgram &, ModuleOp, Random &)> check) {
  unsigned first = 0, last = usualCount - 1;
  if (const char *seeds = std::getenv("AGREEMENT_SEEDS")) {
    auto [from, to] = StringRef(seeds).split('-');
    ASSERT_FALSE(from.getAsInteger(10, first) || to.getAsInteger(10, last));
  }
  for (unsigned seed = first; seed <= last; ++seed, ++programCount) {
    Random random(seed);
    RandomProgram program = generateProgram(random, context);
    auto module = parseSourceString<ModuleOp>(
        program.text, ParserConfig(&context, /*verifyAfterParse=*/false));
    ASSERT_TRUE(module) << program.text;
    check(program, *module, random);
    ASSERT_FALSE(HasFailure()) << "seed " << seed << "\n" << program.text;
  }
  hasRunAllUsual = programCount >= usualCount;
}

func::FuncOp test::getMain(ModuleOp module) {
  return module.lookupSymbol<func::FuncOp>("main");
}

OwningOpRef<ModuleOp> test::transform(ModuleOp module,
                                      std::unique_ptr<Pass> pass) {
  OwningOpRef<ModuleOp> copy = module.clone();
  PassManager manager(module.getContext());
  std::string name = pass->getArgument().str();
  manager.addPass(std::move(pass));
  manager.enableVerifier(false);
  if (failed(manager.run(*copy)))
    return nullptr;
  EXPECT_TRUE(succeeded(verify(*copy))) << "after " << name;
  return copy;
}

bool test::hasHopelessOp(ModuleOp module) {
  return llvm::any_of(module.getOps<func::FuncOp>(), [](func::FuncOp function) {
    ShapeAnalysis analysis(function, {});
    return analysis.acceptsNothing() || analysis.getPossibleFailure();
  });
}

std::unique_ptr<Pass> test::createGuardPass() {
  std::unique_ptr<Pass> pass = createGenerateRuntimeVerificationPass();
  EXPECT_TRUE(succeeded(pass->initializeOptions(
      "verbose-level=0", [](const Twine &) { return failure(); })));
  return pass;
}
