//===- InterfacesTest.cpp - The ops as a C++ client sees them -------------===//

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"
#include "mlir/IR/Verifier.h"
#include "shapecalc/Dialect/IR/Shapecalc.h"

#include <gmock/gmock.h>

using namespace mlir;
using namespace mlir::shapecalc;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {
constexpr int64_t dynamic = ShapedType::kDynamic;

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
  /// Eight filters of 3 x 3 at a stride of 2.
  ConvOp addConv(Value input) {
    return ConvOp::create(
        builder, location, ValueRange{input, addTensor({8, 3, 3, 3})},
        Clauses(&context).setIntegers(Clause::Strides, {2, 2}));
  }

  MLIRContext context{MLIRContext::Threading::DISABLED};
  OpBuilder builder{&context};
  Location location = builder.getUnknownLoc();
  OwningOpRef<func::FuncOp> function;
  std::vector<std::string> errors;
  ScopedDiagnosticHandler handler{
      &context, [this](Diagnostic &error) { errors.push_back(error.str()); }};
};

TEST_F(DialectTest, BuildersInferTheResultType) {
  ConvOp conv = addConv(addTensor({dynamic, 3, 9, dynamic}));
  EXPECT_EQ(conv.getResult().getType(), tensorOf({dynamic, 8, 4, dynamic}));
  EXPECT_EQ(conv.getFilter().getType(), tensorOf({8, 3, 3, 3}));
  EXPECT_FALSE(conv.getBias());
  EXPECT_TRUE(succeeded(verify(conv)));
}

TEST_F(DialectTest, BuildersInferEveryResultAndItsElements) {
  auto pool = PoolOp::create(builder, location, addTensor({1, 2, 8}),
                             Clauses(&context, Kind::Max)
                                 .setIntegers(Clause::Window, {3})
                                 .setFlag(Clause::WithIndices));
  EXPECT_EQ(pool.getResult().getType(), tensorOf({1, 2, 6}));
  EXPECT_EQ(pool.getIndices().getType(),
            RankedTensorType::get({1, 2, 6}, builder.getI64Type()));

  auto unstack =
      UnstackOp::create(builder, location, addTensor({3, 5}),
                        Clauses(&context).setInteger(Clause::Axis, 0));
  EXPECT_EQ(llvm::to_vector(unstack->getResultTypes()),
            SmallVector<Type>(3, tensorOf({5})));
}

TEST_F(DialectTest, BuildersReadConstantValues) {
  Value three = arith::ConstantIndexOp::create(builder, location, 3);
  Value unknown = addArgument(builder.getIndexType());
  SmallVector<OpFoldResult> repeats = {builder.getIndexAttr(2), three, unknown};
  auto tile =
      TileOp::create(builder, location, addTensor({5, 5, 5}),
                     Clauses(&context).setSizes(Clause::Repeats, repeats));
  EXPECT_EQ(tile.getResult().getType(), tensorOf({10, 15, dynamic}));
  EXPECT_EQ(cast<ClauseOpInterface>(*tile).getSizes(Clause::Repeats), repeats);
  EXPECT_TRUE(succeeded(verify(tile)));
}

TEST_F(DialectTest, AnInvalidOpIsBuiltAndItsVerifierSaysWhy) {
  ConvOp conv = addConv(addTensor({1, 3, 2, 9}));
  EXPECT_TRUE(errors.empty());
  EXPECT_TRUE(failed(verify(conv)));
  EXPECT_THAT(errors, ElementsAre(HasSubstr("[window-fits]")));
}

TEST_F(DialectTest, InferTypeReadsTheOperandsThatItIsGiven) {
  ConvOp conv = addConv(addTensor({dynamic, 3, dynamic, dynamic}));
  SmallVector<Type> types;
  auto infer = [&](Value input, std::optional<Location> reportAt) {
    return succeeded(cast<InferTypeOpInterface>(*conv).inferReturnTypes(
        &context, reportAt, ValueRange{input, conv.getFilter()},
        conv->getRawDictionaryAttrs(), conv->getPropertiesStorage(), {},
        types));
  };
  ASSERT_TRUE(infer(addTensor({2, 3, 9, 11}), location));
  EXPECT_EQ(types, SmallVector<Type>{tensorOf({2, 8, 4, 5})});

  Value fourChannels = addTensor({2, 4, 9, 11});
  EXPECT_FALSE(infer(fourChannels, std::nullopt));
  EXPECT_TRUE(errors.empty());
  EXPECT_FALSE(infer(fourChannels, location));
  EXPECT_THAT(errors, ElementsAre(HasSubstr(
                          "'shapecalc.conv' op channels do not match")));
}

