//===- RankCasts.h - Queries of a tensor whose rank a cast hides ----------===//

#ifndef SHAPECALC_INTERFACES_RANKCASTS_H
#define SHAPECALC_INTERFACES_RANKCASTS_H

namespace mlir {
class RewritePatternSet;

namespace shapecalc {
/// Adds patterns that fold `tensor.rank` and `tensor.dim` through a cast from a
/// ranked tensor. The checks of an unranked operand branch on its rank, and
/// this lets them fold once the rank is known.
void populateRankCastPatterns(RewritePatternSet &patterns);
} // namespace shapecalc
} // namespace mlir

#endif // SHAPECALC_INTERFACES_RANKCASTS_H
