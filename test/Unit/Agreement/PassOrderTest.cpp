//===- PassOrderTest.cpp - No order of passes changes a run ---------------===//
//
// Sends random programs through our passes and upstream's in random orders. A
// valid run must give the same result, and an invalid one must fail at a check.
// Following only shapes is quick enough for many programs. Fewer are compiled
// and run, to compare their elements.
//
//===----------------------------------------------------------------------===//

#include "Fixture.h"
#include "NativeRun.h"
#include "mlir/Dialect/Arith/Transforms/Passes.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Transforms/Passes.h"
#include "shapecalc/Conversion/ToLinalg/Passes.h"
#include "shapecalc/Dialect/IR/Shapecalc.h"
#include "shapecalc/Dialect/Transforms/Passes.h"
#include "shapecalc/Interfaces/RuntimeChecks.h"
#include "shapecalc/Transforms/Passes.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::test;
using Outcome = Executor::Outcome;
using testing::PrintToString;

namespace {
/// What the program as written does with some arguments.
struct Sample {
  std::vector<Extents> arguments, results;
  /// Null for a valid run.
  Operation *failingOp;
  int64_t largestTensor;
};

/// A module on its way through passes, with the flags that repeat them.
class Pipeline {
public:
  Pipeline(ModuleOp original, ArrayRef<Sample> samples)
      : module(original.clone()), samples(samples) {}

  /// Returns false, and changes nothing, if the pass fails.
  bool run(std::unique_ptr<Pass> pass);
  void infer(bool hoists);
  void runRandomPasses(Random &random, unsigned most);
  /// Adds the checks that lowering would, but keeps the ops.
  void addChecksOfLowering();
  /// Whether a run that originally failed at `op` must still fail.
  bool mustFail(Operation *op) const;

  OwningOpRef<ModuleOp> module;
  std::string flags;

private:
  ArrayRef<Sample> samples;
  bool hasCheckedFirst = false;
};
} // namespace

bool Pipeline::run(std::unique_ptr<Pass> pass) {
  std::string flag;
  llvm::raw_string_ostream os(flag);
  pass->printAsTextualPipeline(os);
  OwningOpRef<ModuleOp> next = transform(*module, std::move(pass));
  if (!next)
    return false;
  module = std::move(next);
  flags += (flags.empty() ? "" : ",") + flag;
  return true;
}

void Pipeline::infer(bool hoists) {
  InferShapesPassOptions options;
  options.hoistChecks = hoists;
  EXPECT_TRUE(run(createInferShapesPass(options)) || hasHopelessOp(*module) ||
              llvm::all_of(samples, std::mem_fn(&Sample::failingOp)))
      << "inference refuses a valid program after " << flags;
}

static std::unique_ptr<Pass> createDecomposition(Random &random) {
  std::unique_ptr<Pass> pass = createDecomposePass();
  EXPECT_TRUE(succeeded(
      pass->initializeOptions(random.pick({"using=im2col", "using=upsample"}),
                              [](const Twine &) { return failure(); })));
  return pass;
}

void Pipeline::runRandomPasses(Random &random, unsigned most) {
  using Factory = std::unique_ptr<Pass> (*)();
  for (int64_t count = random.between(0, most); count > 0; --count) {
    if (random.chance(25)) {
      infer(/*hoists=*/random.chance(40));
      continue;
    }
    Factory create = random.pick<Factory>(
        {createCanonicalizerPass, createCanonicalizerPass, createCSEPass,
         createLoopInvariantCodeMotionPass, createSimplifySizesPass,
         createSimplifySizesPass, createGuardPass, createStripNamesPass,
         memref::createResolveShapedTypeResultDimsPass,
         arith::createIntRangeOptimizationsPass});
    EXPECT_TRUE(run(random.chance(8) ? createDecomposition(random) : create()))
        << "after " << flags;
  }
}

void Pipeline::addChecksOfLowering() {
  hasCheckedFirst |= flags.empty();
  flags += flags.empty() ? "(checks)" : ",(checks)";
  AssertedSizes::walk(*module, [](Operation *op, AssertedSizes &known) {
    OpBuilder builder(op);
    if (isOurs(op))
      assertOpenConditions(cast<ShapeRuleOpInterface>(op), known, builder);
  });
}

