//===- Tosa.cpp - Shape rules of TOSA -------------------------------------===//
//
// These are the shared rules under TOSA's stricter conditions: no extent is 0,
// strides divide exactly, and broadcasting adds no axes.
//
//===----------------------------------------------------------------------===//

#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "shapecalc/ExternalModels/ExternalModels.h"
#include "shapecalc/Interfaces/AttachShapeRule.h"
#include "shapecalc/Rules/Algebra.h"
#include "shapecalc/Rules/Convolution.h"
#include "shapecalc/Rules/Image.h"
#include "shapecalc/Rules/Indexing.h"
#include "shapecalc/Rules/Joining.h"
#include "shapecalc/Rules/Reshaping.h"
#include "shapecalc/Rules/Resizing.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::tosa;

static Shape nonEmpty(Checks &checks, Shape shape, const char *role) {
  for (auto [axis, extent] : llvm::enumerate(shape))
    checks.require(extent >= 1, Label::ExtentPositive, role, axis, extent);
  return shape;
}

static Shape read(RuleContext &context, Value tensor,
                  const char *role = "the input",
                  std::optional<size_t> rank = std::nullopt) {
  Shape shape = context.getShape(tensor);
  return nonEmpty(context, rank ? context.withRank(shape, *rank, role) : shape,
                  role);
}

/// The entries of a `!tosa.shape`.
static SmallVector<Dim> readList(Value list) {
  auto constant = list.getDefiningOp<ConstShapeOp>();
  if (!constant)
    return SmallVector<Dim>(cast<shapeType>(list.getType()).getRank(),
                            Dim::unknown());
  return llvm::to_vector_of<Dim>(constant.getValues().getValues<int64_t>());
}

/// For the lists in which MLIR lets -1 stand for an entry that is not known.
static SmallVector<Dim> readPartialList(Value list) {
  return llvm::map_to_vector(readList(list), [](Dim entry) {
    return entry.is(-1) ? Dim::unknown() : entry;
  });
}

template <typename Range> static SmallVector<Padding> pairUp(Range &&ends) {
  SmallVector<Padding> padding;
  for (size_t low = 0; low + 1 < ends.size(); low += 2)
    padding.emplace_back(ends[low], ends[low + 1]);
  return padding;
}

//===----------------------------------------------------------------------===//
// Windows
//===----------------------------------------------------------------------===//

static WindowOptions getOptions(ArrayRef<int64_t> strides,
                                ArrayRef<int64_t> padding = {},
                                ArrayRef<int64_t> dilations = {}) {
  WindowOptions options;
  options.strides.assign(strides.begin(), strides.end());
  options.padding = pairUp(padding);
  options.dilations.assign(dilations.begin(), dilations.end());
  options.dataLayout = strides.size() == 3 ? "NDHWC" : "NHWC";
  options.kernelLayout = strides.size() == 3 ? "ODHWI" : "OHWI";
  return options;
}

/// The last window must end where the padded input does.
static void requireExactStrides(Checks &checks, const Shape &input,
                                ArrayRef<Dim> window,
                                const WindowOptions &options) {
  for (auto [axis, stride, ends] :
       llvm::enumerate(options.strides, options.padding)) {
    WindowAxis sliding;
    sliding.window = window[axis];
    sliding.dilation = options.dilations.empty() ? 1 : options.dilations[axis];
    Dim travel = input[axis + 1] + ends.low + ends.high - sliding.getSpan();
    checks.require(mod(travel, stride) == 0, Label::Divisible,
                   "the window's travel",
                   AxisName::spatial(axis, window.size()), travel, stride);
  }
}

/// A bias has one element, or one for each channel.
static Shape addBias(RuleContext &context, Shape result, Value bias) {
  Dim size = read(context, bias, "the bias", 1)[0];
  if (!result.hasRank())
    return result;
  Dim &channels = result.back();
  context.require(size == channels || size == 1, Label::BiasSize, channels,
                  size);
  if ((size != 1).isTrue())
    channels = Checks::getBetterKnown(channels, size);
  return result;
}

template <typename Op>
static Shape convolve(Op op, RuleContext &context, const Shape &input,
                      const Shape &filter) {
  WindowOptions options =
      getOptions(op.getStride(), op.getPad(), op.getDilation());
  Shape result = rules::conv(context, input, filter, std::nullopt, options);
  requireExactStrides(context, input,
                      ArrayRef<Dim>(filter).drop_front().drop_back(), options);
  return addBias(context, result, op.getBias());
}

template <typename Op> static Shape convRule(Op op, RuleContext &context) {
  size_t rank = op.getStride().size() + 2;
  Shape input = read(context, op.getInput(), "the input", rank);
  return convolve(op, context, input,
                  read(context, op.getWeight(), "the filter", rank));
}

/// `[KH, KW, C, M]` has the shape of `C * M` filters on a single channel.
static Shape depthwiseConvRule(DepthwiseConv2DOp op, RuleContext &context) {
  Shape input = read(context, op.getInput(), "the input", 4);
  Shape filter = read(context, op.getWeight(), "the filter", 4);
  Dim channels = context.same(input[3], filter[2], Label::ChannelsMatch);
  input[3] = 1;
  return convolve(op, context, input,
                  {channels * filter[3], filter[0], filter[1], 1});
}

