//===- Linalg.cpp - Shape rules of structured ops -------------------------===//
//
// One rule serves every structured op. An axis that a loop indexes directly
// gives that loop its length, and any other axis must hold every index that
// its expression reaches.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "shapecalc/ExternalModels/ExternalModels.h"
#include "shapecalc/Interfaces/AttachShapeRule.h"

using namespace mlir;
using namespace mlir::shapecalc;

namespace {
/// The least and the greatest index of an expression.
struct Reach {
  Dim least, greatest;
};

class Loops {
public:
  Loops(RuleContext &context, size_t count)
      : context(context), lengths(count) {}

  /// Lets each axis that is one loop give that loop its length.
  void measure(const Shape &shape, AffineMap map);
  /// Checks the other axes, and puts the loops' lengths into `shape`.
  void cover(Shape &shape, AffineMap map, const std::string &role);
  Dim getIterationCount() const;

private:
  Dim getLength(unsigned loop) const {
    return lengths[loop].value_or(Dim::unknown());
  }
  std::optional<Reach> findReach(AffineExpr index,
                                 SmallVectorImpl<unsigned> &used) const;

  RuleContext &context;
  SmallVector<std::optional<Dim>> lengths;
};
} // namespace

void Loops::measure(const Shape &shape, AffineMap map) {
  for (auto [axis, index] : llvm::enumerate(map.getResults())) {
    auto loop = dyn_cast<AffineDimExpr>(index);
    if (!loop)
      continue;
    std::optional<Dim> &length = lengths[loop.getPosition()];
    length = length
                 ? context.same(*length, shape[axis], Label::ExtentsMatch, axis)
                 : shape[axis];
  }
}

/// Gives nothing where the ends of the loops need not give the ends of the
/// expression: for a remainder, or a loop that is `used` twice.
std::optional<Reach> Loops::findReach(AffineExpr index,
                                      SmallVectorImpl<unsigned> &used) const {
  if (auto constant = dyn_cast<AffineConstantExpr>(index))
    return Reach{constant.getValue(), constant.getValue()};
  if (auto loop = dyn_cast<AffineDimExpr>(index)) {
    if (llvm::is_contained(used, loop.getPosition()))
      return std::nullopt;
    used.push_back(loop.getPosition());
    return Reach{0, getLength(loop.getPosition()) - 1};
  }
  auto binary = dyn_cast<AffineBinaryOpExpr>(index);
  if (!binary || index.getKind() == AffineExprKind::Mod)
    return std::nullopt;
  std::optional<Reach> lhs = findReach(binary.getLHS(), used);
  std::optional<Reach> rhs = findReach(binary.getRHS(), used);
  if (!lhs || !rhs)
    return std::nullopt;
  if (index.getKind() == AffineExprKind::Add)
    return Reach{lhs->least + rhs->least, lhs->greatest + rhs->greatest};

  auto factor = dyn_cast<AffineConstantExpr>(binary.getRHS());
  if (!factor)
    return std::nullopt;
  if (factor.getValue() < 0)
    std::swap(lhs->least, lhs->greatest);
  auto apply = [&](Dim end) {
    if (index.getKind() == AffineExprKind::Mul)
      return end * factor.getValue();
    return index.getKind() == AffineExprKind::FloorDiv
               ? floorDiv(end, factor.getValue())
               : ceilDiv(end, factor.getValue());
  };
  return Reach{apply(lhs->least), apply(lhs->greatest)};
}

void Loops::cover(Shape &shape, AffineMap map, const std::string &role) {
  for (auto [axis, index] : llvm::enumerate(map.getResults())) {
    if (auto loop = dyn_cast<AffineDimExpr>(index)) {
      shape[axis] = getLength(loop.getPosition());
      continue;
    }
    SmallVector<unsigned> used;
    std::optional<Reach> reach = findReach(index, used);
    if (!reach) {
      context.giveUp();
      continue;
    }
    Predicate isIdle = false;
    for (unsigned loop : used)
      isIdle = isIdle || getLength(loop) == 0;
    context.require(isIdle || reach->least >= 0, Label::LiesInside, role, axis,
                    reach->least, shape[axis]);
    context.require(isIdle || reach->greatest < shape[axis], Label::LiesInside,
                    role, axis, reach->greatest + 1, shape[axis]);
  }
}

Dim Loops::getIterationCount() const {
  Dim count = 1;
  for (unsigned loop = 0; loop < lengths.size(); ++loop)
    count *= getLength(loop);
  return count;
}

/// True of matrix products and convolutions, and not of pools.
static bool sumsProducts(linalg::LinalgOp op) {
  return op.getNumDpsInputs() >= 2 && op.getNumReductionLoops() != 0 &&
         llvm::any_of(*op.getBlock(), [](Operation &step) {
           return isa<arith::MulFOp, arith::MulIOp>(step);
         });
}

static void applyIndexingMaps(linalg::LinalgOp op, RuleContext &context) {
  SmallVector<AffineMap> maps = op.getIndexingMapsArray();
  Loops loops(context, op.getNumLoops());
  SmallVector<Shape> shapes;
  for (auto [operand, map] : llvm::zip_equal(op->getOperands(), maps)) {
    // A scalar has no axes.
    shapes.push_back(map.getNumResults() == 0
                         ? Shape()
                         : context.withRank(context.getShape(operand),
                                            map.getNumResults(), "an operand"));
    loops.measure(shapes.back(), map);
  }
  for (auto [number, shape, map] : llvm::enumerate(shapes, maps))
    loops.cover(shape, map, "the index of operand " + std::to_string(number));

  for (OpOperand &init : op.getDpsInitsMutable())
    if (isa<TensorType>(init.get().getType()))
      context.addResult(shapes[init.getOperandNumber()]);
  if (context.getResolution() && sumsProducts(op))
    context.getResolution()->multiplyAdds = loops.getIterationCount();
}

static void softmaxRule(linalg::SoftmaxOp op, RuleContext &context) {
  size_t rank = op.getInputOperandRank();
  AffineMap identity = AffineMap::getMultiDimIdentityMap(rank, op.getContext());
  Loops loops(context, rank);
  Shape shape;
  for (Value operand : op->getOperands()) {
    shape = context.withRank(context.getShape(operand), rank, "an operand");
    loops.measure(shape, identity);
  }
  loops.cover(shape, identity, "the output");
  if (op->getNumResults() != 0)
    context.addResult(shape);
}

namespace {
/// Names no op, so it also serves those that a later MLIR adds.
struct StructuredModel : ShapeRuleOpInterface::FallbackModel<StructuredModel> {
  void applyShapeRule(Operation *op, RuleContext &context) const {
    applyIndexingMaps(cast<linalg::LinalgOp>(op), context);
  }
};
} // namespace

void shapecalc::registerLinalgShapeRuleExternalModels(
    DialectRegistry &registry) {
  registry.addExtension(
      +[](MLIRContext *context, linalg::LinalgDialect *dialect) {
        for (RegisteredOperationName name : context->getRegisteredOperations())
          if (&name.getDialect() == dialect &&
              name.hasInterface<linalg::LinalgOp>())
            name.attachInterface<StructuredModel>();
        attachShapeRule<softmaxRule, linalg::SoftmaxOp>(*context);
      });
}
