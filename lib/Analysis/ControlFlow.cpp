//===- ControlFlow.cpp - Branches, regions and loops ----------------------===//

#include "Interpreter.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "shapecalc/Interfaces/IndexArithmetic.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;
using namespace mlir::shapecalc;
using shapecalc::detail::Interpreter;
using shapecalc::detail::Path;

void Interpreter::merge(ValueRange targets, ArrayRef<Edge> edges) {
  for (Value target : targets) {
    Type type = target.getType();
    SmallVector<Incoming, 2> incoming;
    for (const Edge &edge : edges) {
      Value source = edge.sources.lookup(target);
      incoming.emplace_back(edge.path,
                            source ? lookUp(source) : getUnknown(type));
    }
    const Facts *facts = join(incoming, type);
    if (loops->changingRanks.contains(target) ||
        (loops->distrustsLoops && isa<BlockArgument>(target)) ||
        (!facts->shape.hasRank() && facts != pending &&
         isa<RankedTensorType>(type))) {
      facts = getUnknown(type);
    } else if (loops->changingElements.contains(target)) {
      Facts widened(facts->shape, facts->type);
      llvm::SmallBitVector changing = loops->changingAxes.lookup(target);
      for (size_t axis : changing.set_bits())
        if (axis < widened.shape.size())
          widened.shape[axis] = Dim::unknown();
      facts = complete(std::move(widened), type);
    }
    set(target, facts);
  }
}

/// The loop body was analysed assuming that each carried value keeps its facts.
/// Checks that, and if one changes, widens it and requests another sweep.
void Interpreter::checkBackEdge(const Edge &edge) {
  for (auto [target, source] : edge.sources) {
    if (loops->distrustsLoops || loops->changingRanks.contains(target))
      continue;
    const Facts *assumed = lookUp(target);
    if (source)
      adoptEqualExtents(source, assumed->shape);
    const Facts *found = source ? lookUp(source) : getUnknown(target.getType());
    if (assumed == found || assumed == pending ||
        assumed->isSameAs(Facts(Shape::unranked(), assumed->type)))
      continue;
    const Shape &shape = assumed->shape;
    if (!shape.hasRank() || !shape.getRank().is(found->shape.getRank())) {
      loops->changingRanks.insert(target);
      isStable = false;
      continue;
    }
    bool claimsElements =
        !assumed->isPlain() || assumed->origin != Origin::Data;
    if (loops->changingElements.insert(target).second && claimsElements)
      isStable = false;
    llvm::SmallBitVector &changing = loops->changingAxes[target];
    changing.resize(std::max(changing.size(), shape.size()));
    for (size_t axis = 0; axis < shape.size(); ++axis)
      if (!changing[axis] && !shape[axis].is(found->shape[axis])) {
        changing.set(axis);
        isStable = false;
      }
  }
}

Path Interpreter::branch(Predicate condition) const {
  Predicate taken = path.taken && condition;
  if (taken.isUnknown() || loops->distrustsLoops)
    return {path.taken, /*isCertain=*/false};
  // Every condition includes its path, so a long chain of early exits would
  // take quadratic work. Past this length the path is treated as unknown.
  constexpr size_t maxTests = 128;
  if (taken.getConjuncts().size() > maxTests)
    return {true, /*isCertain=*/false};
  return {taken, path.isCertain};
}

/// The edges to each of `count` successors. The branch interfaces only resolve
/// constant operands, so `mayTake` is asked with the `i1` operand as true and
/// as false, and each answer gets the matching predicate.
SmallVector<Interpreter::Edge>
Interpreter::getEdges(Operation *op, size_t count,
                      function_ref<bool(ArrayRef<Attribute>, size_t)> mayTake) {
  Builder builder(op->getContext());
  SmallVector<Attribute> constants(op->getNumOperands());
  std::optional<size_t> probed;
  for (auto [index, operand] : llvm::enumerate(op->getOperands())) {
    Type type = operand.getType();
    if (type.isInteger(1) && !probed)
      probed = index;
    else if (isSizeType(type) && getSize(operand).isConstant())
      constants[index] =
          builder.getIntegerAttr(type, getSize(operand).getConstant());
  }

  SmallVector<Predicate> conditions(count, false);
  for (bool truth : {false, true}) {
    Predicate when = truth;
    if (probed) {
      constants[*probed] = builder.getBoolAttr(truth);
      when = getTruth(op->getOperand(*probed));
      when = truth ? when : !when;
    }
    auto taken = llvm::filter_to_vector(llvm::seq(count), [&](size_t index) {
      return mayTake(constants, index);
    });
    for (size_t index : taken)
      conditions[index] = conditions[index] ||
                          (when && (taken.size() == 1 ? Predicate(true)
                                                      : Predicate::unknown()));
  }
  return llvm::map_to_vector(conditions, [&](Predicate condition) {
    return Edge{count == 1 && !condition.isFalse() ? path : branch(condition)};
  });
}

