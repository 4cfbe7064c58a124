//===- InferShapes.cpp - Inference over a whole program -------------------===//
//
// Each function is analysed and then refined. A private function that is only
// ever called is specialised, like a template: each distinct list of argument
// types gets a clone. The original stays unchanged until the end, and is then
// replaced by its first clone.
//
//===----------------------------------------------------------------------===//

#include "HoistChecks.h"
#include "TypeRefiner.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Threading.h"
#include "shapecalc/Analysis/Explanations.h"
#include "shapecalc/Analysis/Program.h"
#include "shapecalc/Interfaces/RuleContext.h"
#include "shapecalc/Transforms/Passes.h"
#include "llvm/Support/SaveAndRestore.h"

#include <deque>

namespace mlir::shapecalc {
#define GEN_PASS_DEF_INFERSHAPESPASS
#include "shapecalc/Transforms/Passes.h.inc"
} // namespace mlir::shapecalc

using namespace mlir;
using namespace mlir::shapecalc;

namespace {
class ProgramInference {
public:
  ProgramInference(Program &program, bool hoistsChecks, bool keepsResults)
      : program(program), hoistsChecks(hoistsChecks),
        keepsPublicResults(keepsResults), families(program.functions.size()) {}

  LogicalResult run();

private:
  /// Past this many clones, calls share one that has the declared types.
  static constexpr size_t maxVersions = 256;

  /// A function with one list of argument types.
  struct Version {
    Program::Function *source;
    FunctionOpInterface op;
    SmallVector<Type> argumentTypes;
    bool keepsResults;
    bool isStarted = false;
    bool isForCall = false;
  };
  struct Family {
    SmallVector<Version *, 1> versions;
    /// How many of them are being inferred.
    unsigned active = 0;
  };

  static bool isTemplate(const Program::Function &function) {
    return !function.isEntry() && !function.isPinned;
  }
  Family &getFamily(Program::Function &function) {
    return families[&function - program.functions.data()];
  }
  Version &getVersion(Program::Function &function,
                      SmallVector<Type> argumentTypes);
  LogicalResult infer(Version &version);
  LogicalResult inferCallee(CallOpInterface call, ShapeAnalysis &analysis,
                            CheckedShapes &shapes, TypeRefiner &refiner);
  void replaceTemplates();

  Program &program;
  bool hoistsChecks;
  bool keepsPublicResults;
  std::deque<Version> versions;
  std::vector<Family> families;
  unsigned depth = 0;
};

struct InferShapesPass : shapecalc::impl::InferShapesPassBase<InferShapesPass> {
  using Base::Base;

  bool canScheduleOn(RegisteredOperationName name) const override {
    return name.getTypeID() == TypeID::get<ModuleOp>() ||
           name.hasInterface<FunctionOpInterface>();
  }
  void runOnOperation() override {
    auto module = dyn_cast<ModuleOp>(getOperation());
    if (failed(module
                   ? runOnModule(module)
                   : runOnFunction(cast<FunctionOpInterface>(getOperation()))))
      signalPassFailure();
  }
  LogicalResult runOnModule(ModuleOp module);
  LogicalResult runOnFunction(FunctionOpInterface function);
};

/// For a pass on one function, which must not look at the others: other threads
/// may be changing them.
struct NoSymbols : SymbolTableCollection {
  Operation *lookupNearestSymbolFrom(Operation *, StringAttr) override {
    return nullptr;
  }
  Operation *lookupNearestSymbolFrom(Operation *, SymbolRefAttr) override {
    return nullptr;
  }
};
} // namespace

/// A type has to hold for every call, so it can't rest on an assumption.
static AnalysisOptions getOptionsForTypes() {
  AnalysisOptions options;
  options.countsWork = options.assumesDefaults = options.assumesLimits = false;
  return options;
}