static Shape transposeConvRule(TransposeConv2DOp op, RuleContext &context) {
  Shape input = read(context, op.getInput(), "the input", 4);
  Shape filter = read(context, op.getWeight(), "the filter", 4);
  Shape result = rules::convTranspose(context, input, filter, std::nullopt,
                                      getOptions(op.getStride()));
  SmallVector<Padding> ends = pairUp(op.getOutPad());
  for (auto [axis, end] : llvm::enumerate(ends)) {
    Dim crop = -min(end.low, end.high);
    context.require(crop < filter[axis + 1], Label::LiesInside,
                    "what 'out_pad' crops of the filter",
                    AxisName::spatial(axis, 2), crop + 1, filter[axis + 1]);
  }
  result = rules::pad(context, result, {0, ends[0], ends[1], 0},
                      rules::PadMode::Constant);
  return addBias(context, nonEmpty(context, result, "the result"),
                 op.getBias());
}

template <typename Op> static Shape poolRule(Op op, RuleContext &context) {
  Shape input = read(context, op.getInput(), "the input", 4);
  WindowOptions options = getOptions(op.getStride(), op.getPad());
  options.window.assign(op.getKernel().begin(), op.getKernel().end());
  Shape result = rules::pool(context, input, options);
  requireExactStrides(context, input, options.window, options);
  return result;
}

static Shape resizeRule(ResizeOp op, RuleContext &context) {
  Shape shape = read(context, op.getInput(), "the input", 4);
  Shape declared = getTypeShape(op.getType());
  SmallVector<Dim> scale = readList(op.getScale());
  for (auto [axis, offset, border] :
       llvm::enumerate(readList(op.getOffset()), readList(op.getBorder()))) {
    Dim &extent = shape[axis + 1];
    // Beyond the specification, MLIR stretches one element to any static size.
    if (extent.is(1) && declared.hasRank() && declared[axis + 1].isConstant()) {
      extent = declared[axis + 1];
      continue;
    }
    Dim travel = (extent - 1) * scale[2 * axis] - offset + border;
    Dim step = scale[2 * axis + 1];
    context.require(mod(travel, step) == 0, Label::Divisible,
                    "the scaled input", AxisName::spatial(axis, 2), travel,
                    step);
    extent = floorDiv(travel, step) + 1;
  }
  return nonEmpty(context, shape, "the result");
}

//===----------------------------------------------------------------------===//
// Arithmetic
//===----------------------------------------------------------------------===//

