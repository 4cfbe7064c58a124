//===- CheckedShapes.cpp - The shapes that types may state ----------------===//

#include "shapecalc/Analysis/CheckedShapes.h"
#include "Interpreter.h"
#include "llvm/ADT/BitVector.h"

#include <deque>

using namespace mlir;
using namespace mlir::shapecalc;
using shapecalc::detail::Interpreter;

/// For each op, the conditions that hold once it has run: its own, those of the
/// ops that its operands come from, and the function's opening assertions.
class CheckedShapes::Lineage {
public:
  explicit Lineage(const Interpreter &sweep);

  /// `extent`, as a constant if the conditions behind `value` leave only one.
  Dim simplify(Value value, Dim extent);

private:
  /// Indexes `sets`.
  using SetId = unsigned;
  /// Extents that need more solvers than this stay dynamic.
  static constexpr size_t maxSolvers = 256;

  /// One extra bit, because `DenseMap` reserves the empty vector as a key.
  llvm::BitVector createEmptySet() const {
    return llvm::BitVector(conditions.size() + 1);
  }
  SetId intern(const llvm::BitVector &set);
  SetId getSet(Value value) const;
  llvm::BitVector selectRelated(SetId set, Dim extent) const;

  /// In the order of the sweep, which is the one that a solver needs.
  std::vector<Predicate> conditions;
  std::vector<SmallVector<Dim>> symbolsOfConditions;
  std::deque<llvm::BitVector> sets;
  DenseMap<llvm::BitVector, SetId> setIds;
  DenseMap<Operation *, SetId> setsOfOps;
  DenseMap<SetId, std::unique_ptr<Solver>> solvers;
  DenseMap<std::pair<SetId, Dim>, Dim> answers;
};

/// Whether `op` ends the assertions at the start of the function. Only those
/// may refine types. Upstream's patterns propagate a static type backwards, so
/// relying on a later assertion could refine the value that it checks.
static bool endsOpening(Operation &op) {
  return op.getNumRegions() != 0 || isa<CallOpInterface>(op) ||
         (!op.hasTrait<OpTrait::ConstantLike>() &&
          llvm::any_of(op.getResultTypes(), llvm::IsaPred<ShapedType>));
}

CheckedShapes::Lineage::Lineage(const Interpreter &sweep) {
  DenseMap<Predicate, unsigned> positions;
  DenseMap<Operation *, SmallVector<unsigned, 2>> ownConditions;
  for (auto [op, predicate] : sweep.conditionsOfOps) {
    auto [entry, isNew] = positions.try_emplace(predicate, conditions.size());
    if (isNew) {
      conditions.push_back(predicate);
      symbolsOfConditions.push_back(getSymbols(predicate));
    }
    ownConditions[op].push_back(entry->second);
  }
  auto addOwn = [&](Operation *op, llvm::BitVector &set) {
    for (unsigned position : ownConditions.lookup(op))
      set.set(position);
  };

  FunctionOpInterface function = sweep.function;
  llvm::BitVector opening = createEmptySet();
  intern(opening);
  for (Operation &op : function.front()) {
    if (endsOpening(op))
      break;
    if (op.getNumResults() == 0)
      addOwn(&op, opening);
  }

  function.getFunctionBody().walk<WalkOrder::PreOrder>([&](Operation *op) {
    llvm::BitVector set = opening;
    addOwn(op, set);
    for (Value operand : op->getOperands())
      if (isa<TensorType>(operand.getType()))
        set |= sets[getSet(operand)];
    setsOfOps[op] = intern(set);
  });
}

CheckedShapes::Lineage::SetId
CheckedShapes::Lineage::intern(const llvm::BitVector &set) {
  auto [entry, isNew] = setIds.try_emplace(set, sets.size());
  if (isNew)
    sets.push_back(set);
  return entry->second;
}

CheckedShapes::Lineage::SetId
CheckedShapes::Lineage::getSet(Value value) const {
  Operation *op = value.getDefiningOp();
  return setsOfOps.lookup(op ? op : value.getParentBlock()->getParentOp());
}