/// An op that always fails is an error only if it is certain to run.
static LogicalResult diagnose(ShapeAnalysis &analysis,
                              ArrayRef<Type> argumentTypes,
                              SymbolTableCollection &symbols) {
  if (failed(verifyAccepts(analysis, argumentTypes, &symbols)))
    return failure();
  if (const Requirement *failure = analysis.getPossibleFailure())
    emitWarning(getNamedLocation(failure->op))
        << "'" << failure->op->getName()
        << "' op fails if it runs: " << failure->condition.str();
  return success();
}

ProgramInference::Version &
ProgramInference::getVersion(Program::Function &function,
                             SmallVector<Type> argumentTypes) {
  Family &family = getFamily(function);
  if (!isTemplate(function) && !family.versions.empty())
    return *family.versions.front();
  auto find = [&] {
    return llvm::find_if(family.versions, [&](Version *one) {
      return one->argumentTypes == argumentTypes;
    });
  };
  // Recursion could ask for new shapes for ever.
  if (find() == family.versions.end() &&
      (family.active || family.versions.size() >= maxVersions))
    argumentTypes.assign(function.op.getArgumentTypes().begin(),
                         function.op.getArgumentTypes().end());
  if (auto *found = find(); found != family.versions.end())
    return **found;

  FunctionOpInterface op = function.op;
  if (isTemplate(function)) {
    Operation *last = family.versions.empty() ? op : family.versions.back()->op;
    op = op.clone();
    // The first clone keeps the original's name, and stays out of the symbol
    // table until it replaces the original.
    if (family.versions.empty())
      last->getBlock()->getOperations().insertAfter(last->getIterator(), op);
    else
      program.symbols.getSymbolTable(last->getParentOp())
          .insert(op, std::next(last->getIterator()));
  }
  versions.push_back(
      {&function, op, std::move(argumentTypes),
       function.isPinned || (keepsPublicResults && !function.isPrivate)});
  return *family.versions.emplace_back(&versions.back());
}

LogicalResult ProgramInference::inferCallee(CallOpInterface call,
                                            ShapeAnalysis &analysis,
                                            CheckedShapes &shapes,
                                            TypeRefiner &refiner) {
  Program::Function *callee =
      program.find(call.resolveCallableInTable(&program.symbols));
  if (!callee || callee->isPinned ||
      callee->op.getNumArguments() != call.getArgOperands().size() ||
      callee->op.getNumResults() != call->getNumResults())
    return success();

  SmallVector<Type> types(callee->op.getArgumentTypes());
  if (!analysis.hasEndlessShapes(callee->op))
    for (auto [type, operand] : llvm::zip_equal(types, call.getArgOperands()))
      if (isa<TensorType>(type))
        type = refineType(type, shapes.getShape(operand));
  Version &version = getVersion(*callee, types);
  version.isForCall = true;
  if (!version.isStarted && depth >= ShapeAnalysis::maxCallDepth)
    version.keepsResults = true;
  else if (!version.isStarted && failed(infer(version)))
    return failure();

  types.assign(version.op.getArgumentTypes().begin(),
               version.op.getArgumentTypes().end());
  for (auto [type, refined] : llvm::zip(types, version.argumentTypes))
    type = refined ? refined : type;
  refiner.setCallType(call, FunctionType::get(call.getContext(), types,
                                              version.op.getResultTypes()));

  auto reference = cast<SymbolRefAttr>(call.getCallableForCallee());
  auto name = FlatSymbolRefAttr::get(version.op.getNameAttr());
  SmallVector<FlatSymbolRefAttr> path(reference.getNestedReferences());
  if (!path.empty())
    path.back() = name;
  call.setCalleeFromCallable(
      path.empty() ? name
                   : SymbolRefAttr::get(reference.getRootReference(), path));
  return success();
}

