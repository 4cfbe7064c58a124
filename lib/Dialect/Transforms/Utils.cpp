//===- Utils.cpp - What decompositions and lowerings share ----------------===//

#include "shapecalc/Dialect/Transforms/Utils.h"
#include "mlir/Dialect/Utils/IndexingUtils.h"
#include "mlir/IR/Iterators.h"
#include "mlir/Rewrite/PatternApplicator.h"
#include "shapecalc/Dialect/IR/Shapecalc.h"

using namespace mlir;
using namespace mlir::shapecalc;

AxisOrder shapecalc::getAxisOrder(const Layout &layout, size_t rank) {
  AxisOrder order = llvm::to_vector(llvm::seq<int64_t>(rank));
  llvm::sort(order, [&](int64_t lhs, int64_t rhs) {
    return layout.getPosition(lhs) < layout.getPosition(rhs);
  });
  return order;
}

SmallVector<SmallVector<int64_t, 2>>
shapecalc::getPositions(const Layout &layout, ArrayRef<int64_t> order) {
  return llvm::map_to_vector(order, [&](int64_t axis) {
    SmallVector<int64_t, 2> positions = {int64_t(layout.getPosition(axis))};
    if (layout.getBlock(axis))
      positions.push_back(layout.getBlockPosition(axis));
    return positions;
  });
}

ImageOrder::ImageOrder(const Layout &layout, size_t spatialRank)
    : channelsLast(getAxisOrder(layout, spatialRank + 2).back() == 1),
      axes(getAxisOrder(Layout(), spatialRank + 2)) {
  if (channelsLast)
    std::rotate(axes.begin() + 1, axes.begin() + 2, axes.end());
}

Shape ImageOrder::arrange(const Shape &logical) const {
  return ArrayRef<Dim>(applyPermutation(ArrayRef<Dim>(logical), axes));
}

WindowLayouts::WindowLayouts(Operation *op) {
  auto read = [&](StringRef name, const Layout &absent) {
    auto text = cast_if_present<StringAttr>(
        op->getInherentAttr(name).value_or(nullptr));
    return text ? Layout(text.getValue()) : absent;
  };
  data = read("data_layout", Layout());
  kernel =
      read("kernel_layout",
           isa<ConvTransposeOp>(op) ? Layout::getTransposedKernel() : Layout());
  out = read("out_layout", data);
}

std::optional<std::string>
shapecalc::findMissingSizes(ShapecalcOpInterface op,
                            const LocalShapes &shapes) {
  for (auto [index, tensor] : llvm::enumerate(op.getTensors()))
    if (!isa<RankedTensorType>(tensor.getType()))
      return "operand " + std::to_string(index) +
             " is unranked; run --shapecalc-infer-shapes first";
  if (const Condition *failure = shapes.getFailure())
    return failure->str();
  // `tensor.concat` computes its own result size, so it needs no formula.
  if (isa<ConcatOp>(op))
    return std::nullopt;
  for (const RuleContext::Result &result : shapes.getResults())
    if (!result.shape.hasRank() ||
        !llvm::all_of(result.shape, DimEmitter::canEmit))
      return "the result's shape is no formula of the operands' sizes";
  return std::nullopt;
}

SmallVector<Operation *> NewOps::getLastFirst() const {
  SmallVector<Operation *> ops;
  for (Operation *next = after ? after->getPrevNode() : &op->getBlock()->back();
       next != before; next = next->getPrevNode())
    if (next != op)
      ops.push_back(next);
  return ops;
}

void NewOps::eraseAll(RewriterBase &rewriter) const {
  for (Operation *built : getLastFirst())
    rewriter.eraseOp(built);
}

void NewOps::eraseUnused(RewriterBase &rewriter, ValueRange results) const {
  DenseSet<Operation *> kept;
  for (Value result : results)
    kept.insert(result.getDefiningOp());
  for (Operation *built : getLastFirst())
    built->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *nested) {
      if (!kept.contains(nested) && isOpTriviallyDead(nested))
        rewriter.eraseOp(nested);
    });
}

namespace {
struct ReasonListener : RewriterBase::Listener {
  void notifyMatchFailure(Location location,
                          function_ref<void(Diagnostic &)> explain) override {
    Diagnostic diagnostic(location, DiagnosticSeverity::Remark);
    explain(diagnostic);
    reason = diagnostic.str();
  }
  std::string reason;
};
} // namespace

void shapecalc::rewriteUsersFirst(
    Operation *root, RewritePatternSet patterns,
    function_ref<void(Operation *, StringRef)> refused) {
  SmallVector<Operation *> ops;
  root->walk([&](ShapecalcOpInterface op) { ops.push_back(op); });

  FrozenRewritePatternSet frozen(std::move(patterns));
  PatternApplicator applicator(frozen);
  applicator.applyDefaultCostModel();
  ReasonListener listener;
  PatternRewriter rewriter(root->getContext());
  rewriter.setListener(&listener);

  std::vector<std::pair<Operation *, std::string>> refusals;
  for (Operation *op : llvm::reverse(ops))
    (void)applicator.matchAndRewrite(op, rewriter, {}, [&](const Pattern &) {
      refusals.emplace_back(op, listener.reason);
    });
  for (auto &[op, reason] : llvm::reverse(refusals))
    refused(op, reason);
}
