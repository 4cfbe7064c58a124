//===- Decomposer.h - Building one convolution's replacement --------------===//

#ifndef SHAPECALC_LIB_DIALECT_TRANSFORMS_DECOMPOSER_H
#define SHAPECALC_LIB_DIALECT_TRANSFORMS_DECOMPOSER_H

#include "shapecalc/Dialect/Transforms/Utils.h"

namespace mlir::shapecalc {
/// Builds the ops, or "parts", that replace a `conv` or a `conv_transpose`.
///
/// A size is emitted where it is first requested. Request it after the part
/// whose conditions make it valid, so that an analysis derives the same formula
/// from it as the original op's rule did.
class Decomposer {
public:
  Decomposer(SlidingWindowOpInterface op, LocalShapes &shapes,
             PatternRewriter &rewriter);

  template <typename Op, typename... Arguments>
  Value create(Arguments &&...arguments) {
    return check(Op::create(rewriter, locatePart(Op::getOperationName()),
                            std::forward<Arguments>(arguments)...));
  }
  /// The text of a layout without blocks. `letters` is `NC` or `OI`.
  StringAttr spellLayout(StringRef letters, ArrayRef<int64_t> order) const;
  SmallVector<OpFoldResult> emit(ArrayRef<Dim> sizes);

  Value reshape(Value tensor, ArrayRef<Dim> shape);
  Value transpose(Value tensor, ArrayRef<int64_t> permutation);
  /// Converts an operand from `layout` to the axis order `order`, without
  /// blocks.
  Value reorder(Value tensor, const Layout &layout, ArrayRef<int64_t> order);
  /// Converts `image` to the op's `out_layout`.
  Value layOut(Value image, const ImageOrder &order);
  Value addBias(Value image, const ImageOrder &order);
  /// Replaces the op with `result`. If a part is invalid, as when its size
  /// overflows, erases the parts instead and returns the reason.
  std::optional<std::string> replaceOp(Value result);

  SlidingWindowOpInterface op;
  WindowLayouts layouts;
  const Resolution &resolved;
  size_t spatialRank;
  int64_t groups;
  /// The bias may be null.
  Value input, filter, bias;
  /// `[O, I, window..]`, whatever the layout.
  Shape filterShape;
  ArrayRef<Dim> window;

private:
  /// Names a part as in `stem/im2col`, so that in reports `stem` still means
  /// the final result.
  Location locatePart(StringRef opName);
  Value check(Operation *part);
  /// Adds the constants of `shape` to the result type of a part, which then
  /// checks them. A `tensor.cast` would not.
  void declare(Value result, const Shape &shape);
  Shape getLogicalShape(Value tensor, const Layout &layout);

  LocalShapes &shapes;
  PatternRewriter &rewriter;
  DimEmitter emitter;
  NewOps parts;
  std::optional<std::string> obstacle;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_LIB_DIALECT_TRANSFORMS_DECOMPOSER_H
