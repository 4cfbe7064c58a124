//===- NamedOps.h - The named ops of linalg that fit ----------------------===//

#ifndef SHAPECALC_LIB_CONVERSION_TOLINALG_NAMEDOPS_H
#define SHAPECALC_LIB_CONVERSION_TOLINALG_NAMEDOPS_H

#include "Lowering.h"

namespace mlir::shapecalc::lowering {
Tensor createFill(Lowering &l, Scalar element, const Tensor &result);
Tensor createTranspose(Lowering &l, const Tensor &input,
                       ArrayRef<int64_t> permutation, const Tensor &result);

/// `linalg.matmul` or a related named op, if one has these maps and types.
std::optional<Tensor> createContraction(Lowering &l, const Tensor &lhs,
                                        const Tensor &rhs,
                                        const Tensor &initial,
                                        ArrayRef<AffineMap> maps);

/// With the channels first, filters are `[O, I, k..]`, `[C, k..]` and
/// `[g, O, I, k..]`. With the channels last they are `[k.., I, O]`, `[k.., C]`
/// and `[g, O, k.., I]`. A pool takes any tensor of the window's shape.
enum class WindowKind : uint8_t { Conv, Depthwise, Grouped, Max, Sum };

/// A named convolution or pooling.
class NamedWindowOp {
public:
  /// Nothing unless linalg has an op for all of these.
  static std::optional<NamedWindowOp> find(WindowKind kind,
                                           const ImageOrder &order,
                                           ArrayRef<WindowAxis> windows,
                                           TypeRange elementTypes);
  Tensor create(Lowering &l, const Tensor &padded, const Tensor &filter,
                const Tensor &initial) const;

private:
  Value (*build)(ImplicitLocOpBuilder &, ValueRange, Value, Attribute,
                 Attribute) = nullptr;
  SmallVector<int64_t, 3> strides, dilations;
};
} // namespace mlir::shapecalc::lowering

#endif // SHAPECALC_LIB_CONVERSION_TOLINALG_NAMEDOPS_H
