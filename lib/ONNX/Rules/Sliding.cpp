//===- Sliding.cpp - What convolutions and pools share --------------------===//

#include "Sliding.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::onnx;

SmallVector<Dim, 3> onnx::readPerAxis(Node &node, StringRef name, size_t rank,
                                      int64_t fallback) {
  ArrayRef<int64_t> list = node.getInts(name).value_or(ArrayRef<int64_t>());
  if (!list.empty() && node.require(list.size() == rank,
                                    "'{0}' must have {1} entries, but has {2}",
                                    name, rank, list.size()))
    return {list.begin(), list.end()};
  return SmallVector<Dim, 3>(rank, fallback);
}

SmallVector<Padding, 3> onnx::pairPads(ArrayRef<Dim> pads) {
  SmallVector<Padding, 3> padding;
  for (auto [low, high] : llvm::zip(pads, pads.take_back(pads.size() / 2)))
    padding.emplace_back(low, high);
  return padding;
}

WindowOptions onnx::readSliding(Node &node, size_t rank) {
  WindowOptions options;
  options.allowsEmpty = true;
  options.strides = readPerAxis(node, "strides", rank, 1);
  options.dilations = readPerAxis(node, "dilations", rank, 1);
  StringRef mode = node.getString("auto_pad", "");
  if (mode.empty() || mode == "NOTSET")
    options.padding = pairPads(readPerAxis(node, "pads", 2 * rank, 0));
  else if (mode == "SAME_UPPER")
    options.paddingMode = PaddingMode::SameUpper;
  else if (mode == "SAME_LOWER")
    options.paddingMode = PaddingMode::SameLower;
  else if (node.require(mode == "VALID", "has the unknown auto_pad '{0}'",
                        mode))
    options.padding.resize(rank);
  return options;
}

bool onnx::isDilated(const WindowOptions &options) {
  return !llvm::all_of(options.dilations, [](Dim step) { return step.is(1); });
}

void onnx::requirePixels(Node &node, const Shape &image, const char *role) {
  for (size_t axis = 2; axis < image.size(); ++axis)
    node.require(image[axis] >= 1, Label::ExtentPositive, role,
                 AxisName::spatial(axis - 2, image.size() - 2), image[axis]);
}

Shape onnx::moveChannelsFirst(Shape shape) {
  if (shape.size() > 2)
    std::rotate(shape.begin() + 1, shape.end() - 1, shape.end());
  return shape;
}

Shape onnx::moveChannelsLast(Shape shape) {
  if (shape.size() > 2)
    std::rotate(shape.begin() + 1, shape.begin() + 2, shape.end());
  return shape;
}