/// Whether the elements of `tensor` certainly go into the result of `main`.
static bool isLive(Value tensor) {
  return llvm::any_of(tensor.getUses(), [&](OpOperand &use) {
    Operation *user = use.getOwner(), *parent = user->getParentOp();
    // A slice that fills its destination takes its place.
    if (user->getBlock() != tensor.getParentBlock() ||
        (isa<InsertSliceOp>(user) && use.getOperandNumber() == 1))
      return false;
    if (isa<func::ReturnOp>(user))
      return true;
    if (isa<scf::YieldOp>(user))
      return isLive(parent->getResult(0));
    return isa<func::CallOp>(user) ||
           llvm::any_of(user->getResults(), [](Value result) {
             return isa<TensorType>(result.getType()) && isLive(result);
           });
  });
}

/// A dead op may be erased with its conditions, until they are asserted.
bool Pipeline::mustFail(Operation *op) const {
  return hasCheckedFirst || isa<cf::AssertOp, AssumeOp>(op) ||
         llvm::any_of(op->getResults(), isLive);
}

/// Leaves out the runs that are undefined before they reach any check.
static std::vector<Sample> takeSamples(const RandomProgram &program,
                                       ModuleOp module, Random &random,
                                       bool allowsHuge = false) {
  std::vector<Sample> samples;
  for (unsigned changes : {0, 1, 1, 1, 1, 1, 2, 2, 3, 8}) {
    std::vector<Extents> arguments =
        program.sampleArguments(random, changes, allowsHuge);
    int64_t largest = 0;
    auto measure = [&](const Extents &shape) {
      Dim count = Shape(ArrayRef(shape)).getElementCount();
      largest = std::max(largest, count.asConstant().value_or(INT64_MAX));
    };
    llvm::for_each(arguments, measure);
    Executor run(getMain(module), arguments,
                 [&](Executor &run, Operation *op, bool isValid) {
                   for (Value result : op->getResults())
                     if (isValid && isa<TensorType>(result.getType()))
                       measure(run.lookUp(result));
                 });
    if (!run.lastOp || run.outcome == Outcome::Asserted || isOurs(run.lastOp))
      samples.push_back({arguments, run.results, run.lastOp, largest});
  }
  return samples;
}

static std::string describeEnd(const Executor &run) {
  return run.lastOp ? "stopped by " + llvm::to_string(*run.lastOp) : "returned";
}

TEST_F(Agreement, ShapesAfterPassesInAnyOrder) {
  unsigned validRuns = 0, stoppedRuns = 0;
  forEachProgram(
      400, [&](const RandomProgram &program, ModuleOp module, Random &random) {
        if (failed(verify(module)))
          return;
        std::vector<Sample> samples = takeSamples(program, module, random);
        Pipeline pipeline(module, samples);
        pipeline.runRandomPasses(random, 4);
        pipeline.addChecksOfLowering();
        pipeline.runRandomPasses(random, 4);

        for (const Sample &sample : samples) {
          Executor run(getMain(*pipeline.module), sample.arguments);
          bool isRight = run.results == sample.results;
          if (sample.failingOp)
            isRight = pipeline.mustFail(sample.failingOp)
                          ? run.outcome == Outcome::Asserted
                          : !run.lastOp || !isOurs(run.lastOp);
          ASSERT_TRUE(isRight)
              << pipeline.flags << " at " << PrintToString(sample.arguments)
              << ": " << describeEnd(run) << "\nbut was "
              << (sample.failingOp ? llvm::to_string(*sample.failingOp)
                                   : "valid");
          validRuns += !sample.failingOp;
          stoppedRuns += run.outcome == Outcome::Asserted;
        }
      });
  if (hasRunAllUsual) {
    EXPECT_GT(validRuns, 3 * programCount);
    EXPECT_GT(stoppedRuns, 2 * programCount);
  }
}

/// A valid run may fail too, if a step towards one of its sizes overflows.
TEST_F(Agreement, NoSizeWraps) {
  unsigned overflows = 0;
  forEachProgram(300, [&](const RandomProgram &program, ModuleOp module,
                          Random &random) {
    if (failed(verify(module)))
      return;
    std::vector<Sample> samples =
        takeSamples(program, module, random, /*allowsHuge=*/true);
    Pipeline pipeline(module, samples);
    pipeline.addChecksOfLowering();
    pipeline.run(memref::createResolveShapedTypeResultDimsPass());
    for (const Sample &sample : samples) {
      Executor run(getMain(*pipeline.module), sample.arguments);
      auto assertion = dyn_cast_if_present<cf::AssertOp>(run.lastOp);
      bool hasOverflowed =
          assertion && assertion.getMsg().contains("[overflow]");
      overflows += hasOverflowed;
      ASSERT_TRUE(sample.failingOp
                      ? bool(assertion)
                      : hasOverflowed || run.results == sample.results)
          << PrintToString(sample.arguments) << ": " << describeEnd(run)
          << "\nbut was "
          << (sample.failingOp ? llvm::to_string(*sample.failingOp) : "valid");
    }
  });
  EXPECT_TRUE(!hasRunAllUsual || overflows > programCount / 2) << overflows;
}