TEST_F(DialectTest, InferShapedTypePrefersTheCallersShapes) {
  Value input = addArgument(UnrankedTensorType::get(builder.getF32Type()));
  ConvOp conv = addConv(input);
  ShapedTypeComponents known({2, 3, dynamic, 11});
  auto getShape = [&](Value value) {
    return value == input ? ShapeAdaptor(&known) : ShapeAdaptor(nullptr);
  };
  SmallVector<ShapedTypeComponents> results;
  ASSERT_TRUE(succeeded(
      cast<InferShapedTypeOpInterface>(*conv).inferReturnTypeComponents(
          &context, location, ValueShapeRange(conv->getOperands(), getShape),
          conv->getRawDictionaryAttrs(), conv->getPropertiesStorage(), {},
          results)));
  ASSERT_EQ(results.size(), 1U);
  EXPECT_THAT(results[0].getDims(), ElementsAre(2, 8, dynamic, 5));
  EXPECT_EQ(results[0].getElementType(), builder.getF32Type());
}

TEST_F(DialectTest, ReifiedShapesComeFromTheOperandsThatAreGiven) {
  Value input = addTensor({dynamic, 4}),
        count = addArgument(builder.getIndexType());
  SmallVector<OpFoldResult> repeats = {builder.getIndexAttr(1), count};
  auto tile =
      TileOp::create(builder, location, input,
                     Clauses(&context).setSizes(Clause::Repeats, repeats));

  Value otherInput = addTensor({dynamic, 4}),
        otherCount = addArgument(builder.getIndexType());
  SmallVector<Value> shapes;
  ASSERT_TRUE(succeeded(
      tile.reifyReturnTypeShapes(builder, {otherInput, otherCount}, shapes)));
  ASSERT_EQ(shapes.size(), 1U);
  auto extents =
      shapes[0].getDefiningOp<tensor::FromElementsOp>().getElements();
  EXPECT_EQ(extents[0].getDefiningOp<tensor::DimOp>().getSource(), otherInput);
  auto product = extents[1].getDefiningOp<arith::MulIOp>();
  EXPECT_EQ(product.getLhs(), otherCount);
  EXPECT_EQ(getConstantIntValue(product.getRhs()), 4);
}

TEST_F(DialectTest, ReifyingBuildsNothingIfItFails) {
  ConvOp conv = addConv(addTensor({dynamic, 3, dynamic, dynamic}));
  Value buffer = addArgument(
      MemRefType::get({dynamic, 3, dynamic, dynamic}, builder.getF32Type()));
  SmallVector<Value> shapes;
  EXPECT_TRUE(failed(
      conv.reifyReturnTypeShapes(builder, {buffer, conv.getFilter()}, shapes)));
  EXPECT_EQ(&function->front().back(), conv.getOperation());
}

TEST_F(DialectTest, ReifiedExtentsAreAttributesWhereTheTypeIsStatic) {
  ReifiedRankedShapedTypeDims shapes;
  ASSERT_TRUE(succeeded(reifyResultShapes(
      builder, addConv(addTensor({dynamic, 3, 9, dynamic})), shapes)));
  ASSERT_EQ(shapes.size(), 1U);
  EXPECT_THAT(decomposeMixedValues(shapes[0]).first,
              ElementsAre(dynamic, 8, 4, dynamic));
}

TEST_F(DialectTest, ValueBoundsFollowAChain) {
  Value input = addTensor({1, 3, dynamic});
  Clauses window =
      Clauses(&context, Kind::Avg).setIntegers(Clause::Window, {3});
  Value once = PoolOp::create(builder, location, input, window).getResult();
  Value twice = PoolOp::create(builder, location, once, window).getResult();
  FailureOr<int64_t> shrinkage =
      ValueBoundsConstraintSet::computeConstantDelta(input, twice, 2, 2);
  EXPECT_EQ(shrinkage.value_or(0), 4);
}
} // namespace
