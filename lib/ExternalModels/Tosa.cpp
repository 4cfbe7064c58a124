//===- Tosa.cpp - Shape rules of TOSA -------------------------------------===//
//
// These call the shared rules, and add TOSA's stricter conditions: no extent is
// 0, strides divide exactly, and broadcasting adds no axes.
//
//===----------------------------------------------------------------------===//

#include "Tosa.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/Tosa/IR/TargetEnv.h"
#include "shapecalc/ExternalModels/ExternalModels.h"
#include "shapecalc/Rules/Algebra.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::tosa_rules;
using namespace mlir::shapecalc::upstream;
using namespace mlir::tosa;

Shape tosa_rules::nonEmpty(Checks &checks, Shape shape, const char *role) {
  for (auto [axis, extent] : llvm::enumerate(shape))
    checks.require(extent >= 1, Label::ExtentPositive, role, axis, extent);
  return shape;
}

Shape tosa_rules::read(RuleContext &context, Value tensor, const char *role,
                       std::optional<size_t> rank) {
  Shape shape = context.getShape(tensor);
  if (rank)
    shape = context.withRank(shape, *rank, role);
  // Without a rank, "no extent is 0" can't be expressed.
  if (!shape.hasRank())
    context.giveUp();
  return nonEmpty(context, shape, role);
}

SmallVector<Shape> tosa_rules::readAtOneRank(RuleContext &context,
                                             ValueRange tensors) {
  std::optional<size_t> rank;
  for (const Shape &shape : context.getShapes(tensors))
    if (!rank && shape.hasRank())
      rank = shape.size();
  SmallVector<Shape> shapes;
  for (Value tensor : tensors)
    shapes.push_back(read(context, tensor, "every operand", rank));
  return shapes;
}

void tosa_rules::requireScalars(RuleContext &context, ValueRange tensors) {
  for (Value tensor : tensors)
    context.same(read(context, tensor, "a scalar operand", 1)[0], 1,
                 Label::ExtentExpected, "a scalar operand", 0);
}

SmallVector<Dim> tosa_rules::readList(RuleContext &context, Value list) {
  size_t length = cast<shapeType>(list.getType()).getRank();
  SmallVector<Dim> entries =
      readSizes(context, list).value_or(SmallVector<Dim, 4>());
  entries.resize(length, Dim::unknown());
  return entries;
}

void tosa_rules::requireInRange(Checks &checks, const char *what, Dim least,
                                Dim most, Dim value) {
  checks.require(value >= least && value <= most, Label::InRange, what, least,
                 most, value);
}

static unsigned getElementBits(Type tensor) {
  Type element = getElementTypeOrSelf(tensor);
  if (auto quantized = dyn_cast<quant::QuantizedType>(element))
    element = quantized.getStorageType();
  // The elements of block-scaled formats that aren't builtin types take a byte.
  return element.isIntOrFloat() ? element.getIntOrFloatBitWidth() : 8;
}

bool tosa_rules::isAtLevel8K(Operation *op) {
  TargetEnvAttr target = lookupTargetEnv(op);
  return target && target.getLevel() == Level::eightK;
}

