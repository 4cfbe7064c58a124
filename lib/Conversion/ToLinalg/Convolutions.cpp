//===- Convolutions.cpp - Lowering convolutions and their parts -----------===//

#include "Images.h"
#include "NamedOps.h"
#include "shapecalc/Dialect/IR/Shapecalc.h"
#include "shapecalc/Rules/Convolution.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::lowering;

/// The result before any product is added: the bias, or zeros.
static Tensor startFromBias(Lowering &l, const Images &images) {
  Shape shape = images.getResultShape();
  if (l.getNumOperands() < 3)
    return l.fill(shape, l.getResultElementType(), 0);
  LoopNest nest(l, shape);
  nest.read(l.getOperand(2), nest.getAxes()[images.order.getChannelAxis()]);
  return nest.copy(l.getResultElementType());
}

/// Convolves without padding. The filter is in `layout`.
static Tensor convolve(Lowering &l, const Images &images, Tensor image,
                       const Tensor &filter, const Layout &layout,
                       ArrayRef<WindowAxis> windows) {
  const ImageOrder &order = images.order;
  Tensor result = startFromBias(l, images);
  auto findNamed = [&](WindowKind kind) {
    return NamedWindowOp::find(
        kind, order, windows,
        {image.getElementType(), result.getElementType()});
  };
  Checks passed;
  Shape logical = layout.toLogical(passed, filter.shape, windows.size(), "");
  int64_t groups = cast<SlidingWindowOpInterface>(*l.op).getGroups();

  bool isDepthwise = groups > 1 && logical[0].is(groups) && logical[1].is(1);
  if (auto named =
          findNamed(isDepthwise ? WindowKind::Depthwise : WindowKind::Conv);
      named && (isDepthwise || groups == 1)) {
    AxisOrder axes = getRun(2, windows.size());
    if (order.channelsLast)
      axes.append({1, 0});
    else
      axes.insert(axes.begin(), {0, 1});
    Tensor taps = readLayout(l, filter, layout, axes);
    if (isDepthwise)
      taps = l.mergeAxes(taps, order.channelsLast ? windows.size() : 0);
    return named->create(l, image, taps, result);
  }

  // Put the filter in the image's axis order, with `I` in place of `C`.
  size_t groupAxis = order.getChannelAxis();
  Dim outputs = floorDiv(result.shape[groupAxis], groups);
  Tensor taps = l.splitAxis(readLayout(l, filter, layout, order.axes), 0,
                            groups, outputs);
  image = l.splitAxis(image, groupAxis, groups, logical[1]);
  result = l.splitAxis(result, groupAxis, groups, outputs);
  if (auto named = findNamed(WindowKind::Grouped))
    return l.mergeAxes(named->create(l, image, taps, result), groupAxis);

  LoopNest nest(l, result.shape);
  Subscripts source = nest.getAxes();
  Subscripts tap = {source[groupAxis], source[groupAxis + 1]};
  source[groupAxis + 1] = nest.addReduction(logical[1]);
  for (auto [index, axis] : llvm::enumerate(windows)) {
    AffineExpr &place = source[index + (order.channelsLast ? 1 : 3)];
    tap.push_back(nest.addReduction(axis.window));
    place = locateTap(nest, axis, place, tap.back());
  }
  tap.insert(tap.begin() + groupAxis + 1, source[groupAxis + 1]);
  nest.read(image, source);
  nest.read(taps, tap);
  return l.mergeAxes(nest.multiplyAdd(result), groupAxis);
}

static Tensor lowerConv(Lowering &l) {
  Images images(l);
  Tensor padded = images.padForWindows(images.read(), l.resolved.windows);
  return images.write(convolve(l, images, padded, l.getOperand(1),
                               images.layouts.kernel, l.resolved.windows));
}

