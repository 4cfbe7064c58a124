//===- Reasons.h - Why an answer is not exact -----------------------------===//

#ifndef SHAPECALC_RULES_REASONS_H
#define SHAPECALC_RULES_REASONS_H

#include "shapecalc/Symbolic/Dim.h"

namespace mlir::shapecalc {
/// A reason is one sentence, so it quotes a condition only if that is short.
inline bool isShortEnoughForReason(Predicate condition) {
  constexpr unsigned maxTreeSize = 32;
  return condition.isSymbolic() && condition.isPrintable() &&
         condition.getTreeSize() <= maxTreeSize;
}
} // namespace mlir::shapecalc

#endif // SHAPECALC_RULES_REASONS_H
