//===- AssertedSizesWalk.cpp - Learning from what has run -----------------===//

#include "AssertedSizesCall.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/RegionKindInterface.h"
#include "shapecalc/Interfaces/IndexArithmetic.h"
#include "shapecalc/Interfaces/OverflowGuard.h"
#include "llvm/ADT/DepthFirstIterator.h"

using namespace mlir;
using namespace mlir::shapecalc;

/// On destruction, forgets everything learnt or evaluated since construction.
class AssertedSizes::Scope {
public:
  explicit Scope(AssertedSizes &known)
      : known(known), facts(known.facts.getMark()),
        formulas(known.formulas.size()), truths(known.truths.size()),
        wrappedSizes(known.wrappedSizes.size()),
        doubtfulExtents(known.doubtfulExtents.size()) {}
  Scope(const Scope &) = delete;
  ~Scope() {
    known.facts.rollBack(facts);
    truncate(known.formulas, formulas);
    truncate(known.truths, truths);
    truncate(known.wrappedSizes, wrappedSizes);
    truncate(known.doubtfulExtents, doubtfulExtents);
  }

private:
  template <typename Map> static void truncate(Map &map, size_t size) {
    while (map.size() > size)
      map.pop_back();
  }

  AssertedSizes &known;
  FactStack::Mark facts;
  size_t formulas, truths, wrappedSizes, doubtfulExtents;
};

/// Recognises the two kinds of check that `OverflowGuard` emits.
bool AssertedSizes::learnNoOverflow(Value condition) {
  auto compare = condition.getDefiningOp<arith::CmpIOp>();
  if (!compare)
    return false;
  Value computed = compare.getLhs();
  if (compare.getPredicate() == arith::CmpIPredicate::sge &&
      isSizeType(computed.getType()) &&
      matchPattern(compare.getRhs(), m_Zero())) {
    Dim formula = getWrappedSize(computed);
    WideRange range = facts.getRange(formula);
    if (range.lower >= Interval::noLower && range.isBelow2To64())
      facts.restrict(formula, WideRange::ofInt64());
    return false;
  }

  auto widened = computed.getDefiningOp<arith::IndexCastOp>();
  if (compare.getPredicate() != arith::CmpIPredicate::eq || !widened ||
      !widened.getIn().getType().isIndex())
    return false;
  Dim formula = getWrappedSize(widened.getIn());
  Call call(*this);
  if (!evaluateWideInteger(compare.getRhs(), call).is(formula) ||
      facts.getRange(formula).getBitWidth() >
          computed.getType().getIntOrFloatBitWidth())
    return false;
  facts.restrict(formula, WideRange::ofInt64());
  return true;
}

void AssertedSizes::learn(Value condition, bool holds) {
  // Add the conjuncts one by one, so that an unknown one doesn't hide the rest.
  llvm::SmallSetVector<Value, 4> parts;
  parts.insert(condition);
  for (size_t next = 0; next < parts.size(); ++next) {
    Value part = parts[next];
    Operation *op = part.getDefiningOp();
    if (holds ? isa_and_present<arith::AndIOp>(op)
              : isa_and_present<arith::OrIOp>(op))
      parts.insert_range(op->getOperands());
    else if (!holds || !learnNoOverflow(part))
      facts.add(holds ? getTruth(part) : !getTruth(part));
  }
}

static bool isDynamic(Type type) {
  auto shaped = dyn_cast<ShapedType>(type);
  return shaped && !shaped.hasStaticShape();
}

