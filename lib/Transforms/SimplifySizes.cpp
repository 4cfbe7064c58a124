//===- SimplifySizes.cpp - Folding under what is asserted -----------------===//
//
// Each use is simplified with the facts that hold at that use, so a size that
// is computed before an assertion still folds in the ops after it. The walk
// only replaces operands. Upstream's folds and patterns then clean up.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Bufferization/IR/Bufferization.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/Matchers.h"
#include "mlir/Transforms/FoldUtils.h"
#include "mlir/Transforms/GreedyPatternRewriteDriver.h"
#include "shapecalc/Interfaces/AssertedSizes.h"
#include "shapecalc/Interfaces/IndexArithmetic.h"
#include "shapecalc/Interfaces/LoopInputs.h"
#include "shapecalc/Transforms/Passes.h"

namespace mlir::shapecalc {
#define GEN_PASS_DEF_SIMPLIFYSIZESPASS
#include "shapecalc/Transforms/Passes.h.inc"
} // namespace mlir::shapecalc

using namespace mlir;
using namespace mlir::shapecalc;

namespace {
/// Detects when replacing a size with a constant would be unsafe, because
/// upstream's patterns propagate static sizes backwards:
///
///   %y = linalg.exp ... -> tensor<?xf32>
///   cf.assert (dim %y == 4)
///   %z = linalg.add ins(%y, ...) outs(tensor.empty(dim %y))
///
/// If the last `dim` became 4, `--canonicalize` would give `%y` that static
/// size and erase the assertion. So no constants are introduced while the facts
/// fix an extent that was unknown when its tensor was computed.
class EarlierExtents {
public:
  void add(Operation *op, AssertedSizes &known);
  bool isAnyFixed(AssertedSizes &known);

private:
  llvm::SetVector<Dim> open;
  /// How many of `open` are known not to be fixed, at this version of the
  /// facts.
  size_t checkedCount = 0, factsVersion = 0;
};

/// Simplifies the ops of one function, in the order of `AssertedSizes::walk`.
class Simplifier {
public:
  Simplifier(OperationFolder &folder, llvm::SetVector<Operation *> &changed)
      : folder(folder), changed(changed) {}
  void visit(Operation *op, AssertedSizes &known);

private:
  void replace(OpOperand &use, Value value);
  void replaceWithConstant(OpOperand &use, int64_t number,
                           AssertedSizes &known);
  void simplifySize(OpOperand &use, AssertedSizes &known);
  template <typename Op> void dropLosingResults(Op op, AssertedSizes &known);

  OperationFolder &folder;
  llvm::SetVector<Operation *> &changed;
  DominanceInfo dominance;
  EarlierExtents earlierExtents;
  DenseMap<std::pair<Dim, Type>, Value> valuesOfFormulas;
};

struct SimplifySizesPass
    : shapecalc::impl::SimplifySizesPassBase<SimplifySizesPass> {
  void runOnOperation() override;
};
} // namespace

void EarlierExtents::add(Operation *op, AssertedSizes &known) {
  for (Value result : op->getResults())
    if (isa<TensorType>(result.getType()))
      for (Dim extent : known.getShape(result))
        if (!open.contains(extent) && known.simplify(extent).isSymbolic())
          open.insert(extent);
}

bool EarlierExtents::isAnyFixed(AssertedSizes &known) {
  if (std::exchange(factsVersion, known.getFactsVersion()) !=
      known.getFactsVersion())
    checkedCount = 0;
  for (; checkedCount < open.size(); ++checkedCount)
    if (known.simplify(open[checkedCount]).isConstant())
      return true;
  return false;
}

void Simplifier::replace(OpOperand &use, Value value) {
  if (Operation *producer = use.get().getDefiningOp())
    changed.insert(producer);
  changed.insert(use.getOwner());
  use.set(value);
}

void Simplifier::replaceWithConstant(OpOperand &use, int64_t number,
                                     AssertedSizes &known) {
  Operation *op = use.getOwner();
  bool endsHere = isa<cf::AssertOp>(op) ||
                  (op->hasTrait<OpTrait::ReturnLike>() &&
                   op->getParentOp()->hasTrait<OpTrait::IsIsolatedFromAbove>());
  if (!endsHere && earlierExtents.isAnyFixed(known))
    return;
  Type type = use.get().getType();
  replace(use, folder.getOrCreateConstant(
                   op->getBlock(),
                   op->getContext()->getLoadedDialect<arith::ArithDialect>(),
                   IntegerAttr::get(type, number), type));
}

/// Whether `replacement` is a valid affine symbol or dim wherever `original`
/// is.
static bool canStandFor(Value replacement, Value original) {
  return affine::isValidSymbol(replacement) || !affine::isValidDim(original) ||
         (affine::isValidDim(replacement) && !affine::isValidSymbol(original));
}