/// The input of a transposed op with zeros between and around its elements.
static Tensor upsample(Lowering &l, const Images &images) {
  Tensor image = images.read();
  Box placed(image.shape), kept(image.shape);
  Shape room = image.shape;
  for (auto [index, axis] : llvm::enumerate(l.resolved.windows)) {
    size_t position = images.order.getSpatialAxis(index);
    // Padding larger than the window crops the input. So insert the input into
    // a tensor that is large enough for all of it, and then slice.
    rules::UpsampledAxis upsampled(axis);
    placed.offsets[position] = max(upsampled.first, 0);
    placed.strides[position] = axis.stride;
    kept.offsets[position] = max(-upsampled.first, 0);
    kept.sizes[position] = upsampled.extent;
    room[position] =
        kept.offsets[position] + max(upsampled.last + 1, upsampled.extent);
  }
  Tensor zeros = l.fill(room, image.getElementType(), 0);
  return l.slice(l.insert(image, zeros, placed), kept);
}

static Tensor lowerDeconvUpsample(Lowering &l) {
  Images images(l);
  return images.write(upsample(l, images));
}

/// A transposed convolution's `[O/g, C, k..]`, flipped, as `[O, C/g, k..]`.
static Tensor transposeFilter(Lowering &l, const Tensor &filter,
                              int64_t groups) {
  Shape shape = rules::exchangeFilterGroups(filter.shape, groups);
  LoopNest nest(l, shape);
  Subscripts source = nest.getAxes();
  if (groups > 1) {
    AffineExpr outputs = nest.lift(filter.shape[0]);
    source[1] = source[0].floorDiv(outputs) * nest.lift(shape[1]) + source[1];
    source[0] = source[0] % outputs;
  }
  for (size_t axis = 2; axis < shape.size(); ++axis)
    source[axis] = nest.lift(shape[axis] - 1) - source[axis];
  nest.read(filter, source);
  return nest.copy(filter.getElementType());
}

static Tensor lowerConvTranspose(Lowering &l, ConvTransposeOp op) {
  Images images(l);
  Tensor image = upsample(l, images);
  SmallVector<WindowAxis, 3> windows = l.resolved.windows;
  for (WindowAxis &axis : windows)
    axis.stride = 1;
  return images.write(convolve(
      l, images, image, transposeFilter(l, readFilter(l, 1), op.getGroups()),
      Layout(), windows));
}

/// The axes of `[N, g, C/g, window..]` that make up one column, which are the
/// channel and the window, in the order of `layout`.
static SmallVector<int64_t, 2> getElementAxes(const Layout &layout,
                                              size_t spatialRank) {
  SmallVector<int64_t, 2> axes;
  for (int64_t axis : getAxisOrder(layout, spatialRank + 2))
    if (axis != 0)
      axes.push_back(axis + 1);
  return axes;
}

/// For each axis of the im2col matrix, the axes of `[N, g, C/g, window..,
/// output..]` that it merges.
template <typename Op>
static Groups getColumnGroups(Lowering &l, Op op, const Images &images) {
  WindowOptions options;
  options.groups = op.getGroups();
  options.columnLayout = op.getColumnLayout();
  ColumnLayout layout = options.getColumnLayout();
  size_t rank = l.resolved.windows.size();
  Groups groups = {getElementAxes(images.layouts.data, rank),
                   getRun(3 + rank, rank)};
  if (layout == ColumnLayout::NLK || layout == ColumnLayout::NGLK)
    std::swap(groups[0], groups[1]);
  if (layout == ColumnLayout::NKL || layout == ColumnLayout::NLK)
    groups.insert(groups.begin(), getRun(0, 2));
  else
    groups.insert(groups.begin(), {getRun(0, 1), getRun(1, 1)});
  return groups;
}

