//===- host.c - A host in C, which uses each part of the C API ------------===//

#include "mlir-c/Dialect/Func.h"
#include "mlir-c/Pass.h"
#include "shapecalc-c/Dialect.h"
#include "shapecalc-c/Report.h"
#include <inttypes.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static const char *const network =
    "func.func @net(%x: tensor<1x4x?xf32>\n"
    "    {shapecalc.shape = #shapecalc.shape<1, 4, L>}) -> tensor<*xf32> {\n"
    "  %0 = shapecalc.space_to_depth %x block [8]\n"
    "      : (tensor<1x4x?xf32>) -> tensor<*xf32>\n"
    "  return %0 : tensor<*xf32>\n"
    "}";

static MlirStringRef text(const char *characters) {
  return mlirStringRefCreateFromCString(characters);
}

static void print(MlirStringRef piece, void *suffix) {
  printf("%.*s%s", (int)piece.length, piece.data, (const char *)suffix);
}

static void ignore(MlirStringRef piece, void *length) {
  *(size_t *)length += piece.length;
}

/// Prints and destroys an error.
static bool succeeded(ShapecalcError error) {
  if (shapecalcErrorIsNull(error))
    return true;
  print(shapecalcErrorGetLabel(error), " | ");
  print(shapecalcErrorGetMessage(error), "\n");
  shapecalcErrorDestroy(error);
  return false;
}

static void require(bool holds) {
  if (!holds)
    exit(EXIT_FAILURE);
}

static void askQuestions(ShapecalcReport report) {
  // CHECK: exact 1
  // CHECK-NEXT: L >= 8
  // CHECK-NEXT: L mod 8 == 0
  printf("exact %d\n", shapecalcReportIsExact(report));
  for (intptr_t i = 0; i < shapecalcReportGetNumConditions(report); ++i)
    print(shapecalcReportGetCondition(report, i), "\n");

  // CHECK-NEXT: accepts 0, nearest 96 and 104, proved 1, least 8
  ShapecalcSize size = {text("L"), 100};
  bool accepts, isProved;
  int64_t below, above, least, greatest;
  require(succeeded(shapecalcReportAccepts(report, 1, &size, &accepts)));
  require(succeeded(
      shapecalcReportFindNearest(report, 1, &size, &below, &above, &isProved)));
  require(
      succeeded(shapecalcReportGetRange(report, size.name, &least, &greatest)));
  printf("accepts %d, nearest %" PRId64 " and %" PRId64
         ", proved %d, least %" PRId64 "\n",
         accepts, below, above, isProved, least);

  // CHECK-NEXT: "results":{{\[\[}}"1","32","L floordiv 8"]]
  // CHECK-NEXT: | there is no format 'yaml'
  require(succeeded(shapecalcReportWrite(report, text("json"), print, "")));
  require(!succeeded(shapecalcReportWrite(report, text("yaml"), print, "")));
}

static void useInHost(void) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirDialectHandleInsertDialect(mlirGetDialectHandle__func__(), registry);
  shapecalcRegisterDialects(registry);
  shapecalcRegisterPasses();
  shapecalcRegisterPasses();
  MlirContext context = mlirContextCreateWithRegistry(registry, true);
  mlirDialectRegistryDestroy(registry);
  MlirModule module = mlirModuleCreateParse(context, text(network));

  ShapecalcReport report;
  ShapecalcReportOptions options = {0};
  require(succeeded(shapecalcAnalyzeModule(module, &options, &report)));
  askQuestions(report);
  shapecalcReportDestroy(report);

  // CHECK-NEXT: divisible | {{.*}}:3:8: error:
  // CHECK: note: L = 100 is refused
  options.bind = text("L=100");
  require(!succeeded(shapecalcAnalyzeModule(module, &options, &report)));

  // CHECK: return %{{.*}} : tensor<1x32x8xf32>
  MlirPassManager passes = mlirPassManagerCreate(context);
  MlirOperation top = mlirModuleGetOperation(module);
  require(mlirLogicalResultIsSuccess(mlirOpPassManagerAddPipeline(
      mlirPassManagerGetAsOpPassManager(passes),
      text("shapecalc-infer-shapes{bind=L=64}"), print, "")));
  require(mlirLogicalResultIsSuccess(mlirPassManagerRunOnOp(passes, top)));
  mlirOperationPrint(top, print, "");
  mlirPassManagerDestroy(passes);
  mlirModuleDestroy(module);
  mlirContextDestroy(context);
}

static void calculate(void) {
  // CHECK: N;8;(L + 1) floordiv 2 - 1;
  MlirStringRef input[] = {text("N"), text("8"), text("L")};
  MlirStringRef three = text("3"), two = text("2");
  ShapecalcWindowOptions options = {.window = {1, &three},
                                    .strides = {1, &two}};
  require(succeeded(
      shapecalcCalculate(ShapecalcRulePool, (ShapecalcFormulas){3, input},
                         (ShapecalcFormulas){0}, &options, print, ";")));
  // CHECK-SAME: 18446744073709551616
  ShapecalcSize size = {text("L"), INT64_C(1) << 32};
  require(succeeded(shapecalcEvaluate(text("L * L"), 1, &size, print, "\n")));
}

/// Makes reports of its own, and shares one with the other threads.
static void *work(void *shared) {
  ShapecalcReportOptions options = {0};
  for (int64_t length = 1; length <= 16; ++length) {
    ShapecalcReport reports[2] = {*(ShapecalcReport *)shared};
    require(succeeded(
        shapecalcAnalyzeBytes(text(network), text(""), &options, reports + 1)));
    for (int i = 0; i < 2; ++i) {
      ShapecalcSize size = {text("L"), length};
      bool accepts;
      size_t written = 0;
      require(
          succeeded(shapecalcReportAccepts(reports[i], 1, &size, &accepts)) &&
          succeeded(shapecalcReportWrite(reports[i], text("json"), ignore,
                                         &written)));
      require(accepts == (length % 8 == 0) && written != 0);
    }
    shapecalcReportDestroy(reports[1]);
  }
  return NULL;
}

static void useThreads(void) {
  ShapecalcReport report;
  ShapecalcReportOptions options = {0};
  // CHECK-NEXT: | cut.mlir:1:{{[0-9]+}}: error:
  require(!succeeded(shapecalcAnalyzeBytes(
      text("func.func @f("), text("cut.mlir"), &options, &report)));
  require(succeeded(
      shapecalcAnalyzeBytes(text(network), text(""), &options, &report)));
  pthread_t threads[4];
  for (int i = 0; i < 4; ++i)
    require(pthread_create(threads + i, NULL, work, &report) == 0);
  for (int i = 0; i < 4; ++i)
    pthread_join(threads[i], NULL);
  shapecalcReportDestroy(report);
}

int main(void) {
  useInHost();
  calculate();
  useThreads();
  return EXIT_SUCCESS;
}