LogicalResult ProgramInference::infer(Version &version) {
  version.isStarted = true;
  FunctionOpInterface function = version.op;
  ShapeAnalysis analysis(function, version.argumentTypes, &program.symbols,
                         getOptionsForTypes());
  // A clone's errors are reported through its caller, which knows whether the
  // call is reached.
  if (!(version.isForCall && isTemplate(*version.source)) &&
      failed(diagnose(analysis, version.argumentTypes, program.symbols)))
    return failure();

  bool hoists = hoistsChecks && !analysis.acceptsNothing();
  CheckedShapes shapes(analysis, version.argumentTypes, &program.symbols,
                       /*areChecksHoisted=*/hoists && analysis.isExact());
  TypeRefiner refiner(function, shapes);
  refiner.refineSignature(version.argumentTypes, version.keepsResults);
  if (version.source->hasCalls) {
    unsigned &active = getFamily(*version.source).active;
    llvm::SaveAndRestore enter(active, active + 1), deeper(depth, depth + 1);
    auto visit = [&](CallOpInterface call) -> WalkResult {
      return inferCallee(call, analysis, shapes, refiner);
    };
    if (function.walk(visit).wasInterrupted())
      return failure();
  }
  refiner.refineBody();
  if (hoists)
    hoistChecks(analysis);
  return success();
}

void ProgramInference::replaceTemplates() {
  for (auto [function, family] : llvm::zip_equal(program.functions, families)) {
    if (!isTemplate(function) || family.versions.empty())
      continue;
    FunctionOpInterface first = family.versions.front()->op;
    function.op.getFunctionBody().takeBody(first.getFunctionBody());
    function.op->setAttrs(first->getAttrDictionary());
    first.erase();
  }
}

LogicalResult ProgramInference::run() {
  SmallVector<Version *> independent;
  for (Program::Function &function : program.functions) {
    if (isTemplate(function))
      continue;
    if (function.isPinned && !function.argumentTypes.empty())
      return emitError(function.op.getLoc())
             << "the arguments of '" << function.op.getName()
             << "' can't be refined, because something other than a call "
                "refers to it";
    Version &version = getVersion(function, function.argumentTypes);
    if (!function.hasCalls)
      independent.push_back(&version);
  }
  // Keep going after a failure, so that the errors don't depend on scheduling.
  std::atomic<bool> hasFailed = false;
  parallelForEach(program.module.getContext(), independent,
                  [&](Version *version) {
                    if (failed(infer(*version)))
                      hasFailed = true;
                  });

  size_t next = 0;
  auto inferRest = [&] {
    for (; !hasFailed && next < versions.size(); ++next)
      hasFailed = !versions[next].isStarted && failed(infer(versions[next]));
  };
  inferRest();
  // The remaining functions are unreachable: they only call each other.
  for (Program::Function &function : program.functions)
    if (!hasFailed && getFamily(function).versions.empty()) {
      getVersion(function, llvm::to_vector(function.op.getArgumentTypes()));
      inferRest();
    }
  replaceTemplates();
  return failure(hasFailed);
}

LogicalResult InferShapesPass::runOnModule(ModuleOp module) {
  Program program(module);
  if (failed(program.bindInputs(bind, args, entry)))
    return failure();
  return ProgramInference(program, hoistChecks, keepResults).run();
}

LogicalResult InferShapesPass::runOnFunction(FunctionOpInterface function) {
  if (!bind.empty() || !args.empty() || !entry.empty())
    return emitError(function.getLoc())
           << "'bind', 'args' and 'entry' change a function's type and so its "
              "callers; run the pass on the module to use them";
  if (!Program::isAnalysed(function))
    return success();
  NoSymbols symbols;
  ShapeAnalysis analysis(function, {}, &symbols, getOptionsForTypes());
  if (failed(diagnose(analysis, {}, symbols)))
    return failure();
  CheckedShapes shapes(analysis, {}, &symbols,
                       /*areChecksHoisted=*/hoistChecks && analysis.isExact());
  TypeRefiner(function, shapes).refineBody();
  if (hoistChecks)
    shapecalc::hoistChecks(analysis);
  return success();
}
