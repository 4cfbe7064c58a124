//===- VerificationCache.h - Ops that are known to verify -----------------===//

#ifndef SHAPECALC_INTERFACES_VERIFICATIONCACHE_H
#define SHAPECALC_INTERFACES_VERIFICATIONCACHE_H

#include "mlir/IR/DialectInterface.h"
#include "mlir/Support/ThreadLocalCache.h"
#include "shapecalc/Interfaces/ShapeRuleOpInterface.h"

namespace mlir::shapecalc {
/// Networks repeat their layers, and MLIR verifies them after every pass. A
/// dialect that adds this interface runs a rule once for a name, a
/// `getShapeRuleKey` and a list of types that it has seen lately.
class VerificationCache : public DialectInterface::Base<VerificationCache> {
public:
  explicit VerificationCache(Dialect *dialect) : Base(dialect) {}

  /// Calls `verify`, unless an op like `op` has passed it.
  LogicalResult verifyOnce(ShapeRuleOpInterface op,
                           function_ref<LogicalResult()> verify);

private:
  using Signature = SmallVector<const void *, 8>;
  /// Each signature has one place, where it replaces another.
  ThreadLocalCache<std::array<Signature, 4096>> passed;
};
} // namespace mlir::shapecalc

#endif // SHAPECALC_INTERFACES_VERIFICATIONCACHE_H
