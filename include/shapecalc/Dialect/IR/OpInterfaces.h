//===- OpInterfaces.h - What several ops have in common -------------------===//

#ifndef SHAPECALC_DIALECT_IR_OPINTERFACES_H
#define SHAPECALC_DIALECT_IR_OPINTERFACES_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/OpDefinition.h"
#include "shapecalc/Rules/WindowOptions.h"

namespace mlir::shapecalc {
/// The default entry of `strides`, `dilations` and `steps`, and that of
/// `padding` and `output_padding`.
inline constexpr int64_t defaultStep = 1, defaultPadding = 0;

/// How a window slides, for the builders. An empty member takes its default.
struct Sliding {
  SmallVector<OpFoldResult> strides;
  /// A low and a high entry for each axis.
  SmallVector<OpFoldResult> padding;
  SmallVector<OpFoldResult> dilations;
  PaddingMode paddingMode = PaddingMode::Explicit;
  StringAttr dataLayout;
};

namespace detail {
/// Returns `count` copies of `entry` if the list is absent.
SmallVector<OpFoldResult> getSizeList(Operation *op, StringRef name,
                                      int64_t entry = 0, size_t count = 0);
/// With `hasDefault`, empty `sizes` remove the attribute.
void setSizeList(Operation *op, StringRef name, ArrayRef<OpFoldResult> sizes,
                 bool hasDefault);

template <typename ConcreteOp>
class HasClauses : public OpTrait::TraitBase<ConcreteOp, HasClauses> {
public:
  static LogicalResult verifyTrait(Operation *op) {
    return cast<ConcreteOp>(op).verifyClauses();
  }

protected:
  /// Hidden by ops whose lists or layouts have defaults.
  template <typename Properties>
  static bool dropDefaultLists(Properties &, ValueRange) {
    return false;
  }

  /// The last step of a builder. If the op is invalid, the result types stay as
  /// given, and the verifier reports the problem later.
  static void inferResultTypes(OperationState &state) {
    auto &properties =
        state.getOrAddProperties<typename ConcreteOp::Properties>();
    ConcreteOp::dropDefaultsFrom(properties, state.operands);
    SmallVector<Type, 4> inferred;
    if (succeeded(ConcreteOp::inferReturnTypes(state.getContext(), std::nullopt,
                                               state.operands, {}, &properties,
                                               {}, inferred)))
      state.types = std::move(inferred);
  }
};

template <typename ConcreteOp>
class WorksOnImages : public OpTrait::TraitBase<ConcreteOp, WorksOnImages> {};
} // namespace detail
} // namespace mlir::shapecalc

#include "shapecalc/Dialect/IR/OpInterfaces.h.inc"

#endif // SHAPECALC_DIALECT_IR_OPINTERFACES_H
