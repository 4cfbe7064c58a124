//===- Linalg.cpp - Shape rules of structured ops -------------------------===//
//
// One rule covers every structured op. An axis that is indexed by a single
// loop, as `d0`, determines that loop's length. An axis indexed by an
// expression, as `d0 * 2 + d1`, must be large enough for all its values.
//
//===----------------------------------------------------------------------===//

#include "Linalg.h"
#include "Views.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "shapecalc/ExternalModels/ExternalModels.h"
#include "shapecalc/Interfaces/IndexArithmetic.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::upstream;

namespace {
/// The least and the greatest index of an expression.
struct Reach {
  Dim least, greatest;
};

class Loops {
public:
  Loops(RuleContext &context, size_t count)
      : context(context), lengths(count) {}

  /// Takes loop lengths from the axes that are indexed by a single loop.
  void measure(const Shape &shape, AffineMap map);
  /// Requires the other axes to be large enough.
  void cover(const Shape &shape, AffineMap map, size_t operand);
  /// Refines `shape` with the loop lengths that are better known.
  Shape refine(Shape shape, AffineMap map) const;
  Shape getLengths() const;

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

/// The exact range of `index`. Returns nothing where interval arithmetic would
/// only over-approximate it: if a loop is `used` twice, or for `mod` of a sum.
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
  if (!binary)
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
  if (index.getKind() == AffineExprKind::Mod) {
    if (!isa<AffineDimExpr>(binary.getLHS()) || factor.getValue() < 1)
      return std::nullopt;
    return Reach{0, min(lhs->greatest, factor.getValue() - 1)};
  }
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

void Loops::cover(const Shape &shape, AffineMap map, size_t operand) {
  for (auto [axis, index] : llvm::enumerate(map.getResults())) {
    if (isa<AffineDimExpr>(index))
      continue;
    SmallVector<unsigned> used;
    std::optional<Reach> reach = findReach(index, used);
    if (!reach) {
      context.giveUp("the range of one of its indexing maps is not known");
      continue;
    }
    std::string role = "the index of operand " + std::to_string(operand);
    Predicate isIdle = false;
    for (unsigned loop : used)
      isIdle = isIdle || getLength(loop) == 0;
    context.require(isIdle || reach->least >= 0, Label::LiesInside, role, axis,
                    reach->least, shape[axis]);
    context.require(isIdle || reach->greatest < shape[axis], Label::LiesInside,
                    role, axis, reach->greatest + 1, shape[axis]);
  }
}

Shape Loops::refine(Shape shape, AffineMap map) const {
  for (auto [extent, index] : llvm::zip_equal(shape, map.getResults()))
    if (auto loop = dyn_cast<AffineDimExpr>(index);
        loop &&
        (getLength(loop.getPosition()).isConstant() || extent.isOpaque()))
      extent = getLength(loop.getPosition());
  return shape;
}

Shape Loops::getLengths() const {
  Shape all;
  for (unsigned loop = 0; loop < lengths.size(); ++loop)
    all.push_back(getLength(loop));
  return all;
}

/// True of matrix products and convolutions, and not of pools. Tiling a
/// reduction leaves an op with parallel loops alone, which adds each product to
/// a partial sum in its output.
static bool sumsProducts(linalg::LinalgOp op) {
  auto addsToOutput = [&](Operation *user) {
    return isa<arith::AddFOp, arith::AddIOp>(user) &&
           llvm::any_of(op.getRegionOutputArgs(), [&](Value output) {
             return llvm::is_contained(user->getOperands(), output);
           });
  };
  return op.getNumDpsInputs() >= 2 &&
         llvm::any_of(*op.getBlock(), [&](Operation &step) {
           return isa<arith::MulFOp, arith::MulIOp>(step) &&
                  (op.getNumReductionLoops() != 0 ||
                   llvm::any_of(step.getUsers(), addsToOutput));
         });
}

/// Whether the body may compute an index, or have a condition.
static bool needsVisit(Block &body) {
  return llvm::any_of(body, [](Operation &op) {
    return op.getNumRegions() != 0 || !isPure(&op) ||
           llvm::any_of(op.getOperands(), holdsIntegers) ||
           llvm::any_of(op.getResults(), holdsIntegers);
  });
}

/// Analyses the body, and returns facts for those results that hold integers
/// and have each element written only once.
static std::vector<std::optional<Facts>>
runBody(linalg::LinalgOp op, RuleContext &context, const Shape &lengths) {
  std::vector<std::optional<Facts>> results(op.getNumDpsInits());
  Block &body = *op.getBlock();
  if (!needsVisit(body))
    return results;

  Points points(context, lengths);
  SmallVector<Dim> counters = llvm::map_to_vector(
      points.getPlace(), [](Index index) { return index.value; });
  std::vector<Facts> elements;
  for (OpOperand *operand : op.getOpOperandsMatchingBBargs()) {
    AffineMap map = op.getMatchingIndexingMap(operand);
    SmallVector<Index> place;
    for (Dim index : evaluateMap(map, counters, context))
      place.push_back({index});
    // An accumulator holds what earlier points have yielded.
    bool accumulates = op.isDpsInit(operand) && !map.isPermutation();
    elements.push_back(
        accumulates
            ? getTypeFacts(getElementTypeOrSelf(operand->get()))
            : getElement(context, context.getFacts(operand->get()), place));
  }
  std::optional<std::vector<Facts>> yielded =
      points.run(*body.getParent(), elements);
  for (auto [index, result, init] :
       llvm::enumerate(results, op.getDpsInitsMutable())) {
    AffineMap map = op.getMatchingIndexingMap(&init);
    if (!yielded || !holdsIntegers(init.get()) || !map.isPermutation())
      continue;
    SmallVector<unsigned> axes;
    for (unsigned axis : llvm::seq(map.getNumResults()))
      axes.push_back(map.getDimPosition(axis));
    result = points.collect((*yielded)[index], axes);
  }
  return results;
}

static void indexRule(linalg::IndexOp op, RuleContext &context) {
  context.addFacts(
      Facts::ofSize(context.getCounter(op->getParentOp(), op.getDim())));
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
    loops.cover(shape, map, number);
  if (context.getFailure())
    return;

  Shape lengths = loops.getLengths();
  // Inside a loop, don't refine the result. The analysis would see a different
  // formula at the back edge, and conclude that the shape changes.
  bool keepsShapes = isa<LoopLikeOpInterface>(op->getParentOp());
  for (auto [init, facts] : llvm::zip_equal(op.getDpsInitsMutable(),
                                            runBody(op, context, lengths))) {
    if (!isa<TensorType>(init.get().getType()))
      continue;
    unsigned number = init.getOperandNumber();
    Shape shape = keepsShapes ? shapes[number]
                              : loops.refine(shapes[number], maps[number]);
    if (!facts) {
      context.addResult(std::move(shape));
      continue;
    }
    if (!shape.isStatic())
      facts->elements.clear();
    facts->shape = std::move(shape);
    context.addFacts(std::move(*facts));
  }
  if (context.getResolution() && sumsProducts(op))
    context.getResolution()->multiplyAdds = lengths.getElementCount();
}

static void softmaxRule(linalg::SoftmaxOp op, RuleContext &context) {
  Shape shape = requireShape(context, op.getOutput(),
                             readRanked(context, op.getInput()), "the output");
  if (op->getNumResults() != 0)
    context.addResult(shape);
}

namespace {
/// A fallback model, so that it covers any op with the `LinalgOp` interface.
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
        attachShapeRule<indexRule, linalg::IndexOp>(*context);
        attachShapeRule<softmaxRule, linalg::SoftmaxOp>(*context);
        attachLinalgLayoutRules(*context);
      });
}