void AssertedSizes::passOver(Operation *op) {
  if (auto assertion = dyn_cast<cf::AssertOp>(op))
    return learn(assertion.getArg(), /*holds=*/true);
  if (llvm::none_of(op->getResultTypes(), isDynamic) && !isAssumption(op))
    return;

  if (auto destinations = dyn_cast<DestinationStyleOpInterface>(op)) {
    for (auto [result, initial] :
         llvm::zip(op->getResults(), destinations.getDpsInits()))
      setShape(result, getShape(initial));
  } else if (auto ruled = dyn_cast<ShapeRuleOpInterface>(op)) {
    if (isAssumption(op)) {
      LocalShapes rule(ruled, *this);
      for (const Condition &condition : rule.getOpenConditions())
        facts.add(rule.getSourceFormula(condition.predicate));
    }
    Call call(*this);
    if (!call.run(ruled))
      return;
    for (auto [value, result] : llvm::zip(op->getResults(), call.getResults()))
      setShape(value, result.shape);
  } else if (auto empty = dyn_cast<tensor::EmptyOp>(op)) {
    setShape(empty, ArrayRef<Dim>(Call(*this).getSizes(empty.getMixedSizes())));
  } else if (isa<tensor::CastOp>(op) || op->hasTrait<OpTrait::Elementwise>()) {
    auto source = llvm::find_if(op->getOperands(), [](Value operand) {
      return isa<TensorType>(operand.getType());
    });
    if (source != op->getOperands().end())
      setShape(op->getResult(0), getShape(*source));
  }
}

/// Learns the bounds of a loop's induction variables. One with a constant step
/// becomes `first + step * trip`, so that the solver knows its remainder.
void AssertedSizes::learnCounters(Operation *op, Region &body) {
  auto loop = dyn_cast<LoopLikeOpInterface>(op);
  auto counted = dyn_cast<scf::ForOp>(op);
  auto counters = loop ? loop.getLoopInductionVars() : std::nullopt;
  if (!counters || (counted && counted.getUnsignedCmp()))
    return;
  Call call(*this);
  auto read = [&](std::optional<SmallVector<OpFoldResult>> bounds) {
    return bounds ? call.getSizes(*bounds)
                  : SmallVector<Dim, 4>(counters->size(), Dim::unknown());
  };
  SmallVector<Dim, 4> firsts = read(loop.getLoopLowerBounds()),
                      limits = read(loop.getLoopUpperBounds()),
                      steps = read(loop.getLoopSteps());
  // The interface gives only the constant bounds of an `affine.for`.
  if (auto affineLoop = dyn_cast<affine::AffineForOp>(op)) {
    auto readPlain = [&](affine::AffineBound bound, Dim &size) {
      AffineMap map = bound.getMap();
      if (map.getNumResults() == 1 && map.getNumInputs() == 1 &&
          isa<AffineDimExpr, AffineSymbolExpr>(map.getResult(0)))
        size = getSize(bound.getOperand(0));
    };
    readPlain(affineLoop.getLowerBound(), firsts.front());
    readPlain(affineLoop.getUpperBound(), limits.front());
  }

  for (auto [counter, first, limit, step] :
       llvm::zip(*counters, firsts, limits, steps)) {
    if (counter.getParentRegion() != &body || !isSizeType(counter.getType()))
      continue;
    // With a negative start, the iteration number might not fit 64 bits.
    bool hasStride = step.asConstant().value_or(0) > 1 && proves(first >= 0);
    Dim value = hasStride ? first + step * symbols.createSymbol("trip")
                          : Dim::unknown();
    if (value.isSymbolic())
      formulas.try_emplace({counter, scalarSlot}, value);
    value = getOrCreateSymbol({counter, scalarSlot});
    facts.restrict(value, WideRange::ofInt64());
    facts.restrict(value + step, WideRange::ofInt64());
    facts.add(value >= first);
    facts.add(value < limit);
  }
}

void AssertedSizes::learnOnEntry(Region &region) {
  Operation *op = region.getParentOp();
  if (auto branch = dyn_cast<scf::IfOp>(op))
    learn(branch.getCondition(), &region == &branch.getThenRegion());
  else
    learnCounters(op, region);
}

