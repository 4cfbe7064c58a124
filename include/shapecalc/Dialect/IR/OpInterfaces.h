//===- OpInterfaces.h - What several ops have in common -------------------===//

#ifndef SHAPECALC_DIALECT_IR_OPINTERFACES_H
#define SHAPECALC_DIALECT_IR_OPINTERFACES_H

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/OpDefinition.h"
#include "shapecalc/Rules/WindowOptions.h"

namespace mlir::shapecalc {
/// The entries of an absent `strides`, `dilations` or `steps`, and those of an
/// absent `padding` or `output_padding`.
inline constexpr int64_t defaultStep = 1, defaultPadding = 0;

/// How a window slides, for the builders. What is empty takes its default.
struct Sliding {
  SmallVector<OpFoldResult> strides;
  /// A low and a high entry for each axis.
  SmallVector<OpFoldResult> padding;
  SmallVector<OpFoldResult> dilations;
  PaddingMode paddingMode = PaddingMode::Explicit;
  StringAttr dataLayout;
};

namespace detail {
/// A list that is absent has `count` entries of `entry`.
SmallVector<OpFoldResult> getSizeList(Operation *op, StringRef name,
                                      int64_t entry = 0, size_t count = 0);
/// Removes a list that `hasDefault` if there are no `sizes`.
void setSizeList(Operation *op, StringRef name, ArrayRef<OpFoldResult> sizes,
                 bool hasDefault);

template <typename ConcreteOp>
class HasClauses : public OpTrait::TraitBase<ConcreteOp, HasClauses> {
public:
  static LogicalResult verifyTrait(Operation *op) {
    return cast<ConcreteOp>(op).verifyClauses();
  }

protected:
  /// An op that has lists or layouts with a default defines its own.
  template <typename Properties>
  static bool dropDefaultLists(Properties &, ValueRange) {
    return false;
  }

  /// Finishes a builder. An invalid op keeps the result types that it was
  /// given, and its verifier says what is wrong.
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
