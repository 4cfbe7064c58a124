//===- Heads.h - What the forms of attention share ------------------------===//

#ifndef SHAPECALC_ONNX_RULES_HEADS_H
#define SHAPECALC_ONNX_RULES_HEADS_H

#include "shapecalc/ONNX/Rules/Node.h"

namespace mlir::shapecalc::onnx {
/// The sizes of attention with several heads.
struct Heads {
  /// The shape of the products of queries and keys.
  Shape getScores() const { return {batch, count, queries, keys}; }

  /// Counts the scores and the weighted sums in full, ignoring any mask.
  /// `projections` are further multiply-adds for each token.
  void countMultiplyAdds(Node &node, Dim projections = 0) const {
    if (node.countsMultiplyAdds())
      node.setMultiplyAdds(batch * queries *
                           (count * keys * (width + valueWidth) + projections));
  }

  Dim batch, count;
  /// Lengths of sequences. `keys` includes those of the past.
  Dim queries, keys;
  /// The sizes of one head. `width` is that of queries and keys.
  Dim width, valueWidth;
};
} // namespace mlir::shapecalc::onnx

#endif // SHAPECALC_ONNX_RULES_HEADS_H
