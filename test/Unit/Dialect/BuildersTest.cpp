//===- BuildersTest.cpp - Builders and accessors --------------------------===//

#include "Fixture.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::test;
using testing::ElementsAre;
using testing::HasSubstr;

namespace {
TEST_F(DialectTest, BuildersInferTheResultType) {
  Value input = addTensor({dynamic, 3, 9, dynamic});
  Value filter = addTensor({8, 3, 3, 3}), bias = addTensor({8});
  Sliding sliding;
  sliding.strides = getAsIndexOpFoldResult(&context, {2, 2});
  ConvOp conv = ConvOp::create(builder, location, input, filter, bias, sliding);
  EXPECT_EQ(conv.getType(), tensorOf({dynamic, 8, 4, dynamic}));
  EXPECT_EQ(Value(conv.getFilter()), filter);
  EXPECT_EQ(Value(conv.getBias()), bias);
  EXPECT_THAT(*conv.getStrides(), ElementsAre(2, 2));
  EXPECT_TRUE(succeeded(verify(conv)));
}

TEST_F(DialectTest, BuildersInferEveryResultAndItsElements) {
  auto pool = PoolOp::create(builder, location, PoolKind::Max,
                             addTensor({1, 2, 8}), sizes({3}), Sliding(),
                             Rounding::Floor, /*countPadding=*/false,
                             /*withIndices=*/true);
  EXPECT_EQ(pool.getResult().getType(), tensorOf({1, 2, 6}));
  EXPECT_EQ(pool.getIndices().getType(),
            RankedTensorType::get({1, 2, 6}, builder.getI64Type()));

  auto unstack = UnstackOp::create(builder, location, addTensor({3, 5}), 0);
  EXPECT_EQ(llvm::to_vector(unstack->getResultTypes()),
            SmallVector<Type>(3, tensorOf({5})));
}

TEST_F(DialectTest, EachShortBuilderGivesAValidOp) {
  Value x = addTensor({1, 4, 6}), w = addTensor({4, 2, 3});
  Value i = addArgument(RankedTensorType::get({1, 4, 6}, builder.getI64Type()));
  auto expect = [&](Operation *op, ArrayRef<int64_t> shape) {
    EXPECT_EQ(op->getResult(0).getType(), tensorOf(shape))
        << op->getName().getStringRef().str();
    EXPECT_TRUE(succeeded(verify(op)));
  };
  OpBuilder &b = builder;
  Location at = location;
  SmallVector<int64_t> two = {2};
  expect(ConvTransposeOp::create(b, at, x, w), {1, 2, 8});
  expect(DeconvUpsampleOp::create(b, at, x, sizes({3})), {1, 4, 10});
  expect(Im2colOp::create(b, at, x, sizes({3})), {1, 12, 4});
  expect(Col2imOp::create(b, at, x, sizes({2}), sizes({7})), {1, 2, 7});
  expect(UnpoolOp::create(b, at, x, i, sizes({12})), {1, 4, 12});
  expect(RoiAlignOp::create(b, at, x, addTensor({9, 5}), sizes({2})),
         {9, 4, 2});
  expect(SpaceToDepthOp::create(b, at, x, two), {1, 8, 3});
  expect(SpaceToBatchOp::create(b, at, x, two, sizes({0, 2})), {2, 4, 4});
  expect(MatmulOp::create(b, at, x, addTensor({6})), {1, 4});
  expect(ElementwiseOp::create(b, at, ElementwiseKind::Add, ValueRange{x, x}),
         {1, 4, 6});
  expect(ReduceOp::create(b, at, ReduceKind::Sum, x, two), {1, 4});
  expect(ResizeOp::create(b, at, ResizeKind::Linear, x, sizes({9})), {1, 4, 9});
  expect(BroadcastOp::create(b, at, x, sizes({2, 4, 6})), {2, 4, 6});
  expect(UnsqueezeOp::create(b, at, x, two), {1, 4, 1, 6});
  expect(PadOp::create(b, at, x, sizes({0, 0, 1, 1, 0, -1})), {1, 6, 5});
  expect(ConcatOp::create(b, at, ValueRange{x, x}, 0), {2, 4, 6});
  expect(SplitOp::create(b, at, x, 2, sizes({2, 4})), {1, 4, 2});
  expect(SliceOp::create(b, at, w, sizes({1}), sizes({3})), {2, 2, 3});
  expect(InsertSliceOp::create(b, at, x, x, sizes({0, 0, 0})), {1, 4, 6});
  expect(GatherElementsOp::create(b, at, x, i, 0), {1, 4, 6});
}

TEST_F(DialectTest, BuildersReadConstantValues) {
  Value three = arith::ConstantIndexOp::create(builder, location, 3);
  Value unknown = addArgument(builder.getIndexType());
  SmallVector<OpFoldResult> repeats = {builder.getIndexAttr(2), three, unknown};
  auto tile = TileOp::create(builder, location, addTensor({5, 5, 5}), repeats);
  EXPECT_EQ(tile.getType(), tensorOf({10, 15, dynamic}));
  EXPECT_EQ(tile.getMixedRepeats(), repeats);
  EXPECT_TRUE(succeeded(verify(tile)));
}

TEST_F(DialectTest, AnInvalidOpIsBuiltAndItsVerifierSaysWhy) {
  ConvOp conv = addConv(addTensor({1, 3, 2, 9}));
  EXPECT_TRUE(errors.empty());
  EXPECT_TRUE(failed(verify(conv)));
  EXPECT_THAT(errors, ElementsAre(HasSubstr("[window-fits]")));
}

TEST_F(DialectTest, GettersFillInDefaults) {
  SlidingWindowOpInterface conv = addConv(addTensor({1, 3, 9, 9}));
  EXPECT_EQ(conv.getSpatialRank(), 2U);
  EXPECT_THAT(conv.getWindowShape(), ElementsAre(3, 3));
  EXPECT_EQ(conv.getMixedDilations(), sizes({1, 1}));
  EXPECT_EQ(conv.getMixedPadding(), sizes({0, 0, 0, 0}));
  EXPECT_EQ(conv.getGroups(), 1);
  conv.setPaddingMode(PaddingMode::SameUpper);
  EXPECT_TRUE(conv.getMixedPadding().empty());
}

TEST_F(DialectTest, MixedSettersKeepTheOtherLists) {
  ConvOp conv = addConv(addTensor({1, 3, dynamic, dynamic}));
  Value first = addArgument(builder.getIndexType()),
        second = addArgument(builder.getIndexType());
  SmallVector<OpFoldResult> dilations = {builder.getIndexAttr(2), first};
  SmallVector<OpFoldResult> strides = {second, first};
  conv.setMixedDilations(dilations);
  conv.setMixedStrides(strides);
  EXPECT_EQ(conv.getMixedDilations(), dilations);
  EXPECT_EQ(conv.getMixedStrides(), strides);
  EXPECT_TRUE(succeeded(verify(conv)));

  conv.setMixedStrides({});
  EXPECT_FALSE(conv.getStrides());
  EXPECT_THAT(llvm::to_vector(conv->getOperands().drop_front(2)),
              ElementsAre(first));
  EXPECT_TRUE(succeeded(verify(conv)));
}

TEST_F(DialectTest, TheVerifierExplainsWhatASetterBroke) {
  auto explain = [&](function_ref<void(PoolOp)> misuse) {
    auto pool = PoolOp::create(builder, location, PoolKind::Max,
                               addTensor({1, 2, 8}), sizes({3}));
    misuse(pool);
    errors.clear();
    return failed(verify(pool)) ? errors.front() : "";
  };
  Value size = addArgument(builder.getIndexType());
  EXPECT_THAT(explain([](PoolOp op) { op.removeWindowAttr(); }),
              HasSubstr("[clause-missing]"));
  EXPECT_THAT(explain([](PoolOp op) { op->removeAttr("kind"); }),
              HasSubstr("requires attribute 'kind'"));
  EXPECT_THAT(explain([&](PoolOp op) { op.setMixedPadding(sizes({1})); }),
              HasSubstr("a low and a high"));
  EXPECT_THAT(explain([&](PoolOp op) { op.setMixedStrides(sizes({1, 1})); }),
              HasSubstr("[list-length]"));
  EXPECT_THAT(
      explain([&](PoolOp op) { op.getDynamicStridesMutable().assign(size); }),
      HasSubstr("takes 0 index operands"));
  EXPECT_THAT(explain([](PoolOp op) { op.setDataLayout("CHW"); }),
              HasSubstr("[layout]"));
}
} // namespace
