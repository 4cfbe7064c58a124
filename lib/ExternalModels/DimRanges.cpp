//===- DimRanges.cpp - Integer ranges of extents --------------------------===//

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Interfaces/InferIntRangeInterface.h"
#include "shapecalc/ExternalModels/ExternalModels.h"
#include "shapecalc/Interfaces/LocalShapes.h"

using namespace mlir;
using namespace mlir::shapecalc;

/// What the rule of the producer says of the extent that `op` reads.
static Interval getBounds(tensor::DimOp op) {
  Value tensor = op.getSource();
  if (auto cast = tensor.getDefiningOp<tensor::CastOp>())
    tensor = cast.getSource();
  Operation *producer = tensor.getDefiningOp();
  int64_t axis = op.getConstantIndex().value_or(-1);
  if (!producer || !producer->hasTrait<VerifiedByShapeRule>() || axis < 0)
    return {};
  LocalShapes rule(cast<ShapeRuleOpInterface>(producer));
  if (!rule.isValid())
    return {};
  const Shape &shape =
      rule.getResultShape(cast<OpResult>(tensor).getResultNumber());
  return axis < int64_t(shape.size()) ? shape[axis].getBounds() : Interval();
}

static void inferRanges(const InferIntRangeInterface::Concept *, Operation *op,
                        ArrayRef<IntegerValueRange> operands,
                        SetIntLatticeFn setRange) {
  auto dim = cast<tensor::DimOp>(op);
  auto [lower, upper] = getBounds(dim);
  auto stated =
      ConstantIntRanges::fromSigned(APInt(64, std::max<int64_t>(lower, 0)),
                                    APInt(64, std::max<int64_t>(upper, 0)));
  dim.inferResultRangesFromOptional(
      operands, [&](Value result, const IntegerValueRange &range) {
        setRange(result, range.isUninitialized()
                             ? range
                             : range.getValue().intersection(stated));
      });
}

// Integer range analysis tracks only scalars, and upstream's `tensor.dim` looks
// only at its operand's type. MLIR ignores a second model of an interface that
// an op already has, so this patches the method in the context's existing
// model.
void shapecalc::registerTensorDimRanges(DialectRegistry &registry) {
  registry.addExtension(+[](MLIRContext *context, tensor::TensorDialect *) {
    OperationName(tensor::DimOp::getOperationName(), context)
        .getInterface<InferIntRangeInterface>()
        ->inferResultRangesFromOptional = inferRanges;
  });
}
