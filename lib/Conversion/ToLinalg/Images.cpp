//===- Images.cpp - Layouts and windows -----------------------------------===//

#include "Images.h"
#include "shapecalc/Rules/Convolution.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::lowering;

Tensor lowering::readLayout(Lowering &l, const Tensor &tensor,
                            const Layout &layout, ArrayRef<int64_t> order) {
  Shape shape = tensor.shape;
  for (int64_t axis : order)
    if (int64_t block = layout.getBlock(axis))
      shape[layout.getBlockPosition(axis)] = block;
  return l.group(l.withShape(tensor.value, shape), getPositions(layout, order));
}

Tensor lowering::readFilter(Lowering &l, size_t operand) {
  Tensor filter = l.getOperand(operand);
  Layout layout = WindowLayouts(l.op).kernel;
  size_t rank = filter.getRank() - layout.getRank(0);
  return readLayout(l, filter, layout, getRun(0, rank));
}

Tensor Images::write(const Tensor &image) const {
  const Layout &layout = layouts.out;
  SmallVector<Padding> spare;
  for (auto [axis, extent] : llvm::zip_equal(order.axes, image.shape)) {
    int64_t block = layout.getBlock(axis);
    spare.emplace_back(0, block ? mod(-extent, block) : 0);
  }
  return l.ungroup(l.pad(image, spare), getPositions(layout, order.axes),
                   l.getResultShape());
}

Tensor Images::pad(const Tensor &image, ArrayRef<Padding> spatial,
                   double number) const {
  SmallVector<Padding> padding(image.getRank());
  llvm::copy(spatial, padding.begin() + order.getSpatialAxis(0));
  return l.pad(image, padding, number);
}

Tensor Images::padForWindows(const Tensor &image, ArrayRef<WindowAxis> windows,
                             double number) const {
  auto sliding = dyn_cast<SlidingWindowOpInterface>(*l.op);
  bool mayOverhang = sliding && sliding.getRounding() != Rounding::Floor;
  SmallVector<Padding> padding;
  for (const WindowAxis &axis : windows) {
    Dim high = axis.high;
    if (mayOverhang)
      high = max(high, rules::getCoveredExtent(axis) - axis.input - axis.low);
    padding.emplace_back(axis.low, high);
  }
  return pad(image, padding, number);
}

Tensor Images::extractWindows(const Tensor &padded,
                              ArrayRef<WindowAxis> windows) const {
  Shape shape = {padded.shape[0], padded.shape[order.getChannelAxis()]};
  for (const WindowAxis &axis : windows)
    shape.push_back(axis.window);
  for (const WindowAxis &axis : windows)
    shape.push_back(axis.output);

  LoopNest nest(l, shape);
  Subscripts loops = nest.getAxes(), source(padded.getRank(), loops[0]);
  source[order.getChannelAxis()] = loops[1];
  for (auto [index, axis] : llvm::enumerate(windows))
    source[order.getSpatialAxis(index)] = locateTap(
        nest, axis, loops[2 + windows.size() + index], loops[2 + index]);
  nest.read(padded, source);
  return nest.copy(padded.getElementType());
}
