//===- Convolutions.cpp - Convolutions, plain and quantized ---------------===//

#include "Operands.h"
#include "Sliding.h"
#include "shapecalc/ONNX/Rules/RuleTable.h"
#include "shapecalc/Rules/Convolution.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

namespace {
/// A convolution's operands, with their channels first.
struct Convolution {
  Shape image, filter;
  WindowOptions options;

  size_t getSpatialRank() const { return filter.size() - 2; }
};

enum class ChannelsLast : uint8_t { Neither, Image, ImageAndFilter };
} // namespace

/// Nothing if the node has failed, or if the filter has no rank.
static std::optional<Convolution>
readConvolution(Node &node, size_t filter = 1,
                ChannelsLast layout = ChannelsLast::Neither) {
  node.setMultiplyAdds(Dim::unknown());
  if (!node.hasRankAtLeast(filter, 3))
    return std::nullopt;
  size_t rank = node.getShape(filter).size();
  Convolution conv = {readShape(node, 0, "the input", rank),
                      node.getShape(filter), readSliding(node, rank - 2)};
  if (layout != ChannelsLast::Neither)
    conv.image = moveChannelsFirst(conv.image);
  if (layout == ChannelsLast::ImageAndFilter)
    conv.filter = moveChannelsFirst(conv.filter);
  conv.options.groups = readCount(node, "group", 1);

  if (node.getListLength("kernel_shape"))
    for (auto [axis, extent] :
         llvm::enumerate(readPerAxis(node, "kernel_shape", rank - 2, 1)))
      conv.filter[axis + 2] =
          node.same(conv.filter[axis + 2], extent, Label::ExtentExpected,
                    "the filter", AxisName::spatial(axis, rank - 2));
  StringRef mode = node.getString("auto_pad", "");
  node.require(mode.empty() || mode == "NOTSET" || !node.getListLength("pads"),
               Label::ClauseConflict, "pads", "auto_pad");
  if (node.hasFailed())
    return std::nullopt;
  return conv;
}

static Shape convolve(Node &node, const Convolution &conv) {
  Shape result = rules::conv(node, conv.image, conv.filter, {}, conv.options);
  if (conv.options.padding.empty()) {
    requireImplemented(node, !isDilated(conv.options),
                       "dilations together with SAME padding");
    requirePixels(node, result, "the result");
  }
  return result;
}

/// With the bias, and the summand that ONNX Runtime's optimizer fuses in.
template <ChannelsLast layout> static void conv(Node &node) {
  std::optional<Convolution> conv = readConvolution(node, 1, layout);
  if (!conv)
    return;
  Shape result = convolve(node, *conv);
  if (layout != ChannelsLast::Neither)
    result = moveChannelsLast(result);
  requireUncheckedList(node, 2, "the bias", conv->filter[0]);
  requireShape(node, 3, "the summand", result);
  node.setOutput(0, std::move(result));
}

static void convInteger(Node &node) {
  std::optional<Convolution> conv = readConvolution(node);
  if (!conv)
    return;
  node.setOutput(0, convolve(node, *conv), ElementType::I32);
  requireScalars(node, {2});
  requireAnyShape(node, 3, "the filter's zero point",
                  {{}, {1}, {conv->filter[0]}});
  if (node.has(3))
    requireImplemented(node, isScalar(node.getShape(3)),
                       "a zero point for each channel");
}

static void qLinearConv(Node &node) {
  bool isLast = node.getInt("channels_last", 0);
  std::optional<Convolution> conv = readConvolution(
      node, 3, isLast ? ChannelsLast::Image : ChannelsLast::Neither);
  if (!conv)
    return;
  Shape result = convolve(node, *conv);
  Dim channels = conv->filter[0];
  requireScalars(node, {1, 2, 6, 7});
  requireAnyShape(node, 4, "the filter's scale", {{}, {1}, {channels}});
  requireAnyShape(node, 5, "the filter's zero point", {{}, {1}, {channels}});
  requireUncheckedList(node, 8, "the bias", channels);
  node.setOutput(0, isLast ? moveChannelsLast(result) : result,
                 node.getType(7));
}

/// The offsets and the mask have entries for each position of the result.
static void deformConv(Node &node) {
  std::optional<Convolution> conv = readConvolution(node);
  if (!conv)
    return;
  Shape result = convolve(node, *conv);
  int64_t groups = readCount(node, "offset_group", 1);
  divideEvenly(node, conv->image[1], groups, "the count of channels");
  if (node.hasFailed())
    return;
  Shape samples = result;
  samples[1] = product(ArrayRef<Dim>(conv->filter).drop_front(2)) * groups;
  requireShape(node, 4, "the mask", samples);
  samples[1] *= int64_t(conv->getSpatialRank());
  requireShape(node, 2, "the tensor of offsets", samples);
  requireShape(node, 3, "the bias", result[1]);
  node.setOutput(0, std::move(result));
}

