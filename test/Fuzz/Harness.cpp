//===- Harness.cpp - What the fuzzers share -------------------------------===//

#include "Harness.h"
#include "RandomProgram.h"
#include "Registration.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "shapecalc/Transforms/Report.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/JSON.h"

using namespace mlir;
using namespace mlir::shapecalc;

/// MLIR's allocator is not instrumented, so its poisoning gives false reports.
extern "C" const char *__asan_default_options() { // NOLINT
  return "allow_user_poisoning=0";
}

static std::string lastError;

MLIRContext &test::getContext() {
  static std::unique_ptr<MLIRContext> context;
  static unsigned uses = 0;
  if (!context)
    registerToolPasses();
  if (uses++ % 4096 == 0) {
    DialectRegistry registry;
    registerToolDialects(registry);
    context = std::make_unique<MLIRContext>(registry,
                                            MLIRContext::Threading::DISABLED);
    context->printOpOnDiagnostic(false);
    context->getDiagEngine().registerHandler(
        [](Diagnostic &diagnostic) { lastError = diagnostic.str(); });
  }
  return *context;
}

static std::string print(ModuleOp module, OpPrintingFlags flags = {}) {
  std::string text;
  llvm::raw_string_ostream os(text);
  module.print(os, flags.assumeVerified());
  return text;
}

void test::requireRoundTrip(ModuleOp module) {
  std::string text = print(module);
  for (const std::string &form :
       {text, print(module, OpPrintingFlags().printGenericOpForm())}) {
    auto copy = parseSourceString<ModuleOp>(form, module.getContext());
    require(copy && print(*copy) == text,
            "the IR does not read back: " + lastError);
  }
}

void test::exercise(ModuleOp module, uint64_t choice) {
  auto pick = [&](size_t count) {
    return std::exchange(choice, choice / count) % count;
  };
  ReportOptions options;
  options.format = ReportFormat(pick(getReportFormats().size()));
  FailureOr<Report> report = createReport(module, options);
  if (succeeded(report) && options.format == ReportFormat::JSON)
    require(!errorToBool(llvm::json::parse(report->text).takeError()),
            "the report is not JSON");

  static const char *const passes[] = {
      "canonicalize",
      "shapecalc-infer-shapes",
      "shapecalc-infer-shapes{hoist-checks}",
      "shapecalc-extract-shape-functions",
      "shapecalc-decompose{using=im2col}",
      "shapecalc-decompose{using=winograd}",
      "shapecalc-decompose{using=upsample}",
      "convert-shapecalc-to-linalg",
      "resolve-shaped-type-result-dims",
      "generate-runtime-verification{verbose-level=0}",
  };
  for (unsigned step = 0; step < 3; ++step) {
    const char *pass = passes[pick(std::size(passes))];
    PassManager manager(module.getContext());
    manager.enableVerifier(false);
    require(succeeded(parsePassPipeline(pass, manager)), "no such pass");
    if (failed(manager.run(module)))
      return;
    require(succeeded(verify(module)),
            Twine(pass) + " left invalid IR: " + lastError);
    // Upstream's folds may break linalg ops whose casts can only fail.
    if (StringRef(pass).ends_with("linalg"))
      return;
  }
}

size_t test::replaceInput(uint8_t *data, size_t size, size_t maxSize,
                          StringRef contents) {
  if (contents.size() > maxSize)
    return size;
  llvm::copy(contents, data);
  return contents.size();
}

static std::string drawNumber(test::Random &random) {
  return random.pick({"0",
                      "1",
                      "2",
                      "3",
                      "-1",
                      "-2",
                      "7",
                      "256",
                      "257",
                      "65537",
                      "2147483648",
                      "4294967296",
                      "3037000500",
                      "4611686018427387904",
                      "9223372036854775806",
                      "9223372036854775807",
                      "-9223372036854775807",
                      "-9223372036854775808",
                      "?",
                      "1.0e308",
                      "1.0e-320"});
}

static std::string drawClause(test::Random &random) {
  static const char *const keywords[] = {
      "append_ones", "aspect_ratios", "axes",           "axis",
      "block",       "column_layout", "count_padding",  "data_layout",
      "dilations",   "ends",          "from",           "groups",
      "interleave",  "keep_dims",     "kernel_layout",  "max_sizes",
      "min_sizes",   "mode",          "name",           "offsets",
      "out_dtype",   "out_layout",    "output_padding", "output_size",
      "pad_value",   "padding",       "parts",          "permutation",
      "rate",        "repeats",       "rounding",       "scales",
      "shape",       "signature",     "sizes",          "spatial_rank",
      "starts",      "steps",         "strides",        "tile",
      "to",          "where",         "window",         "with_indices",
  };
  SmallVector<std::string> entries(random.below(4));
  for (std::string &entry : entries)
    entry = drawNumber(random);
  return std::string(" ") + keywords[random.below(std::size(keywords))] + " " +
         random.pick<std::string>({"[" + llvm::join(entries, ", ") + "]",
                                   drawNumber(random), "", "i8", "same_lower",
                                   "\"NC4cHW\""});
}

std::string test::mutateProgram(std::string text, unsigned seed) {
  Random random(seed);
  if (!StringRef(text).contains("func.func") || random.chance(2))
    return generateProgram(random, getContext()).text;

  // Each of these changes the next such place after a random one.
  size_t at = random.below(text.size());
  auto replaceNumber = [&] {
    for (; at < text.size(); ++at) {
      if (at == 0 || !StringRef(" <x[-").contains(text[at - 1]) ||
          !(llvm::isDigit(text[at]) || text[at] == '?'))
        continue;
      size_t length = text.find_first_not_of("0123456789?.", at) - at;
      text.replace(at, length, drawNumber(random));
      return;
    }
  };
  auto replace = [&](StringRef from, const std::string &to) {
    if (at = text.find(from, at); at != std::string::npos)
      text.replace(at, from.size(), to);
  };
  // Other places must have the same type, so types change everywhere.
  auto replaceType = [&] {
    at = text.find("tensor<", at);
    if (at == std::string::npos)
      return;
    std::string whole = text, type = text.substr(at, text.find('>', at) - at);
    text = type;
    at = random.below(type.size());
    if (random.chance(70))
      replaceNumber();
    else
      text = random.pick<std::string>(
          {"tensor<*xf32", "tensor<f32", "tensor<1x" + type.substr(7)});
    SmallVector<StringRef> pieces;
    StringRef(whole).split(pieces, type);
    text = llvm::join(pieces, text);
  };
  if (random.chance(55))
    replaceNumber();
  else if (random.chance(50))
    replaceType();
  else if (random.chance(70))
    replace(" : (", drawClause(random) + " : (");
  else
    replace(" [", " [" + drawNumber(random) + ", ");
  return text;
}