static Path unite(ArrayRef<Path> paths) {
  Path united{false, true};
  for (const Path &path : paths)
    united = {united.taken || path.taken, united.isCertain && path.isCertain};
  return united.taken.isUnknown() ? Path{true, false} : united;
}

template <typename Edges> static Path uniteEdges(const Edges &edges) {
  return unite(
      llvm::map_to_vector(edges, [](const auto &edge) { return edge.path; }));
}

void Interpreter::visitBlock(Block &block) {
  if (frame == &root && !isTrial) {
    auto [entry, isNew] = blockConditions.try_emplace(&block, path.taken);
    if (!isNew)
      entry->second = entry->second || path.taken;
    ruledOutBlocks.erase(&block);
  }
  SmallVector<Predicate, 0> outerEquations = std::exchange(equations, {});
  for (Operation &op : block) {
    if (&op == &block.back() && op.hasTrait<OpTrait::IsTerminator>())
      visitTerminator(&op);
    else
      visit(&op);
  }
  lastEquations = std::exchange(equations, std::move(outerEquations));
  lastBlock = &block;
}

/// Handles what a terminator does besides transferring control, such as
/// stopping the program.
void Interpreter::visitTerminator(Operation *terminator) {
  if (isa<ub::UnreachableOp>(terminator))
    return record(terminator,
                  {Label::Asserted, false, {"must not be reached"}});
  if (auto combining = dyn_cast<scf::InParallelOp>(terminator))
    visitRegion(combining.getRegion());
  else
    visitUnknownRegions(terminator);
  if (!terminator->hasTrait<OpTrait::ReturnLike>() &&
      !isa<BranchOpInterface, RegionBranchTerminatorOpInterface>(terminator) &&
      !isMemoryEffectFree(terminator))
    giveUp(terminator, "it may stop the program");
}

/// Records that `block` never runs. Inference still visits it, to get its
/// types.
void Interpreter::visitRuledOut(Block &block, function_ref<void()> visit) {
  // A block in a loop may have run in an earlier iteration.
  if (frame != &root || isTrial ||
      !blockConditions.lookup_or(&block, Predicate(false)).isFalse())
    return;
  if (goal == Goal::Types) {
    llvm::SaveAndRestore supposed(path, Path{true, /*isCertain=*/false});
    visit();
  }
  ruledOutBlocks.insert(&block);
  blockConditions[&block] = false;
}

SmallVector<Interpreter::Exit, 1> Interpreter::visitRegion(Region &region) {
  llvm::SaveAndRestore deeper(nesting, nesting + 1);
  if (region.empty() || region.front().empty())
    return {};
  if (!region.hasOneBlock())
    return visitGraph(region);
  visitBlock(region.front());
  return {{&region.front().back(), path}};
}

/// When a switch on `value` takes each branch: first the default, and then each
/// of `labels`. Of two equal labels, the first counts.
static SmallVector<Predicate> getCasesTaken(Dim value,
                                            ArrayRef<int64_t> labels) {
  SmallVector<Predicate> taken(1), misses;
  DenseSet<Dim> seen;
  for (int64_t label : labels) {
    taken.push_back(seen.insert(label).second ? value == label
                                              : Predicate(false));
    misses.push_back(value != label);
  }
  taken.front() = Predicate::all(misses);
  return taken;
}