void Simplifier::simplifySize(OpOperand &use, AssertedSizes &known) {
  Value size = use.get();
  Dim formula = known.simplify(known.getSize(size));
  if (formula.isConstant())
    return replaceWithConstant(use, formula.getConstant(), known);
  Value &earlier = valuesOfFormulas[{formula, size.getType()}];
  if (!earlier || !dominance.properlyDominates(earlier, use.getOwner()))
    earlier = size;
  else if (earlier != size && size.getDefiningOp() &&
           !size.getDefiningOp<ShapedDimOpInterface>() &&
           canStandFor(earlier, size))
    replace(use, earlier);
}

template <typename Op>
void Simplifier::dropLosingResults(Op op, AssertedSizes &known) {
  // Evaluate each result through a temporary `affine.apply`, which is erased as
  // dead at the end.
  OpBuilder builder(op);
  AffineMap map = op.getMap();
  SmallVector<Dim> results;
  for (unsigned index : llvm::seq(map.getNumResults())) {
    auto result = affine::AffineApplyOp::create(
        builder, op.getLoc(), map.getSubMap(index), op.getOperands());
    changed.insert(result);
    results.push_back(known.getSize(result));
  }
  llvm::SmallBitVector dropped(results.size());
  for (auto [index, result] : llvm::enumerate(results))
    for (auto [other, rival] : llvm::enumerate(results))
      if (other != index && !dropped[other] && !dropped[index])
        dropped[index] = known.proves(std::is_same_v<Op, affine::AffineMinOp>
                                          ? rival <= result
                                          : rival >= result);
  if (dropped.none() || earlierExtents.isAnyFixed(known))
    return;
  // With one result left the op becomes an `affine.apply`, which unlike it does
  // not take a loop's counter as a symbol. This makes such an operand a dim.
  map = map.dropResults(dropped);
  SmallVector<Value> operands(op.getOperands());
  affine::canonicalizeMapAndOperands(&map, &operands);
  op.setMap(map);
  op->setOperands(operands);
  changed.insert(op);
}

void Simplifier::visit(Operation *op, AssertedSizes &known) {
  // Add the previous op, whose results `known` has now seen. A block's last op
  // is never added, but it has no results.
  if (Operation *previous = op->getPrevNode())
    earlierExtents.add(previous, known);

  for (OpOperand &use : op->getOpOperands()) {
    Value value = use.get();
    if (matchPattern(value, m_Constant()))
      continue;
    if (isSizeType(value.getType())) {
      simplifySize(use, known);
    } else if (value.getType().isSignlessInteger(1)) {
      Predicate truth = known.getTruth(value);
      if (bool holds = known.proves(truth); holds || known.proves(!truth))
        replaceWithConstant(use, holds, known);
    }
  }

  if (auto least = dyn_cast<affine::AffineMinOp>(op))
    dropLosingResults(least, known);
  if (auto greatest = dyn_cast<affine::AffineMaxOp>(op))
    dropLosingResults(greatest, known);
  auto loop = dyn_cast<scf::ForOp>(op);
  if (loop && !loop.getUnsignedCmp() &&
      known.proves(known.getSize(loop.getUpperBound()) <=
                   known.getSize(loop.getLowerBound())) &&
      !earlierExtents.isAnyFixed(known))
    replace(loop.getUpperBoundMutable(), loop.getLowerBound());
}

void SimplifySizesPass::runOnOperation() {
  MLIRContext *context = &getContext();
  llvm::SetVector<Operation *> changed;
  {
    OperationFolder folder(context);
    // One for each function, since formulas of different contexts can't be
    // mixed.
    DenseMap<Operation *, std::unique_ptr<Simplifier>> simplifiers;
    AssertedSizes::walk(getOperation(), [&](Operation *op,
                                            AssertedSizes &known) {
      std::unique_ptr<Simplifier> &simplifier =
          simplifiers[op->getParentWithTrait<OpTrait::IsIsolatedFromAbove>()];
      if (!simplifier)
        simplifier = std::make_unique<Simplifier>(folder, changed);
      simplifier->visit(op, known);
    });
  }

  RewritePatternSet patterns(context);
  for (StringRef name :
       {cf::AssertOp::getOperationName(), cf::CondBranchOp::getOperationName(),
        scf::ForOp::getOperationName(), scf::IfOp::getOperationName(),
        affine::AffineMinOp::getOperationName(),
        affine::AffineMaxOp::getOperationName()})
    if (auto registered = RegisteredOperationName::lookup(name, context))
      registered->getCanonicalizationPatterns(patterns, context);
  populateLoopInputPatterns(patterns);
  (void)applyOpPatternsGreedily(changed.getArrayRef(), std::move(patterns));
}
