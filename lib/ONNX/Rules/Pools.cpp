//===- Pools.cpp - Pools, and their inverse -------------------------------===//

#include "Operands.h"
#include "Sliding.h"
#include "shapecalc/ONNX/Rules/RuleTable.h"
#include "shapecalc/Rules/Image.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

/// ONNX Runtime pools an empty tensor only if its batch is empty.
static void requireElements(Node &node, const Shape &image) {
  for (size_t axis = 1; axis < image.size(); ++axis)
    node.require(image[axis] >= 1 || image[0] == 0, Label::ExtentPositive,
                 "the input",
                 axis == 1 ? AxisName(1, 'C')
                           : AxisName::spatial(axis - 2, image.size() - 2),
                 image[axis]);
}

/// `extent >= least`, distributed over a `select`. Otherwise each pool in a
/// chain would nest the formula of the one before.
static Predicate isAtLeast(Dim extent, Dim least) {
  if (extent.getKind() != DimKind::Select)
    return extent >= least;
  Predicate condition = extent.getCondition();
  return (condition && extent.getOperands()[0] >= least) ||
         (!condition && extent.getOperands()[1] >= least);
}

/// ONNX Runtime's number of windows on an axis, given that of `rules::pool`.
///
/// `room` is the padded input minus the window, and may be negative. ONNX
/// Runtime divides it by the stride and rounds towards zero. So a window that
/// is too long by less than a stride still gives one output, and by less than
/// two strides gives an empty result.
static Dim roundTowardsZero(Node &node, const WindowAxis &axis, Dim room,
                            AxisName name) {
  node.require(room > axis.stride * -2, Label::WindowFits, name, axis.getSpan(),
               room + axis.getSpan());
  if (axis.stride.is(1))
    return axis.output;
  Dim shortest = axis.getSpan() - axis.low - axis.high - axis.stride + 1;
  return select(isAtLeast(axis.input, shortest), max(axis.output, 1), 0);
}

/// Adjusts the result of `rules::pool` for a window that may not fit.
static Dim countWindows(Node &node, const WindowAxis &axis, bool roundsUp,
                        AxisName name) {
  Dim span = axis.getSpan(), padded = axis.input + axis.low + axis.high;
  Dim room = padded - span;
  node.requirePortable(roundsUp ? axis.output >= 1 : room >= 0,
                       "a window of {1} does not fit on axis {0}", name, span);
  if (!roundsUp)
    return (room >= 0).isTrue() ? axis.output
                                : roundTowardsZero(node, axis, room, name);

  node.require(axis.output >= 0, Label::WindowFits, name, span, padded);
  if (node.getString("auto_pad", "") == "VALID")
    node.requirePortable(mod(room, axis.stride) == 0,
                         "runtimes differ on axis {0} in whether 'ceil_mode' "
                         "counts with VALID padding",
                         name);
  else if (node.getOpset() < 22 && (axis.high + axis.stride > span).isTrue())
    node.requirePortable(axis.output == ceilDiv(room, axis.stride) + 1,
                         "runtimes differ on axis {0} in whether a window may "
                         "start in the padding",
                         name);
  return axis.output;
}

static Shape pool(Node &node, bool hasChannelsLast) {
  size_t rank = node.getListLength("kernel_shape");
  if (!node.require(rank != 0, "needs the attribute 'kernel_shape'"))
    return Shape::unranked();
  Shape image = readShape(node, 0, "the input", rank + 2);
  if (hasChannelsLast)
    image = moveChannelsFirst(image);
  requireElements(node, image);
  requireImplemented(node, rank <= 3 || hasChannelsLast,
                     "pools over more than three axes");

  WindowOptions options = readSliding(node, rank);
  options.window = readPerAxis(node, "kernel_shape", rank, 1);
  options.allowsOverhang = true;
  bool roundsUp = node.getInt("ceil_mode", 0);
  options.rounding = roundsUp ? Rounding::Ceil : Rounding::Floor;
  if (options.padding.empty() && isDilated(options)) {
    // ONNX Runtime pads for the window as it would be without dilations.
    node.requirePortable(
        false, "runtimes differ on dilations together with SAME padding");
    for (auto [extent, window, stride] :
         llvm::zip(llvm::drop_begin(image, 2), options.window, options.strides))
      extent = (ceilDiv(extent, stride) - 1) * stride + window;
    options.paddingMode = PaddingMode::Explicit;
    options.padding.resize(rank);
  }

  Shape result = rules::pool(node, image, options);
  if (node.hasFailed())
    return Shape::unranked();
  for (auto [axis, padding] : llvm::enumerate(options.padding)) {
    Dim window = options.window[axis];
    requireImplemented(node, padding.low < window && padding.high < window,
                       "padding as large as the window");
    result[axis + 2] = countWindows(
        node,
        {image[axis + 2], result[axis + 2], window, options.strides[axis],
         options.dilations[axis], padding.low, padding.high},
        roundsUp, AxisName::spatial(axis, rank));
  }
  return hasChannelsLast ? moveChannelsLast(result) : result;
}