void tosa_rules::requireLevel(Operation *op, RuleContext &context) {
  if (!isAtLevel8K(op))
    return;
  auto limit = [&](Type type, const Shape &shape) {
    if (!isa<TensorType>(type))
      return;
    context.require(shape.getRank() <= TOSA_LEVEL_EIGHTK.MAX_RANK,
                    Label::MaxRank, "a tensor at level 8K",
                    TOSA_LEVEL_EIGHTK.MAX_RANK, shape.getRank());
    requireInRange(context, "a tensor's bytes at level 8K", 0,
                   (int64_t(1) << TOSA_LEVEL_EIGHTK.MAX_LOG2_SIZE) - 1,
                   shape.getElementCount() *
                       std::max<int64_t>(getElementBits(type) / 8, 1));
  };
  for (Value operand : op->getOperands())
    limit(operand.getType(), context.getShape(operand));
  for (auto [type, result] :
       llvm::zip(op->getResultTypes(), context.getResults()))
    limit(type, result.shape);
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

/// Operands after the first `Count` are zero points and shifts.
template <size_t Count>
static Shape elementwiseRule(Operation *op, RuleContext &context) {
  requireScalars(context, op->getOperands().drop_front(Count));
  return rules::elementwise(
      context, readAtOneRank(context, op->getOperands().take_front(Count)));
}

/// Also folds single integers, from which loops and branches compute their
/// conditions.
template <Number::Op Kind>
static void arithmeticRule(Operation *op, RuleContext &context) {
  Shape shape =
      rules::elementwise(context, readAtOneRank(context, op->getOperands()));
  Value lhs = op->getOperands().front(), rhs = op->getOperands().back();
  if (!holdsIntegers(lhs) || !shape.getElementCount().is(1))
    return context.addResult(shape);
  Facts result(shape, getTypeFacts(op->getResult(0).getType()).type);
  Number value =
      Number::apply(context, Kind, readIndex(context, lhs).value,
                    readIndex(context, rhs).value, context.getFacts(lhs).type);
  if (value.getInteger().isConstant()) {
    result.elements = {value};
    result.origin = Origin::Constants;
  }
  context.addFacts(std::move(result));
}

static void identityRule(IdentityOp op, RuleContext &context) {
  addMoved(context, op.getInput1(), read(context, op.getInput1()),
           Keeps::AllInOrder);
}

static void castRule(CastOp op, RuleContext &context) {
  Facts result(read(context, op.getInput()), getTypeFacts(op.getType()).type);
  if (context.getFacts(op.getInput()).origin == Origin::Input)
    result.origin = Origin::Input;
  context.addFacts(std::move(result));
}

static Shape tableRule(TableOp op, RuleContext &context) {
  bool isInterpolated = getElementBits(op.getInput1().getType()) == 16;
  context.same(read(context, op.getTable(), "the table", 1)[0],
               isInterpolated ? 513 : 256, Label::ExtentExpected, "the table",
               0);
  return read(context, op.getInput1());
}

static Shape rescaleRule(RescaleOp op, RuleContext &context) {
  Shape shape = read(context, op.getInput());
  requireScalars(context, {op.getInputZp(), op.getOutputZp()});
  Dim one = 1;
  if (op.getPerChannel() &&
      !context.require(shape.getRank() >= 1, Label::MinRank, "the input", 1, 0))
    return shape;
  if (!shape.hasRank() && op.getPerChannel())
    return shape;
  Dim &channels = op.getPerChannel() ? shape.back() : one;
  for (auto [list, role] :
       {std::pair<Value, const char *>(op.getMultiplier(), "the multiplier"),
        {op.getShift(), "the shift"}})
    channels = context.same(read(context, list, role, 1)[0], channels,
                            Label::ExtentExpected, role, 0);
  return shape;
}

static Shape matmulRule(MatMulOp op, RuleContext &context) {
  Shape lhs = read(context, op.getA(), "the left operand", 3);
  Shape rhs = read(context, op.getB(), "the right operand", 3);
  requireScalars(context, {op.getAZp(), op.getBZp()});
  lhs[0] = rhs[0] = context.same(lhs[0], rhs[0], Label::ExtentsMatch, 0);
  return rules::matmul(context, lhs, rhs);
}

/// The shape of the scales of `data`, which has one for each block of its last
/// axis.
static Shape getScaleShape(Checks &checks, Shape data, BlockSize blockSize) {
  if (!checks.require(data.getRank() >= 1, Label::MinRank, "the data", 1, 0) ||
      !data.hasRank())
    return Shape::unranked();
  int64_t block = BlockSizeAttr::getBlockSizeValue(blockSize);
  checks.require(mod(data.back(), block) == 0, Label::Divisible, "the data",
                 data.size() - 1, data.back(), block);
  data.back() = floorDiv(data.back(), block);
  return data;
}

static Shape readBlockScaled(RuleContext &context, Value data, Value scales,
                             BlockSize blockSize,
                             std::optional<size_t> rank = std::nullopt) {
  Shape shape = read(context, data, "the data", rank);
  Shape expected = getScaleShape(context, shape, blockSize);
  if (expected.hasRank())
    for (auto [axis, extent] :
         llvm::enumerate(read(context, scales, "the scales", expected.size())))
      context.same(extent, expected[axis], Label::ExtentExpected, "the scales",
                   axis);
  return shape;
}

static Shape fromBlockScaledRule(CastFromBlockScaledOp op,
                                 RuleContext &context) {
  return readBlockScaled(context, op.getInputData(), op.getInputScale(),
                         op.getBlockSize());
}

static void toBlockScaledRule(CastToBlockScaledOp op, RuleContext &context) {
  Shape data = read(context, op.getInputData());
  context.addResult(data);
  context.addResult(getScaleShape(context, data, op.getBlockSize()));
}

/// The right operand is transposed, and only its batch may be broadcast.
static Shape blockScaledMatmulRule(MatmulTBlockScaledOp op,
                                   RuleContext &context) {
  Shape lhs = readBlockScaled(context, op.getAData(), op.getAScale(),
                              op.getBlockSize(), 3);
  Shape rhs = readBlockScaled(context, op.getBData(), op.getBScale(),
                              op.getBlockSize(), 3);
  context.require(rhs[0] == lhs[0] || rhs[0] == 1, Label::BroadcastTo, 0,
                  rhs[0], lhs[0]);
  return rules::matmul(context, lhs, {lhs[0], rhs[2], rhs[1]});
}

template <bool KeepDims>
static Shape reduceRule(Operation *op, RuleContext &context) {
  int64_t axis = op->getAttrOfType<IntegerAttr>("axis").getInt();
  return rules::reduce(context, read(context, op->getOperand(0)),
                       {SmallVector<int64_t>{axis}, KeepDims});
}

static void attachRules(MLIRContext *context, TosaDialect *) {
  attach<elementwiseRule<1>, AbsOp, BitwiseNotOp, CeilOp, ClampOp, ClzOp, CosOp,
         ErfOp, ExpOp, FloorOp, LogOp, NegateOp, ReciprocalOp, RsqrtOp,
         SigmoidOp, SinOp, TanhOp>(*context);
  attach<elementwiseRule<2>, ArithmeticRightShiftOp, BitwiseAndOp, BitwiseOrOp,
         BitwiseXorOp, IntDivOp, LogicalLeftShiftOp, LogicalRightShiftOp,
         LogicalXorOp, MaximumOp, MinimumOp, MulOp, PowOp>(*context);
  attach<arithmeticRule<Number::Op::Add>, AddOp>(*context);
  attach<arithmeticRule<Number::Op::And>, LogicalAndOp>(*context);
  attach<arithmeticRule<Number::Op::Equal>, EqualOp>(*context);
  attach<arithmeticRule<Number::Op::Greater>, GreaterOp>(*context);
  attach<arithmeticRule<Number::Op::GreaterOrEqual>, GreaterEqualOp>(*context);
  attach<arithmeticRule<Number::Op::Not>, LogicalNotOp>(*context);
  attach<arithmeticRule<Number::Op::Or>, LogicalOrOp>(*context);
  attach<arithmeticRule<Number::Op::Sub>, SubOp>(*context);
  attach<elementwiseRule<3>, SelectOp>(*context);
  attach<reduceRule</*KeepDims=*/true>, ReduceAllOp, ReduceAnyOp, ReduceMaxOp,
         ReduceMinOp, ReduceProductOp, ReduceSumOp>(*context);
  attach<reduceRule</*KeepDims=*/false>, ArgMaxOp>(*context);
  attach<blockScaledMatmulRule, MatmulTBlockScaledOp>(*context);
  attach<castRule, CastOp>(*context);
  attach<fromBlockScaledRule, CastFromBlockScaledOp>(*context);
  attach<identityRule, IdentityOp>(*context);
  attach<matmulRule, MatMulOp>(*context);
  attach<rescaleRule, RescaleOp>(*context);
  attach<tableRule, TableOp>(*context);
  attach<toBlockScaledRule, CastToBlockScaledOp>(*context);
  attachControlFlowRules(*context);
  attachListRules(*context);
  attachMovementRules(*context);
  attachWindowRules(*context);
}

void shapecalc::registerTosaShapeRuleExternalModels(DialectRegistry &registry) {
  registry.addExtension(attachRules);
}
