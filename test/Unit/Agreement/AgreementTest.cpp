//===- AgreementTest.cpp - All consumers of rules agree -------------------===//
//
// Runs random programs at concrete sizes, and compares what happens with what
// each consumer of the rules predicted.
//
//===----------------------------------------------------------------------===//

#include "Fixture.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Transforms/Passes.h"
#include "shapecalc/Analysis/Explanations.h"
#include "shapecalc/Dialect/IR/Dialect.h"
#include "shapecalc/Symbolic/Parser.h"
#include "shapecalc/Symbolic/Substitution.h"
#include "shapecalc/Transforms/Passes.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/Support/ScopedPrinter.h"
#include "gtest/gtest.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::test;
using Outcome = Executor::Outcome;
using testing::PrintToString;

namespace {
/// Counts what was compared, so that the test can't pass vacuously.
struct Tally {
  llvm::StringSet<> validOps, invalidOps;
  unsigned accepted = 0, refused = 0, exactlyRefused = 0, hoisted = 0,
           extracted = 0, unverified = 0, formulas = 0;
};

struct Sample {
  std::vector<Extents> arguments;
  bool isAccepted;
  std::vector<Extents> results;
};

class Consumers {
public:
  Consumers(ModuleOp module, Tally &tally) : module(module), tally(tally) {}
  void check(const RandomProgram &program, Random &random);

private:
  void expectSameResults(ModuleOp changed, const char *how);

  void checkVerifier(Executor &run, Operation *op, bool isValid);
  void checkAnalysis(ShapeAnalysis &analysis, const Sample &sample);
  void checkInference();
  void checkSpecialisation(const Sample &sample);
  void checkReification();
  void checkRuntimeChecks();
  void checkShapeFunction(ShapeAnalysis &analysis);

  ModuleOp module;
  Tally &tally;
  std::vector<Sample> samples;
};
} // namespace

#define TRACE_SAMPLE(sample) SCOPED_TRACE(PrintToString((sample).arguments))

void Consumers::expectSameResults(ModuleOp changed, const char *how) {
  ASSERT_TRUE(changed) << how;
  for (const Sample &sample : samples)
    if (sample.isAccepted) {
      Executor run(getMain(changed), sample.arguments);
      ASSERT_EQ(run.results, sample.results)
          << how << " at " << PrintToString(sample.arguments) << ", stopped by "
          << (run.lastOp ? llvm::to_string(*run.lastOp) : "nothing");
    }
}

/// Gives the op the static types that its operands have in this run.
void Consumers::checkVerifier(Executor &run, Operation *op, bool isValid) {
  if (!isOurs(op))
    return;
  (isValid ? tally.validOps : tally.invalidOps)
      .insert(op->getName().getStringRef());
  EXPECT_TRUE(!isValid || succeeded(verify(op))) << llvm::to_string(*op);

  Block block;
  auto builder = OpBuilder(op->getContext());
  builder.setInsertionPointToEnd(&block);
  IRMapping standIns;
  bool hasSizes = false;
  for (Value operand : op->getOperands()) {
    const Extents &content = run.lookUp(operand);
    if (auto type = dyn_cast<TensorType>(operand.getType())) {
      standIns.map(operand,
                   block.addArgument(type.clone(content), op->getLoc()));
      continue;
    }
    hasSizes = true;
    standIns.map(operand, arith::ConstantIndexOp::create(builder, op->getLoc(),
                                                         content.front()));
  }
  Operation *copy = builder.clone(*op, standIns);
  if (isValid || !hasSizes) {
    EXPECT_EQ(succeeded(verify(copy)), isValid) << llvm::to_string(*copy);
  }
  if (!isValid)
    return;
  SmallVector<Type> types;
  ASSERT_TRUE(succeeded(cast<InferTypeOpInterface>(copy).inferReturnTypes(
      op->getContext(), std::nullopt, copy->getOperands(),
      copy->getRawDictionaryAttrs(), copy->getPropertiesStorage(), {}, types)));
  for (auto [type, result] : llvm::zip_equal(types, op->getResults()))
    EXPECT_EQ(Extents(cast<ShapedType>(type).getShape()), run.lookUp(result));
}