/// The conditions of `set` that are connected to `extent` by shared symbols.
/// Values whose sets differ only in the others can share one solver.
llvm::BitVector CheckedShapes::Lineage::selectRelated(SetId set,
                                                      Dim extent) const {
  DenseSet<Dim> symbols(llvm::from_range, getSymbols(extent));
  llvm::BitVector related = createEmptySet();
  for (size_t seen = 0; std::exchange(seen, symbols.size()) != symbols.size();)
    for (unsigned position : sets[set].set_bits())
      if (llvm::any_of(symbolsOfConditions[position],
                       [&](Dim symbol) { return symbols.contains(symbol); })) {
        related.set(position);
        symbols.insert_range(symbolsOfConditions[position]);
      }
  return related;
}

Dim CheckedShapes::Lineage::simplify(Value value, Dim extent) {
  SetId set = getSet(value);
  auto [answer, isNew] = answers.try_emplace({set, extent}, extent);
  if (!isNew)
    return answer->second;

  SetId related = intern(selectRelated(set, extent));
  if (!solvers.contains(related) && solvers.size() >= maxSolvers)
    return extent;
  std::unique_ptr<Solver> &solver = solvers[related];
  if (!solver) {
    SmallVector<Predicate> chosen;
    for (unsigned position : sets[related].set_bits())
      chosen.push_back(conditions[position]);
    solver = std::make_unique<Solver>(chosen);
  }
  if (!solver->acceptsNothing())
    answer->second = solver->simplify(extent);
  return answer->second;
}

CheckedShapes::CheckedShapes(ShapeAnalysis &analysis,
                             ArrayRef<Type> argumentTypes,
                             SymbolTableCollection *symbols,
                             bool areChecksHoisted)
    : analysis(analysis), areChecksHoisted(areChecksHoisted) {
  const Interpreter &whole = *analysis.interpreter;
  if (whole.failure || !whole.requirements.empty() ||
      !whole.possibleRequirements.empty() || !whole.ruledOutBlocks.empty() ||
      !whole.assumptions.empty())
    ownSweep =
        Interpreter::run(whole.function, argumentTypes, symbols,
                         analysis.getOptions(), Interpreter::Goal::Types);
}

CheckedShapes::~CheckedShapes() = default;

const Shape &CheckedShapes::getShape(Value tensor) {
  if (!ownSweep)
    return analysis.getFacts(tensor).shape;
  const Shape &own = ownSweep->getFacts(tensor)->shape;
  if (own.isStatic() || analysis.acceptsNothing() ||
      analysis.getRequirements().empty())
    return own;

  const Shape &accepted = analysis.getShape(tensor);
  if (areChecksHoisted && accepted.hasRank() &&
      analysis.mayRun(tensor.getParentBlock()))
    return accepted;
  if (!own.hasRank() || own.size() != accepted.size())
    return own;

  // An extent can only be constant under some of the conditions if it is under
  // all of them, so skip the others.
  std::optional<Shape> refined;
  for (auto [axis, extent] : llvm::enumerate(own)) {
    if (extent.isConstant() || !accepted[axis].isConstant())
      continue;
    if (!lineage)
      lineage = std::make_unique<Lineage>(*ownSweep);
    if (!refined)
      refined = own;
    (*refined)[axis] = lineage->simplify(tensor, extent);
  }
  return refined ? *ownSweep->table.intern(*refined) : own;
}

std::optional<int64_t> CheckedShapes::getConstant(Value size) {
  const Facts &facts =
      ownSweep ? *ownSweep->getFacts(size) : analysis.getFacts(size);
  if (facts.elements.empty())
    return std::nullopt;
  return facts.elements.front().getInteger().asConstant();
}

bool CheckedShapes::isRuledOut(Block *block) const {
  return ownSweep && ownSweep->ruledOutBlocks.contains(block);
}