static void plainPool(Node &node) { node.setOutput(0, pool(node, false)); }

static void maxPool(Node &node) {
  Shape result = pool(node, false);
  if (node.hasOutput(1))
    node.setOutput(1, result, ElementType::I64)
        .setRange(ElementRange::within(Dim(0),
                                       node.getShape(0).getElementCount() - 1));
  node.setOutput(0, std::move(result));
}

static void blockedPool(Node &node) {
  Shape result = pool(node, false);
  requirePixels(node, result, "the result");
  node.setOutput(0, std::move(result));
}

static void qLinearAveragePool(Node &node) {
  requireRankZero(node, {1, 2, 3, 4});
  bool isLast = node.getInt("channels_last", 0);
  Shape result = pool(node, isLast);
  if (isLast)
    requirePixels(node, moveChannelsFirst(result), "the result");
  node.setOutput(0, std::move(result));
}

static void globalPool(Node &node) {
  if (!node.hasRankAtLeast(0, 2))
    return;
  Shape result = node.getShape(0);
  requireElements(node, result);
  requireImplemented(node, result.size() >= 3 && result.size() <= 5,
                     "global pools of this rank");
  std::fill(result.begin() + 2, result.end(), 1);
  node.setOutput(0, std::move(result));
}

static void qLinearGlobalAveragePool(Node &node) {
  requireScalars(node, {1, 2, 3, 4});
  if (!node.hasRankAtLeast(0, 3))
    return;
  Shape result = node.getShape(0);
  bool isLast = node.getInt("channels_last", 0);
  requirePixels(node, isLast ? moveChannelsFirst(result) : result, "the input");
  std::fill(result.begin() + 2 - isLast, result.end() - isLast, 1);
  node.setOutput(0, std::move(result));
}

static void maxUnpool(Node &node) {
  size_t rank = node.getListLength("kernel_shape");
  if (!node.require(rank != 0, "needs the attribute 'kernel_shape'"))
    return;
  Shape result = readShape(node, 0, "the input", rank + 2);
  requireShape(node, 1, "the tensor of indices", result);
  requireImplemented(node, rank <= 3, "pools over more than three axes");
  WindowOptions options = readSliding(node, rank);
  for (auto [extent, window, stride, padding] :
       llvm::zip(llvm::drop_begin(result, 2),
                 readPerAxis(node, "kernel_shape", rank, 1), options.strides,
                 options.padding))
    extent = (extent - 1) * stride + window - padding.low - padding.high;

  if (node.has(2)) {
    requireShape(node, 2, "the output's shape", Dim(int64_t(rank) + 2));
    std::optional<SmallVector<Dim, 4>> given = node.getSizes(2);
    if (!given)
      return;
    // ONNX Runtime compares element counts, which is hard for the solver. So
    // first try the sufficient condition on each extent.
    Predicate covers = true;
    for (auto [extent, least] : llvm::zip(*given, result))
      covers = covers && extent >= least;
    if (!covers.isTrue())
      node.require(covers || product(*given) >= product(result),
                   "the output has {0} elements, but needs at least {1}",
                   product(*given), product(result));
    result = ArrayRef<Dim>(*given);
  }
  for (auto [axis, extent] : llvm::enumerate(result))
    node.require(extent >= 0, Label::ExtentNonNegative, "the result", axis,
                 extent);
  requireIndicesBelow(node, 1, product(result), 0);
  node.setOutput(0, std::move(result));
}

namespace mlir::shapecalc::onnx {
void addPoolRules(RuleTable &table) {
  table.add("AveragePool LpPool", 1, plainPool);
  table.add("MaxPool", 1, maxPool);
  table.add("GlobalAveragePool GlobalMaxPool GlobalLpPool", 1, globalPool);
  table.add("MaxUnpool", 9, maxUnpool);

  table.add("MaxpoolWithMask", 1, plainPool, microsoftDomain);
  table.add(
      "NhwcMaxPool", 1, [](Node &node) { node.setOutput(0, pool(node, true)); },
      microsoftDomain);
  table.add("QLinearAveragePool", 1, qLinearAveragePool, microsoftDomain);
  table.add("QLinearGlobalAveragePool", 1, qLinearGlobalAveragePool,
            microsoftDomain);
  table.add("AveragePool MaxPool", 1, blockedPool, nchwcDomain);
  table.add("GlobalAveragePool GlobalMaxPool", 1, globalPool, nchwcDomain);
}
} // namespace mlir::shapecalc::onnx