/// Gives all of `tensors` the rank of the first that has one.
static SmallVector<Shape> readAtOneRank(RuleContext &context,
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

/// Operands after the first `Count` are zero points, shifts and tables.
template <size_t Count>
static Shape elementwiseRule(Operation *op, RuleContext &context) {
  return rules::elementwise(
      context, readAtOneRank(context, op->getOperands().take_front(Count)));
}

static Shape rescaleRule(RescaleOp op, RuleContext &context) {
  Shape shape = read(context, op.getInput());
  Dim one = 1;
  if (op.getPerChannel() &&
      !context.require(shape.getRank() >= 1, Label::MinRank, "the input", 1, 0))
    return shape;
  if (op.getPerChannel() && !shape.hasRank()) {
    context.giveUp();
    return shape;
  }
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
  lhs[0] = rhs[0] = context.same(lhs[0], rhs[0], Label::ExtentsMatch, 0);
  return rules::matmul(context, lhs, rhs);
}

template <bool KeepDims>
static Shape reduceRule(Operation *op, RuleContext &context) {
  int64_t axis = op->getAttrOfType<IntegerAttr>("axis").getInt();
  return rules::reduce(context, read(context, op->getOperand(0)),
                       {SmallVector<int64_t>{axis}, KeepDims});
}

//===----------------------------------------------------------------------===//
// Data movement
//===----------------------------------------------------------------------===//

static Shape concatRule(ConcatOp op, RuleContext &context) {
  return rules::concat(context, readAtOneRank(context, op.getInput1()),
                       op.getAxisAttr().getInt());
}

static Shape padRule(PadOp op, RuleContext &context) {
  SmallVector<Padding> padding = pairUp(readPartialList(op.getPadding()));
  for (auto [axis, ends] : llvm::enumerate(padding))
    for (Dim end : {ends.low, ends.high})
      context.require(end >= 0, Label::EntryNonNegative, "padding", axis, end);
  return rules::pad(context,
                    read(context, op.getInput1(), "the input", padding.size()),
                    padding, rules::PadMode::Constant);
}

static Shape reshapeRule(ReshapeOp op, RuleContext &context) {
  return nonEmpty(context,
                  rules::reshape(context, read(context, op.getInput1()),
                                 readList(op.getShape())),
                  "the result");
}

static Shape reverseRule(ReverseOp op, RuleContext &context) {
  return rules::flip(context, read(context, op.getInput1()),
                     op.getAxisAttr().getInt());
}

static Shape sliceRule(SliceOp op, RuleContext &context) {
  SmallVector<Dim> starts = readPartialList(op.getStart());
  Shape sizes = ArrayRef<Dim>(readList(op.getSize()));
  Shape input = read(context, op.getInput1(), "the input", starts.size());
  for (auto [size, start, extent] : llvm::zip(sizes, starts, input))
    if (size.is(-1))
      size = extent - start;
  // The result lies where it could be inserted again.
  rules::insertSlice(context, sizes, input, starts);
  return nonEmpty(context, sizes, "the result");
}

static Shape tileRule(TileOp op, RuleContext &context) {
  SmallVector<Dim> repeats = readPartialList(op.getMultiples());
  Shape input = read(context, op.getInput1(), "the input", repeats.size());
  return nonEmpty(context, rules::tile(context, input, repeats), "the result");
}

static Shape transposeRule(TransposeOp op, RuleContext &context) {
  auto permutation = llvm::to_vector_of<int64_t>(op.getPerms());
  Shape input = read(context, op.getInput1(), "the input", permutation.size());
  return rules::transpose(context, input, permutation);
}

/// `[N, K, C]` and `[N, W]` give `[N, W, C]`.
static Shape gatherRule(Operation *op, RuleContext &context) {
  Shape values = read(context, op->getOperand(0), "the values", 3);
  Shape indices = read(context, op->getOperand(1), "the indices", 2);
  return {context.same(values[0], indices[0], Label::ExtentsMatch, 0),
          indices[1], values[2]};
}

/// The input is what `gather` would give, and no index may repeat.
static Shape scatterRule(ScatterOp op, RuleContext &context) {
  Shape part = gatherRule(op, context);
  Shape input = read(context, op.getInput(), "the input", 3);
  for (auto [axis, extent] : llvm::enumerate(part))
    extent = context.same(extent, input[axis], Label::ExtentsMatch, axis);
  Dim rows = read(context, op.getValuesIn(), "the values", 3)[1];
  return rules::insertSlice(context, part, {part[0], rows, part[2]}, {0, 0, 0});
}

static void attachRules(MLIRContext *context, TosaDialect *) {
  attachShapeRule<elementwiseRule<1>, AbsOp, BitwiseNotOp, CastOp, CeilOp,
                  ClampOp, ClzOp, CosOp, ErfOp, ExpOp, FloorOp, IdentityOp,
                  LogOp, LogicalNotOp, NegateOp, ReciprocalOp, RsqrtOp,
                  SigmoidOp, SinOp, TableOp, TanhOp>(*context);
  attachShapeRule<elementwiseRule<2>, AddOp, ArithmeticRightShiftOp,
                  BitwiseAndOp, BitwiseOrOp, BitwiseXorOp, EqualOp,
                  GreaterEqualOp, GreaterOp, IntDivOp, LogicalAndOp,
                  LogicalLeftShiftOp, LogicalOrOp, LogicalRightShiftOp,
                  LogicalXorOp, MaximumOp, MinimumOp, MulOp, PowOp, SubOp>(
      *context);
  attachShapeRule<elementwiseRule<3>, SelectOp>(*context);
  attachShapeRule<reduceRule</*KeepDims=*/true>, ReduceAllOp, ReduceAnyOp,
                  ReduceMaxOp, ReduceMinOp, ReduceProductOp, ReduceSumOp>(
      *context);
  attachShapeRule<reduceRule</*KeepDims=*/false>, ArgMaxOp>(*context);
  attachShapeRule<concatRule, ConcatOp>(*context);
  attachShapeRule<convRule<Conv2DOp>, Conv2DOp>(*context);
  attachShapeRule<convRule<Conv3DOp>, Conv3DOp>(*context);
  attachShapeRule<depthwiseConvRule, DepthwiseConv2DOp>(*context);
  attachShapeRule<gatherRule, GatherOp>(*context);
  attachShapeRule<matmulRule, MatMulOp>(*context);
  attachShapeRule<padRule, PadOp>(*context);
  attachShapeRule<poolRule<AvgPool2dOp>, AvgPool2dOp>(*context);
  attachShapeRule<poolRule<MaxPool2dOp>, MaxPool2dOp>(*context);
  attachShapeRule<rescaleRule, RescaleOp>(*context);
  attachShapeRule<reshapeRule, ReshapeOp>(*context);
  attachShapeRule<resizeRule, ResizeOp>(*context);
  attachShapeRule<reverseRule, ReverseOp>(*context);
  attachShapeRule<scatterRule, ScatterOp>(*context);
  attachShapeRule<sliceRule, SliceOp>(*context);
  attachShapeRule<tileRule, TileOp>(*context);
  attachShapeRule<transposeConvRule, TransposeConv2DOp>(*context);
  attachShapeRule<transposeRule, TransposeOp>(*context);
}

void shapecalc::registerTosaShapeRuleExternalModels(DialectRegistry &registry) {
  registry.addExtension(attachRules);
}
