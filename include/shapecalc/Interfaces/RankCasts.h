//===- RankCasts.h - Queries of a tensor whose rank a cast hides ----------===//

#ifndef SHAPECALC_INTERFACES_RANKCASTS_H
#define SHAPECALC_INTERFACES_RANKCASTS_H

namespace mlir {
class RewritePatternSet;

namespace shapecalc {
/// Adds the patterns that settle the checks of an unranked operand, once it is
/// the cast of a ranked tensor.
void populateRankCastPatterns(RewritePatternSet &patterns);
} // namespace shapecalc
} // namespace mlir

#endif // SHAPECALC_INTERFACES_RANKCASTS_H
