//===- Costs.cpp - Multiply-adds and memory, as formulas ------------------===//
//
// One walk in the file's order adds up the ops' work, and keeps the sum of the
// activations that are alive. A call costs what its callee would if it were
// inlined: the callee is counted once, in terms of its own input sizes, and
// each call substitutes its sizes for those.
//
//===----------------------------------------------------------------------===//

#include "Costs.h"
#include "OpCosts.h"
#include "PeakTracker.h"
#include "UpperBounds.h"
#include "mlir/Analysis/Liveness.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "shapecalc/Interfaces/RuleDialectInterface.h"
#include "shapecalc/Interfaces/ShapeRuleOpInterface.h"
#include "shapecalc/Support/AddressMap.h"
#include "shapecalc/Symbolic/Substitution.h"
#include "llvm/Support/SaveAndRestore.h"

#include <map>

using namespace mlir;
using namespace mlir::shapecalc;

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
  /// The work of each op of the entry in all its runs, without its regions.
  AddressMap<Operation *, Dim> multiplyAdds;
  /// Those of callees, which may be counted for several calls.
  DenseSet<Value> countedWeights;
  SmallVector<Operation *> activeFunctions;
  std::map<std::pair<SmallVector<const void *>, SmallVector<Role>>, Callee>
      callees;
};

class Counter {
public:
  Counter(ShapeAnalysis &analysis, Ledger &ledger)
      : analysis(analysis), ledger(ledger), peak(analysis),
        upperBounds(analysis) {}

  /// Returns the multiply-adds of the function.
  Dim countFunction(ArrayRef<Role> roles);
  SmallVector<Dim> takePeaks() { return peak.takePeaks(); }
  /// Unknown if they have no bound.
  Dim getValueBytes(Value value);

private:
  /// For each op of a block, the activations that it is the last to use.
  using Deaths = DenseMap<Operation *, SmallVector<Value, 2>>;

  Dim bound(Dim amount);
  Dim whereRunning(Dim bytes);
  Dim countBytes(const Facts &facts, const Shape &shape, Type elements);
  Dim getKnownBytes(Value value);
  void countStored(Operation *op);
  void changeMemory(Operation *op, Dim bytes, bool isRelease);
  void addActivation(Value value, Block &block, Deaths &deaths);
  Dim countRegion(Region &region);
  Dim countBlock(Block &block);
  Dim countRegions(Operation *op);
  Ledger::Callee &getCallee(FunctionOpInterface function, OperandRange operands,
                            ArrayRef<Role> roles);
  Dim countCall(CallOpInterface call, ArrayRef<Value> dying);
  Dim countOwnWork(Operation *op);
  bool isFromWeights(Value value);
  bool usesOnlyWeights(Operation *op);
  Dim recordWork(Operation *op, Dim work);

  ShapeAnalysis &analysis;
  Ledger &ledger;
  PeakTracker peak;
  UpperBounds upperBounds;
  /// What is passed as a weight, or computed from weights alone.
  DenseSet<Value> derivedWeights;
  DenseSet<Value> borrowed;
  /// The bytes of the activations that are alive.
  DenseMap<Value, Dim> alive;
  DenseMap<std::pair<const Facts *, Type>, Dim> knownBytes;
  /// How often the current block runs in one run of the function.
  Dim runs = 1;
  DenseMap<Dim, Predicate> runConditions;
  /// Only made for a function with several blocks in a region.
  std::optional<Liveness> liveness;
  size_t nesting = 0;
};
} // namespace

/// The most that `amount` can be, whatever the data.
Dim Counter::bound(Dim amount) {
  if (!amount.isOpaque())
    return amount;
  Dim most = upperBounds.get(amount);
  ledger.tally.cost.isUpperBound |= !most.isUnknown();
  return most.isSymbolic() ? analysis.getSolver().simplify(most) : most;
}

/// `bytes` at the sizes where the current block runs, and otherwise 0.
Dim Counter::whereRunning(Dim bytes) {
  if (runs.isUnknown())
    return bytes;
  auto [entry, isNew] = runConditions.try_emplace(runs, runs >= 1);
  if (isNew && analysis.proves(entry->second))
    entry->second = true;
  return select(entry->second, bytes, 0);
}

Dim Counter::countBytes(const Facts &facts, const Shape &shape, Type elements) {
  if (facts.kind == Facts::Kind::Other ||
      (facts.isTensor() && !shape.hasRank()))
    return Dim::unknown();
  if (facts.isTensor())
    return getBytes(product(llvm::map_to_vector(
                        shape, [&](Dim extent) { return bound(extent); })),
                    elements);
  Dim bytes;
  for (const Facts &item : facts.items)
    bytes += countBytes(item, item.shape, elements);
  return facts.listsItems ? bytes : bytes * bound(facts.length);
}

