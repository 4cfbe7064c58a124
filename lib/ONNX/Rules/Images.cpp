//===- Images.cpp - Ops that sample, crop and rearrange images ------------===//

#include "Operands.h"
#include "Sliding.h"
#include "shapecalc/ONNX/Rules/RuleTable.h"
#include "shapecalc/Rules/Image.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

template <Shape rule(Checks &, const Shape &, const WindowOptions &)>
static void moveBlocks(Node &node) {
  WindowOptions options;
  options.allowsEmpty = true;
  options.block.assign(2, readCount(node, "blocksize"));
  node.setOutput(0, rule(node, readShape(node, 0, "the input", 4), options));
}

static void gridSample(Node &node) {
  if (!node.hasRankAtLeast(0, 3))
    return;
  const Shape &image = node.getShape(0);
  size_t rank = image.size();
  node.require(rank == 4 || node.getOpset() >= 20, Label::Rank, "the input", 4,
               rank);
  requireImplemented(node, rank == 4 || rank == 5, "sampling at this rank");
  Shape result = readShape(node, 1, "the grid", rank);
  result[0] =
      node.same(result[0], image[0], Label::ExtentExpected, "the grid", 0);
  node.same(result.back(), int64_t(rank) - 2, Label::ExtentExpected, "the grid",
            rank - 1);
  node.setOutput(0, moveChannelsFirst(withLast(result, image[1])));
}

static void affineGrid(Node &node) {
  readShape(node, 1, "the size", 1);
  std::optional<SmallVector<Dim, 4>> size = node.getSizes(1);
  if (!size || !node.require(size->size() == 4 || size->size() == 5,
                             "the size must have 4 or 5 entries, but has {0}",
                             size->size()))
    return;
  int64_t rank = int64_t(size->size()) - 2;
  Shape result = withLast(moveChannelsLast(ArrayRef<Dim>(*size)), rank);
  for (auto [axis, extent] : llvm::enumerate(result))
    node.require(extent >= 0, Label::ExtentNonNegative, "the result", axis,
                 extent);
  requireShape(node, 0, "theta", {result[0], rank, rank + 1});
  node.setOutput(0, std::move(result));
}

/// Input 1 has the corners of each box, and input 2 says which image it is in.
static void cropBoxes(Node &node, Dim height, Dim width) {
  Shape image = readShape(node, 0, "the input", 4);
  Dim boxes = readShape(node, 2, "the list of batch indices", 1)[0];
  requireShape(node, 1, "the list of boxes", {boxes, 4});
  requireIndicesBelow(node, 2, image[0], 0);
  for (size_t axis : {2, 3})
    node.require(image[axis] >= 1 || boxes == 0 || image[1] == 0,
                 Label::ExtentPositive, "the input",
                 AxisName::spatial(axis - 2, 2), image[axis]);
  node.setOutput(0, {boxes, image[1], height, width});
}

static void roiAlign(Node &node) {
  cropBoxes(node, readCount(node, "output_height", 1),
            readCount(node, "output_width", 1));
}

static void cropAndResize(Node &node) {
  requireShape(node, 3, "the size of the crops", {2});
  std::optional<SmallVector<Dim, 4>> size = node.getSizes(3);
  if (!size || size->size() != 2)
    return (void)node.getInput(3);
  for (auto [axis, extent] : llvm::enumerate(*size))
    node.require(extent >= 0, Label::EntryNonNegative, "crop_size", axis,
                 extent);
  cropBoxes(node, (*size)[0], (*size)[1]);
}

static void maxRoiPool(Node &node) {
  WindowOptions options;
  options.allowsEmpty = true;
  options.outputSize = readPerAxis(node, "pooled_shape", 2, 0);
  Shape image = readShape(node, 0, "the input", 4);
  Shape boxes = readShape(node, 1, "the list of boxes", 2);
  node.setOutput(0, rules::roiAlign(node, image, boxes, options));

  // The first column says which image a box is in.
  const Facts &list = node.getInput(1);
  ElementRange images = list.getRange(1, 0);
  for (Number *bound : {&images.least, &images.greatest})
    *bound = bound->convert(node, ElementType::I64);
  node.getFindings().requireIndices(images, list.origin, boxes[0] == 0, 0,
                                    image[0], 0);
}

