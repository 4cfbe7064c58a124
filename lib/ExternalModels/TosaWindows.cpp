//===- TosaWindows.cpp - Shape rules of TOSA's ops on images --------------===//

#include "Tosa.h"
#include "mlir/Dialect/Tosa/IR/TargetEnv.h"
#include "shapecalc/Rules/Convolution.h"
#include "shapecalc/Rules/Image.h"
#include "shapecalc/Rules/Resizing.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::tosa_rules;
using namespace mlir::tosa;

static void requireKernelLevel(Operation *op, Checks &checks, Dim span) {
  if (isAtLevel8K(op))
    requireInRange(checks, "a kernel at level 8K", 1,
                   TOSA_LEVEL_EIGHTK.MAX_KERNEL, span);
}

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
  requireScalars(context, {op.getInputZp(), op.getWeightZp()});
  for (auto [axis, dilation] : llvm::enumerate(options.dilations))
    requireKernelLevel(op, context, filter[axis + 1] * dilation);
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

/// For shapes, the filter `[KH, KW, C, M]` acts as `C * M` filters on one
/// channel.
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
  requireScalars(context, {op.getInputZp(), op.getWeightZp()});
  Shape result = rules::convTranspose(context, input, filter, std::nullopt,
                                      getOptions(op.getStride()));
  SmallVector<Padding> ends = pairUp(op.getOutPad());
  for (auto [axis, end] : llvm::enumerate(ends)) {
    requireKernelLevel(op, context, filter[axis + 1]);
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
  requireScalars(context, op->getOperands().drop_front());
  WindowOptions options = getOptions(op.getStride(), op.getPad());
  options.window.assign(op.getKernel().begin(), op.getKernel().end());
  Shape result = rules::pool(context, input, options);
  requireExactStrides(context, input, options.window, options);
  return result;
}

/// The specification has these limits at every level, so that the arithmetic
/// of a resize fits 32 bits.
static void requireResizeLimits(Checks &checks, Dim numerator, Dim denominator,
                                Dim offset, Dim border) {
  requireInRange(checks, "the scale's numerator", 1, 2048, numerator);
  requireInRange(checks, "the scale's denominator", 1, numerator * 16 - 1,
                 denominator);
  requireInRange(checks, "the offset", -numerator, numerator * 16 - 1, offset);
  requireInRange(checks, "the border", numerator * -16, numerator - 1, border);
}

static Shape resizeRule(ResizeOp op, RuleContext &context) {
  constexpr int64_t maxExtent = 16383;
  Shape shape = read(context, op.getInput(), "the input", 4);
  Shape declared = getTypeShape(op.getType());
  SmallVector<Dim> scale = readList(context, op.getScale());
  SmallVector<Dim> offsets = readList(context, op.getOffset());
  SmallVector<Dim> borders = readList(context, op.getBorder());
  for (auto [axis, offset, border] : llvm::enumerate(offsets, borders)) {
    Dim &extent = shape[axis + 1];
    Dim numerator = scale[2 * axis], step = scale[2 * axis + 1];
    requireResizeLimits(context, numerator, step, offset, border);
    requireInRange(context, "an extent to resize", 1, maxExtent, extent);
    // Unlike the specification, MLIR lets an extent of 1 resize to any static
    // size.
    Dim stated = declared.hasRank() ? declared[axis + 1] : Dim::unknown();
    Predicate stretches = stated.isConstant() && extent == 1;
    Dim travel = (extent - 1) * numerator - offset + border;
    context.require(stretches || mod(travel, step) == 0, Label::Divisible,
                    "the scaled input", AxisName::spatial(axis, 2), travel,
                    step);
    extent = select(stretches, stated, floorDiv(travel, step) + 1);
    requireInRange(context, "a resized extent", 1, maxExtent, extent);
  }
  return shape;
}

/// `[N, H, W]`, where `H` and `W` are powers of two.
static Shape readSignal(Operation *op, RuleContext &context) {
  Shape shape = read(context, op->getOperand(0), "the input", 3);
  for (size_t axis : {1, 2}) {
    requireKernelLevel(op, context, shape[axis]);
    // No level allows a kernel of 2^31.
    auto powers = llvm::map_to_vector(llvm::seq(31), [&](int exponent) {
      return shape[axis] == int64_t(1) << exponent;
    });
    context.require(Predicate::any(powers), Label::PowerOfTwo, "the input",
                    axis, shape[axis]);
  }
  if (Resolution *resolution = context.getResolution())
    resolution->multiplyAdds = Dim::unknown();
  return shape;
}

static void fftRule(FFT2dOp op, RuleContext &context) {
  Shape shape = readSignal(op, context);
  Shape imaginary = read(context, op.getInputImag(), "the imaginary part", 3);
  for (auto [axis, extent] : llvm::enumerate(shape))
    extent = context.same(extent, imaginary[axis], Label::ExtentsMatch, axis);
  context.addResult(shape);
  context.addResult(shape);
}

static void realFFTRule(RFFT2dOp op, RuleContext &context) {
  Shape shape = readSignal(op, context);
  shape[2] = floorDiv(shape[2], 2) + 1;
  context.addResult(shape);
  context.addResult(shape);
}

void tosa_rules::attachWindowRules(MLIRContext &context) {
  attach<convRule<Conv2DOp>, Conv2DOp>(context);
  attach<convRule<Conv3DOp>, Conv3DOp>(context);
  attach<depthwiseConvRule, DepthwiseConv2DOp>(context);
  attach<fftRule, FFT2dOp>(context);
  attach<poolRule<AvgPool2dOp>, AvgPool2dOp>(context);
  attach<poolRule<MaxPool2dOp>, MaxPool2dOp>(context);
  attach<realFFTRule, RFFT2dOp>(context);
  attach<resizeRule, ResizeOp>(context);
  attach<transposeConvRule, TransposeConv2DOp>(context);
}
