//===- demo-opt.cpp - A compiler with an op of its own --------------------===//

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlow.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/Transforms/Passes.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Tools/mlir-opt/MlirOptMain.h"
#include "mlir/Transforms/Passes.h"
#include "shapecalc/Dialect/IR/Dialect.h"
#include "shapecalc/Interfaces/ShapeRuleOpInterface.h"
#include "shapecalc/Transforms/Passes.h"

using namespace mlir;
using namespace mlir::shapecalc;

#include "DemoDialect.h.inc"
#define GET_OP_CLASSES
#include "DemoOps.h.inc"

#include "DemoDialect.cpp.inc"
#define GET_OP_CLASSES
#include "DemoOps.cpp.inc"

void demo::DemoDialect::initialize() { addOperations<WaveletOp>(); }

void demo::WaveletOp::computeShapes(Adaptor op, RuleContext &context) {
  Shape image =
      context.withRank(context.getShape(op.getImage()), 4, "the image");
  Shape bands = {image[0], image[1] * 4};
  for (size_t axis : {0, 1}) {
    Dim extent = image[axis + 2];
    context.require(mod(extent, 2) == 0, Label::Divisible, "the image",
                    AxisName::spatial(axis, 2), extent, 2);
    bands.push_back(floorDiv(extent, 2));
  }
  context.addResult(bands, getElementTypeOrSelf(op.getImage()));
}

int main(int argc, char **argv) {
  DialectRegistry registry;
  registry.insert<demo::DemoDialect, func::FuncDialect, ShapecalcDialect>();
  registerShapeInferencePasses();
  registerTransformsPasses();
  memref::registerResolveRankedShapeTypeResultDimsPass();
  return asMainReturnCode(MlirOptMain(argc, argv, "demo\n", registry));
}
