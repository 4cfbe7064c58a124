//===- ConvolutionOps.cpp - Convolutions and their parts ------------------===//

#include "OpDefinition.h"
#include "shapecalc/Rules/Convolution.h"

using namespace mlir;
using namespace mlir::shapecalc;

#define GET_OP_CLASSES
#include "shapecalc/Dialect/IR/ConvolutionOps.cpp.inc"

void shapecalc::registerConvolutionOps(Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "shapecalc/Dialect/IR/ConvolutionOps.cpp.inc"
      >(dialect);
}

//===----------------------------------------------------------------------===//
// Convolutions
//===----------------------------------------------------------------------===//

template <typename Adaptor>
static void convolve(Adaptor &op, RuleContext &context,
                     function_ref<void(WindowReader &)> readOwnClauses,
                     decltype(rules::conv) rule) {
  Type elements = getResultElements(
      context, op.getOutDtypeAttr(),
      requireSharedElements(context, op.getOperands().take_front(2)));
  Shape input = context.getShape(op.getInput());
  Shape filter = context.getShape(op.getFilter());
  Value bias = op.getBias();
  std::optional<Shape> biasShape;
  if (bias)
    biasShape = context.getShape(bias);
  WindowReader reader(context);
  reader.readSliding(op);
  readOwnClauses(reader);
  reader.readGroups(op.getProperties().groups);
  reader.readLayouts({}, op.getKernelLayoutAttr(), op.getOutLayoutAttr());
  context.addResult(rule(context, input, filter, biasShape, reader.options),
                    elements);
  if (bias)
    context.requireElementType(bias, elements, "the bias");
}

/// The spatial extents of a filter.
template <typename Op> static SmallVector<int64_t> getFilterWindow(Op op) {
  std::optional<size_t> rank = op.getSpatialRank();
  if (!rank)
    return {};
  Layout layout = op.getKernelLayout() ? *op.getKernelLayout() : Layout();
  Checks passed;
  Shape filter = layout.toLogical(
      passed, getTypeShape(op.getFilter().getType()), *rank, "");
  return Shape(ArrayRef<Dim>(filter).drop_front(2)).getExtents();
}

void ConvOp::build(OpBuilder &builder, OperationState &state, Value input,
                   Value filter, Value bias, const Sliding &sliding,
                   Rounding rounding, int64_t groups, StringAttr kernelLayout,
                   StringAttr outLayout, Type outDtype) {
  SlidingLists lists(builder, sliding);
  build(builder, state, getUnrankedType(input), input, filter, bias,
        lists.strides.values, lists.padding.values, lists.dilations.values,
        lists.strides.getUnlessEmpty(), lists.padding.getUnlessEmpty(),
        sliding.paddingMode, lists.dilations.getUnlessEmpty(),
        sliding.dataLayout, rounding, groups, kernelLayout, outLayout,
        getTypeAttr(outDtype));
  inferResultTypes(state);
}

SmallVector<int64_t> ConvOp::getWindowShape() { return getFilterWindow(*this); }

void ConvOp::computeShapes(Adaptor op, RuleContext &context) {
  auto readRounding = [&](WindowReader &reader) {
    reader.readRounding(op.getProperties().rounding);
  };
  convolve(op, context, readRounding, rules::conv);
}

template <typename Adaptor>
static void readOutput(Adaptor &op, WindowReader &reader) {
  reader.readList("output_padding", op.getOutputPaddingAttr(),
                  op.getDynamicOutputPadding(), reader.options.outputPadding);
  reader.readOutputSize(op);
}

void ConvTransposeOp::build(OpBuilder &builder, OperationState &state,
                            Value input, Value filter, Value bias,
                            const Sliding &sliding,
                            ArrayRef<OpFoldResult> outputPadding,
                            ArrayRef<OpFoldResult> outputSize, int64_t groups,
                            StringAttr kernelLayout, StringAttr outLayout,
                            Type outDtype) {
  SlidingLists lists(builder, sliding);
  SizeList extra(builder, outputPadding), size(builder, outputSize);
  build(builder, state, getUnrankedType(input), input, filter, bias,
        lists.strides.values, lists.padding.values, lists.dilations.values,
        extra.values, size.values, lists.strides.getUnlessEmpty(),
        lists.padding.getUnlessEmpty(), sliding.paddingMode,
        lists.dilations.getUnlessEmpty(), sliding.dataLayout,
        extra.getUnlessEmpty(), size.getUnlessEmpty(), groups, kernelLayout,
        outLayout, getTypeAttr(outDtype));
  inferResultTypes(state);
}