Dim Counter::getValueBytes(Value value) {
  const Facts &facts = analysis.getFacts(value);
  Type elements = analysis.getElementType(value);
  auto [entry, isNew] = knownBytes.try_emplace({&facts, elements});
  if (isNew)
    entry->second = countBytes(facts, analysis.getShape(value), elements);
  return entry->second;
}

/// Gives 0 for a value that is then listed as uncounted.
Dim Counter::getKnownBytes(Value value) {
  if (Dim bytes = getValueBytes(value); !bytes.isUnknown())
    return bytes;
  ledger.tally.uncountedValues.insert(value);
  ledger.tally.cost.isMemoryComplete = false;
  return 0;
}

void Counter::countStored(Operation *op) {
  for (Value value : op->getResults()) {
    if (!isa<TensorType, BaseMemRefType>(value.getType()) ||
        (ledger.activeFunctions.size() > 1 &&
         !ledger.countedWeights.insert(value).second))
      continue;
    // The type nearly always tells, and the analysis would read the elements.
    Dim bytes = Dim::unknown();
    if (auto type = dyn_cast<RankedTensorType>(value.getType()))
      bytes = getBytes(Shape(type.getShape()).getElementCount(),
                       type.getElementType());
    ledger.tally.cost.weightBytes +=
        (bytes.isUnknown() ? getKnownBytes(value) : bytes)
            .asConstant()
            .value_or(0);
  }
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
      derivedWeights.contains(value) || borrowed.contains(value))
    return;
  Dim bytes = whereRunning(getKnownBytes(value));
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

bool Counter::isFromWeights(Value value) {
  if (alive.contains(value))
    return false;
  Operation *op = value.getDefiningOp();
  return derivedWeights.contains(value) || (op && isStored(op));
}

bool Counter::usesOnlyWeights(Operation *op) {
  auto isWeight = [&](Value value) { return isFromWeights(value); };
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
  work = bound(work) * runs;
  if (ledger.activeFunctions.size() == 1)
    ledger.multiplyAdds[op] = work;
  if (!work.isOpaque())
    return work;
  ledger.tally.uncountedOps.insert(op);
  return 0;
}

Dim Counter::countOwnWork(Operation *op) {
  if (Dim lanes = countLoweredMultiplyAdds(op); !lanes.is(0))
    return lanes;
  Dim work = isa<ShapeRuleOpInterface>(op) ? analysis.getMultiplyAdds(op) : 0;
  return work.is(0) && !hasNoProducts(op) ? Dim::unknown() : work;
}

/// A callee knows the static extents of its operands, their element types, and
/// their elements where those are constant.
Ledger::Callee &Counter::getCallee(FunctionOpInterface function,
                                   OperandRange operands,
                                   ArrayRef<Role> roles) {
  SmallVector<Type> types;
  AnalysisOptions options;
  SmallVector<const void *> key = {function.getOperation()};
  for (auto [operand, declared] :
       llvm::zip_equal(operands, function.getArgumentTypes())) {
    types.push_back(isa<TensorType>(declared)
                        ? refineType(declared, analysis.getShape(operand))
                        : declared);
    const Facts &facts = analysis.getFacts(operand);
    bool isConstant =
        !facts.elements.empty() &&
        llvm::all_of(facts.elements, std::mem_fn(&Number::getConstant));
    options.arguments.push_back(
        {facts.type, isConstant ? facts.elements : std::vector<Number>()});
    key.append({types.back().getAsOpaquePointer(),
                analysis.getElementType(operand).getAsOpaquePointer(),
                isConstant ? &facts : nullptr});
  }
  auto [entry, isNew] =
      ledger.callees.try_emplace({key, SmallVector<Role>(roles)});
  Ledger::Callee &callee = entry->second;
  if (isNew) {
    Counter counter(callee.analysis.emplace(function, types, &ledger.symbols,
                                            std::move(options)),
                    ledger);
    callee.multiplyAdds = counter.countFunction(roles);
    callee.peaks = counter.takePeaks();
  }
  return callee;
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
      ledger.callees.size() > Ledger::maxCallees) {
    ledger.tally.cost.isMemoryComplete = false;
    return Dim::unknown();
  }

  SmallVector<Role> roles;
  SmallVector<Value> handedOver;
  for (Value operand : operands) {
    bool isOwned = llvm::is_contained(dying, operand) &&
                   llvm::count(operands, operand) == 1;
    roles.push_back(isFromWeights(operand) ? Role::Weight
                    : isOwned              ? Role::Owned
                                           : Role::Borrowed);
    if (isOwned)
      handedOver.push_back(operand);
  }
  Ledger::Callee &callee = getCallee(function, operands, roles);

  Substitution atCall;
  for (const InputSize &input : callee.analysis->getInputs()) {
    if (!input.size.isSymbolic())
      continue;
    Value operand = operands[input.argument.getArgNumber()];
    Dim size = input.axis ? Dim::unknown() : analysis.getSize(operand);
    if (input.axis && input.isExtent &&
        size_t(*input.axis) < analysis.getShape(operand).size())
      size = analysis.getShape(operand)[*input.axis];
    atCall.set(input.size, size);
  }
  for (Value operand : handedOver)
    changeMemory(call, alive.at(operand), /*isRelease=*/true);
  for (Dim inner : callee.peaks) {
    Dim bytes = bound(atCall(inner));
    if (bytes.isUnknown()) {
      ledger.tally.uncountedOps.insert(call);
      ledger.tally.cost.isMemoryComplete = false;
      continue;
    }
    bytes = whereRunning(bytes);
    changeMemory(call, bytes, /*isRelease=*/false);
    changeMemory(call, bytes, /*isRelease=*/true);
  }
  // The callee has seen these die, before the results were all there.
  for (Value operand : handedOver)
    alive[operand] = 0;
  return atCall(callee.multiplyAdds);
}