/// Formulas are evaluated from their text, as a reader of the report would.
void Consumers::checkAnalysis(ShapeAnalysis &analysis, const Sample &sample) {
  TRACE_SAMPLE(sample);
  llvm::StringMap<Dim> symbols;
  Substitution evaluate;
  for (const InputSize &input : analysis.getInputs())
    if (input.size.isSymbolic()) {
      symbols[input.name] = input.size;
      evaluate.set(input.size, sample.arguments[input.argument.getArgNumber()]
                                               [input.axis.value_or(0)]);
    }
  auto lookUp = [&](StringRef name) { return std::optional(symbols.at(name)); };

  bool meetsAll = !analysis.acceptsNothing();
  for (const Solver::Condition &condition :
       analysis.getSolver().getConditions())
    meetsAll &=
        evaluate(cantFail(parsePredicate(condition.predicate.str(), lookUp)))
            .isTrue();
  if (sample.isAccepted || analysis.isExact()) {
    ASSERT_EQ(meetsAll, sample.isAccepted) << describeAcceptedSizes(analysis);
  }
  tally.exactlyRefused += !sample.isAccepted && analysis.isExact();
  if (!sample.isAccepted)
    return;

  auto compare = [&](Executor &run, Operation *op, bool) {
    if (op->getParentOfType<func::FuncOp>() != getMain(module))
      return;
    EXPECT_TRUE(analysis.mayRun(op->getBlock())) << llvm::to_string(*op);
    for (Value result : op->getResults()) {
      if (!isa<TensorType>(result.getType()) && !result.getType().isIndex())
        continue;
      Shape shape = result.getType().isIndex() ? Shape{analysis.getSize(result)}
                                               : analysis.getShape(result);
      const Extents &found = run.lookUp(result);
      ASSERT_TRUE(!shape.hasRank() || shape.size() == found.size())
          << shape.str() << " for " << llvm::to_string(*op);
      for (auto [extent, number] : llvm::zip(shape, found)) {
        std::string formula = extent.str();
        if (formula == "?")
          continue;
        tally.formulas += extent.isSymbolic();
        EXPECT_EQ(evaluate(cantFail(parseDim(formula, lookUp))).asConstant(),
                  number)
            << formula << " for " << llvm::to_string(*op);
      }
    }
  };
  Executor(getMain(module), sample.arguments, compare);
}

void Consumers::checkInference() {
  InferShapesPassOptions options;
  options.hoistChecks = true;
  OwningOpRef<ModuleOp> inferred = transform(module, createInferShapesPass());
  if (!inferred && (hasHopelessOp(module) ||
                    llvm::none_of(samples, std::mem_fn(&Sample::isAccepted))))
    return;
  expectSameResults(*inferred, "inferred");
  OwningOpRef<ModuleOp> hoisted =
      transform(module, createInferShapesPass(options));
  expectSameResults(*hoisted, "hoisted");
  if (!hoisted || !ShapeAnalysis(getMain(module), {}).isExact())
    return;
  ++tally.hoisted;
  for (const Sample &sample : samples) {
    // Inference may have stated the refused size in the argument's type.
    Executor run(getMain(*hoisted), sample.arguments);
    EXPECT_TRUE(sample.isAccepted || run.outcome == Outcome::Asserted ||
                run.lastOp == getMain(*hoisted))
        << "hoisted checks let through " << PrintToString(sample.arguments);
  }
}

void Consumers::checkSpecialisation(const Sample &sample) {
  TRACE_SAMPLE(sample);
  InferShapesPassOptions options;
  SmallVector<Type> types(getMain(module).getArgumentTypes());
  for (auto [type, content] : llvm::zip_equal(types, sample.arguments)) {
    if (auto tensor = dyn_cast<TensorType>(type))
      type = tensor.clone(content);
    options.args += llvm::to_string(type) + ",";
  }
  ShapeAnalysis analysis(getMain(module), types);
  OwningOpRef<ModuleOp> fixed =
      transform(module, createInferShapesPass(options));
  if (!sample.isAccepted) {
    // Inference can't bind an `index` argument, but the analysis can.
    AnalysisOptions all;
    for (const InputSize &input : analysis.getInputs())
      if (!input.axis)
        all.values[input.name] =
            sample.arguments[input.argument.getArgNumber()][0];
    EXPECT_FALSE(fixed && analysis.isExact() && all.values.empty());
    ShapeAnalysis bound(getMain(module), types, nullptr, all);
    EXPECT_TRUE(bound.acceptsNothing() || !bound.isExact());
  } else if (fixed) {
    EXPECT_EQ(Executor(getMain(*fixed), sample.arguments).results,
              sample.results);
  } else {
    EXPECT_TRUE(analysis.getPossibleFailure() || hasHopelessOp(module));
  }
}

