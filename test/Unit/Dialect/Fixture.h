//===- Fixture.h - A function to build ops in -----------------------------===//

#ifndef TEST_UNIT_DIALECT_FIXTURE_H
#define TEST_UNIT_DIALECT_FIXTURE_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Verifier.h"
#include "shapecalc/Dialect/IR/Shapecalc.h"

#include <gmock/gmock.h>

namespace mlir::shapecalc::test {
inline constexpr int64_t dynamic = ShapedType::kDynamic;

class DialectTest : public testing::Test {
protected:
  DialectTest() {
    context.loadDialect<ShapecalcDialect, func::FuncDialect>();
    function =
        func::FuncOp::create(location, "f", builder.getFunctionType({}, {}));
    builder.setInsertionPointToEnd(function->addEntryBlock());
  }

  Type tensorOf(ArrayRef<int64_t> extents) {
    return RankedTensorType::get(extents, builder.getF32Type());
  }
  Value addArgument(Type type) {
    return function->front().addArgument(type, location);
  }
  Value addTensor(ArrayRef<int64_t> extents) {
    return addArgument(tensorOf(extents));
  }
  SmallVector<OpFoldResult> sizes(ArrayRef<int64_t> numbers) {
    return getAsIndexOpFoldResult(&context, numbers);
  }
  /// Eight filters of 3 x 3 at a stride of 2.
  ConvOp addConv(Value input) {
    return ConvOp::create(builder, location, input, addTensor({8, 3, 3, 3}),
                          Value(), Sliding{sizes({2, 2}), {}, {}, {}, {}});
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  OpBuilder builder{&context};
  Location location = builder.getUnknownLoc();
  OwningOpRef<func::FuncOp> function;
  std::vector<std::string> errors;
  ScopedDiagnosticHandler handler{
      &context, [this](Diagnostic &error) { errors.push_back(error.str()); }};
};
} // namespace mlir::shapecalc::test

#endif // TEST_UNIT_DIALECT_FIXTURE_H
