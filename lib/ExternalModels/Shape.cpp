//===- Shape.cpp - Shape rules of the shape dialect -----------------------===//
//
// A `!shape.shape` is tracked like an extent tensor, and a `!shape.size` like
// an `index`. `cstr_*` ops are assertions.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Shape/IR/Shape.h"
#include "Views.h"
#include "shapecalc/ExternalModels/ExternalModels.h"
#include "shapecalc/Interfaces/IndexArithmetic.h"
#include "shapecalc/Rules/Algebra.h"

using namespace mlir;
using namespace mlir::shape;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::upstream;

static bool canHoldError(Type type) {
  return isa<ShapeType, SizeType, ValueShapeType>(type);
}

/// Whether an error in `op` makes the program undefined. A `!shape.shape` can
/// hold an error value, which is only fatal once it reaches an op whose results
/// can't.
static bool isErrorFatal(Operation *op) {
  constexpr size_t maxVisits = 64;
  llvm::SmallSetVector<Operation *, 8> reached;
  reached.insert(op);
  for (size_t next = 0; next < std::min(reached.size(), maxVisits); ++next) {
    if (llvm::none_of(reached[next]->getResultTypes(), canHoldError))
      return true;
    for (Operation *user : reached[next]->getUsers())
      if (user->getBlock() == op->getBlock() &&
          isa<AddOp, BroadcastOp, ConcatOp, DivOp, FromExtentsOp, GetExtentOp,
              MaxOp, MeetOp, MinOp, MulOp, NumElementsOp, RankOp, SizeToIndexOp,
              ToExtentTensorOp>(user))
        reached.insert(user);
  }
  return false;
}

/// Runs `rule`, which states the conditions under which `op` has no error. They
/// restrict the accepted sizes only if an error is fatal. Otherwise the program
/// continues with an error value, so the results are unknown unless they hold.
static void addUnlessError(Operation *op, RuleContext &context,
                           function_ref<SmallVector<Facts, 1>(Checks &)> rule) {
  Checks own;
  SmallVector<Facts, 1> results = rule(isErrorFatal(op) ? context : own);
  if (own.getFailure() || !own.getOpenConditions().empty() ||
      !own.isComplete()) {
    context.giveUp("its result may be an error value");
    return declaredTypesRule(op, context);
  }
  for (Facts &result : results)
    context.addFacts(std::move(result));
}

/// The shape that a list of extents stands for.
static Shape readShape(RuleContext &context, Value list) {
  if (std::optional<SmallVector<Dim, 4>> extents = readSizes(context, list))
    return ArrayRef<Dim>(*extents);
  return Shape::unranked(context.getFacts(list).shape.getElementCount());
}

static SmallVector<Shape> readShapes(RuleContext &context, ValueRange lists) {
  SmallVector<Shape> shapes;
  for (Value list : lists)
    shapes.push_back(readShape(context, list));
  return shapes;
}

static Facts toList(const Shape &shape) {
  return shape.hasRank() ? Facts::ofSizes(shape)
                         : Facts({shape.getRank()}, ElementType::I64);
}

static Dim readSize(RuleContext &context, Value size) {
  return readIndex(context, size).value;
}

static bool isScalar(Value value) {
  return isa<SizeType, IndexType>(value.getType());
}

//===----------------------------------------------------------------------===//
// Conversions
//===----------------------------------------------------------------------===//

static void forwardRule(Operation *op, RuleContext &context) {
  context.addFacts(context.getFacts(op->getOperand(0)));
}

static void constShapeRule(ConstShapeOp op, RuleContext &context) {
  context.addFacts(Facts::ofSizes(
      llvm::to_vector_of<Dim>(op.getShape().getValues<int64_t>())));
}

static void constSizeRule(ConstSizeOp op, RuleContext &context) {
  context.addFacts(Facts::ofSize(op.getValueAttr().getInt()));
}

static void indexToSizeRule(IndexToSizeOp op, RuleContext &context) {
  Dim size = readSize(context, op.getArg());
  context.require(size >= 0, Label::EntryNonNegative, "size", 0, size);
  forwardRule(op, context);
}

static void fromExtentsRule(FromExtentsOp op, RuleContext &context) {
  Shape shape;
  for (Value extent : op.getExtents())
    shape.push_back(readSize(context, extent));
  context.addFacts(toList(shape));
}

static void shapeOfRule(ShapeOfOp op, RuleContext &context) {
  context.addFacts(toList(isa<ShapedType>(op.getArg().getType())
                              ? context.getShape(op.getArg())
                              : Shape::unranked()));
}

//===----------------------------------------------------------------------===//
// Sizes
//===----------------------------------------------------------------------===//

