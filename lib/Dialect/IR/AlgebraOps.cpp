//===- AlgebraOps.cpp - Arithmetic on tensors -----------------------------===//

#include "OpDefinition.h"
#include "shapecalc/Interfaces/RuleDialectInterface.h"
#include "shapecalc/Rules/Algebra.h"

using namespace mlir;
using namespace mlir::shapecalc;

#define GET_OP_CLASSES
#include "shapecalc/Dialect/IR/AlgebraOps.cpp.inc"

void shapecalc::registerAlgebraOps(Dialect &dialect) {
  registerOps<
#define GET_OP_LIST
#include "shapecalc/Dialect/IR/AlgebraOps.cpp.inc"
      >(dialect);
}

void MatmulOp::build(OpBuilder &builder, OperationState &state, Value lhs,
                     Value rhs, Type outDtype) {
  build(builder, state, getUnrankedType(lhs), lhs, rhs, getTypeAttr(outDtype));
  inferResultTypes(state);
}

void MatmulOp::computeShapes(Adaptor op, RuleContext &context) {
  Type elements =
      getResultElements(context, op.getOutDtypeAttr(),
                        requireSharedElements(context, op.getOperands()));
  Shape lhs = context.getShape(op.getLhs());
  context.addResult(rules::matmul(context, lhs, context.getShape(op.getRhs())),
                    elements);
}

void GemmPackOp::computeShapes(Adaptor op, RuleContext &context) {
  auto rule = op.getKind() == GemmPackKind::Lhs ? rules::gemmPackLhs
                                                : rules::gemmPackRhs;
  context.addResult(rule(context, context.getShape(op.getInput()),
                         {readSizes(context, "block", op.getBlockAttr()),
                          op.getInterleave()}),
                    getTensorElements(op.getInput()));
}

void ElementwiseOp::build(OpBuilder &builder, OperationState &state,
                          ElementwiseKind kind, ValueRange inputs,
                          Type outDtype) {
  build(builder, state, getUnrankedType(inputs), inputs, kind,
        getTypeAttr(outDtype));
  inferResultTypes(state);
}

void ElementwiseOp::computeShapes(Adaptor op, RuleContext &context) {
  using Kind = ElementwiseKind;
  Kind kind = op.getKind();
  ValueRange inputs = op.getInputs();
  size_t count = kind == Kind::Select ? 3 : kind >= Kind::Add ? 2 : 1;
  if (!requireTensorCount(context, inputs.size(), count, count))
    return;
  Type elements =
      requireSharedElements(context, inputs.drop_front(kind == Kind::Select));
  if (kind >= Kind::Eq && kind <= Kind::Ge)
    elements = IntegerType::get(elements.getContext(), 1);
  elements = getResultElements(context, op.getOutDtypeAttr(), elements);
  Shape shape = rules::elementwise(context, context.getShapes(inputs));
  // Keep `Origin::Input` through a cast, since indices are often cast before
  // use.
  if (kind == Kind::Cast && elements.isIntOrIndex() &&
      context.getFacts(inputs.front()).origin == Origin::Input)
    return context.addFacts(
        {std::move(shape), getTypeFacts(elements).type, Origin::Input},
        elements);
  context.addResult(std::move(shape), elements);
}

/// Integer division by 0 fails, and so does 0 to a negative power.
bool ElementwiseOp::canFailOnElements() {
  using Kind = ElementwiseKind;
  return llvm::is_contained({Kind::Div, Kind::Mod, Kind::Rem, Kind::Pow},
                            getKind()) &&
         getTensorElements(getInputs().front()).isIntOrIndex();
}

void DropoutOp::computeShapes(Adaptor op, RuleContext &context) {
  context.addResult(rules::dropout(context, context.getShape(op.getInput()),
                                   {op.getRate(), op.getSpatialRank()}),
                    getTensorElements(op.getInput()));
}

void ReduceOp::build(OpBuilder &builder, OperationState &state, ReduceKind kind,
                     Value input, ArrayRef<int64_t> axes, bool keepDims) {
  build(builder, state, getUnrankedType(input), input, kind,
        builder.getDenseI64ArrayAttr(axes), keepDims);
  inferResultTypes(state);
}

void ReduceOp::computeShapes(Adaptor op, RuleContext &context) {
  bool needsElement =
      op.getKind() == ReduceKind::Max || op.getKind() == ReduceKind::Min;
  context.addResult(rules::reduce(context, context.getShape(op.getInput()),
                                  {readAxes(op.getAxesAttr()), op.getKeepDims(),
                                   needsElement}),
                    getTensorElements(op.getInput()));
}

void ResizeOp::build(OpBuilder &builder, OperationState &state, ResizeKind kind,
                     Value input, ArrayRef<OpFoldResult> sizes,
                     DenseI64ArrayAttr axes) {
  SizeList list(builder, sizes);
  build(builder, state, getUnrankedType(input), input, list.values, kind,
        list.entries,
        /*scales=*/{}, axes);
  inferResultTypes(state);
}

void ResizeOp::computeShapes(Adaptor op, RuleContext &context) {
  Shape input = context.getShape(op.getInput());
  rules::ResizeOptions options;
  options.sizes = readOptionalSizes(context, "sizes", op.getSizesAttr(),
                                    op.getDynamicSizes());
  if (op.getScales())
    options.scales.emplace(*op.getScales());
  options.axes = readAxes(op.getAxesAttr());
  context.addResult(rules::resize(context, input, options),
                    getTensorElements(op.getInput()));
}