SmallVector<int64_t> ConvTransposeOp::getWindowShape() {
  return getFilterWindow(*this);
}

void ConvTransposeOp::computeShapes(Adaptor op, RuleContext &context) {
  convolve(
      op, context, [&](WindowReader &reader) { readOutput(op, reader); },
      rules::convTranspose);
}

void DeconvUpsampleOp::build(OpBuilder &builder, OperationState &state,
                             Value input, ArrayRef<OpFoldResult> window,
                             const Sliding &sliding,
                             ArrayRef<OpFoldResult> outputPadding,
                             ArrayRef<OpFoldResult> outputSize) {
  SlidingLists lists(builder, sliding);
  SizeList taps(builder, window), extra(builder, outputPadding),
      size(builder, outputSize);
  build(builder, state, getUnrankedType(input), input, taps.values,
        lists.strides.values, lists.padding.values, lists.dilations.values,
        extra.values, size.values, taps.entries, lists.strides.getUnlessEmpty(),
        lists.padding.getUnlessEmpty(), sliding.paddingMode,
        lists.dilations.getUnlessEmpty(), sliding.dataLayout,
        extra.getUnlessEmpty(), size.getUnlessEmpty());
  inferResultTypes(state);
}

void DeconvUpsampleOp::computeShapes(Adaptor op, RuleContext &context) {
  Shape input = context.getShape(op.getInput());
  WindowReader reader(context);
  reader.readWindow(op);
  reader.readSliding(op);
  readOutput(op, reader);
  context.addResult(rules::deconvUpsample(context, input, reader.options),
                    getTensorElements(op.getInput()));
}

//===----------------------------------------------------------------------===//
// Columns
//===----------------------------------------------------------------------===//

static ColumnLayoutAttr getAttr(Builder builder,
                                std::optional<ColumnLayout> layout) {
  return layout ? builder.getAttr<ColumnLayoutAttr>(*layout) : nullptr;
}

template <typename Adaptor>
static void readColumns(Adaptor &op, WindowReader &reader) {
  reader.readWindow(op);
  reader.readSliding(op);
  reader.readRounding(op.getProperties().rounding);
  reader.readGroups(op.getProperties().groups);
  reader.options.columnLayout = op.getColumnLayout();
}

void Im2colOp::build(OpBuilder &builder, OperationState &state, Value input,
                     ArrayRef<OpFoldResult> window, const Sliding &sliding,
                     Rounding rounding, int64_t groups,
                     std::optional<ColumnLayout> columnLayout,
                     bool appendOnes) {
  SlidingLists lists(builder, sliding);
  SizeList taps(builder, window);
  build(builder, state, getUnrankedType(input), input, taps.values,
        lists.strides.values, lists.padding.values, lists.dilations.values,
        taps.entries, lists.strides.getUnlessEmpty(),
        lists.padding.getUnlessEmpty(), sliding.paddingMode,
        lists.dilations.getUnlessEmpty(), sliding.dataLayout, rounding, groups,
        getAttr(builder, columnLayout), appendOnes);
  inferResultTypes(state);
}

void Im2colOp::computeShapes(Adaptor op, RuleContext &context) {
  Shape input = context.getShape(op.getInput());
  WindowReader reader(context);
  readColumns(op, reader);
  reader.options.appendOnes = op.getAppendOnes();
  context.addResult(rules::im2col(context, input, reader.options),
                    getTensorElements(op.getInput()));
}

void Col2imOp::build(OpBuilder &builder, OperationState &state, Value input,
                     ArrayRef<OpFoldResult> window,
                     ArrayRef<OpFoldResult> outputSize, const Sliding &sliding,
                     Rounding rounding, int64_t groups,
                     std::optional<ColumnLayout> columnLayout) {
  SlidingLists lists(builder, sliding);
  SizeList taps(builder, window), size(builder, outputSize);
  build(builder, state, getUnrankedType(input), input, taps.values,
        lists.strides.values, lists.padding.values, lists.dilations.values,
        size.values, taps.entries, size.entries, lists.strides.getUnlessEmpty(),
        lists.padding.getUnlessEmpty(), sliding.paddingMode,
        lists.dilations.getUnlessEmpty(), sliding.dataLayout, rounding, groups,
        getAttr(builder, columnLayout));
  inferResultTypes(state);
}

void Col2imOp::computeShapes(Adaptor op, RuleContext &context) {
  Shape columns = context.getShape(op.getInput());
  WindowReader reader(context);
  readColumns(op, reader);
  reader.readOutputSize(op);
  context.addResult(rules::col2im(context, columns, reader.options),
                    getTensorElements(op.getInput()));
}

