//===- NamedOps.cpp - The named ops of linalg that fit --------------------===//

#include "NamedOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;
using namespace mlir::shapecalc;
using namespace mlir::shapecalc::lowering;

/// Whether named ops convert between these types as `Scalar` does.
static bool suitNamedOps(TypeRange types) {
  return llvm::all_of(types, [&](Type type) {
    if (!isa<FloatType>(type))
      return type.isSignlessInteger() && !type.isInteger(1);
    Type result = types.back();
    return type == result || !isa<FloatType>(result) ||
           type.getIntOrFloatBitWidth() != result.getIntOrFloatBitWidth();
  });
}

Tensor lowering::createFill(Lowering &l, Scalar element, const Tensor &result) {
  return {linalg::FillOp::create(l.builder, Value(element), result.value)
              .getResult(0),
          result.shape};
}

Tensor lowering::createTranspose(Lowering &l, const Tensor &input,
                                 ArrayRef<int64_t> permutation,
                                 const Tensor &result) {
  return {linalg::TransposeOp::create(l.builder, input.value, result.value,
                                      permutation)
              ->getResult(0),
          result.shape};
}

std::optional<Tensor>
lowering::createContraction(Lowering &l, const Tensor &lhs, const Tensor &rhs,
                            const Tensor &initial, ArrayRef<AffineMap> maps) {
  if (!suitNamedOps({lhs.getElementType(), rhs.getElementType(),
                     initial.getElementType()}) ||
      !llvm::all_of(maps,
                    [](AffineMap map) { return map.isProjectedPermutation(); }))
    return std::nullopt;

  auto create = [&](auto op, auto... attributes) -> Tensor {
    return {decltype(op)::create(l.builder, TypeRange(initial.value.getType()),
                                 ValueRange{lhs.value, rhs.value},
                                 ValueRange(initial.value), attributes...)
                ->getResult(0),
            initial.shape};
  };
  auto reads = [&](ArrayRef<unsigned> left, ArrayRef<unsigned> right) {
    unsigned loops = maps[0].getNumDims();
    auto is = [&](AffineMap map, ArrayRef<unsigned> targets) {
      return loops == left.back() + 1 &&
             map == AffineMap::getMultiDimMapWithTargets(loops, targets,
                                                         map.getContext());
    };
    return is(maps[0], left) && is(maps[1], right);
  };
  if (reads({0}, {0}))
    return create(linalg::DotOp());
  if (reads({0, 1}, {1}))
    return create(linalg::MatvecOp());
  if (reads({1}, {1, 0}))
    return create(linalg::VecmatOp());
  if (reads({0, 2}, {2, 1}))
    return create(linalg::MatmulOp());
  if (reads({0, 1, 3}, {0, 3, 2}))
    return create(linalg::BatchMatmulOp());
  return create(linalg::ContractOp(), l.builder.getAffineMapArrayAttr(maps));
}

template <typename Op>
static Value buildOp(ImplicitLocOpBuilder &builder, ValueRange inputs,
                     Value initial, Attribute strides, Attribute dilations) {
  return Op::create(builder, TypeRange(initial.getType()), inputs,
                    ValueRange(initial), strides, dilations)
      ->getResult(0);
}

std::optional<NamedWindowOp> NamedWindowOp::find(WindowKind kind,
                                                 const ImageOrder &order,
                                                 ArrayRef<WindowAxis> windows,
                                                 TypeRange elementTypes) {
  using namespace linalg;
  // By kind, then by where the channels are, then by spatial rank.
  // clang-format off
  static constexpr decltype(build) builders[][2][3] = {
    {{buildOp<Conv1DNcwFcwOp>, buildOp<Conv2DNchwFchwOp>, buildOp<Conv3DNcdhwFcdhwOp>},
     {buildOp<Conv1DNwcWcfOp>, buildOp<Conv2DNhwcHwcfOp>, buildOp<Conv3DNdhwcDhwcfOp>}},
    {{buildOp<DepthwiseConv1DNcwCwOp>, buildOp<DepthwiseConv2DNchwChwOp>,
      buildOp<DepthwiseConv3DNcdhwCdhwOp>},
     {buildOp<DepthwiseConv1DNwcWcOp>, buildOp<DepthwiseConv2DNhwcHwcOp>,
      buildOp<DepthwiseConv3DNdhwcDhwcOp>}},
    {{nullptr, buildOp<Conv2DNgchwGfchwOp>, nullptr},
     {nullptr, buildOp<Conv2DNhwgcGfhwcOp>, nullptr}},
    {{buildOp<PoolingNcwMaxOp>, buildOp<PoolingNchwMaxOp>, nullptr},
     {buildOp<PoolingNwcMaxOp>, buildOp<PoolingNhwcMaxOp>, buildOp<PoolingNdhwcMaxOp>}},
    {{buildOp<PoolingNcwSumOp>, buildOp<PoolingNchwSumOp>, nullptr},
     {buildOp<PoolingNwcSumOp>, buildOp<PoolingNhwcSumOp>, buildOp<PoolingNdhwcSumOp>}}};
  // clang-format on
  if (windows.size() > 3 || !suitNamedOps(elementTypes))
    return std::nullopt;
  NamedWindowOp named;
  named.build = builders[size_t(kind)][order.channelsLast][windows.size() - 1];
  for (const WindowAxis &axis : windows) {
    if (!axis.stride.isConstant() || !axis.dilation.isConstant())
      return std::nullopt;
    named.strides.push_back(axis.stride.getConstant());
    named.dilations.push_back(axis.dilation.getConstant());
  }
  return named.build ? std::optional(named) : std::nullopt;
}

Tensor NamedWindowOp::create(Lowering &l, const Tensor &padded,
                             const Tensor &filter,
                             const Tensor &initial) const {
  return {build(l.builder, {padded.value, filter.value}, initial.value,
                l.builder.getI64TensorAttr(strides),
                l.builder.getI64TensorAttr(dilations)),
          initial.shape};
}
