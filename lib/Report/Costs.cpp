//===- Costs.cpp - Multiply-adds and memory, as formulas ------------------===//
//
// One walk in the file's order adds up the ops' work, and keeps the sum of the
// activations that are alive. A call costs what its callee would if it were
// inlined: the callee is counted once, in terms of its own input sizes, and
// each call substitutes its sizes for those.
//
//===----------------------------------------------------------------------===//

#include "Costs.h"
#include "PeakTracker.h"
#include "mlir/Analysis/Liveness.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "shapecalc/Interfaces/ShapeRuleOpInterface.h"
#include "shapecalc/Symbolic/Substitution.h"
#include "llvm/Support/SaveAndRestore.h"

#include <map>

using namespace mlir;
using namespace mlir::shapecalc;

static Dim getStoredBits(Type type) {
  if (auto complex = dyn_cast<ComplexType>(type))
    return getStoredBits(complex.getElementType()) * 2;
  if (auto quantized = dyn_cast<quant::QuantizedType>(type))
    return getStoredBits(quantized.getStorageType());
  if (type.isIndex())
    return 64;
  if (!type.isIntOrFloat())
    return Dim::unknown();
  int64_t bits = type.getIntOrFloatBitWidth();
  return bits > 1 && bits < 8 ? bits : int64_t(llvm::alignTo(bits, 8));
}

Dim shapecalc::getBytes(const Shape &shape, Type elementType) {
  Dim bits = getStoredBits(elementType), count = shape.getElementCount();
  return mod(bits, 8).is(0) ? count * floorDiv(bits, 8)
                            : ceilDiv(count * bits, 8);
}

/// Whether an op that states no multiply-adds can be trusted to have none.
static bool hasNoProducts(Operation *op) {
  size_t tensorCount =
      llvm::count_if(op->getOperandTypes(), llvm::IsaPred<ShapedType>);
  if (tensorCount == 0 || op->hasTrait<OpTrait::Elementwise>() ||
      op->hasTrait<OpTrait::IsTerminator>() || isa<RegionBranchOpInterface>(op))
    return true;
  StringRef dialect = op->getName().getDialectNamespace();
  if (llvm::is_contained({"arith", "bufferization", "builtin", "memref", "scf",
                          "shape", "tensor"},
                         dialect))
    return true;
  // A host's own rule may just not say, and a product takes two tensors.
  return isa<ShapeRuleOpInterface>(op) &&
         (tensorCount == 1 || dialect.starts_with("shapecalc") ||
          dialect == "linalg" || dialect == "tosa");
}

/// Lowered code spells its multiply-adds out, on scalars.
static bool isScalarMultiplyAdd(Operation *op) {
  auto is = [](Operation *op, StringRef name) {
    return op->getName().getStringRef() == name;
  };
  return op->getNumResults() == 1 && op->getResult(0).getType().isFloat() &&
         (is(op, "math.fma") ||
          (is(op, "arith.mulf") &&
           llvm::any_of(op->getUsers(), [&](Operation *user) {
             return is(user, "arith.addf");
           })));
}

/// A view takes no memory, and keeps the buffers that it is made from alive.
static bool isView(Value value) {
  Operation *op = value.getDefiningOp();
  return isa<BaseMemRefType>(value.getType()) && op &&
         op->getNumOperands() != 0 &&
         !hasEffect<MemoryEffects::Allocate>(op, value);
}

namespace {
/// What a function's argument is to the memory of that function.
enum class Role : uint8_t {
  /// An activation that dies at its last use in the function.
  Owned,
  /// An activation that the caller keeps, and counts.
  Borrowed,
  Weight
};

/// What the functions under one entry share.
struct Ledger {
  /// A callee's costs in terms of its own input sizes.
  struct Callee {
    std::optional<ShapeAnalysis> analysis;
    Dim multiplyAdds;
    SmallVector<Dim> peaks;
  };
  /// Each callee is analysed anew, so these bound the work.
  static constexpr size_t maxCallDepth = 16, maxCallees = 1024;

  explicit Ledger(SymbolTableCollection &symbols) : symbols(symbols) {}