/// `border` is left, top, right and bottom. `scale` is the result's size, and
/// takes the place of the last two.
static void crop(Node &node) {
  Shape result = readShape(node, 0, "the input", 4);
  node.require(node.hasAttribute("border"), "needs the attribute 'border'");
  SmallVector<Dim, 3> border = readPerAxis(node, "border", 4, 0);
  SmallVector<Dim, 3> size = readPerAxis(node, "scale", 2, 0);
  for (size_t axis : {0, 1}) {
    Dim &extent = result[axis + 2], low = border[1 - axis];
    Dim rest = extent - low - border[3 - axis];
    AxisName name = AxisName::spatial(axis, 2);
    node.require(rest >= 0, Label::ExtentNonNegative, "the result", name, rest);
    if (node.getListLength("scale")) {
      rest = size[axis];
      node.require(low + rest <= extent, Label::LiesInside, "the crop", name,
                   low + rest, extent);
    }
    extent = rest;
  }
  node.setOutput(0, std::move(result));
}

static void imageScaler(Node &node) {
  Shape image = readShape(node, 0, "the input", 4);
  if (int64_t biases = node.getListLength("bias"))
    image[1] = node.same(image[1], biases, Label::BiasSize);
  node.setOutput(0, std::move(image));
}

static void imageDecoder(Node &node) {
  readShape(node, 0, "the encoded image", 1);
  bool isGray = node.getString("pixel_format", "RGB") == "Grayscale";
  node.setOutput(0, {node.createDataSize(0, Dim::unknown()),
                     node.createDataSize(0, Dim::unknown()), isGray ? 1 : 3});
}

/// Pads the channels to whole blocks, of 8 or 16 depending on the CPU. So the
/// result is only known if both give the same.
static void reorderInput(Node &node) {
  Shape image = readShape(node, 0, "the input", 4);
  if (node.getInt("channels_last", 0))
    image = moveChannelsFirst(image);
  divideEvenly(node, image[1], 4, "the count of channels");
  Dim padded = ceilDiv(image[1], 16) * 16;
  image[1] = padded.is(ceilDiv(image[1], 8) * 8) ? padded : Dim::unknown();
  node.setOutput(0, std::move(image));
}

static void reorderOutput(Node &node) {
  Shape image = readShape(node, 0, "the input", 4);
  Dim channels = readCount(node, "channels");
  node.require(channels <= image[1], "keeps {0} channels of only {1}", channels,
               image[1]);
  image[1] = channels;
  node.setOutput(0, node.getInt("channels_last", 0) ? moveChannelsLast(image)
                                                    : image);
}

namespace mlir::shapecalc::onnx {
void addImageRules(RuleTable &table) {
  table.add("DepthToSpace", 1, moveBlocks<rules::depthToSpace>);
  table.add("SpaceToDepth", 1, moveBlocks<rules::spaceToDepth>);
  table.add("GridSample", 16, gridSample);
  table.add("AffineGrid", 20, affineGrid);
  table.add("RoiAlign", 10, roiAlign);
  table.add("MaxRoiPool", 1, maxRoiPool);
  table.add("ImageDecoder", 20, imageDecoder);
  table.add("Crop", 1, crop);
  table.add("ImageScaler", 1, imageScaler);

  table.add("GridSample", 1, gridSample, microsoftDomain);
  table.add("CropAndResize", 1, cropAndResize, microsoftDomain);
  table.add("ReorderInput", 1, reorderInput, nchwcDomain);
  table.add("ReorderOutput", 1, reorderOutput, nchwcDomain);
}
} // namespace mlir::shapecalc::onnx
