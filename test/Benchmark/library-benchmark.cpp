//===- library-benchmark.cpp - One rule, and whole reports ----------------===//
//
// Takes Google Benchmark's options, and then the networks to report on.
//
//===----------------------------------------------------------------------===//

#include "Registration.h"
#include "benchmark/benchmark.h"
#include "mlir/Parser/Parser.h"
#include "shapecalc/Rules/Calculate.h"
#include "shapecalc/Transforms/Report.h"
#include "llvm/Support/Path.h"

using namespace mlir;
using namespace mlir::shapecalc;

static void calculateConv(benchmark::State &state) {
  Extents input = {1, 3, 224, 224}, filter = {64, 3, 7, 7};
  WindowOptions options;
  options.strides = {2, 2};
  options.padding = {3, 3};
  while (state.KeepRunning()) {
    benchmark::DoNotOptimize(input);
    benchmark::DoNotOptimize(llvm::cantFail(
        calculate(rules::conv, input, filter, std::nullopt, options)));
  }
}
BENCHMARK(calculateConv);

static void report(benchmark::State &state, const char *path) {
  DialectRegistry registry;
  registerToolDialects(registry);
  MLIRContext context(registry, MLIRContext::Threading::DISABLED);
  OwningOpRef<ModuleOp> module = parseSourceFile<ModuleOp>(path, &context);
  if (!module)
    state.SkipWithError("the file does not parse");
  while (state.KeepRunning())
    if (failed(createReport(*module)))
      state.SkipWithError("the network accepts nothing");
}

int main(int argc, char **argv) {
  benchmark::Initialize(&argc, argv);
  for (const char *path : ArrayRef(argv + 1, argv + argc))
    benchmark::RegisterBenchmark(
        ("report/" + llvm::sys::path::stem(path)).str().c_str(), report, path)
        ->Unit(benchmark::kMillisecond);
  benchmark::RunSpecifiedBenchmarks();
}
