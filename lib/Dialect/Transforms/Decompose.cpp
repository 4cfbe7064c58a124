//===- Decompose.cpp - Convolutions as simpler ops ------------------------===//

#include "Decomposer.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "shapecalc/Dialect/IR/Shapecalc.h"
#include "shapecalc/Dialect/Transforms/Passes.h"
#include "shapecalc/Dialect/Transforms/ToomCook.h"
#include "shapecalc/Rules/Convolution.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

namespace mlir::shapecalc {
#define GEN_PASS_DEF_DECOMPOSEPASS
#include "shapecalc/Dialect/Transforms/Passes.h.inc"
} // namespace mlir::shapecalc

using namespace mlir;
using namespace mlir::shapecalc;

//===----------------------------------------------------------------------===//
// im2col
//===----------------------------------------------------------------------===//

/// The filter as a matrix whose rows are in the order of the columns' elements.
static Value createFilterMatrix(Decomposer &conv, ConvOp op, Value bias) {
  auto getRowOrder = [&](const Layout &layout) {
    AxisOrder order = getAxisOrder(layout, conv.spatialRank + 2);
    llvm::erase(order, 0);
    return order;
  };
  Value filter = conv.filter;
  StringAttr layout = op.getKernelLayoutAttr();
  if (AxisOrder order = getRowOrder(conv.layouts.data);
      order != getRowOrder(conv.layouts.kernel)) {
    order.insert(order.begin(), 0);
    filter = conv.reorder(filter, conv.layouts.kernel, order);
    layout = conv.spellLayout("OI", order);
  }
  Type matrix = UnrankedTensorType::get(getElementTypeOrSelf(filter));
  return conv.create<FilterToMatrixOp>(matrix, filter, bias, conv.groups,
                                       layout);
}

static Value decomposeUsingIm2col(Decomposer &conv) {
  auto op = cast<ConvOp>(*conv.op);
  // The bias becomes one more row of the filter matrix, unless `out_dtype`
  // gives it a different type from the filter.
  bool biasIsRow = conv.bias && getElementTypeOrSelf(conv.bias) ==
                                    getElementTypeOrSelf(conv.filter);
  bool isGrouped = conv.groups > 1;
  Value matrix = createFilterMatrix(conv, op, biasIsRow ? conv.bias : Value());
  Value columns = conv.create<Im2colOp>(
      conv.input, conv.emit(conv.window), op.getSliding(), op.getRounding(),
      conv.groups, isGrouped ? ColumnLayout::NGLK : ColumnLayout::NLK,
      /*appendOnes=*/biasIsRow);
  Value image =
      conv.create<MatmulOp>(columns, matrix, op.getOutDtype().value_or(Type()));

  // The product is `[N, L, O]` or `[N, g, L, O/g]`.
  ImageOrder order(conv.layouts.out, conv.spatialRank);
  if (order.channelsLast && isGrouped)
    image = conv.transpose(image, {0, 2, 1, 3});
  else if (isGrouped)
    image = conv.transpose(image, {0, 1, 3, 2});
  else if (!order.channelsLast)
    image = conv.transpose(image, {0, 2, 1});
  image = conv.reshape(image, order.arrange(conv.resolved.logicalResult));
  if (conv.bias && !biasIsRow)
    image = conv.addBias(image, order);
  return conv.layOut(image, order);
}

//===----------------------------------------------------------------------===//
// winograd
//===----------------------------------------------------------------------===//