/// Asserts after each op that its reified extents are those of its results.
void Consumers::checkReification() {
  OwningOpRef<ModuleOp> copy = module.clone();
  copy->walk([](ReifyRankedShapedTypeOpInterface op) {
    OpBuilder builder(op.getContext());
    builder.setInsertionPointAfter(op);
    Location location = op.getLoc();
    ReifiedRankedShapedTypeDims shapes;
    if (failed(op.reifyResultShapes(builder, shapes)))
      return;
    for (auto [result, shape] : llvm::zip_equal(op->getResults(), shapes))
      for (auto [axis, extent] : llvm::enumerate(shape)) {
        Value reified = dyn_cast<Value>(extent);
        if (!reified)
          reified = arith::ConstantIndexOp::create(
              builder, location, *getConstantIntValue(extent));
        Value isSame = arith::CmpIOp::create(
            builder, location, arith::CmpIPredicate::eq, reified,
            tensor::DimOp::create(builder, location, result, axis));
        cf::AssertOp::create(builder, location, isSame, "");
      }
  });
  expectSameResults(*copy, "reified");
}

void Consumers::checkRuntimeChecks() {
  OwningOpRef<ModuleOp> checked = transform(module, createGuardPass());
  expectSameResults(*checked, "checked");
  for (const Sample &sample : samples) {
    if (sample.isAccepted)
      continue;
    TRACE_SAMPLE(sample);
    Executor run(getMain(*checked), sample.arguments);
    if (run.outcome == Outcome::Asserted)
      continue;
    ASSERT_TRUE(run.outcome == Outcome::Refused) << "undefined arithmetic";
    // Casts have no checks.
    EXPECT_FALSE(isOurs(run.lastOp))
        << "no check stopped " << llvm::to_string(*run.lastOp);
  }
}

void Consumers::checkShapeFunction(ShapeAnalysis &analysis) {
  OwningOpRef<ModuleOp> extended =
      transform(module, createExtractShapeFunctionsPass());
  if (!extended)
    return;
  ++tally.extracted;
  auto function = extended->lookupSymbol<func::FuncOp>("main_shape");
  for (const Sample &sample : samples) {
    if (!sample.isAccepted)
      continue;
    std::vector<Extents> sizes, expected;
    DenseSet<Dim> seen;
    for (const InputSize &input : analysis.getInputs())
      if (input.size.isSymbolic() && seen.insert(input.size).second)
        sizes.push_back({sample.arguments[input.argument.getArgNumber()]
                                         [input.axis.value_or(0)]});
    for (int64_t extent : sample.results.front())
      expected.push_back({extent});
    EXPECT_EQ(Executor(function, sizes).results, expected)
        << "extracted at " << PrintToString(sample.arguments);
  }
}

void Consumers::check(const RandomProgram &program, Random &random) {
  for (unsigned changes : {0, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 4, 8}) {
    std::vector<Extents> arguments = program.sampleArguments(random, changes);
    Executor run(getMain(module), arguments,
                 [&](Executor &run, Operation *op, bool isValid) {
                   if (!changes || !isValid)
                     checkVerifier(run, op, isValid);
                 });
    if (run.outcome == Outcome::Undefined) {
      ASSERT_TRUE(isa<tensor::DimOp>(run.lastOp))
          << "constants leave open " << llvm::to_string(*run.lastOp) << " at "
          << PrintToString(arguments);
      continue;
    }
    // The executor has given up on a long loop, so the verdict is not known.
    if (run.outcome == Outcome::TooLong)
      continue;
    samples.push_back({arguments, !run.lastOp, run.results});
    ++(run.lastOp ? tally.refused : tally.accepted);
  }
  if (failed(verify(module))) {
    ++tally.unverified;
    return;
  }
  ShapeAnalysis analysis(getMain(module), {});
  for (const Sample &sample : samples)
    checkAnalysis(analysis, sample);
  for (const Sample &sample : ArrayRef(samples).take_front(3))
    checkSpecialisation(sample);
  checkInference();
  checkReification();
  checkRuntimeChecks();
  checkShapeFunction(analysis);
  expectSameResults(*transform(module, createCanonicalizerPass()),
                    "canonicalized");
}

TEST_F(Agreement, ConsumersOfTheRules) {
  Tally tally;
  forEachProgram(
      800, [&](const RandomProgram &program, ModuleOp module, Random &random) {
        Consumers(module, tally).check(program, random);
      });
  if (!hasRunAllUsual)
    return;
  for (RegisteredOperationName name : context.getRegisteredOperations()) {
    if (name.getDialectNamespace() != "shapecalc")
      continue;
    EXPECT_TRUE(tally.validOps.contains(name.getStringRef()) &&
                tally.invalidOps.contains(name.getStringRef()))
        << name.getStringRef().str() << " needs a recipe in RandomOps.cpp";
  }
  unsigned count = programCount;
  EXPECT_GT(tally.accepted, 4 * count);
  EXPECT_GT(tally.exactlyRefused, 2 * count);
  EXPECT_GT(tally.formulas, 10 * count);
  EXPECT_GT(tally.hoisted, count / 3);
  EXPECT_GT(tally.extracted, count / 3);
  EXPECT_GT(tally.unverified, count / 200);
}