static bool hasStaticShape(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped && shaped.hasStaticShape();
}

/// Of the branches that data chooses between, the dearest counts.
Dim Counter::countRegions(Operation *op) {
  llvm::SaveAndRestore deeper(nesting, nesting + 1);
  if (nesting > ShapeAnalysis::maxNesting)
    return recordWork(op, Dim::unknown());
  auto branching = dyn_cast<RegionBranchOpInterface>(op);
  Dim total, dearestBranch;
  for (Region &region : op->getRegions()) {
    if (region.empty())
      continue;
    // A branch that the sizes rule out still has its weights in memory.
    if (!analysis.mayRun(&region.front())) {
      region.walk([&](Operation *nested) {
        if (isStored(nested) &&
            llvm::all_of(nested->getResultTypes(), hasStaticShape))
          countStored(nested);
      });
      continue;
    }
    Dim count = analysis.getRunCount(&region.front());
    bool isChosenByData = count.isOpaque();
    if (count.isUnknown() && branching &&
        !branching.isRepetitiveRegion(region.getRegionNumber())) {
      count = 1;
      ledger.tally.cost.isUpperBound = true;
    }
    count = bound(count);
    llvm::SaveAndRestore repeat(runs, runs * count);
    if (isChosenByData && count.is(1))
      dearestBranch = max(dearestBranch, countRegion(region));
    else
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
      if (value.getParentRegion() == block.getParent() && !isFromWeights(value))
        addActivation(value, block, deaths);

  Dim total;
  bool isLong = false;
  auto addToTotal = [&](Dim work) {
    // Thousands of terms such as `N * (H + 2)` and `N * (H + 4)` become two.
    total += isLong ? multiplyOut(work, /*splitsDifferences=*/true) : work;
    if (!isLong && (isLong = total.getTreeSize() > 256))
      total = multiplyOut(total, /*splitsDifferences=*/true);
  };
  for (Operation &op : block) {
    if (op.getNumRegions() != 0 && isa<FunctionOpInterface>(op))
      continue;
    bool isStoredHere = isStored(&op);
    if (isStoredHere)
      countStored(&op);
    else if (usesOnlyWeights(&op))
      derivedWeights.insert_range(op.getResults());
    if (holdsWeights(&op)) {
      ledger.tally.uncountedOps.insert(&op);
      ledger.tally.cost.isMemoryComplete = false;
    }
    if (auto call = dyn_cast<CallOpInterface>(op))
      addToTotal(recordWork(&op, countCall(call, deaths.lookup(&op))));
    else if (!isStoredHere)
      addToTotal(recordWork(&op, countOwnWork(&op)));
    // The rule of a structured op covers its body, which works on scalars.
    if (op.getNumRegions() != 0 &&
        op.getName().getDialectNamespace() != "linalg")
      addToTotal(countRegions(&op));
    if (!isStoredHere)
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
      (role == Role::Weight ? derivedWeights : borrowed).insert(argument);
  ledger.activeFunctions.push_back(function);
  Dim total = countRegion(function.getFunctionBody());
  ledger.activeFunctions.pop_back();
  return total;
}

Tally shapecalc::tallyCosts(FunctionReport &report,
                            SymbolTableCollection &symbols) {
  Ledger ledger(symbols);
  Counter counter(report.analysis, ledger);
  Cost &cost = ledger.tally.cost;
  cost.multiplyAdds = counter.countFunction({});
  cost.peaks = counter.takePeaks();
  cost.peakBytes = getGreatest(cost.peaks);
  cost.isMemoryComplete &= !cost.peakBytes.isUnknown();
  for (ReportedValue &value :
       llvm::concat<ReportedValue>(report.arguments, report.values)) {
    value.bytes = counter.getValueBytes(value.value);
    auto work = ledger.multiplyAdds.find(value.value.getDefiningOp());
    if (work != ledger.multiplyAdds.end())
      value.multiplyAdds = std::exchange(work->second, 0);
  }
  return std::move(ledger.tally);
}