static std::optional<std::string> findWinogradObstacle(Decomposer &conv,
                                                       ArrayRef<int64_t> tile) {
  if (conv.groups != 1)
    return "it has groups";
  auto elements =
      dyn_cast<FloatType>(getElementTypeOrSelf(conv.op->getResult(0)));
  if (!elements)
    return "its result is not of floats";
  if (tile.size() != conv.spatialRank)
    return llvm::formatv("it has {0} spatial axes, but the tile has {1}",
                         conv.spatialRank, tile.size());

  double growth = 1;
  for (auto [axis, outputs] : llvm::zip_equal(conv.resolved.windows, tile)) {
    if (!axis.stride.is(1) || !axis.dilation.is(1))
      return "its strides and dilations are not all known to be 1";
    if (!axis.window.isConstant())
      return "its window is not static, so rounding errors have no bound";
    int64_t taps = axis.window.getConstant();
    if (outputs < 1 || outputs > maxWinogradPoints - taps + 1)
      return llvm::formatv(
          "a tile of {0} and a window of {1} do not take 1 to {2} points",
          outputs, taps, maxWinogradPoints);
    growth *= WinogradMatrices(outputs, taps).getErrorGrowth();
  }
  unsigned bits = elements.getFPMantissaWidth();
  if (double lost = std::log2(growth); 2 * lost > bits)
    return llvm::formatv("rounding could cost {0:F1} bits, which is more than "
                         "half of the {1} that {2} has",
                         lost, bits, Type(elements));
  return std::nullopt;
}

static Value decomposeUsingWinograd(Decomposer &conv, ArrayRef<int64_t> tile) {
  auto op = cast<ConvOp>(*conv.op);
  Type elements = getElementTypeOrSelf(op.getType());
  auto widen = [&](Value tensor) {
    if (getElementTypeOrSelf(tensor) == elements)
      return tensor;
    return conv.create<ElementwiseOp>(ElementwiseKind::Cast, tensor, elements);
  };
  Value filter = conv.create<WinogradTransformOp>(widen(conv.filter), tile,
                                                  op.getKernelLayoutAttr());
  Value input = widen(conv.input);
  SmallVector<OpFoldResult> window = conv.emit(conv.window);
  input = conv.create<WinogradTransformOp>(
      input, tile, window, op.getMixedPadding(), op.getPaddingMode(),
      op.getDataLayoutAttr());
  Value products = conv.create<MatmulOp>(input, filter);

  ImageOrder order(conv.layouts.out, conv.spatialRank);
  Value image = conv.create<WinogradTransformOp>(
      products, tile, window,
      conv.emit(ArrayRef<Dim>(conv.resolved.logicalResult).drop_front(2)),
      order.channelsLast ? conv.spellLayout("NC", order.axes) : nullptr);
  return conv.layOut(conv.bias ? conv.addBias(image, order) : image, order);
}

//===----------------------------------------------------------------------===//
// upsample
//===----------------------------------------------------------------------===//

/// A transposed convolution's filter `[C, O/g, k..]` as `[O, C/g, k..]`.
static Value exchangeChannels(Decomposer &conv) {
  AxisOrder logical = getAxisOrder(Layout(), conv.spatialRank + 2);
  Value filter = conv.reorder(conv.filter, conv.layouts.kernel, logical);
  if (conv.groups == 1)
    return filter;
  Shape shape = rules::exchangeFilterGroups(conv.filterShape, conv.groups);
  Shape grouped = shape;
  grouped[0] = conv.filterShape[0];
  grouped.insert(grouped.begin() + 1, conv.groups);
  AxisOrder groupFirst = getAxisOrder(Layout(), grouped.size());
  std::swap(groupFirst[0], groupFirst[1]);
  return conv.reshape(conv.transpose(conv.reshape(filter, grouped), groupFirst),
                      shape);
}

static Value decomposeUsingUpsample(Decomposer &conv) {
  auto spatialAxes =
      llvm::to_vector(llvm::seq<int64_t>(2, conv.spatialRank + 2));
  auto op = cast<ConvTransposeOp>(*conv.op);
  Sliding sliding = op.getSliding();
  StringAttr outLayout = op.getOutLayoutAttr();

  // Unblock the spatial axes first. Otherwise the padding of their last blocks
  // would be upsampled as part of the image.
  Value image = conv.input;
  const Layout &data = conv.layouts.data;
  if (llvm::any_of(spatialAxes,
                   [&](int64_t axis) { return data.getBlock(axis); })) {
    image =
        conv.reorder(image, data, getAxisOrder(Layout(), conv.spatialRank + 2));
    if (!outLayout)
      outLayout = sliding.dataLayout;
    sliding.dataLayout = {};
  }
  image = conv.create<DeconvUpsampleOp>(image, conv.emit(conv.window), sliding,
                                        op.getMixedOutputPadding(),
                                        op.getMixedOutputSize());
  Value filter = conv.create<FlipOp>(exchangeChannels(conv), spatialAxes);

  Sliding plain;
  plain.dilations = sliding.dilations;
  plain.dataLayout = sliding.dataLayout;
  return conv.create<ConvOp>(image, filter, conv.bias, plain, Rounding::Floor,
                             conv.groups,
                             /*kernelLayout=*/StringAttr(), outLayout,
                             op.getOutDtype().value_or(Type()));
}

