//===- RankCasts.cpp - Queries of a tensor whose rank a cast hides --------===//

#include "shapecalc/Interfaces/RankCasts.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;

static std::optional<int64_t> getRankBeforeCast(Value tensor) {
  auto cast = tensor.getDefiningOp<tensor::CastOp>();
  if (!cast || !cast.getSource().getType().hasRank())
    return std::nullopt;
  return cast.getSource().getType().getRank();
}

static LogicalResult foldRank(tensor::RankOp op, PatternRewriter &rewriter) {
  std::optional<int64_t> rank = getRankBeforeCast(op.getTensor());
  if (!rank)
    return failure();
  rewriter.replaceOpWithNewOp<arith::ConstantIndexOp>(op, *rank);
  return success();
}

/// Folds `tensor.dim` of a cast from rank 0. That is undefined, but occurs in
/// the branch of a check that is for another rank. Upstream's pattern would
/// fold the cast away, and leave a `tensor.dim` that does not verify.
static LogicalResult foldExtentOfScalar(tensor::DimOp op,
                                        PatternRewriter &rewriter) {
  if (getRankBeforeCast(op.getSource()) != 0)
    return failure();
  rewriter.replaceOpWithNewOp<arith::ConstantIndexOp>(op, 1);
  return success();
}

void shapecalc::populateRankCastPatterns(RewritePatternSet &patterns) {
  patterns.add(foldRank);
  patterns.add(foldExtentOfScalar, /*benefit=*/2);
}
