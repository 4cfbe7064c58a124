//===- Decomposer.h - Building one convolution's replacement --------------===//

#ifndef SHAPECALC_LIB_DIALECT_TRANSFORMS_DECOMPOSER_H
#define SHAPECALC_LIB_DIALECT_TRANSFORMS_DECOMPOSER_H

#include "shapecalc/Dialect/Transforms/Utils.h"

namespace mlir::shapecalc {
/// Builds ops of the dialect in place of a `conv` or a `conv_transpose`.
///
/// Sizes are emitted where they are first asked for. Asking after the op that
/// makes them valid lets an analysis see them as the rule wrote them.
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
  /// `tensor`, an operand in `layout`, with no blocks and in `order`.
  Value reorder(Value tensor, const Layout &layout, ArrayRef<int64_t> order);
  /// `image` in the op's `out_layout`.
  Value layOut(Value image, const ImageOrder &order);
  Value addBias(Value image, const ImageOrder &order);
  /// Replaces the op, unless a part has passed a limit that the op itself
  /// keeps. Then this erases the parts, and says why.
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
  /// In reports, the op's own name is to mean its result alone.
  Location locatePart(StringRef opName);
  Value check(Operation *part);
  /// Puts the constants of `shape` into the type of a part's result. They are
  /// then conditions of the part, where a cast would leave them unchecked.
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
