//===- Affine.cpp - Shape rules of the affine dialect ---------------------===//
//
// `affine.for`, `apply`, `min` and `max` need no rule: the analysis knows them.
//
//===----------------------------------------------------------------------===//

#include "Views.h"
#include "mlir/Dialect/Affine/IR/AffineOps.h"
#include "mlir/IR/IntegerSet.h"
#include "shapecalc/ExternalModels/ExternalModels.h"
#include "shapecalc/Interfaces/IndexArithmetic.h"

using namespace mlir;
using namespace mlir::affine;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::upstream;

/// The origin of a value that is computed from `operands`.
static Origin getComputedOrigin(ArrayRef<Index> operands) {
  return llvm::all_of(operands,
                      [](Index one) { return one.origin <= Origin::Sizes; })
             ? Origin::Sizes
             : Origin::Data;
}

template <typename Op> static void accessRule(Op op, RuleContext &context) {
  AffineMap map = op.getAffineMap();
  SmallVector<Index, 4> operands = readIndices(context, op.getMapOperands());
  SmallVector<Index, 4> place;
  for (Dim value : evaluateMap(map, op.getMapOperands(), context)) {
    const auto *same = llvm::find_if(
        operands, [&](Index operand) { return operand.value.is(value); });
    place.push_back(same != operands.end()
                        ? *same
                        : Index{value, getComputedOrigin(operands)});
  }
  Shape whole = readRanked(context, op.getMemRef());
  requireElement(context, whole, place);
  if constexpr (llvm::is_one_of<Op, AffineVectorLoadOp,
                                AffineVectorStoreOp>::value) {
    for (auto [index, lanes] :
         llvm::zip(llvm::reverse(place),
                   llvm::reverse(op.getVectorType().getShape())))
      index.value +=
          op.getVectorType().isScalable() ? Dim::unknown() : lanes - 1;
    requireElement(context, whole, place);
  }
  if (isa<AffineLoadOp>(*op) && op->getResult(0).getType().isIntOrIndex())
    context.addFacts(
        getElement(context, context.getFacts(op.getMemRef()), place));
  else
    declaredTypesRule(op, context);
}

static void ifRule(AffineIfOp op, RuleContext &context) {
  IntegerSet set = op.getIntegerSet();
  AffineMap map = AffineMap::get(set.getNumDims(), set.getNumSymbols(),
                                 set.getConstraints(), op.getContext());
  Predicate holds = true;
  for (auto [value, isEquality] : llvm::zip_equal(
           evaluateMap(map, op.getOperands(), context), set.getEqFlags()))
    holds = holds && (isEquality ? value == 0 : value >= 0);
  addBranches(context, op, holds, {});
}

static void parallelRule(AffineParallelOp op, RuleContext &context) {
  Shape trips;
  SmallVector<Dim> firsts;
  for (auto [loop, step] : llvm::enumerate(op.getSteps())) {
    Dim first = evaluateBound(op.getLowerBoundMap(loop),
                              op.getLowerBoundsOperands(), max, context);
    Dim end = evaluateBound(op.getUpperBoundMap(loop),
                            op.getUpperBoundsOperands(), min, context);
    context.require(step >= 1, Label::Asserted, "needs a positive step");
    firsts.push_back(first);
    trips.push_back(ceilDiv(end - first, step));
  }
  Points points(context, trips);
  Origin origin = getComputedOrigin(readIndices(context, op.getOperands()));
  std::vector<Facts> counters;
  for (auto [trip, first, step] :
       llvm::zip_equal(points.getPlace(), firsts, op.getSteps()))
    counters.push_back(toFacts({first + trip.value * step, origin}));
  points.run(op.getRegion(), counters);
  declaredTypesRule(op, context);
}

static void delinearizeRule(AffineDelinearizeIndexOp op, RuleContext &context) {
  Origin origin = getComputedOrigin(readIndices(context, op.getOperands()));
  SmallVector<Dim, 4> basis = context.getSizes(op.getEffectiveBasis());
  for (auto [axis, size] : llvm::enumerate(basis))
    context.require(size >= 1, Label::EntryPositive, "basis", axis, size);
  Dim rest = context.getSize(op.getLinearIndex());
  SmallVector<Dim> digits;
  for (Dim size : llvm::reverse(basis)) {
    digits.push_back(mod(rest, size));
    rest = floorDiv(rest, size);
  }
  digits.push_back(rest);
  for (Dim digit : llvm::reverse(digits))
    context.addFacts(toFacts({digit, origin}));
}

static void linearizeRule(AffineLinearizeIndexOp op, RuleContext &context) {
  Origin origin = getComputedOrigin(readIndices(context, op.getOperands()));
  Dim total = context.getSize(op.getMultiIndex().front());
  for (auto [axis, digit, size] :
       llvm::enumerate(op.getMultiIndex().drop_front(),
                       context.getSizes(op.getEffectiveBasis()))) {
    Dim value = context.getSize(digit);
    if (op.getDisjoint())
      context.require(value >= 0 && value < size, Label::IndexRange, axis + 1,
                      value, size);
    total = total * size + value;
  }
  context.addFacts(toFacts({total, origin}));
}

void shapecalc::registerAffineShapeRuleExternalModels(
    DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, AffineDialect *) {
    attachShapeRule<accessRule<AffineLoadOp>, AffineLoadOp>(*context);
    attachShapeRule<accessRule<AffineStoreOp>, AffineStoreOp>(*context);
    attachShapeRule<accessRule<AffineVectorLoadOp>, AffineVectorLoadOp>(
        *context);
    attachShapeRule<accessRule<AffineVectorStoreOp>, AffineVectorStoreOp>(
        *context);
    attachShapeRule<declaredTypesRule, AffinePrefetchOp>(*context);
    attachShapeRule<delinearizeRule, AffineDelinearizeIndexOp>(*context);
    attachShapeRule<ifRule, AffineIfOp>(*context);
    attachShapeRule<linearizeRule, AffineLinearizeIndexOp>(*context);
    attachShapeRule<parallelRule, AffineParallelOp>(*context);
  });
}