SmallVector<Interpreter::Exit, 1> Interpreter::visitGraph(Region &region) {
  llvm::SaveAndRestore restore(path);
  DominanceInfo dominance;
  PostDominanceInfo postDominance;
  DenseMap<Block *, SmallVector<Edge, 1>> arriving, neverTaken;
  DenseMap<Block *, Path> visited;
  SmallVector<Exit, 1> exits;

  auto leave = [&](Block *block, bool runs) {
    Operation *terminator = &block->back();
    auto branching = dyn_cast<BranchOpInterface>(terminator);
    SmallVector<Edge> leaving;
    if (auto choice = dyn_cast<cf::SwitchOp>(terminator);
        choice && choice.getCaseValues() &&
        (choice.getFlag().getType().isSignlessInteger(32) ||
         choice.getFlag().getType().isSignlessInteger(64))) {
      SmallVector<int64_t> labels = llvm::map_to_vector(
          *choice.getCaseValues(), std::mem_fn(&APInt::getSExtValue));
      for (Predicate taken : getCasesTaken(getSize(choice.getFlag()), labels))
        leaving.emplace_back(branch(taken));
    } else {
      leaving =
          getEdges(terminator, block->getNumSuccessors(),
                   [&](ArrayRef<Attribute> constants, size_t index) {
                     Block *chosen =
                         branching
                             ? branching.getSuccessorForOperands(constants)
                             : nullptr;
                     return !chosen || chosen == block->getSuccessor(index);
                   });
    }
    for (auto [index, edge] : llvm::enumerate(leaving)) {
      Block *successor = block->getSuccessor(index);
      for (BlockArgument target : successor->getArguments())
        edge.sources[target] =
            branching
                ? branching.getSuccessorOperands(index)[target.getArgNumber()]
                : Value();
      if (!runs || edge.path.taken.isFalse())
        neverTaken[successor].push_back(std::move(edge));
      else if (!visited.contains(successor))
        arriving[successor].push_back(std::move(edge));
      else if (dominance.dominates(successor, block))
        checkBackEdge(edge);
      else if (!std::exchange(loops->distrustsLoops, true))
        isStable = false;
    }
  };

  for (Block *block :
       llvm::ReversePostOrderTraversal<Block *>(&region.front())) {
    if (!block->isEntryBlock()) {
      ArrayRef<Edge> edges = arriving[block];
      if (edges.empty()) {
        visited[block] = {false, true};
        visitRuledOut(*block, [&] {
          merge(block->getArguments(), neverTaken[block]);
          visitBlock(*block);
          leave(block, /*runs=*/false);
        });
        continue;
      }
      // A block that post-dominates its immediate dominator is reached whenever
      // that is, even if the branches in between have unknown conditions.
      Block *before = dominance.getNode(block)->getIDom()->getBlock();
      path = postDominance.postDominates(block, before) ? visited.at(before)
                                                        : uniteEdges(edges);
      merge(block->getArguments(), edges);
    }
    visited[block] = path;
    visitBlock(*block);
    if (block->hasNoSuccessors())
      exits.push_back({&block->back(), path});
    leave(block, /*runs=*/true);
  }
  for (Block &block : region)
    if (!visited.contains(&block))
      visitRuledOut(block, [&] { visitBlock(block); });
  return exits;
}