void AssertedSizes::learnOnEntry(Block &block) {
  Block *predecessor = block.getSinglePredecessor();
  if (auto branch = predecessor
                        ? dyn_cast<cf::CondBranchOp>(predecessor->back())
                        : nullptr)
    learn(branch.getCondition(), &block == branch.getTrueDest());
}

void AssertedSizes::enter(Region &region, function_ref<void()> inside) {
  Scope scope(*this);
  learnOnEntry(region);
  inside();
}

/// In a graph region, an assertion that is written earlier need not run first.
static bool runsInOrder(Block *block) {
  Region *region = block->getParent();
  return !region || !region->getParentOp() || !mayBeGraphRegion(*region);
}

void AssertedSizes::walkBlock(Block &block, Visitor visitor) {
  bool isOrdered = runsInOrder(&block);
  for (Operation &op : block) {
    if (isOrdered) {
      visitor(&op, *this);
    } else {
      Scope scope(*this);
      visitor(&op, *this);
    }
    if (op.hasTrait<OpTrait::IsIsolatedFromAbove>())
      walk(&op, visitor);
    else
      walkRegions(&op, visitor);
    if (isOrdered)
      passOver(&op);
  }
}

void AssertedSizes::walkRegions(Operation *op, Visitor visitor) {
  for (Region &region : op->getRegions())
    enter(region, [&] {
      if (region.hasOneBlock())
        return walkBlock(region.front(), visitor);
      if (region.empty())
        return;
      // Walk the dominator tree, so that a block has the facts of its
      // dominators.
      DominanceInfo dominance;
      DominanceInfoNode *root = dominance.getRootNode(&region);
      SmallVector<std::unique_ptr<Scope>> scopes;
      for (auto node = df_begin(root); node != df_end(root); ++node) {
        while (scopes.size() >= node.getPathLength())
          scopes.pop_back();
        scopes.push_back(std::make_unique<Scope>(*this));
        learnOnEntry(*node->getBlock());
        walkBlock(*node->getBlock(), visitor);
      }
      while (!scopes.empty())
        scopes.pop_back();
      for (Block &block : region)
        if (!dominance.isReachableFromEntry(&block)) {
          Scope scope(*this);
          walkBlock(block, visitor);
        }
    });
}

void AssertedSizes::walk(Operation *root, Visitor visitor) {
  if (root->getNumRegions() != 0)
    AssertedSizes().walkRegions(root, visitor);
}

AssertedSizes::AssertedSizes(Operation *op, size_t reach) {
  // The ops that ran before `op` and the blocks that were entered, latest
  // first.
  SmallVector<llvm::PointerUnion<Operation *, Block *>> past;
  Block *block = op->getBlock();
  Operation *earlier = block ? op->getPrevNode() : nullptr;
  while (block && runsInOrder(block)) {
    for (; earlier && reach != 0; earlier = earlier->getPrevNode()) {
      reach -= llvm::any_of(earlier->getResultTypes(), isDynamic);
      past.push_back(earlier);
    }
    seenAll = !earlier;
    Operation *parent = block->getParentOp();
    if (earlier || !parent)
      break;
    past.push_back(block);
    if (!block->isEntryBlock()) {
      // Unreachable blocks may form a cycle, so each step counts against
      // `reach`.
      Block *predecessor = reach ? block->getSinglePredecessor() : nullptr;
      reach -= predecessor != nullptr;
      block = predecessor ? predecessor : &block->getParent()->front();
      earlier = block->empty() ? nullptr : &block->back();
    } else if (!parent->hasTrait<OpTrait::IsIsolatedFromAbove>()) {
      block = parent->getBlock();
      earlier = block ? parent->getPrevNode() : nullptr;
    } else {
      break;
    }
  }
  for (auto step : llvm::reverse(past)) {
    auto *entered = dyn_cast<Block *>(step);
    if (!entered)
      passOver(cast<Operation *>(step));
    else if (entered->isEntryBlock())
      learnOnEntry(*entered->getParent());
    else
      learnOnEntry(*entered);
  }
}