void FilterToMatrixOp::computeShapes(Adaptor op, RuleContext &context) {
  Type elements = requireSharedElements(context, op.getOperands());
  Shape filter = context.getShape(op.getFilter());
  std::optional<Shape> bias;
  if (op.getBias())
    bias = context.getShape(op.getBias());
  WindowReader reader(context);
  reader.readGroups(op.getProperties().groups);
  reader.readLayouts({}, op.getKernelLayoutAttr());
  context.addResult(
      rules::filterToMatrix(context, filter, bias, reader.options), elements);
}

//===----------------------------------------------------------------------===//
// Winograd
//===----------------------------------------------------------------------===//

void WinogradTransformOp::build(OpBuilder &builder, OperationState &state,
                                Value filter, ArrayRef<int64_t> tile,
                                StringAttr kernelLayout) {
  build(builder, state, getUnrankedType(filter), filter, {}, {}, {},
        WinogradKind::Filter, builder.getDenseI64ArrayAttr(tile), /*window=*/{},
        /*padding=*/{}, PaddingMode::Explicit,
        /*output_size=*/{}, /*data_layout=*/{}, kernelLayout);
  inferResultTypes(state);
}

void WinogradTransformOp::build(OpBuilder &builder, OperationState &state,
                                Value input, ArrayRef<int64_t> tile,
                                ArrayRef<OpFoldResult> window,
                                ArrayRef<OpFoldResult> padding,
                                PaddingMode paddingMode,
                                StringAttr dataLayout) {
  SizeList taps(builder, window), pads(builder, padding);
  build(builder, state, getUnrankedType(input), input, taps.values, pads.values,
        {}, WinogradKind::Input, builder.getDenseI64ArrayAttr(tile),
        taps.entries, pads.getUnlessEmpty(), paddingMode, /*output_size=*/{},
        dataLayout, /*kernel_layout=*/{});
  inferResultTypes(state);
}

void WinogradTransformOp::build(OpBuilder &builder, OperationState &state,
                                Value products, ArrayRef<int64_t> tile,
                                ArrayRef<OpFoldResult> window,
                                ArrayRef<OpFoldResult> outputSize,
                                StringAttr dataLayout) {
  SizeList taps(builder, window), size(builder, outputSize);
  build(builder, state, getUnrankedType(products), products, taps.values, {},
        size.values, WinogradKind::Output, builder.getDenseI64ArrayAttr(tile),
        taps.entries, /*padding=*/{}, PaddingMode::Explicit, size.entries,
        dataLayout, /*kernel_layout=*/{});
  inferResultTypes(state);
}

void WinogradTransformOp::computeShapes(Adaptor op, RuleContext &context) {
  WinogradKind kind = op.getKind();
  bool isFilter = kind == WinogradKind::Filter,
       isOutput = kind == WinogradKind::Output;
  auto check = [&](StringRef clause, bool isGiven, bool isAllowed,
                   bool isNeeded = false) {
    if (isGiven && !isAllowed)
      context.require(false, Label::Form,
                      ("has no clause '" + clause + "' with the kind '" +
                       stringifyEnum(kind) + "'")
                          .str());
    if (!isGiven && isNeeded)
      context.require(false, Label::ClauseMissing,
                      ("the clause '" + clause + "'").str());
  };
  check("window", op.getWindow().has_value(), !isFilter, !isFilter);
  check("padding",
        op.getPadding() || op.getPaddingMode() != PaddingMode::Explicit,
        kind == WinogradKind::Input);
  check("output_size", op.getOutputSize().has_value(), isOutput, isOutput);
  check("data_layout", op.getDataLayout().has_value(), !isFilter);
  check("kernel_layout", op.getKernelLayout().has_value(), isFilter);

  Shape input = context.getShape(op.getInput());
  WindowReader reader(context);
  reader.readList("tile", op.getTileAttr(), {}, reader.options.tile);
  reader.readWindow(op);
  reader.readPadding(op.getPaddingAttr(), op.getDynamicPadding(),
                     op.getProperties().padding_mode);
  reader.readOutputSize(op);
  reader.readLayouts(op.getDataLayoutAttr(), op.getKernelLayoutAttr());
  auto rule = isFilter   ? rules::winogradFilter
              : isOutput ? rules::winogradOutput
                         : rules::winogradInput;
  context.addResult(rule(context, input, reader.options),
                    getTensorElements(op.getInput()));
}