static void convolveTransposed(Node &node, Convolution &conv, size_t bias) {
  size_t rank = conv.getSpatialRank();
  WindowOptions &options = conv.options;
  bool isSame = options.padding.empty();
  options.paddingMode = PaddingMode::Explicit;
  requirePixels(node, conv.image, "the input");
  Shape result =
      rules::convTranspose(node, conv.image, conv.filter, {}, options);
  SmallVector<Dim, 3> extras = readPerAxis(node, "output_padding", rank, 0);
  // Some exporters list the batch and the channels too.
  ArrayRef<int64_t> given =
      node.getInts("output_shape").value_or(ArrayRef<int64_t>());
  if (given.size() == rank + 2)
    given = given.drop_front(2);
  node.require(given.empty() || given.size() == rank, Label::ListLength,
               "output_shape", rank, given.size());
  if (node.hasFailed())
    return;

  for (size_t axis = 0; axis < rank; ++axis) {
    AxisName name = AxisName::spatial(axis, rank);
    Dim &extent = result[axis + 2], stride = options.strides[axis];
    Dim most = max(stride, options.dilations[axis]) - 1;
    node.requirePortable(
        extras[axis] >= 0 && extras[axis] <= most,
        "output padding on axis {0} should be from 0 to {1}, but is {2}", name,
        most, extras[axis]);
    extent += extras[axis];
    if (!given.empty()) {
      node.requirePortable(
          given[axis] < extent + stride,
          "'output_shape' is {1} on axis {0}, but the input reaches only {2}",
          name, given[axis], extent);
      node.requirePortable(
          given[axis] >= conv.image[axis + 2],
          "'output_shape' is {1} on axis {0}, which is less than the input",
          name, given[axis]);
      extent = given[axis];
    } else if (isSame) {
      // ONNX Runtime crops to the specification's extent, but never pads to it.
      Dim specified = conv.image[axis + 2] * stride;
      node.requirePortable(
          extent >= specified && extras[axis] == 0,
          "runtimes differ on axis {0}, where SAME padding should give {1}",
          name, specified);
      extent = min(extent, specified);
    }
  }
  requirePixels(node, result, "the result");
  requireUncheckedList(node, bias, "the bias", result[1]);
  node.setOutput(0, std::move(result));
}

static void convTranspose(Node &node) {
  if (std::optional<Convolution> conv = readConvolution(node))
    convolveTransposed(node, *conv, 2);
}

static void convTransposeWithDynamicPads(Node &node) {
  std::optional<Convolution> conv = readConvolution(node);
  if (!conv)
    return;
  if (node.has(2) && !conv->options.padding.empty()) {
    requireShape(node, 2, "the list of pads",
                 Dim(2 * int64_t(conv->getSpatialRank())));
    std::optional<SmallVector<Dim, 4>> pads = node.getSizes(2);
    if (!pads)
      return;
    conv->options.padding = pairPads(*pads);
  }
  convolveTransposed(node, *conv, 3);
}

static void col2Im(Node &node) {
  requireShape(node, 2, "the block's shape",
               readShape(node, 1, "the image's shape", 1));
  std::optional<SmallVector<Dim, 4>> image = node.getSizes(1),
                                     block = node.getSizes(2);
  if (!image || !block)
    return;
  WindowOptions options = readSliding(node, image->size());
  options.outputSize.assign(*image);
  options.window.assign(*block);
  node.setOutput(
      0, rules::col2im(node, readShape(node, 0, "the input", 3), options));
}

namespace mlir::shapecalc::onnx {
void addConvolutionRules(RuleTable &table) {
  table.add("Conv", 1, conv<ChannelsLast::Neither>);
  table.add("ConvInteger", 10, convInteger);
  table.add("QLinearConv", 10, qLinearConv);
  table.add("DeformConv", 19, deformConv);
  table.add("ConvTranspose", 1, convTranspose);
  table.add("Col2Im", 18, col2Im);

  table.add("FusedConv", 1, conv<ChannelsLast::Neither>, microsoftDomain);
  table.add("NhwcFusedConv", 1, conv<ChannelsLast::Image>, microsoftDomain);
  table.add("NhwcConv", 1, conv<ChannelsLast::ImageAndFilter>, microsoftDomain);
  table.add("QLinearConv", 1, qLinearConv, microsoftDomain);
  table.add("ConvTransposeWithDynamicPads", 1, convTransposeWithDynamicPads,
            microsoftDomain);
  table.add("Conv", 1, conv<ChannelsLast::Neither>, nchwcDomain);
}
} // namespace mlir::shapecalc::onnx