  SymbolTableCollection &symbols;
  Tally tally;
  DenseSet<Value> countedWeights;
  SmallVector<Operation *> activeFunctions;
  std::map<std::pair<SmallVector<const void *>, SmallVector<Role>>, Callee>
      callees;
};

class Counter {
public:
  Counter(ShapeAnalysis &analysis, Ledger &ledger)
      : analysis(analysis), ledger(ledger), peak(analysis) {}

  /// Returns the multiply-adds of the function.
  Dim countFunction(ArrayRef<Role> roles);
  SmallVector<Dim> takePeaks() { return peak.takePeaks(); }

private:
  /// For each op of a block, the activations that it is the last to use.
  using Deaths = DenseMap<Operation *, SmallVector<Value, 2>>;

  Dim getKnownBytes(Value value);
  void changeMemory(Operation *op, Dim bytes, bool isRelease);
  void addActivation(Value value, Block &block, Deaths &deaths);
  Dim countRegion(Region &region);
  Dim countBlock(Block &block);
  Dim countRegions(Operation *op);
  Dim countCall(CallOpInterface call, ArrayRef<Value> dying);
  Dim countOwnWork(Operation *op);
  bool noteWeights(Operation *op);
  Dim recordWork(Operation *op, Dim work);

  ShapeAnalysis &analysis;
  Ledger &ledger;
  PeakTracker peak;
  /// The weights, and what is computed from them alone.
  DenseSet<Value> weights;
  DenseSet<Value> borrowed;
  /// The bytes of the activations that are alive.
  DenseMap<Value, Dim> alive;
  DenseMap<std::pair<const Shape *, Type>, Dim> knownBytes;
  /// How often the current block runs in one run of the function.
  Dim runs = 1;
  /// Only made for a function with several blocks in a region.
  std::optional<Liveness> liveness;
  size_t nesting = 0;
};
} // namespace

/// Gives 0 for a value that is then listed as uncounted.
Dim Counter::getKnownBytes(Value value) {
  const Shape &shape = analysis.getShape(value);
  Type elements = getElementTypeOrSelf(value);
  auto [entry, isNew] = knownBytes.try_emplace({&shape, elements});
  if (isNew)
    entry->second = getBytes(shape, elements);
  if (!entry->second.isOpaque())
    return entry->second;
  ledger.tally.uncountedValues.insert(value);
  return 0;
}

void Counter::changeMemory(Operation *op, Dim bytes, bool isRelease) {
  if (bytes.is(0))
    return;
  isRelease ? peak.release(bytes) : peak.allocate(bytes);
  if (ledger.activeFunctions.size() == 1)
    ledger.tally.cost.timeline.push_back(
        {op == analysis.getFunction() ? nullptr : op, bytes, isRelease});
}

static Operation *findLastUse(Value value, Block &block, Operation *last) {
  for (Operation *user : value.getUsers()) {
    Operation *ancestor = block.findAncestorOpInBlock(*user);
    if (ancestor && last->isBeforeInBlock(ancestor))
      last = ancestor;
    if (isa<BaseMemRefType>(value.getType()))
      for (Value view : llvm::make_filter_range(user->getResults(), isView))
        last = findLastUse(view, block, last);
  }
  return last;
}

void Counter::addActivation(Value value, Block &block, Deaths &deaths) {
  if (!isa<TensorType, BaseMemRefType>(value.getType()) || isView(value) ||
      weights.contains(value) || borrowed.contains(value))
    return;
  Dim bytes = getKnownBytes(value);
  if (!runs.isOpaque())
    bytes = select(runs >= 1, bytes, 0);
  alive[value] = bytes;
  Operation *last = value.getDefiningOp();
  changeMemory(last ? last : block.getParentOp(), bytes, /*isRelease=*/false);
  last = findLastUse(
      value, block, last && last->getBlock() == &block ? last : &block.front());
  if (!block.getParent()->hasOneBlock() &&
      liveness->getLiveOut(&block).contains(value))
    last = &block.back();
  deaths[last].push_back(value);
}