static void rankRule(RankOp op, RuleContext &context) {
  context.addFacts(Facts::ofSize(readShape(context, op.getShape()).getRank()));
}

static void numElementsRule(NumElementsOp op, RuleContext &context) {
  context.addFacts(
      Facts::ofSize(readShape(context, op.getShape()).getElementCount()));
}

/// For `dim` and `get_extent`.
static void extentRule(Operation *op, RuleContext &context) {
  Value source = op->getOperand(0);
  Shape shape =
      isa<DimOp>(op) ? context.getShape(source) : readShape(context, source);
  Dim axis = readSize(context, op->getOperand(1));
  addUnlessError(op, context, [&](Checks &checks) -> SmallVector<Facts, 1> {
    return {Facts::ofSize(evaluateExtent(checks, shape, axis))};
  });
}

static void arithmeticRule(Operation *op, RuleContext &context) {
  Dim lhs = readSize(context, op->getOperand(0));
  Dim rhs = readSize(context, op->getOperand(1));
  if (isa<DivOp>(op))
    context.require(rhs != 0, Label::Asserted, "divides by 0");
  Dim result = isa<AddOp>(op)   ? lhs + rhs
               : isa<MulOp>(op) ? lhs * rhs
                                : floorDiv(lhs, rhs);
  context.addFacts(Facts::ofSize(result));
}

//===----------------------------------------------------------------------===//
// Shapes
//===----------------------------------------------------------------------===//

/// Applies `combine` to the extents on each axis, or to sizes.
static Facts combineEach(Operation *op, RuleContext &context, Checks &checks,
                         function_ref<Dim(Dim, Dim, size_t)> combine) {
  Value first = op->getOperand(0);
  Shape result = readShape(context, first);
  for (Value operand : op->getOperands().drop_front()) {
    Shape other = readShape(context, operand);
    if (!result.hasRank()) {
      checks.giveUp();
      return toList(Shape::unranked());
    }
    other = checks.withRank(other, result.size(), "every shape");
    for (auto [axis, extent] : llvm::enumerate(result))
      extent = combine(extent, other[axis], axis);
  }
  if (!isScalar(first))
    return toList(result);
  return Facts::ofSize(result.empty() ? Dim::unknown() : result.front());
}

static Facts requireEqual(Operation *op, RuleContext &context, Checks &checks) {
  return combineEach(op, context, checks, [&](Dim lhs, Dim rhs, size_t axis) {
    return checks.same(lhs, rhs, Label::ExtentsMatch, axis);
  });
}

static Facts broadcast(Operation *op, RuleContext &context, Checks &checks) {
  SmallVector<Shape> shapes = readShapes(context, op->getOperands());
  if (!llvm::all_of(shapes, std::mem_fn(&Shape::hasRank)))
    checks.giveUp();
  return toList(rules::elementwise(checks, shapes));
}

using Combination = Facts(Operation *, RuleContext &, Checks &);

template <Combination Combine>
static void combinationRule(Operation *op, RuleContext &context) {
  if (op->getNumOperands() == 0)
    return declaredTypesRule(op, context);
  addUnlessError(op, context, [&](Checks &checks) -> SmallVector<Facts, 1> {
    return {Combine(op, context, checks)};
  });
}

template <Combination Combine>
static void constraintRule(Operation *op, RuleContext &context) {
  if (op->getNumOperands() > 1)
    Combine(op, context, context);
  declaredTypesRule(op, context);
}

/// For `is_broadcastable` and `shape_eq`, which return whether a constraint
/// holds.
template <Combination Combine>
static void testRule(Operation *op, RuleContext &context) {
  Checks checks;
  if (op->getNumOperands() > 1)
    Combine(op, context, checks);
  Predicate holds = checks.isComplete() ? true : Predicate::unknown();
  for (const Condition &condition : checks.getOpenConditions())
    holds = holds && condition.predicate;
  Facts truth = Facts::ofSize(select(holds && !checks.getFailure(), 1, 0));
  truth.type = ElementType::Bool;
  context.addFacts(std::move(truth));
}

static Facts takeExtreme(Operation *op, RuleContext &context, Checks &checks) {
  return combineEach(op, context, checks, [&](Dim lhs, Dim rhs, size_t) {
    return isa<MinOp>(op) ? min(lhs, rhs) : max(lhs, rhs);
  });
}

static void concatRule(ConcatOp op, RuleContext &context) {
  Shape head = readShape(context, op.getLhs());
  Shape tail = readShape(context, op.getRhs());
  if (head.hasRank() && tail.hasRank())
    head.append(tail);
  else
    head = Shape::unranked();
  context.addFacts(toList(head));
}