void Interpreter::visitRegionBranch(RegionBranchOpInterface op) {
  llvm::SaveAndRestore restore(path);
  // The interface says nothing of what the op does besides running its regions.
  if (!op->hasTrait<OpTrait::HasRecursiveMemoryEffects>())
    giveUp(op, "it may do more than run its regions");
  // The incoming edges of each region, and lastly those of the op's results.
  SmallVector<SmallVector<Edge, 1>, 3> arriving(op->getNumRegions() + 1),
      neverTaken(arriving.size());
  llvm::SmallBitVector visited(arriving.size());
  CountedLoop counted = readCountedLoop(op);
  Predicate runs = counted.runs;

  // `RegionBranchOpInterface` omits the initial values of a loop in
  // destination-passing style, and of a loop with no iterations.
  auto loop = dyn_cast<LoopLikeOpInterface>(*op);
  auto destinations = dyn_cast<DestinationStyleOpInterface>(*op);
  auto addInitialValues = [&](Edge &edge) {
    if (loop)
      for (auto [target, source] :
           llvm::zip(loop.getRegionIterArgs(), loop.getInits()))
        edge.sources.try_emplace(target, source);
    if (destinations)
      for (auto [target, source] :
           llvm::zip(op->getResults(), destinations.getDpsInits()))
        edge.sources.try_emplace(target, source);
  };

  auto leave = [&](RegionBranchTerminatorOpInterface terminator) {
    auto from = terminator ? RegionBranchPoint(terminator)
                           : RegionBranchPoint::parent();
    SmallVector<RegionSuccessor> successors;
    op.getSuccessorRegions(from, successors);
    SmallVector<Edge> edges = getEdges(
        terminator ? terminator.getOperation() : op.getOperation(),
        successors.size(), [&](ArrayRef<Attribute> constants, size_t index) {
          SmallVector<RegionSuccessor> chosen;
          if (terminator)
            terminator.getSuccessorRegions(constants, chosen);
          else
            op.getEntrySuccessorRegions(constants, chosen);
          return llvm::any_of(chosen, [&](RegionSuccessor one) {
            return one.getSuccessor() == successors[index].getSuccessor();
          });
        });
    SmallVector<Predicate> cases;
    if (auto choice = dyn_cast<scf::IndexSwitchOp>(*op); choice && !terminator)
      cases = getCasesTaken(getSize(choice.getArg()), choice.getCases());
    for (auto [successor, edge] : llvm::zip_equal(successors, edges)) {
      if (!terminator && !runs.isUnknown() &&
          (successors.size() > 1 || !successor.isParent()))
        edge.path = branch(successor.isParent() ? !runs : runs);
      if (!cases.empty())
        edge.path = branch(cases[successor.getSuccessor()->getRegionNumber()]);
      for (auto [target, source] :
           llvm::zip(successor.getSuccessorInputs(),
                     op.getSuccessorOperands(from, successor)))
        edge.sources[target] = source;
      if (destinations)
        addInitialValues(edge);
      size_t index = successor.isParent()
                         ? op->getNumRegions()
                         : successor.getSuccessor()->getRegionNumber();
      if (edge.path.taken.isFalse())
        neverTaken[index].push_back(std::move(edge));
      else if (!visited[index])
        arriving[index].push_back(std::move(edge));
      else if (!destinations)
        checkBackEdge(edge);
    }
  };
  leave(nullptr);

  auto isReady = [&](Region &region) {
    return !region.empty() && !visited[region.getRegionNumber()] &&
           !arriving[region.getRegionNumber()].empty();
  };
  for (Region *region; (region = llvm::find_if(op->getRegions(), isReady)) !=
                       op->getRegions().end();) {
    visited.set(region->getRegionNumber());
    ArrayRef<Edge> edges = arriving[region->getRegionNumber()];
    path = uniteEdges(edges);
    llvm::SaveAndRestore leaveLoop(counters);
    SmallVector<Dim, 1> formulas;
    if (!counted.variables.empty() &&
        counted.variables.front().getParentRegion() == region)
      formulas = enterLoop(op, counted);
    merge(region->getArguments(), edges);
    for (auto [variable, formula] : llvm::zip(counted.variables, formulas))
      setScalar(variable, formula);
    for (const Exit &exit : visitRegion(*region)) {
      path = exit.path;
      if (auto terminator =
              dyn_cast<RegionBranchTerminatorOpInterface>(exit.terminator)) {
        leave(terminator);
      } else if (!destinations) {
        giveUp(op, "it is not known where control goes from its region");
        arriving.back().push_back(Edge{branch(Predicate::unknown())});
      }
    }
  }
  if (destinations) {
    arriving.back().assign(1, Edge(path));
    addInitialValues(arriving.back().front());
  }
  merge(op->getResults(), arriving.back());

  for (Region &region : op->getRegions()) {
    if (region.empty() || visited[region.getRegionNumber()])
      continue;
    visitRuledOut(region.front(), [&] {
      SmallVector<Edge, 1> &edges = neverTaken[region.getRegionNumber()];
      if (edges.empty())
        addInitialValues(edges.emplace_back(path));
      merge(region.getArguments(), edges);
      visitRegion(region);
    });
    if (frame == &root && !isTrial)
      for (Block &block : region)
        blockConditions.try_emplace(&block, false);
  }
}
