//===- Options.cpp - Fuzzes the options of passes -------------------------===//
//
// An input is the option text of inference, and then a line each for the
// report's `bind`, `args` and `entry`. The report gets them directly, because
// its `file` option would write wherever the fuzzer says.
//
//===----------------------------------------------------------------------===//

#include "Harness.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "shapecalc/Transforms/Passes.h"
#include "shapecalc/Transforms/Report.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::test;

static constexpr StringLiteral program = R"mlir(
func.func private @down(%x: tensor<*xf32>) -> tensor<*xf32> {
  %y = shapecalc.pool max %x window [2, 2] strides [2, 2] : (tensor<*xf32>) -> tensor<*xf32>
  return %y : tensor<*xf32>
}
func.func @main(%x: tensor<*xf32> {shapecalc.shape = #shapecalc.shape<N, 3, H, W>},
                %w: tensor<?x6x?x3xf32>, %any: tensor<*xf32>, %s: index) -> tensor<*xf32> {
  %a = func.call @down(%x) : (tensor<*xf32>) -> tensor<*xf32>
  %b = shapecalc.resize nearest %a scales [2.0, 2.0] : (tensor<*xf32>) -> tensor<*xf32>
  %c = shapecalc.concat %x, %b axis 1 : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  %d = shapecalc.conv %c, %w : (tensor<*xf32>, tensor<?x6x?x3xf32>) -> tensor<*xf32>
  %e = shapecalc.flatten %d from 1 : (tensor<*xf32>) -> tensor<*xf32>
  %f = shapecalc.elementwise add %e, %any : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %f : tensor<*xf32>
}
)mlir";

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  std::string text(data, data + size);
  SmallVector<StringRef> lines;
  StringRef(text).split(lines, '\n', 3);
  lines.resize(4);
  auto module = parseSourceString<ModuleOp>(program, &getContext());
  require(bool(module), "the program is invalid");
  (void)createReport(*module, {ReportFormat(size % 4), lines[1].str(),
                               lines[2].str(), lines[3].str()});

  std::unique_ptr<Pass> pass = createInferShapesPass();
  if (failed(pass->initializeOptions(lines[0],
                                     [](const Twine &) { return failure(); })))
    return 0;
  PassManager manager(module->getContext());
  manager.enableVerifier(false);
  manager.addPass(std::move(pass));
  require(failed(manager.run(*module)) || succeeded(verify(*module)),
          "inference left invalid IR");
  return 0;
}