//===----------------------------------------------------------------------===//
// Patterns and the pass
//===----------------------------------------------------------------------===//

namespace {
struct Decomposition : RewritePattern {
  /// Replaces the op, or leaves it and returns the reason.
  using Method = std::function<std::optional<std::string>(Decomposer &)>;

  Decomposition(MLIRContext *context, StringRef opName, Method method)
      : RewritePattern(opName, /*benefit=*/1, context),
        method(std::move(method)) {}

  LogicalResult matchAndRewrite(Operation *operation,
                                PatternRewriter &rewriter) const override {
    auto op = cast<SlidingWindowOpInterface>(operation);
    LocalShapes shapes(cast<ShapeRuleOpInterface>(operation));
    std::optional<std::string> obstacle =
        findMissingSizes(cast<ShapecalcOpInterface>(operation), shapes);
    if (!obstacle) {
      Decomposer decomposer(op, shapes, rewriter);
      obstacle = method(decomposer);
    }
    return obstacle ? rewriter.notifyMatchFailure(op, *obstacle) : success();
  }

  Method method;
};

struct DecomposePass : shapecalc::impl::DecomposePassBase<DecomposePass> {
  using Base::Base;
  void runOnOperation() override;
};
} // namespace

void shapecalc::populateIm2colDecompositionPatterns(
    RewritePatternSet &patterns) {
  patterns.add<Decomposition>(
      patterns.getContext(), ConvOp::getOperationName(), [](Decomposer &conv) {
        return conv.replaceOp(decomposeUsingIm2col(conv));
      });
}

void shapecalc::populateWinogradDecompositionPatterns(
    RewritePatternSet &patterns, ArrayRef<int64_t> tile) {
  patterns.add<Decomposition>(
      patterns.getContext(), ConvOp::getOperationName(),
      [given = tile.vec()](Decomposer &conv) {
        std::vector<int64_t> tile = given;
        if (given.size() == 1)
          tile.assign(conv.spatialRank, given.front());
        std::optional<std::string> obstacle = findWinogradObstacle(conv, tile);
        return obstacle ? obstacle
                        : conv.replaceOp(decomposeUsingWinograd(conv, tile));
      });
}

void shapecalc::populateUpsampleDecompositionPatterns(
    RewritePatternSet &patterns) {
  patterns.add<Decomposition>(
      patterns.getContext(), ConvTransposeOp::getOperationName(),
      [](Decomposer &conv) {
        return conv.replaceOp(decomposeUsingUpsample(conv));
      });
}

void DecomposePass::runOnOperation() {
  auto fail = [&](const Twine &message) {
    emitError(getOperation()->getLoc(), message);
    signalPassFailure();
  };
  if (!tile.empty() && method != "winograd")
    return fail("'tile' is only for 'using=winograd'");
  for (int64_t entry : tile)
    if (entry < 1)
      return fail("'tile' must be at least 1, but has " + Twine(entry));

  constexpr int64_t defaultTile = 2;
  RewritePatternSet patterns(&getContext());
  if (method == "im2col")
    populateIm2colDecompositionPatterns(patterns);
  else if (method == "winograd")
    populateWinogradDecompositionPatterns(
        patterns,
        tile.empty() ? ArrayRef(defaultTile) : ArrayRef<int64_t>(tile));
  else if (method == "upsample")
    populateUpsampleDecompositionPatterns(patterns);
  else
    return fail("'using' must be im2col, winograd or upsample");

  rewriteUsersFirst(getOperation(), std::move(patterns),
                    [&](Operation *op, StringRef reason) {
                      emitRemark(op->getLoc())
                          << "'" << op->getName()
                          << "' is not decomposed using " << method.getValue()
                          << ": " << reason;
                    });
}