static unsigned countAssertions(ModuleOp module) {
  unsigned count = 0;
  module.walk([&](cf::AssertOp) { ++count; });
  return count;
}

TEST_F(Agreement, LoweringDoublesNoCheck) {
  forEachProgram(
      300, [&](const RandomProgram &program, ModuleOp module, Random &random) {
        if (failed(verify(module)) || StringRef(program.text).contains('*'))
          return;
        Pipeline pipeline(module, {});
        pipeline.run(createGuardPass());
        unsigned before = countAssertions(*pipeline.module);
        pipeline.addChecksOfLowering();
        EXPECT_EQ(countAssertions(*pipeline.module), before)
            << llvm::to_string(*pipeline.module->getOperation());
      });
}

/// Sums may be taken in another order.
static bool areClose(ArrayRef<double> lhs, ArrayRef<double> rhs) {
  double scale = 1;
  for (double element : lhs)
    scale = std::isfinite(element) ? std::max(scale, std::abs(element)) : scale;
  return llvm::equal(lhs, rhs, [&](double left, double right) {
    return left == right || std::abs(left - right) <= 1e-4 * scale ||
           (std::isnan(left) && std::isnan(right));
  });
}

static bool lower(Pipeline &pipeline) {
  pipeline.infer(/*hoists=*/false);
  return pipeline.run(createConvertShapecalcToLinalgPass()) &&
         !pipeline.module
              ->walk([](Operation *op) {
                return isOurs(op) ? WalkResult::interrupt()
                                  : WalkResult::advance();
              })
              .wasInterrupted();
}

TEST_F(Agreement, ElementsAfterPassesInAnyOrder) {
  unsigned validRuns = 0, stoppedRuns = 0;
  forEachProgram(24, [&](const RandomProgram &program, ModuleOp module,
                         Random &random) {
    if (failed(verify(module)))
      return;
    std::vector<Sample> samples = takeSamples(program, module, random);
    llvm::erase_if(samples,
                   [](const Sample &one) { return one.largestTensor > 20000; });
    std::vector<std::vector<Extents>> calls;
    for (const Sample &sample : samples)
      calls.push_back(sample.arguments);

    // Some programs have ops that stay, or tensors without a rank.
    Pipeline plain(module, samples), shuffled(module, samples);
    shuffled.runRandomPasses(random, 5);
    if (!lower(plain) || !lower(shuffled) ||
        StringRef(llvm::to_string(*plain.module->getOperation()))
            .contains("<*x"))
      return;
    shuffled.runRandomPasses(random, 3);
    SCOPED_TRACE(shuffled.flags);
    auto expected = runNatively(*plain.module, calls);
    ASSERT_TRUE(bool(expected)) << toString(expected.takeError());
    auto found = runNatively(*shuffled.module, calls);
    ASSERT_TRUE(bool(found)) << toString(found.takeError());

    for (auto [sample, before, after] :
         llvm::zip_equal(samples, *expected, *found)) {
      SCOPED_TRACE(PrintToString(sample.arguments));
      if (sample.failingOp) {
        SCOPED_TRACE(llvm::to_string(*sample.failingOp));
        ASSERT_NE(before.failedAssertion, "");
        ASSERT_TRUE(!after.failedAssertion.empty() ||
                    !shuffled.mustFail(sample.failingOp));
        ++stoppedRuns;
        continue;
      }
      // Lowering has a stated limit on the points of Winograd's transforms.
      if (StringRef(before.failedAssertion).contains("at most 16 points"))
        continue;
      ASSERT_EQ(before.shape, sample.results.front()) << before.failedAssertion;
      ASSERT_EQ(after.shape, before.shape) << after.failedAssertion;
      ASSERT_TRUE(areClose(before.elements, after.elements))
          << PrintToString(before.elements) << PrintToString(after.elements);
      ++validRuns;
    }
  });
  if (hasRunAllUsual) {
    EXPECT_GT(validRuns, programCount);
    EXPECT_GT(stoppedRuns, programCount / 2);
  }
}