/// Returns whether the results of `op` are weights, or come from them alone.
bool Counter::noteWeights(Operation *op) {
  bool isStored = op->hasTrait<OpTrait::ConstantLike>() ||
                  (op->getNumOperands() == 0 &&
                   isa<SymbolUserOpInterface>(op) && !isa<CallOpInterface>(op));
  if (isStored) {
    for (Value value : op->getResults())
      if (isa<TensorType, BaseMemRefType>(value.getType()) &&
          ledger.countedWeights.insert(value).second)
        ledger.tally.cost.weightBytes +=
            getKnownBytes(value).asConstant().value_or(0);
    return true;
  }
  auto isWeight = [&](Value value) { return weights.contains(value); };
  // An op without a tensor to start from makes room for an activation.
  if (!llvm::all_of(op->getOperands(), isWeight) ||
      (llvm::none_of(op->getOperandTypes(), llvm::IsaPred<ShapedType>) &&
       llvm::any_of(op->getResultTypes(), llvm::IsaPred<ShapedType>)))
    return false;
  auto findActivation = [&](Operation *nested) {
    for (Value operand : nested->getOperands())
      if (!isWeight(operand) &&
          !op->isAncestor(operand.getParentBlock()->getParentOp()))
        return WalkResult::interrupt();
    return WalkResult::advance();
  };
  return op->getNumRegions() == 0 || !op->walk(findActivation).wasInterrupted();
}

/// Takes the `work` of one run of `op`, and returns what the total gets.
Dim Counter::recordWork(Operation *op, Dim work) {
  if (work.is(0))
    return 0;
  work *= runs;
  if (ledger.activeFunctions.size() == 1)
    ledger.tally.multiplyAdds[op] = work;
  if (!work.isOpaque())
    return work;
  ledger.tally.uncountedOps.insert(op);
  return 0;
}

Dim Counter::countOwnWork(Operation *op) {
  if (isScalarMultiplyAdd(op))
    return 1;
  Dim work = isa<ShapeRuleOpInterface>(op) ? analysis.getMultiplyAdds(op) : 0;
  return work.is(0) && !hasNoProducts(op) ? Dim::unknown() : work;
}

Dim Counter::countCall(CallOpInterface call, ArrayRef<Value> dying) {
  auto function = dyn_cast_if_present<FunctionOpInterface>(
      call.resolveCallableInTable(&ledger.symbols));
  OperandRange operands = call.getArgOperands();
  if (!function || function.isExternal())
    return hasNoProducts(call) ? Dim() : Dim::unknown();
  if (function.getNumArguments() != operands.size() ||
      llvm::is_contained(ledger.activeFunctions, function) ||
      analysis.hasEndlessShapes(function) ||
      ledger.activeFunctions.size() > Ledger::maxCallDepth ||
      ledger.callees.size() > Ledger::maxCallees)
    return Dim::unknown();

  SmallVector<Type> types;
  SmallVector<Role> roles;
  SmallVector<const void *> key = {function.getOperation()};
  SmallVector<Value> handedOver;
  for (auto [operand, declared] :
       llvm::zip_equal(operands, function.getArgumentTypes())) {
    types.push_back(isa<TensorType>(declared)
                        ? refineType(declared, analysis.getShape(operand))
                        : declared);
    key.push_back(types.back().getAsOpaquePointer());
    bool isOwned = llvm::is_contained(dying, operand) &&
                   llvm::count(operands, operand) == 1;
    roles.push_back(weights.contains(operand) ? Role::Weight
                    : isOwned                 ? Role::Owned
                                              : Role::Borrowed);
    if (isOwned)
      handedOver.push_back(operand);
  }
  auto [entry, isNew] = ledger.callees.try_emplace({key, roles});
  Ledger::Callee &callee = entry->second;
  if (isNew) {
    Counter counter(callee.analysis.emplace(function, types, &ledger.symbols),
                    ledger);
    callee.multiplyAdds = counter.countFunction(roles);
    callee.peaks = counter.takePeaks();
  }

  Substitution atCall;
  for (const InputSize &input : callee.analysis->getInputs()) {
    if (!input.size.isSymbolic())
      continue;
    Value operand = operands[input.argument.getArgNumber()];
    Dim size = input.axis ? Dim::unknown() : analysis.getSize(operand);
    if (input.axis && size_t(*input.axis) < analysis.getShape(operand).size())
      size = analysis.getShape(operand)[*input.axis];
    atCall.set(input.size, size);
  }
  for (Value operand : handedOver)
    changeMemory(call, alive.at(operand), /*isRelease=*/true);
  for (Dim inner : callee.peaks) {
    Dim bytes = atCall(inner);
    if (bytes.isOpaque()) {
      ledger.tally.uncountedOps.insert(call);
      continue;
    }
    bytes = runs.isOpaque() ? bytes : select(runs >= 1, bytes, 0);
    changeMemory(call, bytes, /*isRelease=*/false);
    changeMemory(call, bytes, /*isRelease=*/true);
  }
  // The callee has seen these die, before the results were all there.
  for (Value operand : handedOver)
    alive[operand] = 0;
  return atCall(callee.multiplyAdds);
}

