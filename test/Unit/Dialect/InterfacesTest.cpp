//===- InterfacesTest.cpp - MLIR's interfaces, as a C++ client sees them --===//

#include "Fixture.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::test;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {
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

TEST_F(DialectTest, InferTypeReadsADictionaryInPlaceOfProperties) {
  ConvOp conv = addConv(addTensor({2, 3, 9, 11}));
  SmallVector<Type> types;
  auto infer = [&](DictionaryAttr attributes) {
    return succeeded(ConvOp::inferReturnTypes(&context, location,
                                              conv->getOperands(), attributes,
                                              nullptr, {}, types));
  };
  ASSERT_TRUE(infer(conv->getAttrDictionary()));
  EXPECT_THAT(types, ElementsAre(tensorOf({2, 8, 4, 5})));
  EXPECT_FALSE(infer(builder.getDictionaryAttr({})));
  EXPECT_THAT(errors, ElementsAre(HasSubstr("'operandSegmentSizes'")));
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
  auto tile = TileOp::create(builder, location, input, repeats);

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
  SmallVector<OpFoldResult> window = sizes({3});
  Value once = PoolOp::create(builder, location, PoolKind::Avg, input, window)
                   .getResult();
  Value twice = PoolOp::create(builder, location, PoolKind::Avg, once, window)
                    .getResult();
  FailureOr<int64_t> shrinkage =
      ValueBoundsConstraintSet::computeConstantDelta(input, twice, 2, 2);
  EXPECT_EQ(shrinkage.value_or(0), 4);
}
} // namespace