static Tensor lowerIm2col(Lowering &l, Im2colOp op) {
  ArrayRef<WindowAxis> windows = l.resolved.windows;
  Images images(l, windows.size());
  Tensor parts = images.extractWindows(
      images.padForWindows(images.read(), windows, op.getPadValue()), windows);
  parts = l.splitAxis(parts, 1, op.getGroups(),
                      floorDiv(parts.shape[1], op.getGroups()));
  Groups groups = getColumnGroups(l, op, images);
  Tensor columns = l.group(parts, groups);
  if (!op.getAppendOnes())
    return columns;
  constexpr int64_t channelAxis = 2;
  return l.pad(columns,
               llvm::map_to_vector(groups,
                                   [&](ArrayRef<int64_t> group) {
                                     return Padding(
                                         0, llvm::count(group, channelAxis));
                                   }),
               1);
}

/// Written as a gather, not a scatter, so that the outer loops are parallel.
static Tensor lowerCol2im(Lowering &l, Col2imOp op) {
  ArrayRef<WindowAxis> windows = l.resolved.windows;
  Images images(l);
  const Shape &logical = l.resolved.logicalResult;
  Shape fine = {logical[0], op.getGroups(),
                floorDiv(logical[1], op.getGroups())};
  for (Dim WindowAxis::*extent : {&WindowAxis::window, &WindowAxis::output})
    for (const WindowAxis &axis : windows)
      fine.push_back(axis.*extent);
  Tensor parts = l.mergeAxes(
      l.ungroup(l.getOperand(), getColumnGroups(l, op, images), fine), 1);

  LoopNest nest(l, images.getResultShape());
  Subscripts loops = nest.getAxes(), starts;
  Subscripts source = {loops[0], loops[images.order.getChannelAxis()]};
  for (auto [index, axis] : llvm::enumerate(windows)) {
    source.push_back(nest.addReduction(axis.window));
    AffineExpr padded =
        loops[images.order.getSpatialAxis(index)] + nest.lift(axis.low);
    starts.push_back(padded - source.back() * nest.lift(axis.dilation));
  }
  Tensor zeros = l.fill(images.getResultShape(), parts.getElementType(), 0);
  return images.write(nest.accumulate(zeros, [&](ArrayRef<Scalar> sum) {
    SmallVector<Scalar> indices = nest.evaluate(source);
    Scalar lands = l.getConstant(l.builder.getI1Type(), 1);
    for (auto [axis, subscript] : llvm::zip_equal(windows, starts)) {
      Scalar start = nest.evaluate(subscript), stride = l.getIndex(axis.stride);
      Scalar last = l.getIndex(axis.output - 1);
      indices.push_back((start / stride).clamp(l.getIndex(0), last));
      lands = lands & (indices.back() * stride == start);
    }
    return lands.select(sum[0] + l.extract(parts, indices), sum[0]);
  }));
}

static Tensor lowerFilterToMatrix(Lowering &l, FilterToMatrixOp op) {
  Tensor filter = readFilter(l, 0);
  size_t spatialRank = filter.getRank() - 2;
  auto rows = getElementAxes(WindowLayouts(l.op).kernel, spatialRank);
  Shape shape = l.getResultShape();
  Tensor matrix =
      l.group(l.splitAxis(filter, 0, op.getGroups(), shape.back()),
              shape.size() == 2 ? Groups{rows, getRun(0, 2)}
                                : Groups{getRun(0, 1), rows, getRun(1, 1)});
  if (l.getNumOperands() == 1)
    return matrix;
  size_t rowAxis = shape.size() - 2;
  shape[rowAxis] = 1;
  return l.concat({matrix, l.reshape(l.getOperand(1), shape)}, rowAxis);
}

void lowering::addConvolutionLowerings(LoweringTable &table) {
  addLowering<ConvOp>(table, lowerConv);
  addLowering(table, lowerConvTranspose);
  addLowering<DeconvUpsampleOp>(table, lowerDeconvUpsample);
  addLowering(table, lowerIm2col);
  addLowering(table, lowerCol2im);
  addLowering(table, lowerFilterToMatrix);
}