Dim Counter::countRegions(Operation *op) {
  llvm::SaveAndRestore deeper(nesting, nesting + 1);
  if (nesting > ShapeAnalysis::maxNesting)
    return recordWork(op, Dim::unknown());
  auto branching = dyn_cast<RegionBranchOpInterface>(op);
  Dim total, dearestBranch;
  for (Region &region : op->getRegions()) {
    if (region.empty() || !analysis.mayRun(&region.front()))
      continue;
    bool runsAtMostOnce =
        branching && !branching.isRepetitiveRegion(region.getRegionNumber());
    if (runsAtMostOnce) {
      ledger.tally.cost.isUpperBound = true;
      dearestBranch = max(dearestBranch, countRegion(region));
      continue;
    }
    llvm::SaveAndRestore repeat(runs, Dim::unknown());
    total += countRegion(region);
  }
  return total + dearestBranch;
}

Dim Counter::countBlock(Block &block) {
  Deaths deaths;
  for (Value argument : block.getArguments())
    addActivation(argument, block, deaths);
  if (!block.getParent()->hasOneBlock())
    for (Value value : liveness->getLiveIn(&block))
      if (value.getParentRegion() == block.getParent())
        addActivation(value, block, deaths);

  Dim total;
  for (Operation &op : block) {
    if (isa<FunctionOpInterface>(op))
      continue;
    if (noteWeights(&op))
      weights.insert_range(op.getResults());
    auto call = dyn_cast<CallOpInterface>(op);
    total += recordWork(&op, call ? countCall(call, deaths.lookup(&op))
                                  : countOwnWork(&op));
    // The rule of a structured op covers its body, which works on scalars.
    if (op.getNumRegions() != 0 &&
        op.getName().getDialectNamespace() != "linalg")
      total += countRegions(&op);
    for (Value result : op.getResults())
      addActivation(result, block, deaths);
    if (auto dying = deaths.find(&op); dying != deaths.end()) {
      for (Value value : dying->second) {
        changeMemory(&op, alive.at(value), /*isRelease=*/true);
        alive.erase(value);
      }
      deaths.erase(dying);
    }
  }
  return total;
}

Dim Counter::countRegion(Region &region) {
  if (!region.hasOneBlock() && !liveness)
    liveness.emplace(analysis.getFunction());
  Dim total;
  for (Block &block : region) {
    if (block.empty() || !analysis.mayRun(&block))
      continue;
    // How often control comes to a later block is not followed.
    llvm::SaveAndRestore repeat(runs,
                                block.isEntryBlock() ? runs : Dim::unknown());
    total += countBlock(block);
  }
  return total;
}

Dim Counter::countFunction(ArrayRef<Role> roles) {
  FunctionOpInterface function = analysis.getFunction();
  for (auto [argument, role] : llvm::zip(function.getArguments(), roles))
    if (role != Role::Owned)
      (role == Role::Weight ? weights : borrowed).insert(argument);
  ledger.activeFunctions.push_back(function);
  Dim total = countRegion(function.getFunctionBody());
  ledger.activeFunctions.pop_back();
  return total;
}

Tally shapecalc::tallyCosts(ShapeAnalysis &analysis,
                            SymbolTableCollection &symbols) {
  Ledger ledger(symbols);
  Counter counter(analysis, ledger);
  Cost &cost = ledger.tally.cost;
  cost.multiplyAdds = counter.countFunction({});
  cost.peaks = counter.takePeaks();
  cost.peakBytes = getGreatest(cost.peaks);
  return std::move(ledger.tally);
}