static void splitAtRule(SplitAtOp op, RuleContext &context) {
  Shape shape = readShape(context, op.getOperand());
  Dim at = readSize(context, op.getIndex()), rank = shape.getRank();
  addUnlessError(op, context, [&](Checks &checks) -> SmallVector<Facts, 1> {
    if (!checks.require(at >= -rank && at <= rank, Label::AxisRange, at,
                        rank) ||
        !at.isConstant() || !shape.hasRank())
      return {toList(Shape::unranked()), toList(Shape::unranked())};
    size_t count = select(at < 0, at + rank, at).getConstant();
    return {Facts::ofSizes(ArrayRef<Dim>(shape).take_front(count)),
            Facts::ofSizes(ArrayRef<Dim>(shape).drop_front(count))};
  });
}

static void reduceRule(ReduceOp op, RuleContext &context) {
  // The loop is unrolled, so skip a nested one to avoid exponential work.
  Shape shape = readShape(context, op.getShape());
  if (!shape.hasRank() || op->getParentOfType<ReduceOp>())
    return declaredTypesRule(op, context);
  std::vector<Facts> carried;
  for (Value initial : op.getInitVals())
    carried.push_back(context.getFacts(initial));
  // Trial runs compute the results. One more run, with unknown arguments, then
  // records facts and conditions that hold for every iteration.
  for (auto [axis, extent] : llvm::enumerate(shape)) {
    carried.insert(carried.begin(),
                   {Facts::ofSize(int64_t(axis)), Facts::ofSize(extent)});
    RegionRun trial;
    trial.isTrial = true;
    auto yielded = context.runRegion(op.getRegion(), carried, trial);
    if (!yielded)
      return declaredTypesRule(op, context);
    carried = std::move(*yielded);
  }
  RegionRun anyRun;
  anyRun.when = shape.empty() ? false : Predicate::unknown();
  std::vector<Facts> unknown;
  for (Type type : op.getRegion().getArgumentTypes())
    unknown.push_back(getTypeFacts(type));
  context.runRegion(op.getRegion(), unknown, anyRun);
  for (Facts &result : carried)
    context.addFacts(std::move(result));
}

static void requireRule(CstrRequireOp op, RuleContext &context) {
  context.require(context.getTruth(op.getPred()), Label::Asserted, op.getMsg());
  declaredTypesRule(op, context);
}

static void constWitnessRule(ConstWitnessOp op, RuleContext &context) {
  context.requireForAnyData(op.getPassing(), "it is a constraint that fails");
  declaredTypesRule(op, context);
}

void shapecalc::registerShapeDialectShapeRuleExternalModels(
    DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, ShapeDialect *) {
    attachShapeRule<arithmeticRule, AddOp, DivOp, MulOp>(*context);
    attachShapeRule<combinationRule<broadcast>, BroadcastOp>(*context);
    attachShapeRule<combinationRule<requireEqual>, AnyOp, MeetOp>(*context);
    attachShapeRule<combinationRule<takeExtreme>, MaxOp, MinOp>(*context);
    attachShapeRule<concatRule, ConcatOp>(*context);
    attachShapeRule<constShapeRule, ConstShapeOp>(*context);
    attachShapeRule<constSizeRule, ConstSizeOp>(*context);
    attachShapeRule<constWitnessRule, ConstWitnessOp>(*context);
    attachShapeRule<constraintRule<broadcast>, CstrBroadcastableOp>(*context);
    attachShapeRule<constraintRule<requireEqual>, CstrEqOp>(*context);
    attachShapeRule<declaredTypesRule, AssumingAllOp>(*context);
    attachShapeRule<extentRule, DimOp, GetExtentOp>(*context);
    attachShapeRule<forwardRule, DebugPrintOp, FromExtentTensorOp,
                    SizeToIndexOp, ToExtentTensorOp>(*context);
    attachShapeRule<fromExtentsRule, FromExtentsOp>(*context);
    attachShapeRule<indexToSizeRule, IndexToSizeOp>(*context);
    attachShapeRule<numElementsRule, NumElementsOp>(*context);
    attachShapeRule<rankRule, RankOp>(*context);
    attachShapeRule<reduceRule, ReduceOp>(*context);
    attachShapeRule<requireRule, CstrRequireOp>(*context);
    attachShapeRule<shapeOfRule, ShapeOfOp>(*context);
    attachShapeRule<splitAtRule, SplitAtOp>(*context);
    attachShapeRule<testRule<broadcast>, IsBroadcastableOp>(*context);
    attachShapeRule<testRule<requireEqual>, ShapeEqOp>(*context);
  });
}
